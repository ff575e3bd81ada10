//! Strings, as UTF-16 and as modified UTF-8. Native code always gets a copy.

use std::ops::Range;

use dalvik_core::{Handle, Ref, Scope, Throws};
use dalvik_dex::mutf8;
use dalvik_known::Known;
use dalvik_known::string::{CODER, VALUE};
use smallvec::SmallVec;

use crate::call::Call;
use crate::side::{Machine, Outcome, fatal};

/// A string's own bytes.
#[derive(Clone, Copy)]
enum Text<'a> {
    Latin1(&'a [u8]),
    Utf16(&'a [[u8; 2]]),
}

impl<'a> Text<'a> {
    #[inline]
    fn of(cx: &'a Scope<'_>, string: Handle<'_>) -> Self {
        let string = cx.get(string);
        // SAFETY: nothing writes the value of a string.
        let bytes = string.get::<Option<Ref<'_>>>(VALUE).map_or(&[][..], |array| unsafe { array.elements() });
        if string.get::<u8>(CODER) == 0 { Self::Latin1(bytes) } else { Self::Utf16(bytes.as_chunks().0) }
    }

    fn length(self) -> usize {
        match self {
            Self::Latin1(bytes) => bytes.len(),
            Self::Utf16(pairs) => pairs.len(),
        }
    }

    fn part(self, range: Range<usize>) -> Self {
        match self {
            Self::Latin1(bytes) => Self::Latin1(&bytes[range]),
            Self::Utf16(pairs) => Self::Utf16(&pairs[range]),
        }
    }

    fn units(self) -> Vec<u16> {
        match self {
            Self::Latin1(bytes) => bytes.iter().map(|&byte| byte.into()).collect(),
            Self::Utf16(pairs) => pairs.iter().map(|&pair| u16::from_le_bytes(pair)).collect(),
        }
    }

    /// With a NUL at the end.
    #[inline]
    fn utf(self, machine: Machine) -> SmallVec<[u8; 128]> {
        let mut bytes = match (self, machine) {
            (Self::Latin1(bytes), _) if bytes.is_ascii() && !bytes.contains(&0) => {
                SmallVec::from_slice(bytes)
            }
            (_, Machine::Host) => mutf8::from_units(self.units()).into(),
            (_, Machine::Guest) => as_android_encodes(self.units()).into(),
        };
        bytes.push(0);
        bytes
    }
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
    call.give_size(Text::of(call.cx, string).length())
}

pub fn utf_length(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let string = call.instance_of(Known::String)?;
    call.give_size(Text::of(call.cx, string).utf(call.machine).len() - 1)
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
    let mut units = Text::of(call.cx, string).units();
    units.push(0);
    call.lend(&little_endian(units))
}

pub fn utf(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let Some(string) = nullable_string(call)? else { return Ok(0) };
    call.lend(&Text::of(call.cx, string).utf(call.machine))
}

pub fn release(call: &mut Call<'_, '_>) -> Outcome<()> {
    let (_string, address) = (call.word(), call.pointer());
    if address != 0 && call.is_lent(address)? { call.take_back(address) } else { Ok(()) }
}

fn part<'s>(call: &mut Call<'_, 's>) -> Outcome<(Handle<'s>, Range<usize>, u64)> {
    let (string, start, count, address) =
        (call.instance_of(Known::String)?, call.int(), call.int(), call.pointer());
    let length = Text::of(call.cx, string).length();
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
    call.side.write(address, &little_endian(Text::of(call.cx, string).part(range).units()))
}

pub fn utf_region(call: &mut Call<'_, '_>) -> Outcome<()> {
    match part(call)? {
        (_, range, 0) if range.is_empty() => Ok(()),
        (string, range, address) => {
            call.side.write(address, &Text::of(call.cx, string).part(range).utf(call.machine))
        }
    }
}
