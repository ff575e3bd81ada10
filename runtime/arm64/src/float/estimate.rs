//! Estimates of reciprocals and of reciprocal roots, which have eight good bits, and the same ones on every processor.

use super::{Class, Fpu, status};

/// From `a / 512`, in [0.5, 1), to its reciprocal times 256.
fn reciprocal(a: u64) -> u64 {
    ((1 << 19) / (2 * a + 1)).div_ceil(2)
}

/// From `a / 512`, in [0.25, 1), to its reciprocal root times 256.
fn reciprocal_root(a: u64) -> u64 {
    let middle = if a < 256 { 2 * a + 1 } else { 2 * (a | 1) };
    (((1 << 28) - 1) / middle).isqrt().div_ceil(2)
}

/// `urecpe`
pub fn unsigned_reciprocal(value: u32) -> u32 {
    if value < 1 << 31 { u32::MAX } else { (reciprocal((value >> 23).into()) as u32) << 23 }
}

/// `ursqrte`
pub fn unsigned_root(value: u32) -> u32 {
    if value < 1 << 30 { u32::MAX } else { (reciprocal_root((value >> 23).into()) as u32) << 23 }
}

impl Fpu {
    pub fn reciprocal_estimate(&mut self, value: u64) -> u64 {
        let (format, number) = (self.format, self.unpack(value));
        let sign = format.zero(number.negative);
        match number.class {
            Class::Infinite => return sign,
            Class::Zero => return self.pole(number.negative),
            Class::Finite => {}
            _ => return self.propagate(&[number]).expect("it is a NaN"),
        }
        let number = number.aligned(63);
        // The value is `top / 512 * 2^(exponent + 64)`.
        let (top, biased) = ((number.significand >> 55) as u64, format.bias() - number.exponent - 64);
        let significand = reciprocal(top) << (format.fraction_bits - 8);
        if biased > 2 * format.bias() {
            self.overflow(number.negative, self.rounding())
        } else if biased >= 1 {
            sign | ((((biased - 1) as u64) << format.fraction_bits) + significand)
        } else if self.flushes() {
            self.raised |= status::UNDERFLOW;
            sign
        } else {
            sign | significand >> (1 - biased)
        }
    }

    pub fn root_estimate(&mut self, value: u64) -> u64 {
        let (format, number) = (self.format, self.unpack(value));
        self.propagate(&[number]).unwrap_or_else(|| match number.class {
            Class::Zero => self.pole(number.negative),
            _ if number.negative => self.invalid(),
            Class::Infinite => 0,
            _ => {
                let number = number.aligned(63);
                let odd = number.exponent & 1;
                let (top, exponent) = ((number.significand >> (55 + odd)) as u64, number.exponent + 64 + odd);
                format.power_of_two(-exponent / 2)
                    | (reciprocal_root(top) & 0xff) << (format.fraction_bits - 8)
            }
        })
    }

    /// `frecpx`: the exponent inverted, with no fraction.
    pub fn reciprocal_exponent(&mut self, value: u64) -> u64 {
        let (format, number) = (self.format, self.unpack(value));
        let field = format.infinity(false);
        let exponent = (!value & field).min(field - format.smallest_normal());
        self.propagate(&[number]).unwrap_or(format.zero(number.negative) | exponent)
    }

    fn pole(&mut self, negative: bool) -> u64 {
        self.raised |= status::DIVISION_BY_ZERO;
        self.format.infinity(negative)
    }
}
