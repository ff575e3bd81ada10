//! Conditions, which comparisons, selects, branches and guards all have.
//!
//! A negated test needs no rule for its branch: negation is a test against 0, which becomes the opposite
//! condition, and the successors stay as they are.

use std::cmp::Ordering;

use super::arithmetic::exponent_of;
use super::{Rewriter, Rule, basic, checks, types};
use crate::ir::Binary::{And, Max, Min, Rem, Sub, Ushr, Xor};
use crate::ir::Condition::{self, *};
use crate::ir::{Check, Constant, Op, Range, Type, Unary, Value, holds};

/// The rules for any condition, between those that are for one operation.
macro_rules! with_rules_for_tests {
    ($first:path $(, $last:path)*) => {
        rules![
            $first,
            test_of_choice,
            test_of_three_way,
            test_of_boolean,
            test_of_difference,
            test_of_remainder,
            test_of_high_bits,
            test_of_widened,
            types::test_of_mirrors,
            $($last),*
        ]
    };
}

pub const COMPARE: &[Rule] = with_rules_for_tests![basic::decided_comparison, boolean_itself];
pub const SELECT: &[Rule] =
    with_rules_for_tests![basic::decided_comparison, same_choices, boolean_choice, extreme, absolute];
pub const BRANCH: &[Rule] = with_rules_for_tests![basic::decided_branch];
pub const GUARD: &[Rule] = with_rules_for_tests![basic::passing_check, checks::failing_check];

impl Rewriter<'_> {
    #[inline]
    pub(super) fn as_test(&self, value: Value) -> Option<(Condition, Value, Value)> {
        match self.op(value) {
            Op::Compare(condition)
            | Op::Select(condition)
            | Op::Branch(condition)
            | Op::Check(Check::Holds(condition), _) => {
                Some((condition, self.input(value, 0), self.input(value, 1)))
            }
            _ => None,
        }
    }

    /// Matches a test against a constant integer.
    #[inline]
    fn as_test_against(&self, value: Value) -> Option<(Condition, Value, i64)> {
        let (condition, x, y) = self.as_test(value)?;
        Some((condition, x, self.as_integer(y)?))
    }

    /// Gives an instruction an equivalent condition, and returns what stands for it.
    pub(super) fn retest(&mut self, value: Value, condition: Condition, x: Value, y: Value) -> Option<Value> {
        let op = match self.op(value) {
            Op::Compare(_) => Op::Compare(condition),
            Op::Select(_) => Op::Select(condition),
            Op::Branch(_) => Op::Branch(condition),
            // A guard's result is its first input, so the old one is refined below the new guard.
            Op::Check(_, failure) => {
                self.emit_for(value, Op::Check(Check::Holds(condition), failure), self.ty(x), &[x, y]);
                let (at, tested, facts) = (self.at, self.input(value, 0), self.facts(value));
                return Some(self.refine(at, tested, facts));
            }
            _ => return None,
        };
        self.set_op(value, op);
        self.set_input(value, 0, x);
        self.set_input(value, 1, y);
        Some(value)
    }
}

fn is_equality(condition: Condition) -> bool {
    matches!(condition, Equal | NotEqual)
}

/// `(x < y) != 0` is `x < y`, and `(x < y ? 3 : 5) == 5` is `x >= y`.
fn test_of_choice(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (outer, choice, limit) = cx.as_test(value)?;
    let (limit, (inner, x, y)) = (cx.as_constant(limit)?, cx.as_test(choice)?);
    let choices = match cx.op(choice) {
        Op::Compare(_) => [Constant::Int(1), Constant::Int(0)],
        Op::Select(_) => [cx.as_constant(cx.input(choice, 2))?, cx.as_constant(cx.input(choice, 3))?],
        _ => return None,
    };
    match choices.map(|choice| holds(outer, choice, limit)) {
        [true, false] => cx.retest(value, inner, x, y),
        [false, true] => cx.retest(value, inner.negated(cx.ty(x)), x, y),
        _ => None,
    }
}

/// `cmp(x, y) < 0` is `x < y`. For floats, the condition is the one that treats NaN the same way.
fn test_of_three_way(cx: &mut Rewriter, value: Value) -> Option<Value> {
    const SIGNED_FIRST: [Condition; 10] = [
        Equal,
        NotEqual,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Below,
        BelowOrEqual,
        Above,
        AboveOrEqual,
    ];
    let (outer, sign, limit) = cx.as_test_against(value)?;
    let Op::ThreeWay { unordered } = cx.op(sign) else { return None };
    let [x, y] = cx.operands(sign);
    let orders = [Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater), None];
    let orders = &orders[..if cx.ty(x).is_floating() { 4 } else { 3 }];
    let wanted = |order: Option<Ordering>| {
        let sign = order.map_or(unordered, |order| order as i8);
        holds(outer, Constant::Int(sign.into()), Constant::Int(limit as i32))
    };
    let agrees =
        |condition: &Condition| orders.iter().all(|&order| condition.holds_for(order) == wanted(order));
    cx.retest(value, SIGNED_FIRST.into_iter().find(agrees)?, x, y)
}

/// `b == 1` is `b != 0`, for a boolean.
fn test_of_boolean(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (condition, x, 1) = cx.as_test_against(value)? else { return None };
    let zero = (is_equality(condition) && cx.range(x).is_within(Range::BOOLEAN)).then(|| cx.like(x, 0))?;
    cx.retest(value, condition.negated(Type::Int), x, zero)
}

