//! A VM's open files, pipes and sockets, and reading and writing them.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, IntoRawFd, OwnedFd};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use dalvik_core::{Arguments, Handle, Scope, Throws, without_write_signals};
use dalvik_known as known;
use parking_lot::Mutex;
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::FileType;
use rustix::io::{Errno, ReadWriteFlags};
use rustix::net::{RecvAncillaryBuffer, RecvFlags, SendAncillaryBuffer, SendFlags};

use super::handles::Handles;
use super::{StandardStreams, wait};
use crate::Settings;
use crate::glue::FromJava;
use crate::sandbox::limits::{self, Purpose};

pub enum Source {
    Owned(OwnedFd),
    /// One of the process's standard streams, which the VM never closes.
    Inherited(BorrowedFd<'static>),
    Reader(Mutex<Box<dyn Read + Send>>),
    Writer(Mutex<Box<dyn Write + Send>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It never waits for anything but a disk.
    Storage,
    Socket,
    /// A pipe, a terminal or the like.
    Stream,
}

pub struct Descriptor {
    source: Source,
    kind: OnceLock<Kind>,
    /// Java's view. The kernel's flag is left alone, since other processes may share it.
    is_blocking: AtomicBool,
    is_closing: AtomicBool,
}

impl Descriptor {
    pub fn new(source: Source) -> Self {
        Self { source, kind: OnceLock::new(), is_blocking: true.into(), is_closing: false.into() }
    }

    /// Fails for a stream of the host's, which the kernel knows nothing of.
    pub fn fd(&self) -> Result<BorrowedFd<'_>, Errno> {
        match &self.source {
            Source::Owned(fd) => Ok(fd.as_fd()),
            Source::Inherited(fd) => Ok(*fd),
            Source::Reader(_) | Source::Writer(_) => Err(Errno::SPIPE),
        }
    }

    pub fn kind(&self) -> Kind {
        *self.kind.get_or_init(|| {
            match self.fd().and_then(rustix::fs::fstat).map(|stat| FileType::from_raw_mode(stat.st_mode)) {
                Ok(FileType::RegularFile | FileType::Directory | FileType::BlockDevice) => Kind::Storage,
                Ok(FileType::Socket) => Kind::Socket,
                _ => Kind::Stream,
            }
        })
    }

    pub fn is_blocking(&self) -> bool {
        self.is_blocking.load(Ordering::Relaxed)
    }

    pub fn set_blocking(&self, blocking: bool) {
        self.is_blocking.store(blocking, Ordering::Relaxed);
    }

    pub fn is_closing(&self) -> bool {
        self.is_closing.load(Ordering::SeqCst)
    }

    /// From now on, whatever would wait for it fails with `EINTR`.
    pub fn start_closing(&self) {
        self.is_closing.store(true, Ordering::SeqCst);
    }

    /// Runs `attempt`, which must not wait, and in blocking mode repeats it until the descriptor is ready.
    pub fn retry<T>(
        &self,
        cx: &mut Scope<'_>,
        ready: PollFlags,
        mut attempt: impl FnMut() -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match cx.blocking(&mut attempt) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if error.kind() == io::ErrorKind::WouldBlock && self.is_blocking() => {
                    wait::until_ready(cx, self, ready, None)?;
                }
                result => return result,
            }
        }
    }

    pub fn read(&self, cx: &mut Scope<'_>, buffers: &mut [IoSliceMut<'_>]) -> io::Result<usize> {
        self.retry(cx, PollFlags::IN, || self.try_read(buffers))
    }

    /// In blocking mode this writes everything, unless it fails part of the way.
    pub fn write(&self, cx: &mut Scope<'_>, mut buffers: &mut [IoSlice<'_>]) -> io::Result<usize> {
        let mut total = 0;
        loop {
            let written = match self.retry(cx, PollFlags::OUT, || self.try_write(buffers)) {
                Err(_) if total > 0 && !cx.thread().is_unwinding() => return Ok(total),
                result => result?,
            };
            total += written;
            IoSlice::advance_slices(&mut buffers, written);
            if buffers.is_empty() || written == 0 || !self.is_blocking() {
                return Ok(total);
            }
        }
    }

    pub fn write_all(&self, cx: &mut Scope<'_>, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            match self.write(cx, &mut [IoSlice::new(bytes)])? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => bytes = &bytes[written..],
            }
        }
        Ok(())
    }

    fn try_read(&self, buffers: &mut [IoSliceMut<'_>]) -> io::Result<usize> {
        if let Source::Reader(reader) = &self.source {
            return reader.lock().read_vectored(buffers);
        }
        let fd = self.fd()?;
        Ok(match self.kind() {
            Kind::Storage => rustix::io::readv(fd, buffers)?,
            Kind::Socket => {
                rustix::net::recvmsg(fd, buffers, &mut RecvAncillaryBuffer::default(), RecvFlags::DONTWAIT)?
                    .bytes
            }
            Kind::Stream => require_ready(fd, PollFlags::IN).and_then(|()| rustix::io::readv(fd, buffers))?,
        })
    }

    fn try_write(&self, buffers: &[IoSlice<'_>]) -> io::Result<usize> {
        if let Source::Writer(writer) = &self.source {
            let mut writer = writer.lock();
            return without_write_signals(|| {
                writer.write_vectored(buffers).and_then(|written| writer.flush().map(|()| written))
            });
        }
        let fd = self.fd()?;
        let quietly = SendFlags::DONTWAIT | SendFlags::NOSIGNAL;
        Ok(match self.kind() {
            Kind::Storage => without_write_signals(|| rustix::io::writev(fd, buffers))?,
            Kind::Socket => rustix::net::sendmsg(fd, buffers, &mut SendAncillaryBuffer::default(), quietly)?,
            Kind::Stream => without_write_signals(|| write_without_waiting(fd, buffers))?,
        })
    }
}

fn require_ready(fd: BorrowedFd<'_>, ready: PollFlags) -> Result<(), Errno> {
    match rustix::event::poll(&mut [PollFd::from_borrowed_fd(fd, ready)], Some(&Timespec::default()))? {
        0 => Err(Errno::AGAIN),
        _ => Ok(()),
    }
}

fn write_without_waiting(fd: BorrowedFd<'_>, buffers: &[IoSlice<'_>]) -> Result<usize, Errno> {
    const CURRENT_POSITION: u64 = u64::MAX;
    match rustix::io::pwritev2(fd, buffers, CURRENT_POSITION, ReadWriteFlags::NOWAIT) {
        // Terminals lack the flag, and so do pipes in older kernels. One that is ready takes this much.
        Err(Errno::OPNOTSUPP | Errno::NOSYS) => {
            require_ready(fd, PollFlags::OUT)?;
            let first = buffers.iter().find(|buffer| !buffer.is_empty()).map_or(&[][..], |buffer| buffer);
            rustix::io::write(fd, &first[..first.len().min(libc::PIPE_BUF)])
        }
        result => result,
    }
}

