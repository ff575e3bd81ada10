//! Instructions that only move lanes. Most of them become a shuffle of bytes.

use super::{Sizes, Word, require};
use crate::float::Format;
use crate::insn::{Accumulate, Arithmetic, IntegerOp, Overflow, Second, Shape, Simd, ZERO_BYTE, repeat};

/// `source` gives for each of `lanes` the one that it takes, counting through all of `n` and then `m`.
fn shuffle(word: Word, [n, m]: [u8; 2], size: u8, lanes: u8, source: impl Fn(u8) -> u8) -> Simd {
    let mut pattern = [ZERO_BYTE; 16];
    for byte in 0..lanes << size {
        pattern[usize::from(byte)] = source(byte >> size) << size | byte & ((1 << size) - 1);
    }
    Simd::Shuffle { d: word.vector(0), n, m, pattern }
}

pub fn copy(word: Word) -> Option<Simd> {
    let size = word.bits(20, 16).trailing_zeros() as u8;
    require(size < 4)?;
    let (lane, d, n, full) =
        (word.small(20, 16) >> (size + 1), word.vector(0), word.vector(5), word.is_full());
    let lanes = || Some(word.lanes(Shape::Same, size, Sizes::ANY, Second::Value(0))?.count);
    let extract = |signed| Simd::Extract { size, lane, signed, wide: full, d: word.destination(0), n };
    match (word.is_unsigned(), word.small(14, 11)) {
        (false, 0) => Some(shuffle(word, [n, n], size, lanes()?, |_| lane)),
        _ if word.is_scalar() => None,
        (false, 1) => Some(Simd::Duplicate { size, lanes: lanes()?, d, n: word.source(5) }),
        (false, 3) if full => Some(Simd::Insert { size, lane, d, n: word.source(5) }),
        (false, 5) if size < 2 + u8::from(full) => Some(extract(true)),
        (false, 7) if full == (size == 3) => Some(extract(false)),
        (true, from) if full => {
            let inserted = (16 + from) >> size;
            Some(shuffle(word, [d, n], size, 16 >> size, |at| if at == lane { inserted } else { at }))
        }
        _ => None,
    }
}

pub fn rearrange(word: Word) -> Option<Simd> {
    let (sources, bytes) = ([word.vector(5), word.vector(16)], word.vector_bytes());
    match (word.is_unsigned(), word.bit(11), word.size()) {
        (true, _, 0) => {
            let start = word.small(14, 11);
            require(start < bytes)?;
            Some(shuffle(word, sources, 0, bytes, |at| (start + at) / bytes * 16 + (start + at) % bytes))
        }
        (false, false, 0) => {
            let (d, [n, m]) = (word.vector(0), sources);
            Some(Simd::Lookup {
                d,
                n,
                m,
                registers: word.small(14, 13) + 1,
                lanes: bytes,
                keep: word.bit(12),
            })
        }
        (false, true, size) => {
            let (lanes, part, kind) = (bytes >> size, word.small(14, 14), word.bits(13, 12));
            require(lanes > 1 && kind != 0)?;
            Some(shuffle(word, sources, size, lanes, |at| {
                let (register, lane) = match kind {
                    1 => ((2 * at + part) / lanes, (2 * at + part) % lanes), // uzp
                    2 => (at % 2, at - at % 2 + part),                       // trn
                    _ => (at % 2, at / 2 + part * lanes / 2),                // zip
                };
                register * (16 >> size) + lane
            }))
        }
        _ => None,
    }
}

pub fn reverse(word: Word) -> Option<Simd> {
    let (group, size) = (3 - (word.small(12, 12) << 1 | word.small(29, 29)), word.size());
    require(!word.is_scalar() && size < group)?;
    let last = (1 << (group - size)) - 1;
    Some(shuffle(word, [word.vector(5); 2], size, word.vector_bytes() >> size, |at| at ^ last))
}

pub fn constant(word: Word) -> Option<Simd> {
    let (byte, mode, op) = (word.small(18, 16) << 5 | word.small(9, 5), word.small(15, 12), word.bit(29));
    require(!word.is_scalar() && (!word.bit(11) || mode == 15 && !op))?;
    let bits = u64::from(byte);
    let (size, lane) = match (mode, op) {
        (0..=7, _) => (2, bits << (8 * (mode >> 1))),
        (8..=11, _) => (1, bits << (8 * (mode >> 1 & 1))),
        (12, _) => (2, bits << 8 | 0xff),
        (13, _) => (2, bits << 16 | 0xffff),
        (14, false) => (0, bits),
        (14, true) => (3, (0..8).map(|bit| ((bits >> bit & 1) * 0xff) << (8 * bit)).sum()),
        (_, false) if word.bit(11) => (1, Format::HALF.expand(byte)),
        (_, false) => (2, Format::SINGLE.expand(byte)),
        (_, true) => word.is_full().then(|| (3, Format::DOUBLE.expand(byte)))?,
    };
    let d = word.vector(0);
    if mode < 12 && mode & 1 != 0 {
        let arithmetic = Arithmetic { signed: false, accumulate: Accumulate::No, overflow: Overflow::Wrap };
        let mut lanes = word.lanes(Shape::Same, size, Sizes::VECTOR, Second::Value(lane))?;
        lanes.n = d;
        return Some(Simd::Integer(if op { IntegerOp::AndNot } else { IntegerOp::Or }, arithmetic, lanes));
    }
    let value = repeat(lane, size);
    Some(Simd::Constant { d, value: if op && mode < 14 { !value } else { value }, full: word.is_full() })
}
