//! Makes the calls that the arguments of a site need.

use dalvik_api::{Method, Result, Value as Java, Vm};
use dalvik_dex::code::{InvokeKind, Op as Instruction};
use dalvik_dex::descriptor;
use dalvik_dex::model::{MethodRef, Proto};
use dalvik_engine::inside::{InsideClass, InsideMethod};
use dalvik_jit::ir::{Op, Value};

use super::objects::Objects;
use super::{Evaluator, Known, Unknown, as_declared, known};
use crate::scan::code::ScannedCode;
use crate::scan::contracts;
use crate::scan::library::{self, OBJECT};
use crate::scan::sources::Source;
use crate::{Datum, read};

/// Whether a parameter gets our `Context`, whatever the code passes.
pub fn is_context(vm: &Vm, declared: &[u8]) -> bool {
    declared.starts_with(b"Landroid/") && read::is_context(vm, &descriptor::java_name(declared))
}

fn declared_types(proto: &Proto, with_receiver: bool) -> impl Iterator<Item = &[u8]> + Clone {
    with_receiver.then_some(OBJECT).into_iter().chain(proto.parameters())
}

/// The inputs of a call that [`as_arguments`] takes the values of.
fn inputs_of(vm: &Vm, code: &ScannedCode<'_>, call: Value, proto: &Proto, with_receiver: bool) -> Vec<Value> {
    let (inputs, declared) = (code.graph.inputs(call), declared_types(proto, with_receiver));
    let typed = inputs[inputs.len().saturating_sub(declared.clone().count())..].iter().zip(declared);
    typed.filter(|(_, declared)| !is_context(vm, declared)).map(|(&input, _)| input).collect()
}

/// Any value that is missing leaves its argument so.
pub fn as_arguments(
    vm: &Vm,
    proto: &Proto,
    with_receiver: bool,
    values: impl IntoIterator<Item = Option<Java>>,
) -> Result<Vec<Option<Java>>> {
    let mut values = values.into_iter();
    let argument = |declared| match is_context(vm, declared) {
        true => read::read_value(vm, &descriptor::java_name(declared), read::CONTEXT).map(Some),
        false => Ok(values.next().flatten().map(|value| as_declared(value, declared))),
    };
    declared_types(proto, with_receiver).map(argument).collect()
}

