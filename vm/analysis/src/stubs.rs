//! Stubs: methods that do nothing, and return a given value.

use dalvik_android::framework::{Framework, stand_in};
use dalvik_api::{Error, Method, Result, Value};
use dalvik_core::link::LinkPolicy;
use dalvik_dex::code::InvokeKind;
use dalvik_dex::input::Input;
use dalvik_dex::model::{self, MethodRef, Text};
use dalvik_dex::{AccessFlags, DexFile, descriptor, mutf8};
use dalvik_engine::inside::{InsideMethod, InsideVm};
use dalvik_engine::names::descriptor_for;

use crate::fault::Fault;
use crate::read::read_value;
use crate::session::{self, Session};
use crate::{files, scan};

/// Each of `stubs` is `<method>` or `<method>=<value>`.
pub fn install(session: &Session, stubs: &[&str]) -> Result<()> {
    let parts: Vec<_> = stubs
        .iter()
        .map(|stub| stub.split_once('=').map_or((*stub, None), |(method, value)| (method, Some(value))))
        .collect();
    supply_missing_classes(session, parts.iter().filter_map(|&(method, _)| session::split(method)))?;
    for (spelling, value) in parts {
        let method = install_one(session, spelling, value)
            .map_err(|error| Error::Mismatch(format!("--stub {spelling}: {}", error.with_causes())))?;
        session.stubs.lock().push(method);
    }
    Ok(())
}

fn install_one(session: &Session, spelling: &str, text: Option<&str>) -> Result<Method> {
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

/// A stub may name a method of a class that nothing defines, as most of Android's are. That class is made, with
/// a native method for each way in which the file calls that name.
fn supply_missing_classes<'a>(
    session: &Session,
    members: impl Iterator<Item = (&'a str, &'a str)>,
) -> Result<(), Fault> {
    let (mut classes, mut files) = (Vec::<model::Class>::new(), None);
    for (class, member) in members {
        let (class, name) = (descriptor_for(class), mutf8::encode(session::split_signature(member).0));
        let is_in_library = dalvik_classlib::find_class(&class).is_some()
            && !Framework { is_device: session.is_android }.hides(&class);
        if is_in_library || name.starts_with(b"<") || session.inputs().any(|input| defines(input, &class)) {
            continue;
        }
        let files = files.get_or_insert_with(|| {
            session.input().map(|input| files::dex_files(input, &mut drop)).unwrap_or_default()
        });
        for dex in files.iter() {
            let is_wanted = |method: &MethodRef| inherits(files, &method.class, &class);
            for call in scan::find_callers(dex, &name, is_wanted)?.iter().flat_map(|method| &method.calls) {
                let (called, access) = match call.kind {
                    InvokeKind::Static => (dex.method_ref(call.index)?, AccessFlags::STATIC),
                    InvokeKind::Virtual | InvokeKind::Super => {
                        (dex.method_ref(call.index)?, AccessFlags::empty())
                    }
                    _ => continue,
                };
                let position =
                    classes.iter().position(|known| *known.descriptor == *class).unwrap_or_else(|| {
                        classes.push(stand_in(&class, false));
                        classes.len() - 1
                    });
                let methods = &mut classes[position].methods;
                if !methods.iter().any(|known| known.name == called.name && known.proto == called.proto) {
                    let access = access | AccessFlags::PUBLIC | AccessFlags::NATIVE;
                    methods.push(model::Method::new(called.name, called.proto, access, None));
                }
            }
        }
    }
    if !classes.is_empty() {
        let input =
            Input::from_bytes(dalvik_dex::write::write_file(&classes)?, "the classes that --stub supplies")?;
        session.vm.with_scope(|cx, loader| cx.or_throw(cx.add_to_path(loader, input)))?;
    }
    Ok(())
}

fn defines(input: &Input, class: &[u8]) -> bool {
    let name = descriptor::java_name(class).replace('.', "/");
    let lone = input.lone_class_file().and_then(|bytes| dalvik_dexer::summarize(bytes).ok());
    input.dex_files().iter().any(|dex| matches!(dex.find_class(class), Ok(Some(_))))
        || input.locate(&format!("{name}.class")).is_some()
        || lone.is_some_and(|summary| *summary.name == *mutf8::encode(&name))
}

/// Whether `class` is `ancestor`, or these files say that it extends it.
fn inherits(files: &[impl AsRef<DexFile>], class: &Text, ancestor: &[u8]) -> bool {
    const DEEPEST: usize = 256;
    let superclass = |class: &Text| {
        files
            .iter()
            .map(AsRef::as_ref)
            .find_map(|dex| dex.type_text(dex.find_class(class).ok()??.superclass?).ok())
    };
    std::iter::successors(Some(class.clone()), superclass).take(DEEPEST).any(|class| *class == *ancestor)
}
