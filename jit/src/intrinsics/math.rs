//! `Math`, `StrictMath`, and the bit operations of the boxes.

use dalvik_abi::Storage;

use super::{Expanded, Expansion, Intrinsic, gives};
use crate::ir::{Binary, Condition, Constant, Kernel, Op, Range, Type, Unary, Value};

pub const MATH: &[Intrinsic] = intrinsics![Math:
    "abs(" => |x| unary(x, Unary::Abs),
    "sqrt(" => |x| unary(x, Unary::Sqrt),
    "floor(" => |x| unary(x, Unary::Floor),
    "ceil(" => |x| unary(x, Unary::Ceil),
    "rint(" => |x| unary(x, Unary::Rint),
    "min(" => |x| binary(x, Binary::Min),
    "max(" => |x| binary(x, Binary::Max),
    "multiplyHigh(" => |x| binary(x, Binary::MulHigh),
    "fma(" => |x| operation(x, Op::FusedMultiplyAdd),
    "pow(" => square,
    "addExact(" => |x| exact(x, Binary::Add),
    "subtractExact(" => |x| exact(x, Binary::Sub),
    "multiplyExact(" => |x| exact(x, Binary::Mul),
    "floorDiv(" => floor_division,
    "floorMod(" => floor_modulus,
];

pub const INTEGER: &[Intrinsic] = intrinsics![Integer:
    "bitCount(" => |x| unary(x, Unary::BitCount),
    "numberOfLeadingZeros(" => |x| unary(x, Unary::LeadingZeros),
    "numberOfTrailingZeros(" => |x| unary(x, Unary::TrailingZeros),
    "reverseBytes(" => |x| unary(x, Unary::ReverseBytes),
    "rotateRight(" => |x| binary(x, Binary::RotateRight),
    "rotateLeft(" => rotate_left,
    "compare(" => |x| operation(x, Op::ThreeWay { unordered: 0 }),
    "stringSize(" => |x| { let [number] = x.arguments(); gives(decimal_length(x, number)) },
];

pub const SHORT: &[Intrinsic] = intrinsics![Short:
    "reverseBytes(S" => |x| swap_two_bytes(x, Storage::Short),
    "reverseBytes(C" => |x| swap_two_bytes(x, Storage::Char),
];

pub const FLOAT: &[Intrinsic] = intrinsics![Float:
    "floatToRawIntBits(" | "intBitsToFloat(" | "doubleToRawLongBits(" | "longBitsToDouble(" => |x| operation(x, Op::Bitcast),
    "floatToIntBits(" => |x| canonical_bits(x, Constant::Int(0x7fc0_0000)),
    "doubleToLongBits(" => |x| canonical_bits(x, Constant::Long(0x7ff8 << 48)),
];

fn operation(x: &mut Expansion, op: Op) -> Option<Expanded> {
    let call = x.call;
    gives(x.emit(op, call.result, &call.arguments))
}

fn unary(x: &mut Expansion, op: Unary) -> Option<Expanded> {
    operation(x, Op::Unary(op))
}

fn binary(x: &mut Expansion, op: Binary) -> Option<Expanded> {
    operation(x, Op::Binary(op))
}

/// `pow(a, 2)` is `a * a`, as it is in fdlibm.
fn square(x: &mut Expansion) -> Option<Expanded> {
    let [base, exponent] = x.arguments();
    (x.as_constant(exponent)? == Constant::double(2.0)).then_some(())?;
    gives(x.binary(Binary::Mul, base, base))
}

fn exact(x: &mut Expansion, op: Binary) -> Option<Expanded> {
    let [a, b] = x.arguments().map(|operand| x.convert(operand, Type::Long));
    let result = x.binary(op, a, b);
    if x.call.result == Type::Int {
        let narrowed = x.convert(result, Type::Int);
        let widened = x.convert(narrowed, Type::Long);
        x.require(Condition::Equal, widened, result);
        return gives(narrowed);
    }
    if op == Binary::Mul {
        let (high, sign) = (x.binary(Binary::MulHigh, a, b), x.with(Binary::Shr, result, 63));
        x.require(Condition::Equal, high, sign);
    } else {
        // A sum overflows if its sign is that of neither term. `a` is the sum of a difference and `b`.
        let (other, from_a) = (if op == Binary::Add { result } else { a }, x.binary(Binary::Xor, a, result));
        let from_b = x.binary(Binary::Xor, b, other);
        let both = x.binary(Binary::And, from_a, from_b);
        x.require_against(Condition::GreaterOrEqual, both, 0);
    }
    gives(result)
}

