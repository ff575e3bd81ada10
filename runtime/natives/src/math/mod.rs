//! `StrictMath`, bit for bit. `Math` has a few functions of its own, in `system`.
//!
//! Java defines these functions as fdlibm's algorithms, so each rounding is part of the contract: do not
//! regroup an expression. The `libm` crate serves where it still follows those algorithms.
//! fdlibm's notice is in this crate's `NOTICE.md`.

mod hyperbolic;
mod logarithm;
mod reduction;
mod system;
#[cfg(test)]
mod tests;
mod trigonometry;

use crate::glue::{native, natives};

/// The upper half of `|x|`. The algorithms choose their ranges by it, not by the whole number.
fn magnitude(x: f64) -> u32 {
    (x.abs().to_bits() >> 32) as u32
}

/// The number with that upper half, and a lower half of zero.
fn from_upper_half(upper: u32) -> f64 {
    f64::from_bits(u64::from(upper) << 32)
}

fn without_lower_half(x: f64) -> f64 {
    f64::from_bits(x.to_bits() >> 32 << 32)
}

/// `c[0] + x * (c[1] + x * (…))`
#[inline(always)]
fn horner<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    coefficients.into_iter().rev().reduce(|sum, coefficient| coefficient + x * sum).unwrap_or(0.0)
}

/// Constants are written as their bits, which is how they are specified.
const fn from_bits<const N: usize>(bits: [u64; N]) -> [f64; N] {
    let (mut numbers, mut index) = ([0.0; N], 0);
    while index < N {
        numbers[index] = f64::from_bits(bits[index]);
        index += 1;
    }
    numbers
}

macro_rules! strict_math {
    ($($name:ident($($parameter:ident),+) = $java_name:literal, $implementation:path;)+) => {
        $(
            #[native("java.lang.StrictMath", name = $java_name)]
            extern "C" fn $name($($parameter: f64),+) -> f64 {
                $implementation($($parameter),+)
            }
        )+

        natives![$($name),+; mod system];
    };
}

strict_math! {
    sin(x) = "sin", trigonometry::sin;
    cos(x) = "cos", trigonometry::cos;
    tan(x) = "tan", trigonometry::tan;
    asin(x) = "asin", libm::asin;
    acos(x) = "acos", libm::acos;
    atan(x) = "atan", libm::atan;
    atan2(y, x) = "atan2", trigonometry::atan2;
    log(x) = "log", logarithm::log;
    log10(x) = "log10", logarithm::log10;
    log1p(x) = "log1p", logarithm::log1p;
    expm1(x) = "expm1", libm::expm1;
    sinh(x) = "sinh", hyperbolic::sinh;
    cosh(x) = "cosh", hyperbolic::cosh;
    tanh(x) = "tanh", hyperbolic::tanh;
    sqrt(x) = "sqrt", f64::sqrt;
    remainder(x, y) = "IEEEremainder", libm::remainder;
}
