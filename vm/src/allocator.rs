//! The command's allocator: one small region for the first blocks, and mimalloc for the rest.
//!
//! With glibc's, a fifth of the time of translating and compiling goes in the allocator. But mimalloc starts a page for
//! each size of block, and those faults would be a sixth of a short run.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicBool, Ordering};

use mimalloc::MiMalloc;
use parking_lot::Mutex;

/// Enough for hello world. Once it is full nothing here is used again, so no more than this is ever wasted.
const ROOM: usize = 768 << 10;
/// The kernel supplies this much in one call, for far less than the faults would cost.
const STEP: usize = 32 << 10;
/// A larger one is always mimalloc's.
pub const LARGEST_BLOCK: usize = 128 << 10;
/// Each block's size and alignment are multiples of it.
const GRAIN: usize = 16;
const PAGE: usize = 4096;
const SIZES_REUSED: usize = 512;

#[repr(C, align(4096))]
pub struct Allocator {
    first: UnsafeCell<[u8; ROOM]>,
    /// Nobody waits for it, since waiting allocates.
    state: Mutex<State>,
    is_full: AtomicBool,
}

struct State {
    used: usize,
    /// By size in grains, where the newest free block ends, or 0. Each holds the same for the one before.
    free: [u32; SIZES_REUSED],
}

// SAFETY: `state` gives each part of `first` to one owner at a time.
unsafe impl Sync for Allocator {}

impl Allocator {
    pub const fn new() -> Self {
        let state = Mutex::new(State { used: 0, free: [0; SIZES_REUSED] });
        Self { first: UnsafeCell::new([0; ROOM]), state, is_full: AtomicBool::new(false) }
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
        !self.is_full.load(Ordering::Relaxed)
    }

    #[inline(never)]
    fn take(&self, layout: Layout) -> Option<*mut u8> {
        let size = layout.size().next_multiple_of(GRAIN);
        let mut state = self.state.try_lock().filter(|_| size <= LARGEST_BLOCK && layout.align() <= PAGE)?;
        if let Some(newest) =
            state.free.get_mut(size / GRAIN).filter(|newest| **newest != 0 && layout.align() <= GRAIN)
        {
            let block = self.at(*newest as usize - size);
            // SAFETY: `give_back` has written it, and the block has had no owner since.
            *newest = unsafe { block.cast::<u32>().read() };
            return Some(block);
        }
        let start = state.used.next_multiple_of(layout.align());
        let end = start + size;
        if end > ROOM {
            self.is_full.store(true, Ordering::Relaxed);
            return None;
        }
        self.prepare(std::mem::replace(&mut state.used, end), end);
        Some(self.at(start))
    }

    /// # Safety
    /// The block is the caller's to give.
    #[inline(never)]
    unsafe fn give_back(&self, offset: usize, size: usize) {
        let (size, Some(mut state)) = (size.next_multiple_of(GRAIN), self.state.try_lock()) else { return };
        if offset + size == state.used {
            state.used = offset;
        } else if let Some(newest) = state.free.get_mut(size / GRAIN) {
            // SAFETY: it has at least a grain, and is aligned to one.
            unsafe { self.at(offset).cast::<u32>().write(std::mem::replace(newest, (offset + size) as u32)) };
        }
    }

    /// Before Linux 5.14 this fails, and the pages come one by one.
    fn prepare(&self, old_end: usize, new_end: usize) {
        let [start, end] = [old_end, new_end].map(|offset| offset.next_multiple_of(STEP));
        if end > start {
            // SAFETY: the range is of `first`, and its contents stay as they are.
            unsafe { libc::madvise(self.at(start).cast(), end - start, libc::MADV_POPULATE_WRITE) };
        }
    }
}

// SAFETY: a block is either a part of `first` that no other has, or mimalloc's, and its address tells which.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let first = if self.has_room() { self.take(layout) } else { None };
        // SAFETY: the caller's promise.
        first.unwrap_or_else(|| unsafe { MiMalloc.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        let first = if self.has_room() { self.take(layout) } else { None };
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
            // SAFETY: the caller's promise.
            Some(offset) => unsafe { self.give_back(offset, layout.size()) },
            // SAFETY: the caller's promise, and the block is mimalloc's.
            None => unsafe { MiMalloc.dealloc(block, layout) },
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promise. Each block is given back to its owner, and two never overlap.
        unsafe {
            let Some(offset) = self.offset_of(block) else { return MiMalloc.realloc(block, layout, size) };
            if size.next_multiple_of(GRAIN) == layout.size().next_multiple_of(GRAIN) {
                return block;
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                self.give_back(offset, layout.size());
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
