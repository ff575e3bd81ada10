//! Takes whole quarter turns out of an angle, with no loss however large it is.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use super::{from_bits, magnitude};

/// A number in twice the precision: the tail is what rounding took from the head.
#[derive(Clone, Copy)]
pub struct Angle {
    pub head: f64,
    pub tail: f64,
}

impl Angle {
    fn difference(large: f64, small: f64) -> Self {
        let head = large - small;
        Self { head, tail: large - head - small }
    }
}

/// `π/2` in pieces of 33 bits, each with all that follows it.
const QUARTER_TURN: [[f64; 2]; 3] = [
    from_bits([0x3ff9_21fb_5440_0000, 0x3dd0_b461_1a62_6331]),
    from_bits([0x3dd0_b461_1a60_0000, 0x3ba3_198a_2e03_7073]),
    from_bits([0x3ba3_198a_2e00_0000, 0x397b_839a_2520_49c1]),
];

const DIGIT_BITS: i32 = 24;
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;

/// `π/2`, a digit at a time.
const QUARTER_TURN_DIGITS: [f64; 5] = from_bits([
    0x3ff9_21fb_4000_0000,
    0x3e74_442d_0000_0000,
    0x3cf8_4698_8000_0000,
    0x3b78_cc51_6000_0000,
    0x39f0_1b83_8000_0000,
]);

/// The digits of `2/π` after the point.
const TWO_OVER_PI: [u32; 66] = [
    0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb,
    0xc561b7, 0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5,
    0x2ebb44, 0x84e99c, 0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8,
    0x97ffde, 0x05980f, 0xef2f11, 0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d,
    0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330, 0x46fc7b,
    0x6babf0, 0xcfbc20, 0x9af436, 0x1da9e3, 0x91615e, 0xe61b08, 0x659985, 0x5f14a0, 0x68408d, 0xffd880,
    0x4d7327, 0x310606, 0x1556ca, 0x73a8c9, 0x60e27b, 0xc08c6b,
];

/// Returns the nearest number of quarter turns (right in its low bits) and the rest; `None` unless `x` is
/// finite. `|x|` is over `π/4`.
#[inline(always)]
pub fn reduce(x: f64) -> Option<(i32, Angle)> {
    let (quarters, angle) = match magnitude(x) {
        ..0x4002_d97c => (1, take_one_quarter(x.abs())),
        0x4002_d97c..=0x4139_21fb => reduce_by_subtraction(x.abs()),
        0x7ff0_0000.. => return None,
        _ => reduce_by_multiplication(x.abs()),
    };
    Some(if x < 0.0 {
        (-quarters, Angle { head: -angle.head, tail: -angle.tail })
    } else {
        (quarters, angle)
    })
}

#[inline(always)]
fn take_one_quarter(x: f64) -> Angle {
    let [[first, after_first], [second, after_second], _] = QUARTER_TURN;
    if magnitude(x) == magnitude(FRAC_PI_2) {
        Angle::difference(x - first - second, after_second)
    } else {
        Angle::difference(x - first, after_first)
    }
}

/// Cody and Waite's method: subtracts one piece after another, for as long as too many bits cancel.
#[inline(always)]
fn reduce_by_subtraction(x: f64) -> (i32, Angle) {
    let quarters = (x * FRAC_2_PI + 0.5) as i32;
    let times = |pair: [f64; 2]| pair.map(|part| f64::from(quarters) * part);
    let [piece, mut pending] = times(QUARTER_TURN[0]);
    let mut rest = x - piece;
    if quarters >= 32 || magnitude(x) == magnitude(f64::from(quarters) * FRAC_PI_2) {
        for (pair, bits_to_spare) in [(QUARTER_TURN[1], 16), (QUARTER_TURN[2], 49)] {
            let cancelled_bits = (magnitude(x) >> 20) as i32 - (magnitude(rest - pending) >> 20) as i32;
            if cancelled_bits <= bits_to_spare {
                break;
            }
            let [piece, after] = times(pair);
            let step = Angle::difference(rest, piece);
            (rest, pending) = (step.head, after - step.tail);
        }
    }
    (quarters, Angle::difference(rest, pending))
}

