//! `<string.h>` and `<strings.h>`

use std::sync::atomic::Ordering;

use dalvik_arm64::Memory;

use crate::failure::Outcome;
use crate::guest::Guest;
use crate::imports::{Bytes, Pointer, Table, Text, WrittenText};

/// How far ahead a function looks for a string's end, when it may be done well before that.
const STRIDE: u64 = 256;
const NO_LIMIT: u64 = u64::MAX;

pub fn register(t: &mut Table) {
    register_memory(t);
    t.add("strlen", |g: &mut Guest, Text(text): Text| length(g, text));
    t.add("strnlen", |g: &mut Guest, Text(text): Text, limit: u64| {
        Ok(g.memory.string_length(text, limit)?)
    });
    t.add("strcmp strcoll strcoll_l", |g: &mut Guest, a: Text, b: Text| strncmp(g, a, b, NO_LIMIT));
    t.add("strncmp", strncmp);
    t.add("strcasecmp strcasecmp_l", |g: &mut Guest, a: Text, b: Text| strncasecmp(g, a, b, NO_LIMIT));
    t.add("strncasecmp strncasecmp_l", strncasecmp);

    t.add("strcpy", |g: &mut Guest, to: u64, from: Text| stpcpy(g, to, from).map(|_| Pointer(to)));
    t.add("stpcpy", stpcpy);
    t.add("strncpy", |g: &mut Guest, to: u64, from: Text, room: u64| {
        stpncpy(g, to, from, room).map(|_| Pointer(to))
    });
    t.add("stpncpy", stpncpy);
    t.add("strcat", |g: &mut Guest, to: Text, from: Text| strncat(g, to, from, NO_LIMIT));
    t.add("strncat", strncat);
    t.add("strlcpy strxfrm strxfrm_l", strlcpy);
    t.add("strlcat", strlcat);
    t.add("strdup", |g: &mut Guest, text: Text| strndup(g, text, NO_LIMIT));
    t.add("strndup", strndup);

    t.add("strchr index", strchr);
    t.add("strchrnul", |g: &mut Guest, Text(text): Text, byte: i32| {
        find_or_end(g.memory, text, byte as u8).map(Pointer)
    });
    t.add("strrchr rindex", strrchr);
    t.add("strstr", |g: &mut Guest, text: Text, part: Text| search(g, text, part, |_| ()));
    t.add("strcasestr", |g: &mut Guest, text: Text, part: Text| {
        search(g, text, part, <[u8]>::make_ascii_lowercase)
    });
    t.add("strspn", |g: &mut Guest, Text(text): Text, Text(set): Text| span(g, text, set, true));
    t.add("strcspn", |g: &mut Guest, Text(text): Text, Text(set): Text| span(g, text, set, false));
    t.add("strpbrk", |g: &mut Guest, Text(text): Text, Text(set): Text| {
        let found = span(g, text, set, false)? + text;
        Ok(Pointer(if g.memory.read::<u8>(found)? == 0 { 0 } else { found }))
    });
    register_tokens(t);
}

fn register_memory(t: &mut Table) {
    t.add("memcpy memmove", memmove);
    t.add("mempcpy", |g: &mut Guest, to: u64, from: Bytes<2>, size: u64| {
        Ok(Pointer(memmove(g, to, from, size)?.0 + size))
    });
    t.add("bcopy", |g: &mut Guest, from: Bytes<2>, to: u64, size: u64| memmove(g, to, from, size));
    t.add("memccpy", |g: &mut Guest, to: u64, Bytes(from): Bytes<3>, byte: i32, size: u64| {
        let found = g.memory.find(from, byte as u8, size)?;
        g.memory.copy(to, from, found.map_or(size, |at| at + 1))?;
        Ok(Pointer(found.map_or(0, |at| to + at + 1)))
    });
    t.add("memset memset_explicit", memset);
    t.add("bzero explicit_bzero", |g: &mut Guest, to: u64, size: u64| memset(g, to, 0, size));
    t.add("memcmp bcmp", |g: &mut Guest, Bytes(a): Bytes<2>, Bytes(b): Bytes<2>, size: u64| {
        Ok(g.memory.compare(a, b, size)?)
    });
    t.add("memchr", memchr);
    t.add("memrchr", memrchr);
    t.add("memmem", memmem);
    t.add("swab", |g: &mut Guest, Bytes(from): Bytes<2>, to: u64, size: i64| {
        let mut bytes = g.bytes(from, size.max(0) as u64 & !1)?;
        bytes.chunks_exact_mut(2).for_each(|pair| pair.swap(0, 1));
        Ok(g.memory.write_bytes(to, &bytes)?)
    });
    t.add_pure("ffs", |bits: u32| if bits == 0 { 0 } else { bits.trailing_zeros() + 1 });
    t.add_pure("ffsl ffsll", |bits: u64| if bits == 0 { 0 } else { bits.trailing_zeros() + 1 });
}

