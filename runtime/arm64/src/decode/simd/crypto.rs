//! The cryptographic extensions.

use super::{Word, require};
use crate::insn::CryptoOp::{self, *};
use crate::insn::Simd;

pub fn three(word: Word, op: CryptoOp) -> Simd {
    Simd::Crypto { op, d: word.vector(0), n: word.vector(5), m: word.vector(16) }
}

pub fn two_registers(word: Word) -> Option<Simd> {
    require(word.is_full() && !word.is_unsigned() && word.size() == 0)?;
    let op = match (word.is_scalar(), word.bits(16, 12) as usize) {
        (false, code @ 4..=7) => [AesEncrypt, AesDecrypt, AesMix, AesUnmix][code - 4],
        (true, code @ 0..=2) => [Sha1Rotate, Sha1Schedule1, Sha256Schedule0][code],
        _ => return None,
    };
    Some(three(word, op))
}

pub fn sha_three(word: Word) -> Option<Simd> {
    require(!word.is_unsigned() && word.size() == 0 && !word.bit(11))?;
    let ops = [Sha1Choose, Sha1Parity, Sha1Majority, Sha1Schedule0, Sha256Hash, Sha256Hash2, Sha256Schedule1];
    Some(three(word, *ops.get(word.bits(14, 12) as usize)?))
}

pub fn sha3_and_sha512(word: Word) -> Option<Simd> {
    require(word.bits(31, 24) == 0xce)?;
    let op = match (word.bits(23, 21), word.small(15, 10)) {
        (0, a @ 0..32) => Xor3 { a },
        (1, a @ 0..32) => ClearAndXor { a },
        (3, code @ 32..36) => {
            [Sha512Hash, Sha512Hash2, Sha512Schedule1, RotateAndXor][usize::from(code - 32)]
        }
        (4, rotation) => XorAndRotate(rotation),
        (6, 32) if word.vector(16) == 0 => Sha512Schedule0,
        _ => return None,
    };
    Some(three(word, op))
}
