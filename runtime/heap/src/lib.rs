//! A VM's address range, the allocator of its metadata, and its precise generational moving collector.
//!
//! The heap knows nothing of threads or stacks: the runtime stops the world and supplies the [`Roots`].
//! `docs/internals/collector.md` explains the design. All raw access is in `mapping` and `memory`, and
//! takes a `Memory`, which is `unsafe` to make. So the whole crate answers for the addresses that it passes there.

mod bitmap;
mod census;
mod compact;
mod crew;
mod eden;
mod free_list;
mod generations;
mod heap;
mod lane;
mod large;
mod layout;
mod mapping;
mod mark;
mod memory;
mod metadata;
mod object;
mod old;
mod policy;
mod references;
mod room;
mod scavenge;
mod stealing;
mod verify;

use std::num::NonZeroUsize;
use std::time::Duration;

pub use heap::Heap;
pub use layout::{LARGEST_HEAP, SMALLEST_HEAP};
pub use verify::Corruption;

#[derive(Clone, Copy, Debug)]
pub struct HeapConfig {
    /// The most bytes that objects may take.
    pub max_size: usize,
    /// How far the heap may fill before its first full collection.
    pub initial_size: Option<usize>,
    /// Collect at least once for every 64 KiB allocated, now and then in parallel; keep objects moving, and poison
    /// what is freed.
    pub stress: bool,
    /// How many addresses the process may still take, if that is limited. The heap tries to leave half.
    pub address_room: Option<usize>,
    /// The most threads that work on a collection. By default, one for each core.
    pub threads: Option<NonZeroUsize>,
}

impl HeapConfig {
    pub fn new(max_size: usize) -> Self {
        Self { max_size, initial_size: None, stress: false, address_room: None, threads: None }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum HeapError {
    #[error("a heap of {0} bytes is too small: the least is {least} MiB", least = SMALLEST_HEAP >> 20)]
    TooSmall(usize),
    #[error("a heap of {0} bytes is too large: the most is {most} GiB", most = LARGEST_HEAP >> 30)]
    TooLarge(usize),
    #[error("cannot reserve {} MiB of addresses for the heap: {cause}; try a smaller heap", bytes >> 20)]
    Reserve { bytes: usize, cause: std::io::Error },
}

/// Why the runtime asks for a collection. `needed` is the size in bytes of the allocation that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// The heap chooses between a minor and a full collection.
    Allocation { needed: usize },
    /// A full collection, as for `System.gc()`.
    Explicit,
    /// A full collection that clears soft references. If the allocation fails after it, memory has run out.
    LastResort { needed: usize },
}

/// The references to objects from outside the heap.
///
/// When `full` is false, slots whose objects are not [young](Heap::is_young) may be left out. Of the heap's
/// methods, only that one and those for metadata may be called from here.
pub trait Roots {
    /// May be called several times per collection; each slot is visited once per call, and may hold 0.
    fn visit_strong(&mut self, full: bool, visit: &mut dyn FnMut(&mut u32));

    /// Slots that do not keep objects alive: each is updated, or set to 0 if its object died.
    fn visit_weak(&mut self, full: bool, visit: &mut dyn FnMut(&mut u32));

    /// Visits the slots that have become roots, given what a full collection has marked so far, and says
    /// whether it is worth asking again. From then on `visit_strong` must visit those slots too.
    fn visit_dependent(
        &mut self,
        _is_marked: &dyn Fn(u32) -> bool,
        _visit: &mut dyn FnMut(&mut u32),
    ) -> bool {
        false
    }

    /// Whether a full collection must treat each live object as a reference to its class's mirror, so that
    /// the runtime can unload the classes whose mirrors die.
    fn objects_keep_mirrors(&self) -> bool {
        false
    }
}

/// What a collection did.
#[derive(Debug)]
pub struct Collection {
    pub full: bool,
    /// The `Reference` objects to enqueue, at their new addresses.
    pub pending: Vec<u32>,
    pub used_before: usize,
    pub used_after: usize,
    pub pause: Duration,
}

/// Sizes are in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    /// Everything ever allocated. A buffer counts as full until it is retired.
    pub allocated_bytes: u64,
    pub collections: u64,
    pub full_collections: u64,
    /// Those on which several threads worked.
    pub parallel_collections: u64,
    pub max_pause: Duration,
    pub total_pause: Duration,
    pub used: usize,
    /// The parts of `used` that are young, and what eden may hold until the next collection.
    pub eden_used: usize,
    pub survivors_used: usize,
    pub eden_size: usize,
    /// What the heap may fill before it grows again; between `used` and `max`.
    pub committed: usize,
    /// What that was at the start.
    pub initial: usize,
    pub max: usize,
}
