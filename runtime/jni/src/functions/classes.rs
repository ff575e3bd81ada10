//! Finding, defining and asking about classes.

use dalvik_core::{Class, Handle, Loader, Scope};
use dalvik_dex::descriptor;
use dalvik_known::{self as known, Known};
use dalvik_natives::foreign;

use crate::access;
use crate::call::Call;
use crate::side::{Machine, Outcome};

/// That of the native method in progress, or of the class that is loading a library; else the system class loader.
pub fn calling_loader<'s>(cx: &mut Scope<'s>) -> &'s Loader {
    let top = cx.java_frames().next().map(|top| top.method.class().loader());
    top.filter(|loader| !loader.is_trusted()).map(|loader| cx.keep(loader)).unwrap_or_else(|| {
        let object = foreign::system_loader(cx);
        cx.existing_loader(object).expect("boot has bound it")
    })
}

pub fn find(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let name = call
        .nullable_text()?
        .ok_or_else(|| call.throw(Known::NoClassDefFoundError, "No class name given"))?;
    // Android takes dots for slashes, and HotSpot a descriptor for a name.
    let is_name = match call.machine {
        Machine::Host => !name.contains(&b'.'),
        Machine::Guest => descriptor::internal_name(&name) == name,
    };
    if !is_name || name.is_empty() {
        return Err(call.throw_name(Known::NoClassDefFoundError, &name));
    }
    let (loader, wanted) = (calling_loader(call.cx), descriptor::of_name(descriptor::internal_name(&name)));
    let class =
        call.cx.load_class(loader, &wanted).inspect_err(|_| call.cx.runtime().note_missing_class(&wanted))?;
    if call.env.jni().is_sandboxed {
        access::check_class(call.cx, class)?;
    }
    // Android's libraries count on registering a class's natives before its initializer calls them.
    if call.machine == Machine::Host {
        call.cx.initialize(class)?;
    }
    call.give_class(Some(class))
}

pub fn define(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let (name, loader, address, length) =
        (call.nullable_text()?, call.nullable()?, call.pointer(), call.int());
    if call.env.jni().is_sandboxed {
        return Err(call.cx.throw_denial("DefineClass, which Android lacks too").into());
    }
    let loader = loader.map(|loader| call.require_instance(loader, Known::ClassLoader)).transpose()?;
    let bytes = call.side.read_vec(address, length.max(0) as usize)?;
    let loader = call.cx.loader_of(loader)?;
    let class = call.cx.define_class_file(loader, name.as_deref(), bytes, None)?;
    call.give_class(Some(class))
}

pub fn superclass(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let class = call.class()?;
    call.give_class(class.superclass().filter(|_| !class.is_interface()))
}

pub fn is_assignable(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let (from, to) = (call.class()?, call.class()?);
    call.give_boolean(from.is_subtype_of(to))
}

pub fn of_object(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let object = call.object()?;
    call.give_class(Some(call.cx.class_of(object)))
}

pub fn is_instance(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let (object, class) = (call.nullable()?, call.class()?);
    call.give_boolean(object.is_none_or(|object| call.cx.class_of(object).is_subtype_of(class)))
}

pub fn allocate(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let class = call.class()?;
    let object = if call.env.jni().is_sandboxed {
        allocate_in_sandbox(call, class)?
    } else {
        Some(foreign::allocate(call.cx, class)?)
    };
    call.give_object(object)
}

/// As `Unsafe.allocateInstance` does there.
fn allocate_in_sandbox<'s>(call: &mut Call<'_, 's>, class: &Class) -> Outcome<Option<Handle<'s>>> {
    let mirror = call.cx.mirror(class)?;
    Ok(call.cx.call_static(known::own_memory::ALLOCATE, &[mirror.into()])?.object())
}

pub fn module(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let class = call.class()?;
    let mirror = call.cx.mirror(class)?;
    let getter = call.cx.class_of(mirror).declared_method(b"getModule", b"()Ljava/lang/Module;");
    let module = call.cx.call(getter.expect("it is public"), &[mirror.into()])?;
    call.give_object(module.object())
}

pub fn is_virtual_thread(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let class = call.nullable()?.map(|object| call.cx.class_of(object));
    call.give_boolean(class.is_some_and(|class| class.descriptor() == b"Ljava/lang/VirtualThread;"))
}
