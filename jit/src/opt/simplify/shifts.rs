//! Shifts and rotations.

use dalvik_abi::Storage;

use super::rewriter::either_way;
use super::{Rewriter, Rule, basic};
use crate::ir::Binary::*;
use crate::ir::{Op, Type, Unary, Value};

pub const RULES: &[Rule] = rules![basic::neutral_operand, masked_distance, merge_shifts, left_then_right];

fn bits(cx: &Rewriter, value: Value) -> i64 {
    cx.ty(value).bits().into()
}

/// `x << (n & 31)` is `x << n`, and `x << 33` is `x << 1`: a shift masks its distance anyway.
fn masked_distance(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (op, [x, distance], used) = (cx.operator(value)?, cx.operands(value), bits(cx, value) - 1);
    if let Some(distance) = cx.as_integer(distance) {
        return (distance & used != distance).then(|| cx.with(op, x, distance & used));
    }
    let (distance, mask) = cx.as_with(And, distance)?;
    (mask & used == used).then(|| cx.binary(op, x, distance))
}

/// `(x << a) << b` is `x << (a + b)`, or what is left once all the bits have gone.
fn merge_shifts(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (op, bits) = (cx.operator(value)?, bits(cx, value));
    let (inner, b) = cx.as_with(op, value)?;
    let (x, a) = cx.as_with(op, inner)?;
    let total = (a & (bits - 1)) + b;
    Some(match op {
        Shl | Ushr if total >= bits => cx.like(x, 0),
        Shr => cx.with(op, x, total.min(bits - 1)),
        _ => cx.with(op, x, total),
    })
}

/// `(x << 24) >>> 24` is `x & 255`, and `(x << 24) >> 24` is `(byte) x`.
fn left_then_right(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let op = cx.operator(value)?;
    let (inner, distance) = cx.as_with(op, value)?;
    let (x, _) = cx.as_with(Shl, inner).filter(|&(_, left)| left == distance)?;
    match (op, cx.ty(x), distance) {
        (Ushr, ty, _) => Some(cx.with(And, x, (u64::MAX >> (64 - ty.bits()) >> distance) as i64)),
        (Shr, Type::Int, 24) => Some(cx.emit(Op::Narrow(Storage::Byte), Type::Int, &[x])),
        (Shr, Type::Int, 16) => Some(cx.emit(Op::Narrow(Storage::Short), Type::Int, &[x])),
        _ => None,
    }
}

/// `(x >> 24) & 255` is `x >>> 24`.
pub fn mask_of_sign_bits(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let ((shifted, mask), bits) = (cx.as_with(And, value)?, bits(cx, value));
    let (x, distance) = cx.as_with(Shr, shifted).filter(|(_, distance)| (1..bits).contains(distance))?;
    (mask as u64 == (1 << (bits - distance)) - 1).then(|| cx.with(Ushr, x, distance))
}

/// `x >>> n | x << -n` is `x` rotated right by `n`. So is the sum or the `xor`, if `n` is not 0.
pub fn rotation(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (is_or, used) = (cx.operator(value)? == Or, bits(cx, value) - 1);
    let is_negation = |negated, distance| {
        let is_from_width = |[width, x]: [Value; 2]| {
            x == distance && cx.as_integer(width).is_some_and(|width| width & used == 0)
        };
        (cx.as_unary(Unary::Negate, negated) == Some(distance)
            || cx.as_binary(Sub, negated).is_some_and(is_from_width))
        .then_some(())
    };
    let (x, distance) = either_way(cx.operands(value), |low, high| {
        let ([x, right], [same, left]) = (cx.as_binary(Ushr, low)?, cx.as_binary(Shl, high)?);
        let are_opposite = match cx.as_integer(right).zip(cx.as_integer(left)) {
            Some((right, left)) => (right + left) & used == 0 && right & used != 0,
            None => is_or && either_way([right, left], is_negation).is_some(),
        };
        (x == same && are_opposite).then_some((x, right))
    })?;
    Some(cx.binary(RotateRight, x, distance))
}
