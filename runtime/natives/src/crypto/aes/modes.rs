//! The modes of AES, with the processor's instructions. Where blocks do not depend on each other, many go through each
//! round together. No crate takes a finished key schedule, and making one costs as much as dozens of blocks.

use std::arch::x86_64::*;
use std::cell::Cell;

pub type Block = [u8; 16];
/// A source and a target of one length. They may be the same blocks, or the target may start earlier.
pub type Text<'a> = [&'a [Cell<Block>]; 2];

fn split_at(text: Text, count: usize) -> [Text; 2] {
    [text.map(|blocks| &blocks[..count]), text.map(|blocks| &blocks[count..])]
}

#[inline(always)]
fn batches([source, target]: Text, length: usize) -> impl Iterator<Item = Text> {
    source.chunks_exact(length).zip(target.chunks_exact(length)).map(<[_; 2]>::from)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    EcbEncrypt,
    EcbDecrypt,
    CbcEncrypt,
    CbcDecrypt,
    CfbEncrypt,
    CfbDecrypt,
    Ofb,
    Ctr,
}

use Mode::*;

/// As the overlay's `AesBlocks` numbers them.
pub const MODES: [Mode; 8] =
    [EcbEncrypt, EcbDecrypt, CbcEncrypt, CbcDecrypt, CfbEncrypt, CfbDecrypt, Ofb, Ctr];

pub fn is_supported() -> bool {
    is_x86_feature_detected!("aes") && is_x86_feature_detected!("ssse3")
}

/// The round keys, in the order in which a mode uses them.
pub struct Schedule {
    mode: Mode,
    keys: [Block; 15],
    rounds: usize,
}

impl Schedule {
    /// `words` are big-endian. For the inverse cipher, the key of the last round comes first.
    pub fn new(words: &[i32], mode: Mode) -> Self {
        assert!(is_supported() && matches!(words.len(), 44 | 52 | 60));
        let (mut keys, rounds) = ([[0; 16]; 15], words.len() / 4 - 1);
        let (last, others) = words.split_at(if matches!(mode, EcbDecrypt | CbcDecrypt) { 4 } else { 0 });
        let (for_others, for_last) = keys.as_flattened_mut().as_chunks_mut().0.split_at_mut(others.len());
        for (places, words) in [(for_others, others), (for_last, last)] {
            places.iter_mut().zip(words).for_each(|(place, word)| *place = word.to_be_bytes());
        }
        Self { mode, keys, rounds }
    }

    pub fn transform(&self, register: &mut Block, text: Text) {
        let is_wide = is_x86_feature_detected!("vaes") && is_x86_feature_detected!("avx2");
        // The vectors count in 64 bits, so the carry out of those comes between two runs.
        let until_carry = usize::try_from(!(u128::from_be_bytes(*register) as u64)).unwrap_or(usize::MAX);
        for text in split_at(text, text[0].len().min(until_carry.saturating_add(1))) {
            // SAFETY: `new` and `is_wide` have found the instructions.
            unsafe {
                if matches!(self.mode, CbcEncrypt | CfbEncrypt | Ofb) {
                    self.in_turn(register, text);
                    continue;
                }
                let mut rest = text;
                if is_wide && rest[0].len() >= 16 {
                    rest = wide::together::<8>(self, register, rest);
                }
                if rest[0].len() >= 6 {
                    rest = narrow::together::<6>(self, register, rest);
                }
                if !rest[0].is_empty() {
                    narrow::together::<1>(self, register, rest);
                }
            }
        }
    }

    #[target_feature(enable = "aes,ssse3")]
    fn in_turn(&self, register: &mut Block, text: Text) {
        let register = std::slice::from_ref(Cell::from_mut(register));
        let mut carried = narrow::load(register);
        for [source, target] in batches(text, 1) {
            let block = narrow::load(source);
            let input = if self.mode == CbcEncrypt { _mm_xor_si128(carried, block) } else { carried };
            let [output] = narrow::cipher::<false, 1>(self, [input]);
            let result = if self.mode == CbcEncrypt { output } else { _mm_xor_si128(output, block) };
            carried = if self.mode == Ofb { output } else { result };
            narrow::store(target, result);
        }
        narrow::store(register, carried);
    }
}

