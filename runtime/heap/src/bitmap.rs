//! Side tables of bits.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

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

/// Threads may change different words at once, but the same word only by the methods that say so.
#[derive(Debug)]
pub struct Bitmap {
    pub words: ZeroedTable<AtomicU64>,
}

impl Bitmap {
    pub fn new(bits: usize) -> Result<Self, HeapError> {
        Ok(Self { words: ZeroedTable::new(bits.div_ceil(64))? })
    }

    #[inline(always)]
    pub fn word(&self, index: usize) -> u64 {
        self.words[index].load(Relaxed)
    }

    #[inline(always)]
    pub fn update_word(&self, index: usize, update: impl FnOnce(u64) -> u64) {
        let word = &self.words[index];
        word.store(update(word.load(Relaxed)), Relaxed);
    }

    #[inline(always)]
    pub fn get(&self, bit: usize) -> bool {
        self.word(bit / 64) >> (bit % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&self, bit: usize) {
        self.update_word(bit / 64, |word| word | 1 << (bit % 64));
    }

    /// Sets a bit atomically, and returns whether it was clear.
    pub fn claim(&self, bit: usize) -> bool {
        self.words[bit / 64].fetch_or(1 << (bit % 64), Relaxed) >> (bit % 64) & 1 == 0
    }

    /// Sets bit `first + n` for each bit `n` of `bits`. It leaves the next word alone unless it has a bit for it.
    #[inline(always)]
    pub fn insert_word(&self, first: usize, bits: u64) {
        let (index, [low, high]) = (first / 64, straddle(first, bits));
        self.update_word(index, |word| word | low);
        self.update_word(index + usize::from(high != 0), |word| word | high);
    }

    pub fn insert_word_atomically(&self, first: usize, bits: u64) {
        for (index, bits) in (first / 64..).zip(straddle(first, bits)).filter(|&(_, bits)| bits != 0) {
            self.words[index].fetch_or(bits, Relaxed);
        }
    }

    #[inline(always)]
    pub fn insert_range(&self, bits: Range<usize>) {
        match bits.len() {
            0 => {}
            count @ 1..=64 => self.insert_word(bits.start, low_bits(count)),
            _ => for_each_word(bits, |index, mask| self.update_word(index, |word| word | mask)),
        }
    }

    pub fn remove_range(&self, bits: Range<usize>) {
        for_each_word(bits, |index, mask| self.update_word(index, |word| word & !mask));
    }
}

/// What `bits` are in two adjoining words, if they start at bit `first`.
#[inline(always)]
fn straddle(first: usize, bits: u64) -> [u64; 2] {
    [bits << (first % 64), bits >> 1 >> (63 - first % 64)]
}

/// Visits the index of each word that has some of `bits`, and their mask in it.
#[inline(never)]
fn for_each_word(bits: Range<usize>, mut visit: impl FnMut(usize, u64)) {
    let mut at = bits.start;
    while at < bits.end {
        let count = (64 - at % 64).min(bits.end - at);
        visit(at / 64, low_bits(count) << (at % 64));
        at += count;
    }
}

const DELAYED_WORDS: usize = 64;

/// Bits on their way to a bitmap that other threads are changing too. Those of one word share an atomic operation.
pub struct DelayedBits([(usize, u64); DELAYED_WORDS]);

impl Default for DelayedBits {
    fn default() -> Self {
        Self([(0, 0); DELAYED_WORDS])
    }
}

impl DelayedBits {
    #[inline(always)]
    pub fn get(&self, bit: usize) -> bool {
        let (index, bits) = self.0[bit / 64 % DELAYED_WORDS];
        (index == bit / 64) & (bits >> (bit % 64) & 1 != 0)
    }

    #[inline(always)]
    pub fn insert_range(&mut self, bitmap: &Bitmap, bits: Range<usize>) {
        let count = bits.end - bits.start;
        if count > 64 {
            return self.insert_long_range(bitmap, bits);
        }
        let [low, high] = straddle(bits.start, low_bits(count));
        self.insert(bitmap, bits.start / 64, low);
        if high != 0 {
            self.insert(bitmap, bits.start / 64 + 1, high);
        }
    }

    /// A word that is all set loses nothing to a race, so it needs neither delay nor atomic operation.
    fn insert_long_range(&mut self, bitmap: &Bitmap, bits: Range<usize>) {
        for_each_word(bits, |index, mask| match mask {
            u64::MAX => bitmap.update_word(index, |_| mask),
            _ => self.insert(bitmap, index, mask),
        });
    }

    #[inline(always)]
    fn insert(&mut self, bitmap: &Bitmap, index: usize, mask: u64) {
        let entry = &mut self.0[index % DELAYED_WORDS];
        if entry.0 == index {
            entry.1 |= mask;
        } else {
            Self::publish(bitmap, std::mem::replace(entry, (index, mask)));
        }
    }

    #[inline(always)]
    fn publish(bitmap: &Bitmap, (index, bits): (usize, u64)) {
        if bits != 0 {
            bitmap.words[index].fetch_or(bits, Relaxed);
        }
    }

    pub fn flush(&mut self, bitmap: &Bitmap) {
        self.0.iter_mut().for_each(|entry| Self::publish(bitmap, std::mem::take(entry)));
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
    pub fn describe_plain(&self, object: Object) {
        self.0.insert_word(Slot::of(object.reference, 0).0, object.class.reference_bits);
    }

    pub fn describe(&self, object: Object) {
        self.describe_plain(object);
        self.0.insert_range(object.slot_run());
        for slot in object.far_slots().chain(object.referent_slot()) {
            self.0.insert(slot.0);
        }
    }

    pub fn forget(&self, span: Span) {
        self.0.remove_range(Slot::of(span.start, 0).0..Slot::of(span.end, 0).0);
    }

    /// The two halves of a card: the first slot of each, and which of its 64 slots hold references.
    #[inline(always)]
    pub fn halves(&self, card: usize) -> [(Slot, u64); 2] {
        const { assert!(CARD_GRANULES == 64) };
        [2 * card, 2 * card + 1].map(|word| (Slot(64 * word), self.0.word(word)))
    }

    /// Returns the bits of a card's slots, and clears them.
    #[inline(always)]
    pub fn take_card(&self, card: usize) -> u128 {
        let [(_, low), (_, high)] = self.halves(card);
        self.0.update_word(2 * card, |_| 0);
        self.0.update_word(2 * card + 1, |_| 0);
        u128::from(high) << 64 | u128::from(low)
    }
}
