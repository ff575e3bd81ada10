//! `jdk.internal.misc.VM` and `CDS`.

use dalvik_core::{Handle, Scope, Throws};
use dalvik_known as known;

use crate::Settings;
use crate::glue::{native, natives};

/// The loader of the nearest caller that is not in the library, with which deserialization finds classes.
#[native("jdk.internal.misc.VM")]
fn latest_user_defined_loader0<'s>(cx: &mut Scope<'s>) -> Throws<Option<Handle<'s>>> {
    let caller =
        cx.java_frames().map(|frame| frame.method.class()).find(|class| !class.loader().is_trusted());
    let Some(class) = caller.map(|class| cx.keep(class)) else { return Ok(None) };
    let mirror = cx.mirror(class)?;
    Ok(cx.call_virtual(mirror, known::class::GET_CLASS_LOADER0, &[])?.object())
}

#[native("jdk.internal.misc.VM")]
fn get_runtime_arguments(cx: &mut Scope<'_>) -> Vec<String> {
    Settings::of(cx).input_arguments.clone()
}

macro_rules! identities {
    ($($call:ident),*) => {$(
        #[native("jdk.internal.misc.VM")]
        fn $call() -> i64 {
            // SAFETY: it takes nothing and cannot fail.
            unsafe { libc::$call() }.into()
        }
    )*};
}

identities!(getuid, geteuid, getgid, getegid);

/// There is no class-data archive.
#[native(
    "jdk.internal.misc.CDS",
    name = "isDumpingClassList0",
    name = "isDumpingArchive0",
    name = "isSharingEnabled0"
)]
fn uses_archive() -> bool {
    false
}

/// Leaves the class's archived fields null, so that it makes their values itself.
#[native("jdk.internal.misc.CDS")]
fn initialize_from_archive(_class: Handle<'_>) {}

/// 0 says that no archive is being dumped.
#[native("jdk.internal.misc.CDS")]
fn get_random_seed_for_dumping() -> i64 {
    0
}

/// A counter that only the library reads: there are no monitoring tools to share it with.
#[native("jdk.internal.perf.Perf")]
fn create_long<'s>(
    cx: &mut Scope<'s>,
    _name: Handle<'s>,
    _variability: i32,
    _units: i32,
    value: i64,
) -> Throws<Option<Handle<'s>>> {
    let bytes = cx.new_primitive_array(&value.to_ne_bytes())?;
    Ok(cx.call_static(known::byte_buffer::WRAP, &[bytes.into()])?.object())
}

natives![
    uses_archive,
    initialize_from_archive,
    get_random_seed_for_dumping,
    latest_user_defined_loader0,
    get_runtime_arguments,
    getuid,
    geteuid,
    getgid,
    getegid,
    create_long,
];
