//! Makes the calls of a graph: that of a site, and those that its arguments need.

use dalvik_api::{Error, Method, Value as Java};
use dalvik_dex::descriptor;
use dalvik_dex::model::{MethodRef, Proto, Text};
use dalvik_engine::inside::{InsideClass, InsideMethod};
use dalvik_jit::ir::Value;

use super::objects::Objects;
use super::{Evaluator, Known, as_declared, known};
use crate::read;
use crate::scan::library::{self, OBJECT};
use crate::scan::members::has_one_body;
use crate::scan::sources::Source;

impl<'d> Evaluator<'_, 'd> {
    /// The arguments of a site, after its receiver if that is wanted.
    pub fn arguments_of_site(&mut self, call: Value, with_receiver: bool) -> Known<Vec<Java>> {
        self.steps = 0;
        self.arguments(call, &known(self.code.callee(call))?, with_receiver, &Objects::default())
    }

    /// Makes a call as the method that it is in.
    pub fn call(&self, call: Value, method: &Method, arguments: &[Java]) -> Result<Java, Error> {
        let pc = self.code.graph.position(call).expect("a call has a state").pc;
        self.callers.at(pc)?.pose(|| method.call(arguments))
    }

    /// Fails unless the static state that `source` depends on is known, as it is at a call.
    pub fn require_known(&self, source: Source<'d>, call: Value) -> Known<()> {
        let state = &self.members.state;
        known(
            state
                .basis_in_call(source)
                .ok()
                .filter(|basis| state.is_ready_at(basis, &self.code, call))
                .map(drop),
        )
    }

    /// The method that a call of `method` with these arguments runs.
    pub fn selected(&self, method: &Method, arguments: &[Java]) -> Known<Method> {
        let own = method.runtime_method();
        let Some(Java::Object(receiver)) = arguments.first().filter(|_| own.is_virtual()) else {
            return Ok(method.clone());
        };
        let (class, text) = (receiver.class(), Text::from_mutf8);
        let named = MethodRef::new(
            text(class.runtime_class().descriptor()),
            text(own.name()),
            Proto(text(own.descriptor())),
        );
        known(self.members.method(&named))
    }

    fn arguments(
        &mut self,
        call: Value,
        callee: &MethodRef,
        with_receiver: bool,
        made: &Objects,
    ) -> Known<Vec<Java>> {
        let (vm, code) = (&self.members.session.vm, self.code.clone());
        let declared: Vec<&[u8]> =
            with_receiver.then_some(OBJECT).into_iter().chain(callee.proto.parameters()).collect();
        let is_context = |declared: &[u8]| {
            matches!(declared, b"Landroid/content/Context;" | b"Landroid/content/ContextWrapper;")
                && read::is_context(vm, &descriptor::java_name(declared))
        };
        let inputs = code.graph.inputs(call);
        let typed = inputs[known(inputs.len().checked_sub(declared.len()))?..].iter().zip(&declared);
        let wanted: Vec<_> =
            typed.filter(|(_, declared)| !is_context(declared)).map(|(&input, _)| input).collect();
        let mut values = self.operands(call, &wanted, made)?.into_iter();
        let argument = |declared| match is_context(declared) {
            true => Ok(read::context(vm)?.into()),
            false => Ok(as_declared(known(values.next())?, declared)),
        };
        declared.into_iter().map(argument).collect()
    }

    pub(super) fn repeat_call(&mut self, call: Value, made: &Objects) -> Known<Java> {
        let (members, callee) = (self.members, known(self.code.callee(call))?);
        let mut method = known(members.method(&callee))?;
        let has_receiver = !method.is_static() && callee.name != "<init>";
        let needs_receiver =
            method.runtime_method().is_virtual() && !members.is_repeatable(&method) || !has_one_body(&method);
        known((needs_receiver || members.is_repeatable(&method)).then_some(()))?;
        let arguments = self.arguments(call, &callee, has_receiver, made)?;
        if needs_receiver {
            method = self.selected(&method, &arguments)?;
            known(members.is_repeatable(&method).then_some(()))?;
        }
        if method.runtime_method().class().loader().is_boot() && library::describes_arguments(&callee.name) {
            let mut all = arguments.iter().skip(has_receiver.into()).zip(callee.proto.parameters());
            known(all.all(|(argument, declared)| has_fixed_text(argument, declared)).then_some(()))?;
        }
        members.own(&method).map_or(Ok(()), |own| self.require_known(Source::Method(own), call))?;
        // A call costs about as much as this many other steps.
        self.steps += 20;
        Ok(self.call(call, &method, &arguments)?)
    }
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
