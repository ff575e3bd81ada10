//! Files that a program has mapped. Touching one past its end raises `SIGBUS`, which becomes an `InternalError`.
//!
//! The access may be anywhere in compiled code or in a copy, and cannot be abandoned. So the handler covers the
//! rest of the mapping with zeros and lets it finish. The thread throws at its next call, once it has put the
//! file's pages back.

use std::ffi::{c_int, c_void};
use std::io;
use std::ops::Range;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::sync::Weak;

use dalvik_known::Known;
use parking_lot::Mutex;

use crate::signal::Handler;
use crate::{Runtime, Scope, Throws};

const PAGE: usize = 4096;
const MESSAGE: &str =
    "a fault occurred in an unsafe memory access: a mapped file has been cut short, or its disk is full";

static HANDLER: Handler = Handler::new(libc::SIGBUS, libc::SA_ONSTACK);
/// Of all VMs. The handler may lock and allocate, since no code touches a program's file while it does either.
static MAPPINGS: Mutex<Vec<Mapping>> = Mutex::new(Vec::new());

/// Dropping it unmaps the file.
pub struct MappedFile {
    address: usize,
}

struct Mapping {
    pages: Range<usize>,
    is_shared: bool,
    runtime: Weak<Runtime>,
    covers: Vec<Cover>,
}

struct Cover {
    pages: Range<usize>,
    /// Where the file's own pages are meanwhile, if the system could move them.
    aside: Option<usize>,
    /// The id of the thread that is to throw.
    thread: u64,
}

fn pointer(address: usize) -> *mut c_void {
    std::ptr::with_exposed_provenance_mut(address)
}

fn mapped(result: *mut c_void) -> Option<usize> {
    (result != libc::MAP_FAILED).then(|| result.expose_provenance())
}

impl MappedFile {
    /// `access` and `flags` are those of `mmap`, but the kernel always chooses the address.
    pub fn new(
        runtime: &Runtime,
        file: BorrowedFd<'_>,
        Range { start, end }: Range<u64>,
        access: c_int,
        flags: c_int,
    ) -> io::Result<Self> {
        let (length, flags) = ((end - start) as usize, flags & !libc::MAP_FIXED);
        // SAFETY: the handler acts only on faults in these mappings, and a new one affects nothing that exists.
        let address = mapped(unsafe {
            HANDLER.install(on_signal);
            libc::mmap(std::ptr::null_mut(), length, access, flags, file.as_raw_fd(), start.cast_signed())
        });
        let address = address.ok_or_else(io::Error::last_os_error)?;
        let mapping = Mapping {
            pages: address..address + length.next_multiple_of(PAGE),
            is_shared: flags & libc::MAP_SHARED != 0,
            runtime: runtime.this.clone(),
            covers: Vec::new(),
        };
        let mut all = MAPPINGS.lock();
        let place = all.partition_point(|other| other.pages.start < address);
        all.insert(place, mapping);
        Ok(Self { address })
    }

    pub fn address(&self) -> usize {
        self.address
    }
}

impl Drop for MappedFile {
    fn drop(&mut self) {
        let mut all = MAPPINGS.lock();
        let place = all.partition_point(|other| other.pages.start < self.address);
        let Mapping { pages, covers, .. } = all.remove(place);
        drop((all, covers));
        // SAFETY: it is exactly what was mapped. Only raw pointers lead there.
        unsafe { libc::munmap(pointer(pages.start), pages.len()) };
    }
}

impl Mapping {
    /// Says whether the calling thread may try again at `address`.
    fn cover_from(&mut self, address: usize) -> Option<()> {
        let thread = self.runtime.upgrade()?.threads.of_calling_os_thread()?;
        let start = address / PAGE * PAGE;
        let above = self.covers.iter().map(|cover| &cover.pages).filter(|pages| pages.end > start);
        let end = above.map(|pages| pages.start).min().unwrap_or(self.pages.end);
        let pages = start..end.max(start);
        if !pages.is_empty() {
            // Each way leaves the addresses mapped, so that nothing else can be given them.
            let (old_length, keep) =
                if self.is_shared { (0, 0) } else { (pages.len(), libc::MREMAP_DONTUNMAP) };
            let (access, zeros) =
                (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
            let (at, flags) = (pointer(start), libc::MREMAP_MAYMOVE | keep);
            // SAFETY: the pages are this mapping's, and the lock keeps it from being unmapped.
            let aside = unsafe {
                let aside =
                    mapped(libc::mremap(at, old_length, pages.len(), flags, std::ptr::null_mut::<c_void>()));
                mapped(libc::mmap(
                    at,
                    pages.len(),
                    access,
                    zeros | libc::MAP_FIXED | libc::MAP_NORESERVE,
                    -1,
                    0,
                ))?;
                aside
            };
            self.covers.push(Cover { pages, aside, thread: thread.id });
        }
        thread.note_access_fault();
        Some(())
    }
}

impl Drop for Cover {
    fn drop(&mut self) {
        let (length, flags) = (self.pages.len(), libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED);
        if let Some(aside) = self.aside {
            // SAFETY: both ranges are the mapping's, which outlasts its covers.
            unsafe { libc::mremap(pointer(aside), length, length, flags, pointer(self.pages.start)) };
        }
    }
}

extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes these, and each call of the C library here may be made from a handler.
    unsafe {
        let (address, is_fault, errno) =
            ((*info).si_addr().addr(), (*info).si_code > 0, *libc::__errno_location());
        let cover =
            || MAPPINGS.lock().iter_mut().find(|each| each.pages.contains(&address))?.cover_from(address);
        if is_fault.then(cover).flatten().is_none() && !HANDLER.pass_on(info, context) {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
        *libc::__errno_location() = errno;
    }
}

impl Scope<'_> {
    /// Throws if this thread has touched a part of a mapped file that is gone. Otherwise it reaches no safepoint.
    #[inline]
    pub fn check_access_fault(&mut self) -> Throws<()> {
        if self.thread().has_request() && self.thread().has_access_fault() {
            return self.nested(|cx| cx.throw_access_fault());
        }
        Ok(())
    }

    #[cold]
    fn throw_access_fault(&mut self) -> Throws<()> {
        let thread = self.thread();
        for mapping in MAPPINGS.lock().iter_mut().filter(|each| each.runtime.ptr_eq(&thread.runtime.this)) {
            mapping.covers.retain(|cover| cover.thread != thread.id);
        }
        thread.forget_access_fault();
        Err(self.throw_new(Known::InternalError, MESSAGE))
    }
}
