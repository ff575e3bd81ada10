//! The inner steps of ciphers. They work on the state that the class library keeps.

use std::arch::x86_64::{
    __m128i, _mm_aesdec_si128, _mm_aesdeclast_si128, _mm_aesenc_si128, _mm_aesenclast_si128,
    _mm_cvtsi128_si64, _mm_extract_epi64, _mm_set_epi32, _mm_set_epi64x, _mm_xor_si128,
};

use ghash::GHash;
use ghash::universal_hash::UniversalHash;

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

/// GCM's hash, continued from `state`. That and the key are their high and low halves.
pub fn ghash(blocks: &[Block], state: [u64; 2], key: [u64; 2]) -> [u64; 2] {
    let Some((&first, rest)) = blocks.split_first() else { return state };
    let number = |[high, low]: [u64; 2]| u128::from(high) << 64 | u128::from(low);
    let mut hasher = GHash::new(&number(key).to_be_bytes().into());
    // A block is added to the state, so starting from a state is adding it to the first block.
    hasher.update(&[(u128::from_be_bytes(first) ^ number(state)).to_be_bytes().into()]);
    hasher.update_padded(rest.as_flattened());
    let state = u128::from_be_bytes(hasher.finalize().into());
    [(state >> 64) as u64, state as u64]
}
