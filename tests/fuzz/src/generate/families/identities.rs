//! Expressions that a simplifier rewrites, and near misses that it must not.

use dalvik_dex::code::BinaryOp::{Add, And, Div, Mul, Or, Rem, Shl, Shr, Sub, Ushr, Xor};
use dalvik_dex::code::{Comparison, Condition, Narrowing, Op};
use dalvik_dex::model::Operand;

use super::Family;
use super::branches::either;
use super::library::{MATH, call_with};
use crate::generate::body::{Body, Variable};
use crate::generate::types::*;

pub(super) const FAMILY: Family = Family { statements: &[observed], values: &[identity, identity, identity] };

/// Postfix expressions. `x`, `y` and `z` are any values, `a` and `b` any constants, `p` a power of two, `n` a
/// constant count of a shift, and `i` any int. `as-…` converts, `==` and `<` give 0 or 1, and `c x y ?` chooses.
const ON_ANY_NUMBER: &[&str] = &[
    "x 0 +",
    "x 0 -",
    "0 x -",
    "x 1 *",
    "x 0 *",
    "x -1 *",
    "x 2 *",
    "x 1 /",
    "x -1 /",
    "x p /",
    "x p %",
    "x a /",
    "x a %",
    "x x -",
    "x x +",
    "x y + y -",
    "x y - y +",
    "x y - x -",
    "x x y - -",
    "x x y + -",
    "x neg neg",
    "x y - neg",
    "x y neg +",
    "x y neg -",
    "x neg y neg *",
    "x neg y neg +",
    "x a + b +",
    "x a - b +",
    "a x - b -",
    "a b x - -",
    "x a + y b + +",
    "x a + y b + -",
    "x a * b *",
    "x a + b *",
    "x y * x z * +",
    "x a * x b * +",
    "x a * x +",
    "x a *",
    "x p *",
    "x p 1 + *",
    "x p 1 - *",
    "x y * z +",
    "x neg abs",
    "x abs abs",
    "a x - b +",
    "x as-float as-double sqrt as-float",
    "x as-int as-double",
    "x y < 0 ==",
    "x y == 1 ==",
    "x y < x y ?",
    "x 0 < x neg x ?",
    "x y < a b ? a ==",
    "x y < x 0 + x ?",
    "x as-double",
    "x as-long",
    "x as-float",
    "x as-int",
    "x as-double y as-double +",
    "x as-long y as-long *",
    "x as-int as-byte",
    "x as-int as-char as-short",
    "x as-int as-short as-char",
    "x as-int as-byte as-char",
    "x as-int as-short as-byte",
];
const ON_INTEGERS: &[&str] = &[
    "x 255 & abs",
    "x 255 & 256 min",
    "x 7 & 10 %",
    "x 1 >>> 1 >>> 255 & 511 &",
    "x 24 >> 255 &",
    "x 56 >> 255 &",
    "x y - 0 ==",
    "x a ^ b ==",
    "x p % 0 ==",
    "x 8 >>> 0 ==",
    "x 1 & 1 ==",
    "x y < 1 ^",
    "x as-int as-float-bits",
    "x as-long 4294967295 & as-int",
    "x x &",
    "x x |",
    "x x ^",
    "x 0 &",
    "x -1 &",
    "x 0 |",
    "x -1 |",
    "x -1 ^",
    "x not not",
    "x not 1 +",
    "x neg 1 -",
    "x 1 - not",
    "x x not &",
    "x x not |",
    "x not y not &",
    "x not y not |",
    "x not y not ^",
    "x not y &",
    "x y ^ y ^",
    "x y & x |",
    "x y | x &",
    "x y & x z & |",
    "x y & x y | +",
    "x a & b &",
    "x a | b |",
    "x a ^ b ^",
    "x a | b &",
    "x x 1 - &",
    "x x neg &",
    "x i 31 & <<",
    "x i 63 & >>",
    "x i 15 & >>>",
    "x i 32 + <<",
    "x n << n >>",
    "x n << n >>>",
    "x n >> n <<",
    "x n >>> n <<",
    "x a << b <<",
    "x a >> b >>",
    "x a >>> b >>>",
    "x n >> 31 >>>",
    "x n >> a &",
    "x n >>> a &",
    "x n << a &",
    "x 24 << 24 >>",
    "x 16 << 16 >>",
    "x 32 << 32 >>",
    "x 32 << 32 >>>",
    "x 0 <<",
    "x 32 >>",
    "x n << x 32 n - >>> |",
    "x n << x 64 n - >>> +",
    "x n >>> x n neg << ^",
    "x i << x i neg >>> |",
    "x i >>> x 32 as-int i - << |",
    "x i >>> x 64 as-int i - << ^",
    "x i << x i neg >>> +",
    "x n << x n neg >> |",
    "x y 1 | / x y 1 | % +",
    "x x y 1 | / y 1 | * -",
    "x 10 / x 10 % +",
    "x 255 & a /",
    "x 1 >>> a %",
    "x 1 >>> p /",
    "x 1 >>> p %",
    "x p % 1 &",
    "x 7 / 3 /",
    "x 31 >> x ^ x 31 >> -",
    "x 255 & as-int as-byte",
    "x as-int as-byte 255 &",
    "x as-int as-short 65535 &",
    "x as-int as-char 65535 &",
    "x as-long 4294967295 &",
    "x y 3 << + a +",
    "x y 2 << +",
];

