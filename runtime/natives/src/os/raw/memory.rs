//! Memory that the library passes by address: direct buffers, C strings and mapped files.

use std::collections::BTreeMap;
use std::ffi::CStr;
use std::io::{IoSlice, IoSliceMut};
use std::ops::Range;
use std::os::fd::BorrowedFd;

use dalvik_core::{Arguments, MappedFile, Runtime, Scope, Throws};
use parking_lot::Mutex;
use rustix::io::{Errno, Result};
use rustix::mm::{Advice, MapFlags, MsyncFlags, ProtFlags};

use super::check;
use crate::glue::FromJava;
use crate::sandbox::limits;

/// A `long` parameter that is an address. The only way to get one is from the library, whose callers keep the
/// memory allocated, and as long as they say, until the native returns.
#[derive(Clone, Copy)]
pub struct Address<'s>(*mut u8, std::marker::PhantomData<&'s ()>);

impl<'s> FromJava<'s> for Address<'s> {
    const LETTER: u8 = b'J';

    fn take(_: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
        Ok(Self(std::ptr::with_exposed_provenance_mut(arguments.wide() as usize), std::marker::PhantomData))
    }
}

impl<'s> Address<'s> {
    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn bytes(self, length: i32) -> &'s mut [u8] {
        match usize::try_from(length) {
            // SAFETY: the library's promise. Java threads may race on the bytes, but any byte is valid.
            Ok(length @ 1..) => unsafe { std::slice::from_raw_parts_mut(self.0, length) },
            _ => &mut [],
        }
    }

    /// A C string, without its terminator.
    pub fn text(self) -> &'s [u8] {
        // SAFETY: the library's promise.
        unsafe { CStr::from_ptr(self.0.cast()) }.to_bytes()
    }

    /// An `int` that another thread may change.
    pub fn volatile_int(self) -> i32 {
        // SAFETY: the library's promise.
        unsafe { self.0.cast::<i32>().read_volatile() }
    }

    /// The buffers that an array of `iovec` describes.
    fn vectors(self, count: i32) -> impl Iterator<Item = &'s mut [u8]> {
        let entries =
            self.bytes(count * size_of::<libc::iovec>() as i32).as_chunks::<8>().0.as_chunks::<2>().0;
        entries.iter().map(move |&[address, length]| {
            let address = Self(std::ptr::with_exposed_provenance_mut(usize::from_ne_bytes(address)), self.1);
            address.bytes(usize::from_ne_bytes(length) as i32)
        })
    }

    pub fn sources(self, count: i32) -> Vec<IoSlice<'s>> {
        self.vectors(count).map(|bytes| IoSlice::new(bytes)).collect()
    }

    pub fn targets(self, count: i32) -> Vec<IoSliceMut<'s>> {
        self.vectors(count).map(IoSliceMut::new).collect()
    }

    pub fn is_resident(self, length: usize) -> Result<bool> {
        let mut pages = vec![0u8; length.div_ceil(rustix::param::page_size())];
        // SAFETY: `pages` has a byte for each page, and the call only reports.
        check(unsafe { libc::mincore(self.0.cast(), length, pages.as_mut_ptr()) })?;
        Ok(pages.iter().all(|page| page & 1 != 0))
    }

    pub fn advise(self, length: usize, advice: Advice) -> Result<()> {
        // SAFETY: the library's promise, that this is a mapped file.
        unsafe { rustix::mm::madvise(self.0.cast(), length, advice) }
    }

    pub fn write_back(self, length: usize) -> Result<()> {
        // SAFETY: the library's promise, that this is a mapped file.
        unsafe { rustix::mm::msync(self.0.cast(), length, MsyncFlags::SYNC) }
    }
}

/// The files that a VM has mapped, by address.
#[derive(Default)]
pub struct Mappings(Mutex<Mapped>);

#[derive(Default)]
struct Mapped {
    /// Each with its size if it is private, and so can take memory that no file backs.
    by_address: BTreeMap<usize, (MappedFile, u64)>,
    private_bytes: u64,
}

impl Mappings {
    pub fn map(
        &self,
        runtime: &Runtime,
        file: BorrowedFd<'_>,
        part: Range<u64>,
        access: ProtFlags,
        flags: MapFlags,
    ) -> Result<usize> {
        let (mut all, private_bytes) =
            (self.0.lock(), if flags == MapFlags::PRIVATE { part.end - part.start } else { 0 });
        limits::check_mappings(runtime, all.by_address.len() + 1, all.private_bytes + private_bytes)?;
        let mapped = MappedFile::new(runtime, file, part, access.bits() as i32, flags.bits() as i32);
        let mapped = mapped.map_err(|cause| Errno::from_io_error(&cause).unwrap_or(Errno::IO))?;
        let address = mapped.address();
        all.by_address.insert(address, (mapped, private_bytes));
        all.private_bytes += private_bytes;
        Ok(address)
    }

    /// Returns whether anything was mapped there.
    pub fn unmap(&self, address: Address<'_>) -> bool {
        let all = &mut *self.0.lock();
        all.by_address.remove(&address.0.addr()).inspect(|(_, bytes)| all.private_bytes -= bytes).is_some()
    }
}
