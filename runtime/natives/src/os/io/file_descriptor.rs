//! `java.io.FileDescriptor`, and the cleaner of those that a program forgets to close.

use dalvik_core::{Handle, Scope, Throws};
use dalvik_known::{self as known, Known};
use rustix::fs::OFlags;

use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::IoException;

/// Only Windows has handles.
#[native("java.io.FileDescriptor")]
fn get_handle(_fd: i32) -> i64 {
    -1
}

#[native("java.io.FileDescriptor")]
fn get_append<'s>(cx: &mut Scope<'s>, fd: i32) -> bool {
    Fd(fd).call(cx, |fd| rustix::fs::fcntl_getfl(fd)).is_ok_and(|flags| flags.contains(OFlags::APPEND))
}

#[native("java.io.FileDescriptor", name = "sync", name = "sync0")]
fn sync<'s>(cx: &mut Scope<'s>, this: Fd) -> Throws<()> {
    this.call(cx, |fd| rustix::fs::fsync(fd))
        .map_err(|_| cx.throw_new(Known::SyncFailedException, "sync failed"))
}

#[native("java.io.FileDescriptor")]
fn close0<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Result<(), IoException> {
    let fd = Fd(cx.get(this).get(known::file_descriptor::FD));
    Fd(-1).store_in(cx, this);
    Ok(fd.close(cx)?)
}

#[native("java.io.FileCleanable")]
fn cleanup_close0<'s>(cx: &mut Scope<'s>, fd: i32, _handle: i64) -> Result<(), IoException> {
    Ok(Fd(fd).close(cx)?)
}

natives![get_handle, get_append, sync, close0, cleanup_close0];
