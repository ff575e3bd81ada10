//! Reading numbers from text, for `strtol`, `strtod` and `scanf`; and the arithmetic of `<stdlib.h>`.

use rustc_apfloat::ieee::{Double, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round};
use rustix::io::Errno;

use super::characters::is_space;
use crate::failure::Outcome;
use crate::guest::Guest;
use crate::imports::{LongDouble, Table, Text};

/// The character at an offset, which is zero past the end.
pub type Peek<'p> = &'p mut dyn FnMut(u64) -> Outcome<u8>;

/// No digit after so many can change how a `double` is rounded, but by not being zero.
const MAX_DIGITS: usize = 800;
const MAX_EXPONENT: i64 = 20_000;

pub fn narrow(long_double: u128) -> f64 {
    let double: Double = Quad::from_bits(long_double).convert(&mut false).value;
    f64::from_bits(double.to_bits() as u64)
}

pub fn register(t: &mut Table) {
    let integers = [
        (true, "strtol strtoll strtoimax strtol_l strtoll_l"),
        (false, "strtoul strtoull strtoumax strtoul_l strtoull_l"),
    ];
    for (is_signed, names) in integers {
        t.add(names, move |g: &mut Guest, Text(text): Text, end: u64, base: u32| {
            strtol(g, text, 1, end, base, is_signed)
        });
    }
    let wide_integers = [
        (true, "wcstol wcstoll wcstoimax wcstol_l wcstoll_l"),
        (false, "wcstoul wcstoull wcstoumax wcstoul_l wcstoull_l"),
    ];
    for (is_signed, names) in wide_integers {
        t.add(names, move |g: &mut Guest, text: u64, end: u64, base: u32| {
            strtol(g, text, 4, end, base, is_signed)
        });
    }
    t.add("atoi atol atoll", |g: &mut Guest, Text(text): Text| strtol(g, text, 1, 0, 10, true));

    for (unit, [single, double, long]) in [
        (1, ["strtof strtof_l", "strtod strtod_l", "strtold strtold_l"]),
        (4, ["wcstof wcstof_l", "wcstod wcstod_l", "wcstold wcstold_l"]),
    ] {
        t.add(single, move |g: &mut Guest, Text(text): Text, end: u64| {
            strtod(g, text, unit, end, Real::to_float)
        });
        t.add(double, move |g: &mut Guest, Text(text): Text, end: u64| {
            strtod(g, text, unit, end, Real::to_double)
        });
        t.add(long, move |g: &mut Guest, Text(text): Text, end: u64| {
            strtod(g, text, unit, end, Real::convert::<Quad>).map(LongDouble)
        });
    }
    t.add("atof", |g: &mut Guest, Text(text): Text| strtod(g, text, 1, 0, Real::to_double));

    t.add_pure("abs", i32::wrapping_abs);
    t.add_pure("labs llabs imaxabs", i64::wrapping_abs);
    t.add_pure("div", |dividend: i32, divisor: i32| {
        let [quotient, remainder] = divide(dividend.into(), divisor.into());
        remainder << 32 | u64::from(quotient as u32)
    });
    t.add_pure("ldiv lldiv imaxdiv", divide);
}

/// As the processor does it, with no trap.
fn divide(dividend: i64, divisor: i64) -> [u64; 2] {
    let quotient = if divisor == 0 { 0 } else { dividend.wrapping_div(divisor) };
    [quotient as u64, dividend.wrapping_sub(quotient.wrapping_mul(divisor)) as u64]
}

/// Parses a string of characters of `unit` bytes, after its spaces, and stores where the number ends.
fn parse_string<T>(
    g: &Guest,
    text: u64,
    unit: u64,
    end: u64,
    parse: impl FnOnce(Peek) -> Outcome<Option<(T, u64)>>,
) -> Outcome<Option<T>> {
    let character = |index: u64| -> Outcome<u8> {
        Ok(if unit == 1 { g.at(text).get(index)? } else { g.at(text).get::<u32>(4 * index)?.min(255) as u8 })
    };
    let mut spaces = 0;
    while is_space(character(spaces)?) {
        spaces += 1;
    }
    let parsed = parse(&mut |index| character(spaces + index))?;
    g.put_optional(end, text + unit * parsed.as_ref().map_or(0, |(_, length)| spaces + length))?;
    Ok(parsed.map(|(value, _)| value))
}

fn strtol(g: &Guest, text: u64, unit: u64, end: u64, base: u32, is_signed: bool) -> Outcome<i64> {
    if base == 1 || base > 36 {
        g.put_optional(end, text)?;
        return g.set_errno(Errno::INVAL).map(|()| 0);
    }
    let Some(integer) = parse_string(g, text, unit, end, |peek| parse_integer(peek, base))? else {
        return Ok(0);
    };
    let (value, is_exact) = integer.saturated(is_signed);
    if !is_exact {
        g.set_errno(Errno::RANGE)?;
    }
    Ok(value as i64)
}

fn strtod<T: Default>(
    g: &Guest,
    text: u64,
    unit: u64,
    end: u64,
    convert: fn(&Real) -> (T, bool),
) -> Outcome<T> {
    let Some(real) = parse_string(g, text, unit, end, parse_real)? else { return Ok(T::default()) };
    let (value, is_in_range) = convert(&real);
    if !is_in_range {
        g.set_errno(Errno::RANGE)?;
    }
    Ok(value)
}

pub struct Integer {
    is_negative: bool,
    magnitude: u128,
}

impl Integer {
    /// Its bits as a 64-bit type, and whether it fits.
    pub fn saturated(&self, is_signed: bool) -> (u64, bool) {
        let most = if is_signed { i64::MAX as u128 + u128::from(self.is_negative) } else { u64::MAX.into() };
        match self.magnitude as u64 {
            _ if self.magnitude > most => (most as u64, false),
            bits => (if self.is_negative { bits.wrapping_neg() } else { bits }, true),
        }
    }
}

