//! Sine, cosine and tangent: a reduction to within `π/4` of zero, then a polynomial.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use super::reduction::{Angle, reduce};
use super::{from_bits, from_upper_half, horner, magnitude, without_lower_half};

/// `sin x = x + x³ * SINE(x²)`
const SINE: [f64; 6] = from_bits([
    0xbfc5_5555_5555_5549,
    0x3f81_1111_1110_f8a6,
    0xbf2a_01a0_19c1_61d5,
    0x3ec7_1de3_57b1_fe7d,
    0xbe5a_e5e6_8a2b_9ceb,
    0x3de5_d93a_5acf_d57c,
]);

/// `cos x = 1 - x²/2 + x⁴ * COSINE(x²)`
const COSINE: [f64; 6] = from_bits([
    0x3fa5_5555_5555_554c,
    0xbf56_c16c_16c1_5177,
    0x3efa_01a0_19cb_1590,
    0xbe92_7e4f_809c_52ad,
    0x3e21_ee9e_bdb4_b1c4,
    0xbda8_fae9_be88_38d4,
]);

/// `tan x = x + x³ * TANGENT(x²)`
const TANGENT: [f64; 13] = from_bits([
    0x3fd5_5555_5555_5563,
    0x3fc1_1111_1110_fe7a,
    0x3fab_a1ba_1bb3_41fe,
    0x3f96_64f4_8406_d637,
    0x3f82_26e3_e96e_8493,
    0x3f6d_6d22_c956_0328,
    0x3f57_dbc8_fee0_8315,
    0x3f43_44d8_f2f2_6501,
    0x3f30_26f7_1a8d_1068,
    0x3f14_7e88_a037_92a6,
    0x3f12_b80f_32f0_a7e9,
    0xbef3_75cb_db60_5373,
    0x3efb_2a70_74bf_7ad4,
]);

/// What `PI` leaves out of π.
const PI_TAIL: f64 = f64::from_bits(0x3ca1_a626_3314_5c07);

/// Up to this magnitude, about `π/4`, an argument needs no reduction.
const SMALL: u32 = 0x3fe9_21fb;

pub fn sin(x: f64) -> f64 {
    if magnitude(x) <= SMALL {
        let z = x * x;
        return if magnitude(x) < 0x3e40_0000 { x } else { x + z * x * horner(z, SINE) };
    }
    reduce(x).map_or(f64::NAN, |(quarters, angle)| sine_in_quadrant(quarters, angle))
}

pub fn cos(x: f64) -> f64 {
    if magnitude(x) <= SMALL {
        return small_cosine(Angle { head: x, tail: 0.0 });
    }
    reduce(x).map_or(f64::NAN, |(quarters, angle)| sine_in_quadrant(quarters + 1, angle))
}

pub fn tan(x: f64) -> f64 {
    if magnitude(x) <= SMALL {
        return small_tangent(Angle { head: x, tail: 0.0 }, false);
    }
    reduce(x).map_or(f64::NAN, |(quarters, angle)| small_tangent(angle, quarters & 1 != 0))
}

#[inline(always)]
fn sine_in_quadrant(quarters: i32, angle: Angle) -> f64 {
    let size = if quarters & 1 == 0 { small_sine(angle) } else { small_cosine(angle) };
    if quarters & 2 == 0 { size } else { -size }
}

#[inline(always)]
fn small_sine(Angle { head: x, tail }: Angle) -> f64 {
    if magnitude(x) < 0x3e40_0000 {
        return x;
    }
    let [first, rest @ ..] = SINE;
    let z = x * x;
    let cube = z * x;
    x - (z * (0.5 * tail - cube * horner(z, rest)) - tail - cube * first)
}

#[inline(always)]
fn small_cosine(Angle { head: x, tail }: Angle) -> f64 {
    // Close to `x²/2`, and short enough to be taken exactly from both that and 1.
    let shared = match magnitude(x) {
        ..0x3fd3_3333 => 0.0,
        0x3fe9_0001.. => 0.28125,
        upper => from_upper_half(upper - 0x0020_0000),
    };
    let z = x * x;
    1.0 - shared - (0.5 * z - shared - (z * (z * horner(z, COSINE)) - x * tail))
}

/// The tangent of the angle or, if it is `turned` by a right angle, `-1` over that.
fn small_tangent(Angle { head, tail }: Angle, turned: bool) -> f64 {
    if magnitude(head) < 0x3e30_0000 {
        return if turned { negative_reciprocal(head, tail) } else { head };
    }
    // The polynomial holds up to 0.6744. Past that, `tan(π/4 - y) = (1 - tan y) / (1 + tan y)`.
    let is_reflected = magnitude(head) >= 0x3fe5_9428;
    let sign = head.signum();
    let (x, tail) = if is_reflected {
        (FRAC_PI_4 - head.abs() + (PI_TAIL / 4.0 - sign * tail), 0.0)
    } else {
        (head, tail)
    };

    let z = x * x;
    let every_other =
        |first: usize| horner::<6>(z * z, std::array::from_fn(|index| TANGENT[first + 2 * index]));
    let cube = z * x;
    let rest = tail + z * (cube * (every_other(1) + z * every_other(2)) + tail) + TANGENT[0] * cube;
    let tangent = x + rest;
    if is_reflected {
        let one = if turned { -1.0 } else { 1.0 };
        sign * (one - 2.0 * (x - (tangent * tangent / (tangent + one) - rest)))
    } else if turned {
        negative_reciprocal(x, rest)
    } else {
        tangent
    }
}

/// `-1 / (head + tail)`, refined by a Newton step on halves whose product is exact.
fn negative_reciprocal(head: f64, tail: f64) -> f64 {
    let estimate = -1.0 / (head + tail);
    let (short_sum, short_estimate) = (without_lower_half(head + tail), without_lower_half(estimate));
    let rest_of_sum = tail - (short_sum - head);
    short_estimate + estimate * (1.0 + short_estimate * short_sum + short_estimate * rest_of_sum)
}

pub fn atan2(y: f64, x: f64) -> f64 {
    // For a huge ratio, later versions of the algorithm skip the reflection, and so round the other way.
    let is_steep = (magnitude(y) as i32 - magnitude(x) as i32) >> 20 > 60;
    if is_steep && x < 0.0 && y.is_finite() {
        return (PI - (FRAC_PI_2 - PI_TAIL)).copysign(y);
    }
    libm::atan2(y, x)
}
