//! Making arrays, and single reads and writes of their elements.

use dalvik_dex::code::{BinaryOp, Op};
use dalvik_dex::model::Operand;

use super::Family;
use super::fields::{seldom_null, storable};
use crate::generate::body::{Body, Variable};
use crate::generate::instructions::{SHORTEST_ARRAY, type_operand};
use crate::generate::types::*;

pub(super) const FAMILY: Family = Family {
    statements: &[aliased_accesses, aliased_accesses, small_array],
    values: &[load, load, length, allocation],
};

const OTHER_ARRAYS: &[Type] = &[NODES, NODES, OBJECTS, OBJECTS, "[Z"];

fn any_array_type(body: &mut Body) -> Type {
    let types = if body.one_in(4) { OTHER_ARRAYS } else { NUMBER_ARRAYS };
    body.pick(types)
}

/// An index that is mostly inside `array`, for reasons that a compiler may or may not see.
fn index(body: &mut Body, array: Variable) -> Variable {
    match body.between(0, 15) {
        0..=4 => body.int_between(0, SHORTEST_ARRAY - 1),
        5..=9 => body.masked(SHORTEST_ARRAY - 1),
        10 => body.masked(SHORTEST_ARRAY * 2 - 1),
        11 => body.leaf(INT),
        12 => {
            let (length, back) = (body.length(array), body.pick(&[-1, -1, -2, -8, -9, 0]));
            body.with_literal(BinaryOp::Add, length, back)
        }
        kind => {
            let (int, length) = (body.value(INT), body.length(array));
            let dividend = if kind == 13 { int } else { body.with_literal(BinaryOp::Ushr, int, 1) };
            body.binary(BinaryOp::Rem, dividend, length)
        }
    }
}

fn load(body: &mut Body, ty: Type) -> Option<Variable> {
    let types = NUMBER_ARRAYS.iter().chain(OTHER_ARRAYS);
    let array_type =
        body.random().choose(types.filter(|array| is_assignable(widened(element(array)), ty)))?;
    let array = body.value(array_type);
    let index = index(body, array);
    let value = body.get_element(array, index);
    Some(seldom_null(body, value))
}

fn length(body: &mut Body, ty: Type) -> Option<Variable> {
    let array_type = (ty == INT).then(|| any_array_type(body))?;
    let array = body.value(array_type);
    Some(body.length(array))
}

/// An array of a length that is not constant, and once in a while is negative.
fn allocation(body: &mut Body, ty: Type) -> Option<Variable> {
    let extra = ty.starts_with('[').then(|| body.masked(31))?;
    let least = if body.one_in(8) { -1 } else { SHORTEST_ARRAY };
    let length = body.with_literal(BinaryOp::Add, extra, least);
    Some(body.compute(Op::NewArray, ty, &[length], type_operand(ty)))
}

fn access(body: &mut Body, array: Variable, index: Variable) {
    body.scope(|body| {
        if body.one_in(2) {
            let value = storable(body, element(array.ty));
            body.put_element(array, index, value);
        } else {
            let value = body.get_element(array, index);
            body.observe(value);
        }
    });
}

/// Reads an element of one array before and after a store at that index of another, which may be the same array.
pub(super) fn reread(body: &mut Body, read: Variable, written: Variable) {
    let index = index(body, read);
    let (before, value) = (body.get_element(read, index), storable(body, element(written.ty)));
    body.put_element(written, index, value);
    let after = body.get_element(read, index);
    [before, after].into_iter().for_each(|value| body.observe(value));
}

/// Reads and writes at two indices that may be equal, of two arrays that may be one.
fn aliased_accesses(body: &mut Body) -> Option<()> {
    let ty = any_array_type(body);
    let first = body.value(ty);
    let arrays = [body.declare(first), body.value(ty)];
    let indices = arrays.map(|array| index(body, array));
    for _ in 0..body.between(1, 5) {
        let (array, index) = (body.pick(&arrays), body.pick(&indices));
        access(body, array, index);
    }
    if body.one_in(3) {
        reread(body, arrays[0], arrays[1]);
    }
    Some(())
}

/// An array of a few elements, which seldom leaves the method.
fn small_array(body: &mut Body) -> Option<()> {
    let (ty, length) = (any_array_type(body), body.between(1, 4));
    let array = if matches!(ty, "[I" | NODES | OBJECTS) && body.one_in(2) {
        let elements = body.values(vec![element(ty); length as usize]);
        body.with_arguments(Op::FilledNewArray, ty, &elements, type_operand(ty))
    } else {
        let length = body.int(length);
        body.compute(Op::NewArray, ty, &[length], Operand::Type(ty.into()))
    };
    for _ in 0..body.between(2, 5) {
        let index = if body.one_in(10) { body.masked(1) } else { body.int_between(0, length - 1) };
        access(body, array, index);
        if body.one_in(4) {
            body.block();
        }
    }
    if body.one_in(3) {
        super::branches::unless(body, super::branches::branch_usually, |body| body.observe(array));
    }
    Some(())
}
