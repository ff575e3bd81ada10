//! The vector registers, and what only moves their bytes. They stay in memory, and are always written whole, so that
//! any later read is forwarded from the store.

use std::mem::offset_of;

use super::{Emitter, field};
use crate::Registers;
use crate::compile::asm::{Opcode, RAX, RCX, Rm, Xmm};
use crate::compile::x86::*;
use crate::insn::{CryptoOp, Extend, Lanes, Second, Shape, Simd, ZERO_BYTE, repeat};

pub const RESULT: Xmm = 0;
/// The two operands.
pub const A: Xmm = 1;
pub const B: Xmm = 2;
pub const TEMP: Xmm = 3;
pub const SPARE: Xmm = 4;
/// For the helpers in this file alone.
const OWN: Xmm = 7;

pub fn vector_slot(number: u8, byte: u8) -> Rm {
    field(offset_of!(Registers, v) + 16 * usize::from(number % 32) + usize::from(byte))
}

/// Lanes of `size`, of which each is the one that `source` gives.
pub fn lane_pattern(size: u8, lanes: u8, source: impl Fn(u8) -> u8) -> [u8; 16] {
    std::array::from_fn(|at| {
        let (lane, within) = (at as u8 >> size, at as u8 % (1 << size));
        if lane < lanes { source(lane) << size | within } else { ZERO_BYTE }
    })
}

