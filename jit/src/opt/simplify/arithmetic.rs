//! Sums, products, quotients and their like. Floating-point operations do not regroup, and keep the bits of
//! a NaN, so few of these rules are for them.

use super::rewriter::either_way;
use super::{Rewriter, Rule, basic, shifts};
use crate::ir::Binary::{self, *};
use crate::ir::Unary::{self, Abs, Negate, Not};
use crate::ir::{Condition, Constant, Facts, Op, Range, Type, Value, evaluate};

pub fn unary_rules(op: Unary) -> &'static [Rule] {
    match op {
        Negate => rules![undone, negated_difference],
        Not | Unary::ReverseBytes => rules![undone],
        Abs => rules![abs_of_known_sign, abs_ignores_sign],
        _ => &[],
    }
}

pub fn binary_rules(op: Binary) -> &'static [Rule] {
    match op {
        Add => rules![
            basic::neutral_operand,
            merge_constants,
            add_to_difference,
            add_negation,
            add_to_complement,
            add_back,
            shifts::rotation,
        ],
        Sub => rules![
            subtract_constant,
            subtract_from_zero,
            subtract_negation,
            subtract_from_constant,
            cancel_terms,
        ],
        Mul => rules![basic::neutral_operand, merge_constants, by_minus_one, multiply_by_power, double_float],
        Div => rules![basic::neutral_operand, by_minus_one, unsigned_by_power, exact_reciprocal],
        Rem => rules![small_dividend, unsigned_by_power],
        Min | Max => rules![decided_extreme, merge_constants],
        _ => &[],
    }
}

/// `-(-x)` and `~(~x)` are `x`, and so are its bytes reversed twice.
fn undone(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [inner] = cx.operands(value);
    (cx.op(inner) == cx.op(value)).then(|| cx.input(inner, 0))
}

/// `-(x - y)` is `y - x`.
fn negated_difference(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [x, y] = cx.as_binary(Sub, cx.input(value, 0)).filter(|_| cx.ty(value).is_integer())?;
    Some(cx.binary(Sub, y, x))
}

/// `abs x` is `x` or `-x`, for an integer of known sign.
fn abs_of_known_sign(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [x] = cx.operands(value);
    match cx.range(x) {
        _ if cx.ty(x).is_floating() => None,
        Range { min: 0.., .. } => Some(x),
        Range { max: ..=0, .. } => Some(cx.unary(Negate, x)),
        _ => None,
    }
}

/// `abs (-x)` and `abs (abs x)` are `abs x`.
fn abs_ignores_sign(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [inner] = cx.operands(value);
    cx.as_unary(Abs, inner)
        .map(|_| inner)
        .or_else(|| Some(cx.as_unary(Negate, inner)?).map(|x| cx.unary(Abs, x)))
}

/// `(x + a) + b` is `x + (a + b)`, and so for every operation on integers that regroups.
pub fn merge_constants(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (op, [inner, b]) = (cx.operator(value)?, cx.integer_operands(value)?);
    let [x, a] = cx.as_binary(op, inner)?;
    let merged = evaluate(Op::Binary(op), cx.ty(value), &[cx.as_constant(a)?, cx.as_constant(b)?])?;
    let merged = cx.constant(merged);
    Some(cx.binary(op, x, merged))
}

/// `(a - x) + b` is `(a + b) - x`.
fn add_to_difference(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (difference, b) = cx.as_with(Add, value)?;
    let [a, x] = cx.as_binary(Sub, difference)?;
    let total = cx.as_integer(a)?.wrapping_add(b);
    let total = cx.like(x, total);
    Some(cx.binary(Sub, total, x))
}

/// `x + -y` is `x - y`.
fn add_negation(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (x, y) = either_way(cx.integer_operands(value)?, |x, y| Some((x, cx.as_unary(Negate, y)?)))?;
    Some(cx.binary(Sub, x, y))
}

/// `~x + a` is `(a - 1) - x`.
fn add_to_complement(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (complement, a) = cx.as_with(Add, value)?;
    let x = cx.as_unary(Not, complement)?;
    let minuend = cx.like(x, a.wrapping_sub(1));
    Some(cx.binary(Sub, minuend, x))
}

/// `(x - y) + y` is `x`.
fn add_back(cx: &mut Rewriter, value: Value) -> Option<Value> {
    either_way(cx.integer_operands(value)?, |difference, added| {
        let [x, y] = cx.as_binary(Sub, difference)?;
        cx.are_same(y, added).then_some(x)
    })
}

/// `x - a` is `x + -a`, so that only sums need rules for constants.
fn subtract_constant(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (x, a) = cx.as_with(Sub, value)?;
    Some(cx.with(Add, x, a.wrapping_neg()))
}

/// `0 - x` is `-x`, and `-1 - x` is `~x`.
fn subtract_from_zero(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [a, x] = cx.operands(value);
    match cx.as_integer(a)? {
        0 => Some(cx.unary(Negate, x)),
        -1 => Some(cx.unary(Not, x)),
        _ => None,
    }
}

