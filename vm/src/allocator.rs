//! The command's allocator: a bump pointer for the first blocks, and mimalloc for the rest.
//!
//! With glibc's, a fifth of the time of translating and compiling goes in the allocator. But mimalloc starts a page for
//! each size of block, and those faults would be a sixth of a short run.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use mimalloc::MiMalloc;

/// Enough for hello world. Only the newest block here can be used again, so no more than this is ever wasted.
const ROOM: usize = 768 << 10;
/// The kernel supplies this much in one call, for far less than the faults would cost.
const STEP: usize = 64 << 10;
const LARGEST_BLOCK: usize = 32 << 10;
const PAGE: usize = 4096;

#[repr(C, align(4096))]
pub struct Allocator {
    first: UnsafeCell<[u8; ROOM]>,
    used: AtomicUsize,
}

// SAFETY: `used` gives each part of `first` to one owner at a time.
unsafe impl Sync for Allocator {}

impl Allocator {
    pub const fn new() -> Self {
        Self { first: UnsafeCell::new([0; ROOM]), used: AtomicUsize::new(0) }
    }

    fn at(&self, offset: usize) -> *mut u8 {
        self.first.get().cast::<u8>().wrapping_add(offset)
    }

    #[inline]
    fn offset_of(&self, block: *mut u8) -> Option<usize> {
        Some(block.addr().wrapping_sub(self.at(0).addr())).filter(|&offset| offset < ROOM)
    }

    #[inline]
    fn has_room(&self) -> bool {
        self.used.load(Ordering::Relaxed) <= ROOM - LARGEST_BLOCK - PAGE
    }

    #[inline(never)]
    fn bump(&self, layout: Layout) -> Option<*mut u8> {
        let start_after = |used: usize| used.next_multiple_of(layout.align());
        let is_small = layout.size() <= LARGEST_BLOCK && layout.align() <= PAGE;
        let end_after = |used| Some(start_after(used) + layout.size()).filter(|&end| is_small && end <= ROOM);
        let used = self.used.fetch_update(Ordering::AcqRel, Ordering::Relaxed, end_after).ok()?;
        self.prepare(used, start_after(used) + layout.size());
        Some(self.at(start_after(used)))
    }

    /// Moves the end of the newest block, if that is the one.
    fn resize(&self, offset: usize, old_size: usize, new_size: usize) -> bool {
        let (old_end, new_end) = (offset + old_size, offset + new_size);
        let is_moved = new_size <= LARGEST_BLOCK
            && self.has_room()
            && self.used.compare_exchange(old_end, new_end, Ordering::AcqRel, Ordering::Relaxed).is_ok();
        if is_moved {
            self.prepare(old_end, new_end);
        }
        is_moved
    }

    /// Before Linux 5.14 this fails, and the pages come one by one.
    fn prepare(&self, old_end: usize, new_end: usize) {
        let step = old_end.next_multiple_of(STEP);
        if new_end > step {
            // SAFETY: the range is of `first`, and its contents stay as they are.
            unsafe { libc::madvise(self.at(step).cast(), STEP, libc::MADV_POPULATE_WRITE) };
        }
    }
}

// SAFETY: a block is either a part of `first` that no other has, or mimalloc's, and its address tells which.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let first = if self.has_room() { self.bump(layout) } else { None };
        // SAFETY: the caller's promise.
        first.unwrap_or_else(|| unsafe { MiMalloc.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let first = if self.has_room() { self.bump(layout) } else { None };
        // SAFETY: the block is new and of that size, or the caller's promise is passed on.
        unsafe {
            first
                .inspect(|block| block.write_bytes(0, layout.size()))
                .unwrap_or_else(|| MiMalloc.alloc_zeroed(layout))
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match self.offset_of(block) {
            Some(offset) => _ = self.resize(offset, layout.size(), 0),
            // SAFETY: the caller's promise, and the block is mimalloc's.
            None => unsafe { MiMalloc.dealloc(block, layout) },
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promise. Each block is given back to its owner, and two never overlap.
        unsafe {
            let Some(offset) = self.offset_of(block) else { return MiMalloc.realloc(block, layout, size) };
            if self.resize(offset, layout.size(), size) || size <= layout.size() {
                return block;
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size());
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_keep_their_contents_as_they_grow_out_of_the_first_room() {
        static ALLOCATOR: Allocator = Allocator::new();
        let fill = |mark: u8| {
            let mut blocks = Vec::new();
            for size in 1..1500 {
                let (small, large) = (Layout::from_size_align(size, 1 << (size % 6)).unwrap(), size * 2);
                // SAFETY: each block is used within its size.
                unsafe {
                    let block = ALLOCATOR.alloc_zeroed(small);
                    assert!(block.addr().is_multiple_of(small.align()) && *block.add(size - 1) == 0);
                    block.write_bytes(mark, size);
                    let block = ALLOCATOR.realloc(block, small, large);
                    block.add(size).write_bytes(mark, size);
                    match size % 3 {
                        0 => ALLOCATOR.dealloc(block, Layout::from_size_align(large, small.align()).unwrap()),
                        _ => blocks.push(std::slice::from_raw_parts(block, large)),
                    }
                }
            }
            assert!(blocks.iter().copied().flatten().all(|&byte| byte == mark));
        };
        std::thread::scope(|scope| (1..=3).for_each(|mark| _ = scope.spawn(move || fill(mark))));
        assert!(!ALLOCATOR.has_room());
    }
}
