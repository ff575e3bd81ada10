//! Integer lanes. Each result is found exactly, and then wraps or saturates.

use super::{build, lane};
use crate::Registers;
use crate::float::{status, unsigned_reciprocal, unsigned_root};
use crate::insn::{Accumulate, Arithmetic, IntegerOp, Lanes, Overflow, Shape};

pub fn run(regs: &mut Registers, op: IntegerOp, arithmetic: Arithmetic, lanes: &Lanes) {
    let Lanes { shape, size, count, .. } = *lanes;
    let (n_size, m_size, result_size) = match shape {
        Shape::Same | Shape::Pairs | Shape::Reduce => (size, size, size),
        Shape::Long { .. } | Shape::LongPairs | Shape::LongReduce => (size, size, size + 1),
        Shape::Wide { .. } => (size + 1, size, size + 1),
        Shape::Narrow { .. } => (size + 1, size + 1, size),
    };
    let ((n, m), old) = (regs.operands(lanes, m_size), regs.vector(lanes.a));
    let mut unit = Unit { op, overflow: arithmetic.overflow, bits: 8 << result_size, saturated: false };
    let read = |vector, size, at| extended(vector, size, at, arithmetic.signed);
    let result = if matches!(shape, Shape::Reduce | Shape::LongReduce) {
        let total = (1..count).fold(read(n, size, 0), |total, at| unit.exact(total, read(n, size, at), 0));
        build(result_size, 1, |_| total as u64)
    } else {
        let old_is_signed = arithmetic.overflow == Overflow::Saturate { signed: true };
        build(result_size, count, |at| {
            let old = extended(old, result_size, at, old_is_signed);
            let value = unit.exact(read(n, n_size, at), read(m, m_size, at), old);
            unit.fit(match arithmetic.accumulate {
                Accumulate::No => value,
                Accumulate::Add => old + value,
                Accumulate::Subtract => old - value,
            }) as u64
        })
    };
    regs.set_narrowed(lanes.d, result, shape == Shape::Narrow { upper: true });
    if unit.saturated {
        regs.raise(status::SATURATED);
    }
}

#[inline(always)]
fn extended(vector: u128, size: u8, at: u8, signed: bool) -> i128 {
    let (value, unused) = (lane(vector, size, at), 64 - (8 << size));
    if signed { ((value << unused) as i64 >> unused).into() } else { value.into() }
}

struct Unit {
    op: IntegerOp,
    overflow: Overflow,
    /// Of a lane of the result.
    bits: u32,
    saturated: bool,
}

impl Unit {
    #[inline]
    fn fit(&mut self, value: i128) -> i128 {
        let Overflow::Saturate { signed } = self.overflow else { return value };
        let lowest = if signed { -1 << (self.bits - 1) } else { 0 };
        let fitted = value.clamp(lowest, lowest + (1 << self.bits) - 1);
        self.saturated |= fitted != value;
        fitted
    }

    #[inline]
    fn exact(&mut self, a: i128, b: i128, old: i128) -> i128 {
        let bits = self.bits;
        let select = |mask: i128, set: i128, clear: i128| set & mask | clear & !mask;
        match self.op {
            IntegerOp::Add => a + b,
            IntegerOp::Sub => a - b,
            IntegerOp::Multiply => a * b,
            IntegerOp::Difference => (a - b).abs(),
            IntegerOp::Min => a.min(b),
            IntegerOp::Max => a.max(b),
            IntegerOp::HalvedAdd { round } => shift_right(a + b, 1, round),
            IntegerOp::HalvedSub => (a - b) >> 1,
            IntegerOp::AddHigh { round } => shift_right(a + b, bits, round),
            IntegerOp::SubHigh { round } => shift_right(a - b, bits, round),
            IntegerOp::AddMixed => old + a,
            IntegerOp::DoubledProduct => self.fit(2 * a * b),
            IntegerOp::DoubledProductHigh { round } => shift_right(2 * a * b, bits, round),
            IntegerOp::FusedProductHigh { subtract } => {
                shift_right((old << bits) + if subtract { -2 * a * b } else { 2 * a * b }, bits, true)
            }
            IntegerOp::Polynomial => super::crypto::carryless(a as u8 as u64, b as u8 as u64) as i128,
            IntegerOp::Compare(relation) => -i128::from(relation.holds(a.cmp(&b))),
            IntegerOp::AnyBits => -i128::from(a & b != 0),
            IntegerOp::And => a & b,
            IntegerOp::AndNot => a & !b,
            IntegerOp::Or => a | b,
            IntegerOp::OrNot => a | !b,
            IntegerOp::Xor => a ^ b,
            IntegerOp::SelectByDestination => select(old, a, b),
            IntegerOp::InsertWhere { set } => select(if set { b } else { !b }, a, old),
            IntegerOp::ShiftLeft => a << b,
            IntegerOp::ShiftRight { round } => shift_right(a, b as u32, round),
            IntegerOp::ShiftByLane { round } => match b as i8 {
                distance @ 0..64 => a << distance,
                // Too large for any lane, and with no low bits.
                64.. => a.signum() << 64,
                distance => shift_right(a, u32::from(distance.unsigned_abs()).min(66), round),
            },
            IntegerOp::ShiftLeftInsert => select(-1 << b, a << b, old),
            IntegerOp::ShiftRightInsert => select(((1 << bits) - 1) >> b, a >> b, old),
            IntegerOp::Move => a,
            IntegerOp::Abs => a.abs(),
            IntegerOp::Negate => -a,
            IntegerOp::Not => !a,
            IntegerOp::LeadingZeros => (a.leading_zeros() - (128 - bits)).into(),
            IntegerOp::LeadingSigns => ((a ^ a >> 127).leading_zeros() - (129 - bits)).into(),
            IntegerOp::CountOnes => (a as u8).count_ones().into(),
            IntegerOp::ReverseBits => (a as u8).reverse_bits().into(),
            IntegerOp::ReciprocalEstimate => unsigned_reciprocal(a as u32).into(),
            IntegerOp::RootEstimate => unsigned_root(a as u32).into(),
        }
    }
}

#[inline(always)]
fn shift_right(value: i128, distance: u32, round: bool) -> i128 {
    (value + (i128::from(round) << (distance - 1))) >> distance
}
