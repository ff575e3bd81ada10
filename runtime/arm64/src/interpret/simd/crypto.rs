//! The cryptographic extensions.

use std::array::from_fn;
use std::ops::{BitAnd, BitXor};

use super::aes;
use crate::Registers;
use crate::insn::CryptoOp;

pub fn run(regs: &Registers, op: CryptoOp, d: u8, n: u8, m: u8) -> u128 {
    let (d, n, m) = (regs.vector(d), regs.vector(n), regs.vector(m));
    match op {
        CryptoOp::AesEncrypt => aes::substitute_and_shift(d ^ n, false),
        CryptoOp::AesDecrypt => aes::substitute_and_shift(d ^ n, true),
        CryptoOp::AesMix => aes::mix(n, false),
        CryptoOp::AesUnmix => aes::mix(n, true),
        CryptoOp::Carryless { upper } => {
            carryless(halves(n)[usize::from(upper)], halves(m)[usize::from(upper)])
        }
        CryptoOp::Sha1Choose => sha1_rounds(d, n, m, choose),
        CryptoOp::Sha1Parity => sha1_rounds(d, n, m, |x, y, z| x ^ y ^ z),
        CryptoOp::Sha1Majority => sha1_rounds(d, n, m, majority),
        CryptoOp::Sha1Rotate => (n as u32).rotate_left(30).into(),
        CryptoOp::Sha1Schedule0 => (n << 64 | d >> 64) ^ d ^ m,
        CryptoOp::Sha1Schedule1 => {
            let mut next = words(d ^ n >> 32).map(|word| word.rotate_left(1));
            next[3] ^= next[0].rotate_left(1);
            from_words(next)
        }
        CryptoOp::Sha256Hash => sha256_rounds(d, n, m).0,
        CryptoOp::Sha256Hash2 => sha256_rounds(n, d, m).1,
        CryptoOp::Sha256Schedule0 => {
            let mixed = words(n << 96 | d >> 32).map(|x| x.rotate_right(7) ^ x.rotate_right(18) ^ x >> 3);
            from_words(from_fn(|at| mixed[at].wrapping_add(words(d)[at])))
        }
        CryptoOp::Sha256Schedule1 => {
            let (mut next, added) = (words(d), words(m << 96 | n >> 32));
            for at in 0..4 {
                let x = if at < 2 { words(m)[at + 2] } else { next[at - 2] };
                let mixed = x.rotate_right(17) ^ x.rotate_right(19) ^ x >> 10;
                next[at] = next[at].wrapping_add(added[at]).wrapping_add(mixed);
            }
            from_words(next)
        }
        CryptoOp::Sha512Hash => {
            let (w, x, y) = (halves(d), halves(n), halves(m));
            let round = |e: u64, f, g| choose(e, f, g).wrapping_add(rotations(e, [14, 18, 41]));
            let high = round(y[1], x[0], x[1]).wrapping_add(w[1]);
            from_halves([round(high.wrapping_add(y[0]), y[1], x[0]).wrapping_add(w[0]), high])
        }
        CryptoOp::Sha512Hash2 => {
            let (w, x, y) = (halves(d), halves(n), halves(m));
            let round = |a: u64, b, c| majority(a, b, c).wrapping_add(rotations(a, [28, 34, 39]));
            let high = round(y[0], y[1], x[0]).wrapping_add(w[1]);
            from_halves([round(high, y[0], y[1]).wrapping_add(w[0]), high])
        }
        CryptoOp::Sha512Schedule0 => {
            let mixed = halves(n << 64 | d >> 64).map(|x| x.rotate_right(1) ^ x.rotate_right(8) ^ x >> 7);
            from_halves(from_fn(|at| mixed[at].wrapping_add(halves(d)[at])))
        }
        CryptoOp::Sha512Schedule1 => {
            let mixed = halves(n).map(|x| x.rotate_right(19) ^ x.rotate_right(61) ^ x >> 6);
            from_halves(from_fn(|at| mixed[at].wrapping_add(halves(d)[at]).wrapping_add(halves(m)[at])))
        }
        CryptoOp::Xor3 { a } => n ^ m ^ regs.vector(a),
        CryptoOp::ClearAndXor { a } => n ^ m & !regs.vector(a),
        CryptoOp::RotateAndXor => n ^ from_halves(halves(m).map(|half| half.rotate_left(1))),
        CryptoOp::XorAndRotate(distance) => {
            from_halves(halves(n ^ m).map(|half| half.rotate_right(distance.into())))
        }
    }
}

pub fn carryless(a: u64, mut b: u64) -> u128 {
    let mut product = 0;
    while b != 0 {
        product ^= u128::from(a) << b.trailing_zeros();
        b &= b - 1;
    }
    product
}

fn sha1_rounds(abcd: u128, e: u128, schedule: u128, mix: fn(u32, u32, u32) -> u32) -> u128 {
    let ([mut a, mut b, mut c, mut d], mut e) = (words(abcd), e as u32);
    for word in words(schedule) {
        let next = e.wrapping_add(a.rotate_left(5)).wrapping_add(mix(b, c, d)).wrapping_add(word);
        (a, b, c, d, e) = (next, a, b.rotate_left(30), c, d);
    }
    from_words([a, b, c, d])
}

fn sha256_rounds(abcd: u128, efgh: u128, schedule: u128) -> (u128, u128) {
    let ([mut a, mut b, mut c, mut d], [mut e, mut f, mut g, mut h]) = (words(abcd), words(efgh));
    for word in words(schedule) {
        let sum1 = e.rotate_right(6) ^ e.rotate_right(11) ^ e.rotate_right(25);
        let sum0 = a.rotate_right(2) ^ a.rotate_right(13) ^ a.rotate_right(22);
        let shared = h.wrapping_add(sum1).wrapping_add(choose(e, f, g)).wrapping_add(word);
        (e, f, g, h) = (d.wrapping_add(shared), e, f, g);
        (a, b, c, d) = (shared.wrapping_add(sum0).wrapping_add(majority(a, b, c)), a, b, c);
    }
    (from_words([a, b, c, d]), from_words([e, f, g, h]))
}

fn choose<T: Copy + BitAnd<Output = T> + BitXor<Output = T>>(x: T, y: T, z: T) -> T {
    (y ^ z) & x ^ z
}

fn majority<T: Copy + BitAnd<Output = T> + BitXor<Output = T>>(x: T, y: T, z: T) -> T {
    choose(x ^ y, z, y)
}

fn rotations(value: u64, [a, b, c]: [u32; 3]) -> u64 {
    value.rotate_right(a) ^ value.rotate_right(b) ^ value.rotate_right(c)
}

#[inline(always)]
fn words(vector: u128) -> [u32; 4] {
    [vector as u32, (vector >> 32) as u32, (vector >> 64) as u32, (vector >> 96) as u32]
}

#[inline(always)]
fn from_words([a, b, c, d]: [u32; 4]) -> u128 {
    u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96
}

#[inline(always)]
fn halves(vector: u128) -> [u64; 2] {
    [vector as u64, (vector >> 64) as u64]
}

#[inline(always)]
fn from_halves([low, high]: [u64; 2]) -> u128 {
    u128::from(low) | u128::from(high) << 64
}
