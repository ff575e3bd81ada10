//! The functions that `Math` takes from the system's C library.

use crate::glue::{native, natives};

#[native("java.lang.Math")]
extern "C" fn exp(exponent: f64) -> f64 {
    exponent.exp()
}

#[native("java.lang.Math")]
extern "C" fn log(number: f64) -> f64 {
    number.ln()
}

#[native("java.lang.Math")]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    match () {
        // The JIT makes this a product, and the tiers must agree.
        _ if exponent == 2.0 => base * base,
        // C makes these 1.
        _ if base.abs() == 1.0 && !exponent.is_finite() => f64::NAN,
        _ => base.powf(exponent),
    }
}

natives![exp, log, pow];
