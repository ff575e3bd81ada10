//! `IOUtil` and `NativeThread`.

use std::io::{self, IoSlice, IoSliceMut};

use dalvik_core::{Handle, Scope};
use rustix::process::{Resource, getrlimit};

use super::{UNAVAILABLE, status};
use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::IoException;
use crate::os::wait;

/// Returns the reading end in the upper half, and the writing end in the lower.
#[native("sun.nio.ch.IOUtil")]
fn make_pipe<'s>(cx: &mut Scope<'s>, blocking: bool) -> Result<i64, IoException> {
    let (reader, writer) = io::pipe()?;
    let ends = Fd::adopt_pair(cx, reader, writer)?;
    for end in ends {
        configure_blocking(cx, end, blocking)?;
    }
    Ok(i64::from(ends[0].0) << 32 | i64::from(ends[1].0))
}

#[native("sun.nio.ch.IOUtil")]
fn configure_blocking<'s>(cx: &mut Scope<'s>, fd: Fd, blocking: bool) -> Result<(), IoException> {
    fd.get(cx)?.set_blocking(blocking);
    Ok(())
}

#[native("sun.nio.ch.IOUtil")]
fn write1<'s>(cx: &mut Scope<'s>, fd: i32, byte: i8) -> Result<i32, IoException> {
    Ok(status(Fd(fd).get(cx)?.write(cx, &mut [IoSlice::new(&[byte as u8])]))? as i32)
}

/// Reads what there is, up to the buffer's length.
fn discard(cx: &mut Scope<'_>, fd: i32, buffer: &mut [u8]) -> Result<i32, IoException> {
    let count = status(Fd(fd).get(cx)?.read(cx, &mut [IoSliceMut::new(buffer)]))? as i32;
    Ok(if count == UNAVAILABLE { 0 } else { count })
}

/// Returns whether there was anything to discard.
#[native("sun.nio.ch.IOUtil")]
fn drain<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<bool, IoException> {
    const CHUNK: usize = 64;
    let mut found_any = false;
    loop {
        let count = discard(cx, fd, &mut [0; CHUNK])?;
        found_any |= count > 0;
        if count < CHUNK as i32 {
            return Ok(found_any);
        }
    }
}

#[native("sun.nio.ch.IOUtil")]
fn drain1<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<i32, IoException> {
    discard(cx, fd, &mut [0])
}

#[native("sun.nio.ch.IOUtil")]
fn fd_val(fd: Fd) -> i32 {
    fd.0
}

#[native("sun.nio.ch.IOUtil")]
fn setfd_val<'s>(cx: &mut Scope<'s>, holder: Handle<'s>, fd: i32) {
    Fd(fd).store_in(cx, holder);
}

#[native("sun.nio.ch.IOUtil")]
fn fd_limit() -> i32 {
    getrlimit(Resource::Nofile).maximum.and_then(|limit| limit.try_into().ok()).unwrap_or(i32::MAX)
}

#[native("sun.nio.ch.IOUtil")]
fn iov_max() -> i32 {
    libc::UIO_MAXIOV
}

#[native("sun.nio.ch.NativeThread")]
fn current<'s>(cx: &mut Scope<'s>) -> i64 {
    wait::thread_id(cx)
}

#[native("sun.nio.ch.NativeThread")]
fn signal<'s>(cx: &mut Scope<'s>, thread: i64) {
    wait::signal(cx, thread);
}

/// A thread that is not waiting yet misses a signal, so the library must mark the descriptor first.
#[native("sun.nio.ch.NativeThread")]
fn support_pending_signals0() -> bool {
    false
}

#[native("sun.nio.ch.NativeThread")]
fn init() {}

natives![
    make_pipe,
    configure_blocking,
    write1,
    drain,
    drain1,
    fd_val,
    setfd_val,
    fd_limit,
    iov_max,
    current,
    signal,
    support_pending_signals0,
    init,
];