/// The dividend, a divisor of its type that is known to be positive, and that divisor's logarithm if it is whole.
fn positive_division(x: &mut Expansion) -> Option<(Value, Value, Option<i64>)> {
    let [dividend, divisor] = x.arguments();
    let (ty, range) = (x.ty(dividend), Some(x.range(divisor)).filter(|range| range.min > 0)?);
    let shift = range.single().filter(|divisor| divisor.count_ones() == 1).map(|power| power.ilog2().into());
    Some((dividend, x.convert(divisor, ty), shift))
}

/// -1 if `number` is negative, else 0.
fn sign_mask(x: &mut Expansion, number: Value) -> Value {
    let bits = x.ty(number).bits();
    x.with(Binary::Shr, number, i64::from(bits) - 1)
}

/// For a negative dividend, the floor is `~(~dividend / divisor)`.
fn floor_division(x: &mut Expansion) -> Option<Expanded> {
    let (dividend, divisor, shift) = positive_division(x)?;
    if let Some(shift) = shift {
        return gives(x.with(Binary::Shr, dividend, shift));
    }
    let mask = sign_mask(x, dividend);
    let flipped = x.binary(Binary::Xor, dividend, mask);
    let quotient = x.binary(Binary::Div, flipped, divisor);
    gives(x.binary(Binary::Xor, quotient, mask))
}

fn floor_modulus(x: &mut Expansion) -> Option<Expanded> {
    let (dividend, divisor, shift) = positive_division(x)?;
    let most = x.range(divisor).max - 1;
    let modulus = if shift.is_some() {
        x.with(Binary::And, dividend, most)
    } else {
        let remainder = x.binary(Binary::Rem, dividend, divisor);
        let mask = sign_mask(x, remainder);
        let correction = x.binary(Binary::And, mask, divisor);
        let modulus = x.binary(Binary::Add, remainder, correction);
        x.refined(modulus, crate::ir::Facts::within(Range::new(0, most)))
    };
    gives(x.convert(modulus, x.call.result))
}

fn rotate_left(x: &mut Expansion) -> Option<Expanded> {
    let [bits, distance] = x.arguments();
    let distance = x.unary(Unary::Negate, distance);
    gives(x.binary(Binary::RotateRight, bits, distance))
}

/// How many characters an `int` or a `long` takes in decimal.
pub fn decimal_length(x: &mut crate::builder::Cursor, number: Value) -> Value {
    let wide = if x.ty(number) == Type::Int { x.emit(Op::Convert, Type::Long, &[number]) } else { number };
    let length = x.emit(Op::Kernel(Kernel::DecimalLength, Storage::Byte), Type::Int, &[wide]);
    x.narrow_facts(length, crate::ir::Facts::within(Range::new(1, 20)));
    length
}

fn swap_two_bytes(x: &mut Expansion, storage: Storage) -> Option<Expanded> {
    let [bits] = x.arguments();
    let reversed = x.unary(Unary::ReverseBytes, bits);
    gives(x.with(if storage == Storage::Char { Binary::Ushr } else { Binary::Shr }, reversed, 16))
}

/// Every NaN gives the same bits.
fn canonical_bits(x: &mut Expansion, nan: Constant) -> Option<Expanded> {
    let ([number], ty) = (x.arguments(), nan.ty());
    let (bits, nan) = (x.emit(Op::Bitcast, ty, &[number]), x.constant(nan));
    gives(x.emit(Op::Select(Condition::Above), ty, &[number, number, nan, bits]))
}