impl Emitter<'_> {
    pub(super) fn simd(&mut self, simd: &Simd) -> Option<()> {
        let (d, bytes) = match *simd {
            Simd::Integer(op, arithmetic, ref lanes) => return self.integer_lanes(op, arithmetic, lanes),
            Simd::Constant { d, value, full } => {
                let constant =
                    self.constant(u128::from(if full { value } else { 0 }) << 64 | u128::from(value));
                self.load_vector(RESULT, constant, 16);
                (d, 16)
            }
            Simd::Shuffle { d, n, m, pattern } => {
                let pattern = pattern.map(|from| if n == m { from & !16 } else { from });
                self.gather(RESULT, &[vector_slot(n, 0), vector_slot(m, 0)], pattern);
                (d, 16)
            }
            Simd::Lookup { d, n, m, registers, lanes, keep } => {
                self.lookup(n, m, registers, keep.then_some(d));
                (d, lanes)
            }
            Simd::Duplicate { size, lanes, d, n } => {
                self.two(MOVQ, RESULT, self.place(n));
                if lanes > 1 {
                    self.two(PBROADCAST[usize::from(size)], RESULT, Rm::Reg(RESULT));
                }
                (d, lanes << size)
            }
            Simd::Insert { size, lane, d, n } => {
                self.load_vector(A, vector_slot(d, 0), 16);
                self.asm.vex(PINSR[usize::from(size)], RESULT, A, self.place(n), &[lane]);
                (d, 16)
            }
            Simd::Extract { size, lane, signed, wide, d, n } => {
                self.extend(Extend { signed, size }, wide, self.target(d), vector_slot(n, lane << size));
                self.write(d, self.target(d));
                return Some(());
            }
            Simd::Select { size, condition, d, n, m } if !condition.is_always() => {
                let holds = self.condition(condition);
                self.asm.load(true, RCX, vector_slot(m, 0));
                self.asm.op(CMOV.plus(holds).wide(true), RCX, vector_slot(n, 0));
                self.extend(Extend { signed: false, size }, true, RAX, Rm::Reg(RCX));
                self.two(MOVQ, RESULT, Rm::Reg(RAX));
                (d, 16)
            }
            Simd::Dot { signed, lanes, d, n, m } => {
                self.dot(signed, d, n, m);
                (d, 4 * lanes)
            }
            Simd::Crypto { op, d, n, m } => {
                self.crypto(op, d, n, m)?;
                (d, 16)
            }
            _ => return self.float(simd),
        };
        self.set_vector(d, RESULT, bytes);
        Some(())
    }

    pub(super) fn two(&mut self, opcode: Opcode, to: Xmm, from: Rm) {
        self.asm.vex(opcode, to, 0, from, &[]);
    }

    pub(super) fn three(&mut self, opcode: Opcode, to: Xmm, first: Xmm, second: Xmm) {
        self.three_with(opcode, to, first, Rm::Reg(second));
    }

    pub(super) fn three_with(&mut self, opcode: Opcode, to: Xmm, first: Xmm, second: Rm) {
        self.asm.vex(opcode, to, first, second, &[]);
    }

    /// The second operand is `value` in every lane of `size`.
    pub(super) fn three_by(&mut self, opcode: Opcode, to: Xmm, first: Xmm, value: u64, size: u8) {
        let constant = self.repeated(value, size);
        self.three_with(opcode, to, first, constant);
    }

    pub(super) fn repeated(&mut self, value: u64, size: u8) -> Rm {
        let half = u128::from(repeat(value, size));
        self.constant(half << 64 | half)
    }

    pub(super) fn constant(&mut self, value: u128) -> Rm {
        if let Some(&(_, label)) = self.constants.iter().find(|(known, _)| *known == value) {
            return Rm::At(label);
        }
        let label = self.asm.label();
        self.constants.push((value, label));
        Rm::At(label)
    }

    /// Reads exactly `bytes`, and clears the rest.
    pub(super) fn load_vector(&mut self, to: Xmm, from: Rm, bytes: u8) {
        match bytes.ilog2() as usize {
            size @ (0 | 1) => {
                self.three(PXOR, to, to, to);
                self.asm.vex(PINSR[size], to, to, from, &[0]);
            }
            size => self.two(VECTOR_LOAD[size - 2], to, from),
        }
    }

    pub(super) fn store_vector(&mut self, to: Rm, from: Xmm, bytes: u8) {
        match bytes.ilog2() as usize {
            size @ (0 | 1) => self.asm.vex(PEXTR[size], from, 0, to, &[0]),
            size => self.two(VECTOR_STORE[size - 2], from, to),
        }
    }

    /// Keeps only `bytes` of `value`, and makes it register `d`.
    pub(super) fn set_vector(&mut self, d: u8, value: Xmm, bytes: u8) {
        if bytes < 16 {
            let mask = self.constant((1 << (8 * bytes)) - 1);
            self.three_with(PAND, value, value, mask);
        }
        self.store_vector(vector_slot(d, 0), value, 16);
    }

    /// Makes the low half of [`RESULT`] register `d`, or its upper half.
    pub(super) fn set_narrowed(&mut self, d: u8, upper: bool) {
        if upper {
            self.load_vector(OWN, vector_slot(d, 0), 16);
            self.three(PUNPCKLQDQ, RESULT, OWN, RESULT);
        }
        self.set_vector(d, RESULT, if upper { 16 } else { 8 });
    }

    /// Takes each byte from where the pattern says, counting 16 for each source.
    pub(super) fn gather(&mut self, to: Xmm, sources: &[Rm], pattern: [u8; 16]) {
        let used = (0..).zip(sources).filter(|(index, _)| pattern.iter().any(|from| from / 16 == *index));
        for (nth, (index, &source)) in used.enumerate() {
            let own = pattern.map(|from| if from / 16 == index { from % 16 } else { ZERO_BYTE });
            let (own, part) = (self.constant(u128::from_le_bytes(own)), if nth == 0 { to } else { OWN });
            let source = if let Rm::Reg(source) = source {
                source
            } else {
                self.load_vector(part, source, 16);
                part
            };
            self.three_with(PSHUFB, part, source, own);
            if nth > 0 {
                self.three(POR, to, to, part);
            }
        }
    }

    pub(super) fn load_second(&mut self, m: Second, size: u8, bytes: u8) {
        match m {
            Second::Vector(m) => self.load_vector(B, vector_slot(m, 0), bytes),
            Second::Lane(m, lane) => self.two(PBROADCAST[usize::from(size)], B, vector_slot(m, lane << size)),
            Second::Value(0) => self.three(PXOR, B, B, B),
            Second::Value(value) => {
                let constant = self.repeated(value, size);
                self.load_vector(B, constant, 16);
            }
        }
    }

    /// Loads [`A`] and [`B`] for lanes of one size, whether they are side by side or in pairs.
    pub(super) fn load_operands(&mut self, lanes: &Lanes) {
        let Lanes { size, count, n, .. } = *lanes;
        let (Shape::Pairs, Second::Vector(m)) = (lanes.shape, lanes.m) else {
            self.load_vector(A, vector_slot(n, 0), count << size);
            return self.load_second(lanes.m, size, count << size);
        };
        for (odd, operand) in [(0, A), (1, B)] {
            let pattern = lane_pattern(size, count, |at| {
                (2 * at + odd) / count * (16 >> size) + (2 * at + odd) % count
            });
            self.gather(operand, &[vector_slot(n, 0), vector_slot(m, 0)], pattern);
        }
    }

    /// `kind` is `PSLL`, `PSRL` or `PSRA`. The host lacks shifts of bytes, and signed ones of 64 bits.
    pub(super) fn shift_lanes(&mut self, kind: u8, size: u8, to: Xmm, from: Xmm, distance: u8) {
        let bits = 8 << size;
        if kind == PSRA && matches!(size, 0 | 3) {
            let distance = distance.min(bits - 1);
            let sign = 1 << (bits - 1 - distance);
            self.shift_lanes(PSRL, size, to, from, distance);
            self.three_by(PXOR, to, to, sign, size);
            return self.three_by(PSUB[usize::from(size)], to, to, sign, size);
        }
        self.asm.vex(PSHIFT[usize::from(size)], kind, to, Rm::Reg(from), &[distance]);
        if size == 0 {
            self.three_by(PAND, to, to, if kind == PSLL { 0xff << distance } else { 0xff >> distance }, 0);
        }
    }

    /// Extends the even lanes of `from` into one register, and the odd ones into another, which may be `from`.
    pub(super) fn split_pairs(&mut self, signed: bool, size: u8, [even, odd]: [Xmm; 2], from: Xmm) {
        let right = if signed { PSRA } else { PSRL };
        self.shift_lanes(PSLL, size + 1, even, from, 8 << size);
        self.shift_lanes(right, size + 1, even, even, 8 << size);
        self.shift_lanes(right, size + 1, odd, from, 8 << size);
    }

    fn lookup(&mut self, n: u8, m: u8, registers: u8, kept: Option<u8>) {
        self.load_vector(B, vector_slot(m, 0), 16);
        self.three(PXOR, RESULT, RESULT, RESULT);
        for index in 0..registers {
            // An index beyond this register gains its top bit, which selects zero.
            self.three_by(PSUB[0], TEMP, B, 16 * u64::from(index), 0);
            self.three_by(PADDUS[0], TEMP, TEMP, 0x70, 0);
            self.load_vector(A, vector_slot(n + index, 0), 16);
            self.three(PSHUFB, A, A, TEMP);
            self.three(POR, RESULT, RESULT, A);
        }
        if let Some(d) = kept {
            self.three_by(PADDUS[0], TEMP, B, 0x80 - 16 * u64::from(registers), 0);
            self.asm.vex(PBLENDVB, RESULT, RESULT, vector_slot(d, 0), &[TEMP << 4]);
        }
    }

    fn dot(&mut self, signed: bool, d: u8, n: u8, m: Second) {
        self.load_vector(A, vector_slot(n, 0), 16);
        self.load_second(m, 2, 16);
        self.split_pairs(signed, 0, [RESULT, A], A);
        self.split_pairs(signed, 0, [TEMP, B], B);
        self.three(PMADDWD, RESULT, RESULT, TEMP);
        self.three(PMADDWD, A, A, B);
        self.three(PADD[2], RESULT, RESULT, A);
        self.three_with(PADD[2], RESULT, RESULT, vector_slot(d, 0));
    }

    fn crypto(&mut self, op: CryptoOp, d: u8, n: u8, m: u8) -> Option<()> {
        let m = vector_slot(m, 0);
        self.load_vector(A, vector_slot(n, 0), 16);
        match op {
            CryptoOp::AesEncrypt | CryptoOp::AesDecrypt => {
                self.three_with(PXOR, A, A, vector_slot(d, 0));
                self.three_by(
                    if op == CryptoOp::AesEncrypt { AESENCLAST } else { AESDECLAST },
                    RESULT,
                    A,
                    0,
                    0,
                );
            }
            // The host mixes columns only within a whole round, whose other steps are undone first.
            CryptoOp::AesMix => {
                self.three_by(AESDECLAST, A, A, 0, 0);
                self.three_by(AESENC, RESULT, A, 0, 0);
            }
            CryptoOp::AesUnmix => self.two(AESIMC, RESULT, Rm::Reg(A)),
            CryptoOp::Carryless { upper } => self.asm.vex(PCLMULQDQ, RESULT, A, m, &[0x11 * u8::from(upper)]),
            CryptoOp::Xor3 { a } => {
                self.three_with(PXOR, A, A, m);
                self.three_with(PXOR, RESULT, A, vector_slot(a, 0));
            }
            CryptoOp::ClearAndXor { a } => {
                self.load_vector(B, vector_slot(a, 0), 16);
                self.three_with(PANDN, B, B, m);
                self.three(PXOR, RESULT, A, B);
            }
            CryptoOp::RotateAndXor => {
                self.load_vector(B, m, 16);
                self.rotate_halves(B, 63);
                self.three(PXOR, RESULT, RESULT, A);
            }
            CryptoOp::XorAndRotate(distance) => {
                self.three_with(PXOR, A, A, m);
                self.rotate_halves(A, distance);
            }
            _ => return None,
        }
        Some(())
    }

    fn rotate_halves(&mut self, from: Xmm, right: u8) {
        self.shift_lanes(PSRL, 3, RESULT, from, right);
        self.shift_lanes(PSLL, 3, OWN, from, 64 - right);
        self.three(POR, RESULT, RESULT, OWN);
    }
}
