//! Floating point as Arm defines it, in integers: its NaNs, rounding modes, flushing and exception flags.
//!
//! A value is the bits of a [`Format`]. An operation finds its exact result, or one whose lowest bit stands for all
//! that it has dropped, and [`Fpu::round`] does the rest.

mod arithmetic;
mod convert;
mod estimate;

pub use estimate::{unsigned_reciprocal, unsigned_root};

/// The bits of FPCR.
pub mod control {
    pub const FLUSH_HALF: u32 = 1 << 19;
    pub const ROUNDING: u32 = 3 << 22;
    pub const FLUSH: u32 = 1 << 24;
    pub const DEFAULT_NAN: u32 = 1 << 25;
    pub const ALTERNATIVE_HALF: u32 = 1 << 26;
}

/// The bits of FPSR.
pub mod status {
    pub const INVALID: u32 = 1;
    pub const DIVISION_BY_ZERO: u32 = 1 << 1;
    pub const OVERFLOW: u32 = 1 << 2;
    pub const UNDERFLOW: u32 = 1 << 3;
    pub const INEXACT: u32 = 1 << 4;
    pub const DENORMAL_INPUT: u32 = 1 << 7;
    pub const SATURATED: u32 = 1 << 27;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    Up,
    Down,
    TowardZero,
    NearestAway,
    Odd,
}

impl Rounding {
    /// From the two bits that FPCR and some instructions have.
    pub fn from_mode(mode: u8) -> Rounding {
        [Rounding::NearestEven, Rounding::Up, Rounding::Down, Rounding::TowardZero][usize::from(mode & 3)]
    }

