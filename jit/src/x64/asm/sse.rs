//! The instructions that have an SSE or a VEX encoding.

use super::{Assembler, Gpr, Rm, Shift, Width, Xmm};
use crate::x64::Features;

/// An opcode, in the terms of the VEX prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SseOp {
    /// None, `66`, `f3` or `f2`.
    pub(super) prefix: u8,
    /// `0f`, `0f 38` or `0f 3a`, from 1.
    pub(super) map: u8,
    pub(super) opcode: u8,
    pub(super) is_wide: bool,
    pub(super) is_256: bool,
}

const PREFIXES: [u8; 4] = [0, 0x66, 0xf3, 0xf2];

impl SseOp {
    pub const MOVUPS: Self = Self::new(0, &[0x10]);
    pub const MOVUPS_STORE: Self = Self::new(0, &[0x11]);
    pub const MOVAPS: Self = Self::new(0, &[0x28]);
    pub const ANDPS: Self = Self::new(0, &[0x54]);
    pub const ORPS: Self = Self::new(0, &[0x56]);
    pub const XORPS: Self = Self::new(0, &[0x57]);
    /// From a general register or memory; `movq` when it is [`Self::sized`] so.
    pub const MOVD: Self = Self::new(0x66, &[0x6e]);
    pub const MOVD_STORE: Self = Self::new(0x66, &[0x7e]);

    // These are for single precision, and [`Self::precision`] gives the other.
    pub const MOVSS: Self = Self::new(0xf3, &[0x10]);
    pub const MOVSS_STORE: Self = Self::new(0xf3, &[0x11]);
    pub const CVTSI2SS: Self = Self::new(0xf3, &[0x2a]);
    pub const CVTTSS2SI: Self = Self::new(0xf3, &[0x2c]);
    pub const UCOMISS: Self = Self::new(0, &[0x2e]);
    pub const SQRTSS: Self = Self::new(0xf3, &[0x51]);
    pub const ADDSS: Self = Self::new(0xf3, &[0x58]);
    pub const MULSS: Self = Self::new(0xf3, &[0x59]);
    pub const CVTSS2SD: Self = Self::new(0xf3, &[0x5a]);
    pub const SUBSS: Self = Self::new(0xf3, &[0x5c]);
    pub const MINSS: Self = Self::new(0xf3, &[0x5d]);
    pub const DIVSS: Self = Self::new(0xf3, &[0x5e]);
    pub const MAXSS: Self = Self::new(0xf3, &[0x5f]);

    pub const ROUNDSS: Self = Self::new(0x66, &[0x3a, 0x0a]);
    pub const ROUNDSD: Self = Self::new(0x66, &[0x3a, 0x0b]);
    /// `first += second * third`; for doubles when it is [`Self::sized`] so.
    pub const VFMADD231SS: Self = Self::new(0x66, &[0x38, 0xb9]);

    // These work on general registers.
    pub const POPCNT: Self = Self::new(0xf3, &[0xb8]);
    pub const TZCNT: Self = Self::new(0xf3, &[0xbc]);
    pub const LZCNT: Self = Self::new(0xf3, &[0xbd]);
    pub const ANDN: Self = Self::new(0, &[0x38, 0xf2]);
    pub const RORX: Self = Self::new(0xf2, &[0x3a, 0xf0]);

    /// As the manuals spell it: a prefix or 0, and the bytes that follow `0f`.
    pub const fn new(prefix: u8, bytes: &[u8]) -> Self {
        let (map, opcode) = match *bytes {
            [opcode] => (1, opcode),
            [0x38, opcode] => (2, opcode),
            [0x3a, opcode] => (3, opcode),
            _ => panic!("there is no such opcode map"),
        };
        let mut index = 0;
        while PREFIXES[index] != prefix {
            index += 1;
        }
        Self { prefix: index as u8, map, opcode, is_wide: false, is_256: false }
    }

    /// `shlx`, `shrx` or `sarx`.
    pub const fn shift(op: Shift) -> Option<Self> {
        let prefix = match op {
            Shift::Left => 0x66,
            Shift::ArithmeticRight => 0xf3,
            Shift::LogicalRight => 0xf2,
            Shift::RotateRight => return None,
        };
        Some(Self::new(prefix, &[0x38, 0xf7]))
    }

    /// The same operation on numbers of `width`, given that on `float`s.
    pub fn precision(self, width: Width) -> Self {
        Self { prefix: self.prefix | u8::from(width == Width::Qword), ..self }
    }

    /// With the W bit, if `width` is 64 bits.
    pub fn sized(self, width: Width) -> Self {
        Self { is_wide: width == Width::Qword, ..self }
    }

    /// On vectors of this many bytes.
    pub fn length(self, bytes: u32) -> Self {
        Self { is_256: bytes == 32, ..self }
    }
}

impl Assembler {
    /// `to = left op right`. Without AVX, `to` must be `left`.
    pub fn sse(&mut self, op: SseOp, to: Xmm, left: Xmm, right: impl Into<Rm>) {
        if self.features.contains(Features::AVX) {
            self.encode_vex(op, to.0, left.0, right.into());
        } else {
            assert_eq!(to, left, "SSE overwrites its first input");
            self.legacy(op, to.0, right.into());
        }
    }

    /// An instruction that has two operands in either encoding.
    pub fn sse2(&mut self, op: SseOp, register: Xmm, other: impl Into<Rm>) {
        if self.features.contains(Features::AVX) {
            self.encode_vex(op, register.0, 0, other.into());
        } else {
            self.legacy(op, register.0, other.into());
        }
    }

    pub fn sse_to_general(&mut self, op: SseOp, to: Gpr, from: impl Into<Rm>) {
        self.sse2(op, Xmm(to.0), from);
    }

    /// Copies a whole register, or loads a number of `width`.
    pub fn mov_float(&mut self, width: Width, to: Xmm, from: impl Into<Rm>) {
        match from.into() {
            from if from == to.into() => {}
            from @ Rm::Register(_) => self.sse2(SseOp::MOVAPS, to, from),
            Rm::Literal(0) => self.clear(to),
            from => self.sse2(SseOp::MOVSS.precision(width), to, from),
        }
    }

    pub fn clear(&mut self, register: Xmm) {
        self.sse(SseOp::XORPS, register, register, register);
    }

    pub fn count_bits(&mut self, op: SseOp, width: Width, to: Gpr, from: impl Into<Rm>) {
        self.legacy(op.sized(width), to.0, from.into());
    }

    /// An instruction of BMI1 or BMI2. One with only two operands takes `rax` for `second`.
    pub fn bmi(&mut self, op: SseOp, width: Width, to: Gpr, second: Gpr, other: impl Into<Rm>) {
        self.encode_vex(op.sized(width), to.0, second.0, other.into());
    }

    fn legacy(&mut self, op: SseOp, reg: u8, rm: Rm) {
        assert!(!op.is_256, "vectors of 32 bytes take AVX");
        if op.prefix != 0 {
            self.byte(PREFIXES[usize::from(op.prefix)]);
        }
        let width = if op.is_wide { Width::Qword } else { Width::Dword };
        match op.map {
            1 => self.encode(width, &[0x0f, op.opcode], reg, rm),
            2 => self.encode(width, &[0x0f, 0x38, op.opcode], reg, rm),
            _ => self.encode(width, &[0x0f, 0x3a, op.opcode], reg, rm),
        }
    }
}
