//! Calls: finding the target from what is known for sure, and parsing it in place.

use dalvik_abi::code::Failure;
use dalvik_abi::{ClassWord, MethodWord, RuntimeCheck};
use dalvik_dex::AccessFlags;
use dalvik_dex::code::{Instruction, InvokeKind};
use dalvik_dex::descriptor;

use super::parser::{Caller, Parser};
use super::{Cursor, Exits, Flow, Invocation, type_of};
use crate::intrinsics::{self, Expanded};
use crate::ir::{Callee, Check, Constant, Dispatch, Facts, Graph, Op, Position, Type, Value, Values};
use crate::opt::inline::policy;
use crate::{Context, Hints, Tier};

impl Parser<'_, '_> {
    pub fn invoke(&mut self, instruction: &Instruction, kind: InvokeKind) -> Flow<Option<Value>> {
        let site = self.resolved(self.program.resolve_call(self.position()))?;
        let state = self.invoke_state();
        let mut registers = instruction.arguments.iter();
        let mut arguments = Values::new();
        if let Some(receiver) = kind.has_receiver().then(|| registers.next()).flatten() {
            arguments.push(self.non_null(receiver)?);
        } else if kind == InvokeKind::Static {
            self.initialize(self.program.method(site.callee.method).holder);
        }
        for ty in descriptor::parameters(site.descriptor).map(type_of) {
            arguments.extend(registers.next().map(|register| self.read(register, ty)));
            if ty.is_wide() {
                registers.next();
            }
        }
        arguments.extend(site.appendix.map(|appendix| self.cursor.known(Constant::Object(appendix))));

        let (failures, result) = (self.failures(), type_of(descriptor::return_type(site.descriptor)));
        let is_caught = failures.contains(Failure::Exception) && self.can_catch();
        let mut call = Invocation { callee: site.callee, arguments, result, state, failures, is_caught };
        bind(self.cursor, &mut call);
        if let Some(cell) =
            (call.callee.dispatch != Dispatch::Direct).then(|| self.cell_to_update()).flatten()
        {
            self.cursor.append(Op::ProfileReceiver { cell }, Type::Void, &call.arguments[..1]);
        }
        let earlier = self.cursor.thrown.len();
        let returned = make(self.cursor, &call);
        let thrown: Exits = self.cursor.thrown.drain(earlier..).collect();
        if !thrown.is_empty() {
            let resume = returned.map(|_| self.cursor.leave());
            let exception = self.cursor.join(&thrown).expect("each path brings an exception");
            self.throw(exception);
            self.cursor.enter(resume?);
        }
        returned
    }
}

/// Makes a call direct, if its arguments or the class hierarchy leave one target. Returns whether it changed.
pub fn bind(cursor: &mut Cursor, call: &mut Invocation) -> bool {
    let is_linked = link(cursor, call).is_some();
    let Some(target) = sole_target(cursor, cursor.cx, call.callee, &call.arguments) else { return is_linked };
    cursor.cx.fired("devirtualized");
    call.callee = Callee::direct(target);
    true
}

/// A method handle's linker with a constant handle or member is a call of what that names.
fn link(cursor: &mut Cursor, call: &mut Invocation) -> Option<()> {
    let program = cursor.cx.program;
    let linker =
        Some(program.method(call.callee.method)).filter(|info| info.hints.contains(Hints::LINKER))?;
    let names_member = linker.flags.is_static();
    let naming = if names_member { call.arguments.last() } else { call.arguments.first() };
    let target = program.linked_target(call.callee.method, cursor.as_object(*naming?)?)?;
    if !program.method(target.method).flags.is_static() {
        (!call.failures.contains(Failure::Check(RuntimeCheck::Null))).then_some(())?;
        call.arguments[0] = cursor.check(
            Check::NotNull,
            Failure::Check(RuntimeCheck::Null),
            &call.arguments[..1],
            call.state,
        );
    }
    call.arguments.truncate(call.arguments.len() - usize::from(names_member));
    call.callee = target;
    cursor.cx.fired("linked-handle");
    Some(())
}

