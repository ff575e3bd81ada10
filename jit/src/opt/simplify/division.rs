//! Division without dividing. These rules are late ones: until then, a quotient says more about its range.

use super::Rewriter;
use super::arithmetic::exponent_of;
use crate::ir::Binary::*;
use crate::ir::{At, Op, Type, Unary, Value};

/// `x % y` is `x - x / y * y`, if that quotient is computed anyway, or if `y` is a constant.
pub fn remainder_from_quotient(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [x, y] = cx.integer_operands(value)?;
    let quotient = match nearby_quotient(cx, value) {
        Some(quotient) => quotient,
        None => cx.as_integer(y).map(|_| cx.binary(Div, x, y))?,
    };
    let product = cx.binary(Mul, quotient, y);
    Some(cx.binary(Sub, x, product))
}

/// The quotient of the same operands, if it is computed above the remainder, or can move there from its block.
fn nearby_quotient(cx: &mut Rewriter, remainder: Value) -> Option<Value> {
    const MOST_USERS: usize = 32;
    let ([x, y], block, cfg) = (cx.operands(remainder), cx.block_of(remainder)?, cx.cfg());
    let is_twin = |&user: &Value| {
        cx.as_binary(Div, user)
            .is_some_and(|[dividend, divisor]| cx.are_same(dividend, x) && cx.are_same(divisor, y))
            && cx.block_of(user).is_some_and(|home| cfg.dominates(home, block))
    };
    let quotient = [x, cx.origin(x)].into_iter().flat_map(|x| cx.users(x).take(MOST_USERS)).find(is_twin)?;
    if cx.block_of(quotient) == Some(block) && cx.precedes(remainder, quotient) {
        cx.set_inputs(quotient, &[x, y]);
        cx.place(quotient, At::Before(remainder));
    }
    Some(quotient)
}

/// `x / 8` is `(x + (x < 0 ? 7 : 0)) >> 3`.
pub fn by_power_of_two(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let ((x, divisor), bits) = (cx.as_with(Div, value)?, i64::from(cx.ty(value).bits()));
    let exponent = exponent_of(divisor.checked_abs()?).filter(|&exponent| exponent > 0)?;
    let sign = cx.with(Shr, x, if exponent == 1 { 0 } else { bits - 1 });
    let bias = cx.with(Ushr, sign, bits - exponent);
    let biased = cx.binary(Add, x, bias);
    let quotient = cx.with(Shr, biased, exponent);
    Some(with_sign_of(cx, quotient, divisor))
}

/// `x / d` is the top of `x * m`, where `m` is a power of two over `d`, rounded up; plus 1 if `x` is negative.
pub fn by_reciprocal(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let ((x, divisor), ty) = (cx.as_with(Div, value)?, cx.ty(value));
    let magnitude =
        Some(u128::from(divisor.unsigned_abs())).filter(|magnitude| magnitude.count_ones() > 1)?;
    let range = cx.range(x);
    let largest = u128::from(range.min.unsigned_abs().max(range.max.unsigned_abs()));
    // The floor of the product is right if what rounding `m` adds to it stays below `1 / d`.
    let is_precise =
        |&shift: &u32| ((1u128 << shift).next_multiple_of(magnitude) - (1 << shift)) * largest < 1 << shift;
    let shift = (ty.bits()..2 * ty.bits()).find(is_precise)?;
    let factor = (1u128 << shift).div_ceil(magnitude);
    (factor >> ty.bits() == 0).then_some(())?;

    let floor = if ty == Type::Int {
        let wide = cx.convert(x, Type::Long);
        let product = cx.with(Mul, wide, factor as i64);
        let top = cx.with(Shr, product, shift.into());
        cx.convert(top, Type::Int)
    } else {
        // A factor with its top bit set is taken for negative, which leaves the product short by `x << 64`.
        let high = cx.with(MulHigh, x, factor as i64);
        let high = if (factor as i64) < 0 { cx.binary(Add, high, x) } else { high };
        cx.with(Shr, high, i64::from(shift) - 64)
    };
    let sign = cx.with(Shr, x, i64::from(ty.bits()) - 1);
    let quotient = cx.binary(Sub, floor, sign);
    Some(with_sign_of(cx, quotient, divisor))
}

fn with_sign_of(cx: &mut Rewriter, quotient: Value, divisor: i64) -> Value {
    if divisor < 0 { cx.emit(Op::Unary(Unary::Negate), cx.ty(quotient), &[quotient]) } else { quotient }
}
