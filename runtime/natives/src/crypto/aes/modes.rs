//! The modes of AES, with the processor's instructions. Where blocks do not depend on each other, many go through each
//! round together. No crate takes a finished key schedule, and making one costs as much as dozens of blocks.

use std::arch::x86_64::*;
use std::mem::transmute;

pub type Block = [u8; 16];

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

    pub fn transform(&self, register: &mut Block, blocks: &mut [Block]) {
        let is_wide = is_x86_feature_detected!("vaes") && is_x86_feature_detected!("avx2");
        // The vectors count in 64 bits, so the carry out of those comes between two runs.
        let until_carry = usize::try_from(!(u128::from_be_bytes(*register) as u64)).unwrap_or(usize::MAX);
        let (first, second) = blocks.split_at_mut(blocks.len().min(until_carry.saturating_add(1)));
        for blocks in [first, second] {
            // SAFETY: `new` and `is_wide` have found the instructions.
            unsafe {
                if matches!(self.mode, CbcEncrypt | CfbEncrypt | Ofb) {
                    self.in_turn(register, blocks);
                } else {
                    let blocks = if is_wide { wide::together::<8>(self, register, blocks) } else { blocks };
                    let blocks = narrow::together::<6>(self, register, blocks);
                    narrow::together::<1>(self, register, blocks);
                }
            }
        }
    }

    #[target_feature(enable = "aes,ssse3")]
    fn in_turn(&self, register: &mut Block, blocks: &mut [Block]) {
        let mut carried = narrow::load(&[*register]);
        for block in blocks.chunks_exact_mut(1) {
            let text = narrow::load(block);
            let input = if self.mode == CbcEncrypt { _mm_xor_si128(carried, text) } else { carried };
            let [output] = narrow::cipher::<false, 1>(self, [input]);
            let result = if self.mode == CbcEncrypt { output } else { _mm_xor_si128(output, text) };
            carried = if self.mode == Ofb { output } else { result };
            narrow::store(block, result);
        }
        narrow::store(std::slice::from_mut(register), carried);
    }
}

/// The same code for each width of vector, which holds `$blocks` blocks.
macro_rules! width {
    ($name:ident, $features:literal, $vector:ty, $blocks:literal, $spread:expr, $xor:ident, $add:ident, $shuffle:ident,
     [$encrypt:ident, $encrypt_last:ident, $decrypt:ident, $decrypt_last:ident]) => {
        mod $name {
            use super::*;

            #[inline(always)]
            pub fn load(blocks: &[Block]) -> $vector {
                // SAFETY: any bytes are a vector.
                unsafe { transmute::<[Block; $blocks], $vector>(blocks.as_chunks().0[0]) }
            }

            #[inline(always)]
            pub fn store(blocks: &mut [Block], vector: $vector) {
                // SAFETY: any vector is bytes.
                blocks.as_chunks_mut().0[0] = unsafe { transmute::<$vector, [Block; $blocks]>(vector) };
            }

            #[inline]
            #[target_feature(enable = $features)]
            fn spread(block: Block) -> $vector {
                $spread(narrow::load(&[block]))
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
                blocks: &'a mut [Block],
            ) -> &'a mut [Block] {
                let (whole, rest) = blocks.split_at_mut(blocks.len() - blocks.len() % (N * $blocks));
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
            fn load_all<const N: usize>(batch: &[Block]) -> [$vector; N] {
                std::array::from_fn(|index| load(&batch[index * $blocks..]))
            }

            #[inline]
            #[target_feature(enable = $features)]
            fn store_sums<const N: usize>(batch: &mut [Block], first: [$vector; N], second: [$vector; N]) {
                for index in 0..N {
                    store(&mut batch[index * $blocks..], $xor(first[index], second[index]));
                }
            }

            #[target_feature(enable = $features)]
            fn each_alone<const INVERSE: bool, const N: usize>(schedule: &Schedule, blocks: &mut [Block]) {
                for batch in blocks.chunks_exact_mut(N * $blocks) {
                    store_sums(batch, cipher::<INVERSE, N>(schedule, load_all(batch)), [spread([0; 16]); N]);
                }
            }

            /// CBC deciphers a block and adds the one before it. CFB enciphers the one before, and adds the block.
            #[target_feature(enable = $features)]
            fn unchain<const IS_CBC: bool, const N: usize>(
                schedule: &Schedule,
                register: &mut Block,
                blocks: &mut [Block],
            ) {
                for batch in blocks.chunks_exact_mut(N * $blocks) {
                    let first = load(&[std::mem::replace(register, batch[N * $blocks - 1]), batch[0]]);
                    let before = |batch: &[Block]| -> [$vector; N] {
                        std::array::from_fn(|index| {
                            if index == 0 { first } else { load(&batch[index * $blocks - 1..]) }
                        })
                    };
                    let outputs =
                        cipher::<IS_CBC, N>(schedule, if IS_CBC { load_all(batch) } else { before(batch) });
                    store_sums(batch, outputs, if IS_CBC { before(batch) } else { load_all(batch) });
                }
            }

            #[target_feature(enable = $features)]
            fn count<const N: usize>(schedule: &Schedule, register: &mut Block, blocks: &mut [Block]) {
                let start = u128::from_be_bytes(*register);
                *register = start.wrapping_add(blocks.len() as u128).to_be_bytes();
                let mut counters = load(&[start, start.wrapping_add(1)].map(u128::to_le_bytes));
                let step = spread(u128::to_le_bytes($blocks));
                let reversal = spread(std::array::from_fn(|index| 15 - index as u8));
                for batch in blocks.chunks_exact_mut(N * $blocks) {
                    let mut inputs = [counters; N];
                    for input in &mut inputs {
                        (*input, counters) = ($shuffle(counters, reversal), $add(counters, step));
                    }
                    store_sums(batch, cipher::<false, N>(schedule, inputs), load_all(batch));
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
