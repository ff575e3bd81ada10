//! The space for objects that are too large to be worth copying. They start young, like any other.

use crate::bitmap::SlotMap;
use crate::free_list::FreeList;
use crate::layout::{CARD_GRANULES, KIB, Span, bytes, granules};
use crate::memory::{Memory, Reservation};

/// Objects of this many bytes or more are large.
pub const LARGE_OBJECT: usize = 64 * KIB;

/// A block is whole cards, and its object starts this far in: an array's elements then start on a cache line.
const PREFIX: u32 = granules(48);

/// Minor collections that an array of primitives survives before it is tenured. Staying young costs it nothing
/// but keeping dirty the cards that point to it.
const TENURING_AGE: u8 = 8;

/// What the granule before a large object says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Young,
    /// It was reached in this minor collection, and stays young.
    Reached,
    Tenured,
}

impl Status {
    #[inline]
    pub fn of(memory: Memory, object: u32) -> Self {
        match memory.load_shared_granule(object - 1) {
            0 => Self::Young,
            1 => Self::Reached,
            _ => Self::Tenured,
        }
    }

    /// Returns false if another worker was quicker.
    pub fn replace_young(self, memory: Memory, object: u32) -> bool {
        memory.replace_granule(object - 1, Self::Young as u64, self as u64).is_ok()
    }

    fn set(self, memory: Memory, object: u32) {
        memory.store_granule(object - 1, self as u64);
    }
}

#[derive(Clone, Copy, Debug)]
struct Block {
    span: Span,
    age: u8,
    /// Whether the slot map may have bits for it.
    has_references: bool,
}

impl Block {
    fn object(self) -> u32 {
        self.span.start + PREFIX
    }
}

#[derive(Debug)]
pub struct LargeSpace {
    space: Span,
    free: FreeList,
    young: Vec<Block>,
    tenured: Vec<Block>,
    pub used_bytes: usize,
    /// Since this was last asked.
    allocated_bytes: usize,
    /// All memory above this is zero, and not resident.
    touched: u32,
    /// No more bytes than this are resident.
    resident: usize,
    poisons: bool,
}

impl LargeSpace {
    pub fn new(space: Span, poisons: bool) -> Self {
        Self {
            space,
            free: FreeList::new(space),
            young: Vec::new(),
            tenured: Vec::new(),
            used_bytes: 0,
            allocated_bytes: 0,
            touched: space.start,
            resident: 0,
            poisons,
        }
    }

    /// The bytes that an object of `size` bytes takes here.
    pub fn footprint(size: usize) -> usize {
        (size + bytes(PREFIX)).next_multiple_of(bytes(CARD_GRANULES))
    }

    /// The part of the space that holds all its objects.
    pub fn extent(&self) -> Span {
        Span::new(self.space.start, self.free.top())
    }

    /// Returns a new object, and the span that the caller must zero, which it can do without the heap's lock.
    pub fn allocate(&mut self, size: usize) -> Option<(u32, Span)> {
        let span = self.free.take(granules(Self::footprint(size)))?;
        let block = Block { span, age: 0, has_references: false };
        let stale = Span::new(span.start, self.touched.clamp(span.start, span.end));
        self.touched = self.touched.max(span.end);
        self.used_bytes += span.bytes();
        self.allocated_bytes += span.bytes();
        self.resident = (self.resident + span.bytes()).min(bytes(self.touched - self.space.start));
        self.young.push(block);
        Some((block.object(), stale))
    }

    pub fn objects(&self) -> impl Iterator<Item = u32> {
        self.young.iter().chain(&self.tenured).map(|block| block.object())
    }

    /// Frees the young objects that a minor collection did not reach, and ages the rest.
    pub fn sweep_young(&mut self, memory: Memory, tenure_all: bool) {
        for mut block in std::mem::take(&mut self.young) {
            match Status::of(memory, block.object()) {
                Status::Young => self.release(memory, block),
                Status::Reached if block.age < TENURING_AGE && !tenure_all => {
                    Status::Young.set(memory, block.object());
                    block.age += 1;
                    self.young.push(block);
                }
                status => {
                    // The collection itself tenures exactly those that have references.
                    block.has_references = status == Status::Tenured;
                    Status::Tenured.set(memory, block.object());
                    self.tenured.push(block);
                }
            }
        }
    }

    pub fn sweep_tenured(&mut self, memory: Memory, slots: &SlotMap, mut lives: impl FnMut(u32) -> bool) {
        for block in std::mem::take(&mut self.tenured) {
            if lives(block.object()) {
                self.tenured.push(block);
                continue;
            }
            if block.has_references {
                slots.forget(block.span);
            }
            self.release(memory, block);
        }
    }

    /// The blocks of the tenured objects that may have references.
    pub fn spans_with_references(&self) -> impl Iterator<Item = Span> {
        self.tenured.iter().filter(|block| block.has_references).map(|block| block.span)
    }

    fn release(&mut self, memory: Memory, block: Block) {
        if self.poisons {
            memory.poison(block.span);
        }
        self.used_bytes -= block.span.bytes();
        self.free.give_back(block.span);
    }

    pub fn take_allocated_bytes(&mut self) -> usize {
        std::mem::take(&mut self.allocated_bytes)
    }

    /// Where it will grow by `size` bytes. That counts as touched from now on.
    pub fn expect(&mut self, size: usize) -> Span {
        let span = Span::at(self.touched, granules(size).min(self.space.end - self.touched));
        (self.touched, self.resident) = (span.end, self.resident + span.bytes());
        span
    }

    /// At most.
    pub fn resident_bytes(&self) -> usize {
        self.resident
    }

    /// Gives back free memory beyond about `spare` bytes.
    pub fn trim(&mut self, reservation: &Reservation, mut spare: usize) {
        self.resident = self.resident.min(self.used_bytes + spare);
        for hole in self.free.holes() {
            match spare.checked_sub(hole.bytes()) {
                Some(rest) => spare = rest,
                None => reservation.discard(hole),
            }
        }
        // Only whole pages are discarded, and everything above `touched` must be zero.
        let page = granules(crate::mapping::PAGE);
        let keep = self.free.top().saturating_add(granules(spare)).min(self.touched).next_multiple_of(page);
        if keep < self.touched {
            reservation.discard_to_zero(Span::new(keep, self.touched.next_multiple_of(page)));
            self.touched = keep;
        }
    }
}
