//! Making, removing and following names.

use dalvik_core::Scope;
use rustix::fs::{self, AtFlags, CWD, FileType, Mode};

use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::UnixException;
use crate::os::grants::{self, Granted};
use crate::os::path;
use crate::os::raw::memory::Address;

/// The sandbox allows it: the library needs it to make any `Path`, and `user.dir` says the same.
#[native("sun.nio.fs.UnixNativeDispatcher")]
fn getcwd() -> Result<Vec<u8>, UnixException> {
    Ok(rustix::process::getcwd(Vec::new())?.into_bytes())
}

#[native("sun.nio.fs.UnixNativeDispatcher", needs = Files)]
fn link0<'s>(cx: &mut Scope<'s>, existing: Address<'s>, name: Address<'s>) -> Result<(), UnixException> {
    Ok(cx.blocking(|| fs::link(existing.text(), name.text()))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher", needs = Files)]
fn symlink0<'s>(cx: &mut Scope<'s>, target: Address<'s>, name: Address<'s>) -> Result<(), UnixException> {
    Ok(cx.blocking(|| fs::symlink(target.text(), name.text()))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn unlink0<'s>(cx: &mut Scope<'s>, name: Granted<'s>) -> Result<(), UnixException> {
    Ok(cx.blocking(|| fs::unlink(name.0))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn unlinkat0<'s>(
    cx: &mut Scope<'s>,
    folder: i32,
    name: Address<'s>,
    flags: i32,
) -> Result<(), UnixException> {
    grants::require_open(cx, Fd(folder), Some(name.text()))?;
    Ok(Fd(folder)
        .call(cx, |folder| fs::unlinkat(folder, name.text(), AtFlags::from_bits_retain(flags as u32)))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher", needs = Files)]
fn mknod0<'s>(cx: &mut Scope<'s>, name: Address<'s>, mode: i32, device: i64) -> Result<(), UnixException> {
    let (kind, mode) = (FileType::from_raw_mode(mode as u32), Mode::from_raw_mode(mode as u32));
    Ok(cx.blocking(|| fs::mknodat(CWD, name.text(), kind, mode, device as u64))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn rename0<'s>(cx: &mut Scope<'s>, from: Granted<'s>, to: Granted<'s>) -> Result<(), UnixException> {
    Ok(cx.blocking(|| fs::rename(from.0, to.0))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn renameat0<'s>(
    cx: &mut Scope<'s>,
    from_folder: i32,
    from: Address<'s>,
    to_folder: i32,
    to: Address<'s>,
) -> Result<(), UnixException> {
    grants::require_open(cx, Fd(from_folder), Some(from.text()))?;
    grants::require_open(cx, Fd(to_folder), Some(to.text()))?;
    let to_folder = Fd(to_folder).get(cx)?;
    Ok(Fd(from_folder)
        .call(cx, |from_folder| fs::renameat(from_folder, from.text(), to_folder.fd()?, to.text()))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn mkdir0<'s>(cx: &mut Scope<'s>, name: Granted<'s>, mode: i32) -> Result<(), UnixException> {
    Ok(cx.blocking(|| fs::mkdir(name.0, Mode::from_raw_mode(mode as u32)))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn rmdir0<'s>(cx: &mut Scope<'s>, name: Granted<'s>) -> Result<(), UnixException> {
    Ok(cx.blocking(|| fs::rmdir(name.0))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn readlink0<'s>(cx: &mut Scope<'s>, name: Granted<'s>) -> Result<Vec<u8>, UnixException> {
    Ok(cx.blocking(|| fs::readlink(name.0, Vec::new()))?.into_bytes())
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn realpath0<'s>(cx: &mut Scope<'s>, name: Address<'s>) -> Result<Vec<u8>, UnixException> {
    Ok(path::resolve(cx, name.text())?)
}

natives![
    getcwd, link0, symlink0, unlink0, unlinkat0, mknod0, rename0, renameat0, mkdir0, rmdir0, readlink0,
    realpath0
];
