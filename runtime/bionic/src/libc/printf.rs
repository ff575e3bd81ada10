//! The functions that take a `printf` format, each with its twin that takes a `va_list`.

use rustix::io::Errno;

use super::format::{Unit, format};
use super::multibyte::read_wide_text;
use super::{fortify, stdio, wide};
use crate::Arguments;
use crate::failure::{Outcome, require};
use crate::guest::Guest;
use crate::imports::{Table, Text, WrittenText};

/// Adds a function that ends in `...`, and one that ends in a `va_list`. Its body gets either as [`Arguments`].
macro_rules! add_variadic {
    ($t:ident, $names:literal, $list_names:literal, |$g:ident, $($name:ident: $type:ty),*; $rest:ident| $body:expr) => {{
        let body = |$g: &mut Guest, $($name: $type,)* $rest: $crate::Arguments| $body;
        $t.add($names, move |g: &mut Guest, $($name: $type,)* rest: $crate::imports::Rest| {
            body(g, $($name,)* g.rest(rest))
        });
        $t.add($list_names, move |g: &mut Guest, $($name: $type,)* list: u64| {
            body(g, $($name,)* $crate::Arguments::of_va_list(g.memory, list)?)
        });
    }};
}
pub(crate) use add_variadic;

pub fn formatted(g: &Guest, Text(pattern): Text, arguments: Arguments) -> Outcome<Vec<u8>> {
    format(g, &g.string(pattern)?, arguments, Unit::Byte)
}

fn formatted_wide(g: &Guest, pattern: u64, arguments: Arguments) -> Outcome<String> {
    let bytes = format(g, read_wide_text(g, pattern, u64::MAX)?.as_bytes(), arguments, Unit::Character)?;
    Ok(String::from_utf8(bytes).map_err(|_| Errno::ILSEQ)?)
}

pub fn register(t: &mut Table) {
    add_variadic!(t, "printf", "vprintf", |g, pattern: Text; rest| fprintf(g, stdio::standard(1), pattern, rest));
    add_variadic!(t, "fprintf", "vfprintf", |g, file: u64, pattern: Text; rest| fprintf(g, file, pattern, rest));
    add_variadic!(t, "dprintf", "vdprintf", |g, number: i32, pattern: Text; rest| dprintf(g, number, pattern, rest));
    add_variadic!(t, "asprintf", "vasprintf", |g, out: u64, pattern: Text; rest| asprintf(g, out, pattern, rest));
    add_variadic!(t, "sprintf", "vsprintf", |g, out: WrittenText, pattern: Text; rest| {
        snprintf(g, out, u64::MAX, pattern, rest)
    });
    add_variadic!(t, "snprintf", "vsnprintf", |g, out: WrittenText, room: u64, pattern: Text; rest| {
        snprintf(g, out, room, pattern, rest)
    });
    add_variadic!(t, "__sprintf_chk", "__vsprintf_chk", |g, out: WrittenText, _flags: i32, room: u64, pattern: Text; rest| {
        let length = snprintf(g, out, room, pattern, rest)?;
        fortify::check("sprintf", length as u64 + 1, room).map(|()| length)
    });
    add_variadic!(
        t,
        "__snprintf_chk",
        "__vsnprintf_chk",
        |g, out: WrittenText, claimed: u64, _flags: i32, room: u64, pattern: Text; rest| {
            fortify::check("snprintf", claimed, room)?;
            snprintf(g, out, claimed, pattern, rest)
        }
    );
    add_variadic!(t, "swprintf", "vswprintf", |g, out: u64, room: u64, pattern: u64; rest| {
        swprintf(g, out, room, pattern, rest)
    });
    add_variadic!(t, "wprintf", "vwprintf", |g, pattern: u64; rest| fwprintf(g, stdio::standard(1), pattern, rest));
    add_variadic!(t, "fwprintf", "vfwprintf", |g, file: u64, pattern: u64; rest| fwprintf(g, file, pattern, rest));
    add_variadic!(t, "syslog", "vsyslog", |g, priority: i32, pattern: Text; rest| syslog(g, priority, pattern, rest));
    // Messages go to Android's log under the process's name, with no connection to open.
    t.add_pure("openlog closelog", || ());
}

fn fprintf(g: &mut Guest, file: u64, pattern: Text, arguments: Arguments) -> Outcome<i32> {
    let bytes = formatted(g, pattern, arguments)?;
    stdio::put(g, file, &bytes).map(|()| bytes.len() as i32)
}

fn dprintf(g: &mut Guest, descriptor: i32, pattern: Text, arguments: Arguments) -> Outcome<i32> {
    let bytes = formatted(g, pattern, arguments)?;
    Ok(g.description(descriptor)?.write(g, &bytes)? as i32)
}

fn asprintf(g: &mut Guest, out: u64, pattern: Text, arguments: Arguments) -> Outcome<i32> {
    let bytes = formatted(g, pattern, arguments)?;
    g.memory.write(out, g.new_string(&bytes)?)?;
    Ok(bytes.len() as i32)
}

fn snprintf(
    g: &mut Guest,
    WrittenText(out): WrittenText,
    room: u64,
    pattern: Text,
    arguments: Arguments,
) -> Outcome<i32> {
    let bytes = formatted(g, pattern, arguments)?;
    g.put_string_within(out, room, &bytes).map(|_| bytes.len() as i32)
}

fn swprintf(g: &mut Guest, out: u64, room: u64, pattern: u64, arguments: Arguments) -> Outcome<i32> {
    let text = formatted_wide(g, pattern, arguments)?;
    require(room > 0, Errno::INVAL)?;
    wide::write(g, out, text.chars().take(room as usize - 1))?;
    let count = text.chars().count();
    require((count as u64) < room, Errno::OVERFLOW).map(|()| count as i32)
}

fn fwprintf(g: &mut Guest, file: u64, pattern: u64, arguments: Arguments) -> Outcome<i32> {
    let text = formatted_wide(g, pattern, arguments)?;
    stdio::put(g, file, text.as_bytes()).map(|()| text.chars().count() as i32)
}

fn syslog(g: &mut Guest, priority: i32, pattern: Text, arguments: Arguments) -> Outcome {
    let (message, android_priority) =
        (formatted(g, pattern, arguments)?, [6, 6, 6, 6, 5, 4, 4, 3][priority as usize & 7]);
    g.host.log(
        android_priority,
        &g.process.config.name,
        String::from_utf8_lossy(&message).trim_end_matches('\n'),
    );
    Ok(())
}
