//! Anonymous memory from the kernel, which costs nothing until it is touched.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::JoinHandle;
use std::time::Duration;

use memmap2::{Advice, MmapOptions, MmapRaw, UncheckedAdvice};

use crate::HeapError;

pub const PAGE: usize = 4096;
pub const HUGE_PAGE: usize = 2 << 20;

/// Zeroed, writable addresses that start on a huge page.
#[derive(Debug)]
pub struct Mapping {
    mapped: Arc<MmapRaw>,
    /// Bytes from there to the first huge page.
    skipped: usize,
    len: usize,
}

impl Mapping {
    pub fn new(len: usize) -> Result<Self, HeapError> {
        let mapped = MmapOptions::new().len(len + HUGE_PAGE).no_reserve_swap().map_anon();
        let mapped = MmapRaw::from(mapped.map_err(|cause| HeapError::Reserve { bytes: len, cause })?);
        Ok(Self { skipped: mapped.as_ptr().align_offset(HUGE_PAGE), mapped: Arc::new(mapped), len })
    }

    #[inline(always)]
    pub fn start(&self) -> *mut u8 {
        self.mapped.as_mut_ptr().wrapping_add(self.skipped)
    }

    /// Makes any write to the page at `offset` fault.
    pub fn seal_page(&mut self, offset: usize) -> Result<(), HeapError> {
        assert!(offset + PAGE <= self.len);
        // SAFETY: the page is ours, and nothing refers to it yet.
        match unsafe { libc::mprotect(self.start().add(offset).cast(), PAGE, libc::PROT_READ) } {
            0 => Ok(()),
            _ => Err(HeapError::Reserve { bytes: self.len, cause: std::io::Error::last_os_error() }),
        }
    }

    /// Asks for huge pages. They only save time, so a kernel that has none is no error.
    pub fn prefer_huge_pages(&self, range: Range<usize>) {
        if let Some((offset, len)) = self.whole_pages(range) {
            let _ = self.mapped.advise_range(Advice::HugePage, offset, len);
        }
    }

    /// Has another thread make pages resident, which changes nothing in them. It starts at the ends of the ranges,
    /// so as to meet a program that touches them in order, and not to race it for each.
    pub fn populate_in_background(&self, ranges: [Range<usize>; 2]) -> Option<Populating> {
        let (mapped, skipped, stops) = (Arc::clone(&self.mapped), self.skipped, Arc::<AtomicBool>::default());
        let mut pages = ranges.map(|range| range.start / HUGE_PAGE..range.end.min(self.len) / HUGE_PAGE);
        let must_stop = Arc::clone(&stops);
        let populate = move || {
            while !must_stop.load(Relaxed)
                && let Some(page) =
                    pages.iter_mut().max_by_key(|pages| pages.len()).and_then(Range::next_back)
                && mapped.advise_range(Advice::PopulateWrite, skipped + page * HUGE_PAGE, HUGE_PAGE).is_ok()
            {
            }
        };
        let builder = std::thread::Builder::new().name("pager".to_owned()).stack_size(128 << 10);
        Some(Populating { thread: Some(builder.spawn(populate).ok()?), stops })
    }

    /// Gives the whole pages in `range` back to the system.
    pub fn discard(&self, range: Range<usize>) {
        if let Some((offset, len)) = self.whole_pages(range) {
            // SAFETY: a `ZeroedTable` lends out references to its pages, but discards only through `&mut self`.
            let _ = unsafe { self.mapped.unchecked_advise_range(UncheckedAdvice::DontNeed, offset, len) };
        }
    }

    fn whole_pages(&self, range: Range<usize>) -> Option<(usize, usize)> {
        let (from, to) = (range.start.next_multiple_of(PAGE), range.end.min(self.len) / PAGE * PAGE);
        (from < to).then(|| (self.skipped + from, to - from))
    }
}

/// A thread that is making pages resident, until this is dropped.
#[derive(Debug)]
pub struct Populating {
    thread: Option<JoinHandle<()>>,
    stops: Arc<AtomicBool>,
}

impl Drop for Populating {
    fn drop(&mut self) {
        self.stops.store(true, Relaxed);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// A type for which every bit pattern is a value.
pub trait Word {}
impl Word for u32 {}
impl Word for AtomicU64 {}

/// A slice of zeros that may be far longer than the part in use.
#[derive(Debug)]
pub struct ZeroedTable<T> {
    mapping: Mapping,
    element: PhantomData<T>,
}

impl<T: Word> ZeroedTable<T> {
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

impl<T: Word> Deref for ZeroedTable<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is aligned, readable and ours alone, and any bits are a `T`.
        unsafe { std::slice::from_raw_parts(self.mapping.start().cast(), self.mapping.len / size_of::<T>()) }
    }
}

impl<T: Word> DerefMut for ZeroedTable<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        let len = self.mapping.len / size_of::<T>();
        // SAFETY: as for `deref`, and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.mapping.start().cast(), len) }
    }
}

/// How long the calling thread has had a core.
pub fn processor_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it writes only to `time`.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &raw mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The core that the calling thread is on, for the moment.
pub fn current_core() -> u32 {
    // SAFETY: it has no precondition.
    unsafe { libc::sched_getcpu() }.cast_unsigned()
}
