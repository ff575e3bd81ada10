//! `and`, `or` and `xor`.

use super::arithmetic::merge_constants;
use super::rewriter::either_way;
use super::{Rewriter, Rule, basic, conditions, conversions, shifts};
use crate::ir::Binary::{self, *};
use crate::ir::Unary::Not;
use crate::ir::Value;

pub fn rules(op: Binary) -> &'static [Rule] {
    match op {
        And => rules![
            basic::neutral_operand,
            with_itself,
            merge_constants,
            needless_mask,
            shifts::mask_of_sign_bits,
            conversions::mask_of_narrowed,
            absorption,
            de_morgan,
        ],
        Or => rules![
            basic::neutral_operand,
            with_itself,
            with_all_ones,
            merge_constants,
            absorption,
            de_morgan,
            shifts::rotation
        ],
        _ => rules![
            basic::neutral_operand,
            with_itself,
            with_all_ones,
            merge_constants,
            conditions::negated_comparison,
            cancel_xor,
            de_morgan,
            shifts::rotation,
        ],
    }
}

/// `x & x` and `x | x` are `x`, and `x ^ x` is `0`; `x & ~x` is `0`, and `x | ~x` and `x ^ ~x` are `-1`.
fn with_itself(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (op, [x, y]) = (cx.operator(value)?, cx.operands(value));
    if x == y {
        return Some(if op == Xor { cx.like(x, 0) } else { x });
    }
    either_way([x, y], |x, complement| (cx.as_unary(Not, complement)? == x).then_some(()))?;
    Some(cx.like(x, if op == And { 0 } else { -1 }))
}

/// `x | -1` is `-1`, and `x ^ -1` is `~x`.
fn with_all_ones(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (op, [x, ones]) = (cx.operator(value)?, cx.operands(value));
    (cx.as_integer(ones)? == -1).then(|| if op == Or { ones } else { cx.unary(Not, x) })
}

/// `x & 255` is `x`, if that is from 0 to 255.
fn needless_mask(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (x, mask) = cx.as_with(And, value)?;
    let range = cx.range(x);
    (range.min >= 0 && mask.trailing_ones() >= 64 - range.max.leading_zeros()).then_some(x)
}

/// `x & (x | y)` and `x | (x & y)` are `x`.
fn absorption(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let dual = if cx.operator(value)? == And { Or } else { And };
    either_way(cx.operands(value), |x, other| cx.as_binary(dual, other)?.contains(&x).then_some(x))
}

/// `(x ^ y) ^ y` is `x`.
fn cancel_xor(cx: &mut Rewriter, value: Value) -> Option<Value> {
    either_way(cx.operands(value), |inner, other| {
        either_way(cx.as_binary(Xor, inner)?, |x, y| (y == other).then_some(x))
    })
}

/// `~x & ~y` is `~(x | y)`, `~x | ~y` is `~(x & y)`, and `~x ^ ~y` is `x ^ y`.
fn de_morgan(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [x, y] = cx.operands(value);
    let (x, y) = (cx.as_unary(Not, x)?, cx.as_unary(Not, y)?);
    let dual = match cx.operator(value)? {
        And => Or,
        Or => And,
        _ => return Some(cx.binary(Xor, x, y)),
    };
    let both = cx.binary(dual, x, y);
    Some(cx.unary(Not, both))
}
