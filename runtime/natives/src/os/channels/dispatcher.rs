//! `FileDispatcherImpl`: what a channel does with its descriptor.

use std::io::{self, IoSlice, IoSliceMut};
use std::os::fd::BorrowedFd;

use dalvik_core::{Handle, Scope, without_write_signals};
use dalvik_known as known;
use rustix::fs::{self, FileType, OFlags, SeekFrom};
use rustix::io::Errno;

use super::{UNSUPPORTED_CASE, read_status, status};
use crate::glue::{native, natives};
use crate::os::descriptor::{Fd, Kind};
use crate::os::failure::{IoException, errno};
use crate::os::raw::memory::Address;
use crate::os::raw::system::{self, Lock};
use crate::os::{path, wait};

#[native("sun.nio.ch.FileDispatcherImpl")]
fn read0<'s>(cx: &mut Scope<'s>, fd: Fd, buffer: Address<'s>, length: i32) -> Result<i32, IoException> {
    Ok(read_status(fd.get(cx)?.read(cx, &mut [IoSliceMut::new(buffer.bytes(length))]))? as i32)
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn readv0<'s>(cx: &mut Scope<'s>, fd: Fd, vectors: Address<'s>, count: i32) -> Result<i64, IoException> {
    Ok(read_status(fd.get(cx)?.read(cx, &mut vectors.targets(count)))?)
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn pread0<'s>(
    cx: &mut Scope<'s>,
    fd: Fd,
    buffer: Address<'s>,
    length: i32,
    position: i64,
) -> Result<i32, IoException> {
    let count = fd.call(cx, |file| rustix::io::pread(file, buffer.bytes(length), position as u64));
    Ok(read_status(count.map_err(io::Error::from))? as i32)
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn write0<'s>(cx: &mut Scope<'s>, fd: Fd, buffer: Address<'s>, length: i32) -> Result<i32, IoException> {
    Ok(status(fd.get(cx)?.write(cx, &mut [IoSlice::new(buffer.bytes(length))]))? as i32)
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn writev0<'s>(cx: &mut Scope<'s>, fd: Fd, vectors: Address<'s>, count: i32) -> Result<i64, IoException> {
    Ok(status(fd.get(cx)?.write(cx, &mut vectors.sources(count)))?)
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn pwrite0<'s>(
    cx: &mut Scope<'s>,
    fd: Fd,
    buffer: Address<'s>,
    length: i32,
    position: i64,
) -> Result<i32, IoException> {
    Ok(fd.call(cx, |file| {
        without_write_signals(|| rustix::io::pwrite(file, buffer.bytes(length), position as u64))
    })? as i32)
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn force0<'s>(cx: &mut Scope<'s>, fd: Fd, with_metadata: bool) -> Result<i32, IoException> {
    Ok(fd.call(cx, |file| if with_metadata { fs::fsync(file) } else { fs::fdatasync(file) }).map(|()| 0)?)
}

/// A negative position only asks for the present one.
#[native("sun.nio.ch.FileDispatcherImpl")]
fn seek0<'s>(cx: &mut Scope<'s>, fd: Fd, position: i64) -> Result<i64, IoException> {
    Ok(fd.call(cx, |file| {
        fs::seek(file, u64::try_from(position).map_or(SeekFrom::Current(0), SeekFrom::Start))
    })? as i64)
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn truncate0<'s>(cx: &mut Scope<'s>, fd: Fd, size: i64) -> Result<i32, IoException> {
    Ok(fd.call(cx, |file| without_write_signals(|| fs::ftruncate(file, size as u64))).map(|()| 0)?)
}

