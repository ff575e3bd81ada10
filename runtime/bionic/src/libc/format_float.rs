//! `%a`, `%e`, `%f` and `%g`. Rust's own formatting gives the digits, exactly and with ties to even.

use super::format::{Style, pad};

/// A `double` has no digit but zeros after so many.
const EXACT_DIGITS: usize = 1100;

pub fn write(out: &mut Vec<u8>, mut style: Style, letter: u8, value: f64) {
    let mut prefix = String::from(if value.is_sign_negative() { "-" } else { style.plus });
    let (value, precision) = (value.abs(), style.precision.unwrap_or(6));
    let (mut digits, exponent) = match letter.to_ascii_lowercase() {
        _ if !value.is_finite() => (if value.is_nan() { "nan" } else { "inf" }.into(), String::new()),
        b'f' => (fixed(value, precision), String::new()),
        b'e' => scientific(value, precision),
        b'g' => general(value, precision.max(1), style.is_alternate),
        _ => {
            prefix += "0x";
            hexadecimal(value, style.precision)
        }
    };
    style.pads_with_zeros &= value.is_finite();
    if style.is_alternate && value.is_finite() && !digits.contains('.') {
        digits.push('.');
    }
    digits += &exponent;
    if letter.is_ascii_uppercase() {
        prefix.make_ascii_uppercase();
        digits.make_ascii_uppercase();
    }
    pad(out, style, &prefix, digits.as_bytes());
}

fn zeros_beyond_exact(precision: usize) -> String {
    "0".repeat(precision.saturating_sub(EXACT_DIGITS))
}

fn fixed(value: f64, precision: usize) -> String {
    format!("{value:.*}{}", precision.min(EXACT_DIGITS), zeros_beyond_exact(precision))
}

fn digits_and_power(value: f64, precision: usize) -> (String, i32) {
    let text = format!("{value:.*e}", precision.min(EXACT_DIGITS));
    let (digits, power) = text.split_once('e').expect("the format has an exponent");
    (digits.to_owned() + &zeros_beyond_exact(precision), power.parse().expect("an exponent is a number"))
}

fn scientific(value: f64, precision: usize) -> (String, String) {
    let (digits, power) = digits_and_power(value, precision);
    (digits, format!("e{power:+03}"))
}

fn general(value: f64, significant: usize, keeps_zeros: bool) -> (String, String) {
    let power = i64::from(digits_and_power(value, significant - 1).1);
    let (mut digits, exponent) = match usize::try_from(significant as i64 - 1 - power) {
        Ok(decimals) if power >= -4 => (fixed(value, decimals), String::new()),
        _ => scientific(value, significant - 1),
    };
    if !keeps_zeros && digits.contains('.') {
        digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
    }
    (digits, exponent)
}

fn hexadecimal(value: f64, precision: Option<usize>) -> (String, String) {
    const FRACTION_DIGITS: usize = 13;
    let (fraction, power) = if value == 0.0 { (0.0, 1) } else { libm::frexp(value) };
    let kept = precision.map_or(FRACTION_DIGITS, |precision| precision.min(FRACTION_DIGITS));
    let scaled = libm::ldexp(fraction, 4 * kept as i32 + 1).round_ties_even() as u64;
    let all = format!("{scaled:00$x}", kept + 1);
    let (whole, fraction) = all.split_at(1);
    let fraction = match precision {
        Some(precision) => fraction.to_owned() + &"0".repeat(precision - kept),
        None => fraction.trim_end_matches('0').into(),
    };
    (format!("{whole}{}{fraction}", if fraction.is_empty() { "" } else { "." }), format!("p{:+}", power - 1))
}
