//! Where new objects go: threads take pieces of eden, and bump through them.
//!
//! Eden is used again while it is still in the caches, and memory in another core's cache is slow to write. So when
//! several threads allocate, eden is cut into lanes, and a core comes back to the lanes that it had before.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use crossbeam_utils::CachePadded;
use dalvik_abi::thread::AllocationBuffer;

use crate::lane::Lane;
use crate::layout::{KIB, Span, bytes, granules};
use crate::mapping::current_core;
use crate::memory::Memory;

/// A thread's pieces double in size from here after each collection, so that it never holds much more than
/// it has used, however many threads there are.
const FIRST_PIECE: u32 = granules(256);
/// A piece is zeroed when it is taken, and should still be in the cache when it is used.
const LARGEST_PIECE: u32 = granules(32 * KIB);

const MOST_LANES: usize = 64;
/// Several times the largest object, so that little is lost at a lane's end.
const SHORTEST_LANE: u32 = granules(512 * KIB);

#[derive(Debug)]
pub struct Eden {
    lanes: [CachePadded<Lane>; MOST_LANES],
    /// The core that last opened each lane.
    owners: [AtomicU32; MOST_LANES],
    lane_count: AtomicUsize,
    /// Those, at this collection, whose pieces had grown to full size.
    busy_buffers: AtomicU32,
}

impl Default for Eden {
    fn default() -> Self {
        Self {
            lanes: std::array::from_fn(|_| CachePadded::default()),
            owners: [const { AtomicU32::new(u32::MAX) }; MOST_LANES],
            lane_count: AtomicUsize::new(1),
            busy_buffers: AtomicU32::new(0),
        }
    }
}

impl Eden {
    /// Never empty.
    fn lanes(&self) -> &[CachePadded<Lane>] {
        &self.lanes[..self.lane_count.load(Relaxed)]
    }

    /// Starts afresh in `span`.
    pub fn reset(&self, span: Span) {
        let is_shared = self.busy_buffers.swap(0, Relaxed) > 1;
        let count = if is_shared { (span.len() / SHORTEST_LANE).clamp(1, MOST_LANES as u32) } else { 1 };
        self.lane_count.store(count as usize, Relaxed);
        let length = span.len() / count;
        for (index, lane) in (0..).zip(self.lanes()) {
            lane.reset(Span::at(span.start + index * length, length));
        }
        self.extend_to(span.len());
    }

    /// Makes eden at least `granules` long.
    pub fn extend_to(&self, granules: u32) {
        self.lanes()[self.lanes().len() - 1].extend_to(self.lanes[0].used().start + granules);
    }

    /// Leaves at most `granules` free.
    pub fn cut_to(&self, granules: u32) {
        let share = granules / self.lanes().len() as u32;
        self.lanes().iter().for_each(|lane| lane.cut_to(share));
    }

    /// A span that covers all its objects.
    pub fn used(&self) -> Span {
        let first = self.lanes[0].used();
        let last = self.lanes().iter().map(|lane| lane.used()).rfind(|used| used.len() != 0);
        Span::new(first.start, last.unwrap_or(first).end)
    }

    pub fn allocated_bytes(&self) -> usize {
        let taken: u32 = self.lanes().iter().map(|lane| lane.used().len()).sum();
        bytes(taken.saturating_sub(self.lanes().iter().map(|lane| lane.wasted()).sum()))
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
        let allocate = |lane: &CachePadded<Lane>| lane.allocate(memory, buffer, size, piece);
        match self.lanes() {
            [only] => allocate(only),
            _ => self.lanes_for(current_core()).find_map(allocate),
        }
    }

    /// The core's own lanes; then unopened ones, which become its own as it comes to them; then any.
    fn lanes_for(&self, core: u32) -> impl Iterator<Item = &CachePadded<Lane>> {
        let all = || self.lanes().iter().zip(&self.owners);
        let own = all().filter(move |(_, owner)| owner.load(Relaxed) == core);
        let unopened = all().rev().filter(|(lane, _)| lane.used().len() == 0);
        let claimed = unopened.inspect(move |(_, owner)| owner.store(core, Relaxed));
        own.chain(claimed).chain(all()).map(|(lane, _)| lane)
    }

    pub fn retire(&self, buffer: &AllocationBuffer) {
        self.lanes[0].waste((buffer.end.take() - buffer.top.take()) as u32);
    }

    /// Counts a thread that a collection holds up, if it has allocated much.
    pub fn count_if_busy(&self, memory: Memory, buffer: &AllocationBuffer) {
        let end = buffer.end.get() as u32;
        if end != 0 && memory.load_granule(end) == u64::from(LARGEST_PIECE) {
            self.busy_buffers.fetch_add(1, Relaxed);
        }
    }

    /// About how many threads have filled it, once all are counted.
    pub fn busy_threads(&self) -> u32 {
        self.busy_buffers.load(Relaxed).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::HeapConfig;
    use crate::layout::{Layout, MIB};
    use crate::memory::Reservation;

    /// Eden after a collection that held up two threads, and its 4 MiB.
    fn shared_eden() -> (Eden, Span, Reservation) {
        let config = HeapConfig::new(64 * MIB);
        let (layout, eden) = (Layout::new(config).unwrap(), Eden::default());
        let span = Span::at(layout.eden.start, granules(4 * MIB));
        eden.busy_buffers.store(2, Relaxed);
        eden.reset(span);
        (eden, span, Reservation::new(layout.end()).unwrap())
    }

    #[test]
    fn each_core_comes_back_to_its_own_lane() {
        let (eden, span, reservation) = shared_eden();
        // SAFETY: eden is inside the reservation.
        let memory = unsafe { reservation.memory() };
        let first_object = |core| {
            let buffer = AllocationBuffer::default();
            eden.lanes_for(core).find_map(|lane| lane.allocate(memory, &buffer, 2, FIRST_PIECE))
        };
        let before = [3, 5].map(first_object);
        eden.busy_buffers.store(2, Relaxed);
        eden.reset(span);
        assert_eq!([5, 3].map(first_object), [before[1], before[0]]);
        assert_eq!(before[0].unwrap().abs_diff(before[1].unwrap()), SHORTEST_LANE);
    }

    #[test]
    fn one_thread_can_fill_every_lane() {
        let ((eden, span, reservation), buffer) = (shared_eden(), AllocationBuffer::default());
        // SAFETY: eden is inside the reservation.
        let memory = unsafe { reservation.memory() };
        let mut objects: Vec<_> = std::iter::from_fn(|| eden.allocate(memory, &buffer, 8)).collect();
        objects.sort_unstable();
        assert!(objects.windows(2).all(|pair| pair[0] + 8 <= pair[1]));
        assert!(objects.iter().all(|&object| eden.used().contains(object)) && eden.used().end <= span.end);
        assert!(bytes(8) * objects.len() > span.bytes() / 100 * 99);
    }
}
