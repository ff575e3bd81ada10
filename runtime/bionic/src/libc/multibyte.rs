//! Between UTF-8 and wide characters. An `mbstate_t` holds the bytes so far of a character that is not complete.

use rustix::io::Errno;

use super::wide;
use crate::failure::{Outcome, attempt, fail};
use crate::guest::Guest;
use crate::imports::{Table, Text};

const INCOMPLETE: u64 = -2i64 as u64;
const NO_LIMIT: u64 = u64::MAX;

pub fn register(t: &mut Table) {
    t.add("mbrtowc mbrtoc32", mbrtowc);
    t.add("mbrlen", |g: &mut Guest, bytes: u64, size: u64, state: u64| mbrtowc(g, 0, bytes, size, state));
    t.add("mbtowc", mbtowc);
    t.add("mblen", |g: &mut Guest, bytes: u64, size: u64| mbtowc(g, 0, bytes, size));
    t.add("mbsinit", |g: &mut Guest, state: u64| Ok(state == 0 || g.memory.read::<u32>(state)? == 0));
    t.add(
        "wcrtomb c32rtomb",
        |g: &mut Guest, out: u64, c: u32| if out == 0 { Ok(1) } else { put_encoded(g, out, c) },
    );
    t.add("wctomb", |g: &mut Guest, out: u64, c: u32| if out == 0 { Ok(0) } else { put_encoded(g, out, c) });
    t.add_pure("btowc wctob", |c: u32| if c < 128 { c as i32 } else { -1 });

    t.add("mbsnrtowcs", mbsnrtowcs);
    t.add("mbsrtowcs", |g: &mut Guest, out: u64, source: u64, room: u64, state: u64| {
        mbsnrtowcs(g, out, source, NO_LIMIT, room, state)
    });
    t.add("mbstowcs", |g: &mut Guest, out: u64, Text(mut bytes): Text, room: u64| {
        widen(g, out, &mut bytes, NO_LIMIT, room, &mut 0)
    });
    t.add("wcsnrtombs", wcsnrtombs);
    t.add("wcsrtombs", |g: &mut Guest, out: u64, source: u64, room: u64| {
        wcsnrtombs(g, out, source, NO_LIMIT, room)
    });
    t.add("wcstombs", |g: &mut Guest, out: u64, mut text: u64, room: u64| {
        narrow(g, out, &mut text, NO_LIMIT, room)
    });
}

pub fn encode(wide: u32) -> Outcome<String> {
    Ok(char::from_u32(wide).ok_or(Errno::ILSEQ)?.into())
}

/// A wide string as UTF-8.
pub fn read_wide_text(g: &Guest, text: u64, limit: u64) -> Outcome<String> {
    wide::read(g, text, limit)?.into_iter().map(encode).collect()
}

fn put_encoded(g: &Guest, out: u64, wide: u32) -> Outcome<u64> {
    let text = encode(wide)?;
    g.memory.write_bytes(out, text.as_bytes())?;
    Ok(text.len() as u64)
}

/// Takes bytes until a character is whole, and says how many it took.
fn decode(g: &Guest, bytes: u64, size: u64, state: &mut u32) -> Outcome<Option<(char, u64)>> {
    let mut known = std::mem::take(state).to_le_bytes();
    let held = known[..3].iter().take_while(|&&byte| byte != 0).count();
    for (count, taken) in (held..4).zip(0..size) {
        known[count] = g.at(bytes).get(taken)?;
        match str::from_utf8(&known[..=count]) {
            Ok(text) => return Ok(text.chars().next().map(|c| (c, taken + 1))),
            Err(error) if error.error_len().is_some() => return fail(Errno::ILSEQ),
            Err(_) => {}
        }
    }
    *state = u32::from_le_bytes(known);
    Ok(None)
}

fn with_state<T>(g: &Guest, address: u64, work: impl FnOnce(&mut u32) -> Outcome<T>) -> Outcome<T> {
    let own = &g.thread.locals.shift_state;
    let mut state = if address == 0 { own.get() } else { g.memory.read(address)? };
    let result = work(&mut state);
    if address == 0 {
        own.set(state)
    } else {
        g.memory.write(address, state)?
    }
    result
}

fn decode_into(g: &Guest, out: u64, bytes: u64, size: u64, state: &mut u32) -> Outcome<u64> {
    if bytes == 0 {
        *state = 0;
        return Ok(0);
    }
    let Some((c, taken)) = decode(g, bytes, size, state)? else { return Ok(INCOMPLETE) };
    g.put_optional(out, u32::from(c))?;
    Ok(if c == '\0' { 0 } else { taken })
}

fn mbrtowc(g: &mut Guest, out: u64, bytes: u64, size: u64, state: u64) -> Outcome<u64> {
    with_state(g, state, |state| decode_into(g, out, bytes, size, state))
}

fn mbtowc(g: &mut Guest, out: u64, bytes: u64, size: u64) -> Outcome<u64> {
    match decode_into(g, out, bytes, size, &mut 0)? {
        INCOMPLETE => fail(Errno::ILSEQ),
        taken => Ok(taken),
    }
}

/// Converts a string whose address is at `source`, and stores there how far that got, unless it only counts.
fn advancing(g: &Guest, out: u64, source: u64, work: impl FnOnce(&mut u64) -> Outcome<u64>) -> Outcome<u64> {
    let mut next = g.memory.read(source)?;
    let result = attempt(work(&mut next))?;
    if out != 0 {
        g.memory.write(source, next)?;
    }
    Ok(result?)
}

fn mbsnrtowcs(g: &mut Guest, out: u64, source: u64, size: u64, room: u64, state: u64) -> Outcome<u64> {
    with_state(g, state, |state| advancing(g, out, source, |next| widen(g, out, next, size, room, state)))
}

fn widen(g: &Guest, out: u64, next: &mut u64, mut size: u64, room: u64, state: &mut u32) -> Outcome<u64> {
    let mut count = 0;
    while size > 0 && (out == 0 || count < room) {
        let Some((c, taken)) = decode(g, *next, size, state)? else {
            *next += size;
            break;
        };
        if out != 0 {
            g.at(out).set(4 * count, u32::from(c))?;
        }
        if c == '\0' {
            *next = 0;
            break;
        }
        (*next, size, count) = (*next + taken, size - taken, count + 1);
    }
    Ok(count)
}

fn wcsnrtombs(g: &mut Guest, out: u64, source: u64, count: u64, room: u64) -> Outcome<u64> {
    advancing(g, out, source, |next| narrow(g, out, next, count, room))
}

fn narrow(g: &Guest, out: u64, next: &mut u64, count: u64, room: u64) -> Outcome<u64> {
    let mut size = 0;
    for _ in 0..count {
        let text = encode(g.memory.read(*next)?)?;
        if out != 0 {
            if size + text.len() as u64 > room {
                break;
            }
            g.memory.write_bytes(out + size, text.as_bytes())?;
        }
        if text == "\0" {
            *next = 0;
            break;
        }
        (*next, size) = (*next + 4, size + text.len() as u64);
    }
    Ok(size)
}
