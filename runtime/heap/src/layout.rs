//! Where each space lies in the reservation.
//!
//! ```text
//!   | cards | metadata | old | large | survivor 0 | eden | survivor 1 |
//!           base
//! ```
//!
//! Addresses cost nothing, so each space is as long as it could ever need to be, and the heap's limit is kept
//! by counting. Everything that can be young lies above the old space, and eden adjoins both survivor
//! spaces, so that each test in the copying loop is one comparison.
//!
//! Where addresses are limited, as by `ulimit -v`, only the old space keeps its length.

use dalvik_abi::METADATA_SIZE;
use dalvik_abi::object::{CARD_SHIFT, CARD_TABLE_SIZE, GRANULE, REFERENCE_SHIFT};

use crate::mapping::HUGE_PAGE;
use crate::{HeapConfig, HeapError};

pub const KIB: usize = 1 << 10;
pub const MIB: usize = 1 << 20;

/// The least `max_size` of a heap.
pub const SMALLEST_HEAP: usize = MIB;
/// The greatest `max_size` of a heap: references reach 32 GiB, and the other spaces need some of that.
pub const LARGEST_HEAP: usize = 28 << 30;

const LARGEST_EDEN: usize = 512 * MIB;
const SMALLEST_METADATA: usize = 16 * MIB;
const ADDRESSABLE: usize = (1 << (32 + REFERENCE_SHIFT)) - HUGE_PAGE;
/// Room after a space, for allowances beyond the limit.
const SLACK: usize = 2 * HUGE_PAGE;

pub const CARD_GRANULES: u32 = 1 << (CARD_SHIFT - REFERENCE_SHIFT);

pub const fn granules(bytes: usize) -> u32 {
    bytes.div_ceil(GRANULE) as u32
}

pub const fn bytes(granules: u32) -> usize {
    granules as usize * GRANULE
}

/// A range of granules, counted from the base as references are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    pub const fn at(start: u32, granules: u32) -> Self {
        Self { start, end: start + granules }
    }

    pub const fn len(self) -> u32 {
        self.end - self.start
    }

    pub const fn bytes(self) -> usize {
        bytes(self.len())
    }

    #[inline(always)]
    pub const fn contains(self, reference: u32) -> bool {
        reference.wrapping_sub(self.start) < self.end.wrapping_sub(self.start)
    }

    /// The cards that it touches. A card is also one word of a bitmap of granules.
    pub const fn cards(self) -> std::ops::Range<usize> {
        (self.start / CARD_GRANULES) as usize..self.end.div_ceil(CARD_GRANULES) as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// In bytes.
    pub metadata_size: usize,
    pub old: Span,
    pub large: Span,
    pub survivors: [Span; 2],
    pub eden: Span,
    /// The most bytes of eden that may be in use at once.
    pub largest_eden: usize,
}

impl Layout {
    pub fn new(HeapConfig { max_size, address_room, .. }: HeapConfig) -> Result<Self, HeapError> {
        if max_size < SMALLEST_HEAP {
            return Err(HeapError::TooSmall(max_size));
        }
        if max_size > LARGEST_HEAP {
            return Err(HeapError::TooLarge(max_size));
        }
        let room = address_room.unwrap_or(usize::MAX);
        let metadata_size = (room / 16).clamp(SMALLEST_METADATA, METADATA_SIZE).next_multiple_of(HUGE_PAGE);
        let old = max_size.next_multiple_of(HUGE_PAGE) + SLACK;
        let spare = (room / 2).saturating_sub(CARD_TABLE_SIZE + metadata_size + old).max(12 * HUGE_PAGE);
        let largest_eden = (max_size / 5).min(LARGEST_EDEN).min(spare / 6);
        let young = largest_eden.next_multiple_of(HUGE_PAGE) + SLACK;
        // Large objects leave holes. Should twice the limit not be enough, the old space takes the rest.
        let large = (2 * old).min(ADDRESSABLE - metadata_size - old - 3 * young);
        let large = large.min((spare / 2).next_multiple_of(HUGE_PAGE));

        let mut end = granules(metadata_size);
        let [old, large, first, eden, second] = [old, large, young, young, young].map(|size| {
            let span = Span::at(end, granules(size));
            end = span.end;
            span
        });
        Ok(Self { metadata_size, old, large, survivors: [first, second], eden, largest_eden })
    }

    pub fn end(&self) -> u32 {
        self.survivors[1].end
    }

    pub fn nursery(&self) -> Span {
        Span::new(self.survivors[0].start, self.end())
    }
}
