//! Which numbers are the words of methods. Java keeps some in `int` fields, where it can leave or put any number.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use dalvik_abi::MethodWord;
use dalvik_abi::object::GRANULE;
use dalvik_heap::HeapError;
use memmap2::{MmapOptions, MmapRaw};

use crate::{Method, Scope};

/// A bit for each granule of metadata, which is set where a method's cell starts.
pub(crate) struct MethodWords(MmapRaw);

impl MethodWords {
    pub fn new(metadata_size: usize) -> Result<Self, HeapError> {
        let bytes = metadata_size / GRANULE / 8;
        let bits = MmapOptions::new().len(bytes).no_reserve_swap().map_anon();
        bits.map(|bits| Self(bits.into())).map_err(|cause| HeapError::Reserve { bytes, cause })
    }

    fn bit(&self, offset: u32) -> Option<(&AtomicU64, u64)> {
        // SAFETY: the mapping is zeroed, aligned, of that length, and used only as atomics.
        let all: &[AtomicU64] =
            unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len() / 8) };
        let granule = (offset as usize).is_multiple_of(GRANULE).then_some(offset as usize / GRANULE)?;
        Some((all.get(granule / 64)?, 1 << (granule % 64)))
    }

    pub fn add(&self, word: MethodWord) {
        self.bit(word.0).inspect(|(bits, mask)| _ = bits.fetch_or(*mask, Release));
    }

    pub fn remove_all_in(&self, metadata: Range<u32>) {
        let bits = metadata.step_by(GRANULE).filter_map(|offset| self.bit(offset));
        bits.filter(|(bits, mask)| bits.load(Relaxed) & mask != 0)
            .for_each(|(bits, mask)| _ = bits.fetch_and(!mask, Relaxed));
    }
}

impl<'s> Scope<'s> {
    /// The method that a number from Java is the word of, if there is one.
    #[inline]
    pub fn method_with_word(&self, word: u32) -> Option<&'s Method> {
        self.loaded_method(word).map(|method| self.keep(method))
    }

    /// The same, until the next safepoint.
    #[inline]
    pub(crate) fn loaded_method(&self, word: u32) -> Option<&Method> {
        let (bits, mask) = self.runtime().method_words.bit(word)?;
        // SAFETY: the bit is set while the method is loaded, and nothing is unloaded while `self` is borrowed.
        (bits.load(Acquire) & mask != 0).then(|| unsafe { self.base().method(MethodWord(word)) })
    }
}