pub fn file_size(file: BorrowedFd<'_>) -> Result<i64, Errno> {
    let stat = fs::fstat(file)?;
    if path::file_type(&stat) != FileType::BlockDevice {
        return Ok(stat.st_size);
    }
    let (position, end) = (fs::tell(file)?, fs::seek(file, SeekFrom::End(0))?);
    fs::seek(file, SeekFrom::Start(position)).map(|_| end as i64)
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn size0<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<i64, IoException> {
    Ok(fd.call(cx, file_size)?)
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn lock0<'s>(
    cx: &mut Scope<'s>,
    fd: Fd,
    waits: bool,
    start: i64,
    length: i64,
    shared: bool,
) -> Result<i32, IoException> {
    const NO_LOCK: i32 = -1;
    const LOCKED: i32 = 0;
    const INTERRUPTED: i32 = 2;
    let lock = if shared { Lock::Shared } else { Lock::Exclusive };
    loop {
        match fd.call(cx, |file| system::try_lock(file, lock, start, length)) {
            Err(Errno::AGAIN | Errno::ACCESS) if !waits => return Ok(NO_LOCK),
            Err(Errno::AGAIN | Errno::ACCESS) => match wait::pause(cx) {
                Err(error) if errno(&error) == Errno::INTR => return Ok(INTERRUPTED),
                paused => paused?,
            },
            locked => return Ok(locked.map(|()| LOCKED)?),
        }
    }
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn release0<'s>(cx: &mut Scope<'s>, fd: Fd, start: i64, length: i64) -> Result<(), IoException> {
    Ok(fd.call(cx, |file| system::try_lock(file, Lock::Released, start, length))?)
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn close0<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<(), IoException> {
    Ok(fd.close(cx)?)
}

#[native("sun.nio.ch.FileDispatcherImpl", name = "closeIntFD")]
fn close_number<'s>(cx: &mut Scope<'s>, fd: i32) -> Result<(), IoException> {
    close0(cx, Fd(fd))
}

/// The library then signals the threads that use the descriptor, and the last of them closes it.
#[native("sun.nio.ch.FileDispatcherImpl")]
fn pre_close0<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<(), IoException> {
    fd.get(cx)?.start_closing();
    Ok(())
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn dup0<'s>(cx: &mut Scope<'s>, from: Fd, to: Fd) -> Result<(), IoException> {
    Ok(Fd::table(cx).replace(to.0, from.get(cx)?)?)
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn can_transfer_to_from_overlapped_map0() -> bool {
    true
}

/// Returns the size that transfers must then be a multiple of.
#[native("sun.nio.ch.FileDispatcherImpl")]
fn set_direct0<'s>(cx: &mut Scope<'s>, fd: Fd) -> Result<i32, IoException> {
    Ok(fd.call(cx, |file| {
        fs::fcntl_setfl(file, fs::fcntl_getfl(file)? | OFlags::DIRECT)?;
        Ok(fs::fstatvfs(file)?.f_frsize as i32)
    })?)
}

/// Only between files: anything else might wait, and the library has a way of its own for that.
#[native("sun.nio.ch.FileChannelImpl")]
fn transfer_to0<'s>(
    cx: &mut Scope<'s>,
    source: Fd,
    position: i64,
    count: i64,
    target: Fd,
) -> Result<i64, IoException> {
    let target = target.get(cx)?;
    if target.kind() != Kind::Storage {
        return Ok(UNSUPPORTED_CASE.into());
    }
    let send = |source: BorrowedFd<'_>| {
        fs::sendfile(target.fd()?, source, Some(&mut (position as u64)), count as usize)
    };
    match source.call(cx, |source| without_write_signals(|| send(source))) {
        Err(Errno::INVAL) => Ok(UNSUPPORTED_CASE.into()),
        sent => Ok(sent? as i64),
    }
}

/// The kernel's limit on one transfer.
#[native("sun.nio.ch.FileChannelImpl")]
fn max_direct_transfer_size0() -> i32 {
    0x7fff_f000
}

#[native("sun.nio.ch.FileKey", name = "init")]
fn identify_file<'s>(cx: &mut Scope<'s>, this: Handle<'s>, fd: Fd) -> Result<(), IoException> {
    let stat = fd.call(cx, |file| fs::fstat(file))?;
    cx.get(this).set(known::file_key::ST_DEV, stat.st_dev);
    cx.get(this).set(known::file_key::ST_INO, stat.st_ino);
    Ok(())
}

#[native("sun.nio.ch.FileDispatcherImpl")]
fn init() {}

natives![
    read0,
    readv0,
    pread0,
    write0,
    writev0,
    pwrite0,
    force0,
    seek0,
    truncate0,
    size0,
    lock0,
    release0,
    close0,
    close_number,
    pre_close0,
    dup0,
    can_transfer_to_from_overlapped_map0,
    set_direct0,
    transfer_to0,
    max_direct_transfer_size0,
    identify_file,
    init,
];
