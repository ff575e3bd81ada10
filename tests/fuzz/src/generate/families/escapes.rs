//! Objects and boxes that never leave a method, or leave it rarely: what class inlining removes.

use dalvik_dex::code::{BinaryOp, Condition};

use super::Family;
use super::branches::{branch_sometimes, branch_usually, either, unless};
use super::fields::access;
use super::locks::synchronized;
use super::loops::Count;
use crate::generate::body::{Body, Variable};
use crate::generate::types::*;
use crate::generate::world::{CONSTRUCTOR, field_name};

pub(super) const FAMILY: Family =
    Family { statements: &[local_objects, local_objects, local_objects, boxed_variable], values: &[] };

/// Each type of number, with its box and the descriptors of boxing and of unboxing.
const BOXES: &[(Type, &str, &str, &str)] = &[
    (INT, "(I)Ljava/lang/Integer;", "intValue", "()I"),
    (INT, "(I)Ljava/lang/Integer;", "longValue", "()J"),
    (LONG, "(J)Ljava/lang/Long;", "longValue", "()J"),
    (FLOAT, "(F)Ljava/lang/Float;", "floatValue", "()F"),
    (DOUBLE, "(D)Ljava/lang/Double;", "doubleValue", "()D"),
];

/// Two variables that hold new objects, and the fields of them that are used.
struct Locals {
    nodes: [Variable; 2],
    class: Type,
    fields: [Type; 3],
}

impl Locals {
    fn allocate(&self, body: &mut Body, into: Variable) {
        let class = if body.one_in(8) { body.pick(NODE_CLASSES) } else { self.class };
        let argument = body.leaf(INT);
        let node = body.construct(class, CONSTRUCTOR, &[argument]);
        body.assign(into, node);
    }

    fn steps(&self, body: &mut Body, depth: u32) {
        (0..body.between(1, 2 + depth as i32)).for_each(|_| body.scope(|body| self.step(body, depth)));
    }

    fn step(&self, body: &mut Body, depth: u32) {
        let (node, other, field) = (body.pick(&self.nodes), body.pick(&self.nodes), body.pick(&self.fields));
        match body.between(0, if depth == 0 { 10 } else { 15 }) {
            0..=3 => access(body, node, field),
            4 => self.allocate(body, node),
            5 => body.assign(node, other),
            6 => body.put_field(node, field_name(NODE), NODE, other),
            7 => {
                let (next, end) = (body.get_field(other, field_name(NODE), NODE), body.code.label());
                body.branch_on_zero(Condition::Eq, next, end);
                body.assign(node, next);
                body.code.place(end);
            }
            8 => unless(body, branch_usually, |body| body.put_static(field_name(NODE), NODE, node)),
            9 => {
                let same = |body: &mut Body, target| body.branch(Condition::Eq, node, other, target);
                either(body, same, |body, _| access(body, node, field));
            }
            10 => {
                body.reveal(node);
                if let Some(result) = super::calls::value(body, INT) {
                    body.observe(result);
                }
            }
            11 => either(body, branch_sometimes, |body, _| self.steps(body, depth - 1)),
            12 => synchronized(body, node, |body| self.steps(body, depth - 1)),
            13 | 14 => match Count::any(body) {
                Some(count) => count.emit(body, |body, _| self.steps(body, depth - 1)),
                None => self.steps(body, depth - 1),
            },
            _ => {
                body.reveal(node);
                body.block();
            }
        }
    }
}

fn local_objects(body: &mut Body) -> Option<()> {
    let (nodes, class) = ([body.temporary(NODE), body.temporary(NODE)], body.pick(NODE_CLASSES));
    let locals = Locals { nodes, class, fields: [INT, body.pick(STORED), body.pick(STORED)] };
    nodes.into_iter().for_each(|node| locals.allocate(body, node));
    locals.steps(body, 2);
    for (node, field) in nodes.into_iter().zip(locals.fields) {
        let value = body.get_field(node, field_name(field), field);
        body.observe(value);
    }
    Some(())
}

/// A number that is kept in a box while it is updated, in a loop or on one side of a branch.
fn boxed_variable(body: &mut Body) -> Option<()> {
    let (ty, boxing, accessor, unboxing) = body.pick(BOXES);
    let start = body.value(ty);
    let boxed = body.call_static(returned(boxing), "valueOf", boxing, &[start]);
    let update = |body: &mut Body| {
        let (old, step) = (body.call_virtual(accessor, unboxing, &[boxed]), body.value(ty));
        let old = body.convert(old, ty);
        let sum = body.binary(BinaryOp::Add, old, step);
        let new = body.call_static(boxed.ty, "valueOf", boxing, &[sum]);
        body.assign(boxed, new);
        if body.one_in(3) {
            body.block();
        }
    };
    match Count::any(body).filter(|_| body.one_in(2)) {
        Some(count) => count.emit(body, |body, _| update(body)),
        None => unless(body, branch_sometimes, update),
    }
    if body.one_in(3) {
        unless(body, branch_usually, |body| body.observe(boxed));
    }
    let result = body.call_virtual(accessor, unboxing, &[boxed]);
    body.observe(result);
    Some(())
}