    /// A magnitude that has been shifted right and rounded, and whether that changed it.
    fn shift(self, negative: bool, magnitude: u128, distance: u32) -> (u128, bool) {
        let kept = magnitude.unbounded_shr(distance);
        let dropped = magnitude - kept.unbounded_shl(distance);
        if dropped == 0 {
            return (kept, false);
        }
        let half = 1u128.checked_shl(distance - 1).unwrap_or(u128::MAX);
        let up = match self {
            Rounding::NearestEven => dropped > half || dropped == half && kept & 1 != 0,
            Rounding::NearestAway => dropped >= half,
            Rounding::Up => !negative,
            Rounding::Down => negative,
            Rounding::TowardZero => false,
            Rounding::Odd => kept & 1 == 0,
        };
        (kept + u128::from(up), true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    exponent_bits: u32,
    fraction_bits: u32,
}

impl Format {
    pub const HALF: Format = Format { exponent_bits: 5, fraction_bits: 10 };
    pub const SINGLE: Format = Format { exponent_bits: 8, fraction_bits: 23 };
    pub const DOUBLE: Format = Format { exponent_bits: 11, fraction_bits: 52 };

    pub fn of_size(size: u8) -> Format {
        [Format::HALF, Format::SINGLE, Format::DOUBLE][usize::from(size - 1)]
    }

    /// The value of an eight-bit immediate.
    pub fn expand(self, byte: u8) -> u64 {
        let exponent = self.bias() + i32::from(byte >> 4 & 7 ^ 4) - 3;
        self.zero(byte >= 0x80)
            | (exponent as u64) << self.fraction_bits
            | u64::from(byte & 15) << (self.fraction_bits - 4)
    }

    pub fn sign(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    pub fn smallest_normal(self) -> u64 {
        1 << self.fraction_bits
    }

    pub fn power_of_two(self, exponent: i32) -> u64 {
        ((self.bias() + exponent) as u64) << self.fraction_bits
    }

    pub fn infinity(self, negative: bool) -> u64 {
        self.zero(negative) | (self.sign() - self.smallest_normal())
    }

    fn zero(self, negative: bool) -> u64 {
        if negative { self.sign() } else { 0 }
    }

    fn bias(self) -> i32 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    fn quiet_bit(self) -> u64 {
        self.smallest_normal() / 2
    }

    fn default_nan(self) -> u64 {
        self.infinity(false) | self.quiet_bit()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Zero,
    Finite,
    Infinite,
    QuietNan,
    SignalingNan,
}

/// A value taken apart. If it is finite, its magnitude is `significand * 2^exponent`.
#[derive(Clone, Copy)]
struct Number {
    class: Class,
    negative: bool,
    exponent: i32,
    significand: u128,
    /// The value itself, once flushed.
    bits: u64,
}

impl Number {
    fn is_nan(&self) -> bool {
        matches!(self.class, Class::QuietNan | Class::SignalingNan)
    }

    /// The same value, with its highest bit at `top`.
    fn aligned(mut self, top: u32) -> Number {
        let distance = top - self.significand.ilog2();
        self.significand <<= distance;
        self.exponent -= distance as i32;
        self
    }
}

/// One format, under one setting of FPCR, and the exceptions so far.
pub struct Fpu {
    format: Format,
    control: u32,
    /// Whether halves give up infinities and NaNs for a greater range, as only conversions have them do.
    alternative: bool,
    pub raised: u32,
}

impl Fpu {
    pub fn new(size: u8, control: u32) -> Fpu {
        Fpu { format: Format::of_size(size), control, alternative: false, raised: 0 }
    }

    pub fn rounding(&self) -> Rounding {
        Rounding::from_mode((self.control >> control::ROUNDING.trailing_zeros()) as u8)
    }

    pub fn negate(&self, value: u64) -> u64 {
        value ^ self.format.sign()
    }

    pub fn abs(&self, value: u64) -> u64 {
        value & !self.format.sign()
    }

    fn flushes(&self) -> bool {
        self.control & if self.format == Format::HALF { control::FLUSH_HALF } else { control::FLUSH } != 0
    }

    fn unpack(&mut self, mut bits: u64) -> Number {
        let format = self.format;
        let (negative, magnitude) = (bits & format.sign() != 0, self.abs(bits));
        let (biased, mut significand) =
            (magnitude >> format.fraction_bits, magnitude & (format.smallest_normal() - 1));
        let class = match magnitude {
            0 => Class::Zero,
            _ if biased == 0 && self.flushes() => {
                if format != Format::HALF {
                    self.raised |= status::DENORMAL_INPUT;
                }
                (bits, significand) = (format.zero(negative), 0);
                Class::Zero
            }
            _ if magnitude < format.infinity(false) || self.alternative => Class::Finite,
            _ if significand == 0 => Class::Infinite,
            _ if significand & format.quiet_bit() != 0 => Class::QuietNan,
            _ => Class::SignalingNan,
        };
        if biased != 0 {
            significand |= format.smallest_normal();
        }
        let exponent = (biased as i32).max(1) - format.bias() - format.fraction_bits as i32;
        Number { class, negative, exponent, significand: significand.into(), bits }
    }

    /// The result if any operand is a NaN: the first that signals, or else the first.
    fn propagate(&mut self, operands: &[Number]) -> Option<u64> {
        let first = |class| operands.iter().find(|operand| operand.class == class);
        let nan = first(Class::SignalingNan)
            .inspect(|_| self.raised |= status::INVALID)
            .or(first(Class::QuietNan))?;
        let default = self.control & control::DEFAULT_NAN != 0;
        Some(if default { self.format.default_nan() } else { nan.bits | self.format.quiet_bit() })
    }

    fn invalid(&mut self) -> u64 {
        self.raised |= status::INVALID;
        self.format.default_nan()
    }

    /// The value nearest to `magnitude * 2^exponent`, which is not zero.
    fn round(&mut self, negative: bool, magnitude: u128, exponent: i32, rounding: Rounding) -> u64 {
        let format = self.format;
        let biased = exponent + magnitude.ilog2() as i32 + format.bias();
        // Unlike x86, Arm decides that a value is tiny before it rounds.
        let tiny = biased < 1;
        if tiny && self.flushes() {
            self.raised |= status::UNDERFLOW;
            return format.zero(negative);
        }
        let distance = biased.max(1) - format.bias() - format.fraction_bits as i32 - exponent;
        let (significand, inexact) = match u32::try_from(distance) {
            Ok(distance) => rounding.shift(negative, magnitude, distance),
            Err(_) => (magnitude << -distance, false),
        };
        // The significand's leading one adds the last to the exponent, as does a carry out of it.
        let bits = (((biased.max(1) - 1) as u128) << format.fraction_bits) + significand;
        if self.alternative && bits >= format.sign().into() {
            self.raised |= status::INVALID;
            return format.zero(negative) | (format.sign() - 1);
        }
        if !self.alternative && bits >= format.infinity(false).into() {
            return self.overflow(negative, rounding);
        }
        if inexact {
            self.raised |= status::INEXACT | if tiny { status::UNDERFLOW } else { 0 };
        }
        format.zero(negative) | bits as u64
    }

    fn overflow(&mut self, negative: bool, rounding: Rounding) -> u64 {
        self.raised |= status::OVERFLOW | status::INEXACT;
        let to_infinity = match rounding {
            Rounding::NearestEven | Rounding::NearestAway => true,
            Rounding::Up => !negative,
            Rounding::Down => negative,
            Rounding::TowardZero | Rounding::Odd => false,
        };
        self.format.infinity(negative) - u64::from(!to_infinity)
    }
}
