//! Stubs: methods that do nothing, and return a given value.

mod supply;

use dalvik_api::{Error, Field, Method, Result, Value, Vm};
use dalvik_dex::descriptor;
use dalvik_engine::inside::{InsideMethod, InsideVm};

use crate::Argument;
use crate::read::read_value;
use crate::session::{self, Session};

/// What [`App::stub_with`](crate::App::stub_with) puts in a method's place. Its result is ignored if the method is void.
pub type StubFunction = dyn Fn(&Vm, &[Value]) -> Result<Argument> + Send + Sync;

pub fn install_functions(session: &Session, stubs: Vec<(String, Box<StubFunction>)>) -> Result<()> {
    supply::lacking(session, stubs.iter().filter_map(|(method, _)| session::split(method)))?;
    stubs.into_iter().try_for_each(|(spelling, function)| {
        let (method, vm) = (session.method(&spelling)?, session.vm.unowned());
        let wanted = descriptor::java_name(descriptor::return_type(method.runtime_method().descriptor()));
        method.replace(move |arguments| {
            let result = function(&vm, arguments)?;
            if wanted == "void" { Ok(Value::Void) } else { result.read(&vm, &wanted) }
        })?;
        session.stubs.lock().push(method);
        Ok(())
    })
}

/// Each of `stubs` is a member or an import, and perhaps `=<value>`.
pub fn install(session: &Session, stubs: &[&str]) -> Result<()> {
    let parts: Vec<_> = stubs
        .iter()
        .map(|stub| stub.split_once('=').map_or((*stub, None), |(method, value)| (method, Some(value))))
        .collect();
    let fields = supply::lacking(session, parts.iter().filter_map(|&(member, _)| session::split(member)))?;
    parts.into_iter().try_for_each(|(spelling, value)| {
        if stub_import(session, spelling, value)? {
            return Ok(());
        }
        let is_field = session::split(spelling).is_some_and(|member| fields.contains(&member));
        let installed = match is_field {
            true => session.field(spelling).and_then(|(_, field)| fill(session, &field, value)),
            false => replace(session, spelling, value).map(|method| session.stubs.lock().push(method)),
        };
        installed.map_err(|error| Error::Mismatch(format!("--stub {spelling}: {}", error.with_causes())))
    })
}

/// In an app, a name with no class is that of a function which its libraries import. Says whether this is one.
fn stub_import(session: &Session, name: &str, value: Option<&str>) -> Result<bool> {
    let is_symbol =
        !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    session.vm.with_scope(|cx, _| {
        let is_import = is_symbol && cx.runtime().options.android;
        Ok(is_import.then(|| dalvik_engine::stub_import(cx.runtime(), name, value)).is_some())
    })
}

fn fill(session: &Session, field: &Field, text: Option<&str>) -> Result<()> {
    match text {
        None => Ok(()),
        Some(text) if field.is_static() => {
            field.set(None, read_value(&session.vm, &field.type_name(), text)?)
        }
        Some(_) => Err(Error::Mismatch("it is not static, and so starts as zero, false or null".to_owned())),
    }
}

fn replace(session: &Session, spelling: &str, text: Option<&str>) -> Result<Method> {
    let method = session.method(spelling)?;
    let result_type = descriptor::return_type(method.runtime_method().descriptor());
    let (wanted, given) = (descriptor::java_name(result_type), text.map(str::to_owned));
    let (letter, vm) = (result_type[0], session.vm.unowned());
    let make = move || match (&given, letter) {
        (None, b'V') => Ok(Value::Void),
        (Some(_), b'V') => Err(Error::Mismatch("it is void, and so takes no value".to_owned())),
        (Some(text), _) => read_value(&vm, &wanted, text),
        (None, b'L' | b'[') => Ok(Value::Null),
        (None, _) => read_value(&vm, &wanted, if letter == b'Z' { "false" } else { "0x0" }),
    };
    let value = make()?;
    // The program may change an array that it is given.
    method.replace(move |_| if letter == b'[' { make() } else { Ok(value.clone()) })?;
    Ok(method)
}
