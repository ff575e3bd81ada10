//! Loads and stores in the reservation: the only code that turns a reference into an address.
//!
//! The accessors check nothing, for speed. A [`Memory`] is the licence to use them, and making one is `unsafe`.
//! It rests on one invariant, which the callers of [`crate::Heap::collect`] promise and the collector preserves:
//! every reference in a root or a live object names a well-formed object, so whatever is derived from one lies
//! inside the reservation. The allocators pass only spans that they have just taken for themselves.

use std::arch::x86_64 as simd;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use dalvik_abi::class::ClassTable;
use dalvik_abi::object::{CARD_DIRTY, CARD_SHIFT, CARD_TABLE_SIZE};

use crate::HeapError;
use crate::layout::{Span, bytes};
use crate::mapping::{HUGE_PAGE, Mapping, Populating};

pub const CARD_SLOTS: usize = 1 << (CARD_SHIFT - 2);
const CACHE_LINE: usize = 64;
/// Fills freed memory under stress. As a reference, a class word or a length it is far out of range.
const POISON: u8 = 0xd8;

/// Four bytes of the heap, counted from the base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub usize);

impl Slot {
    #[inline(always)]
    pub fn of(object: u32, offset: u32) -> Self {
        Self(2 * object as usize + offset as usize / 4)
    }

    #[inline(always)]
    pub fn card(self) -> usize {
        self.0 / CARD_SLOTS
    }
}

/// The card table and everything above the base.
#[derive(Debug)]
pub struct Reservation(Mapping);

impl Reservation {
    pub fn new(end: u32) -> Result<Self, HeapError> {
        let mut mapping = Mapping::new(CARD_TABLE_SIZE + bytes(end))?;
        mapping.seal_page(CARD_TABLE_SIZE)?;
        Ok(Self(mapping))
    }

    #[inline(always)]
    pub fn base(&self) -> *mut u8 {
        self.0.start().wrapping_add(CARD_TABLE_SIZE)
    }

    /// # Safety
    /// The result is given only places that the module's invariant covers, and that no other thread is writing.
    #[inline(always)]
    pub unsafe fn memory(&self) -> Memory<'_> {
        Memory { base: self.base(), reservation: PhantomData }
    }

    /// Asks for huge pages in all but the beginning of a space, which is all that a small program touches.
    pub fn prefer_huge_pages_later(&self, space: Span) {
        let range = Self::offsets(space);
        self.0.prefer_huge_pages(range.start + HUGE_PAGE..range.end);
    }

    /// Swaps the small pages at the beginning of a space, which must be free, for a huge one.
    pub fn prefer_huge_pages_now(&self, space: Span) {
        let start = Self::offsets(space).start;
        self.0.prefer_huge_pages(start..start + HUGE_PAGE);
        self.0.discard(start..start + HUGE_PAGE);
    }

    pub fn populate_in_background(&self, spans: [Span; 2]) -> Option<Populating> {
        self.0.populate_in_background(spans.map(Self::offsets))
    }

    /// Gives the memory of a free span back to the system.
    pub fn discard(&self, span: Span) {
        self.0.discard(Self::offsets(span));
    }

    /// The same for whole pages, which are zero afterwards even if the system keeps them, as an emulator may, or
    /// a process that has locked its memory.
    pub fn discard_to_zero(&self, span: Span) {
        if span.len() != 0 {
            // SAFETY: the span is free.
            let memory = unsafe { self.memory() };
            memory.store_granule(span.start, 1);
            self.discard(span);
            if memory.load_granule(span.start) != 0 {
                memory.zero(span);
            }
        }
    }

    fn offsets(span: Span) -> Range<usize> {
        CARD_TABLE_SIZE + bytes(span.start)..CARD_TABLE_SIZE + bytes(span.end)
    }
}

#[derive(Clone, Copy)]
pub struct Memory<'h> {
    base: *mut u8,
    reservation: PhantomData<&'h Reservation>,
}

// SAFETY: the workers of a collection divide the places among themselves, and use the atomic accessors for the rest.
unsafe impl Send for Memory<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Memory<'_> {}

impl<'h> Memory<'h> {
    #[inline(always)]
    fn granule(self, reference: u32) -> *mut u64 {
        self.base.cast::<u64>().wrapping_add(reference as usize)
    }

    #[inline(always)]
    fn slot(self, slot: Slot) -> *mut u32 {
        self.base.cast::<u32>().wrapping_add(slot.0)
    }

    #[inline(always)]
    fn card(self, card: usize) -> *mut u8 {
        self.base.wrapping_sub(CARD_TABLE_SIZE).wrapping_add(card)
    }

    #[inline(always)]
    pub fn load(self, slot: Slot) -> u32 {
        // SAFETY: the module's invariant.
        unsafe { self.slot(slot).read() }
    }

    #[inline(always)]
    pub fn store(self, slot: Slot, value: u32) {
        // SAFETY: the module's invariant.
        unsafe { self.slot(slot).write(value) }
    }

    #[inline(always)]
    pub fn load_granule(self, at: u32) -> u64 {
        // SAFETY: the module's invariant.
        unsafe { self.granule(at).read() }
    }

    #[inline(always)]
    pub fn store_granule(self, at: u32, value: u64) {
        // SAFETY: the module's invariant.
        unsafe { self.granule(at).write(value) }
    }

    /// For a granule that another worker may be replacing.
    #[inline(always)]
    pub fn load_shared_granule(self, at: u32) -> u64 {
        // SAFETY: the module's invariant, and a granule is aligned.
        unsafe { AtomicU64::from_ptr(self.granule(at)) }.load(Relaxed)
    }

