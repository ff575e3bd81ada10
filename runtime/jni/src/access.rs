//! What native code may reach in the sandbox: as much as the app's own code could, by reflection or by inheritance.
//!
//! Outside the sandbox JNI checks no access, and nothing here is called.

use dalvik_core::{Class, Field, Method, Scope, Throws};
use dalvik_dex::AccessFlags;
use dalvik_known as known;
use dalvik_natives::foreign;

pub fn is_of_program(class: &Class) -> bool {
    !class.loader().is_trusted()
}

/// `user` is the class of the object whose member it is.
fn is_offered(holder: &Class, flags: AccessFlags, user: Option<&Class>) -> bool {
    let is_visible = flags.contains(AccessFlags::PUBLIC)
        || flags.contains(AccessFlags::PROTECTED) && !flags.is_static() && user.is_some_and(is_of_program);
    is_of_program(holder)
        || is_visible
            && holder.flags.contains(AccessFlags::PUBLIC)
            && holder.loader().is_boot()
            && !holder.is_guarded()
}

/// The overlay opens a few more members to reflection.
fn is_opened(cx: &mut Scope<'_>, member: dalvik_core::Handle<'_>) -> Throws<bool> {
    Ok(cx.call_static(known::sandbox::OPENS, &[member.into()])?.int() == Some(1))
}

pub fn check_class(cx: &mut Scope<'_>, class: &Class) -> Throws<()> {
    let element = class.innermost_element();
    if element.is_guarded() { Err(cx.throw_denial(format_args!("access to {element}"))) } else { Ok(()) }
}

pub fn check_field(cx: &mut Scope<'_>, field: &Field, user: Option<&Class>, writes: bool) -> Throws<()> {
    let is_locked = writes && field.flags.contains(AccessFlags::FINAL) && !is_of_program(field.class());
    if is_offered(field.class(), field.flags, user) && !is_locked {
        return Ok(());
    }
    let reflected = foreign::new_field(cx, field)?;
    match is_opened(cx, reflected)? && !(is_locked && field.is_static()) {
        true => Ok(()),
        false => {
            Err(cx.throw_denial(format_args!("{} {field}", if is_locked { "writing" } else { "access to" })))
        }
    }
}

pub fn check_method(cx: &mut Scope<'_>, method: &Method, user: Option<&Class>) -> Throws<()> {
    let is_open = is_offered(method.class(), method.flags, user.filter(|_| method.is_virtual())) || {
        let reflected = foreign::reflect_method(cx, method)?;
        is_opened(cx, reflected)?
    };
    if is_open { Ok(()) } else { Err(cx.throw_denial(format_args!("access to {method}"))) }
}

/// Native code asks an object's own class for a method, and that class is often private, as that of a list or a
/// certificate is. A call of a public method that it overrides comes to the same.
pub fn offered_form<'a>(class: &'a Class, method: &'a Method) -> &'a Method {
    let is_open =
        |method: &&Method| method.is_virtual() && is_offered(method.class(), method.flags, Some(class));
    if !method.is_virtual() || is_open(&method) {
        return method;
    }
    let supertypes = class.self_and_superclasses().chain(class.all_interfaces());
    let mut declared =
        supertypes.filter_map(|holder| holder.declared_method(method.name(), method.descriptor()));
    declared.find(is_open).unwrap_or(method)
}

/// A method that asks who calls it must find the program, and not the library that has started the thread.
pub fn check_caller(cx: &mut Scope<'_>, method: &Method) -> Throws<()> {
    let is_for_program = cx.java_frames().next().is_some_and(|top| is_of_program(top.method.class()));
    match is_for_program || !foreign::is_caller_sensitive(method) {
        true => Ok(()),
        false => Err(cx.throw_denial(format_args!("having the library call {method}"))),
    }
}

/// For a call that does not dispatch. It may not pass over the library's own override, nor construct the library's part
/// of an object again.
pub fn check_exact_call(cx: &mut Scope<'_>, method: &Method, receiver: &Class) -> Throws<()> {
    let library =
        receiver.self_and_superclasses().find(|class| !is_of_program(class)).expect("Object is one");
    let is_allowed = if method.name() == b"<init>" {
        library.superclass().is_none()
    } else {
        is_of_program(method.class())
            || !library.is_subtype_of(method.class())
            || library.select(method).is_ok_and(|selected| selected == method)
    };
    if is_allowed { Ok(()) } else { Err(cx.throw_denial(format_args!("calling {method} on a {receiver}"))) }
}
