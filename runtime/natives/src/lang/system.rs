//! `java.lang.System`, and the clocks.

use std::time::{Duration, SystemTime};

use dalvik_core::{Handle, Scope, Throws};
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

natives![
    identity_hash_code,
    nano_time,
    current_time_millis,
    get_nano_time_adjustment,
    set_in0,
    set_out0,
    set_err0,
    map_library_name,
];
