//! Advanced SIMD's integer arithmetic.

use super::{Sizes, Word};
use crate::insn::IntegerOp::{self, *};
use crate::insn::{Accumulate, Arithmetic, CryptoOp, Overflow, Relation, Second, Shape, Simd};

/// A row of one of the tables below.
#[derive(Clone, Copy)]
struct Row {
    op: IntegerOp,
    sizes: Sizes,
    shape: Shape,
    arithmetic: Arithmetic,
}

/// An operation on lanes of one size that wraps, and is signed unless `U` is set.
fn row(word: Word, op: IntegerOp, sizes: Sizes) -> Row {
    let arithmetic =
        Arithmetic { signed: !word.is_unsigned(), accumulate: Accumulate::No, overflow: Overflow::Wrap };
    Row { op, sizes, shape: Shape::Same, arithmetic }
}

impl Row {
    fn shaped(self, shape: Shape) -> Row {
        Row { shape, ..self }
    }

    fn signed(mut self) -> Row {
        self.arithmetic.signed = true;
        self
    }

    fn unsigned(mut self) -> Row {
        self.arithmetic.signed = false;
        self
    }

    /// To the signedness that the row has so far. A later change of it is for the sources alone.
    fn saturated(mut self) -> Row {
        self.arithmetic.overflow = Overflow::Saturate { signed: self.arithmetic.signed };
        self
    }

    fn accumulated(mut self, subtract: bool) -> Row {
        self.arithmetic.accumulate = if subtract { Accumulate::Subtract } else { Accumulate::Add };
        self
    }

    fn finish(self, word: Word, size: u8, m: Second) -> Option<Simd> {
        Some(Simd::Integer(self.op, self.arithmetic, word.lanes(self.shape, size, self.sizes, m)?))
    }
}

pub fn three_same(word: Word) -> Option<Simd> {
    let (unsigned, row) = (word.is_unsigned(), |op, sizes| row(word, op, sizes));
    let found = match word.bits(15, 11) {
        0 | 2 => row(HalvedAdd { round: word.bit(12) }, Sizes::VECTOR_TO_32),
        1 => row(Add, Sizes::ANY).saturated(),
        3 => {
            let plain = [And, AndNot, Or, OrNot];
            let selecting = [Xor, SelectByDestination, InsertWhere { set: true }, InsertWhere { set: false }];
            let op = if unsigned { selecting } else { plain }[usize::from(word.size())];
            return row(op, Sizes::VECTOR).finish(word, 2, word.second());
        }
        4 => row(HalvedSub, Sizes::VECTOR_TO_32),
        5 => row(Sub, Sizes::ANY).saturated(),
        6 => row(Compare(Relation::Greater), Sizes::VECTOR_OR_64),
        7 => row(Compare(Relation::GreaterOrEqual), Sizes::VECTOR_OR_64),
        8 | 10 => row(ShiftByLane { round: word.bit(12) }, Sizes::VECTOR_OR_64),
        9 | 11 => row(ShiftByLane { round: word.bit(12) }, Sizes::ANY).saturated(),
        12 => row(Max, Sizes::VECTOR_TO_32),
        13 => row(Min, Sizes::VECTOR_TO_32),
        14 => row(Difference, Sizes::VECTOR_TO_32),
        15 => row(Difference, Sizes::VECTOR_TO_32).accumulated(false),
        16 => row(if unsigned { Sub } else { Add }, Sizes::VECTOR_OR_64),
        17 => row(if unsigned { Compare(Relation::Equal) } else { AnyBits }, Sizes::VECTOR_OR_64),
        18 => row(Multiply, Sizes::VECTOR_TO_32).accumulated(unsigned),
        19 if unsigned => row(Polynomial, Sizes::VECTOR_OF_8),
        19 => row(Multiply, Sizes::VECTOR_TO_32),
        20 => row(Max, Sizes::VECTOR_TO_32).shaped(Shape::Pairs),
        21 => row(Min, Sizes::VECTOR_TO_32).shaped(Shape::Pairs),
        22 => row(DoubledProductHigh { round: unsigned }, Sizes::OF_16_OR_32).signed().saturated(),
        23 if !unsigned => row(Add, Sizes::VECTOR).shaped(Shape::Pairs),
        _ => return None,
    };
    found.finish(word, word.size(), word.second())
}

