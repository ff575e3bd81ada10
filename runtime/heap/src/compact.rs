//! The second half of a full collection: slides the live old objects down, in order.
//!
//! An object's new place is the number of live granules before it, which a table of sums and one word of the
//! mark bitmap give. The slot map says where the references are. So no object is parsed, and no header is
//! disturbed.

use crate::bitmap::{Bitmap, SlotMap, ones};
use crate::layout::{CARD_GRANULES, Span};
use crate::mapping::ZeroedTable;
use crate::memory::{Memory, Slot, with_fast_bit_counts};

pub struct Compactor<'h> {
    memory: Memory<'h>,
    marks: &'h Bitmap,
    /// For each card of `moving`, where its first live granule goes.
    destinations: &'h [u32],
    /// The old space before, the part of it that moves, and the old space after.
    before: Span,
    moving: Span,
    pub after: Span,
}

impl<'h> Compactor<'h> {
    /// Works out where everything goes, if `before` is to start at `start`. To spare moving a long stretch of
    /// live objects, up to `tolerated_waste` dead granules among them stay where they are.
    pub fn plan(
        memory: Memory<'h>,
        marks: &'h Bitmap,
        destinations: &'h mut ZeroedTable<u32>,
        before: Span,
        start: u32,
        tolerated_waste: u32,
    ) -> Self {
        with_fast_bit_counts(
            #[inline(always)]
            || {
                let mut cards = before.cards();
                let mut top = start;
                if start == before.start && start.is_multiple_of(CARD_GRANULES) {
                    cards.start += dense_prefix(&marks.words[cards.clone()], tolerated_waste);
                    top = cards.start as u32 * CARD_GRANULES;
                }
                let moving = Span::new(cards.start as u32 * CARD_GRANULES, before.end);
                for card in cards {
                    destinations[card] = top;
                    top += marks.words[card].count_ones();
                }
                Self { memory, marks, destinations, before, moving, after: Span::new(start, top) }
            },
        )
    }

    /// The reference that a live object, or null, has afterwards.
    #[inline(always)]
    pub fn forward(&self, reference: u32) -> u32 {
        if !self.moving.contains(reference) {
            return reference;
        }
        let card = (reference / CARD_GRANULES) as usize;
        let earlier = self.marks.words[card] & !(u64::MAX << (reference % CARD_GRANULES));
        self.destinations[card] + earlier.count_ones()
    }

    /// Moves the objects, and updates the references in them and in the `large` objects.
    pub fn run(&self, slots: &mut SlotMap, large: impl Iterator<Item = Span>) {
        with_fast_bit_counts(
            #[inline(always)]
            || {
                for card in self.before.cards().start..self.moving.cards().start {
                    self.forget_dead_slots(slots, card);
                    self.update_card(slots, card);
                }
                for card in self.moving.cards() {
                    if self.marks.words[card] == 0 {
                        slots.take_card(card);
                    } else {
                        self.forget_dead_slots(slots, card);
                        self.update_card(slots, card);
                        self.slide_card(slots, card);
                    }
                }
                for card in large.flat_map(Span::cards) {
                    self.update_card(slots, card);
                }
            },
        );
    }

    #[inline(always)]
    fn forget_dead_slots(&self, slots: &mut SlotMap, card: usize) {
        let live = self.marks.words[card];
        if live != u64::MAX {
            slots.0.words[2 * card] &= double_bits(live as u32);
            slots.0.words[2 * card + 1] &= double_bits((live >> 32) as u32);
        }
    }

    #[inline(always)]
    fn update_card(&self, slots: &SlotMap, card: usize) {
        for (first, references) in slots.halves(card) {
            if references != 0 {
                for index in ones(references & self.memory.slots_at_least(first, self.moving.start)) {
                    let slot = Slot(first.0 + index);
                    self.memory.store(slot, self.forward(self.memory.load(slot)));
                }
            }
        }
    }

    /// Moves each run of live granules in a card, and their bits of the slot map with them.
    #[inline(always)]
    fn slide_card(&self, slots: &mut SlotMap, card: usize) {
        let references = slots.take_card(card);
        let (mut live, mut to) = (self.marks.words[card], self.destinations[card]);
        while live != 0 {
            let first = live.trailing_zeros();
            let length = (live >> first).trailing_ones();
            self.memory.slide(Span::at(card as u32 * CARD_GRANULES + first, length), to);
            let moved = references >> (2 * first) & u128::MAX >> (128 - 2 * length);
            slots.0.insert_word(Slot::of(to, 0).0, moved as u64);
            if length > 32 {
                slots.0.insert_word(Slot::of(to + 32, 0).0, (moved >> 64) as u64);
            }
            to += length;
            // Adding a run's lowest bit carries through the run, and so clears it.
            live &= live.wrapping_add(1 << first);
        }
    }
}

/// How many cards at the bottom stay where they are. The last of them is wholly live, so that no object
/// straddles a gap and the waste is never at the end.
#[inline(always)]
fn dense_prefix(marks: &[u64], tolerated_waste: u32) -> usize {
    let (mut waste, mut prefix) = (0, 0);
    for (card, live) in marks.iter().enumerate() {
        waste += live.count_zeros();
        if waste > tolerated_waste {
            break;
        }
        if *live == u64::MAX {
            prefix = card + 1;
        }
    }
    prefix
}

/// Repeats each bit, which turns a mask of granules into a mask of slots.
#[inline(always)]
fn double_bits(bits: u32) -> u64 {
    let mut spread = u64::from(bits);
    spread = (spread | spread << 16) & 0x0000_ffff_0000_ffff;
    spread = (spread | spread << 8) & 0x00ff_00ff_00ff_00ff;
    spread = (spread | spread << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    spread = (spread | spread << 2) & 0x3333_3333_3333_3333;
    spread = (spread | spread << 1) & 0x5555_5555_5555_5555;
    spread | spread << 1
}
