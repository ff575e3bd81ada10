//! The strings of `<wchar.h>`.

use super::characters::to_lower;
use crate::failure::Outcome;
use crate::guest::Guest;
use crate::imports::{Pointer, Table};

const NO_LIMIT: u64 = u64::MAX;

pub fn register(t: &mut Table) {
    t.add("wcslen", |g: &mut Guest, text: u64| length(g, text, NO_LIMIT));
    t.add("wcsnlen", |g: &mut Guest, text: u64, limit: u64| length(g, text, limit));
    t.add("wcscmp wcscoll wcscoll_l", |g: &mut Guest, a: u64, b: u64| compare(g, a, b, NO_LIMIT, |c| c));
    t.add("wcsncmp", |g: &mut Guest, a: u64, b: u64, limit: u64| compare(g, a, b, limit, |c| c));
    t.add("wcscasecmp wcscasecmp_l", |g: &mut Guest, a: u64, b: u64| compare(g, a, b, NO_LIMIT, to_lower));
    t.add("wcsncasecmp wcsncasecmp_l", |g: &mut Guest, a: u64, b: u64, limit: u64| {
        compare(g, a, b, limit, to_lower)
    });

    t.add("wcscpy", |g: &mut Guest, to: u64, from: u64| copy(g, to, from, NO_LIMIT).map(|_| Pointer(to)));
    t.add("wcpcpy", |g: &mut Guest, to: u64, from: u64| copy(g, to, from, NO_LIMIT).map(Pointer));
    t.add("wcsncpy", |g: &mut Guest, to: u64, from: u64, room: u64| {
        let length = length(g, from, room)?;
        g.memory.copy(to, from, 4 * length)?;
        g.memory.fill(to + 4 * length, 0, (room - length).saturating_mul(4))?;
        Ok(Pointer(to))
    });
    t.add("wcscat", |g: &mut Guest, to: u64, from: u64| append(g, to, from, NO_LIMIT));
    t.add("wcsncat", append);
    t.add("wcslcpy wcsxfrm wcsxfrm_l", |g: &mut Guest, to: u64, from: u64, room: u64| {
        if room > 0 {
            copy(g, to, from, room - 1)?;
        }
        length(g, from, NO_LIMIT)
    });
    t.add("wcsdup", |g: &mut Guest, text: u64| {
        let block = g.allocate(4 * length(g, text, NO_LIMIT)? + 4)?;
        copy(g, block, text, NO_LIMIT).map(|_| Pointer(block))
    });
    register_searches(t);

    t.add("wmemcpy wmemmove", |g: &mut Guest, to: u64, from: u64, count: u64| {
        Ok(g.memory.copy(to, from, count.saturating_mul(4)).map(|()| Pointer(to))?)
    });
    t.add("wmemset", |g: &mut Guest, to: u64, c: u32, count: u64| {
        Ok((0..count).try_for_each(|index| g.at(to).set(4 * index, c)).map(|()| Pointer(to))?)
    });
    t.add("wmemcmp", |g: &mut Guest, a: u64, b: u64, count: u64| {
        for index in 0..count {
            match g.at(a).get::<u32>(4 * index)?.cmp(&g.at(b).get(4 * index)?) as i32 {
                0 => {}
                order => return Ok(order),
            }
        }
        Ok(0)
    });
}