pub fn three_same_extra(word: Word) -> Option<Simd> {
    match word.bits(14, 11) {
        0 | 1 if word.is_unsigned() => {
            fused_high(word, word.bit(11)).finish(word, word.size(), word.second())
        }
        2 => dot(word, word.second()),
        _ => None,
    }
}

fn fused_high(word: Word, subtract: bool) -> Row {
    row(word, FusedProductHigh { subtract }, Sizes::OF_16_OR_32).signed().saturated()
}

fn dot(word: Word, m: Second) -> Option<Simd> {
    let lanes = word.lanes(Shape::Same, word.size(), Sizes::VECTOR_OF_32, m)?;
    Some(Simd::Dot { signed: !word.is_unsigned(), lanes: lanes.count, d: lanes.d, n: lanes.n, m })
}

pub fn three_different(word: Word) -> Option<Simd> {
    let (unsigned, upper) = (word.is_unsigned(), word.is_upper());
    let long = |op| row(word, op, Sizes::VECTOR_TO_32).shaped(Shape::Long { upper });
    let doubled = Row { sizes: Sizes::OF_16_OR_32, ..long(DoubledProduct).saturated() };
    let found = match word.bits(15, 12) {
        0 => long(Add),
        1 => long(Add).shaped(Shape::Wide { upper }),
        2 => long(Sub),
        3 => long(Sub).shaped(Shape::Wide { upper }),
        4 => long(AddHigh { round: unsigned }).shaped(Shape::Narrow { upper }),
        5 => long(Difference).accumulated(false),
        6 => long(SubHigh { round: unsigned }).shaped(Shape::Narrow { upper }),
        7 => long(Difference),
        8 | 10 => long(Multiply).accumulated(word.bit(13)),
        9 | 11 if !unsigned => doubled.accumulated(word.bit(13)),
        12 => long(Multiply),
        13 if !unsigned => doubled,
        14 if !unsigned && !word.is_scalar() && word.size() == 3 => {
            return Some(super::crypto::three(word, CryptoOp::Carryless { upper }));
        }
        14 if !unsigned => Row { sizes: Sizes::VECTOR_OF_8, ..long(Polynomial) },
        _ => return None,
    };
    found.finish(word, word.size(), word.second())
}

pub fn by_element(word: Word) -> Option<Simd> {
    let m = word.element(word.size())?;
    let long = Shape::Long { upper: word.is_upper() };
    let multiply = row(word, Multiply, Sizes::VECTOR_OF_16_OR_32);
    let doubled = row(word, DoubledProduct, Sizes::OF_16_OR_32).shaped(long).saturated();
    let found = match (word.is_unsigned(), word.bits(15, 12)) {
        (true, 0 | 4) => multiply.accumulated(word.bit(14)),
        (_, 2 | 6) => multiply.shaped(long).accumulated(word.bit(14)),
        (false, 3 | 7) => doubled.accumulated(word.bit(14)),
        (false, 8) => multiply,
        (_, 10) => multiply.shaped(long),
        (false, 11) => doubled,
        (false, 12 | 13) => {
            row(word, DoubledProductHigh { round: word.bit(12) }, Sizes::OF_16_OR_32).saturated()
        }
        (true, 13 | 15) => fused_high(word, word.bit(13)),
        (_, 14) => return dot(word, m),
        _ => return None,
    };
    found.finish(word, word.size(), m)
}

