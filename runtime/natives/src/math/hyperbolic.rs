//! The hyperbolic functions, from `expm1` near zero, where `exp` would cancel, and from `exp` further out.

use libm::expm1;

use super::magnitude;

const ONE: u32 = 0x3ff0_0000;
/// From here on, `exp(-x)` is lost in the rounding of `exp(x)`.
const TWENTY_TWO: u32 = 0x4036_0000;

/// `exp(x) / 2` for `x >= 22`, also where `exp(x)` itself overflows.
fn half_exp(x: f64) -> f64 {
    const LN_OF_MAX: u32 = 0x4086_2e42;
    if magnitude(x) < LN_OF_MAX {
        return 0.5 * libm::exp(x);
    }
    let root = libm::exp(0.5 * x);
    0.5 * root * root
}

pub fn sinh(x: f64) -> f64 {
    let size = match magnitude(x) {
        ..0x3e30_0000 => return x,
        TWENTY_TWO.. => half_exp(x.abs()),
        range => {
            let t = expm1(x.abs());
            0.5 * if range < ONE { 2.0 * t - t * t / (t + 1.0) } else { t + t / (t + 1.0) }
        }
    };
    size.copysign(x)
}

pub fn cosh(x: f64) -> f64 {
    const HALF_LN_2: u32 = 0x3fd6_2e43;
    match magnitude(x) {
        ..HALF_LN_2 => {
            let t = expm1(x.abs());
            1.0 + t * t / (2.0 * (1.0 + t))
        }
        HALF_LN_2..TWENTY_TWO => {
            let t = libm::exp(x.abs());
            0.5 * t + 0.5 / t
        }
        TWENTY_TWO.. => half_exp(x.abs()),
    }
}

pub fn tanh(x: f64) -> f64 {
    let size = match magnitude(x) {
        _ if x.is_nan() => return x,
        ..0x3c80_0000 => return x,
        0x3c80_0000..ONE => {
            let t = expm1(-2.0 * x.abs());
            -t / (t + 2.0)
        }
        ONE..TWENTY_TWO => 1.0 - 2.0 / (expm1(2.0 * x.abs()) + 2.0),
        TWENTY_TWO.. => 1.0,
    };
    size.copysign(x)
}
