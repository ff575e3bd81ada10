//! The guest's paths, which follow the same rules as Java's. It sees an error where Java would be denied.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use dalvik_bionic::{Change, Errno, Mode, OFlags};
use dalvik_core::{Scope, Thrown};
use dalvik_natives::foreign;
use rustix::fs::{AtFlags, CWD};

use crate::Jni;

fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_bytes()
}

fn conclude<T>(cx: &Scope<'_>, outcome: io::Result<T>, if_denied: Errno) -> Result<T, Errno> {
    outcome
        .map_err(|cause| if cx.catch(Thrown::PENDING).is_ok() { if_denied } else { foreign::errno(&cause) })
}

pub fn open(cx: &mut Scope<'_>, path: &Path, flags: OFlags, mode: Mode) -> Result<OwnedFd, Errno> {
    let opened = foreign::open(cx, bytes(path), flags, mode);
    conclude(cx, opened, if flags.contains(OFlags::CREATE) { Errno::ACCESS } else { Errno::NOENT })
}

pub fn change(cx: &mut Scope<'_>, path: &Path, change: Change<'_>) -> Result<(), Errno> {
    let changed = match change {
        Change::MakeFolder(mode) => foreign::make_folder(cx, bytes(path), mode),
        Change::RemoveFile => foreign::remove(cx, bytes(path), AtFlags::empty()),
        Change::RemoveFolder => foreign::remove(cx, bytes(path), AtFlags::REMOVEDIR),
        Change::RenameTo(target) => foreign::rename(cx, (None, bytes(path)), (None, bytes(target))),
        Change::SetMode(mode) => foreign::change(cx, bytes(path), |file| rustix::fs::chmod(file, mode)),
        Change::SetTimes(times) => {
            foreign::change(cx, bytes(path), |file| rustix::fs::utimensat(CWD, file, times, AtFlags::empty()))
        }
        _ if Jni::of(cx.runtime()).is_sandboxed => Err(Errno::ACCESS.into()),
        Change::MakeSymbolicLink(text) => cx.blocking(|| std::os::unix::fs::symlink(text, path)),
        Change::MakeHardLink(file) => cx.blocking(|| std::fs::hard_link(file, path)),
    };
    conclude(cx, changed, Errno::ACCESS)
}
