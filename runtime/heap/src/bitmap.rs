//! Side tables of bits.

use std::ops::Range;

use crate::HeapError;
use crate::layout::{CARD_GRANULES, Span};
use crate::mapping::ZeroedTable;
use crate::memory::Slot;
use crate::object::Object;

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let index = word.trailing_zeros();
            word &= word - 1;
            index as usize
        })
    })
}

/// A word whose lowest `count` bits are set, for a `count` from 1 to 64.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

#[derive(Debug)]
pub struct Bitmap {
    pub words: ZeroedTable<u64>,
}

impl Bitmap {
    pub fn new(bits: usize) -> Result<Self, HeapError> {
        // `insert_word` may touch one word more.
        Ok(Self { words: ZeroedTable::new(bits.div_ceil(64) + 1)? })
    }

    #[inline(always)]
    pub fn get(&self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, bit: usize) {
        self.words[bit / 64] |= 1 << (bit % 64);
    }

    /// Sets bit `first + n` for each bit `n` of `bits`.
    #[inline(always)]
    pub fn insert_word(&mut self, first: usize, bits: u64) {
        let (index, shift) = (first / 64, first % 64);
        let [low, high] = &mut self.words[index..index + 2] else { unreachable!() };
        *low |= bits << shift;
        *high |= bits >> 1 >> (63 - shift);
    }

    #[inline(always)]
    pub fn insert_range(&mut self, bits: Range<usize>) {
        match bits.len() {
            0 => {}
            count @ 1..=64 => self.insert_word(bits.start, low_bits(count)),
            _ => self.update_range(bits, |word, mask| *word |= mask),
        }
    }

    pub fn remove_range(&mut self, bits: Range<usize>) {
        self.update_range(bits, |word, mask| *word &= !mask);
    }

    #[inline(never)]
    fn update_range(&mut self, bits: Range<usize>, update: impl Fn(&mut u64, u64)) {
        let mut at = bits.start;
        while at < bits.end {
            let count = (64 - at % 64).min(bits.end - at);
            update(&mut self.words[at / 64], low_bits(count) << (at % 64));
            at += count;
        }
    }
}

/// Which slots of tenured objects hold references, referents included. With it, scanning a card and
/// compacting need not find or parse objects. All other bits are clear.
#[derive(Debug)]
pub struct SlotMap(pub Bitmap);

impl SlotMap {
    pub fn new(end: u32) -> Result<Self, HeapError> {
        Bitmap::new(Slot::of(end, 0).0).map(Self)
    }

    #[inline(always)]
    pub fn describe_plain(&mut self, object: Object) {
        self.0.insert_word(Slot::of(object.reference, 0).0, object.class.reference_bits);
    }

    pub fn describe(&mut self, object: Object) {
        self.describe_plain(object);
        self.0.insert_range(object.slot_run());
        for slot in object.far_slots().chain(object.referent_slot()) {
            self.0.insert(slot.0);
        }
    }

    pub fn forget(&mut self, span: Span) {
        self.0.remove_range(Slot::of(span.start, 0).0..Slot::of(span.end, 0).0);
    }

    /// The two halves of a card: the first slot of each, and which of its 64 slots hold references.
    #[inline(always)]
    pub fn halves(&self, card: usize) -> [(Slot, u64); 2] {
        const { assert!(CARD_GRANULES == 64) };
        [2 * card, 2 * card + 1].map(|word| (Slot(64 * word), self.0.words[word]))
    }

    /// Returns the bits of a card's slots, and clears them.
    #[inline(always)]
    pub fn take_card(&mut self, card: usize) -> u128 {
        let [low, high] = [2 * card, 2 * card + 1].map(|word| std::mem::take(&mut self.0.words[word]));
        u128::from(high) << 64 | u128::from(low)
    }
}
