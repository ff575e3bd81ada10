//! The inner steps of ciphers and checksums that processors have instructions for. They work on the state that
//! the class library keeps, which no crate would take.

use std::arch::x86_64::{
    __m128i, _mm_aesdec_si128, _mm_aesdeclast_si128, _mm_aesenc_si128, _mm_aesenclast_si128,
    _mm_clmulepi64_si128, _mm_crc32_u8, _mm_crc32_u64, _mm_cvtsi64_si128, _mm_cvtsi128_si64,
    _mm_extract_epi64, _mm_set_epi32, _mm_set_epi64x, _mm_xor_si128,
};

pub type Block = [u8; 16];

#[target_feature(enable = "sse4.1")]
fn to_vector(block: Block) -> __m128i {
    let bits = u128::from_le_bytes(block);
    _mm_set_epi64x((bits >> 64) as i64, bits as i64)
}

#[target_feature(enable = "sse4.1")]
fn to_bits(vector: __m128i) -> u128 {
    u128::from(_mm_extract_epi64::<1>(vector) as u64) << 64 | u128::from(_mm_cvtsi128_si64(vector) as u64)
}

#[target_feature(enable = "sse4.1")]
fn round_key(words: &[i32; 4]) -> __m128i {
    _mm_set_epi32(words[3].swap_bytes(), words[2].swap_bytes(), words[1].swap_bytes(), words[0].swap_bytes())
}

/// `keys` holds the round keys as big-endian words. For decryption, that of the last round comes first.
#[target_feature(enable = "aes,sse4.1")]
pub fn aes<const DECRYPTS: bool>(block: Block, keys: &[i32]) -> Block {
    let (first, middle, last) = match keys.as_chunks().0 {
        [last, first, middle @ ..] if DECRYPTS => (first, middle, last),
        [first, middle @ .., last] => (first, middle, last),
        _ => unreachable!("the intrinsic requires a whole schedule"),
    };
    let mut state = _mm_xor_si128(to_vector(block), round_key(first));
    for key in middle {
        let key = round_key(key);
        state = if DECRYPTS { _mm_aesdec_si128(state, key) } else { _mm_aesenc_si128(state, key) };
    }
    let key = round_key(last);
    to_bits(if DECRYPTS { _mm_aesdeclast_si128(state, key) } else { _mm_aesenclast_si128(state, key) })
        .to_le_bytes()
}

#[target_feature(enable = "pclmulqdq,sse4.1")]
fn carryless_product(x: u64, y: u64) -> u128 {
    to_bits(_mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(x as i64), _mm_cvtsi64_si128(y as i64)))
}

/// GCM's hash: adds each block to `state`, and multiplies by `key` modulo x¹²⁸ + x⁷ + x² + x + 1. The highest bit
/// of a number is its constant term, so a shift to the right multiplies by x.
#[target_feature(enable = "pclmulqdq,sse4.1")]
pub fn ghash(blocks: &[Block], mut state: [u64; 2], key: [u64; 2]) -> [u64; 2] {
    for &block in blocks {
        let block = u128::from_be_bytes(block);
        let x = [state[0] ^ (block >> 64) as u64, state[1] ^ block as u64];
        let middle = carryless_product(x[0], key[1]) ^ carryless_product(x[1], key[0]);
        let high = carryless_product(x[0], key[0]) ^ middle >> 64;
        let low = carryless_product(x[1], key[1]) ^ middle << 64;
        // The product has 255 bits.
        let (kept, mut excess) = (high << 1 | low >> 127, low << 1);
        excess ^= excess << 127 ^ excess << 126 ^ excess << 121;
        let reduced = kept ^ excess ^ excess >> 1 ^ excess >> 2 ^ excess >> 7;
        state = [(reduced >> 64) as u64, reduced as u64];
    }
    state
}

#[target_feature(enable = "sse4.2")]
pub fn crc32c(so_far: u32, bytes: &[u8]) -> u32 {
    let (words, rest) = bytes.as_chunks();
    let crc = words.iter().fold(so_far.into(), |crc, &word| _mm_crc32_u64(crc, u64::from_le_bytes(word)));
    rest.iter().fold(crc as u32, |crc, &byte| _mm_crc32_u8(crc, byte))
}
