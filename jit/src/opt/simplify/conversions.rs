//! Chains of conversions, and the conversions that a narrow load or store does anyway.

use dalvik_abi::Storage;

use super::{Rewriter, Rule};
use crate::ir::Binary::And;
use crate::ir::Type::{Double, Float, Int, Long};
use crate::ir::{Op, Range, Unary, Value};

pub const CONVERT: &[Rule] = rules![through_exact_type, low_half_of_masked, float_root];
pub const BITCAST: &[Rule] = rules![bits_and_back];
pub const NARROW: &[Rule] = rules![already_narrow, narrow_twice];

/// `(T) (U) x` is `(T) x`, if `U` holds every value of the integer `x` and `T` is not left to saturate.
fn through_exact_type(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let ([middle], ty) = (cx.operands(value), cx.ty(value));
    let x = cx.as_converted(Int, middle).or_else(|| cx.as_converted(Long, middle))?;
    let exact = match cx.ty(middle) {
        Long => Range::LONG,
        Float => Range::new(-1 << 24, 1 << 24),
        _ => Range::INT,
    };
    cx.range(x).is_within(exact).then(|| cx.convert(x, ty))
}

/// `(int) (x & 0xffffffffL)` is `(int) x`.
fn low_half_of_masked(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (x, mask) = cx.as_with(And, cx.input(value, 0))?;
    (cx.ty(value) == Int && mask as i32 == -1).then(|| cx.convert(x, Int))
}

/// `(float) sqrt((double) x)` is the root of the float: a double is precise enough to round the same way.
fn float_root(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let root = cx.as_converted(Double, value).filter(|_| cx.ty(value) == Float)?;
    let x = cx.as_converted(Float, cx.as_unary(Unary::Sqrt, root)?)?;
    Some(cx.unary(Unary::Sqrt, x))
}

/// `bitcast (bitcast x)` is `x`.
fn bits_and_back(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [inner] = cx.operands(value);
    (cx.op(inner) == Op::Bitcast).then(|| cx.input(inner, 0))
}

/// `(byte) x` is `x`, if that is from -128 to 127.
fn already_narrow(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (Op::Narrow(storage), [x]) = (cx.op(value), cx.operands(value)) else { return None };
    cx.range(x).is_within(Range::of_storage(storage)).then_some(x)
}

/// What `value` narrows or masks, if that leaves its lowest `bits` as they were.
fn with_same_low_bits(cx: &Rewriter, value: Value, bits: u32) -> Option<Value> {
    match cx.op(value) {
        Op::Narrow(storage) => (8 * storage.size() >= bits).then(|| cx.input(value, 0)),
        _ => cx.as_with(And, value).filter(|(_, mask)| mask.trailing_ones() >= bits).map(|(x, _)| x),
    }
}

/// `(byte) (short) x` and `(byte) (x & 255)` are `(byte) x`.
fn narrow_twice(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let Op::Narrow(storage) = cx.op(value) else { return None };
    let x = with_same_low_bits(cx, cx.input(value, 0), 8 * storage.size())?;
    Some(cx.emit(Op::Narrow(storage), Int, &[x]))
}

/// `(byte) x & 255` is `x & 255`.
pub fn mask_of_narrowed(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (narrowed, mask) = cx.as_with(And, value)?;
    let x = with_same_low_bits(cx, narrowed, 64 - mask.leading_zeros())?;
    Some(cx.with(And, x, mask))
}

/// A store of `(byte) x` in a byte is a store of `x`.
pub fn narrow_store(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let Op::Store(access) = cx.op(value) else { return None };
    let position =
        Some(access.place.address_inputs()).filter(|_| access.storage.size() < Storage::Int.size())?;
    let x = with_same_low_bits(cx, cx.input(value, position), 8 * access.storage.size())?;
    cx.set_input(value, position, x);
    Some(value)
}
