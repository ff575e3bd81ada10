//! Floating-point lanes.

use super::{build, lane};
use crate::Registers;
use crate::float::Fpu;
use crate::insn::{Extend, FloatOp, Lanes, Relation, Shape};

pub fn run(regs: &mut Registers, op: FloatOp, lanes: &Lanes) {
    let Lanes { size, count, .. } = *lanes;
    let ((n, m), addends) = (regs.operands(lanes, size), regs.vector(lanes.a));
    let result = regs.with_fpu(size, |fpu| {
        let mut apply = |a, b, addend| apply(fpu, op, size, a, b, addend);
        if lanes.shape != Shape::Reduce {
            return build(size, count, |at| {
                apply(lane(n, size, at), lane(m, size, at), lane(addends, size, at))
            });
        }
        // By halves, which decides the NaN that wins.
        (1..=count.ilog2()).fold(n, |rest, level| {
            build(size, count >> level, |at| apply(lane(rest, size, 2 * at), lane(rest, size, 2 * at + 1), 0))
        })
    });
    regs.set_vector(lanes.d, result);
}

fn apply(fpu: &mut Fpu, op: FloatOp, size: u8, a: u64, b: u64, addend: u64) -> u64 {
    match op {
        FloatOp::Add => fpu.add(a, b, false),
        FloatOp::Sub => fpu.add(a, b, true),
        FloatOp::Multiply => fpu.multiply(a, b, false),
        FloatOp::MultiplyExtended => fpu.multiply(a, b, true),
        FloatOp::MultiplyNegated => {
            let product = fpu.multiply(a, b, false);
            fpu.negate(product)
        }
        FloatOp::Divide => fpu.divide(a, b),
        FloatOp::Difference => {
            let difference = fpu.add(a, b, true);
            fpu.abs(difference)
        }
        FloatOp::Extreme { max, numeric } => fpu.extreme(a, b, max, numeric),
        FloatOp::Fused { negate_product, negate_addend } => {
            let addend = if negate_addend { fpu.negate(addend) } else { addend };
            fpu.fused(addend, if negate_product { fpu.negate(a) } else { a }, b)
        }
        FloatOp::ReciprocalStep => fpu.newton_step(a, b, false),
        FloatOp::RootStep => fpu.newton_step(a, b, true),
        FloatOp::Compare(relation) => compare(fpu, relation, a, b),
        FloatOp::CompareMagnitudes(relation) => compare(fpu, relation, fpu.abs(a), fpu.abs(b)),
        FloatOp::Move => a,
        FloatOp::Abs => fpu.abs(a),
        FloatOp::Negate => fpu.negate(a),
        FloatOp::Root => fpu.root(a),
        FloatOp::Round { rounding, exact } => {
            fpu.round_to_integer(a, rounding.unwrap_or(fpu.rounding()), exact)
        }
        FloatOp::ToFixed(fixed, rounding) => fpu.encode_fixed(a, fixed, 8 << size, rounding),
        FloatOp::FromFixed(fixed) => fpu.decode_fixed(Extend { signed: fixed.signed, size }.apply(a), fixed),
        FloatOp::ReciprocalEstimate => fpu.reciprocal_estimate(a),
        FloatOp::RootEstimate => fpu.root_estimate(a),
        FloatOp::ReciprocalExponent => fpu.reciprocal_exponent(a),
    }
}

fn compare(fpu: &mut Fpu, relation: Relation, a: u64, b: u64) -> u64 {
    let order = fpu.compare(a, b, relation != Relation::Equal);
    if order.is_some_and(|order| relation.holds(order)) { u64::MAX } else { 0 }
}