/// Whether it is negative, and the length of its sign.
fn parse_sign(peek: Peek, at: u64) -> Outcome<(bool, u64)> {
    let first = peek(at)?;
    Ok((first == b'-', u64::from(matches!(first, b'-' | b'+'))))
}

fn digit(peek: Peek, at: u64, base: u32) -> Outcome<Option<u32>> {
    Ok((peek(at)? as char).to_digit(base))
}

fn has_word(peek: Peek, at: u64, word: &[u8]) -> Outcome<bool> {
    for (index, letter) in (at..).zip(word) {
        if peek(index)?.to_ascii_lowercase() != *letter {
            return Ok(false);
        }
    }
    Ok(true)
}

/// An integer and its length. With a base of zero, a prefix tells.
pub fn parse_integer(peek: Peek, mut base: u32) -> Outcome<Option<(Integer, u64)>> {
    let (is_negative, mut at) = parse_sign(peek, 0)?;
    for (prefix, its_base) in [(b"0x", 16), (b"0b", 2)] {
        if (base == 0 || base == its_base)
            && has_word(peek, at, prefix)?
            && digit(peek, at + 2, its_base)?.is_some()
        {
            (base, at) = (its_base, at + 2);
            break;
        }
    }
    if base == 0 {
        base = if peek(at)? == b'0' { 8 } else { 10 };
    }
    let (start, mut magnitude) = (at, 0u128);
    while let Some(digit) = digit(peek, at, base)? {
        (magnitude, at) = ((magnitude * u128::from(base) + u128::from(digit)).min(1 << 100), at + 1);
    }
    Ok((at > start).then_some((Integer { is_negative, magnitude }, at)))
}

pub struct Real {
    is_negative: bool,
    /// `inf`, `nan`, `0`, or digits and an exponent, in decimal or after `0x`.
    text: String,
}

impl Real {
    /// Its bits in some format, and whether it is within the range of that.
    pub fn convert<F: Float>(&self) -> (u128, bool) {
        let value = F::from_str_r(&self.text, Round::NearestTiesToEven).map_or(F::NAN, |parsed| parsed.value);
        ((if self.is_negative { -value } else { value }).to_bits(), value.is_normal() || !self.is_ordinary())
    }

    pub fn to_double(&self) -> (f64, bool) {
        // This is many times faster, but takes no hexadecimal.
        match self.text.parse::<f64>() {
            Ok(value) => {
                (if self.is_negative { -value } else { value }, value.is_normal() || !self.is_ordinary())
            }
            Err(_) => {
                let (bits, is_in_range) = self.convert::<Double>();
                (f64::from_bits(bits as u64), is_in_range)
            }
        }
    }

    pub fn to_float(&self) -> (f32, bool) {
        let (bits, is_in_range) = self.convert::<Single>();
        (f32::from_bits(bits as u32), is_in_range)
    }

    fn is_ordinary(&self) -> bool {
        !matches!(self.text.as_str(), "inf" | "nan" | "0")
    }
}

/// A floating-point number and its length.
pub fn parse_real(peek: Peek) -> Outcome<Option<(Real, u64)>> {
    let (is_negative, start) = parse_sign(peek, 0)?;
    let found = if has_word(peek, start, b"inf")? {
        Some(("inf".into(), start + if has_word(peek, start + 3, b"inity")? { 8 } else { 3 }))
    } else if has_word(peek, start, b"nan")? {
        let mut at = start + 4;
        while peek(start + 3)? == b'(' && (peek(at)?.is_ascii_alphanumeric() || peek(at)? == b'_') {
            at += 1;
        }
        Some(("nan".into(), if peek(start + 3)? == b'(' && peek(at)? == b')' { at + 1 } else { start + 3 }))
    } else {
        let hexadecimal =
            if has_word(peek, start, b"0x")? { parse_digits(peek, start + 2, 16)? } else { None };
        if hexadecimal.is_some() { hexadecimal } else { parse_digits(peek, start, 10)? }
    };
    Ok(found.map(|(text, length)| (Real { is_negative, text }, length)))
}

/// Digits, with perhaps a point and an exponent, as a whole number of digits and an exponent; and where they end.
fn parse_digits(peek: Peek, mut at: u64, base: u32) -> Outcome<Option<(String, u64)>> {
    let (mut digits, mut scale, mut has_point, mut has_digit, mut has_lost) =
        (String::new(), 0i64, false, false, false);
    loop {
        match peek(at)? as char {
            '.' if !has_point => has_point = true,
            c if c.is_digit(base) => {
                has_digit = true;
                scale -= i64::from(has_point);
                if digits.len() == MAX_DIGITS {
                    (scale, has_lost) = (scale + 1, has_lost || c != '0');
                } else if c != '0' || !digits.is_empty() {
                    digits.push(c);
                }
            }
            _ => break,
        }
        at += 1;
    }
    if !has_digit {
        return Ok(None);
    }
    if has_lost {
        digits.push('1');
        scale -= 1;
    }
    let (prefix, letter, mut exponent) = if base == 16 { ("0x", 'p', 4 * scale) } else { ("", 'e', scale) };
    if has_word(peek, at, &[letter as u8])?
        && let Some((written, length)) = parse_integer(&mut |index| peek(at + 1 + index), 10)?
    {
        (exponent, at) = (exponent.saturating_add(written.saturated(true).0 as i64), at + 1 + length);
    }
    let exponent = exponent.clamp(-MAX_EXPONENT, MAX_EXPONENT);
    Ok(Some((if digits.is_empty() { "0".into() } else { format!("{prefix}{digits}{letter}{exponent}") }, at)))
}
