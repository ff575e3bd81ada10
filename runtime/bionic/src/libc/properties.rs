//! `<sys/system_properties.h>`. A `prop_info` is the property's name, as a constant.

use rustix::io::Errno;

use crate::failure::{Outcome, fail};
use crate::guest::Guest;
use crate::imports::{Pointer, Table, Text, WrittenText};

const VALUE_ROOM: u64 = 92;
const NAME_ROOM: u64 = 32;

pub fn register(t: &mut Table) {
    t.add("__system_property_get", get);
    t.add("__system_property_find", |g: &mut Guest, Text(name): Text| {
        let name = g.text(name)?;
        Ok(Pointer(if g.host.property(&name).is_some() { g.constant(&name)? } else { 0 }))
    });
    t.add("__system_property_read", |g: &mut Guest, Text(info): Text, name: u64, value: WrittenText| {
        if name != 0 {
            g.put_string_within(name, NAME_ROOM, &g.string(info)?)?;
        }
        get(g, Text(info), value)
    });
    t.add(
        "__system_property_read_callback",
        |g: &mut Guest, Text(info): Text, callback: u64, cookie: u64| {
            let value = value_of(g, info)?;
            g.call(callback, &[cookie, info, g.constant(&value)?, 0]).map(drop)
        },
    );
    t.add("__system_property_foreach", |g: &mut Guest, callback: u64, cookie: u64| {
        g.host
            .property_names()
            .iter()
            .try_for_each(|name| g.call(callback, &[g.constant(name)?, cookie]).map(drop))
    });
    t.add("__system_property_find_nth", |g: &mut Guest, index: u32| {
        g.host.property_names().get(index as usize).map_or(Ok(0), |name| g.constant(name)).map(Pointer)
    });
    // No property ever changes.
    t.add_pure("__system_property_serial __system_property_area_serial", || 0);
    t.add("__system_property_set", |_: &mut Guest, _: Text, _: Text| fail::<()>(Errno::ACCESS));
    t.add("android_get_device_api_level android_get_application_target_sdk_version", |g: &mut Guest| {
        Ok(g.host.property("ro.build.version.sdk").and_then(|level| level.parse().ok()).unwrap_or(-1))
    });
}

fn value_of(g: &mut Guest, name: u64) -> Outcome<String> {
    let name = g.text(name)?;
    Ok(g.host.property(&name).unwrap_or_default())
}

fn get(g: &mut Guest, Text(name): Text, WrittenText(out): WrittenText) -> Outcome<u64> {
    let value = value_of(g, name)?;
    g.put_string_within(out, VALUE_ROOM, value.as_bytes())?;
    Ok((value.len() as u64).min(VALUE_ROOM - 1))
}
