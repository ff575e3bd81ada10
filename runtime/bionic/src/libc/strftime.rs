//! Dates as text, in the C locale: `strftime` and `strptime`.

use super::calendar::{self, Date, OFFSET_FIELD, ZONE_FIELD, days_since_epoch};
use super::characters::is_space;
use super::multibyte::read_wide_text;
use super::wide;
use crate::failure::{Outcome, require};
use crate::guest::Guest;
use crate::imports::{Pointer, Table, Text, WrittenText};

pub const DAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
#[rustfmt::skip]
pub const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
];
const MAX_OUTPUT: usize = 1 << 20;

pub fn register(t: &mut Table) {
    t.add(
        "strftime strftime_l",
        |g: &mut Guest, WrittenText(out): WrittenText, room: u64, Text(pattern): Text, date: u64| {
            let text = format(g, &g.string(pattern)?, date)?;
            if (text.len() as u64) < room {
                g.put_string(out, &text).map(|_| text.len() as u64)
            } else {
                Ok(0)
            }
        },
    );
    t.add("wcsftime wcsftime_l", |g: &mut Guest, out: u64, room: u64, pattern: u64, date: u64| {
        let bytes = format(g, read_wide_text(g, pattern, u64::MAX)?.as_bytes(), date)?;
        let text = String::from_utf8_lossy(&bytes);
        let count = text.chars().count() as u64;
        if count < room { wide::write(g, out, text.chars()).map(|()| count) } else { Ok(0) }
    });
    t.add("strptime strptime_l", |g: &mut Guest, Text(text): Text, Text(pattern): Text, out: u64| {
        let (all, mut date) = (g.string(text)?, Date::read(g, out)?);
        let mut parser = Parser { rest: &all, date: &mut date, offset: None };
        let Some(()) = parser.parse(&g.string(pattern)?) else { return Ok(Pointer(0)) };
        let end = text + (all.len() - parser.rest.len()) as u64;
        parser.offset.map_or(Ok(()), |offset| g.at(out).set(OFFSET_FIELD, offset))?;
        date.write(g, out).map(|()| Pointer(end))
    });
}

/// What a conversion is short for.
fn expansion(letter: u8) -> Option<&'static [u8]> {
    Some(match letter {
        b'c' => b"%a %b %e %T %Y",
        b'D' | b'x' => b"%m/%d/%y",
        b'F' => b"%Y-%m-%d",
        b'R' => b"%H:%M",
        b'r' => b"%I:%M:%S %p",
        b'T' | b'X' => b"%H:%M:%S",
        b'v' => b"%e-%b-%Y",
        b'+' => b"%a %b %e %T %Z %Y",
        _ => return None,
    })
}

/// The year and the week of ISO 8601, which are those of the week's Thursday.
fn iso_week(date: &Date) -> (i64, i64) {
    let thursday =
        days_since_epoch(date.year, 0, date.day_of_year + 1) + 3 - (date.weekday + 6).rem_euclid(7);
    let thursday = Date::of(thursday * 86_400);
    (thursday.year, thursday.day_of_year / 7 + 1)
}

/// A numeric conversion's value, width and padding.
fn number(letter: u8, date: &Date) -> Option<(i64, usize, u8)> {
    let clock_hour = (date.hour + 11) % 12 + 1;
    Some(match letter {
        b'C' => (date.year / 100, 2, b'0'),
        b'd' => (date.day, 2, b'0'),
        b'e' => (date.day, 2, b'_'),
        b'G' => (iso_week(date).0, 4, b'0'),
        b'g' => (iso_week(date).0.rem_euclid(100), 2, b'0'),
        b'H' => (date.hour, 2, b'0'),
        b'I' => (clock_hour, 2, b'0'),
        b'j' => (date.day_of_year + 1, 3, b'0'),
        b'k' => (date.hour, 2, b'_'),
        b'l' => (clock_hour, 2, b'_'),
        b'M' => (date.minute, 2, b'0'),
        b'm' => (date.month + 1, 2, b'0'),
        b'S' => (date.second, 2, b'0'),
        b'U' => ((date.day_of_year + 7 - date.weekday) / 7, 2, b'0'),
        b'u' => ((date.weekday + 6) % 7 + 1, 1, b'0'),
        b'V' => (iso_week(date).1, 2, b'0'),
        b'W' => ((date.day_of_year + 7 - (date.weekday + 6) % 7) / 7, 2, b'0'),
        b'w' => (date.weekday, 1, b'0'),
        b'Y' => (date.year, 4, b'0'),
        b'y' => (date.year.rem_euclid(100), 2, b'0'),
        _ => return None,
    })
}

/// The flag and the letter after a `%`.
fn next_conversion(pattern: &mut &[u8]) -> (Option<u8>, u8) {
    let mut flag = None;
    loop {
        match pattern.split_off_first().copied().unwrap_or(b'%') {
            b'E' | b'O' => {}
            given @ (b'_' | b'-' | b'0' | b'^') => flag = Some(given),
            letter => return (flag, letter),
        }
    }
}

