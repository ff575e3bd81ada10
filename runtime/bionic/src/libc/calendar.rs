//! Between seconds and `struct tm`.

use rustix::io::Errno;

use super::{environment, strftime};
use crate::failure::Outcome;
use crate::guest::Guest;
use crate::imports::{Pointer, Table, Text};
use crate::kernel::clock::Clock;
use crate::linker::system;
use crate::thread::block;
use crate::{Process, Zone};

const DAY: i64 = 86_400;
/// The calendar repeats after 400 years, which have this many days.
const ERA: i64 = 146_097;
/// The days from 1 March of the year 0 to 1970.
const EPOCH: i64 = 719_468;

/// A `struct tm`, whose fields may be out of their ranges.
#[derive(Clone, Copy)]
pub struct Date {
    pub second: i64,
    pub minute: i64,
    pub hour: i64,
    pub day: i64,
    /// From 0.
    pub month: i64,
    pub year: i64,
    pub weekday: i64,
    pub day_of_year: i64,
    pub summer: i64,
}

pub const OFFSET_FIELD: u64 = 40;
pub const ZONE_FIELD: u64 = 48;

/// Years are counted from March here, so that a leap day comes last.
pub fn days_since_epoch(year: i64, month: i64, day: i64) -> i64 {
    let (year, month) = (year + (month - 2).div_euclid(12), (month - 2).rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    365 * year + leap_days + (153 * month + 2) / 5 + day - 1 - EPOCH
}

impl Date {
    pub fn read(g: &Guest, address: u64) -> Outcome<Date> {
        let field = |index: u64| g.at(address).get::<i32>(4 * index).map(i64::from);
        let (second, minute, hour, day, month) = (field(0)?, field(1)?, field(2)?, field(3)?, field(4)?);
        let (year, weekday, day_of_year, summer) = (field(5)? + 1900, field(6)?, field(7)?, field(8)?);
        Ok(Date { second, minute, hour, day, month, year, weekday, day_of_year, summer })
    }

    pub fn write(&self, g: &Guest, address: u64) -> Outcome {
        let year = i32::try_from(self.year - 1900).map_err(|_| Errno::OVERFLOW)?;
        let Date { second, minute, hour, day, month, weekday, day_of_year, summer, .. } = *self;
        let fields = [second, minute, hour, day, month, year.into(), weekday, day_of_year, summer];
        Ok(g.at(address).set_all(0, &fields.map(|field| field as i32))?)
    }

    pub fn of(seconds: i64) -> Date {
        let (days, time) = (seconds.div_euclid(DAY), seconds.rem_euclid(DAY));
        let guess = 1970 + (days * 400).div_euclid(ERA);
        let year =
            (guess - 1..=guess + 1).rfind(|&year| days_since_epoch(year, 0, 1) <= days).unwrap_or(guess);
        let month = (0..12).rfind(|&month| days_since_epoch(year, month, 1) <= days).unwrap_or(0);
        Date {
            second: time % 60,
            minute: time / 60 % 60,
            hour: time / 3600,
            day: days - days_since_epoch(year, month, 0),
            month,
            year,
            weekday: (days + 4).rem_euclid(7),
            day_of_year: days - days_since_epoch(year, 0, 1),
            summer: 0,
        }
    }

    /// As if it were in Greenwich.
    pub fn seconds(&self) -> i64 {
        days_since_epoch(self.year, self.month, self.day) * DAY
            + self.hour * 3600
            + self.minute * 60
            + self.second
    }
}

pub fn register(t: &mut Table) {
    t.add_variable("tzname", 16);
    t.add_variable("timezone", 8);
    t.add_variable("daylight", 4);
    t.add("tzset", tzset);
    t.add("gmtime_r", gmtime_r);
    t.add("gmtime", |g: &mut Guest, time: u64| gmtime_r(g, time, g.own(block::CALENDAR)));
    t.add("localtime_r", localtime_r);
    t.add("localtime", |g: &mut Guest, time: u64| tzset(g).and(localtime_r(g, time, g.own(block::CALENDAR))));
    t.add("timegm", |g: &mut Guest, date: u64| {
        let seconds = Date::read(g, date)?.seconds();
        write_date(g, date, seconds, &Zone::utc()).map(|_| seconds)
    });
    t.add("mktime timelocal", mktime);
    t.add_pure("difftime", |end: i64, start: i64| (i128::from(end) - i128::from(start)) as f64);
    t.add("asctime_r", asctime_r);
    t.add("asctime", |g: &mut Guest, date: u64| asctime_r(g, date, g.own(block::SHORT_TEXT)));
    let ctime_r = |g: &mut Guest, time: u64, out: u64| {
        let Pointer(date) = localtime_r(g, time, g.own(block::CALENDAR))?;
        asctime_r(g, date, out)
    };
    t.add("ctime_r", ctime_r);
    t.add("ctime", move |g: &mut Guest, time: u64| ctime_r(g, time, g.own(block::SHORT_TEXT)));
}

pub fn start(process: &Process) -> Outcome {
    let name = u128::from(process.constant("UTC")?);
    Ok(process.memory().write(system::variable("tzname"), name << 64 | name)?)
}

/// The device's zone, unless `TZ` asks for Greenwich.
fn zone_at(g: &mut Guest, seconds: i64) -> Outcome<Zone> {
    /// About 30,000 years, beyond which a host need not know.
    const FARTHEST: i64 = 1 << 40;
    let asked = environment::value_of(g, b"TZ")?.map(|name| g.text(name)).transpose()?;
    Ok(match asked.as_deref() {
        Some("" | "UTC" | "UTC0" | "GMT" | "GMT0") => Zone::utc(),
        _ => g.host.zone_at(seconds.clamp(-FARTHEST, FARTHEST)),
    })
}

/// The standard and the summer time that are in use around a moment, which may be one.
fn zones_around(g: &mut Guest, seconds: i64) -> Outcome<[Zone; 2]> {
    let mut zones = [zone_at(g, seconds)?, zone_at(g, seconds + 91 * DAY)?, zone_at(g, seconds + 182 * DAY)?];
    zones.sort_by_key(|zone| zone.is_summer_time);
    let [standard, _, summer] = zones;
    Ok([standard, summer])
}

fn tzset(g: &mut Guest) -> Outcome {
    let [standard, summer] = zones_around(g, Clock::REALTIME.now()?.as_secs() as i64)?;
    let names = [g.constant(&standard.abbreviation)?, g.constant(&summer.abbreviation)?];
    g.at(system::variable("tzname")).set_all(0, &names)?;
    g.memory.write(system::variable("timezone"), -i64::from(standard.offset))?;
    Ok(g.memory.write(system::variable("daylight"), i32::from(summer.is_summer_time))?)
}

fn write_date(g: &Guest, out: u64, seconds: i64, zone: &Zone) -> Outcome<Pointer> {
    Date { summer: zone.is_summer_time.into(), ..Date::of(seconds.saturating_add(zone.offset.into())) }
        .write(g, out)?;
    g.at(out).set_all(OFFSET_FIELD, &[i64::from(zone.offset) as u64, g.constant(&zone.abbreviation)?])?;
    Ok(Pointer(out))
}

fn gmtime_r(g: &mut Guest, time: u64, out: u64) -> Outcome<Pointer> {
    write_date(g, out, g.memory.read(time)?, &Zone::utc())
}

pub fn localtime_r(g: &mut Guest, time: u64, out: u64) -> Outcome<Pointer> {
    let seconds = g.memory.read(time)?;
    let zone = zone_at(g, seconds)?;
    write_date(g, out, seconds, &zone)
}

/// The moment at which the local time is a date.
pub fn local_seconds(g: &mut Guest, date: &Date) -> Outcome<i64> {
    let wall = date.seconds();
    let first_guess = wall - i64::from(zone_at(g, wall)?.offset);
    let mut zone = zone_at(g, first_guess)?;
    if date.summer >= 0 && zone.is_summer_time != (date.summer > 0) {
        zone = zones_around(g, first_guess)?[usize::from(date.summer > 0)].clone();
    }
    Ok(wall - i64::from(zone.offset))
}

fn mktime(g: &mut Guest, date: u64) -> Outcome<i64> {
    let seconds = local_seconds(g, &Date::read(g, date)?)?;
    let zone = zone_at(g, seconds)?;
    write_date(g, date, seconds, &zone).map(|_| seconds)
}

fn asctime_r(g: &mut Guest, date: u64, out: u64) -> Outcome<Text> {
    let text = strftime::format(g, b"%c\n", date)?;
    g.put_string(out, &text).map(Text)
}