    /// Fails with what the granule holds, if that is not `expected`.
    #[inline(always)]
    pub fn replace_granule(self, at: u32, expected: u64, value: u64) -> Result<u64, u64> {
        // SAFETY: the module's invariant, and a granule is aligned.
        unsafe { AtomicU64::from_ptr(self.granule(at)) }.compare_exchange(expected, value, Relaxed, Relaxed)
    }

    #[inline(always)]
    pub fn class(self, class_word: u32) -> &'h ClassTable {
        // SAFETY: a well-formed object's class word is the offset of a finished class table.
        unsafe { &*self.base.add(class_word as usize).cast() }
    }

    pub fn zero(self, span: Span) {
        // SAFETY: the caller has the span to itself.
        unsafe { self.granule(span.start).write_bytes(0, span.len() as usize) }
    }

    pub fn poison(self, span: Span) {
        // SAFETY: the span is free.
        unsafe { self.granule(span.start).write_bytes(POISON, span.len() as usize) }
    }

    /// Copies all but the header of an object to another space. It reads nothing else, since a load would stall on a
    /// header that was just overwritten.
    #[inline(always)]
    pub fn copy_body(self, from: u32, to: u32, granules: u32) {
        let (from, to, granules) = (self.granule(from + 1), self.granule(to + 1), granules as usize - 1);
        // SAFETY: the spaces differ, and the place of the copy is free.
        unsafe {
            let both_ends = |count: usize| {
                to.copy_from_nonoverlapping(from, count);
                to.add(granules - count).copy_from_nonoverlapping(from.add(granules - count), count);
            };
            match granules {
                0 => {}
                1..=3 => {
                    [0, granules / 2, granules - 1].into_iter().for_each(|at| *to.add(at) = *from.add(at))
                }
                4..=8 => both_ends(4),
                _ => to.copy_from_nonoverlapping(from, granules),
            }
        }
    }

    /// Moves a span to `to`, which it may overlap.
    #[inline(always)]
    pub fn slide(self, from: Span, to: u32) {
        // SAFETY: both spans are in the old space, and the world is stopped.
        unsafe { self.granule(to).copy_from(self.granule(from.start), from.len() as usize) }
    }

    #[inline(always)]
    pub fn prefetch(self, reference: u32) {
        // SAFETY: a prefetch cannot fault, and every x86-64 processor has it.
        unsafe { simd::_mm_prefetch::<{ simd::_MM_HINT_T0 }>(self.granule(reference).cast()) }
    }

    /// Prefetches the memory that a card covers.
    #[inline(always)]
    pub fn prefetch_card(self, card: usize) {
        for offset in (0..1 << CARD_SHIFT).step_by(CACHE_LINE) {
            self.prefetch((((card << CARD_SHIFT) + offset) / 8) as u32);
        }
    }

    #[inline(always)]
    pub fn dirty_card(self, card: usize) {
        // SAFETY: the table has a card for every slot.
        unsafe { AtomicU8::from_ptr(self.card(card)) }.store(CARD_DIRTY, Relaxed)
    }

    pub fn is_dirty(self, card: usize) -> bool {
        // SAFETY: the table has a card for every slot.
        unsafe { self.card(card).read() != 0 }
    }

    /// Cleans the 64 cards from `first`, a multiple of 64, and returns a bit for each that was dirty.
    #[inline(always)]
    pub fn take_dirty_cards(self, first: usize) -> u64 {
        let cards = self.card(first).cast::<[simd::__m128i; 4]>();
        // SAFETY: the cards are in the table and aligned, the world is stopped, and SSE2 is always there.
        unsafe {
            let (zero, [a, b, c, d]) = (simd::_mm_setzero_si128(), cards.read());
            let dirty = |cards| u64::from(simd::_mm_movemask_epi8(simd::_mm_cmpgt_epi8(cards, zero)) as u32);
            if dirty(simd::_mm_or_si128(simd::_mm_or_si128(a, b), simd::_mm_or_si128(c, d))) == 0 {
                return 0;
            }
            cards.write([zero; 4]);
            dirty(a) | dirty(b) << 16 | dirty(c) << 32 | dirty(d) << 48
        }
    }

    /// A bit for each of the 64 slots from `first`, a multiple of 64, that holds `bound` or more.
    #[inline(always)]
    pub fn slots_at_least(self, first: Slot, bound: u32) -> u64 {
        let slots = self.slot(first).cast::<simd::__m128i>();
        // SAFETY: the slots are in a space and aligned, the world is stopped, and SSE2 is always there.
        unsafe {
            // SSE2 compares only signed numbers, so both sides have their top bit flipped.
            let flip = simd::_mm_set1_epi32(i32::MIN);
            let below = simd::_mm_set1_epi32((bound - 1) as i32 ^ i32::MIN);
            let four =
                |at: usize| simd::_mm_cmpgt_epi32(simd::_mm_xor_si128(slots.add(at).read(), flip), below);
            let eight = |at: usize| simd::_mm_packs_epi32(four(at), four(at + 1));
            let sixteen =
                |at: usize| simd::_mm_movemask_epi8(simd::_mm_packs_epi16(eight(at), eight(at + 2)));
            (0..4).fold(0, |bits, part| bits | u64::from(sixteen(4 * part) as u32) << (16 * part))
        }
    }
}

/// Runs `work`, which must be inlined to gain from it, with the `popcnt` instruction if there is one.
#[inline(always)]
pub fn with_fast_bit_counts<T>(work: impl FnOnce() -> T) -> T {
    #[target_feature(enable = "popcnt")]
    fn with_popcnt<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    // SAFETY: the processor has the feature.
    if is_x86_feature_detected!("popcnt") { unsafe { with_popcnt(work) } } else { work() }
}