fn register_searches(t: &mut Table) {
    let at = |text: u64, index: Option<u64>| Pointer(index.map_or(0, |index| text + 4 * index));
    t.add("wmemchr", move |g: &mut Guest, all: u64, c: u32, count: u64| {
        Ok(at(all, position(g, all, count, |it| it == c)?))
    });
    t.add("wcschr", move |g: &mut Guest, text: u64, c: u32| {
        let index = position(g, text, NO_LIMIT, |it| it == c || it == 0)?;
        Ok(at(text, index.filter(|index| g.at(text).get(4 * index) == Ok(c))))
    });
    t.add("wcsrchr", move |g: &mut Guest, text: u64, c: u32| {
        let all = [read(g, text, NO_LIMIT)?, vec![0]].concat();
        Ok(at(text, all.iter().rposition(|&it| it == c).map(|index| index as u64)))
    });
    t.add("wcsstr", move |g: &mut Guest, text: u64, part: u64| {
        let (all, part) = (read(g, text, NO_LIMIT)?, read(g, part, NO_LIMIT)?);
        for start in 0..=all.len() {
            g.check_stop()?;
            if all[start..].starts_with(&part) {
                return Ok(at(text, Some(start as u64)));
            }
        }
        Ok(Pointer(0))
    });
    t.add("wcsspn", |g: &mut Guest, text: u64, set: u64| span(g, text, set, true));
    t.add("wcscspn", |g: &mut Guest, text: u64, set: u64| span(g, text, set, false));
    t.add("wcspbrk", move |g: &mut Guest, text: u64, set: u64| {
        Ok(at(text, Some(span(g, text, set, false)?).filter(|index| g.at(text).get(4 * index) != Ok(0u32))))
    });
    t.add("wcstok", |g: &mut Guest, text: u64, delimiters: u64, saved: u64| {
        let text = if text == 0 { g.memory.read(saved)? } else { text };
        if text == 0 {
            return Ok(Pointer(0));
        }
        let token = 4 * span(g, text, delimiters, true)? + text;
        let end = 4 * span(g, token, delimiters, false)? + token;
        let is_last = g.memory.read::<u32>(end)? == 0;
        g.memory.write(saved, if is_last { 0 } else { end + 4 })?;
        g.put_optional(if is_last { 0 } else { end }, 0u32)?;
        Ok(Pointer(if end == token { 0 } else { token }))
    });
}

fn position(g: &Guest, text: u64, limit: u64, test: impl Fn(u32) -> bool) -> Outcome<Option<u64>> {
    for index in 0..limit {
        if test(g.at(text).get(4 * index)?) {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn length(g: &Guest, text: u64, limit: u64) -> Outcome<u64> {
    Ok(position(g, text, limit, |c| c == 0)?.unwrap_or(limit))
}

pub fn read(g: &Guest, text: u64, limit: u64) -> Outcome<Vec<u32>> {
    let length = length(g, text, limit)?;
    g.make_room(4 * length)?;
    (0..length).map(|index| Ok(g.at(text).get(4 * index)?)).collect()
}

/// Writes the characters and a NUL.
pub fn write(g: &Guest, out: u64, text: impl Iterator<Item = char>) -> Outcome {
    Ok((0..).zip(text.chain(['\0'])).try_for_each(|(index, c)| g.at(out).set(4 * index, u32::from(c)))?)
}

fn compare(g: &Guest, left: u64, right: u64, limit: u64, fold: fn(u32) -> u32) -> Outcome<i32> {
    for index in 0..limit {
        let (left, right) = (fold(g.at(left).get(4 * index)?), fold(g.at(right).get(4 * index)?));
        if left != right || left == 0 {
            return Ok(left.cmp(&right) as i32);
        }
    }
    Ok(0)
}

/// Copies up to `limit` characters, adds a NUL, and returns where that is.
fn copy(g: &Guest, to: u64, from: u64, limit: u64) -> Outcome<u64> {
    let size = 4 * length(g, from, limit)?;
    g.memory.copy(to, from, size)?;
    g.memory.write(to + size, 0u32)?;
    Ok(to + size)
}

fn append(g: &mut Guest, to: u64, from: u64, limit: u64) -> Outcome<Pointer> {
    copy(g, 4 * length(g, to, NO_LIMIT)? + to, from, limit).map(|_| Pointer(to))
}

fn span(g: &Guest, text: u64, set: u64, inside: bool) -> Outcome<u64> {
    let set = rustc_hash::FxHashSet::from_iter(read(g, set, NO_LIMIT)?);
    Ok(position(g, text, NO_LIMIT, |c| c == 0 || set.contains(&c) != inside)?.unwrap_or(0))
}
