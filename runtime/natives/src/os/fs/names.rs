//! Making, removing and following names.

use dalvik_core::Scope;
use rustix::fs::{self, AtFlags, CWD, FileType, Mode};

use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::UnixException;
use crate::os::grants::{Entry, Start};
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

fn remove(
    cx: &mut Scope<'_>,
    start: Start<'_>,
    name: Address<'_>,
    flags: AtFlags,
) -> Result<(), UnixException> {
    let entry = Entry::find(cx, start, name.text())?;
    Ok(cx.blocking(|| fs::unlinkat(entry.folder(), entry.name, flags))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn unlink0<'s>(cx: &mut Scope<'s>, name: Address<'s>) -> Result<(), UnixException> {
    remove(cx, None, name, AtFlags::empty())
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn rmdir0<'s>(cx: &mut Scope<'s>, name: Address<'s>) -> Result<(), UnixException> {
    remove(cx, None, name, AtFlags::REMOVEDIR)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn unlinkat0<'s>(
    cx: &mut Scope<'s>,
    folder: i32,
    name: Address<'s>,
    flags: i32,
) -> Result<(), UnixException> {
    let folder = Fd(folder).get(cx)?;
    remove(cx, Some(folder.fd()?), name, AtFlags::from_bits_retain(flags as u32))
}

#[native("sun.nio.fs.UnixNativeDispatcher", needs = Files)]
fn mknod0<'s>(cx: &mut Scope<'s>, name: Address<'s>, mode: i32, device: i64) -> Result<(), UnixException> {
    let (kind, mode) = (FileType::from_raw_mode(mode as u32), Mode::from_raw_mode(mode as u32));
    Ok(cx.blocking(|| fs::mknodat(CWD, name.text(), kind, mode, device as u64))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn rename0<'s>(cx: &mut Scope<'s>, from: Address<'s>, to: Address<'s>) -> Result<(), UnixException> {
    Ok(path::rename(cx, (None, from.text()), (None, to.text()))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn renameat0<'s>(
    cx: &mut Scope<'s>,
    from_folder: i32,
    from: Address<'s>,
    to_folder: i32,
    to: Address<'s>,
) -> Result<(), UnixException> {
    let (from_folder, to_folder) = (Fd(from_folder).get(cx)?, Fd(to_folder).get(cx)?);
    Ok(path::rename(cx, (Some(from_folder.fd()?), from.text()), (Some(to_folder.fd()?), to.text()))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn mkdir0<'s>(cx: &mut Scope<'s>, name: Address<'s>, mode: i32) -> Result<(), UnixException> {
    let entry = Entry::find(cx, None, name.text())?;
    Ok(cx.blocking(|| fs::mkdirat(entry.folder(), entry.name, Mode::from_raw_mode(mode as u32)))?)
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn readlink0<'s>(cx: &mut Scope<'s>, name: Address<'s>) -> Result<Vec<u8>, UnixException> {
    let entry = Entry::find(cx, None, name.text())?;
    Ok(cx.blocking(|| fs::readlinkat(entry.folder(), entry.name, Vec::new()))?.into_bytes())
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn realpath0<'s>(cx: &mut Scope<'s>, name: Address<'s>) -> Result<Vec<u8>, UnixException> {
    Ok(path::resolve(cx, name.text())?)
}

natives![
    getcwd, link0, symlink0, unlink0, unlinkat0, mknod0, rename0, renameat0, mkdir0, rmdir0, readlink0,
    realpath0
];
