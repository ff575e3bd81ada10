//! Opening, examining and renaming a path, which may be in the embedded JDK home.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStringExt;

use dalvik_core::Scope;
use rustix::fs::{Access, AtFlags, FileType, Mode, OFlags, Stat};
use rustix::io::Errno;

use super::failure::errno;
use super::grants::{self, Entry, Start, Target};
use super::{JavaHome, wait};

fn target_to_read(cx: &mut Scope<'_>, path: &[u8]) -> io::Result<Target> {
    Target::offered(cx, path).map_or_else(|| Target::find(cx, path), Ok)
}

pub fn open(cx: &mut Scope<'_>, path: &[u8], flags: OFlags, mode: Mode) -> io::Result<OwnedFd> {
    if !flags.intersects(OFlags::WRONLY | OFlags::RDWR | OFlags::CREATE | OFlags::TRUNC) {
        if let Some(embedded) = JavaHome::of(cx).embedded(path)? {
            return embedded.open();
        }
        if let Some(offered) = Target::offered(cx, path) {
            let flags = flags.difference(OFlags::NOFOLLOW) | OFlags::CLOEXEC;
            return Ok(cx.blocking(|| rustix::fs::open(offered.path(), flags, mode))?);
        }
    }
    open_at(cx, None, path, flags, mode)
}

/// For `O_PATH`, which gives no more than [`stat`] does.
pub fn open_to_examine(cx: &mut Scope<'_>, path: &[u8], flags: OFlags) -> io::Result<OwnedFd> {
    let flags = flags | OFlags::CLOEXEC;
    match Target::offered(cx, path) {
        Some(offered) => {
            Ok(rustix::fs::open(offered.path(), flags.difference(OFlags::NOFOLLOW), Mode::empty())?)
        }
        None => grants::open(cx, None, path, flags, Mode::empty()),
    }
}

/// Opens a file without sleeping in the kernel, as opening a named pipe would.
pub fn open_at(
    cx: &mut Scope<'_>,
    start: Start<'_>,
    path: &[u8],
    flags: OFlags,
    mode: Mode,
) -> io::Result<OwnedFd> {
    loop {
        let error = match grants::open(cx, start, path, flags | OFlags::CLOEXEC | OFlags::NONBLOCK, mode) {
            Ok(fd) => return Ok(rustix::fs::fcntl_setfl(&fd, flags).map(|()| fd)?),
            Err(error) => error,
        };
        match errno(&error) {
            Errno::NXIO if file_type(&stat_at(cx, start, path, AtFlags::empty())?) == FileType::Fifo => {}
            Errno::INTR | Errno::AGAIN => {}
            _ => return Err(error),
        }
        wait::pause(cx)?;
    }
}

/// The contents of a regular file of at most that size.
pub fn read_file(cx: &mut Scope<'_>, path: &[u8], most: u64) -> io::Result<Vec<u8>> {
    let file = File::from(open(cx, path, OFlags::RDONLY, Mode::empty())?);
    cx.blocking(|| {
        let (facts, mut bytes) = (file.metadata()?, Vec::new());
        match facts.len() {
            _ if !facts.is_file() => Err(io::Error::other("it is not a regular file")),
            size if size > most => Err(Errno::FBIG.into()),
            size => file.take(size).read_to_end(&mut bytes).map(|_| bytes),
        }
    })
}

pub fn stat(cx: &mut Scope<'_>, path: &[u8], flags: AtFlags) -> io::Result<Stat> {
    if let Some(embedded) = JavaHome::of(cx).embedded(path)? {
        return embedded.stat();
    }
    if flags.contains(AtFlags::SYMLINK_NOFOLLOW) && Target::offered(cx, path).is_none() {
        return stat_at(cx, None, path, flags);
    }
    let target = target_to_read(cx, path)?;
    Ok(cx.blocking(|| target.stat())?)
}

pub fn stat_at(cx: &mut Scope<'_>, start: Start<'_>, path: &[u8], flags: AtFlags) -> io::Result<Stat> {
    if flags.contains(AtFlags::SYMLINK_NOFOLLOW) {
        let entry = Entry::find(cx, start, path)?;
        return Ok(cx.blocking(|| rustix::fs::statat(entry.folder(), entry.name, flags))?);
    }
    let file = grants::open(cx, start, path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    Ok(cx.blocking(|| rustix::fs::fstat(file))?)
}

pub fn access(cx: &mut Scope<'_>, path: &[u8], access: Access) -> io::Result<()> {
    if let Some(embedded) = JavaHome::of(cx).embedded(path)? {
        return embedded.access(access);
    }
    let target = target_to_read(cx, path)?;
    Ok(cx.blocking(|| rustix::fs::access(target.path(), access))?)
}

/// The path with no links or dots. The file must exist.
pub fn resolve(cx: &mut Scope<'_>, path: &[u8]) -> io::Result<Vec<u8>> {
    if JavaHome::of(cx).embedded(path)?.is_some() {
        return Ok(path.to_vec());
    }
    let (target, runtime) = (target_to_read(cx, path)?, cx.runtime());
    Ok(cx.blocking(|| target.real_path(runtime))?.into_os_string().into_vec())
}

pub fn rename(cx: &mut Scope<'_>, from: (Start<'_>, &[u8]), to: (Start<'_>, &[u8])) -> io::Result<()> {
    let (from, to) = (Entry::find(cx, from.0, from.1)?, Entry::find(cx, to.0, to.1)?);
    Ok(cx.blocking(|| rustix::fs::renameat(from.folder(), from.name, to.folder(), to.name))?)
}

pub fn file_type(stat: &Stat) -> FileType {
    FileType::from_raw_mode(stat.st_mode)
}
