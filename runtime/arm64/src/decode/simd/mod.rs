//! Floating-point and vector instructions. A scalar form of Advanced SIMD shares its decoder with the vector form.

mod crypto;
mod float;
mod integer;
mod moves;
mod scalar_float;

use super::{Word, require};
use crate::insn::{Lanes, Second, Shape, Simd};

pub fn decode(word: Word) -> Option<Simd> {
    match (word.bit(31), word.bit(30), word.bit(28)) {
        (_, false, true) => scalar_float::decode(word),
        (true, _, _) => crypto::sha3_and_sha512(word),
        _ if word.bit(24) => with_immediate(word),
        _ if word.bit(21) => arithmetic(word),
        _ => match (word.bit(15), word.bit(10)) {
            (true, true) => integer::three_same_extra(word),
            (false, true) if word.size() == 0 => moves::copy(word),
            (false, true) if word.bit(22) && !word.bit(14) => float::three_same(word, 1),
            (false, false) if word.is_scalar() => crypto::sha_three(word),
            (false, false) => moves::rearrange(word),
            _ => None,
        },
    }
}

fn with_immediate(word: Word) -> Option<Simd> {
    match (word.bit(10), word.bits(23, 19)) {
        (false, _) if matches!(word.bits(15, 12), 1 | 5 | 9) => float::by_element(word),
        (false, _) => integer::by_element(word),
        (true, 0) => moves::constant(word),
        (true, high @ 1..=15) if word.bits(15, 11) >= 28 => float::fixed_point(word, high.ilog2() as u8),
        (true, high @ 1..=15) => integer::shift(word, high.ilog2() as u8),
        _ => None,
    }
}

fn arithmetic(word: Word) -> Option<Simd> {
    let float_size = 2 + word.small(22, 22);
    match (word.bits(11, 10), word.bits(20, 17), word.bits(16, 12)) {
        (1 | 3, _, _) if word.bits(15, 14) == 3 => float::three_same(word, float_size),
        (1 | 3, _, _) => integer::three_same(word),
        (0, _, _) => integer::three_different(word),
        (_, 0, 0 | 1) => moves::reverse(word),
        (_, 0, 12..=15 | 22..) => float::two_registers(word, float_size),
        (_, 0, _) => integer::two_registers(word),
        (_, 4, _) => crypto::two_registers(word),
        (_, 8, 12..=15) => float::reduce(word),
        (_, 8, _) => integer::reduce(word),
        (_, 12, _) if word.bit(22) => float::two_registers(word, 1),
        _ => None,
    }
}

/// The sizes of lane that an instruction has, a bit for each: in its vector form, and in its scalar form.
#[derive(Clone, Copy)]
struct Sizes(u8, u8);

impl Sizes {
    const ANY: Sizes = Sizes(0b1111, 0b1111);
    const VECTOR: Sizes = Sizes(0b1111, 0);
    const VECTOR_OR_64: Sizes = Sizes(0b1111, 0b1000);
    const TO_32: Sizes = Sizes(0b0111, 0b0111);
    const VECTOR_TO_32: Sizes = Sizes(0b0111, 0);
    const OF_16_OR_32: Sizes = Sizes(0b0110, 0b0110);
    const VECTOR_OF_16_OR_32: Sizes = Sizes(0b0110, 0);
    const VECTOR_OF_8: Sizes = Sizes(0b0001, 0);
    const VECTOR_OF_32: Sizes = Sizes(0b0100, 0);
}

impl Word {
    fn is_scalar(self) -> bool {
        self.bit(28)
    }

    /// `Q`: all 128 bits, or the upper half.
    fn is_full(self) -> bool {
        self.bit(30)
    }

    fn is_upper(self) -> bool {
        self.is_full() && !self.is_scalar()
    }

    /// `U`
    fn is_unsigned(self) -> bool {
        self.bit(29)
    }

    fn size(self) -> u8 {
        self.small(23, 22)
    }

    fn vector_bytes(self) -> u8 {
        if self.is_full() { 16 } else { 8 }
    }

    fn second(self) -> Second {
        Second::Vector(self.vector(16))
    }

    /// The operand of an instruction "by element".
    fn element(self, size: u8) -> Option<Second> {
        let index = self.small(11, 11) << 2 | self.small(21, 20);
        match size {
            1 => Some(Second::Lane(self.small(19, 16), index)),
            2 => Some(Second::Lane(self.vector(16), index >> 1)),
            3 if !self.bit(21) => Some(Second::Lane(self.vector(16), index >> 2)),
            _ => None,
        }
    }

    fn lanes(self, shape: Shape, size: u8, sizes: Sizes, m: Second) -> Option<Lanes> {
        require(if self.is_scalar() { sizes.1 } else { sizes.0 } >> size & 1 != 0)?;
        let whole = self.vector_bytes() >> size;
        let count = match shape {
            Shape::Reduce if self.is_scalar() => 2,
            _ if self.is_scalar() => 1,
            Shape::Long { .. } | Shape::Wide { .. } | Shape::Narrow { .. } => 8 >> size,
            Shape::LongPairs => whole / 2,
            Shape::Same | Shape::Pairs => (whole >= 2).then_some(whole)?,
            Shape::Reduce | Shape::LongReduce => (whole >= 4).then_some(whole)?,
        };
        Some(Lanes { shape, size, count, d: self.vector(0), n: self.vector(5), m, a: self.vector(0) })
    }
}
