//! Where new objects go: threads take pieces of eden without a lock, and bump through them.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use dalvik_abi::thread::AllocationBuffer;

use crate::layout::{KIB, Span, bytes, granules};
use crate::memory::Memory;

/// A thread's pieces double in size from here after each collection, so that it never holds much more than
/// it has used, however many threads there are.
const FIRST_PIECE: u32 = granules(256);
/// A piece is zeroed when it is taken, and should still be in the cache when it is used.
const LARGEST_PIECE: u32 = granules(32 * KIB);

/// Each piece ends in one granule that the buffer leaves out, and that holds the piece's size.
///
/// Relaxed order is enough: a piece is private, and the rest changes only while the world is stopped.
#[derive(Debug, Default)]
pub struct Eden {
    start: AtomicU32,
    top: AtomicU32,
    end: AtomicU32,
    /// Granules below `top` that no object or buffer has.
    wasted: AtomicU32,
    /// The retired buffers whose pieces had grown to full size.
    busy_buffers: AtomicU32,
}

impl Eden {
    /// Starts afresh in `span`.
    pub fn reset(&self, span: Span) {
        self.start.store(span.start, Relaxed);
        self.top.store(span.start, Relaxed);
        self.end.store(span.end, Relaxed);
        self.wasted.store(0, Relaxed);
        self.busy_buffers.store(0, Relaxed);
    }

    /// Makes eden at least `granules` long.
    pub fn extend_to(&self, granules: u32) {
        self.end.fetch_max(self.start.load(Relaxed) + granules, Relaxed);
    }

    /// Leaves at most `granules` free.
    pub fn cut_to(&self, granules: u32) {
        self.end.fetch_min(self.top.load(Relaxed).saturating_add(granules), Relaxed);
    }

    pub fn used(&self) -> Span {
        Span::new(self.start.load(Relaxed), self.top.load(Relaxed))
    }

    pub fn allocated_bytes(&self) -> usize {
        bytes(self.used().len().saturating_sub(self.wasted.load(Relaxed)))
    }

    pub fn allocate(&self, memory: Memory, buffer: &AllocationBuffer, size: u32) -> Option<u32> {
        let rest = Span::new(buffer.top.get() as u32, buffer.end.get() as u32);
        if size <= rest.len() {
            buffer.top.set(u64::from(rest.start + size));
            return Some(rest.start);
        }
        let piece = match rest.end {
            0 => FIRST_PIECE,
            end => (2 * memory.load_granule(end) as u32).clamp(FIRST_PIECE, LARGEST_PIECE),
        };

        let mut top = self.top.load(Relaxed);
        let (object, taken, refills) = loop {
            // If no other thread came between, the new piece continues the old one and nothing is lost.
            let continues = top == rest.end + 1;
            let refills = continues || rest.len() <= piece / 16;
            let object = if continues { rest.start } else { top };
            let least = object + size + u32::from(refills);
            let end = if refills { self.end.load(Relaxed).min(least + piece) } else { least };
            if least > self.end.load(Relaxed) {
                return None;
            }
            match self.top.compare_exchange_weak(top, end, Relaxed, Relaxed) {
                Ok(_) => break (object, Span::new(top - u32::from(continues), end), refills),
                Err(moved) => top = moved,
            }
        };
        memory.zero(taken);
        if refills {
            if object != rest.start {
                self.wasted.fetch_add(rest.len() + 1, Relaxed);
            }
            memory.store_granule(taken.end - 1, u64::from(piece));
            buffer.top.set(u64::from(object + size));
            buffer.end.set(u64::from(taken.end - 1));
        }
        Some(object)
    }

    pub fn retire(&self, memory: Memory, buffer: &AllocationBuffer) {
        let rest = Span::new(buffer.top.take() as u32, buffer.end.take() as u32);
        self.wasted.fetch_add(rest.len(), Relaxed);
        if rest.end != 0 && memory.load_granule(rest.end) == u64::from(LARGEST_PIECE) {
            self.busy_buffers.fetch_add(1, Relaxed);
        }
    }

    /// About how many threads have filled it, once all buffers are retired.
    pub fn busy_threads(&self) -> u32 {
        self.busy_buffers.load(Relaxed).max(1)
    }
}