fn observed(body: &mut Body) -> Option<()> {
    let ty = body.pick(NUMBERS);
    let value = identity(body, ty)?;
    body.observe(value);
    Some(())
}

fn identity(body: &mut Body, ty: Type) -> Option<Variable> {
    let patterns = if number(ty)?.is_integer() && body.one_in(2) { ON_INTEGERS } else { ON_ANY_NUMBER };
    let mut named: Vec<(&str, Variable)> = Vec::new();
    let mut stack: Vec<Variable> = Vec::new();
    for word in body.pick(patterns).split(' ') {
        let known = named.iter().find(|(name, _)| *name == word).map(|&(_, value)| value);
        let value = known.or_else(|| operand(body, word, ty).inspect(|&value| named.push((word, value))));
        let value = value.unwrap_or_else(|| apply(body, word, &mut stack));
        stack.push(value);
    }
    stack.pop().map(|result| body.convert(result, ty))
}

fn operand(body: &mut Body, word: &str, ty: Type) -> Option<Variable> {
    let whole: i64 = match word {
        "x" | "y" | "z" => return Some(body.value(ty)),
        "i" => return Some(body.value(INT)),
        "a" | "b" => return Some(body.literal(ty)),
        "p" => 1 << body.between(1, 32 * i32::from(width(ty)) - 1),
        "n" => body.between(1, 32 * i32::from(width(ty)) - 1).into(),
        _ => word.parse().ok()?,
    };
    let bits = match ty {
        FLOAT => (whole as f32).to_bits().into(),
        DOUBLE => (whole as f64).to_bits() as i64,
        _ => whole,
    };
    Some(body.constant(ty, bits))
}

fn apply(body: &mut Body, word: &str, stack: &mut Vec<Variable>) -> Variable {
    let mut pop = || stack.pop().expect("the patterns are well formed");
    let top = pop();
    let mut unary = |op| body.compute(op, top.ty, &[top], Operand::None);
    let op = match word {
        "neg" => return unary(Op::Neg(top.number())),
        "not" => return unary(Op::Not(top.number())),
        "as-byte" => return unary(Op::Truncate(Narrowing::Byte)),
        "as-char" => return unary(Op::Truncate(Narrowing::Char)),
        "as-short" => return unary(Op::Truncate(Narrowing::Short)),
        "as-int" => return body.convert(top, INT),
        "as-long" => return body.convert(top, LONG),
        "as-float" => return body.convert(top, FLOAT),
        "as-double" => return body.convert(top, DOUBLE),
        "as-float-bits" => {
            // With the top bit of its exponent clear, it is not a NaN.
            let mask = body.int(!(1 << 30));
            let bits = body.binary(And, top, mask);
            let float = call_with(body, "Ljava/lang/Float;", "intBitsToFloat", &[INT], FLOAT, &[bits]);
            return call_with(body, "Ljava/lang/Float;", "floatToRawIntBits", &[FLOAT], INT, &[float]);
        }
        "abs" | "sqrt" => return call_with(body, MATH, word, &[top.ty], top.ty, &[top]),
        "min" => return call_with(body, MATH, word, &[top.ty; 2], top.ty, &[pop(), top]),
        "==" => return truth(body, Condition::Eq, pop(), top),
        "<" => return truth(body, Condition::Lt, pop(), top),
        "?" => {
            let (then, flag) = (pop(), pop());
            let flag = body.convert(flag, INT);
            return choice(body, Condition::Ne, flag, [then, top]);
        }
        "+" => Add,
        "-" => Sub,
        "*" => Mul,
        "/" => Div,
        "%" => Rem,
        "&" => And,
        "|" => Or,
        "^" => Xor,
        "<<" => Shl,
        ">>" => Shr,
        ">>>" => Ushr,
        _ => panic!("a pattern has the unknown word {word}"),
    };
    let left = pop();
    let right = body.convert(top, if op.is_shift() { INT } else { left.ty });
    let commutes = matches!(op, Add | Mul | And | Or | Xor);
    if commutes && body.one_in(3) { body.binary(op, right, left) } else { body.binary(op, left, right) }
}

/// The first of two values if `tested` stands in `condition` to zero, and else the second.
fn choice(body: &mut Body, condition: Condition, tested: Variable, values: [Variable; 2]) -> Variable {
    let result = body.temporary(values[0].ty);
    let branch = |body: &mut Body, target| body.branch_on_zero(condition, tested, target);
    either(body, branch, |body, holds| body.assign(result, values[usize::from(!holds)]));
    result
}

/// 1 or 0, in the type of the operands. Ints are compared as longs.
fn truth(body: &mut Body, condition: Condition, left: Variable, right: Variable) -> Variable {
    let (how, ty) = match left.ty {
        FLOAT => (Comparison::FloatGreater, FLOAT),
        DOUBLE => (Comparison::DoubleLess, DOUBLE),
        _ => (Comparison::Long, LONG),
    };
    let operands = [left, right].map(|operand| body.convert(operand, ty));
    let ordering = body.compute(Op::Compare(how), INT, &operands, Operand::None);
    let flags = [1, 0].map(|flag| body.int(flag));
    let flag = choice(body, condition, ordering, flags);
    body.convert(flag, left.ty)
}
