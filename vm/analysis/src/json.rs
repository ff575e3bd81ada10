//! JSON strings as UTF-16, since Java's strings can hold lone surrogates and Rust's cannot.

use std::fmt::Write;

use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Escape {
    /// For people: only what has to be escaped is.
    Least,
    /// For programs: everything outside printable ASCII is `\uXXXX`.
    NonAscii,
}

pub fn quote(units: impl IntoIterator<Item = u16>, escape: Escape) -> String {
    let mut text = String::from('"');
    for letter in char::decode_utf16(units) {
        let _ = match (letter, escape) {
            (Ok(letter @ ('"' | '\\')), _) => write!(text, "\\{letter}"),
            (Ok(letter @ ' '..='~'), _) => text.write_char(letter),
            (Ok('\n'), Escape::Least) => text.write_str("\\n"),
            (Ok('\r'), Escape::Least) => text.write_str("\\r"),
            (Ok('\t'), Escape::Least) => text.write_str("\\t"),
            (Ok(letter), Escape::Least) if !letter.is_control() => text.write_char(letter),
            (Ok(letter), _) => {
                letter.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(text, "\\u{unit:04x}"))
            }
            (Err(lone), _) => write!(text, "\\u{:04x}", lone.unpaired_surrogate()),
        };
    }
    text + "\""
}

/// For what `serde` has no way to say: a lone surrogate, or the digits of a number.
pub fn verbatim<S: Serializer>(json: String, to: S) -> Result<S::Ok, S::Error> {
    RawValue::from_string(json).map_err(S::Error::custom)?.serialize(to)
}

pub fn write(value: &impl Serialize) -> Result<String, std::fmt::Error> {
    serde_json::to_string(value).map_err(|_| std::fmt::Error)
}

/// Well-formed JSON with no spaces, and with [`Escape::NonAscii`] for what its strings have in other ways.
pub fn compact(json: &str) -> String {
    let (mut text, mut is_in_string, mut is_escaped) = (String::new(), false, false);
    for letter in json.chars() {
        is_in_string ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        match letter {
            _ if letter.is_ascii_whitespace() && !is_in_string => {}
            ' '..='~' => text.push(letter),
            _ => {
                text += quote(letter.encode_utf16(&mut [0; 2]).iter().copied(), Escape::NonAscii)
                    .trim_matches('"')
            }
        }
    }
    text
}

/// The contents of well-formed JSON; `None` unless it is a string.
pub fn unquote(json: &str) -> Option<Vec<u16>> {
    let (mut rest, mut units) = (json.strip_prefix('"')?.strip_suffix('"')?, Vec::new());
    while let Some((plain, escape)) = rest.split_once('\\') {
        let (unit, length) = match escape.bytes().next()? {
            b'u' => (u16::from_str_radix(escape.get(1..5)?, 16).ok()?, 5),
            b'b' => (8, 1),
            b't' => (9, 1),
            b'n' => (10, 1),
            b'f' => (12, 1),
            b'r' => (13, 1),
            itself => (itself.into(), 1),
        };
        units.extend(plain.encode_utf16().chain([unit]));
        rest = escape.get(length..)?;
    }
    units.extend(rest.encode_utf16());
    Some(units)
}

#[cfg(test)]
mod tests {
    use super::{Escape, quote, unquote};

    const UNITS: [u16; 9] = [0, 0x22, 0xe9, 0xd800, 0x0a, 0x7f, 0x5c, 0xd83d, 0xde00];

    #[test]
    fn controls_and_lone_surrogates_survive_both_ways_of_writing() {
        for (escape, text) in [
            (Escape::Least, r#""\u0000\"é\ud800\n\u007f\\😀""#),
            (Escape::NonAscii, r#""\u0000\"\u00e9\ud800\u000a\u007f\\\ud83d\ude00""#),
        ] {
            assert_eq!(quote(UNITS, escape), text);
            assert_eq!(unquote(text).unwrap(), UNITS);
        }
    }
}
