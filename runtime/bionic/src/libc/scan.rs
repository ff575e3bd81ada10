//! `scanf` and its kin.

use rustc_apfloat::ieee::Quad;

use super::characters::is_space;
use super::format::{Size, parse_number, skip};
use super::multibyte::read_wide_text;
use super::numbers::{parse_integer, parse_real};
use super::printf::add_variadic;
use super::stdio::{self, Stream};
use super::wide;
use crate::Arguments;
use crate::failure::Outcome;
use crate::guest::Guest;
use crate::imports::{Table, Text};

const END_OF_FILE: i32 = -1;

pub fn register(t: &mut Table) {
    add_variadic!(t, "sscanf", "vsscanf", |g, text: Text, pattern: Text; rest| {
        scan(g, Input::String(text.0), &g.string(pattern.0)?, rest)
    });
    add_variadic!(t, "swscanf", "vswscanf", |g, text: u64, pattern: u64; rest| {
        let (text, pattern) = (read_wide_text(g, text, u64::MAX)?, read_wide_text(g, pattern, u64::MAX)?);
        scan(g, Input::Bytes(text.as_bytes()), pattern.as_bytes(), rest)
    });
    add_variadic!(t, "fscanf", "vfscanf", |g, file: u64, pattern: Text; rest| fscanf(g, file, pattern, rest));
    add_variadic!(t, "scanf", "vscanf", |g, pattern: Text; rest| fscanf(g, stdio::standard(0), pattern, rest));
}

fn fscanf(g: &mut Guest, file: u64, Text(pattern): Text, arguments: Arguments) -> Outcome<i32> {
    let pattern = g.string(pattern)?;
    stdio::with(g, file, |g, stream| scan(g, Input::Stream(stream), &pattern, arguments))
}

