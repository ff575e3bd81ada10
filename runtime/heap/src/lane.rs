//! A stretch of eden, from which threads take pieces without a lock.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use dalvik_abi::thread::AllocationBuffer;

use crate::layout::Span;
use crate::memory::Memory;

/// Relaxed order is enough: a piece is private, and the rest changes only while the world is stopped.
#[derive(Debug, Default)]
pub struct Lane {
    start: AtomicU32,
    top: AtomicU32,
    end: AtomicU32,
    /// Granules that the pieces taken here have made threads give up.
    wasted: AtomicU32,
}

impl Lane {
    pub fn reset(&self, span: Span) {
        self.start.store(span.start, Relaxed);
        self.top.store(span.start, Relaxed);
        self.end.store(span.end, Relaxed);
        self.wasted.store(0, Relaxed);
    }

    pub fn extend_to(&self, end: u32) {
        self.end.fetch_max(end, Relaxed);
    }

    /// Leaves at most `granules` free.
    pub fn cut_to(&self, granules: u32) {
        self.end.fetch_min(self.top.load(Relaxed).saturating_add(granules), Relaxed);
    }

    pub fn used(&self) -> Span {
        Span::new(self.start.load(Relaxed), self.top.load(Relaxed))
    }

    pub fn wasted(&self) -> u32 {
        self.wasted.load(Relaxed)
    }

    pub fn waste(&self, granules: u32) {
        self.wasted.fetch_add(granules, Relaxed);
    }

    /// Takes room for an object that does not fit in `buffer`. Unless too much is left in that, it gets a new
    /// piece, which ends in one granule that holds the piece's size.
    pub fn allocate(&self, memory: Memory, buffer: &AllocationBuffer, size: u32, piece: u32) -> Option<u32> {
        let rest = Span::new(buffer.top.get() as u32, buffer.end.get() as u32);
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
                self.waste(rest.len() + 1);
            }
            memory.store_granule(taken.end - 1, u64::from(piece));
            buffer.top.set(u64::from(object + size));
            buffer.end.set(u64::from(taken.end - 1));
        }
        Some(object)
    }
}