/// The same code for each width of vector, which holds `$blocks` blocks.
macro_rules! width {
    ($name:ident, $features:literal, $vector:ty, $blocks:literal, $spread:expr, $xor:ident, $add:ident, $shuffle:ident,
     [$encrypt:ident, $encrypt_last:ident, $decrypt:ident, $decrypt_last:ident]) => {
        mod $name {
            use super::*;

            #[inline(always)]
            pub fn load(blocks: &[Cell<Block>]) -> $vector {
                // SAFETY: the blocks are as long as a vector, and any bytes are one.
                unsafe { blocks[..$blocks].as_ptr().cast::<$vector>().read_unaligned() }
            }

            #[inline(always)]
            pub fn store(blocks: &[Cell<Block>], vector: $vector) {
                // SAFETY: the blocks are as long as a vector, and are cells.
                unsafe { blocks[..$blocks].as_ptr().cast::<$vector>().cast_mut().write_unaligned(vector) }
            }

            #[inline]
            #[target_feature(enable = $features)]
            fn spread(block: Block) -> $vector {
                $spread(narrow::load(&[Cell::new(block)]))
            }

            #[inline]
            #[target_feature(enable = $features)]
            pub fn cipher<const INVERSE: bool, const N: usize>(
                schedule: &Schedule,
                mut states: [$vector; N],
            ) -> [$vector; N] {
                let (first, last) = (spread(schedule.keys[0]), spread(schedule.keys[schedule.rounds]));
                for state in &mut states {
                    *state = $xor(*state, first);
                }
                for &key in &schedule.keys[1..schedule.rounds] {
                    let key = spread(key);
                    for state in &mut states {
                        *state = if INVERSE { $decrypt(*state, key) } else { $encrypt(*state, key) };
                    }
                }
                for state in &mut states {
                    *state = if INVERSE { $decrypt_last(*state, last) } else { $encrypt_last(*state, last) };
                }
                states
            }

            /// Transforms `N` vectors at a time, and returns the blocks that are left.
            #[target_feature(enable = $features)]
            pub fn together<'a, const N: usize>(
                schedule: &Schedule,
                register: &mut Block,
                text: Text<'a>,
            ) -> Text<'a> {
                let [whole, rest] = split_at(text, text[0].len() - text[0].len() % (N * $blocks));
                match schedule.mode {
                    EcbEncrypt => each_alone::<false, N>(schedule, whole),
                    EcbDecrypt => each_alone::<true, N>(schedule, whole),
                    CbcDecrypt => unchain::<true, N>(schedule, register, whole),
                    CfbDecrypt => unchain::<false, N>(schedule, register, whole),
                    _ => count::<N>(schedule, register, whole),
                }
                rest
            }

            #[inline]
            #[target_feature(enable = $features)]
            fn load_all<const N: usize>(batch: &[Cell<Block>]) -> [$vector; N] {
                std::array::from_fn(|index| load(&batch[index * $blocks..]))
            }

            #[inline]
            #[target_feature(enable = $features)]
            fn store_sums<const N: usize>(batch: &[Cell<Block>], first: [$vector; N], second: [$vector; N]) {
                for index in 0..N {
                    store(&batch[index * $blocks..], $xor(first[index], second[index]));
                }
            }

            #[target_feature(enable = $features)]
            fn each_alone<const INVERSE: bool, const N: usize>(schedule: &Schedule, text: Text) {
                for [batch, target] in batches(text, N * $blocks) {
                    store_sums(target, cipher::<INVERSE, N>(schedule, load_all(batch)), [spread([0; 16]); N]);
                }
            }

            /// CBC deciphers a block and adds the one before it. CFB enciphers the one before, and adds the block.
            #[target_feature(enable = $features)]
            fn unchain<const IS_CBC: bool, const N: usize>(
                schedule: &Schedule,
                register: &mut Block,
                text: Text,
            ) {
                for [batch, target] in batches(text, N * $blocks) {
                    let first = load(&[*register, batch[0].get()].map(Cell::new));
                    *register = batch[N * $blocks - 1].get();
                    let before = |batch: &[Cell<Block>]| -> [$vector; N] {
                        std::array::from_fn(|index| {
                            if index == 0 { first } else { load(&batch[index * $blocks - 1..]) }
                        })
                    };
                    let outputs =
                        cipher::<IS_CBC, N>(schedule, if IS_CBC { load_all(batch) } else { before(batch) });
                    store_sums(target, outputs, if IS_CBC { before(batch) } else { load_all(batch) });
                }
            }

            #[target_feature(enable = $features)]
            fn count<const N: usize>(schedule: &Schedule, register: &mut Block, text: Text) {
                let start = u128::from_be_bytes(*register);
                *register = start.wrapping_add(text[0].len() as u128).to_be_bytes();
                let mut counters =
                    load(&[start, start.wrapping_add(1)].map(u128::to_le_bytes).map(Cell::new));
                let step = spread(u128::to_le_bytes($blocks));
                let reversal = spread(std::array::from_fn(|index| 15 - index as u8));
                for [batch, target] in batches(text, N * $blocks) {
                    let mut inputs = [counters; N];
                    for input in &mut inputs {
                        (*input, counters) = ($shuffle(counters, reversal), $add(counters, step));
                    }
                    store_sums(target, cipher::<false, N>(schedule, inputs), load_all(batch));
                }
            }
        }
    };
}

width!(
    narrow,
    "aes,ssse3",
    __m128i,
    1,
    std::convert::identity,
    _mm_xor_si128,
    _mm_add_epi64,
    _mm_shuffle_epi8,
    [_mm_aesenc_si128, _mm_aesenclast_si128, _mm_aesdec_si128, _mm_aesdeclast_si128]
);
width!(
    wide,
    "vaes,avx2",
    __m256i,
    2,
    _mm256_broadcastsi128_si256,
    _mm256_xor_si256,
    _mm256_add_epi64,
    _mm256_shuffle_epi8,
    [_mm256_aesenc_epi128, _mm256_aesenclast_epi128, _mm256_aesdec_epi128, _mm256_aesdeclast_epi128]
);
