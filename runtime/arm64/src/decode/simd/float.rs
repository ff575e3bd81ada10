//! Advanced SIMD's floating-point arithmetic.

use super::{Sizes, Word, integer, require};
use crate::float::Rounding;
use crate::insn::FloatOp::*;
use crate::insn::{Fixed, Relation, Second, Shape, Simd};

pub fn three_same(word: Word, size: u8) -> Option<Simd> {
    let (unsigned, other) = (word.is_unsigned(), word.bit(23));
    let extreme = |numeric| Extreme { max: !other, numeric };
    let relation = if other { Relation::Greater } else { Relation::GreaterOrEqual };
    let (op, shape, sizes) = match (unsigned, other, word.bits(13, 11)) {
        (_, _, code @ (0 | 6)) => {
            (extreme(code == 0), if unsigned { Shape::Pairs } else { Shape::Same }, Sizes::VECTOR)
        }
        (false, _, 1) => (Fused { negate_product: other, negate_addend: false }, Shape::Same, Sizes::VECTOR),
        (false, _, 2) => (if other { Sub } else { Add }, Shape::Same, Sizes::VECTOR),
        (false, false, 3) => (MultiplyExtended, Shape::Same, Sizes::ANY),
        (false, false, 4) => (Compare(Relation::Equal), Shape::Same, Sizes::ANY),
        (false, _, 7) => (if other { RootStep } else { ReciprocalStep }, Shape::Same, Sizes::ANY),
        (true, false, 2) => (Add, Shape::Pairs, Sizes::VECTOR),
        (true, true, 2) => (Difference, Shape::Same, Sizes::ANY),
        (true, false, 3) => (Multiply, Shape::Same, Sizes::VECTOR),
        (true, _, 4) => (Compare(relation), Shape::Same, Sizes::ANY),
        (true, _, 5) => (CompareMagnitudes(relation), Shape::Same, Sizes::ANY),
        (true, false, 7) => (Divide, Shape::Same, Sizes::VECTOR),
        _ => return None,
    };
    Some(Simd::Float(op, word.lanes(shape, size, sizes, word.second())?))
}

pub fn by_element(word: Word) -> Option<Simd> {
    let size = [Some(1), None, Some(2), Some(3)][usize::from(word.size())]?;
    let op = match (word.is_unsigned(), word.bits(15, 12)) {
        (false, 9) => Multiply,
        (true, 9) => MultiplyExtended,
        (false, _) => Fused { negate_product: word.bit(14), negate_addend: false },
        _ => return None,
    };
    Some(Simd::Float(op, word.lanes(Shape::Same, size, Sizes::ANY, word.element(size)?)?))
}

pub fn two_registers(word: Word, size: u8) -> Option<Simd> {
    let unsigned = word.is_unsigned();
    let integer = Fixed { signed: !unsigned, fraction: 0 };
    let round = |rounding| (Round { rounding: Some(rounding), exact: false }, Sizes::VECTOR);
    let convert = |rounding| (ToFixed(integer, rounding), Sizes::ANY);
    let (op, sizes) = match (word.bits(16, 12), word.bit(23), unsigned) {
        (12, true, false) => (Compare(Relation::Greater), Sizes::ANY),
        (12, true, true) => (Compare(Relation::GreaterOrEqual), Sizes::ANY),
        (13, true, false) => (Compare(Relation::Equal), Sizes::ANY),
        (13, true, true) => (Compare(Relation::LessOrEqual), Sizes::ANY),
        (14, true, false) => (Compare(Relation::Less), Sizes::ANY),
        (15, true, _) => (if unsigned { Negate } else { Abs }, Sizes::VECTOR),
        (22 | 23, false, _) if size > 1 => return change_precision(word, size),
        (24, false, false) => round(Rounding::NearestEven),
        (24, false, true) => round(Rounding::NearestAway),
        (24, true, false) => round(Rounding::Up),
        (25, false, false) => round(Rounding::Down),
        (25, true, false) => round(Rounding::TowardZero),
        (25, quiet, true) => (Round { rounding: None, exact: !quiet }, Sizes::VECTOR),
        (26, false, _) => convert(Rounding::NearestEven),
        (26, true, _) => convert(Rounding::Up),
        (27, false, _) => convert(Rounding::Down),
        (27, true, _) => convert(Rounding::TowardZero),
        (28, false, _) => convert(Rounding::NearestAway),
        (28, true, _) => return integer::estimate(word, size),
        (29, false, _) => (FromFixed(integer), Sizes::ANY),
        (29, true, _) => (if unsigned { RootEstimate } else { ReciprocalEstimate }, Sizes::ANY),
        (31, true, false) if word.is_scalar() => (ReciprocalExponent, Sizes::ANY),
        (31, true, true) => (Root, Sizes::VECTOR),
        _ => return None,
    };
    Some(Simd::Float(op, word.lanes(Shape::Same, size, sizes, Second::Value(0))?))
}

fn change_precision(word: Word, larger: u8) -> Option<Simd> {
    let (widen, odd) = (word.bit(12), word.is_unsigned());
    require(if odd { !widen && larger == 3 } else { !word.is_scalar() })?;
    let (from, to) = if widen { (larger - 1, larger) } else { (larger, larger - 1) };
    let (lanes, rounding) = (if word.is_scalar() { 1 } else { 16 >> larger }, odd.then_some(Rounding::Odd));
    Some(Simd::Convert {
        from,
        to,
        lanes,
        upper: word.is_upper(),
        rounding,
        d: word.vector(0),
        n: word.vector(5),
    })
}

pub fn reduce(word: Word) -> Option<Simd> {
    let size = if word.is_unsigned() { 2 + word.small(22, 22) } else { (!word.bit(22)).then_some(1)? };
    let op = match word.bits(16, 12) {
        code @ (12 | 15) => Extreme { max: !word.bit(23), numeric: code == 12 },
        13 if word.is_scalar() && !word.bit(23) => Add,
        _ => return None,
    };
    Some(Simd::Float(op, word.lanes(Shape::Reduce, size, Sizes::ANY, Second::Value(0))?))
}

pub fn fixed_point(word: Word, size: u8) -> Option<Simd> {
    require(size > 0)?;
    let fixed = Fixed { signed: !word.is_unsigned(), fraction: (16 << size) - word.small(22, 16) };
    let op = match word.bits(15, 11) {
        28 => FromFixed(fixed),
        31 => ToFixed(fixed, Rounding::TowardZero),
        _ => return None,
    };
    Some(Simd::Float(op, word.lanes(Shape::Same, size, Sizes::ANY, Second::Value(0))?))
}
