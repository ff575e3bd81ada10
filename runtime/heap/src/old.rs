//! The old space: objects packed end to end, which only a full collection moves.

use crate::layout::{MIB, Span, granules};
use crate::memory::{Memory, Reservation};

/// Under stress the space begins this far up, and each compaction lowers it, so that all its objects move.
const STRESS_HEADROOM: u32 = granules(MIB);

#[derive(Debug)]
pub struct OldSpace {
    space: Span,
    pub used: Span,
    /// Objects allocated here since the last collection. Their classes were not known then, so the slot
    /// map does not describe them yet.
    pub newcomers: Vec<Span>,
    /// No page above this is resident.
    touched: u32,
}

impl OldSpace {
    pub fn new(space: Span, stress: bool) -> Self {
        let start = space.start + if stress { STRESS_HEADROOM } else { 0 };
        Self { space, used: Span::at(start, 0), newcomers: Vec::new(), touched: start }
    }

    pub fn allocate(&mut self, memory: Memory, size: u32) -> u32 {
        let span = Span::at(self.used.end, size);
        assert!(span.end <= self.space.end, "the heap's limit keeps the old space within its addresses");
        self.used.end = span.end;
        self.newcomers.push(span);
        memory.zero(span);
        span.start
    }

    /// Where the next compaction puts the first object.
    pub fn next_start(&self) -> u32 {
        (self.used.start - 1).max(self.space.start)
    }

    pub fn shrink_to(&mut self, used: Span) {
        self.touched = self.touched.max(self.used.end);
        self.used = used;
    }

    pub fn resident_bytes(&self) -> usize {
        Span::new(self.space.start, self.touched.max(self.used.end)).bytes()
    }

    /// Gives back all free memory but `spare` bytes, and returns what it gave.
    pub fn trim(&mut self, reservation: &Reservation, spare: usize) -> Span {
        let keep = self.used.end.saturating_add(granules(spare)).min(self.touched);
        let excess = Span::new(keep, std::mem::replace(&mut self.touched, keep));
        reservation.discard(excess);
        excess
    }
}
