//! Logarithms. Write `x = 2^k * (1 + f)` with `1 + f` between `√2 / 2` and `√2`, and `s = f / (2 + f)`. Then
//! `log(1 + f) = 2s + s * R(s²)` for a short polynomial `R`, and `k * ln 2` is added in two parts.

use super::{from_bits, horner, magnitude};

/// Times any exponent, the first part is exact.
const LN_2: [f64; 2] = from_bits([0x3fe6_2e42_fee0_0000, 0x3dea_39ef_3579_3c76]);
const LOG10_2: [f64; 2] = from_bits([0x3fd3_4413_509f_6000, 0x3d59_fef3_11f1_2b36]);

const R: [f64; 7] = from_bits([
    0x3fe5_5555_5555_5593,
    0x3fd9_9999_9997_fa04,
    0x3fd2_4924_9422_9359,
    0x3fcc_71c5_1d8e_78af,
    0x3fc7_4664_96cb_03de,
    0x3fc3_9a09_d078_c69f,
    0x3fc2_f112_df3e_5244,
]);

/// The first 20 bits of a mantissa.
const LEADING_BITS: u32 = 0xf_ffff;

/// The logarithm of zero, a negative number, infinity or NaN.
fn special_case(x: f64) -> Option<f64> {
    match x {
        _ if x > 0.0 && x < f64::INFINITY => None,
        0.0 => Some(f64::NEG_INFINITY),
        f64::INFINITY => Some(x),
        _ => Some(f64::NAN),
    }
}

/// Splits a positive number into its exponent and a mantissa from 1 up to 2.
fn split(x: f64) -> (i32, f64) {
    let (x, scaled_by) = if x < f64::MIN_POSITIVE { (x * (1u64 << 54) as f64, 54) } else { (x, 0) };
    let exponent = (x.to_bits() >> 52) as i32 - 1023 - scaled_by;
    (exponent, f64::from_bits(x.to_bits() & (u64::MAX >> 12) | 1f64.to_bits()))
}

pub fn log(x: f64) -> f64 {
    if let Some(result) = special_case(x) {
        return result;
    }
    let (exponent, mantissa) = split(x);
    let leading = magnitude(mantissa) & LEADING_BITS;
    let (k, f) =
        if leading < 0x6_a09c { (exponent, mantissa - 1.0) } else { (exponent + 1, 0.5 * mantissa - 1.0) };
    let [high, low] = LN_2.map(|part| f64::from(k) * part);
    let loss = if (leading + 2) & LEADING_BITS < 3 {
        // So close to a power of two that two terms of the series are enough.
        f * f * (0.5 - 1.0 / 3.0 * f) - low
    } else {
        let s = f / (2.0 + f);
        let z = s * s;
        let w = z * z;
        let r = z * horner(w, [R[0], R[2], R[4], R[6]]) + w * horner(w, [R[1], R[3], R[5]]);
        if (0x6_147a..=0x6_b851).contains(&leading) {
            let half_square = 0.5 * f * f;
            half_square - (s * (half_square + r) + low)
        } else {
            s * (f - r) - low
        }
    };
    high - (loss - f)
}

pub fn log10(x: f64) -> f64 {
    if let Some(result) = special_case(x) {
        return result;
    }
    // With a negative exponent the mantissa is made less than 1, so that the two terms do not cancel.
    let (k, mantissa) = match split(x) {
        (exponent @ ..0, mantissa) => (exponent + 1, 0.5 * mantissa),
        split => split,
    };
    let [high, low] = LOG10_2.map(|part| f64::from(k) * part);
    low + std::f64::consts::LOG10_E * log(mantissa) + high
}

pub fn log1p(x: f64) -> f64 {
    if let Some(result) = special_case(1.0 + x) {
        return result;
    }
    match magnitude(x) {
        ..0x3c90_0000 => return x,
        0x3c90_0000..0x3e20_0000 => return x - x * x * 0.5,
        _ => {}
    }
    let needs_no_scaling = if x > 0.0 { magnitude(x) < 0x3fda_827a } else { magnitude(x) <= 0x3fd2_bec3 };
    let (k, f, correction, is_near_one) =
        if needs_no_scaling { (0, x, 0.0, false) } else { scale_sum_with_one(x) };
    let half_square = 0.5 * f * f;
    let high = f64::from(k) * LN_2[0];
    let low = if k == 0 { 0.0 } else { f64::from(k) * LN_2[1] + correction };
    let loss = if is_near_one {
        half_square * (1.0 - 2.0 / 3.0 * f) - low
    } else {
        let s = f / (2.0 + f);
        let z = s * s;
        half_square - (s * (half_square + z * horner(z, R)) + low)
    };
    high - (loss - f)
}

/// For `1 + x`: `k`, `f`, what rounding the sum took from its logarithm, and whether `f` is tiny.
fn scale_sum_with_one(x: f64) -> (i32, f64, f64, bool) {
    let absorbs_one = magnitude(x) >= 0x4340_0000;
    let sum = if absorbs_one { x } else { 1.0 + x };
    let (exponent, mantissa) = split(sum);
    let rounding = match exponent {
        _ if absorbs_one => 0.0,
        1.. => 1.0 - (sum - x),
        _ => x - (sum - 1.0),
    };
    match magnitude(mantissa) & LEADING_BITS {
        leading @ ..0x6_a09e => (exponent, mantissa - 1.0, rounding / sum, leading == 0),
        leading => (exponent + 1, 0.5 * mantissa - 1.0, rounding / sum, leading > LEADING_BITS - 3),
    }
}
