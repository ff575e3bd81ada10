//! Opening, reading, writing and copying files.

use std::io::{self, IoSlice, IoSliceMut};

use dalvik_core::Scope;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::{self, UnixException};
use crate::os::path;
use crate::os::raw::memory::Address;

/// Says which optional calls there are: those relative to a folder, the three that set times, and those for
/// extended attributes.
#[native("sun.nio.fs.UnixNativeDispatcher")]
fn init() -> i32 {
    0b11_1110
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn strerror(errno: i32) -> Vec<u8> {
    failure::describe(&io::Error::from_raw_os_error(errno)).into_bytes()
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn open0<'s>(cx: &mut Scope<'s>, name: Address<'s>, flags: i32, mode: i32) -> Result<i32, UnixException> {
    let file = path::open(
        cx,
        name.text(),
        OFlags::from_bits_retain(flags as u32),
        Mode::from_raw_mode(mode as u32),
    )?;
    Ok(Fd::adopt(cx, file)?.0)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn openat0<'s>(
    cx: &mut Scope<'s>,
    folder: i32,
    name: Address<'s>,
    flags: i32,
    mode: i32,
) -> Result<i32, UnixException> {
    let (folder, flags) = (Fd(folder).get(cx)?, OFlags::from_bits_retain(flags as u32));
    let file = path::open_at(cx, Some(folder.fd()?), name.text(), flags, Mode::from_raw_mode(mode as u32))?;
    Ok(Fd::adopt(cx, file)?.0)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn dup<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<i32, UnixException> {
    Ok(Fd::table(cx).insert(Fd(fd).get(cx)?))
}

/// The library expects no failure from this.
#[native("sun.nio.fs.UnixNativeDispatcher")]
fn close0<'s>(cx: &mut Scope<'s>, fd: i32) {
    _ = Fd(fd).close(cx);
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn read<'s>(cx: &mut Scope<'s>, fd: i32, buffer: Address<'s>, length: i32) -> Result<i32, UnixException> {
    Ok(Fd(fd).get(cx)?.read(cx, &mut [IoSliceMut::new(buffer.bytes(length))])? as i32)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn write<'s>(cx: &mut Scope<'s>, fd: i32, buffer: Address<'s>, length: i32) -> Result<i32, UnixException> {
    Ok(Fd(fd).get(cx)?.write(cx, &mut [IoSlice::new(buffer.bytes(length))])? as i32)
}

/// Another thread cancels the copy by setting the `int` at `cancelled`, if there is one.
#[native("sun.nio.fs.UnixCopyFile")]
fn transfer<'s>(
    cx: &mut Scope<'s>,
    target: i32,
    source: i32,
    cancelled: Address<'s>,
) -> Result<(), UnixException> {
    let (target, source) = (Fd(target).get(cx)?, Fd(source).get(cx)?);
    let mut buffer = vec![0; 128 << 10];
    while let count @ 1.. = source.read(cx, &mut [IoSliceMut::new(&mut buffer)])? {
        cx.check_termination()?;
        if !cancelled.is_null() && cancelled.volatile_int() != 0 {
            return Err(Errno::CANCELED.into());
        }
        target.write_all(cx, &buffer[..count])?;
    }
    Ok(())
}

natives![init, strerror, open0, openat0, dup, close0, read, write, transfer];
