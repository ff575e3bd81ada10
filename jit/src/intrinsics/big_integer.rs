//! The inner loops of `BigInteger`, whose magnitudes are `int[]`s.

use dalvik_abi::{ClassWord, Storage};

use super::expansion::Elements;
use super::{Expanded, Expansion, Intrinsic, arrays, gives};
use crate::ir::{Access, Binary, Condition, Constant, Facts, Kernel, Op, Type, Value};

pub const BIG_INTEGER: &[Intrinsic] = intrinsics![BigInteger:
    "implMultiplyToLen([II[II[I)" => multiply,
    "implSquareToLen([II[II)" => square,
    "implMontgomeryMultiply([I[I[IIJ[I)" => |x| montgomery(x, x.arguments()),
    "implMontgomerySquare([I[IIJ[I)" => montgomery_square,
    "implMulAdd([I[IIII)" => multiply_add,
    "add([I[I)" => add,
    "subtract([I[I)" => subtract,
    "divideOneWord(ILjava/math/MutableBigInteger;)I" => divide_by_word,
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
    let allocate = |x: &mut Expansion| Some(new_magnitude(x, class, length));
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

fn new_magnitude(x: &mut Expansion, class: ClassWord, length: Value) -> Value {
    x.allocate(Op::NewArray { class, element: Storage::Int }, &[length])
}

/// Gives a new array as long as `long`, with the result of the kernel, and that result's carry.
fn combine(
    x: &mut Expansion,
    class: ClassWord,
    kernel: Kernel,
    [long, short]: [Value; 2],
) -> Option<[Value; 2]> {
    let [length, short_length] = [long, short].map(|words| x.length(words));
    let result = new_magnitude(x, class, length);
    Some([result, x.kernel(kernel, Storage::Int, &[result, long, length, short, short_length]).0?])
}

fn add(x: &mut Expansion) -> Option<Expanded> {
    let class = x.program.find_class(x.method.holder, b"[I")?;
    let [a, b] = x.arguments().map(|words| x.require_non_null(words));
    let lengths = [a, b].map(|words| x.length(words));
    let ordered = [[a, b], [b, a]].map(|choices| {
        x.emit(Op::Select(Condition::GreaterOrEqual), Type::Reference, [lengths, choices].as_flattened())
    });
    let ([sum, carry], zero, one) = (combine(x, class, Kernel::Add, ordered)?, x.int(0), x.int(1));
    let extend = |x: &mut Expansion| {
        let length = x.length(sum);
        let longer = x.binary(Binary::Add, length, one);
        let longer = new_magnitude(x, class, longer);
        x.emit(Op::Store(Access::element(Storage::Int)), Type::Void, &[longer, zero, one]);
        arrays::copy(x, Storage::Int, [sum, zero, longer, one, length]);
        Some(longer)
    };
    Some(Expanded(x.either((Condition::Equal, carry, zero), [1.0, 0.03], |_| Some(sum), extend)))
}

fn subtract(x: &mut Expansion) -> Option<Expanded> {
    let class = x.program.find_class(x.method.holder, b"[I")?;
    let operands = x.arguments().map(|words| x.require_non_null(words));
    let [length, short_length] = operands.map(|words| x.length(words));
    x.require(Condition::GreaterOrEqual, length, short_length);
    gives(combine(x, class, Kernel::Subtract, operands)?[0])
}

/// A `MutableBigInteger` is `intLen` words of its `value`, from `offset` on, of which the first is not zero.
fn divide_by_word(x: &mut Expansion) -> Option<Expanded> {
    let fields = [x.own_field(b"value")?, x.own_field(b"offset")?, x.own_field(b"intLen")?];
    let class = x.program.find_class(x.method.holder, b"[I")?;
    let [dividend, divisor, quotient] = x.arguments();
    let [words, from, length] =
        fields.map(|field| x.emit(Op::Load(field), field.storage.into(), &[dividend]));
    let (quotient, zero) = (x.require_non_null(quotient), x.int(0));
    x.require(Condition::NotEqual, divisor, zero);
    let length = x.require(Condition::Greater, length, zero);
    let words = x.require_range(words, Elements::Own, from, length);
    // With a leading word, the quotient has at most one leading zero.
    let top = first_word(x, words, from);
    x.call_unless(Condition::NotEqual, top, zero, 0.01);
    let offered = x.emit(Op::Load(fields[0]), Type::Reference, &[quotient]);
    let offered = x.require_non_null(offered);
    x.require(Condition::NotEqual, offered, words);

    let is_short = (Condition::Less, x.length(offered), length);
    let result =
        x.either(is_short, [1.0, 0.5], |x| Some(new_magnitude(x, class, length)), |_| Some(offered))?;
    let remainder = x.kernel(Kernel::Divide, Storage::Int, &[result, words, from, length, divisor]);
    let skipped = x.compare(Condition::Below, top, divisor);
    let length = x.binary(Binary::Sub, length, skipped);
    let offset = x.binary(Binary::Min, skipped, length);
    for (field, value) in fields.into_iter().zip([result, offset, length]) {
        x.emit(Op::Store(field), Type::Void, &[quotient, value]);
    }
    Some(remainder)
}

fn first_word(x: &mut Expansion, words: Value, from: Value) -> Value {
    let from = x.pinned(from);
    x.emit(Op::Load(Access::element(Storage::Int)), Type::Int, &[words, from])
}
