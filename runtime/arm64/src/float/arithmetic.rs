//! Arithmetic and comparison.

use std::cmp::Ordering;

use super::{Class, Fpu, Number, Rounding, status};

impl Fpu {
    pub fn add(&mut self, a: u64, b: u64, subtract: bool) -> u64 {
        let (a, b) = (self.unpack(a), self.unpack(b));
        self.propagate(&[a, b])
            .unwrap_or_else(|| self.sum(a, Number { negative: b.negative != subtract, ..b }, 0))
    }

    /// With `extended`, zero times infinity is 2.
    pub fn multiply(&mut self, a: u64, b: u64, extended: bool) -> u64 {
        let (a, b) = (self.unpack(a), self.unpack(b));
        self.propagate(&[a, b]).unwrap_or_else(|| match product(a, b) {
            Some(product) => self.pack(product, 0),
            None if extended => self.format.zero(a.negative != b.negative) | self.format.power_of_two(1),
            None => self.invalid(),
        })
    }

    /// `addend + a * b`, rounded once.
    pub fn fused(&mut self, addend: u64, a: u64, b: u64) -> u64 {
        let (addend, a, b) = (self.unpack(addend), self.unpack(a), self.unpack(b));
        let product = product(a, b);
        if product.is_none() && addend.class != Class::SignalingNan {
            return self.invalid();
        }
        match (self.propagate(&[addend, a, b]), product) {
            (Some(nan), _) => nan,
            (None, Some(product)) => self.sum(addend, product, 0),
            (None, None) => self.invalid(),
        }
    }

    /// A step of Newton's method: `2 - a * b` for a reciprocal, and `(3 - a * b) / 2` for that of a root.
    pub fn newton_step(&mut self, a: u64, b: u64, root: bool) -> u64 {
        let (a, b) = (self.unpack(self.negate(a)), self.unpack(b));
        let (significand, scale) = if root { (3, -1) } else { (2, 0) };
        let constant = Number { class: Class::Finite, negative: false, exponent: 0, significand, bits: 0 };
        self.propagate(&[a, b]).unwrap_or_else(|| match product(a, b) {
            Some(product) => self.sum(constant, product, scale),
            None => self.pack(constant, scale),
        })
    }

    pub fn divide(&mut self, a: u64, b: u64) -> u64 {
        let (a, b) = (self.unpack(a), self.unpack(b));
        let negative = a.negative != b.negative;
        self.propagate(&[a, b]).unwrap_or_else(|| match (a.class, b.class) {
            (Class::Zero, Class::Zero) | (Class::Infinite, Class::Infinite) => self.invalid(),
            (Class::Infinite, _) => self.format.infinity(negative),
            (Class::Zero, _) | (_, Class::Infinite) => self.format.zero(negative),
            (_, Class::Zero) => {
                self.raised |= status::DIVISION_BY_ZERO;
                self.format.infinity(negative)
            }
            _ => {
                let (a, b) = (a.aligned(125), b.aligned(63));
                let quotient = a.significand / b.significand;
                let sticky = u128::from(quotient * b.significand != a.significand);
                self.round(negative, quotient | sticky, a.exponent - b.exponent, self.rounding())
            }
        })
    }

    pub fn root(&mut self, a: u64) -> u64 {
        let a = self.unpack(a);
        self.propagate(&[a]).unwrap_or_else(|| match a.class {
            Class::Zero => a.bits,
            _ if a.negative => self.invalid(),
            Class::Infinite => a.bits,
            _ => {
                let a = a.aligned(120);
                let a = a.aligned(120 + (a.exponent & 1) as u32);
                let root = a.significand.isqrt();
                self.round(
                    false,
                    root | u128::from(root * root != a.significand),
                    a.exponent / 2,
                    self.rounding(),
                )
            }
        })
    }

    /// The greater or the lesser, where -0 is below +0. With `numeric`, a quiet NaN loses to a number.
    pub fn extreme(&mut self, a: u64, b: u64, max: bool, numeric: bool) -> u64 {
        let (a, b) = (self.unpack(a), self.unpack(b));
        match (a.class, b.class) {
            (Class::QuietNan, _) if numeric && !b.is_nan() => b.bits,
            (_, Class::QuietNan) if numeric && !a.is_nan() => a.bits,
            _ => self.propagate(&[a, b]).unwrap_or_else(|| {
                let order = self.rank(a).cmp(&self.rank(b)).then(b.negative.cmp(&a.negative));
                if order.is_gt() == max { a.bits } else { b.bits }
            }),
        }
    }

    /// With `signaling`, even a quiet NaN is invalid.
    pub fn compare(&mut self, a: u64, b: u64, signaling: bool) -> Option<Ordering> {
        let (a, b) = (self.unpack(a), self.unpack(b));
        if self.propagate(&[a, b]).is_none() {
            return Some(self.rank(a).cmp(&self.rank(b)));
        }
        if signaling {
            self.raised |= status::INVALID;
        }
        None
    }

    /// An integer that is ordered as the numbers are.
    fn rank(&self, number: Number) -> i64 {
        let magnitude = self.abs(number.bits) as i64;
        if number.negative { -magnitude } else { magnitude }
    }

    /// Rounds `number * 2^scale`.
    pub(super) fn pack(&mut self, number: Number, scale: i32) -> u64 {
        match number.class {
            Class::Zero => self.format.zero(number.negative),
            Class::Infinite => self.format.infinity(number.negative),
            _ => self.round(number.negative, number.significand, number.exponent + scale, self.rounding()),
        }
    }

    /// Rounds `(a + b) * 2^scale`.
    fn sum(&mut self, a: Number, b: Number, scale: i32) -> u64 {
        let opposed = a.negative != b.negative;
        let cancelled = self.format.zero(self.rounding() == Rounding::Down);
        match (a.class, b.class) {
            (Class::Infinite, Class::Infinite) if opposed => return self.invalid(),
            (Class::Zero, Class::Zero) if opposed => return cancelled,
            (Class::Infinite, _) | (_, Class::Zero) => return self.pack(a, scale),
            (_, Class::Infinite) | (Class::Zero, _) => return self.pack(b, scale),
            _ => {}
        }
        // A product has 106 bits, so none is lost unless the operands are too far apart to cancel.
        let (a, b) = (a.aligned(125), b.aligned(125));
        let (large, small) =
            if (a.exponent, a.significand) >= (b.exponent, b.significand) { (a, b) } else { (b, a) };
        let distance = (large.exponent - small.exponent) as u32;
        let (shifted, _) = Rounding::Odd.shift(false, small.significand, distance);
        match if opposed { large.significand - shifted } else { large.significand + shifted } {
            0 => cancelled,
            significand => self.pack(Number { significand, ..large }, scale),
        }
    }
}

/// The exact product of two numbers, unless one is zero and the other infinite.
fn product(a: Number, b: Number) -> Option<Number> {
    let class = match (a.class, b.class) {
        (Class::Zero, Class::Infinite) | (Class::Infinite, Class::Zero) => return None,
        (Class::Finite, class) | (class, _) => class,
    };
    let (exponent, significand) = (a.exponent + b.exponent, a.significand * b.significand);
    Some(Number { class, negative: a.negative != b.negative, exponent, significand, bits: 0 })
}