/// `x - -y` is `x + y`.
fn subtract_negation(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [x, negation] = cx.integer_operands(value)?;
    let y = cx.as_unary(Negate, negation)?;
    Some(cx.binary(Add, x, y))
}

/// `a - (x + b)` is `(a - b) - x`, and `a - (b - x)` is `x + (a - b)`.
fn subtract_from_constant(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [a, inner] = cx.operands(value);
    let a = cx.as_integer(a)?;
    if let Some((x, b)) = cx.as_with(Add, inner) {
        let minuend = cx.like(x, a.wrapping_sub(b));
        return Some(cx.binary(Sub, minuend, x));
    }
    let [b, x] = cx.as_binary(Sub, inner)?;
    let difference = a.wrapping_sub(cx.as_integer(b)?);
    Some(cx.with(Add, x, difference))
}

/// `x - x` is `0`; `(x + y) - x` and `x - (x - y)` are `y`; `x - (x + y)` and `(x - y) - x` are `-y`.
fn cancel_terms(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [left, right] = cx.integer_operands(value)?;
    if cx.are_same(left, right) {
        return Some(cx.like(left, 0));
    }
    let other_term =
        |sum, x| either_way(cx.as_binary(Add, sum)?, |term, y| cx.are_same(term, x).then_some(y));
    let subtracted = |difference, x| {
        cx.as_binary(Sub, difference).filter(|terms| cx.are_same(terms[0], x)).map(|terms| terms[1])
    };
    if let Some(y) = other_term(left, right).or_else(|| subtracted(right, left)) {
        return Some(y);
    }
    let y = other_term(right, left).or_else(|| subtracted(left, right))?;
    Some(cx.unary(Negate, y))
}

/// `x * -1` and `x / -1` are `-x`.
fn by_minus_one(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [x, y] = cx.operands(value);
    (cx.as_integer(y)? == -1).then(|| cx.unary(Negate, x))
}

/// The logarithm of a number that is a positive power of two.
pub fn exponent_of(number: i64) -> Option<i64> {
    (number > 0 && number.count_ones() == 1).then(|| number.ilog2().into())
}

/// `x * 8` is `x << 3`. The back end knows the other cheap factors.
fn multiply_by_power(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (x, factor) = cx.as_with(Mul, value)?;
    Some(cx.with(Binary::Shl, x, exponent_of(factor)?))
}

/// `x * 2.0` is `x + x`.
fn double_float(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [x, factor] = cx.operands(value);
    [Constant::float(2.0), Constant::double(2.0)]
        .contains(&cx.as_constant(factor)?)
        .then(|| cx.binary(Add, x, x))
}

/// `x / 8` is `x >> 3` and `x % 8` is `x & 7`, if `x` is not negative.
pub fn unsigned_by_power(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (op, [x, divisor]) = (cx.operator(value)?, cx.operands(value));
    let exponent = exponent_of(cx.as_integer(divisor)?).filter(|_| cx.range(x).min >= 0)?;
    Some(if op == Div { cx.with(Shr, x, exponent) } else { cx.with(And, x, (1 << exponent) - 1) })
}

/// `x / 8.0` is `x * 0.125`: the reciprocal of a power of two is exact, unless it is out of range.
fn exact_reciprocal(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let ([x, divisor], ty) = (cx.operands(value), cx.ty(value));
    let is_power = |constant| match constant {
        Constant::Float(bits) => f32::from_bits(bits).is_normal() && bits << 9 == 0,
        Constant::Double(bits) => f64::from_bits(bits).is_normal() && bits << 12 == 0,
        _ => false,
    };
    let divisor = cx.as_constant(divisor).filter(|&divisor| is_power(divisor))?;
    let one = if ty == Type::Float { Constant::float(1.0) } else { Constant::double(1.0) };
    let reciprocal =
        evaluate(Op::Binary(Div), ty, &[one, divisor]).filter(|&reciprocal| is_power(reciprocal))?;
    let reciprocal = cx.constant(reciprocal);
    Some(cx.binary(Mul, x, reciprocal))
}

/// `x % a` is `x`, if `x` is from 0 to below `a`.
fn small_dividend(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (x, divisor) = cx.as_with(Rem, value)?;
    (cx.range(x).min >= 0 && cx.range(x).max < divisor).then_some(x)
}

/// `min x, y` is `x`, if that is known to be no greater.
fn decided_extreme(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let condition =
        if cx.operator(value)? == Min { Condition::LessOrEqual } else { Condition::GreaterOrEqual };
    let (kept, dropped) =
        either_way(cx.integer_operands(value)?, |x, y| cx.decide(condition, x, y)?.then_some((x, y)))?;
    // The other's range may hold only here, and then an access that relies on the result must stay here.
    let (is_free, at) = (cx.as_constant(dropped).is_some() || kept == dropped, cx.at);
    Some(if is_free { kept } else { cx.refine(at, kept, Facts::NONE) })
}