enum Input<'i> {
    String(u64),
    Bytes(&'i [u8]),
    Stream(&'i mut Stream),
}

struct Scanner<'s, 'a> {
    g: &'s mut Guest<'a>,
    input: Input<'s>,
    taken: u64,
}

impl Scanner<'_, '_> {
    /// A byte ahead. All those before it have been looked at.
    fn peek(&mut self, ahead: u64) -> Outcome<Option<u8>> {
        Ok(match &mut self.input {
            Input::String(text) => Some(self.g.at(*text).get(self.taken + ahead)?).filter(|&byte| byte != 0),
            Input::Bytes(bytes) => bytes.get((self.taken + ahead) as usize).copied(),
            Input::Stream(stream) => stream.peek(self.g, ahead as usize)?,
        })
    }

    fn take(&mut self, count: u64) {
        self.taken += count;
        if let Input::Stream(stream) = &mut self.input {
            stream.skip(count as usize);
        }
    }

    /// Gives each byte to `keep`, and says how many there were.
    fn take_while(
        &mut self,
        most: u64,
        test: impl Fn(u8) -> bool,
        mut keep: impl FnMut(&Guest, u8) -> Outcome,
    ) -> Outcome<u64> {
        let start = self.taken;
        while self.taken - start < most
            && let Some(byte) = self.peek(0)?.filter(|&byte| test(byte))
        {
            keep(self.g, byte)?;
            self.take(1);
        }
        Ok(self.taken - start)
    }

    fn skip_spaces(&mut self) -> Outcome {
        self.take_while(u64::MAX, is_space, |_, _| Ok(())).map(drop)
    }

    /// The bytes to store for a number, if there is one.
    fn number(&mut self, letter: u8, size: Size, width: u64) -> Outcome<Option<Vec<u8>>> {
        let peek = &mut |ahead| Ok(if ahead < width { self.peek(ahead)?.unwrap_or(0) } else { 0 });
        let base = match letter.to_ascii_lowercase() {
            b'b' => Some(2),
            b'o' => Some(8),
            b'd' | b'u' => Some(10),
            b'x' | b'p' => Some(16),
            b'i' => Some(0),
            _ => None,
        };
        let found = match base {
            Some(base) => parse_integer(peek, base)?.map(|(integer, length)| {
                let (bits, _) = integer.saturated(matches!(letter, b'd' | b'i'));
                (bits.to_le_bytes()[..if letter == b'p' { 8 } else { size.bytes() }].to_vec(), length)
            }),
            None => parse_real(peek)?.map(|(real, length)| match size {
                Size::LongDouble => (real.convert::<Quad>().0.to_le_bytes().to_vec(), length),
                Size::Long => (real.to_double().0.to_le_bytes().to_vec(), length),
                _ => (real.to_float().0.to_le_bytes().to_vec(), length),
            }),
        };
        Ok(found.map(|(bytes, length)| {
            self.take(length);
            bytes
        }))
    }
}

/// The set after a `[`.
fn parse_set(rest: &mut &[u8]) -> [bool; 256] {
    let is_inverted = skip(rest, b'^');
    let length = rest.iter().skip(1).position(|&byte| byte == b']').map_or(rest.len(), |at| at + 1);
    let (mut members, mut set) = (rest.split_off(..length).unwrap_or_default(), [is_inverted; 256]);
    skip(rest, b']');
    loop {
        let (range, after) = match *members {
            [low, b'-', high, ref after @ ..] if low <= high => (low..=high, after),
            [single, ref after @ ..] => (single..=single, after),
            [] => return set,
        };
        range.for_each(|byte| set[usize::from(byte)] = !is_inverted);
        members = after;
    }
}

fn scan(g: &mut Guest, input: Input, mut pattern: &[u8], mut arguments: Arguments) -> Outcome<i32> {
    let (mut scanner, mut assigned) = (Scanner { g, input, taken: 0 }, 0);
    let ran_out = |assigned| Ok(if assigned == 0 { END_OF_FILE } else { assigned });
    while let Some(&next) = pattern.split_off_first() {
        if is_space(next) {
            scanner.skip_spaces()?;
            continue;
        }
        if next != b'%' || skip(&mut pattern, b'%') {
            if next == b'%' {
                scanner.skip_spaces()?;
            }
            match scanner.peek(0)? {
                Some(byte) if byte == next => scanner.take(1),
                Some(_) => break,
                None => return ran_out(assigned),
            }
            continue;
        }
        let (is_kept, width) =
            (!skip(&mut pattern, b'*'), parse_number(&mut pattern).filter(|&width| width > 0));
        let (allocates, size) = (skip(&mut pattern, b'm'), Size::parse(&mut pattern));
        let Some(&letter) = pattern.split_off_first() else { break };
        let width = width.map_or(if letter == b'c' { 1 } else { u64::MAX }, |width| width as u64);
        if letter == b'n' {
            if is_kept {
                scanner
                    .g
                    .memory
                    .write_bytes(arguments.integer()?, &scanner.taken.to_le_bytes()[..size.bytes()])?;
            }
            continue;
        }
        if !matches!(letter, b'c' | b'[') {
            scanner.skip_spaces()?;
        }
        if scanner.peek(0)?.is_none() {
            return ran_out(assigned);
        }
        let is_text = matches!(letter, b'c' | b's' | b'[');
        let found = if is_text {
            let set = match letter {
                b'[' => parse_set(&mut pattern),
                _ => std::array::from_fn(|byte| letter == b'c' || !is_space(byte as u8)),
            };
            let mut text = Vec::new();
            let keep = |g: &Guest, byte| {
                text.push(byte);
                g.make_room(text.capacity() as u64)
            };
            scanner.take_while(width, |byte| set[usize::from(byte)], keep)?;
            (!text.is_empty()).then_some(text)
        } else if b"aAbdeEfFgGiopuxX".contains(&letter) {
            scanner.number(letter, size, width)?
        } else {
            None
        };
        let Some(bytes) = found else { break };
        if is_kept {
            let (g, out) = (&*scanner.g, arguments.integer()?);
            match is_text {
                true => store_text(g, out, &bytes, size == Size::Long, letter != b'c', allocates)?,
                false => g.memory.write_bytes(out, &bytes)?,
            }
            assigned += 1;
        }
    }
    Ok(assigned)
}

fn store_text(
    g: &Guest,
    mut out: u64,
    bytes: &[u8],
    is_wide: bool,
    is_ended: bool,
    allocates: bool,
) -> Outcome {
    if allocates {
        let block = g.allocate((bytes.len() as u64 + 1) * if is_wide { 4 } else { 1 })?;
        g.memory.write(std::mem::replace(&mut out, block), block)?;
    }
    let text = String::from_utf8_lossy(bytes);
    match (is_wide, is_ended) {
        (true, true) => wide::write(g, out, text.chars()),
        (true, false) => Ok(g.at(out).set_all(0, &Vec::from_iter(text.chars().map(u32::from)))?),
        (false, true) => g.put_string(out, bytes).map(drop),
        (false, false) => Ok(g.memory.write_bytes(out, bytes)?),
    }
}
