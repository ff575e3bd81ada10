//! Checksums, each continued from the state that the class library keeps.

use std::arch::x86_64::{_mm_crc32_u8, _mm_crc32_u64};

use crc_fast::{CrcAlgorithm, Digest};

pub fn crc32(so_far: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(so_far);
    hasher.update(bytes);
    hasher.finalize()
}

pub fn adler32(so_far: u32, bytes: &[u8]) -> u32 {
    let mut hasher = simd_adler32::Adler32::from_checksum(so_far);
    hasher.write(bytes);
    hasher.finish()
}

#[target_feature(enable = "sse4.2")]
pub fn crc32c(so_far: u32, bytes: &[u8]) -> u32 {
    /// For fewer bytes, setting up the vectors costs more than it saves.
    const LONG: usize = 512;
    if bytes.len() >= LONG {
        let mut digest = Digest::new_with_init_state(CrcAlgorithm::Crc32Iscsi, so_far.into());
        digest.update(bytes);
        return digest.get_state() as u32;
    }
    let (words, rest) = bytes.as_chunks();
    let crc = words.iter().fold(so_far.into(), |crc, &word| _mm_crc32_u64(crc, u64::from_le_bytes(word)));
    rest.iter().fold(crc as u32, |crc, &byte| _mm_crc32_u8(crc, byte))
}
