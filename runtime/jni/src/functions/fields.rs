//! Finding, reading and writing fields.

use std::sync::atomic::{Ordering, fence};

use dalvik_abi::Storage;
use dalvik_core::{Class, Field, Handle, Value};
use dalvik_dex::{AccessFlags, mutf8};
use dalvik_known::Known;
use dalvik_natives::foreign;

use crate::call::{Call, normalized};
use crate::side::{Machine, Outcome, fatal};
use crate::{access, ids};

pub fn find(call: &mut Call<'_, '_>, is_static: bool) -> Outcome<u64> {
    let (class, name, signature) = (call.class()?, call.text()?, call.text()?);
    call.cx.initialize(class)?;
    // A static field of a subclass does not hide an instance field.
    let mut found = class.self_and_superclasses().filter_map(|class| class.find_field(&name, &signature));
    let Some(field) = found.find(|field| field.is_static() == is_static) else {
        call.cx.runtime().note_missing_member(class, &name, None);
        let [holder, name, signature] = [class.descriptor(), &name, &signature].map(mutf8::decode_lossy);
        let message = match call.machine {
            Machine::Host if is_static => name.into_owned(),
            Machine::Host => format!("{class}.{name} {signature}"),
            Machine::Guest => {
                format!("no \"{signature}\" field \"{name}\" in class \"{holder}\" or its superclasses")
            }
        };
        return Err(call.throw(Known::NoSuchFieldError, message));
    };
    give_id(call, class, field)
}

fn give_id(call: &mut Call<'_, '_>, class: &Class, field: &Field) -> Outcome<u64> {
    if call.env.jni().is_sandboxed {
        access::check_field(call.cx, field, Some(class), false)?;
    }
    // What the library keeps in such a field can now be changed too.
    if field.class().loader().is_boot()
        && !field.flags.contains(AccessFlags::PUBLIC)
        && field.storage == Storage::Reference
    {
        call.cx.expose_field(field);
    }
    Ok(ids::of_field(call.cx, call.env, field)?)
}

pub fn from_reflected(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let object = call.instance_of(Known::Field)?;
    let field = foreign::field_of(call.cx, object);
    call.cx.initialize(field.class())?;
    give_id(call, field.class(), field)
}

pub fn to_reflected(call: &mut Call<'_, '_>) -> Outcome<u64> {
    let (class, field) = (call.class()?, call.field()?);
    if call.env.jni().is_sandboxed {
        access::check_field(call.cx, field, Some(class), false)?;
    }
    let reflected = foreign::new_field(call.cx, field)?;
    call.give_object(reflected)
}

/// Reads the first two arguments, and gives the object that has the field: for a static one, its class's mirror.
#[inline(always)]
fn place<'s>(
    call: &mut Call<'_, 's>,
    is_static: bool,
    kind: Storage,
    writes: bool,
) -> Outcome<(Handle<'s>, &'s Field)> {
    let (object, class) =
        if is_static { (None, call.redundant_class()?) } else { (Some(call.object()?), None) };
    let (field, user) = (call.field()?, object.map(|object| call.cx.class_of(object)));
    if field.storage != kind {
        let cause = format_args!("it is not the function for {field}");
        if [field.storage, kind].contains(&Storage::Reference) {
            return Err(fatal(cause));
        }
        call.frown(cause)?;
    }
    if field.is_static() != is_static {
        return Err(fatal(format_args!("{field} is {}static", if is_static { "not " } else { "" })));
    }
    if let Some(class) = user.or(class).filter(|class| !class.is_subtype_of(field.class())) {
        return Err(fatal(format_args!("{class} has no field {field}")));
    }
    if call.env.jni().is_sandboxed {
        access::check_field(call.cx, field, user, writes)?;
    }
    let holder = match object {
        Some(object) => object,
        None => call.cx.initialize(field.class()).and_then(|()| call.cx.mirror(field.class()))?,
    };
    Ok((holder, field))
}

/// Java has numbers of its own for descriptors, but a library of the host's means the kernel's.
#[inline]
fn is_descriptor(call: &Call<'_, '_>, field: &Field) -> bool {
    field.name() == b"fd"
        && field.class().descriptor() == b"Ljava/io/FileDescriptor;"
        && call.machine == Machine::Host
}

pub fn get(call: &mut Call<'_, '_>, is_static: bool, kind: Storage) -> Outcome<u64> {
    let (holder, field) = place(call, is_static, kind, false)?;
    // SAFETY: `place` has checked that the object has the field, and its bits are used at once.
    let value = unsafe {
        Value::from_bits(
            call.cx,
            Some(field.storage),
            call.cx.get(holder).read_bits(field.offset, field.storage),
        )
    };
    match value {
        Value::Int(number) if is_descriptor(call, field) => {
            call.give(foreign::real_descriptor(call.cx, number).into(), Storage::Int)
        }
        _ => call.give(value, field.storage),
    }
}

pub fn set(call: &mut Call<'_, '_>, is_static: bool, kind: Storage) -> Outcome<()> {
    let (holder, field) = place(call, is_static, kind, true)?;
    let bits = call.arguments.next(call.side, kind.is_floating())?;
    let value = call.value_of(kind, bits)?;
    call.check_type(field.class(), field.descriptor(), value)?;
    if field.flags.contains(AccessFlags::FINAL) || field.class().loader().is_boot() && field.is_stable() {
        call.cx.expose_field(field);
    }
    let bits = match value {
        Value::Int(real) if is_descriptor(call, field) => {
            // SAFETY: the library is trusted.
            unsafe { foreign::adopt_real_descriptor(call.cx, call.cx.get(holder).get(field), real) as u64 }
        }
        Value::Int(number) => i64::from(number) as u64,
        _ => value.to_bits(call.cx),
    };
    // SAFETY: `place` has checked that the object has the field, and that it is a reference only if the value is. The
    // value's class has been checked, unless the caller is trusted to get that right.
    unsafe { call.cx.get(holder).write_bits(field.offset, field.storage, normalized(field.storage, bits)) };
    if field.is_volatile() {
        fence(Ordering::SeqCst);
    }
    Ok(())
}
