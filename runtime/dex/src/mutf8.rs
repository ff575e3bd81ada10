//! Modified UTF-8, the encoding of strings in DEX and class files.
//!
//! Each UTF-16 unit is encoded on its own, so lone surrogates survive, and NUL takes two bytes.

use std::borrow::Cow;
use std::cmp::Ordering;

/// The UTF-16 units of `bytes`. A malformed sequence gives U+FFFD.
pub fn units(bytes: &[u8]) -> impl Iterator<Item = u16> + Clone + '_ {
    let mut rest = bytes;
    std::iter::from_fn(move || {
        let (unit, length) = first_unit(rest).or_else(|| rest.first().map(|_| (0xfffd, 1)))?;
        rest = &rest[length..];
        Some(unit)
    })
}

fn first_unit(bytes: &[u8]) -> Option<(u16, usize)> {
    let low = |byte: u8| u16::from(byte & 0x3f);
    match *bytes {
        [a @ 0x01..=0x7f, ..] => Some((a.into(), 1)),
        [a @ 0xc0..=0xdf, b @ 0x80..=0xbf, ..] => Some((low(a) << 6 | low(b), 2)),
        [a @ 0xe0..=0xef, b @ 0x80..=0xbf, c @ 0x80..=0xbf, ..] => {
            Some((u16::from(a) << 12 | low(b) << 6 | low(c), 3))
        }
        _ => None,
    }
}

/// Whether `bytes` are well formed, with each unit in its shortest form.
pub fn is_valid(mut bytes: &[u8]) -> bool {
    if bytes.is_ascii() {
        return !bytes.contains(&0);
    }
    while let Some((unit, length)) = first_unit(bytes) {
        if length != encoded_length(unit) {
            return false;
        }
        bytes = &bytes[length..];
    }
    bytes.is_empty()
}

fn encoded_length(unit: u16) -> usize {
    match unit {
        0x01..=0x7f => 1,
        0 | 0x80..=0x7ff => 2,
        _ => 3,
    }
}

/// The length of `bytes` in UTF-16 units.
pub fn utf16_length(bytes: &[u8]) -> usize {
    if bytes.is_ascii() { bytes.len() } else { units(bytes).count() }
}

/// Encodes UTF-16 units.
pub fn from_units(units: impl IntoIterator<Item = u16>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let low = |bits: u16| 0x80 | (bits & 0x3f) as u8;
    for unit in units {
        match encoded_length(unit) {
            1 => bytes.push(unit as u8),
            2 => bytes.extend([0xc0 | (unit >> 6) as u8, low(unit)]),
            _ => bytes.extend([0xe0 | (unit >> 12) as u8, low(unit >> 6), low(unit)]),
        }
    }
    bytes
}

/// Encodes `text`, which is copied only if it holds NUL or a supplementary character.
pub fn encode(text: &str) -> Cow<'_, [u8]> {
    if text.bytes().all(|byte| byte != 0 && byte < 0xf0) {
        Cow::Borrowed(text.as_bytes())
    } else {
        Cow::Owned(from_units(text.encode_utf16()))
    }
}

/// Decodes `bytes`. Lone surrogates and malformed sequences give U+FFFD.
pub fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => char::decode_utf16(units(bytes)).map(|c| c.unwrap_or('\u{fffd}')).collect(),
    }
}

/// The order of a DEX file's strings: by UTF-16 unit.
pub fn compare(left: &[u8], right: &[u8]) -> Ordering {
    // Bytes sort as their units do, but for NUL, which is the only unit to start with 0xc0.
    let words = left.as_chunks::<8>().0.iter().zip(right.as_chunks().0);
    let same = 8 * words.take_while(|(a, b)| a == b).count();
    match left[same..].iter().zip(&right[same..]).find(|(a, b)| a != b) {
        Some((0xc0, _)) => Ordering::Less,
        Some((_, 0xc0)) => Ordering::Greater,
        Some((a, b)) => a.cmp(b),
        None => left.len().cmp(&right.len()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_survives_and_sorts_by_its_value() {
        for unit in 0..u16::MAX {
            let bytes = from_units([unit]);
            assert!(is_valid(&bytes));
            assert!(units(&bytes).eq([unit]));
            assert_eq!(compare(&bytes, &from_units([unit + 1])), Ordering::Less);
        }
    }

    #[test]
    fn nul_and_supplementary_characters_differ_from_utf8() {
        assert_eq!(*encode("\0😀"), *b"\xc0\x80\xed\xa0\xbd\xed\xb8\x80");
        assert_eq!(decode_lossy(&encode("\0😀é")), "\0😀é");
        assert!(!is_valid("😀".as_bytes()) && !is_valid(b"\0") && !is_valid(b"\xc1\x81"));
    }
}
