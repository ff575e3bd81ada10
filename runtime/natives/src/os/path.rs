//! Opening and examining a path, which may be in the embedded JDK home.
//!
//! The sandbox allows reading the library's own data: that home, and the kernel's random numbers.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::OwnedFd;

use dalvik_core::Scope;
use rustix::fs::{Access, AtFlags, CWD, FileType, MemfdFlags, Mode, OFlags, Stat};
use rustix::io::Errno;

use super::failure::pending;
use super::{grants, wait};
use crate::settings::JAVA_HOME;

const RANDOM_DEVICES: [&[u8]; 2] = [b"/dev/random", b"/dev/urandom"];

/// For a path that is only to be read: its contents if it is embedded, or `None` if the kernel has it.
fn find(cx: &mut Scope<'_>, path: &[u8]) -> io::Result<Option<&'static [u8]>> {
    if let Some(name) = path.strip_prefix(JAVA_HOME.as_bytes()).and_then(|rest| rest.strip_prefix(b"/")) {
        return Ok(Some(str::from_utf8(name).ok().and_then(dalvik_classlib::home_file).ok_or(Errno::NOENT)?));
    }
    if !RANDOM_DEVICES.contains(&path) {
        grants::require(cx, path).map_err(pending)?;
    }
    Ok(None)
}

fn open_embedded(contents: &[u8]) -> io::Result<OwnedFd> {
    let mut file = File::from(rustix::fs::memfd_create("jdk", MemfdFlags::CLOEXEC)?);
    file.write_all(contents)?;
    io::Seek::rewind(&mut file)?;
    // The library reloads some of these files when their time changes.
    file.set_modified(std::time::UNIX_EPOCH)?;
    rustix::fs::fchmod(&file, Mode::from_raw_mode(0o444))?;
    Ok(file.into())
}

pub fn open(cx: &mut Scope<'_>, path: &[u8], flags: OFlags, mode: Mode) -> io::Result<OwnedFd> {
    if flags.intersects(OFlags::WRONLY | OFlags::RDWR | OFlags::CREATE | OFlags::TRUNC) {
        grants::require(cx, path).map_err(pending)?;
    } else if let Some(contents) = find(cx, path)? {
        return open_embedded(contents);
    }
    open_at(cx, CWD, path, flags, mode)
}

/// Opens a file without sleeping in the kernel, as opening a named pipe would.
pub fn open_at(
    cx: &mut Scope<'_>,
    folder: std::os::fd::BorrowedFd<'_>,
    path: &[u8],
    flags: OFlags,
    mode: Mode,
) -> io::Result<OwnedFd> {
    let is_pipe = || {
        rustix::fs::statat(folder, path, AtFlags::empty())
            .is_ok_and(|stat| file_type(&stat) == FileType::Fifo)
    };
    loop {
        match cx
            .blocking(|| rustix::fs::openat(folder, path, flags | OFlags::CLOEXEC | OFlags::NONBLOCK, mode))
        {
            Ok(fd) => return Ok(rustix::fs::fcntl_setfl(&fd, flags).map(|()| fd)?),
            Err(Errno::NXIO) if is_pipe() => wait::pause(cx)?,
            Err(Errno::INTR | Errno::AGAIN) => wait::pause(cx)?,
            Err(errno) => return Err(errno.into()),
        }
    }
}

pub fn stat(cx: &mut Scope<'_>, path: &[u8], flags: AtFlags) -> io::Result<Stat> {
    Ok(match find(cx, path)? {
        Some(contents) => rustix::fs::fstat(open_embedded(contents)?)?,
        None => cx.blocking(|| rustix::fs::statat(CWD, path, flags))?,
    })
}

pub fn access(cx: &mut Scope<'_>, path: &[u8], access: Access) -> io::Result<()> {
    match find(cx, path)? {
        Some(_) if access.intersects(Access::WRITE_OK | Access::EXEC_OK) => Err(Errno::ACCESS.into()),
        Some(_) => Ok(()),
        None => Ok(cx.blocking(|| rustix::fs::access(path, access))?),
    }
}

/// The path with no links or dots. The file must exist.
pub fn resolve(cx: &mut Scope<'_>, path: &[u8]) -> io::Result<Vec<u8>> {
    use std::os::unix::ffi::{OsStrExt, OsStringExt};
    match find(cx, path)? {
        Some(_) => Ok(path.to_vec()),
        None => Ok(cx
            .blocking(|| std::fs::canonicalize(std::ffi::OsStr::from_bytes(path)))?
            .into_os_string()
            .into_vec()),
    }
}

pub fn file_type(stat: &Stat) -> FileType {
    FileType::from_raw_mode(stat.st_mode)
}
