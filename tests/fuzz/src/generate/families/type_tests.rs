//! Casts, tests of types, and null.

use dalvik_dex::code::{BinaryOp, Condition, Kind, Op};
use dalvik_dex::model::Operand;

use super::Family;
use super::arrays::reread;
use super::branches::{branch_usually, either, unless};
use crate::generate::body::{Body, Variable};
use crate::generate::emitter::FIRST_SCRATCH;
use crate::generate::instructions::type_operand;
use crate::generate::types::*;
use crate::generate::world::{CONSTRUCTOR, KIND, PHASE, field_name};
use crate::program::CALLS;

pub(super) const FAMILY: Family = Family {
    statements: &[tested_then_cast, tested_array, exact_class, late_class, zero_of_every_type],
    values: &[instance_of, upcast_and_back, late_null],
};

const TESTED: &[Type] =
    &[NODE, NODE, LEFT, RIGHT, DEEP, SHAPE, STRANGER, STRING, OBJECT, "[I", "[F", "[J", NODES, OBJECTS];

fn any_object(body: &mut Body) -> Variable {
    let ty = body.pick(&[OBJECT, OBJECT, SHAPE, NODE, OBJECTS]);
    let object = body.value(ty);
    Variable { ty: OBJECT, ..body.copy(object) }
}

fn instance_of(body: &mut Body, ty: Type) -> Option<Variable> {
    let (object, tested) = ((ty == INT).then(|| any_object(body))?, body.pick(TESTED));
    Some(body.compute(Op::InstanceOf, INT, &[object], type_operand(tested)))
}

/// A cast that mostly passes, of a value that has been through a static field or a merge.
fn upcast_and_back(body: &mut Body, ty: Type) -> Option<Variable> {
    let object = (kind(ty) == Kind::Reference).then(|| body.value(ty))?;
    let object = Variable { ty: OBJECT, ..body.copy(object) };
    if body.one_in(2) {
        unless(body, branch_usually, |body| body.assign_any(object));
    }
    Some(body.cast(object, ty))
}

/// A reference that turns out to be null once the method has been compiled.
fn late_null(body: &mut Body, ty: Type) -> Option<Variable> {
    let object = (kind(ty) == Kind::Reference).then(|| body.value(ty))?;
    let result = body.copy(object);
    unless(body, branch_usually, |body| body.act(Op::Const, &[result], Operand::Literal(0)));
    Some(result)
}

fn tested_then_cast(body: &mut Body) -> Option<()> {
    let (object, tested, end) = (any_object(body), body.pick(TESTED), body.code.label());
    let is_instance = body.compute(Op::InstanceOf, INT, &[object], type_operand(tested));
    body.branch_on_zero(Condition::Eq, is_instance, end);
    let cast_to = if body.one_in(8) { body.pick(TESTED) } else { tested };
    let cast = body.cast(object, cast_to);
    body.reveal(cast);
    body.block();
    body.code.place(end);
    Some(())
}

/// Tests an array for a kind that it mostly is not, and then uses it and another that may be the same. Where the
/// test has passed, DEX needs no cast, and so the test changes the type of the register.
fn tested_array(body: &mut Body) -> Option<()> {
    // The same instructions access ints and floats, and longs and doubles.
    let types = if body.one_in(3) { NUMBER_ARRAYS } else { &["[I", "[F", "[J", "[D"] };
    let (ty, tested, end) = (body.pick(types), body.pick(types), body.code.label());
    let (array, is_cast) = (body.value(ty), body.one_in(3));
    let other = if body.one_in(4) { body.value(ty) } else { array };
    let subject = if is_cast { body.cast(array, OBJECT) } else { body.copy(array) };
    // A higher register would take a move between the test and its branch.
    let is_instance = Variable { register: FIRST_SCRATCH, ty: INT };
    body.act(Op::InstanceOf, &[is_instance, subject], type_operand(tested));
    body.branch_on_zero(Condition::Eq, is_instance, end);
    body.scope(|body| {
        if is_cast {
            body.reveal(Variable { ty: tested, ..subject });
        }
        body.block();
    });
    body.code.place(end);
    let subject = if is_cast { body.cast(subject, ty) } else { subject };
    reread(body, subject, other);
    Some(())
}

/// `object.getClass() == X.class`
fn exact_class(body: &mut Body) -> Option<()> {
    let (object, tested) = (any_object(body), body.pick(TESTED));
    let class = body.call_virtual("getClass", "()Ljava/lang/Class;", &[object]);
    let expected = body.compute(Op::ConstClass, OBJECT, &[], type_operand(tested));
    let same = |body: &mut Body, target| body.branch(Condition::Eq, class, expected, target);
    either(body, same, |body, is_same| {
        let known = if is_same { body.cast(object, tested) } else { object };
        body.reveal(known);
        body.block();
    });
    Some(())
}

/// A [`NODE`] whose class changes once the method has been compiled. No branch chooses it, since the compiler
/// would leave out the untaken side, and it comes from a field, so that just its declared type is known.
fn changing_node(body: &mut Body) -> Variable {
    let [late, usual] = [body.pick(&[LEFT, RIGHT, DEEP]), body.pick(NODE_CLASSES)].map(|class| {
        let argument = body.leaf(INT);
        let node = body.construct(class, CONSTRUCTOR, &[argument]);
        body.put_field(node, field_name(NODE), NODE, node);
        node
    });
    let both = body.with_arguments(Op::FilledNewArray, NODES, &[late, usual], type_operand(NODES));
    let (phase, change) = (body.get_static(PHASE, INT), body.between(CALLS / 2, CALLS - 1));
    let since_change = body.with_literal(BinaryOp::Add, phase, -change);
    let is_early = body.with_literal(BinaryOp::Ushr, since_change, 31);
    let chosen = body.get_element(both, is_early);
    body.get_field(chosen, field_name(NODE), NODE)
}

/// A cast, a call and a type test that have seen one class, and then meet another. The object goes through a
/// field of type `Object`, so its declared type comes to light only when that load is removed.
fn late_class(body: &mut Body) -> Option<()> {
    let (node, name) = (changing_node(body), field_name(OBJECT));
    let object = if body.one_in(2) {
        body.put_static(name, OBJECT, node);
        body.get_static(name, OBJECT)
    } else {
        let holder = body.leaf(NODE);
        body.put_field(holder, name, OBJECT, node);
        body.get_field(holder, name, OBJECT)
    };
    let (cast, tested) = (body.cast(object, NODE), body.pick(NODE_CLASSES));
    let answer = body.call_virtual(KIND, "()I", &[cast]);
    body.observe(answer);
    let is_instance = body.compute(Op::InstanceOf, INT, &[cast], type_operand(tested));
    body.observe(is_instance);
    body.reveal(cast);
    body.block();
    Some(())
}

/// One constant 0 that is used as an int, a float and null, as shrinkers have it.
fn zero_of_every_type(body: &mut Body) -> Option<()> {
    let zero = body.int(0);
    body.block();
    for ty in [INT, FLOAT, OBJECT] {
        let variable = body.copy(Variable { ty, ..zero });
        unless(body, super::branches::branch_sometimes, |body| body.assign_any(variable));
        body.observe(variable);
    }
    Some(())
}
