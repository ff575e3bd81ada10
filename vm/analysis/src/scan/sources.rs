//! What a part of one method depends on outside it.

use std::rc::Rc;

use dalvik_dex::code::{self, Instruction, InvokeKind};
use dalvik_jit::ir::{Op, Value};
use rustc_hash::FxHashSet;

use super::aliases::{Aliases, Slot, value_at};
use super::app::Targets;
use super::code::ScannedCode;
use super::own::{OwnField, OwnMethod};
use super::roles::{MemberKind, Role};
use super::{library, slice};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source<'d> {
    Field(OwnField<'d>),
    /// What it returns, and what it does to its arguments.
    Method(OwnMethod<'d>),
    /// Whether a method that leads to a write of the field is called, and with what.
    Calls(OwnMethod<'d>, OwnField<'d>),
    /// The arguments of the method in question.
    Arguments,
    /// The app's methods that the library may call back.
    Callbacks,
    /// Those too that reflection, or a call with too many overrides to follow, may run.
    AnyMethod,
    /// The fields that reflection may read.
    AnyField,
    /// A method that asks the library about the time, for chance or for a setting, and the index of what it calls.
    Surroundings(OwnMethod<'d>, u32, Role),
}

/// Which instructions of a method are in question.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part<'d> {
    Outcome,
    Writes(OwnField<'d>),
    CallsOf(OwnMethod<'d>),
}

/// The sources of the instructions that `roots` picks.
pub fn of<'d>(
    aliases: &Aliases<'d>,
    method: OwnMethod<'d>,
    roots: impl FnOnce(&ScannedCode<'d>) -> Vec<Value>,
) -> Rc<[Source<'d>]> {
    let (app, mut sources) = (&aliases.references.app, FxHashSet::default());
    let Some(code) = aliases.code(method) else {
        // With no graph, all that it names counts.
        for instruction in method.instructions() {
            match instruction.op {
                code::Op::StaticGet(_) => {
                    sources.extend(app.field(method.dex, instruction.index).map(Source::Field))
                }
                code::Op::Invoke(_) => sources.extend(of_call(
                    method,
                    &instruction,
                    &app.targets(method.dex, &instruction),
                    true,
                )),
                _ => {}
            }
        }
        return sources.into_iter().chain([Source::Arguments]).collect();
    };
    for value in slice::of(aliases, &code, roots(&code)) {
        match code.graph.op(value) {
            Op::Parameter(_) => _ = sources.insert(Source::Arguments),
            Op::Load(_) if code.is_static(value) => {
                sources.extend(aliases.field(&code, value).map(Source::Field))
            }
            Op::Call(_) if let Some(invoke) = code.invoke(value) => {
                let targets = aliases.targets(&code, value);
                sources.extend(of_call(method, &invoke, &targets, may_pass_own_object(&code, value)))
            }
            _ => {}
        }
    }
    sources.into_iter().collect()
}

fn may_pass_own_object(code: &ScannedCode<'_>, call: Value) -> bool {
    let arguments = 0..code.graph.inputs(call).len();
    let mut types =
        arguments.filter_map(|at| value_at(code, call, Slot::Argument(at))).map(|it| code.type_of(it));
    types.any(|class| library::has_parts(class) && !library::is_builder(class))
}

fn of_call<'d>(
    caller: OwnMethod<'d>,
    invoke: &Instruction,
    targets: &Targets<'d>,
    passes_own_object: bool,
) -> Vec<Source<'d>> {
    let mut sources: Vec<_> =
        targets.callees().iter().chain(&targets.natives).copied().map(Source::Method).collect();
    let calls_back = passes_own_object && (targets.library.is_some() || targets.is_open);
    sources.extend(calls_back.then_some(Source::Callbacks));
    sources.extend(targets.is_megamorphic().then_some(Source::AnyMethod));
    match (invoke.op, targets.role()) {
        (code::Op::Invoke(InvokeKind::Custom), _) => sources.push(Source::AnyMethod),
        (code::Op::Invoke(InvokeKind::Polymorphic), _) => {
            sources.extend([Source::AnyMethod, Source::AnyField])
        }
        (_, Some(Role::Invokes | Role::Finds(MemberKind::Constructor))) => sources.push(Source::AnyMethod),
        (_, Some(Role::ReadsField)) => sources.push(Source::AnyField),
        (_, Some(role @ (Role::Varies | Role::Gets(_)))) => {
            sources.push(Source::Surroundings(caller, invoke.index, role))
        }
        _ => {}
    }
    sources
}
