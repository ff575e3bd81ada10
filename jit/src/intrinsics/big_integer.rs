//! The inner loops of `BigInteger`, whose magnitudes are `int[]`s.

use dalvik_abi::Storage;

use super::expansion::Elements;
use super::{Expanded, Expansion, Intrinsic, gives};
use crate::ir::{Binary, Condition, Constant, Facts, Kernel, Op, Value};

pub const BIG_INTEGER: &[Intrinsic] = intrinsics![
    "implMultiplyToLen([II[II[I)" => multiply,
    "implSquareToLen([II[II)" => square,
    "implMontgomeryMultiply([I[I[IIJ[I)" => |x| montgomery(x, x.arguments()),
    "implMontgomerySquare([I[IIJ[I)" => montgomery_square,
    "implMulAdd([I[IIII)" => multiply_add,
    "mulsub([I[IIII)" => multiply_subtract,
];

/// Requires an array with at least `length` words.
fn magnitude(x: &mut Expansion, words: Value, length: Value) -> Value {
    let zero = x.int(0);
    x.require_range(words, Elements::Own, zero, length)
}

/// The product goes in the array that is offered for it, if that is long enough.
fn multiply(x: &mut Expansion) -> Option<Expanded> {
    let class = x.program.find_class(x.method.holder, b"[I")?;
    let [a, a_length, b, b_length, offered] = x.arguments();
    let [a_length, b_length] =
        [a_length, b_length].map(|length| x.require_against(Condition::Greater, length, 0));
    let (a, b) = (magnitude(x, a, a_length), magnitude(x, b, b_length));
    let (length, null) = (x.binary(Binary::Add, a_length, b_length), x.constant(Constant::Null));
    let length = x.require_against(Condition::Greater, length, 0);
    let allocate =
        |x: &mut Expansion| Some(x.allocate(Op::NewArray { class, element: Storage::Int }, &[length]));
    let reuse = |x: &mut Expansion| {
        let offered = x.refined(offered, Facts::exactly(class));
        let room = x.length(offered);
        x.either((Condition::Less, room, length), [1.0, 1.0], allocate, |_| Some(offered))
    };
    let product = x.either((Condition::Equal, offered, null), [1.0, 0.2], allocate, reuse)?;
    x.kernel(Kernel::Multiply, Storage::Int, &[a, a_length, b, b_length, product]);
    gives(product)
}

fn square(x: &mut Expansion) -> Option<Expanded> {
    let [a, length, product, product_length] = x.arguments();
    let doubled = x.binary(Binary::Add, length, length);
    x.require(Condition::Equal, product_length, doubled);
    x.require_against(Condition::Greater, length, 0);
    let (a, product) = (magnitude(x, a, length), magnitude(x, product, doubled));
    x.kernel(Kernel::Multiply, Storage::Int, &[a, length, a, length, product]);
    gives(product)
}

fn montgomery_square(x: &mut Expansion) -> Option<Expanded> {
    let [a, modulus, length, inverse, product] = x.arguments();
    montgomery(x, [a, a, modulus, length, inverse, product])
}

fn montgomery(x: &mut Expansion, [a, b, modulus, length, inverse, product]: [Value; 6]) -> Option<Expanded> {
    let parity = x.with(Binary::And, length, 1);
    x.require_against(Condition::Equal, parity, 0);
    let [a, b, modulus, product] = [a, b, modulus, product].map(|words| magnitude(x, words, length));
    x.kernel(Kernel::Montgomery, Storage::Int, &[a, b, modulus, length, inverse, product]);
    gives(product)
}

/// The method counts its offset from the least significant end.
fn multiply_add(x: &mut Expansion) -> Option<Expanded> {
    let [sum, words, offset, length, factor] = x.arguments();
    let sum = x.require_non_null(sum);
    let (all, skipped) = (x.length(sum), x.binary(Binary::Add, offset, length));
    let from = x.binary(Binary::Sub, all, skipped);
    row(x, Kernel::MultiplyAdd, [sum, from, words, length, factor])
}

fn multiply_subtract(x: &mut Expansion) -> Option<Expanded> {
    let [_, difference, words, factor, length, offset] = x.arguments();
    let from = x.with(Binary::Add, offset, 1);
    row(x, Kernel::MultiplySubtract, [difference, from, words, length, factor])
}

fn row(
    x: &mut Expansion,
    kernel: Kernel,
    [target, from, words, length, factor]: [Value; 5],
) -> Option<Expanded> {
    let (target, words) = (x.require_range(target, Elements::Own, from, length), magnitude(x, words, length));
    x.require(Condition::NotEqual, target, words);
    Some(x.kernel(kernel, Storage::Int, &[target, from, words, length, factor]))
}
