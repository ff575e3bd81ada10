//! Static and instance fields, through references that may be the same object.

use dalvik_dex::code::{Condition, Kind, Narrowing, Op};
use dalvik_dex::model::Operand;

use super::Family;
use crate::generate::body::{Body, Variable};
use crate::generate::types::*;
use crate::generate::world::{CONSTANT, FINAL, SINGLETON, VOLATILE, field_name};

pub(super) const FAMILY: Family = Family {
    statements: &[store_static, store_field, aliased_accesses],
    values: &[load_static, load_field, load_field],
};

/// A value for a field or element of type `ty`. A small integer is not always cut down to size first.
pub(super) fn storable(body: &mut Body, ty: Type) -> Variable {
    let narrowing = match ty {
        "Z" => return body.masked(1),
        "B" | "C" | "S" if body.one_in(2) => body.pick(&[Narrowing::Byte, Narrowing::Char, Narrowing::Short]),
        _ => return body.value(widened(ty)),
    };
    let int = body.value(INT);
    body.compute(Op::Truncate(narrowing), INT, &[int], Operand::None)
}

/// `value`, which is mostly replaced if it is null: a program that always throws tests little.
pub(super) fn seldom_null(body: &mut Body, value: Variable) -> Variable {
    if value.kind() == Kind::Reference && !body.one_in(8) {
        let end = body.code.label();
        body.branch_on_zero(Condition::Ne, value, end);
        let other = body.leaf(value.ty);
        body.assign(value, other);
        body.code.place(end);
    }
    value
}

/// The declared type of a field that can be read as a `ty`.
fn declared_as(body: &mut Body, ty: Type) -> Option<Type> {
    body.random().choose(STORED.iter().copied().filter(|&stored| is_assignable(widened(stored), ty)))
}

fn load_static(body: &mut Body, ty: Type) -> Option<Variable> {
    Some(match declared_as(body, ty)? {
        NODE if body.one_in(2) => body.get_static(SINGLETON, NODE),
        INT if body.one_in(3) => body.get_static(CONSTANT, INT),
        stored => body.get_static(field_name(stored), stored),
    })
}

fn store_static(body: &mut Body) -> Option<()> {
    let ty = body.pick(STORED);
    let value = storable(body, ty);
    body.put_static(field_name(ty), ty, value);
    Some(())
}

fn load_field(body: &mut Body, ty: Type) -> Option<Variable> {
    let (stored, node) = (declared_as(body, ty)?, body.value(NODE));
    let name = match stored {
        INT if body.one_in(3) => FINAL,
        LONG if body.one_in(4) => VOLATILE,
        _ => field_name(stored),
    };
    let value = body.get_field(node, name, stored);
    Some(seldom_null(body, value))
}

fn store_field(body: &mut Body) -> Option<()> {
    let (ty, node) = (body.pick(STORED), body.value(NODE));
    let (name, value) =
        (if ty == LONG && body.one_in(3) { VOLATILE } else { field_name(ty) }, storable(body, ty));
    body.put_field(node, name, ty, value);
    Some(())
}

/// Reads or writes the field of type `ty`.
pub(super) fn access(body: &mut Body, node: Variable, ty: Type) {
    body.scope(|body| {
        if body.one_in(2) {
            let value = storable(body, ty);
            body.put_field(node, field_name(ty), ty, value);
        } else {
            let value = body.get_field(node, field_name(ty), ty);
            body.observe(value);
        }
    });
}

/// Reads and writes of one field of two objects that may be one.
fn aliased_accesses(body: &mut Body) -> Option<()> {
    let (ty, first) = (body.pick(STORED), body.value(NODE));
    let nodes = [body.declare(first), super::branches::selection(body, NODE)?];
    for _ in 0..body.between(3, 5) {
        let node = body.pick(&nodes);
        access(body, node, ty);
        if body.one_in(5) {
            body.block();
        }
    }
    Some(())
}