/// If the host has closed a standard stream, what is meant for that must not go to a file that took its number.
pub fn off_standard_numbers(fd: OwnedFd) -> Result<OwnedFd, Errno> {
    const FIRST_FREE: i32 = 3;
    if fd.as_raw_fd() < FIRST_FREE { rustix::io::fcntl_dupfd_cloexec(fd, FIRST_FREE) } else { Ok(fd) }
}

fn admit(cx: &Scope<'_>, fd: OwnedFd) -> Result<Descriptor, Errno> {
    let fd = off_standard_numbers(fd)?;
    limits::check_share(cx, fd.as_fd(), Purpose::Program)?;
    if Settings::of(cx).sandbox && Fd::table(cx).count() >= limits::DESCRIPTORS {
        return Err(Errno::MFILE);
    }
    Ok(Descriptor::new(Source::Owned(fd)))
}

/// The table of a VM's descriptors.
pub struct Descriptors(Handles<Descriptor>);

impl Default for Descriptors {
    fn default() -> Self {
        let descriptors = Self(Handles::default());
        StandardStreams::default().put_in(&descriptors);
        descriptors
    }
}

impl std::ops::Deref for Descriptors {
    type Target = Handles<Descriptor>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// The number by which Java knows a descriptor. As a native's parameter, it is a `java.io.FileDescriptor`.
#[derive(Clone, Copy)]
pub struct Fd(pub i32);

impl Fd {
    pub fn table<'s>(cx: &Scope<'s>) -> &'s Descriptors {
        cx.runtime().extension()
    }

    pub fn adopt(cx: &Scope<'_>, fd: impl Into<OwnedFd>) -> Result<Self, Errno> {
        admit(cx, fd.into()).map(|descriptor| Self(Self::table(cx).insert(descriptor)))
    }

    /// Adopts both or neither.
    pub fn adopt_pair(
        cx: &Scope<'_>,
        first: impl Into<OwnedFd>,
        second: impl Into<OwnedFd>,
    ) -> Result<[Self; 2], Errno> {
        let pair = [admit(cx, first.into())?, admit(cx, second.into())?];
        Ok(pair.map(|descriptor| Self(Self::table(cx).insert(descriptor))))
    }

    /// That of a stream or channel, which keeps a `FileDescriptor` in its field `fd`.
    pub fn of_owner(cx: &Scope<'_>, owner: Handle<'_>) -> Self {
        Self(
            cx.object_field(owner, known::file_holder::FD)
                .map_or(-1, |descriptor| cx.get(descriptor).get(known::file_descriptor::FD)),
        )
    }

    pub fn store_in(self, cx: &Scope<'_>, file_descriptor: Handle<'_>) {
        cx.get(file_descriptor).set(known::file_descriptor::FD, self.0);
    }

    pub fn get(self, cx: &Scope<'_>) -> Result<Arc<Descriptor>, Errno> {
        Self::table(cx).get(self.0)
    }

    /// Makes a system call on it, while other threads are free to collect.
    pub fn call<T>(
        self,
        cx: &mut Scope<'_>,
        call: impl FnOnce(BorrowedFd<'_>) -> Result<T, Errno>,
    ) -> Result<T, Errno> {
        let descriptor = self.get(cx)?;
        cx.blocking(|| call(descriptor.fd()?))
    }

    /// Does nothing for -1, which stands for a descriptor that is closed already.
    pub fn close(self, cx: &mut Scope<'_>) -> Result<(), Errno> {
        if self.0 != -1 {
            let descriptor = Self::table(cx).remove(self.0)?;
            cx.blocking(|| drop(descriptor));
        }
        Ok(())
    }
}

