//! Scalar floating-point instructions, and conversions to and from the general registers.

use super::{Word, require};
use crate::float::{Format, Rounding};
use crate::insn::FloatOp::{self, *};
use crate::insn::{Condition, Fixed, Lanes, Second, Shape, Simd, width_bits};
use crate::registers::Flags;

pub fn decode(word: Word) -> Option<Simd> {
    require(!word.bit(29))?;
    if !word.bit(24) && !word.bit(21) {
        return fixed_point(word);
    }
    if !word.bit(24) && word.bits(15, 10) == 0 {
        return with_general(word);
    }
    require(!word.bit(31))?;
    let (size, d, n, m) = (precision(word.size())?, word.vector(0), word.vector(5), word.vector(16));
    if word.bit(24) {
        let op = Fused { negate_product: word.bit(21) != word.bit(15), negate_addend: word.bit(21) };
        return Some(Simd::Float(op, Lanes { a: word.vector(10), ..scalar(word, size, word.second()) }));
    }
    let (signaling, otherwise) = (word.bit(4), Flags::from_nzcv(word.small(3, 0)));
    match word.bits(11, 10) {
        1 => Some(Simd::Compare { size, n, m: Some(m), signaling, condition: word.condition(12), otherwise }),
        2 => Some(Simd::Float(two_sources(word)?, scalar(word, size, word.second()))),
        3 => Some(Simd::Select { size, condition: word.condition(12), d, n, m }),
        _ if word.bit(12) => (n == 0).then(|| Simd::Constant {
            d,
            value: Format::of_size(size).expand(word.small(20, 13)),
            full: false,
        }),
        _ if word.bit(13) => {
            require(word.bits(15, 14) == 0 && word.bits(2, 0) == 0)?;
            let m = (!word.bit(3)).then_some(m);
            Some(Simd::Compare { size, n, m, signaling, condition: Condition::ALWAYS, otherwise })
        }
        _ if word.bit(14) => one_source(word, size),
        _ => None,
    }
}

fn precision(code: u8) -> Option<u8> {
    [Some(2), Some(3), None, Some(1)][usize::from(code)]
}

fn scalar(word: Word, size: u8, m: Second) -> Lanes {
    Lanes { shape: Shape::Same, size, count: 1, d: word.vector(0), n: word.vector(5), m, a: word.vector(0) }
}

fn two_sources(word: Word) -> Option<FloatOp> {
    match word.bits(15, 12) {
        code @ 0..=3 => Some([Multiply, Divide, Add, Sub][code as usize]),
        4..=7 => Some(Extreme { max: !word.bit(12), numeric: word.bit(13) }),
        8 => Some(MultiplyNegated),
        _ => None,
    }
}

fn one_source(word: Word, size: u8) -> Option<Simd> {
    let op = match word.small(20, 15) {
        code @ 0..=3 => [Move, Abs, Negate, Root][usize::from(code)],
        code @ 4..=7 => {
            let to = precision(code - 4).filter(|&to| to != size)?;
            let (d, n) = (word.vector(0), word.vector(5));
            return Some(Simd::Convert { from: size, to, lanes: 1, upper: false, rounding: None, d, n });
        }
        code @ 8..=11 => Round { rounding: Some(Rounding::from_mode(code - 8)), exact: false },
        12 => Round { rounding: Some(Rounding::NearestAway), exact: false },
        code @ (14 | 15) => Round { rounding: None, exact: code == 14 },
        _ => return None,
    };
    Some(Simd::Float(op, scalar(word, size, Second::Value(0))))
}

fn fixed_point(word: Word) -> Option<Simd> {
    let fraction = 64 - word.small(15, 10);
    require(fraction <= width_bits(word.bit(31)))?;
    match word.bits(20, 17) {
        1 => from_general(word, fraction),
        12 => to_general(word, fraction, Rounding::TowardZero),
        _ => None,
    }
}

fn with_general(word: Word) -> Option<Simd> {
    let wide = word.bit(31);
    let (size, lane) = match (word.small(20, 19), word.bits(18, 16), word.size(), wide) {
        (mode, 0 | 1, _, _) => return to_general(word, 0, Rounding::from_mode(mode)),
        (0, 2 | 3, _, _) => return from_general(word, 0),
        (0, 4 | 5, _, _) => return to_general(word, 0, Rounding::NearestAway),
        (3, 6, 1, false) => return Some(Simd::ToJavaScript { d: word.destination(0), n: word.vector(5) }),
        (0, 6 | 7, 0, false) => (2, 0),
        (0, 6 | 7, 1, true) => (3, 0),
        (0, 6 | 7, 3, _) => (1, 0),
        (1, 6 | 7, 2, true) => (3, 1),
        _ => return None,
    };
    Some(match (word.bit(16), lane) {
        (false, _) => {
            Simd::Extract { size, lane, signed: false, wide, d: word.destination(0), n: word.vector(5) }
        }
        (true, 0) => Simd::Duplicate { size, lanes: 1, d: word.vector(0), n: word.source(5) },
        (true, _) => Simd::Insert { size, lane, d: word.vector(0), n: word.source(5) },
    })
}

fn to_general(word: Word, fraction: u8, rounding: Rounding) -> Option<Simd> {
    let (size, fixed) = (precision(word.size())?, Fixed { signed: !word.bit(16), fraction });
    Some(Simd::ToGeneral {
        size,
        wide: word.bit(31),
        fixed,
        rounding,
        d: word.destination(0),
        n: word.vector(5),
    })
}

fn from_general(word: Word, fraction: u8) -> Option<Simd> {
    let (size, fixed) = (precision(word.size())?, Fixed { signed: !word.bit(16), fraction });
    Some(Simd::FromGeneral { size, wide: word.bit(31), fixed, d: word.vector(0), n: word.source(5) })
}
