//! Recognizes a cache that is keyed by all that its method is given. No call can spoil such a one for another.

use dalvik_jit::ir::{Op, Value};

use super::aliases::Aliases;
use super::code::ScannedCode;
use super::library;
use super::own::{OwnField, OwnMethod};

pub fn is_memo<'d>(aliases: &Aliases<'d>, field: OwnField<'d>, method: OwnMethod<'d>) -> bool {
    let references = &aliases.references;
    let initializer = references.app.initializer(field.class());
    let is_private = |users: &[_]| users.iter().all(|&user| user == method || Some(user) == initializer);
    let check = || {
        let (code, named) = (aliases.code(method)?, method.named()?);
        (method.encoded.access.is_static() && named.proto.parameters().count() == 1).then_some(())?;
        let key = code.parameter(0)?;
        let mut accesses = code.instructions.iter().filter(|&&it| aliases.field(&code, it) == Some(field));
        Some(accesses.all(|&access| !code.is_store(access) && is_used_by_key(&code, access, key)))
    };
    references.users(field).is_some_and(is_private) && check() == Some(true)
}

fn is_used_by_key(code: &ScannedCode<'_>, cache: Value, key: Value) -> bool {
    let graph = &code.graph;
    let is_key = |value: Value| {
        let value = graph.origin(value);
        let boxes = code.callee(value).is_some_and(|it| library::is_value(&it.class) && it.name == "valueOf");
        value == key || boxes && matches!(graph.inputs(value), &[only] if only == key)
    };
    let is_keyed = |user| matches!(graph.inputs(user), &[first, at, ..] if first == cache && is_key(at));
    graph.users(cache).filter(|&user| graph.block_of(user).is_some()).all(|user| match graph.op(user) {
        op if op.is_refinement() => is_used_by_key(code, user, key),
        Op::Load(_) | Op::Store(_) => code.field_index(user).is_none() && is_keyed(user),
        Op::Call(_) => code.callee(user).is_some_and(|it| library::is_keyed_access(&it)) && is_keyed(user),
        Op::Phi | Op::Select(_) | Op::LeafCall(_) | Op::Return | Op::Throw => false,
        _ => true,
    })
}