fn register_tokens(t: &mut Table) {
    t.add("strtok", |g: &mut Guest, Text(text): Text, Text(delimiters): Text| {
        let saved = &g.process.libc.next_token;
        let (token, rest) =
            next_token(g, if text == 0 { saved.load(Ordering::Relaxed) } else { text }, delimiters)?;
        saved.store(rest, Ordering::Relaxed);
        Ok(Text(token))
    });
    t.add("strtok_r", |g: &mut Guest, Text(text): Text, Text(delimiters): Text, saved: u64| {
        let (token, rest) = next_token(g, if text == 0 { g.memory.read(saved)? } else { text }, delimiters)?;
        g.memory.write(saved, rest)?;
        Ok(Text(token))
    });
    t.add("strsep", |g: &mut Guest, saved: u64, Text(delimiters): Text| {
        let token: u64 = g.memory.read(saved)?;
        if token != 0 {
            g.memory.write(saved, cut(g, token, delimiters)?)?;
        }
        Ok(Text(token))
    });
}

#[inline]
pub fn length(g: &Guest, text: u64) -> Outcome<u64> {
    Ok(g.memory.string_length(text, NO_LIMIT)?)
}

#[inline]
pub fn memmove(g: &mut Guest, to: u64, Bytes(from): Bytes<2>, size: u64) -> Outcome<Pointer> {
    Ok(g.memory.copy(to, from, size).map(|()| Pointer(to))?)
}

#[inline]
pub fn memset(g: &mut Guest, to: u64, byte: i32, size: u64) -> Outcome<Pointer> {
    Ok(g.memory.fill(to, byte as u8, size).map(|()| Pointer(to))?)
}

pub fn memchr(g: &mut Guest, Bytes(all): Bytes<2>, byte: i32, size: u64) -> Outcome<Pointer> {
    Ok(Pointer(g.memory.find(all, byte as u8, size)?.map_or(0, |at| all + at)))
}

pub fn memrchr(g: &mut Guest, Bytes(all): Bytes<2>, byte: i32, size: u64) -> Outcome<Pointer> {
    Ok(Pointer(memchr::memrchr(byte as u8, &g.bytes(all, size)?).map_or(0, |at| all + at as u64)))
}

/// Looks through windows that overlap, so as to copy little at a time.
fn memmem(
    g: &mut Guest,
    Bytes(all): Bytes<1>,
    size: u64,
    Bytes(part): Bytes<3>,
    part_size: u64,
) -> Outcome<Pointer> {
    let (part, step) = (g.bytes(part, part_size)?, part_size.max(16 * STRIDE));
    let finder = memchr::memmem::Finder::new(&part);
    for start in (0..=size).step_by(step as usize) {
        if let Some(at) = finder.find(&g.bytes(all + start, (size - start).min(step + part_size))?) {
            return Ok(Pointer(all + start + at as u64));
        }
    }
    Ok(Pointer(0))
}

#[inline]
fn strncmp(g: &mut Guest, Text(left): Text, Text(right): Text, limit: u64) -> Outcome<i32> {
    let mut done = 0;
    while done < limit {
        let wanted = (limit - done).min(STRIDE - left.wrapping_add(done) % STRIDE);
        let end = g.memory.find(left + done, 0, wanted)?;
        match g.memory.compare(left + done, right + done, end.map_or(wanted, |end| end + 1))? {
            0 if end.is_none() => done += wanted,
            order => return Ok(order),
        }
    }
    Ok(0)
}

fn strncasecmp(g: &mut Guest, Text(left): Text, Text(right): Text, limit: u64) -> Outcome<i32> {
    for at in 0..limit {
        let [left, right] =
            [g.at(left).get::<u8>(at)?, g.at(right).get(at)?].map(|byte| byte.to_ascii_lowercase());
        if left != right || left == 0 {
            return Ok(i32::from(left) - i32::from(right));
        }
    }
    Ok(0)
}

pub fn stpcpy(g: &mut Guest, to: u64, Text(from): Text) -> Outcome<Pointer> {
    let length = length(g, from)?;
    g.memory.copy(to, from, length + 1)?;
    Ok(Pointer(to + length))
}

