//! Calls of every kind, to methods that are made as they are wanted.

use dalvik_dex::AccessFlags;
use dalvik_dex::code::{BinaryOp, Condition, InvokeKind};

use super::Family;
use crate::generate::body::{Body, Variable};
use crate::generate::types::*;
use crate::generate::world::{Callable, Signature};

pub(super) const FAMILY: Family =
    Family { statements: &[statement, statement, recursion], values: &[value, value] };

/// The most statements that the calls at one site may run, in one call of the entry point.
const MAX_COST: u32 = 600;
/// The sizes of methods: those of 0 compute one value, and those of 70 are too large to inline when cold.
const SIZES: &[usize] = &[0, 0, 0, 8, 8, 20, 20, 70];

fn statement(body: &mut Body) -> Option<()> {
    let ty = if body.one_in(2) { VOID } else { body.any_type() };
    let result = value(body, ty)?;
    if ty != VOID && !body.one_in(4) {
        body.observe(result);
    }
    Some(())
}

/// A method that returns a `ty` and can be afforded here. The cost of one call of it is counted.
pub(super) fn callable(body: &mut Body, ty: Type) -> Option<Callable> {
    let repeats = body.repeats;
    let suits =
        |callable: &&Callable| callable.signature.returned == ty && callable.cost * repeats <= MAX_COST;
    let known = body.world.random.choose(body.world.callables.iter().filter(suits)).cloned();
    let callable = known.filter(|_| !body.one_in(3)).or_else(|| define(body, ty))?;
    body.cost += callable.cost * repeats;
    Some(callable)
}

pub(super) fn value(body: &mut Body, ty: Type) -> Option<Variable> {
    let Callable { kind, signature, .. } = callable(body, ty)?;
    let receiver = kind.has_receiver().then(|| receiver(body, signature.class));
    let arguments = match signature.parameters.len() {
        0..=3 => body.values(signature.parameters.iter().copied()),
        _ => signature.parameters.iter().map(|parameter| body.leaf(parameter)).collect(),
    };
    Some(body.call(kind, &signature, &Vec::from_iter(receiver.into_iter().chain(arguments))))
}

/// A receiver whose class often differs from call to call, or changes late.
fn receiver(body: &mut Body, class: Type) -> Variable {
    let varying = if body.one_in(2) { super::branches::selection(body, class) } else { None };
    varying.unwrap_or_else(|| body.value(class))
}

/// The signature of a new static method, if there may be another.
fn new_signature(body: &mut Body, returned: Type) -> Option<Signature> {
    body.world.methods_left = body.world.methods_left.checked_sub(1)?;
    let count = if body.one_in(6) { body.between(7, 24) } else { body.between(0, 3) };
    let parameters = (0..count).map(|_| body.any_type()).collect();
    let (name, access) = (format!("m{}", body.world.methods_left), AccessFlags::PUBLIC | AccessFlags::STATIC);
    Some(Signature { class: MAIN, name, access, parameters, returned })
}

fn define(body: &mut Body, returned: Type) -> Option<Callable> {
    let kind = body.pick(&[InvokeKind::Static, InvokeKind::Virtual, InvokeKind::Interface]);
    let mut signature = new_signature(body, returned)?;
    let mut classes = vec![MAIN];
    if kind != InvokeKind::Static {
        (signature.class, signature.access, classes) = (NODE, AccessFlags::PUBLIC, vec![NODE]);
        classes.extend(SUBCLASSES.iter().map(|&(class, _)| class).filter(|_| body.one_in(3)));
    }
    if kind == InvokeKind::Interface {
        signature.class = SHAPE;
        if body.one_in(3) {
            classes.push(SHAPE);
        } else {
            body.world.declare_abstract(&signature);
            classes.push(STRANGER);
        }
    }
    let has_overriders = classes.len() > 1;
    let mut cost = 0;
    for class in classes {
        let size = body.pick(if has_overriders { &SIZES[..5] } else { SIZES });
        let superclass =
            SUBCLASSES.iter().find(|&&(subclass, _)| subclass == class).map(|&(_, superclass)| superclass);
        cost +=
            body.world.define(&Signature { class, ..signature.clone() }, body.repeats, |body, arguments| {
                if let Some(class) = superclass.filter(|_| body.one_in(2)) {
                    let inherited =
                        body.call(InvokeKind::Super, &Signature { class, ..signature.clone() }, arguments);
                    if returned != VOID {
                        body.reveal(inherited);
                    }
                }
                body.fill(size);
            });
    }
    let callable = Callable { kind, signature, cost };
    body.world.callables.push(callable.clone());
    Some(callable)
}

/// A method that calls itself a few levels deep.
fn recursion(body: &mut Body) -> Option<()> {
    let ty = (body.affordable_trips() >= 4).then(|| body.pick(NUMBERS))?;
    let signature = Signature { parameters: vec![INT, ty], ..new_signature(body, ty)? };
    let cost = body.world.define(&signature, body.repeats * 4, |body, arguments| {
        let end = body.code.label();
        body.branch_on_zero(Condition::Le, arguments[0], end);
        body.scope(|body| {
            let inner = [body.with_literal(BinaryOp::Add, arguments[0], -1), body.value(ty)];
            let result = body.call(InvokeKind::Static, &signature, &inner);
            body.update(BinaryOp::Add, arguments[1], result);
        });
        body.code.place(end);
        let size = body.pick(&SIZES[..5]);
        body.fill(size);
    });
    body.cost += cost * body.repeats * 4;
    let arguments = [body.masked(3), body.value(ty)];
    let result = body.call(InvokeKind::Static, &signature, &arguments);
    body.observe(result);
    Some(())
}
