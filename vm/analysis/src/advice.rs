//! How an exception that nothing catches is reported: in original names, and with the stub that would get past it.

use std::sync::Arc;

use dalvik_api::{Class, Exception, Frame, Object, Result, Value};
use dalvik_core::class::Origin;
use dalvik_dex::code::{InvokeKind, Op};
use dalvik_dex::mutf8;
use dalvik_engine::inside::{InsideClass, InsideMethod};
use dalvik_engine::names::descriptor_for;

use super::mapping::Member;
use super::session::Session;

/// Library methods that fail here for want of a device, or that would end the run.
const OBSTACLES: [(&str, &[&str]); 2] = [
    ("java.lang.System", &["loadLibrary", "load", "exit"]),
    ("java.lang.Runtime", &["loadLibrary", "load", "exit", "halt"]),
];

/// Takes over the printing of uncaught exceptions, on every thread.
pub fn install(session: &Arc<Session>) -> Result<()> {
    let (method, session) = (session.vm.class("dalvik.run.Uncaught")?.method("print")?, Arc::clone(session));
    method.replace(move |arguments| {
        if let Value::Object(exception) = &arguments[0] {
            print(&session, exception)?;
        }
        Ok(Value::Void)
    })
}

fn print(session: &Session, object: &Object) -> Result<()> {
    let vm = &session.vm;
    let (stream, exception) =
        (vm.class("java.lang.System")?.field("err")?.get(None)?, object.to_exception()?);
    if session.mapping.is_empty() {
        object.call("printStackTrace(java.io.PrintStream)", &[stream])?;
    } else {
        let text = vm.class("java.io.StringWriter")?.new_object(&[])?;
        let writer = vm.class("java.io.PrintWriter")?.new_object(&[text.clone().into()])?;
        object.call("printStackTrace(java.io.PrintWriter)", &[writer.into()])?;
        let known: Vec<_> = chain(&exception).flat_map(Exception::stack_trace).collect();
        let restored = session.mapping.retrace(&text.to_text()?, &known);
        vm.class("java.io.PrintStream")?
            .method("print(java.lang.String)")?
            .call(&[stream, restored.into()])?;
    }
    for_exception(session, &exception).inspect(|hint| session.remark(hint));
    Ok(())
}

fn chain(exception: &Exception) -> impl Iterator<Item = &Exception> {
    std::iter::successors(Some(exception), |exception| exception.cause())
}

/// The options that would get past an exception, if any would.
pub fn for_exception(session: &Session, exception: &Exception) -> Option<String> {
    let nearest = chain(exception).find_map(|exception| obstacle(session, exception));
    let mut frames = chain(exception).flat_map(Exception::stack_trace);
    // Only errors come out of an initializer. Under any other exception, such a frame is a posed caller.
    let is_error = exception.class_name().ends_with("Error");
    let is_own_initializer =
        |frame: &&Frame| is_error && frame.method_name == "<clinit>" && is_own(session, frame);
    let initializer = frames.find(is_own_initializer).map(|frame| stub_for(session, &member_of(frame)));
    match (nearest, initializer) {
        (Some(nearest), Some(initializer)) => {
            Some(format!("to get past this, add {nearest}, or skip the whole initializer with {initializer}"))
        }
        (Some(nearest), None) => Some(format!("to get past this, add {nearest}")),
        (None, initializer) => Some(format!("to get past this, skip the initializer with {}", initializer?)),
    }
}

fn obstacle(session: &Session, exception: &Exception) -> Option<String> {
    let frames = exception.stack_trace();
    let is_obstacle = |frame: &&Frame| {
        OBSTACLES
            .iter()
            .any(|(class, methods)| frame.class_name == *class && methods.contains(&&*frame.method_name))
    };
    let top = frames.first().filter(|frame| is_own(session, frame));
    let method = match exception.class_name() {
        "java.lang.UnsatisfiedLinkError" | "java.lang.SecurityException" => {
            let native = top.filter(|frame| frame.is_native);
            member_of(native.or_else(|| frames.iter().rfind(is_obstacle))?)
        }
        "dalvik.run.NativeFault" => {
            let import = exception.message().and_then(dalvik_engine::missing_import)?;
            return Some(format!("--stub {import}=<value>"));
        }
        "java.lang.NoClassDefFoundError" | "java.lang.NoSuchMethodError" => missing_callee(session, top?)?,
        _ => return None,
    };
    Some(stub_for(session, &method))
}

/// The method that a frame was calling, if the platform lacks it or its class.
fn missing_callee(session: &Session, frame: &Frame) -> Option<Member> {
    let [name, descriptor] = [&frame.method_name, &frame.descriptor].map(|text| mutf8::encode(text));
    let caller = class_of(session, frame)?.find_method(&name, &descriptor)?;
    let caller = caller.runtime_method();
    let invoke = caller.code()?.bytecode.decode(frame.offset).ok()?;
    matches!(invoke.op, Op::Invoke(InvokeKind::Static | InvokeKind::Virtual | InvokeKind::Super))
        .then_some(())?;
    let called = caller.dex().file.method_ref(invoke.index).ok()?;
    let mut member = Member::from_dex(&called.class, &called.name, &called.proto.0);
    let Some(class) = session.loadable(&called.class) else {
        return called.class.starts_with(b"Landroid/").then_some(member);
    };
    let is_of_platform = |class: &Class| {
        let class = class.runtime_class();
        class.origin == Origin::StandIn || class.loader().is_boot() && class.superclass().is_some()
    };
    member.class = std::iter::successors(Some(class.clone()), Class::superclass).find(is_of_platform)?.name();
    class.find_method(&called.name, &called.proto.0).is_none().then_some(member)
}

/// Whether a frame is of the app's code, where a stub can reach it.
fn is_own(session: &Session, frame: &Frame) -> bool {
    class_of(session, frame).is_some_and(|class| !class.runtime_class().loader().is_boot())
}

fn class_of(session: &Session, frame: &Frame) -> Option<Class> {
    session.loadable(&descriptor_for(&format!("L{};", frame.class_name)))
}

fn member_of(frame: &Frame) -> Member {
    Member {
        class: frame.class_name.clone(),
        name: frame.method_name.clone(),
        descriptor: frame.descriptor.clone(),
    }
}

/// The option, ready for a shell.
fn stub_for(session: &Session, method: &Member) -> String {
    let original = session.mapping.original_method(method);
    let mut spelling = original.qualified_name();
    if session.methods(&spelling).is_ok_and(|(_, overloads)| overloads.len() > 1) {
        spelling += &original.parameter_list();
    }
    let quote = if spelling.contains(['<', '$', '(']) { "'" } else { "" };
    let value = if method.descriptor.ends_with(")V") { "" } else { "=<value>" };
    format!("--stub {quote}{spelling}{quote}{value}")
}
