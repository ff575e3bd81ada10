//! Anonymous memory from the kernel, which costs nothing until it is touched.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};

use crate::HeapError;

pub const PAGE: usize = 4096;
pub const HUGE_PAGE: usize = 2 << 20;

/// Zeroed, writable addresses that start on a huge page.
#[derive(Debug)]
pub struct Mapping {
    mapped: *mut u8,
    start: *mut u8,
    len: usize,
}

// SAFETY: a mapping is plain memory that belongs to no thread.
unsafe impl Send for Mapping {}
// SAFETY: as above; its shared methods only make system calls.
unsafe impl Sync for Mapping {}

impl Mapping {
    pub fn new(len: usize) -> Result<Self, HeapError> {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: the kernel chooses the address, so nothing that exists is affected.
        let mapped = unsafe { libc::mmap(std::ptr::null_mut(), len + HUGE_PAGE, access, flags, -1, 0) };
        if mapped == libc::MAP_FAILED {
            return Err(HeapError::Reserve { bytes: len, cause: std::io::Error::last_os_error() });
        }
        let mapped = mapped.cast::<u8>();
        Ok(Self { mapped, start: mapped.map_addr(|address| address.next_multiple_of(HUGE_PAGE)), len })
    }

    pub fn start(&self) -> *mut u8 {
        self.start
    }

    /// Makes any access to the page at `offset` fault.
    pub fn forbid_page(&mut self, offset: usize) -> Result<(), HeapError> {
        assert!(offset + PAGE <= self.len);
        // SAFETY: the page is ours, and nothing refers to it yet.
        match unsafe { libc::mprotect(self.start.add(offset).cast(), PAGE, libc::PROT_NONE) } {
            0 => Ok(()),
            _ => Err(HeapError::Reserve { bytes: self.len, cause: std::io::Error::last_os_error() }),
        }
    }

    /// Asks for huge pages. They only save time, so a kernel that has none is no error.
    pub fn prefer_huge_pages(&self, range: Range<usize>) {
        self.advise(range, libc::MADV_HUGEPAGE);
    }

    /// Gives the whole pages in `range` back to the system.
    pub fn discard(&self, range: Range<usize>) {
        self.advise(range, libc::MADV_DONTNEED);
    }

    fn advise(&self, range: Range<usize>, advice: libc::c_int) {
        let (from, to) = (range.start.next_multiple_of(PAGE), range.end.min(self.len) / PAGE * PAGE);
        if from < to {
            // SAFETY: the pages are ours. A `Table` lends out references to them, but discards only
            // through `&mut self`.
            unsafe { libc::madvise(self.start.add(from).cast(), to - from, advice) };
        }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is exactly what `new` mapped.
        unsafe { libc::munmap(self.mapped.cast(), self.len + HUGE_PAGE) };
    }
}

/// A type for which every bit pattern is a value.
pub trait Word: Copy {}
impl Word for u32 {}
impl Word for u64 {}

/// A slice of zeros that may be far longer than the part in use.
#[derive(Debug)]
pub struct Table<T> {
    mapping: Mapping,
    element: PhantomData<T>,
}

impl<T: Word> Table<T> {
    pub fn new(len: usize) -> Result<Self, HeapError> {
        Ok(Self { mapping: Mapping::new(len * size_of::<T>())?, element: PhantomData })
    }

    pub fn prefer_huge_pages(&self, range: Range<usize>) {
        self.mapping.prefer_huge_pages(range.start * size_of::<T>()..range.end * size_of::<T>());
    }

    /// Gives back the memory of elements that are zero or no longer matter.
    pub fn discard(&mut self, range: Range<usize>) {
        self.mapping.discard(range.start * size_of::<T>()..range.end * size_of::<T>());
    }
}

impl<T: Word> Deref for Table<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is aligned, readable and ours alone, and any bits are a `T`.
        unsafe { std::slice::from_raw_parts(self.mapping.start.cast(), self.mapping.len / size_of::<T>()) }
    }
}

impl<T: Word> DerefMut for Table<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        let len = self.mapping.len / size_of::<T>();
        // SAFETY: as for `deref`, and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.mapping.start.cast(), len) }
    }
}

/// The core that the calling thread is on, for the moment.
pub fn current_core() -> u32 {
    // SAFETY: it has no precondition.
    unsafe { libc::sched_getcpu() }.cast_unsigned()
}