impl<'d> Evaluator<'_, 'd> {
    /// Fails unless the static state that a site's call depends on by way of `source` is known, as it is there.
    pub fn require_known(&self, source: Source<'d>, call: Value) -> Known<()> {
        let state = &self.members.state;
        let basis = known(state.basis_in_call(source).ok())?;
        known(state.is_ready_at(&basis, &self.code, call).then_some(()))
    }

    /// What a call names, and whether it takes a receiver. It fails if no arguments could make it constant.
    fn callee_to_repeat(&self, call: Value) -> Known<(MethodRef, Method, bool)> {
        let callee = known(self.code.callee(call))?;
        let method = known(self.members.method(&callee))?;
        let is_virtual = method.runtime_method().is_virtual();
        // The API selects by the receiver's class, which `super` must not.
        let is_super =
            || self.code.invoke(call).is_none_or(|it| it.op == Instruction::Invoke(InvokeKind::Super));
        known((if is_virtual { !is_super() } else { self.members.is_repeatable(&method) }).then_some(()))?;
        let has_receiver = !method.is_static() && callee.name != "<init>";
        Ok((callee, method, has_receiver))
    }

    pub(super) fn inputs_to_repeat(&self, call: Value) -> Known<Vec<Value>> {
        let (callee, _, has_receiver) = self.callee_to_repeat(call)?;
        Ok(inputs_of(&self.members.session.vm, &self.code, call, &callee.proto, has_receiver))
    }

    pub(super) fn repeat_call(&mut self, call: Value, made: &Objects) -> Known<Java> {
        let (members, vm) = (self.members, &self.members.session.vm);
        let (callee, named, has_receiver) = self.callee_to_repeat(call)?;
        let pc = known(self.code.graph.position(call))?.pc;
        if let Some(instance) = self.code.constructed_by(call) {
            known(matches!(self.code.graph.op(instance), Op::NewInstance(_)).then_some(()))?;
            // R8 leaves out a constructor that does no more than its superclass's.
            if *callee.class != *self.code.type_of(instance) {
                known((*callee.class == *OBJECT).then_some(()))?;
                members.note_call((self.code.method, pc), Some(&named));
                return self.allocate(self.code.type_of(instance));
            }
        }
        let values =
            self.operands(call, &inputs_of(vm, &self.code, call, &callee.proto, has_receiver), made)?;
        let arguments = as_arguments(vm, &callee.proto, has_receiver, values.into_iter().map(Some))?;
        let arguments = known(arguments.into_iter().collect::<Option<Vec<_>>>())?;
        let is_of_library = |method: &Method| method.runtime_method().class().loader().is_boot();
        let method = match arguments.first() {
            Some(receiver) if members.is_repeatable(&named) && is_of_library(&named) && !is_own(receiver) => {
                named
            }
            _ => known(members.selected(&named, &arguments))?,
        };
        known(members.is_repeatable(&method).then_some(()))?;
        if is_of_library(&method) {
            known(keeps_to_itself(&callee, &arguments, has_receiver).then_some(()))?;
        }
        let basis = members
            .own(&method)
            .map(|own| known(members.state.basis_of(Source::Method(own)).ok()))
            .transpose()?;
        known(basis.iter().all(|basis| members.state.is_ready_at(basis, &self.code, call)).then_some(()))?;

        // A call costs about as much as this many other steps.
        self.steps += 20;
        let make = || self.callers.at(pc)?.pose(|| method.call(&arguments));
        let result = make();
        members.note_call((self.code.method, pc), result.is_ok().then_some(&method));
        let result = result?;
        // What native code depends on is not in view, so it must at least give the same again.
        if basis.is_some_and(|basis| basis.changes.runs_native_code) && !members.is_trusted(&method) {
            let is_fixed = |it: &Java| !matches!(it, Java::Object(it) if it.class().component().is_some());
            let is_same =
                arguments.iter().all(is_fixed) && Datum::of(vm, &make()?)? == Datum::of(vm, &result)?;
            known(is_same.then_some(()))?;
        }
        Ok(result)
    }

    /// An object of one of the app's classes, for which no constructor has run.
    fn allocate(&self, descriptor: &[u8]) -> Known<Java> {
        known(self.members.app().class(descriptor))?;
        let class = self.class(descriptor)?.object()?;
        let tool =
            self.members.session.vm.class("jdk.internal.misc.Unsafe")?.method("getUnsafe")?.call(&[])?;
        known(tool.into_object())?.call("allocateInstance", &[class.into()]).map_err(Unknown::from)
    }
}

fn is_own(value: &Java) -> bool {
    matches!(value, Java::Object(object) if !object.class().runtime_class().loader().is_boot())
}

/// Whether a call into the library runs none of the app's code, and takes no identity hash into its result.
fn keeps_to_itself(callee: &MethodRef, arguments: &[Java], has_receiver: bool) -> bool {
    let calls_back = contracts::of(callee).is_none_or(|contract| contract.calls_back);
    let mut typed = arguments.iter().skip(has_receiver.into()).zip(callee.proto.parameters());
    let is_described = library::describes_arguments(&callee.name);
    let has_plain_receiver = !(is_described && has_receiver)
        || has_fixed_text(&arguments[0], OBJECT)
        || callee.class == "Ljava/io/ByteArrayOutputStream;";
    has_plain_receiver
        && typed.all(|(argument, declared)| match is_described {
            true => has_fixed_text(argument, declared),
            false => !(calls_back && is_own(argument)),
        })
}

/// The text of any other object may hold its identity hash, or come from code that cannot be repeated.
fn has_fixed_text(value: &Java, declared: &[u8]) -> bool {
    let Java::Object(object) = value else { return true };
    match declared {
        OBJECT | b"Ljava/lang/CharSequence;" => {
            let class = object.class();
            library::is_constant(&class) || library::is_builder(class.runtime_class().descriptor())
        }
        b"[Ljava/lang/Object;" => object.length().is_ok_and(|length| {
            (0..length).all(|index| object.get(index).is_ok_and(|element| has_fixed_text(&element, OBJECT)))
        }),
        _ => true,
    }
}
