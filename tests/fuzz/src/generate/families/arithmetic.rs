//! Every arithmetic instruction, and assignment.

use dalvik_dex::code::BinaryOp::{self, Add, And, Div, Mul, Or, Rem, Shl, Shr, Sub, Ushr, Xor};
use dalvik_dex::code::{Comparison, Narrowing, Op};
use dalvik_dex::model::Operand;

use super::Family;
use crate::generate::body::{Body, Variable};
use crate::generate::types::*;

pub(super) const FAMILY: Family = Family {
    statements: &[assignment, compound_assignment, observation],
    values: &[binary, binary, binary, with_literal, unary, conversion, truncation, comparison],
};

const ON_INTEGERS: &[BinaryOp] = &[Add, Add, Sub, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Ushr];
const ON_REALS: &[BinaryOp] = &[Add, Add, Sub, Sub, Mul, Mul, Div, Div, Rem];

fn assignment(body: &mut Body) -> Option<()> {
    let variable = body.assignable(|_| true)?;
    body.assign_any(variable);
    Some(())
}

fn compound_assignment(body: &mut Body) -> Option<()> {
    let variable = body.assignable(|ty| number(ty).is_some())?;
    let (op, operand) = operation(body, variable);
    body.update(op, variable, operand);
    Some(())
}

fn observation(body: &mut Body) -> Option<()> {
    let ty = body.pick(NUMBERS);
    let value = body.value(ty);
    body.observe(value);
    Some(())
}

/// An operation on `left`, and its right operand. A divisor is seldom zero.
fn operation(body: &mut Body, left: Variable) -> (BinaryOp, Variable) {
    let is_integer = left.number().is_integer();
    let op = body.pick(if is_integer { ON_INTEGERS } else { ON_REALS });
    let ty = if op.is_shift() { INT } else { left.ty };
    let right = if body.one_in(4) { body.literal(ty) } else { body.value(ty) };
    if is_integer && op.is_division() && !body.one_in(5) {
        let one = body.constant(ty, 1);
        return (op, body.binary(Or, right, one));
    }
    (op, right)
}

fn binary(body: &mut Body, ty: Type) -> Option<Variable> {
    number(ty)?;
    let left = body.value(ty);
    let (op, right) = operation(body, left);
    Some(body.binary(op, left, right))
}

fn with_literal(body: &mut Body, ty: Type) -> Option<Variable> {
    let int = (ty == INT).then(|| body.value(INT))?;
    let (op, literal) = (body.pick(ON_INTEGERS), body.random().int());
    let literal = if op.is_shift() { (literal as i8).into() } else { i32::from(literal as i16) };
    Some(match op {
        Sub => body.compute(Op::ReverseSub, INT, &[int], Operand::Literal(literal.into())),
        Div | Rem if literal == 0 && !body.one_in(20) => body.with_literal(op, int, 3),
        _ => body.with_literal(op, int, literal),
    })
}

fn unary(body: &mut Body, ty: Type) -> Option<Variable> {
    let number = number(ty)?;
    let op = if number.is_integer() && body.one_in(2) { Op::Not(number) } else { Op::Neg(number) };
    let operand = body.value(ty);
    Some(body.compute(op, ty, &[operand], Operand::None))
}

fn conversion(body: &mut Body, ty: Type) -> Option<Variable> {
    number(ty)?;
    let from = body.random().choose(NUMBERS.iter().filter(|&&from| from != ty))?;
    let operand = body.value(from);
    Some(body.convert(operand, ty))
}

fn truncation(body: &mut Body, ty: Type) -> Option<Variable> {
    let int = (ty == INT).then(|| body.value(INT))?;
    let to = body.pick(&[Narrowing::Byte, Narrowing::Char, Narrowing::Short]);
    Some(body.compute(Op::Truncate(to), INT, &[int], Operand::None))
}

/// -1, 0 or 1, from two longs, floats or doubles.
pub(super) fn comparison(body: &mut Body, ty: Type) -> Option<Variable> {
    use Comparison::*;
    let kinds = [
        (Long, LONG),
        (Long, LONG),
        (FloatLess, FLOAT),
        (FloatGreater, FLOAT),
        (DoubleLess, DOUBLE),
        (DoubleGreater, DOUBLE),
    ];
    let (how, operand) = (ty == INT).then(|| body.pick(&kinds))?;
    let operands = body.values([operand; 2]);
    Some(body.compute(Op::Compare(how), INT, &operands, Operand::None))
}