pub fn format(g: &mut Guest, mut pattern: &[u8], address: u64) -> Outcome<Vec<u8>> {
    let (date, mut out) = (Date::read(g, address)?, Vec::new());
    while let Some(&byte) = pattern.split_off_first() {
        require(out.len() < MAX_OUTPUT, rustix::io::Errno::RANGE)?;
        if byte != b'%' {
            out.push(byte);
            continue;
        }
        let (flag, letter) = next_conversion(&mut pattern);
        let mut text = match (expansion(letter), number(letter, &date)) {
            (Some(longer), _) => format(g, longer, address)?,
            (_, Some((value, width, padding))) => match flag.unwrap_or(padding) {
                b'-' => value.to_string(),
                b'_' => format!("{value:width$}"),
                _ => format!("{value:0width$}"),
            }
            .into_bytes(),
            _ => word(g, letter, &date, address)?.into_bytes(),
        };
        if flag == Some(b'^') {
            text.make_ascii_uppercase();
        }
        out.extend(text);
    }
    Ok(out)
}

fn word(g: &mut Guest, letter: u8, date: &Date, address: u64) -> Outcome<String> {
    let name = |names: &[&'static str], index: i64| names.get(index as usize).copied().unwrap_or("???");
    Ok(match letter {
        b'A' => name(&DAYS, date.weekday).into(),
        b'a' => name(&DAYS, date.weekday)[..3].into(),
        b'B' => name(&MONTHS, date.month).into(),
        b'b' | b'h' => name(&MONTHS, date.month)[..3].into(),
        b'n' => "\n".into(),
        b't' => "\t".into(),
        b'p' => if date.hour < 12 { "AM" } else { "PM" }.into(),
        b'P' => if date.hour < 12 { "am" } else { "pm" }.into(),
        b's' => calendar::local_seconds(g, date)?.to_string(),
        b'Z' => match g.at(address).get(ZONE_FIELD)? {
            0 => String::new(),
            zone => g.text(zone)?,
        },
        b'z' => {
            let offset: i64 = g.at(address).get(OFFSET_FIELD)?;
            let minutes = offset.unsigned_abs() / 60;
            format!("{}{:02}{:02}", if offset < 0 { '-' } else { '+' }, minutes / 60, minutes % 60)
        }
        other => char::from(other).into(),
    })
}

struct Parser<'p> {
    rest: &'p [u8],
    date: &'p mut Date,
    offset: Option<i64>,
}

impl Parser<'_> {
    fn parse(&mut self, mut pattern: &[u8]) -> Option<()> {
        while let Some(&byte) = pattern.split_off_first() {
            match byte {
                b'%' => self.convert(next_conversion(&mut pattern).1)?,
                _ if is_space(byte) => self.rest = self.rest.trim_ascii_start(),
                _ => self.rest = self.rest.strip_prefix(&[byte])?,
            }
        }
        Some(())
    }

    fn convert(&mut self, letter: u8) -> Option<()> {
        match letter {
            b'A' | b'a' => self.date.weekday = self.name(&DAYS)?,
            b'B' | b'b' | b'h' => self.date.month = self.name(&MONTHS)?,
            b'd' | b'e' => self.date.day = self.number(1, 31)?,
            b'H' | b'k' => self.date.hour = self.number(0, 23)?,
            b'I' | b'l' => self.date.hour = self.number(1, 12)?,
            b'j' => self.date.day_of_year = self.number(1, 366)? - 1,
            b'M' => self.date.minute = self.number(0, 59)?,
            b'm' => self.date.month = self.number(1, 12)? - 1,
            b'p' | b'P' => self.date.hour = self.date.hour % 12 + 12 * self.name(&["AM", "PM"])?,
            b'S' => self.date.second = self.number(0, 61)?,
            b'w' => self.date.weekday = self.number(0, 6)?,
            b'Y' => self.date.year = self.number(0, 9999)?,
            b'y' => self.date.year = 1969 + (self.number(0, 99)? + 31) % 100,
            b'Z' => self.offset = self.name(&["UTC", "GMT", "Z"]).map(|_| 0).map(Some)?,
            b'z' => self.offset = Some(self.zone_offset()?),
            b'n' | b't' => self.rest = self.rest.trim_ascii_start(),
            b'%' => self.rest = self.rest.strip_prefix(b"%")?,
            _ => self.parse(expansion(letter)?)?,
        }
        Some(())
    }

    /// The index of a name, which may be cut to three letters.
    fn name(&mut self, names: &[&str]) -> Option<i64> {
        let forms =
            (0..).zip(names).flat_map(|(index, name)| [(index, *name), (index, &name[..name.len().min(3)])]);
        let is_next = |form: &str| {
            self.rest.get(..form.len()).is_some_and(|it| it.eq_ignore_ascii_case(form.as_bytes()))
        };
        let (index, form) = forms.into_iter().find(|(_, form)| is_next(form))?;
        self.rest = &self.rest[form.len()..];
        Some(index)
    }

    fn number(&mut self, least: i64, most: i64) -> Option<i64> {
        self.rest = self.rest.trim_ascii_start();
        let length = self
            .rest
            .iter()
            .take(most.ilog10() as usize + 1)
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        str::from_utf8(self.rest.split_off(..length)?)
            .ok()?
            .parse()
            .ok()
            .filter(|value| (least..=most).contains(value))
    }

    fn zone_offset(&mut self) -> Option<i64> {
        let sign = match self.name(&["+", "-", "UTC", "GMT", "Z"])? {
            0 => 1,
            1 => -1,
            _ => return Some(0),
        };
        let hours = self.number(0, 23)?;
        self.rest = self.rest.strip_prefix(b":").unwrap_or(self.rest);
        let minutes = if self.rest.first().is_some_and(u8::is_ascii_digit) { self.number(0, 59)? } else { 0 };
        Some(sign * (hours * 3600 + minutes * 60))
    }
}
