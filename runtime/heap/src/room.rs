//! Where a minor collection puts its copies in one space.
//!
//! A worker that is alone bumps through all that is free. Workers that share take chunks of whole cards, so each has
//! its words of the slot map to itself. No space is ever parsed, so what is left of a chunk needs no filler.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_utils::CachePadded;

use crate::layout::{CARD_GRANULES, KIB, Span, granules};

/// A worker's chunks double in size, so that one that copies little wastes little.
const FIRST_CHUNK: u32 = granules(2 * KIB);
const LARGEST_CHUNK: u32 = granules(64 * KIB);
/// An object that would leave more than this of a chunk unused gets cards of its own.
const MOST_LEFT: u32 = granules(2 * KIB);

/// The top of a space, while workers share it.
#[derive(Default)]
pub struct SharedTop(CachePadded<AtomicU32>);

pub struct Room<'h> {
    free: Span,
    chunk: u32,
    top: &'h SharedTop,
    end: u32,
}

impl<'h> Room<'h> {
    pub fn new(free: Span, top: &'h SharedTop) -> Self {
        Self { free, chunk: FIRST_CHUNK, top, end: free.end }
    }

    pub fn for_helper(&self) -> Self {
        Self { free: Span::default(), chunk: FIRST_CHUNK, ..*self }
    }

    /// For a worker that is alone.
    pub fn top(&self) -> u32 {
        self.free.start
    }

    /// Whether there is room for objects of this total size, and for the most that sharing may waste.
    pub fn can_share(&self, size: u32, threads: usize) -> bool {
        self.free.len() as usize >= size as usize * 2 + threads * 2 * LARGEST_CHUNK as usize
    }

    pub fn start_sharing(&mut self) {
        self.free.end = self.free.start.next_multiple_of(CARD_GRANULES).min(self.end);
        self.top.0.store(self.free.end, Relaxed);
    }

    pub fn stop_sharing(&mut self) {
        let top = self.top.0.load(Relaxed);
        self.free = Span::new(if self.free.end == top { self.free.start } else { top }, self.end);
    }

    #[inline(always)]
    pub fn take<const SHARED: bool>(&mut self, size: u32) -> Option<u32> {
        if size <= self.free.len() {
            self.free.start += size;
            Some(self.free.start - size)
        } else if SHARED {
            self.take_from_top(size)
        } else {
            None
        }
    }

    /// Undoes the last `take`, unless the object got cards of its own.
    pub fn give_back(&mut self, taken: Span) {
        if self.free.start == taken.end {
            self.free.start = taken.start;
        }
    }

    #[cold]
    fn take_from_top(&mut self, size: u32) -> Option<u32> {
        let refills = self.free.len() <= MOST_LEFT;
        let length = size.next_multiple_of(CARD_GRANULES) + if refills { self.chunk } else { 0 };
        let advance = |top| (length <= self.end - top).then(|| top + length);
        let start = self.top.0.fetch_update(Relaxed, Relaxed, advance).ok()?;
        if refills {
            self.free = Span::new(start + size, start + length);
            self.chunk = (2 * self.chunk).min(LARGEST_CHUNK);
        }
        Some(start)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn workers_never_share_a_card_and_waste_no_more_than_they_promise() {
        for size in [3, 65, MOST_LEFT + 1, LARGEST_CHUNK - 1] {
            let (top, mut owners) = (SharedTop::default(), HashMap::new());
            let mut leader = Room::new(Span::new(70, 70 + 2000 * size + 4 * LARGEST_CHUNK), &top);
            assert!(leader.can_share(1000 * size, 2) && !leader.can_share(1001 * size, 2));
            leader.start_sharing();
            let mut rooms = [leader.for_helper(), leader];
            for worker in (0..1000).map(|turn| turn % 3 % 2) {
                let taken = Span::at(rooms[worker].take::<true>(size).unwrap(), size);
                assert!(taken.cards().all(|card| *owners.entry(card).or_insert(worker) == worker));
            }
        }
    }
}
