//! Makes the calls of a graph: that of a site, and those that its arguments need.

use dalvik_dex::descriptor;
use dalvik_dex::model::MethodRef;
use dalvik_jit::ir::Value;
use dalvik_run::{Error, Method, Object, Value as Java};

use super::{Evaluator, Known, Use, as_declared, known};
use crate::cli::call::read;
use crate::cli::caller::Caller;
use crate::cli::scan::library;
use crate::cli::scan::members::has_one_body;

impl Evaluator<'_> {
    /// The arguments of a call, without its receiver.
    pub fn arguments_of_site(&mut self, call: Value) -> Known<Vec<Java>> {
        self.steps = 0;
        self.arguments(call, &known(self.code.callee(call))?, None)
    }

    pub fn receiver_of_site(&mut self, call: Value) -> Known<Java> {
        self.value(self.code.graph.input(call, 0), Use::by(call))
    }

    /// Makes a call as the method that it is in.
    pub fn call(&self, call: Value, method: &Method, arguments: &[Java]) -> Result<Java, Error> {
        let pc = self.code.graph.position(call).expect("a call has a state").pc;
        Caller::pose(Some(self.callers.at(pc)?), self.code.members.session, || method.call(arguments))
    }

    /// `given` is the source of an object that has been made already, and that object.
    fn arguments(
        &mut self,
        call: Value,
        callee: &MethodRef,
        given: Option<(Value, &Object)>,
    ) -> Known<Vec<Java>> {
        let (vm, inputs) = (self.code.members.session.vm, self.code.graph.inputs(call).to_vec());
        let parameters = &inputs[inputs.len() - callee.proto.parameters().count()..];
        let argument = |(&input, declared): (&Value, &[u8])| match declared {
            b"Landroid/content/Context;" | b"Landroid/content/ContextWrapper;"
                if read::is_context(vm, &descriptor::java_name(declared)) =>
            {
                Ok(read::context(vm)?)
            }
            _ => Ok(as_declared(self.input(input, call, given)?, declared)),
        };
        parameters.iter().zip(callee.proto.parameters()).map(argument).collect()
    }

    fn input(&mut self, input: Value, user: Value, given: Option<(Value, &Object)>) -> Known<Java> {
        match given {
            Some((source, object)) if self.code.source(input) == source => Ok(object.clone().into()),
            _ => self.value(input, Use::by(user)),
        }
    }

    pub(super) fn repeat_call(&mut self, call: Value, given: Option<(Value, &Object)>) -> Known<Java> {
        let (members, mut callee) = (self.code.members.clone(), known(self.code.callee(call))?);
        let mut method = known(members.method(&callee))?;
        let mut receiver = None;
        if !method.is_static() && callee.name != "<init>" {
            let object = known(self.input(self.code.graph.input(call, 0), call, given)?.into_object())?;
            if method.runtime_method().is_virtual() && !members.is_repeatable(&method)
                || !has_one_body(&method)
            {
                callee.class = dalvik_dex::model::Text::from_mutf8(object.class().runtime_class().descriptor);
                method = known(members.method(&callee))?;
            }
            receiver = Some(object.into());
        }
        known(members.is_repeatable(&method).then_some(()))?;
        let arguments = self.arguments(call, &callee, given)?;
        if method.runtime_method().class.loader.is_boot() && library::describes_arguments(&callee.name) {
            let mut all = arguments.iter().zip(callee.proto.parameters());
            known(all.all(|(argument, declared)| has_fixed_text(argument, declared)).then_some(()))?;
        }
        let arguments: Vec<_> = receiver.into_iter().chain(arguments).collect();
        // A call costs about as much as this many other steps.
        self.steps += 20;
        Ok(self.call(call, &method, &arguments)?)
    }
}

/// The text of any other object may hold its identity hash, or come from code that cannot be repeated.
fn has_fixed_text(value: &Java, declared: &[u8]) -> bool {
    const OBJECT: &[u8] = b"Ljava/lang/Object;";
    let Java::Object(object) = value else { return true };
    match declared {
        OBJECT | b"Ljava/lang/CharSequence;" => {
            let class = object.class();
            library::is_constant(&class) || library::is_builder(class.runtime_class().descriptor)
        }
        b"[Ljava/lang/Object;" => object.length().is_ok_and(|length| {
            (0..length).all(|index| object.get(index).is_ok_and(|element| has_fixed_text(&element, OBJECT)))
        }),
        _ => true,
    }
}
