//! `java.lang.System`, and the clocks.

use std::time::{Duration, SystemTime};

use dalvik_abi::Storage;
use dalvik_core::{Class, Handle, Ref, Scope, Thrown, Throws};
use dalvik_known::{self as known, Known, KnownField};

use crate::glue::{native, natives};

#[native("java.lang.System")]
fn set_in0(cx: &mut Scope<'_>, stream: Option<Handle<'_>>) -> Throws<()> {
    set_stream(cx, known::system::IN, stream)
}

#[native("java.lang.System")]
fn set_out0(cx: &mut Scope<'_>, stream: Option<Handle<'_>>) -> Throws<()> {
    set_stream(cx, known::system::OUT, stream)
}

#[native("java.lang.System")]
fn set_err0(cx: &mut Scope<'_>, stream: Option<Handle<'_>>) -> Throws<()> {
    set_stream(cx, known::system::ERR, stream)
}

fn set_stream(cx: &mut Scope<'_>, field: KnownField, stream: Option<Handle<'_>>) -> Throws<()> {
    let system = cx.known(Known::System)?;
    let statics = cx.mirror(system)?;
    cx.get(statics).set(system.known_field(field), cx.get_nullable(stream));
    Ok(())
}

/// The time since 1970.
pub(crate) fn wall_clock() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

#[native("java.lang.System")]
extern "C" fn current_time_millis() -> i64 {
    wall_clock().as_millis() as i64
}

#[native("java.lang.System")]
extern "C" fn nano_time() -> i64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it only writes `time`.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
    time.tv_sec * 1_000_000_000 + time.tv_nsec
}

/// Nanoseconds since that second, or -1 if it is too far off, and the caller must choose a nearer one.
#[native("jdk.internal.misc.VM")]
fn get_nano_time_adjustment(second: i64) -> i64 {
    let now = wall_clock();
    let seconds = (now.as_secs() as i64).saturating_sub(second);
    if seconds.unsigned_abs() >= 1 << 32 {
        -1
    } else {
        seconds * 1_000_000_000 + i64::from(now.subsec_nanos())
    }
}

#[native("java.lang.System")]
fn identity_hash_code(cx: &mut Scope<'_>, object: Option<Handle<'_>>) -> i32 {
    object.map_or(0, |object| cx.identity_hash(cx.get(object)))
}

#[native("java.lang.System")]
fn map_library_name(name: String) -> String {
    format!("lib{name}.so")
}

#[native("java.lang.System")]
fn arraycopy(
    cx: &mut Scope<'_>,
    source: Handle<'_>,
    from: i32,
    target: Handle<'_>,
    to: i32,
    count: i32,
) -> Throws<()> {
    let (source_array, target_array) = (cx.get(source), cx.get(target));
    let (source_class, target_class) = (source_array.class(), target_array.class());
    let (Some(held), Some(wanted)) = (source_class.component(), target_class.component()) else {
        let (role, class) =
            if source_class.is_array() { ("destination", target_class) } else { ("source", source_class) };
        return Err(store_error(cx, format!("{role} type {class} is not an array")));
    };
    if source_array.layout().element != target_array.layout().element {
        let (source, target) = (element_name(source_class), element_name(target_class));
        return Err(store_error(cx, format!("type mismatch: can not copy {source}[] into {target}[]")));
    }
    let fits = |array: Ref<'_>, start: i32| start >= 0 && start as usize + count as usize <= array.length();
    if count < 0 || !fits(source_array, from) || !fits(target_array, to) {
        let message =
            bounds_message([("source", source_array, from), ("destination", target_array, to)], count);
        return Err(cx.throw_new(Known::ArrayIndexOutOfBoundsException, format_args!("arraycopy: {message}")));
    }
    let (from, to, count) = (from as usize, to as usize, count as usize);
    if source_class == target_class || held.is_subtype_of(wanted) {
        // SAFETY: so every element fits.
        unsafe { source_array.copy_elements(from, target_array, to, count) };
        return Ok(());
    }
    for index in 0..count {
        let element: Option<Ref<'_>> = source_array.element(from + index);
        if element.is_some_and(|element| !element.class().is_subtype_of(wanted)) {
            return Err(store_error(cx, element_message(held, wanted)));
        }
        target_array.set_element(to + index, element);
    }
    Ok(())
}

#[cold]
fn store_error(cx: &mut Scope<'_>, message: String) -> Thrown {
    cx.throw_new(Known::ArrayStoreException, format_args!("arraycopy: {message}"))
}

#[cold]
fn element_message(held: &Class, wanted: &Class) -> String {
    if wanted.is_subtype_of(held) {
        format!(
            "element type mismatch: can not cast one of the elements of {held}[] to the type of the destination array, {wanted}"
        )
    } else {
        format!("type mismatch: can not copy {held}[] into {wanted}[]")
    }
}

#[cold]
fn bounds_message(ends: [(&str, Ref<'_>, i32); 2], count: i32) -> String {
    let describe = |array: Ref<'_>| format!("{}[{}]", element_name(array.class()), array.length());
    if let Some(&(role, array, start)) = ends.iter().find(|(_, _, start)| *start < 0) {
        return format!("{role} index {start} out of bounds for {}", describe(array));
    }
    if count < 0 {
        return format!("length {count} is negative");
    }
    let end = |start: i32| start as usize + count as usize;
    let (role, array, start) = ends[usize::from(end(ends[0].2) <= ends[0].1.length())];
    format!("last {role} index {} out of bounds for {}", end(start), describe(array))
}

fn element_name(array: &Class) -> String {
    match array.layout().element {
        Storage::Reference => "object array".to_owned(),
        _ => dalvik_dex::descriptor::java_name(&array.descriptor()[1..]),
    }
}

natives![
    arraycopy,
    identity_hash_code,
    nano_time,
    current_time_millis,
    get_nano_time_adjustment,
    set_in0,
    set_out0,
    set_err0,
    map_library_name,
];