/// Payne and Hanek's method: multiplies by just those digits of `2/π` that bear on the fraction.
#[inline(never)]
fn reduce_by_multiplication(x: f64) -> (i32, Angle) {
    const PRECISE_DIGITS: usize = QUARTER_TURN_DIGITS.len();
    let mut columns = PRECISE_DIGITS;
    let fraction = loop {
        let fraction = Fraction::of_quarters(x, columns);
        match PRECISE_DIGITS.checked_sub(fraction.digits.len()) {
            Some(missing @ 1..) => columns += missing,
            _ => break fraction,
        }
    };

    let Fraction { quarters, is_negative, mut digits } = fraction;
    while digits.last() == Some(&0.0) {
        digits.pop();
    }
    // Multiplies by π/2, one column of the product at a time.
    let column = |index| {
        let digits = digits[..=index].iter().rev();
        QUARTER_TURN_DIGITS.iter().zip(digits).fold(0.0, |sum, (factor, digit)| sum + factor * digit)
    };
    let head = (0..digits.len()).rev().fold(0.0, |sum, index| sum + column(index));
    let tail = (1..digits.len()).fold(column(0) - head, |sum, index| sum + column(index));
    (quarters, if is_negative { Angle { head: -head, tail: -tail } } else { Angle { head, tail } })
}

/// `x * 2/π`, as the nearest whole number and the distance from it.
struct Fraction {
    quarters: i32,
    is_negative: bool,
    /// Each times its weight, from the first that is not zero.
    digits: smallvec::SmallVec<[f64; 12]>,
}

impl Fraction {
    fn of_quarters(x: f64, columns: usize) -> Self {
        let mantissa = u128::from(x.to_bits() & (u64::MAX >> 12) | 1 << 52) << 19;
        let x_digits = [48, 24, 0].map(|shift| (mantissa >> shift) as u64 & DIGIT_MASK);
        let exponent = (x.to_bits() >> 52) as i32 - 1023 - (DIGIT_BITS - 1);
        // Earlier columns of the product are whole turns. The first two here only take carries.
        let first_column = ((exponent - 3) / DIGIT_BITS).max(0) - 2;
        let weight = |index: usize| exponent - DIGIT_BITS * (first_column + index as i32 + 1);

        let mut product = smallvec::SmallVec::<[u64; 12]>::from_elem(0, columns + 2);
        let mut carry = 0;
        for (index, digit) in product.iter_mut().enumerate().rev() {
            for (place, x_digit) in x_digits.iter().enumerate().filter(|_| index >= 2) {
                let factor = usize::try_from(first_column + index as i32 - place as i32);
                carry += factor.map_or(0, |factor| x_digit * u64::from(TWO_OVER_PI[factor]));
            }
            (*digit, carry) = (carry & DIGIT_MASK, carry >> DIGIT_BITS);
        }

        // The first four digits hold the point: the last of them weighs less than a half.
        let leading = product[..4].iter().fold(0, |bits, &digit| bits << DIGIT_BITS | u128::from(digit));
        let halves = (leading >> (-weight(3) - 1)) as i32 & 15;
        let is_negative = halves & 1 != 0;
        let mut borrow = 0;
        for (index, digit) in product.iter_mut().enumerate().rev() {
            if is_negative {
                borrow += *digit;
                (*digit, borrow) = (borrow.wrapping_neg() & DIGIT_MASK, u64::from(borrow != 0));
            }
            *digit &= (1 << (-weight(index)).clamp(0, DIGIT_BITS)) - 1;
        }
        let significant = product.iter().enumerate().skip_while(|&(_, &digit)| digit == 0);
        let digits = significant.map(|(index, &digit)| libm::scalbn(digit as f64, weight(index))).collect();
        Self { quarters: (halves + 1) / 2, is_negative, digits }
    }
}