pub fn two_registers(word: Word) -> Option<Simd> {
    let (unsigned, size, upper) = (word.is_unsigned(), word.size(), word.is_upper());
    let row = |op, sizes| row(word, op, sizes);
    let compare = |relation| row(Compare(relation), Sizes::VECTOR_OR_64).signed();
    let narrow = |sizes| row(Move, sizes).shaped(Shape::Narrow { upper });
    let found = match (word.bits(16, 12), unsigned) {
        (2, _) => row(Add, Sizes::VECTOR_TO_32).shaped(Shape::LongPairs),
        (3, false) => row(AddMixed, Sizes::ANY).saturated().unsigned(),
        (3, true) => row(AddMixed, Sizes::ANY).saturated().signed(),
        (4, _) => row(if unsigned { LeadingZeros } else { LeadingSigns }, Sizes::VECTOR_TO_32),
        (5, false) => row(CountOnes, Sizes::VECTOR_OF_8),
        (5, true) if size == 0 => return row(Not, Sizes::VECTOR).finish(word, 2, Second::Value(0)),
        (5, true) if size == 1 => return row(ReverseBits, Sizes::VECTOR).finish(word, 0, Second::Value(0)),
        (6, _) => row(Add, Sizes::VECTOR_TO_32).shaped(Shape::LongPairs).accumulated(false),
        (7, _) => row(if unsigned { Negate } else { Abs }, Sizes::ANY).signed().saturated(),
        (8, false) => compare(Relation::Greater),
        (8, true) => compare(Relation::GreaterOrEqual),
        (9, false) => compare(Relation::Equal),
        (9, true) => compare(Relation::LessOrEqual),
        (10, false) => compare(Relation::Less),
        (11, _) => row(if unsigned { Negate } else { Abs }, Sizes::VECTOR_OR_64).signed(),
        (18, false) => narrow(Sizes::VECTOR_TO_32),
        (18, true) => narrow(Sizes::TO_32).saturated().signed(),
        (19, true) => {
            let widened = row(ShiftLeft, Sizes::VECTOR_TO_32).shaped(Shape::Long { upper });
            return widened.finish(word, size, Second::Value(8 << size));
        }
        (20, _) => narrow(Sizes::TO_32).saturated(),
        _ => return None,
    };
    found.finish(word, size, Second::Value(0))
}

/// `urecpe` and `ursqrte`, which are encoded among the floating-point instructions.
pub fn estimate(word: Word, size: u8) -> Option<Simd> {
    let op = if word.is_unsigned() { RootEstimate } else { ReciprocalEstimate };
    row(word, op, Sizes::VECTOR_OF_32).unsigned().finish(word, size, Second::Value(0))
}

pub fn reduce(word: Word) -> Option<Simd> {
    let found = match word.bits(16, 12) {
        3 => row(word, Add, Sizes::VECTOR_TO_32).shaped(Shape::LongReduce),
        10 => row(word, Max, Sizes::VECTOR_TO_32).shaped(Shape::Reduce),
        26 => row(word, Min, Sizes::VECTOR_TO_32).shaped(Shape::Reduce),
        27 if !word.is_unsigned() => row(word, Add, Sizes::VECTOR_OR_64).shaped(Shape::Reduce),
        _ => return None,
    };
    found.finish(word, word.size(), Second::Value(0))
}

pub fn shift(word: Word, size: u8) -> Option<Simd> {
    let (unsigned, upper, code) = (word.is_unsigned(), word.is_upper(), word.bits(15, 11));
    let row = |op, sizes| row(word, op, sizes);
    let narrow = |sizes| row(ShiftRight { round: word.bit(11) }, sizes).shaped(Shape::Narrow { upper });
    let found = match code {
        0 | 4 => row(ShiftRight { round: word.bit(13) }, Sizes::VECTOR_OR_64),
        2 | 6 => row(ShiftRight { round: word.bit(13) }, Sizes::VECTOR_OR_64).accumulated(false),
        8 if unsigned => row(ShiftRightInsert, Sizes::VECTOR_OR_64),
        10 => row(if unsigned { ShiftLeftInsert } else { ShiftLeft }, Sizes::VECTOR_OR_64),
        12 if unsigned => row(ShiftLeft, Sizes::ANY).saturated().signed(),
        14 => row(ShiftLeft, Sizes::ANY).saturated(),
        16 | 17 if unsigned => narrow(Sizes::TO_32).saturated().signed(),
        16 | 17 => narrow(Sizes::VECTOR_TO_32).unsigned(),
        18 | 19 => narrow(Sizes::TO_32).saturated(),
        20 => row(ShiftLeft, Sizes::VECTOR_TO_32).shaped(Shape::Long { upper }),
        _ => return None,
    };
    let (encoded, bits) = (u64::from(word.bits(22, 16)), 8 << size);
    let distance =
        if matches!(found.op, ShiftLeft | ShiftLeftInsert) { encoded - bits } else { 2 * bits - encoded };
    found.finish(word, size, Second::Value(distance))
}
