//! `java.util.TimeZone`: which zone the machine is in.

use super::raw::system;
use crate::glue::{native, natives};

#[native("java.util.TimeZone", name = "getSystemTimeZoneID")]
fn system_zone(_java_home: Option<String>) -> Option<String> {
    let from_file = || Some(std::fs::read_to_string("/etc/timezone").ok()?.lines().next()?.to_owned());
    let from_link =
        || Some(std::fs::read_link("/etc/localtime").ok()?.to_str()?.split_once("zoneinfo/")?.1.to_owned());
    let named = std::env::var("TZ").ok().filter(|name| !name.is_empty());
    let name = named.or_else(from_file).filter(|name| !name.is_empty()).or_else(from_link)?;
    Some(name.trim_start_matches(':').trim_start_matches("posix/").to_owned())
}

/// The library asks for this when it does not know the zone's name.
#[native("java.util.TimeZone", name = "getSystemGMTOffsetID")]
fn system_offset() -> String {
    match system::seconds_east_of_greenwich() / 60 {
        0 => "GMT".to_owned(),
        minutes => format!(
            "GMT{}{:02}:{:02}",
            if minutes < 0 { '-' } else { '+' },
            minutes.abs() / 60,
            minutes.abs() % 60
        ),
    }
}

natives![system_zone, system_offset];
