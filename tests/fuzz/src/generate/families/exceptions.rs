//! Throwing and catching.

use dalvik_dex::code::{Condition, Op};
use dalvik_dex::model::{Handler, Operand};

use super::Family;
use super::branches::{branch_sometimes, branch_usually, unless};
use crate::generate::body::{Body, Variable};
use crate::generate::instructions::type_operand;
use crate::generate::types::*;

pub(super) const FAMILY: Family =
    Family { statements: &[try_catch, try_catch, try_catch, retry, rare_throw], values: &[] };

/// `None` catches everything.
const CAUGHT: &[Option<Type>] = &[
    None,
    Some(RUNTIME_EXCEPTION),
    Some(FAULT),
    Some("Ljava/lang/ArithmeticException;"),
    Some("Ljava/lang/NullPointerException;"),
    Some("Ljava/lang/IndexOutOfBoundsException;"),
    Some("Ljava/lang/ClassCastException;"),
];

fn throw_new(body: &mut Body) {
    let fault = body.construct(FAULT, "()V", &[]);
    body.act(Op::Throw, &[fault], Operand::None);
}

fn rare_throw(body: &mut Body) -> Option<()> {
    unless(body, branch_usually, throw_new);
    Some(())
}

/// An instruction that throws fairly often, and otherwise assigns to a variable.
fn hazard(body: &mut Body) {
    let target = body.assignable(|ty| ty == INT).unwrap_or_else(|| body.temporary(INT));
    match body.between(0, 4) {
        0 => {
            let (dividend, divisor) = (body.value(INT), body.masked(3));
            let divide = Op::Binary(dalvik_dex::code::BinaryOp::Div, target.number());
            body.act(divide, &[target, dividend, divisor], Operand::None);
        }
        1 => {
            let (array, index) = (body.value("[I"), body.masked(31));
            body.act(Op::ArrayGet(storage(INT)), &[target, array, index], Operand::None);
        }
        2 => {
            let array = body.value("[I");
            let array = body.copy(array);
            unless(body, branch_sometimes, |body| body.act(Op::Const, &[array], Operand::Literal(0)));
            body.act(Op::ArrayLength, &[target, array], Operand::None);
        }
        3 => {
            let (object, class) = (body.value(SHAPE), body.pick(NODE_CLASSES));
            body.cast(object, class);
        }
        _ => unless(body, branch_sometimes, throw_new),
    }
}

fn covered(body: &mut Body, handlers: &[Handler]) {
    body.code.enter_try(handlers);
    for _ in 0..body.between(1, 2) {
        body.block();
        if !body.one_in(3) {
            body.scope(hazard);
        }
    }
    body.code.leave_try(handlers.len());
}

fn try_catch(body: &mut Body) -> Option<()> {
    let mut caught: Vec<Option<Type>> = (0..body.between(0, 2)).map(|_| body.pick(&CAUGHT[1..])).collect();
    if caught.is_empty() || !body.one_in(4) {
        caught.push(body.pick(&CAUGHT[..2]));
    }
    let handler =
        |caught: Option<Type>| Handler { exception: caught.map(Into::into), target: body.code.label() };
    let handlers: Vec<Handler> = caught.into_iter().map(handler).collect();
    covered(body, &handlers);
    let end = body.code.label();
    for handler in handlers {
        let takes_exception = !body.one_in(3);
        // Normal flow may run into a handler that does not start with `move-exception`.
        if takes_exception || !body.one_in(3) {
            body.code.goto(end);
        }
        body.code.place(handler.target);
        body.scope(|body| {
            let exception =
                takes_exception.then(|| body.compute(Op::MoveException, FAULT, &[], Operand::None));
            body.block();
            exception.into_iter().for_each(|exception| use_exception(body, exception));
        });
    }
    body.code.place(end);
    Some(())
}

fn use_exception(body: &mut Body, exception: Variable) {
    if body.one_in(5) {
        unless(body, branch_sometimes, |body| body.act(Op::Throw, &[exception], Operand::None));
    } else if let Some(class) = body.pick(CAUGHT) {
        let is_instance = body.compute(Op::InstanceOf, INT, &[exception], type_operand(class));
        body.observe(is_instance);
    }
}

/// A loop whose back edge is an exception.
fn retry(body: &mut Body) -> Option<()> {
    let fuel = (body.affordable_trips() >= 3).then(|| body.int(3))?;
    let (again, end) = (body.code.label_here(), body.code.label());
    body.increment(fuel, -1);
    body.branch_on_zero(Condition::Lt, fuel, end);
    body.reveal(fuel);
    body.repeated(3, |body| covered(body, &[Handler { exception: None, target: again }]));
    body.code.place(end);
    Some(())
}