/// `(x ^ a) == b` is `x == (a ^ b)`; `(x ^ y) == 0` and `x - y == 0` are `x == y`.
fn test_of_difference(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (condition, difference, b) = cx.as_test_against(value).filter(|test| is_equality(test.0))?;
    if let Some((x, a)) = cx.as_with(Xor, difference) {
        let y = cx.like(x, a ^ b);
        return cx.retest(value, condition, x, y);
    }
    let [x, y] = cx.as_binary(Xor, difference).or(cx.as_binary(Sub, difference)).filter(|_| b == 0)?;
    cx.retest(value, condition, x, y)
}

/// `x % 8 == 0` is `(x & 7) == 0`, whatever the sign of `x`.
fn test_of_remainder(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (condition @ (Equal | NotEqual), remainder, 0) = cx.as_test_against(value)? else { return None };
    let (x, divisor) = cx.as_with(Rem, remainder)?;
    exponent_of(divisor)?;
    let (low_bits, zero) = (cx.with(And, x, divisor - 1), cx.like(x, 0));
    cx.retest(value, condition, low_bits, zero)
}

/// `x >>> 8 == 0` is `x < 256`, unsigned.
fn test_of_high_bits(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (condition @ (Equal | NotEqual), high_bits, 0) = cx.as_test_against(value)? else { return None };
    let (x, distance @ 1..31) = cx.as_with(Ushr, high_bits)? else { return None };
    let limit = cx.like(x, 1 << distance);
    cx.retest(value, if condition == Equal { Below } else { AboveOrEqual }, x, limit)
}

/// `(long) x < (long) y` is `x < y`, for `int`s. Extending the sign keeps the unsigned order too.
fn test_of_widened(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (condition, wide, other) = cx.as_test(value)?;
    let x = cx.as_converted(Type::Int, wide).filter(|_| cx.ty(wide) == Type::Long)?;
    let y = match cx.as_integer(other) {
        Some(number) => cx.int(number.try_into().ok()?),
        None => cx.as_converted(Type::Int, other)?,
    };
    cx.retest(value, condition, x, y)
}

/// `b != 0` is `b`, and `b == 0` is `b ^ 1`, for a boolean.
fn boolean_itself(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (condition @ (Equal | NotEqual), x, 0) = cx.as_test_against(value)? else { return None };
    let is_boolean = cx.ty(x) == Type::Int && cx.range(x).is_within(Range::BOOLEAN);
    // The builder asks about each `if` as a comparison, and wants to be left with one.
    (is_boolean && cx.is_finished).then(|| cx.with(Xor, x, (condition == Equal).into()))
}

/// `(x < y) ^ 1` is `x >= y`.
pub fn negated_comparison(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (comparison, 1) = cx.as_with(Xor, value)? else { return None };
    let Op::Compare(condition) = cx.op(comparison) else { return None };
    let [x, y] = cx.operands(comparison);
    let negated = condition.negated(cx.ty(x));
    Some(cx.compare(negated, x, y))
}

/// `c ? x : x` is `x`.
fn same_choices(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [_, _, then, otherwise] = cx.operands(value);
    (then == otherwise).then_some(then)
}

/// `x < y ? 1 : 0` is `x < y`, and `x < y ? 0 : 1` is `x >= y`.
fn boolean_choice(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let ((condition, x, y), [_, _, then, otherwise]) = (cx.as_test(value)?, cx.operands(value));
    let condition = match (cx.as_integer(then)?, cx.as_integer(otherwise)?) {
        (1, 0) => condition,
        (0, 1) => condition.negated(cx.ty(x)),
        _ => return None,
    };
    let (boolean, ty) = (cx.compare(condition, x, y), cx.ty(value));
    Some(cx.convert(boolean, ty))
}

/// Whether a signed condition holds of the smaller of two different integers and the greater.
fn prefers_smaller(condition: Condition) -> Option<bool> {
    (!is_equality(condition) && !condition.is_unsigned()).then_some(matches!(condition, Less | LessOrEqual))
}

/// `x < y ? x : y` is `min x, y`. Not for floats, where `min` minds NaN and -0.0.
fn extreme(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let ((condition, x, y), [_, _, then, otherwise]) = (cx.as_test(value)?, cx.operands(value));
    let is_less = prefers_smaller(condition).filter(|_| cx.ty(x).is_integer())?;
    let chooses = |first, second| cx.are_same(then, first) && cx.are_same(otherwise, second);
    let is_min = if chooses(x, y) { is_less } else { chooses(y, x).then_some(!is_less)? };
    Some(cx.binary(if is_min { Min } else { Max }, then, otherwise))
}

/// `x < 0 ? -x : x` is `abs x`. Not for floats, where it would keep the sign of -0.0.
fn absolute(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let ((condition, x, 0), [_, _, then, otherwise]) = (cx.as_test_against(value)?, cx.operands(value))
    else {
        return None;
    };
    let (negated, kept) = if prefers_smaller(condition)? { (then, otherwise) } else { (otherwise, then) };
    (kept == x && cx.as_unary(Unary::Negate, negated)? == x).then(|| cx.unary(Unary::Abs, x))
}
