//! Conversions between precisions, and to and from integers.

use super::{Class, Format, Fpu, Number, Rounding, control, status};
use crate::insn::{Fixed, ones};

impl Fpu {
    /// From this format to that of size `to`.
    pub fn convert(&mut self, value: u64, to: u8, rounding: Rounding) -> u64 {
        let control = self.control;
        let [mut source, mut target] = [self.format, Format::of_size(to)].map(|format| Fpu {
            format,
            control: control & !control::FLUSH_HALF,
            alternative: format == Format::HALF && control & control::ALTERNATIVE_HALF != 0,
            raised: 0,
        });
        let (number, format) = (source.unpack(value), target.format);
        let sign = format.zero(number.negative);
        let result = match number.class {
            Class::Zero => sign,
            Class::Finite => target.round(number.negative, number.significand, number.exponent, rounding),
            class if target.alternative => {
                target.raised |= status::INVALID;
                if class == Class::Infinite { sign | (format.sign() - 1) } else { sign }
            }
            Class::Infinite => format.infinity(number.negative),
            _ => {
                let payload = value << (64 - source.format.fraction_bits) >> (64 - format.fraction_bits);
                let nan = Number { bits: format.infinity(number.negative) | payload, ..number };
                target.propagate(&[nan]).expect("it is a NaN")
            }
        };
        self.raised |= source.raised | target.raised;
        result
    }

    /// With `exact`, a change is reported.
    pub fn round_to_integer(&mut self, value: u64, rounding: Rounding, exact: bool) -> u64 {
        let number = self.unpack(value);
        if number.class != Class::Finite || number.exponent >= 0 {
            return self.propagate(&[number]).unwrap_or(number.bits);
        }
        let (integer, inexact) = rounding.shift(number.negative, number.significand, -number.exponent as u32);
        if inexact && exact {
            self.raised |= status::INEXACT;
        }
        if integer == 0 {
            self.format.zero(number.negative)
        } else {
            self.round(number.negative, integer, 0, rounding)
        }
    }

    /// Saturates to an integer of `bits`, and makes a NaN 0.
    pub fn encode_fixed(&mut self, value: u64, fixed: Fixed, bits: u8, rounding: Rounding) -> u64 {
        let number = self.unpack(value);
        let exponent = number.exponent + i32::from(fixed.fraction);
        let (magnitude, inexact) = match number.class {
            Class::QuietNan | Class::SignalingNan => {
                self.raised |= status::INVALID;
                return 0;
            }
            Class::Infinite => (1 << 64, false),
            _ if exponent >= 0 => (number.significand << exponent.min(64), false),
            _ => rounding.shift(number.negative, number.significand, -exponent as u32),
        };
        let integer = if number.negative { -(magnitude as i128) } else { magnitude as i128 };
        let lowest = if fixed.signed { -1 << (bits - 1) } else { 0 };
        let saturated = integer.clamp(lowest, lowest + i128::from(ones(bits)));
        if saturated != integer {
            self.raised |= status::INVALID;
        } else if inexact {
            self.raised |= status::INEXACT;
        }
        saturated as u64 & ones(bits)
    }

    /// `value` has been extended to 64 bits.
    pub fn decode_fixed(&mut self, value: u64, fixed: Fixed) -> u64 {
        let negative = fixed.signed && (value as i64) < 0;
        match if negative { value.wrapping_neg() } else { value } {
            0 => 0,
            magnitude => self.round(negative, magnitude.into(), -i32::from(fixed.fraction), self.rounding()),
        }
    }

    /// JavaScript's `ToInt32`, which wraps, and whether it kept the value exactly.
    pub fn wrap_to_int32(&mut self, value: u64) -> (u32, bool) {
        let before = std::mem::take(&mut self.raised);
        self.encode_fixed(value, Fixed { signed: true, fraction: 0 }, 32, Rounding::TowardZero);
        let exact = self.raised == 0 && value != self.format.sign();
        self.raised |= before;
        let number = self.unpack(value);
        let magnitude = match u32::try_from(number.exponent) {
            Ok(exponent) => number.significand.unbounded_shl(exponent),
            Err(_) => number.significand.unbounded_shr(number.exponent.unsigned_abs()),
        } as u32;
        (if number.negative { magnitude.wrapping_neg() } else { magnitude }, exact)
    }
}