fn sole_target(graph: &Graph, cx: &Context, callee: Callee, arguments: &[Value]) -> Option<MethodWord> {
    let declared = match callee.dispatch {
        Dispatch::Direct | Dispatch::Computed => return None,
        Dispatch::Virtual { .. } => cx.program.method(callee.method).holder,
        Dispatch::Interface { interface, .. } => interface,
    };
    let facts = graph.facts(arguments[0]);
    let known = facts.class.filter(|&class| cx.program.is_subtype(class, declared));
    match (known, callee.dispatch) {
        // No array class overrides anything.
        (Some(class), _) if facts.is_exact || cx.program.class(class).element.is_some() => {
            cx.program.select_method(callee, class)
        }
        // Any object can be passed for an interface, so only a known class says that the receiver implements it.
        (None, Dispatch::Interface { .. }) => None,
        // While classes are still being loaded, a second implementation is likely to come.
        (_, Dispatch::Interface { .. }) if cx.tier == Tier::Quick => None,
        _ => cx.program.assume_sole_target(callee, known.unwrap_or(declared)),
    }
}

/// Replaces a call by an intrinsic or a body that is always worth inlining; `None` if it has neither.
pub fn expand(cursor: &mut Cursor, call: &Invocation) -> Option<Flow<Option<Value>>> {
    let program = cursor.cx.program;
    let info = program.method(call.callee.method);
    if call.callee.dispatch != Dispatch::Direct || info.hints.contains(Hints::OPAQUE) {
        return None;
    }
    let source = cursor.present_source();
    cursor.attribute_to_position(Position { method: call.callee.method, pc: 0 }, source);
    let expanded = intrinsics::expand(cursor, call);
    cursor.attribute_to(source);
    if let Some(Expanded(result)) = expanded {
        return Some(Ok(result));
    }
    let reason = policy::reason_to_inline_at_once(cursor, cursor.cx, &info, call)?;
    program
        .body(call.callee.method)
        .filter(|body| cursor.cx.tier == Tier::Full || body.flow.blocks().len() == 1)?;
    policy::log(cursor, cursor.cx, call.state, call.callee.method, Ok(reason));
    Some(inline(cursor, call))
}

/// Expands a call, or else makes it.
pub fn make(cursor: &mut Cursor, call: &Invocation) -> Flow<Option<Value>> {
    expand(cursor, call).unwrap_or_else(|| {
        let value = cursor.open_call(call);
        let info = cursor.cx.program.method(call.callee.method);
        if info.hints.contains(Hints::LINKER) {
            cursor.cx.has_linkers.set(true);
        } else if call.result == Type::Reference {
            let facts = cursor.cx.facts_of(info.holder, descriptor::return_type(info.descriptor));
            cursor.narrow_facts(value, facts);
        }
        Ok((call.result != Type::Void).then_some(value))
    })
}

/// Parses the body of a direct call's target at the cursor.
pub fn inline(cursor: &mut Cursor, call: &Invocation) -> Flow<Option<Value>> {
    let body = cursor.cx.program.body(call.callee.method).expect("the caller has seen the body");
    cursor.cx.fired("inlined");
    let info = cursor.cx.program.method(call.callee.method);
    let mut arguments = call.arguments.clone();
    if !info.flags.is_static() {
        arguments[0] = as_instance_of(cursor, arguments[0], info.holder);
    }
    let source = cursor.present_source();
    let caller = Caller { state: cursor.calling_state(call.state), is_caught: call.is_caught, source };
    let mut parser = Parser::new(cursor, call.callee.method, body, None, Some(caller));
    parser.receive(&arguments);
    let returned = parser.run();
    cursor.attribute_to(source);
    Ok(returned?.filter(|_| call.result != Type::Void))
}

/// The receiver of a method is of its class, though the caller may not have known.
fn as_instance_of(cursor: &mut Cursor, receiver: Value, holder: ClassWord) -> Value {
    let (program, facts) = (cursor.cx.program, cursor.facts(receiver));
    let is_known = facts.is_exact || facts.class.is_some_and(|class| program.is_subtype(class, holder));
    if is_known || program.class(holder).flags.contains(AccessFlags::INTERFACE) {
        return receiver;
    }
    cursor.refined(receiver, Facts::instance_of(holder, program.is_final(holder)))
}