/// The kernel's number for one of Java's, or -1.
pub fn real_descriptor(cx: &Scope<'_>, number: i32) -> i32 {
    Fd(number).get(cx).and_then(|descriptor| descriptor.fd().map(|fd| fd.as_raw_fd())).unwrap_or(-1)
}

/// Java's number for a descriptor that a native library puts where `old` was. That one is now the library's to close.
///
/// # Safety
/// `real` is negative, or is an open descriptor that the library gives up.
pub unsafe fn adopt_real_descriptor(cx: &Scope<'_>, old: i32, real: i32) -> i32 {
    const STANDARD: std::ops::RangeInclusive<i32> = 0..=2;
    if real >= 0 && real_descriptor(cx, old) == real {
        return old;
    }
    if !STANDARD.contains(&old) {
        match Fd::table(cx).remove(old).map(Arc::try_unwrap) {
            Ok(Ok(Descriptor { source: Source::Owned(fd), .. })) => _ = fd.into_raw_fd(),
            // Its last user would close it.
            Ok(Err(in_use)) => std::mem::forget(in_use),
            _ => {}
        }
    }
    if real <= *STANDARD.end() {
        return real;
    }
    // SAFETY: the caller's promise.
    Fd::table(cx).insert(Descriptor::new(Source::Owned(unsafe { OwnedFd::from_raw_fd(real) })))
}

impl<'s> FromJava<'s> for Fd {
    const LETTER: u8 = b'L';

    fn take(cx: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
        let object = Handle::take(cx, arguments)?;
        Ok(Self(cx.get(object).get(known::file_descriptor::FD)))
    }
}