pub fn stpncpy(g: &mut Guest, to: u64, Text(from): Text, room: u64) -> Outcome<Pointer> {
    let length = g.memory.string_length(from, room)?;
    g.memory.copy(to, from, length)?;
    g.memory.fill(to + length, 0, room - length)?;
    Ok(Pointer(to + length))
}

/// Copies `length` bytes, and adds a NUL.
fn copy_ended(g: &Guest, to: u64, from: u64, length: u64) -> Outcome {
    g.memory.copy(to, from, length)?;
    Ok(g.memory.write(to + length, 0u8)?)
}

pub fn strncat(g: &mut Guest, Text(to): Text, Text(from): Text, limit: u64) -> Outcome<Text> {
    copy_ended(g, length(g, to)? + to, from, g.memory.string_length(from, limit)?).map(|()| Text(to))
}

pub fn strlcpy(g: &mut Guest, WrittenText(to): WrittenText, Text(from): Text, room: u64) -> Outcome<u64> {
    let length = length(g, from)?;
    if room > 0 {
        copy_ended(g, to, from, length.min(room - 1))?;
    }
    Ok(length)
}

pub fn strlcat(g: &mut Guest, WrittenText(to): WrittenText, from: Text, room: u64) -> Outcome<u64> {
    let used = g.memory.string_length(to, room)?;
    Ok(used + strlcpy(g, WrittenText(to + used), from, room - used)?)
}

fn strndup(g: &mut Guest, Text(text): Text, limit: u64) -> Outcome<Pointer> {
    let length = g.memory.string_length(text, limit)?;
    let copy = g.allocate(length + 1)?;
    copy_ended(g, copy, text, length).map(|()| Pointer(copy))
}

/// The address of the first such byte, or of the string's end.
fn find_or_end(memory: &Memory, mut text: u64, byte: u8) -> Outcome<u64> {
    loop {
        let stride = STRIDE - text % STRIDE;
        let end = memory.find(text, 0, stride)?;
        match memory.find(text, byte, end.unwrap_or(stride))?.or(end) {
            Some(at) => return Ok(text + at),
            None => text += stride,
        }
    }
}

pub fn strchr(g: &mut Guest, Text(text): Text, byte: i32) -> Outcome<Pointer> {
    let found = find_or_end(g.memory, text, byte as u8)?;
    Ok(Pointer(if g.memory.read::<u8>(found)? == byte as u8 { found } else { 0 }))
}

pub fn strrchr(g: &mut Guest, Text(text): Text, byte: i32) -> Outcome<Pointer> {
    memrchr(g, Bytes(text), byte, length(g, text)? + 1)
}

/// Looks at ever longer starts of the text, so that a search costs little more than the distance to its match.
fn search(g: &mut Guest, Text(text): Text, Text(part): Text, fold: fn(&mut [u8])) -> Outcome<Pointer> {
    let mut part = g.string(part)?;
    fold(&mut part);
    let mut limit = STRIDE + part.len() as u64;
    loop {
        let mut start = g.bytes(text, g.memory.string_length(text, limit)?)?;
        fold(&mut start);
        match memchr::memmem::find(&start, &part) {
            Some(at) => return Ok(Pointer(text + at as u64)),
            None if (start.len() as u64) < limit => return Ok(Pointer(0)),
            None => limit *= 4,
        }
    }
}

/// How many bytes at the start are in the set, or are not.
fn span(g: &Guest, text: u64, set: u64, inside: bool) -> Outcome<u64> {
    let mut goes_on = [!inside; 256];
    for at in 0..length(g, set)? {
        goes_on[usize::from(g.at(set).get::<u8>(at)?)] = inside;
    }
    goes_on[0] = false;
    let mut count = 0;
    while goes_on[usize::from(g.at(text).get::<u8>(count)?)] {
        count += 1;
    }
    Ok(count)
}

/// Ends a token at the next delimiter, and returns what follows that, or null.
fn cut(g: &Guest, token: u64, delimiters: u64) -> Outcome<u64> {
    let end = span(g, token, delimiters, false)? + token;
    if g.memory.read::<u8>(end)? == 0 {
        return Ok(0);
    }
    g.memory.write(end, 0u8)?;
    Ok(end + 1)
}

/// The token, and where to go on.
fn next_token(g: &Guest, text: u64, delimiters: u64) -> Outcome<(u64, u64)> {
    if text == 0 {
        return Ok((0, 0));
    }
    let token = span(g, text, delimiters, true)? + text;
    Ok(if g.memory.read::<u8>(token)? == 0 { (0, 0) } else { (token, cut(g, token, delimiters)?) })
}
