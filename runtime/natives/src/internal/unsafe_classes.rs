//! What `Unsafe` knows of classes, fields and threads.

use std::time::{Duration, Instant};

use dalvik_abi::object::ARRAY_DATA_OFFSET;
use dalvik_core::{Class, Handle, Scope, Throws};
use dalvik_known::Known;

use crate::glue::{native, natives};
use crate::{reflect, threads};

#[native("jdk.internal.misc.Unsafe")]
fn object_field_offset0(cx: &mut Scope<'_>, field: Handle<'_>) -> Throws<i64> {
    offset_of(cx, field, false)
}

#[native("jdk.internal.misc.Unsafe")]
fn static_field_offset0(cx: &mut Scope<'_>, field: Handle<'_>) -> Throws<i64> {
    offset_of(cx, field, true)
}

fn offset_of(cx: &mut Scope<'_>, field: Handle<'_>, is_static: bool) -> Throws<i64> {
    let field = reflect::field_of(cx, field);
    if field.is_static() != is_static {
        let message = format_args!("{field} is {}static", if is_static { "not " } else { "" });
        return Err(cx.throw_new(Known::IllegalArgumentException, message));
    }
    Ok(field.offset.into())
}

#[native("jdk.internal.misc.Unsafe")]
fn object_field_offset1(cx: &mut Scope<'_>, class: &Class, name: Handle<'_>) -> Throws<i64> {
    let wanted = cx.string_to_mutf8(name);
    let field = class.fields().iter().find(|field| field.name() == wanted);
    field
        .map(|field| field.offset.into())
        .ok_or_else(|| cx.throw_new(Known::InternalError, cx.string_to_rust(name)))
}

/// Static fields are in the `Class` object.
#[native("jdk.internal.misc.Unsafe")]
fn static_field_base0<'s>(cx: &mut Scope<'s>, field: Handle<'s>) -> Throws<&'s Class> {
    offset_of(cx, field, true).map(|_| reflect::field_of(cx, field).class())
}

#[native("jdk.internal.misc.Unsafe")]
fn array_base_offset0(cx: &mut Scope<'_>, class: &Class) -> Throws<i32> {
    array_index_scale0(cx, class).map(|_| ARRAY_DATA_OFFSET.cast_signed())
}

#[native("jdk.internal.misc.Unsafe")]
fn array_index_scale0(cx: &mut Scope<'_>, class: &Class) -> Throws<i32> {
    if !class.is_array() {
        return Err(cx.throw_new(Known::IllegalArgumentException, format_args!("{class} is not an array")));
    }
    Ok(class.layout().element.size().cast_signed())
}

#[native("jdk.internal.misc.Unsafe")]
fn should_be_initialized0(class: &Class) -> bool {
    !class.is_initialized()
}

#[native("jdk.internal.misc.Unsafe")]
fn ensure_class_initialized0(cx: &mut Scope<'_>, class: &Class) -> Throws<()> {
    cx.initialize(class)
}

#[native("jdk.internal.misc.Unsafe")]
fn allocate_instance<'s>(cx: &mut Scope<'s>, class: &Class) -> Throws<Handle<'s>> {
    reflect::allocate(cx, class)
}

#[native("jdk.internal.misc.Unsafe")]
fn throw_exception(cx: &mut Scope<'_>, exception: Handle<'_>) -> Throws<()> {
    Err(cx.rethrow(exception))
}

/// `time` is milliseconds since 1970 if it is absolute, and otherwise nanoseconds from now, or 0 for ever.
#[native("jdk.internal.misc.Unsafe")]
fn park(cx: &mut Scope<'_>, is_absolute: bool, time: i64) -> Throws<()> {
    let amount = u64::try_from(time).unwrap_or(0);
    let wait = match (is_absolute, time) {
        (false, 0) => None,
        (false, _) => Some(Duration::from_nanos(amount)),
        (true, _) => Some(Duration::from_millis(amount).saturating_sub(crate::lang::wall_clock())),
    };
    cx.park(wait.and_then(|wait| Instant::now().checked_add(wait)))
}

#[native("jdk.internal.misc.Unsafe")]
fn unpark(cx: &mut Scope<'_>, thread: Option<Handle<'_>>) {
    if let Some(thread) = thread.and_then(|thread| threads::running(cx, thread)) {
        thread.unpark();
    }
}

natives![
    object_field_offset0,
    object_field_offset1,
    static_field_offset0,
    static_field_base0,
    array_base_offset0,
    array_index_scale0,
    should_be_initialized0,
    ensure_class_initialized0,
    allocate_instance,
    throw_exception,
    park,
    unpark,
];
