//! The second half of a full collection: slides the live old objects down, in order.
//!
//! An object's new place is the number of live granules before it, which a table of sums and one word of the
//! mark bitmap give. The slot map says where the references are. So no object is parsed, and no header is
//! disturbed.
//!
//! Workers take stripes of cards in order. Each updates the references in its stripe, waits until the stripes that it
//! will land on have left, and then slides it.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use crate::bitmap::{Bitmap, SlotMap, ones};
use crate::crew::{Alarm, Crew};
use crate::layout::{CARD_GRANULES, Span};
use crate::mapping::ZeroedTable;
use crate::memory::{Memory, Slot, with_fast_bit_counts};

/// A stripe stays in the cache between its two passes.
const STRIPE_CARDS: usize = 256;
const FORCED_STRIPE_CARDS: usize = 4;
const STRIPES_PER_THREAD: usize = 16;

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
                    cards.start += dense_prefix(cards.clone().map(|card| marks.word(card)), tolerated_waste);
                    top = cards.start as u32 * CARD_GRANULES;
                }
                let moving = Span::new(cards.start as u32 * CARD_GRANULES, before.end);
                for card in cards {
                    destinations[card] = top;
                    top += marks.word(card).count_ones();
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
        let earlier = self.marks.word(card) & !(u64::MAX << (reference % CARD_GRANULES));
        self.destinations[card] + earlier.count_ones()
    }

    /// Moves the objects, and updates the references in them and in the `large` objects.
    pub fn run(&self, crew: &Crew, slots: &SlotMap, large: impl Iterator<Item = Span>) {
        let width = if crew.is_forced { FORCED_STRIPE_CARDS } else { STRIPE_CARDS };
        let stripes = |cards: Range<usize>| {
            cards.clone().step_by(width).map(move |first| first..cards.end.min(first + width))
        };
        let (before, moving) = (self.before.cards(), self.moving.cards());
        let mut all = Vec::from_iter(stripes(moving.clone()));
        let has_left = Vec::from_iter(all.iter().map(|_| AtomicBool::new(false)));
        all.extend(stripes(before.start..moving.start).chain(large.flat_map(|span| stripes(span.cards()))));

        let job = |index: usize, alarm: &Alarm| {
            let cards = all[index].clone();
            with_fast_bit_counts(
                #[inline(always)]
                || self.update(slots, cards.clone()),
            );
            if index < has_left.len() {
                let landing = self.landing(cards.clone()).cards();
                let stripe_of = |card: usize| card.saturating_sub(moving.start) / width;
                let in_the_way = &has_left[stripe_of(landing.start)..index.min(stripe_of(landing.end) + 1)];
                alarm.wait_until(|| in_the_way.iter().all(|stripe| stripe.load(Acquire)));
                cards.for_each(|card| self.slide_card(slots, card, &landing));
                has_left[index].store(true, Release);
            }
        };
        crew.for_each(all.len(), STRIPES_PER_THREAD, job);
    }

    /// Where the live granules of some cards of `moving` go.
    fn landing(&self, cards: Range<usize>) -> Span {
        let last = cards.end - 1;
        Span::new(
            self.destinations[cards.start],
            self.destinations[last] + self.marks.word(last).count_ones(),
        )
    }

    #[inline(always)]
    fn update(&self, slots: &SlotMap, cards: Range<usize>) {
        let is_old = cards.start < self.before.cards().end;
        for card in cards {
            if is_old {
                self.forget_dead_slots(slots, card);
            }
            self.update_card(slots, card);
        }
    }

    #[inline(always)]
    fn forget_dead_slots(&self, slots: &SlotMap, card: usize) {
        let live = self.marks.word(card);
        if live != u64::MAX {
            slots.0.update_word(2 * card, |word| word & double_bits(live as u32));
            slots.0.update_word(2 * card + 1, |word| word & double_bits((live >> 32) as u32));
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

    /// Moves each run of live granules in a card, and their bits of the slot map with them. Other stripes
    /// may be landing on the first and the last card of `landing`.
    #[inline(always)]
    fn slide_card(&self, slots: &SlotMap, card: usize, landing: &Range<usize>) {
        let references = slots.take_card(card);
        let (mut live, mut to) = (self.marks.word(card), self.destinations[card]);
        let first_card = (to / CARD_GRANULES) as usize;
        let is_at_edge = first_card == landing.start || first_card + 2 >= landing.end;
        let describe = |at: u32, bits: u64| match Slot::of(at, 0).0 {
            first if is_at_edge => slots.0.insert_word_atomically(first, bits),
            first => slots.0.insert_word(first, bits),
        };
        while live != 0 {
            let first = live.trailing_zeros();
            let length = (live >> first).trailing_ones();
            self.memory.slide(Span::at(card as u32 * CARD_GRANULES + first, length), to);
            let moved = references >> (2 * first) & u128::MAX >> (128 - 2 * length);
            describe(to, moved as u64);
            if length > 32 {
                describe(to + 32, (moved >> 64) as u64);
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
fn dense_prefix(marks: impl Iterator<Item = u64>, tolerated_waste: u32) -> usize {
    let (mut waste, mut prefix) = (0, 0);
    for (card, live) in marks.enumerate() {
        waste += live.count_zeros();
        if waste > tolerated_waste {
            break;
        }
        if live == u64::MAX {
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
