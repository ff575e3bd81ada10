//! Strings, as UTF-16 and as modified UTF-8. Native code always gets a copy.

use std::ops::Range;

use dalvik_core::{Handle, Ref, Scope, Throws};
use dalvik_dex::mutf8;
use dalvik_known::Known;
use dalvik_known::string::{CODER, VALUE};

use crate::call::Call;
use crate::side::{Machine, Outcome, fatal};

/// The bytes of a string, and the base-2 logarithm of how many make a unit.
fn contents<'a>(cx: &'a Scope<'_>, string: Handle<'_>) -> (&'a [u8], u8) {
    let string = cx.get(string);
    // SAFETY: nothing writes the value of a string.
    (string.get::<Option<Ref<'_>>>(VALUE).map_or(&[], |array| unsafe { array.elements() }), string.get(CODER))
}

fn length_of(cx: &Scope<'_>, string: Handle<'_>) -> usize {
    let (bytes, coder) = contents(cx, string);
    bytes.len() >> coder
}

fn units_in(cx: &Scope<'_>, string: Handle<'_>, range: Range<usize>) -> Vec<u16> {
    match contents(cx, string) {
        (latin1, 0) => latin1[range].iter().map(|&byte| byte.into()).collect(),
        (pairs, _) => pairs.as_chunks().0[range].iter().map(|&pair| u16::from_le_bytes(pair)).collect(),
    }
}

/// With a NUL at the end.
fn utf_in(call: &Call<'_, '_>, string: Handle<'_>, range: Range<usize>) -> Vec<u8> {
    if let (latin1, 0) = contents(call.cx, string)
        && latin1[range.clone()].iter().all(|byte| (1..0x80).contains(byte))
    {
        return [&latin1[range], &[0]].concat();
    }
    let units = units_in(call.cx, string, range);
    let mut bytes =
        if call.machine == Machine::Host { mutf8::from_units(units) } else { as_android_encodes(units) };
    bytes.push(0);
    bytes
}

/// A pair of surrogates takes four bytes there, as in plain UTF-8.
fn as_android_encodes(units: Vec<u16>) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(units.len());
    for decoded in char::decode_utf16(units) {
        match decoded.map_err(|lone| lone.unpaired_surrogate()) {
            Ok('\0') => bytes.extend(mutf8::from_units([0])),
            Ok(letter) => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
            Err(unit) => bytes.extend(mutf8::from_units([unit])),
        }
    }
    bytes
}

/// Modified UTF-8, and after each stretch of that but the last a supplementary character in the four bytes of plain UTF-8.
fn stretches(bytes: &[u8]) -> impl Iterator<Item = (&[u8], &str)> {
    let mut rest = Some(bytes);
    std::iter::from_fn(move || {
        let bytes = rest.take()?;
        let found = bytes
            .windows(4)
            .enumerate()
            .filter(|(_, four)| four[0] >= 0xf0)
            .find_map(|(start, four)| Some((start, str::from_utf8(four).ok()?)));
        rest = found.map(|(start, _)| &bytes[start + 4..]);
        Some(found.map_or((bytes, ""), |(start, letter)| (&bytes[..start], letter)))
    })
}

/// Like Android, it takes both forms of a supplementary character.
pub fn decode<'s>(cx: &mut Scope<'s>, bytes: &[u8]) -> Throws<Handle<'s>> {
    if bytes.is_ascii() {
        return cx.new_string_from_mutf8(bytes);
    }
    let units =
        stretches(bytes).flat_map(|(modified, letter)| mutf8::units(modified).chain(letter.encode_utf16()));
    cx.new_string_from_utf16(&Vec::from_iter(units))
}

fn little_endian(units: Vec<u16>) -> Vec<u8> {
    units.into_iter().flat_map(u16::to_le_bytes).collect()
}

pub fn from_units(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let (address, length) = (call.pointer(), call.int());
    let length = usize::try_from(length).map_err(|_| fatal(format_args!("the length is {length}")))?;
    let bytes = call.side.read_vec(address, 2 * length)?;
    let units: Vec<_> = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    let string = call.cx.new_string_from_utf16(&units)?;
    call.give_object(string)
}

pub fn from_utf(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let Some(bytes) = call.nullable_text()? else { return Ok(0) };
    let is_valid = |(modified, letter): (_, &str)| {
        mutf8::is_valid(modified) && (letter.is_empty() || call.machine == Machine::Guest)
    };
    if call.is_strict && !stretches(&bytes).all(is_valid) {
        return Err(fatal("the bytes are not modified UTF-8"));
    }
    let string = decode(call.cx, &bytes)?;
    call.give_object(string)
}

pub fn length(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let string = call.instance_of(Known::String)?;
    call.give_size(length_of(call.cx, string))
}

pub fn utf_length(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let string = call.instance_of(Known::String)?;
    call.give_size(utf_in(call, string, 0..length_of(call.cx, string)).len() - 1)
}

/// Android answers null with null, and libraries rely on that.
fn nullable_string<'s>(call: &mut Call<'_, 's>) -> Outcome<Option<Handle<'s>>> {
    let Some(string) = call.nullable()? else {
        return call.frown(format_args!("the string is NULL")).map(|()| None);
    };
    call.require_instance(string, Known::String).map(Some)
}

pub fn units(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let Some(string) = nullable_string(call)? else { return Ok(0) };
    let mut units = units_in(call.cx, string, 0..length_of(call.cx, string));
    units.push(0);
    call.lend(&little_endian(units))
}

pub fn utf(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let Some(string) = nullable_string(call)? else { return Ok(0) };
    call.lend(&utf_in(call, string, 0..length_of(call.cx, string)))
}

pub fn release(call: &mut Call<'_, '_>) -> Outcome<()> {
    let (_string, address) = (call.word(), call.pointer());
    if address != 0 && call.is_lent(address)? { call.take_back(address) } else { Ok(()) }
}

fn part<'s>(call: &mut Call<'_, 's>) -> Outcome<(Handle<'s>, Range<usize>, u64)> {
    let (string, start, count, address) =
        (call.instance_of(Known::String)?, call.int(), call.int(), call.pointer());
    let length = length_of(call.cx, string);
    match (usize::try_from(start), usize::try_from(count)) {
        (Ok(start), Ok(count)) if start + count <= length => Ok((string, start..start + count, address)),
        _ => {
            let message = format_args!("offset {start}, count {count}, length {length}");
            Err(call.throw(Known::StringIndexOutOfBoundsException, message))
        }
    }
}

pub fn region(call: &mut Call<'_, '_>) -> Outcome<()> {
    let (string, range, address) = part(call)?;
    call.side.write(address, &little_endian(units_in(call.cx, string, range)))
}

pub fn utf_region(call: &mut Call<'_, '_>) -> Outcome<()> {
    match part(call)? {
        (_, range, 0) if range.is_empty() => Ok(()),
        (string, range, address) => call.side.write(address, &utf_in(call, string, range)),
    }
}
