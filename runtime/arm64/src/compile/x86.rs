//! The host's opcodes, by Intel's names. An array has one for each size of lane, from bytes up.

use super::asm::{Assembler, Gpr, Opcode, Rm};

const fn plain(code: u8) -> Opcode {
    Opcode::new(0, 0, code)
}

const fn escaped(code: u8) -> Opcode {
    Opcode::new(0, 1, code)
}

const fn sse(code: u8) -> Opcode {
    Opcode::new(1, 1, code)
}

const fn sse38(code: u8) -> Opcode {
    Opcode::new(1, 2, code)
}

const fn sse3a(code: u8) -> Opcode {
    Opcode::new(1, 3, code)
}

/// An instruction on general registers whose form for bytes has `code`.
const fn sized(map: u8, code: u8) -> [Opcode; 4] {
    let word = Opcode::new(0, map, code + 1);
    [Opcode::new(0, map, code).on_bytes(), Opcode { prefix: 1, ..word }, word, word.wide(true)]
}

/// For singles and for doubles.
const fn packed(code: u8) -> [Opcode; 2] {
    [escaped(code), sse(code)]
}

const fn scalar(code: u8) -> [Opcode; 2] {
    [Opcode::new(2, 1, code), Opcode::new(3, 1, code)]
}

pub const OPERAND_SIZE: &[u8] = &[0x66];
pub const LOCK: &[u8] = &[0xf0];
pub const CMC: &[u8] = &[0xf5];
pub const LAHF: &[u8] = &[0x9f];
pub const SAHF: &[u8] = &[0x9e];
pub const RET: &[u8] = &[0xc3];
pub const CDQ: Opcode = plain(0x99);
pub const PUSH: Opcode = plain(0x50);
pub const POP: Opcode = plain(0x58);
pub const BSWAP: Opcode = escaped(0xc8);
pub const LEA: Opcode = plain(0x8d);
pub const MOVZX: [Opcode; 4] = [escaped(0xb6).on_bytes(), escaped(0xb7), plain(0x8b), plain(0x8b).wide(true)];
pub const MOVSX: [Opcode; 4] = [escaped(0xbe).on_bytes(), escaped(0xbf), plain(0x63), plain(0x8b)];
pub const STORE: [Opcode; 4] = sized(0, 0x88);
pub const XCHG: [Opcode; 4] = sized(0, 0x86);
pub const XADD: [Opcode; 4] = sized(1, 0xc0);
pub const CMPXCHG: [Opcode; 4] = sized(1, 0xb0);
pub const TEST: Opcode = plain(0x85);
pub const CMOV: Opcode = escaped(0x40);
pub const SET: Opcode = escaped(0x90);
pub const IMUL: Opcode = escaped(0xaf);
pub const SHRD: Opcode = escaped(0xac);
pub const LZCNT: Opcode = Opcode::new(2, 1, 0xbd);
pub const CRC32: [Opcode; 4] = [
    Opcode::new(3, 2, 0xf0).on_bytes(),
    Opcode::new(3, 2, 0xf1),
    Opcode::new(3, 2, 0xf1),
    Opcode::new(3, 2, 0xf1).wide(true),
];
pub const RORX: Opcode = Opcode::new(3, 3, 0xf0);
pub const SHLX: Opcode = Opcode::new(1, 2, 0xf7);
pub const SARX: Opcode = Opcode::new(2, 2, 0xf7);
pub const SHRX: Opcode = Opcode::new(3, 2, 0xf7);

/// From memory into the low bytes of a vector, clearing the rest, for sizes from 2 to 4.
pub const VECTOR_LOAD: [Opcode; 3] = [sse(0x6e), Opcode::new(2, 1, 0x7e), escaped(0x10)];
pub const VECTOR_STORE: [Opcode; 3] = [sse(0x7e), sse(0xd6), escaped(0x11)];
/// From a general register.
pub const MOVQ: Opcode = sse(0x6e).wide(true);
pub const PINSR: [Opcode; 4] = [sse3a(0x20), sse(0xc4), sse3a(0x22), sse3a(0x22).wide(true)];
pub const PEXTR: [Opcode; 4] = [sse3a(0x14), sse3a(0x15), sse3a(0x16), sse3a(0x16).wide(true)];
pub const PBROADCAST: [Opcode; 4] = [sse38(0x78), sse38(0x79), sse38(0x58), sse38(0x59)];
pub const PMOVSX: [Opcode; 3] = [sse38(0x20), sse38(0x23), sse38(0x25)];
pub const PMOVZX: [Opcode; 3] = [sse38(0x30), sse38(0x33), sse38(0x35)];
pub const PSHUFB: Opcode = sse38(0x00);
pub const PUNPCKLQDQ: Opcode = sse(0x6c);
pub const PBLENDVB: Opcode = sse3a(0x4c);
pub const BLENDVPS: Opcode = sse3a(0x4a);
pub const PBLENDD: Opcode = sse3a(0x02);
pub const PAND: Opcode = sse(0xdb);
/// Inverts its first source.
pub const PANDN: Opcode = sse(0xdf);
pub const POR: Opcode = sse(0xeb);
pub const PXOR: Opcode = sse(0xef);
pub const PADD: [Opcode; 4] = [sse(0xfc), sse(0xfd), sse(0xfe), sse(0xd4)];
pub const PSUB: [Opcode; 4] = [sse(0xf8), sse(0xf9), sse(0xfa), sse(0xfb)];
pub const PADDS: [Opcode; 2] = [sse(0xec), sse(0xed)];
pub const PADDUS: [Opcode; 2] = [sse(0xdc), sse(0xdd)];
pub const PSUBS: [Opcode; 2] = [sse(0xe8), sse(0xe9)];
pub const PSUBUS: [Opcode; 2] = [sse(0xd8), sse(0xd9)];
pub const PMINS: [Opcode; 3] = [sse38(0x38), sse(0xea), sse38(0x39)];
pub const PMINU: [Opcode; 3] = [sse(0xda), sse38(0x3a), sse38(0x3b)];
pub const PMAXS: [Opcode; 3] = [sse38(0x3c), sse(0xee), sse38(0x3d)];
pub const PMAXU: [Opcode; 3] = [sse(0xde), sse38(0x3e), sse38(0x3f)];
pub const PABS: [Opcode; 3] = [sse38(0x1c), sse38(0x1d), sse38(0x1e)];
pub const PCMPEQ: [Opcode; 4] = [sse(0x74), sse(0x75), sse(0x76), sse38(0x29)];
pub const PCMPGT: [Opcode; 4] = [sse(0x64), sse(0x65), sse(0x66), sse38(0x37)];
pub const PMULLW: Opcode = sse(0xd5);
pub const PMULHW: Opcode = sse(0xe5);
pub const PMULHRSW: Opcode = sse38(0x0b);
pub const PMULLD: Opcode = sse38(0x40);
pub const PMULDQ: Opcode = sse38(0x28);
pub const PMULUDQ: Opcode = sse(0xf4);
pub const PMADDWD: Opcode = sse(0xf5);
/// By an immediate, with one of the next four as its digit. Bytes are shifted as words.
pub const PSHIFT: [Opcode; 4] = [sse(0x71), sse(0x71), sse(0x72), sse(0x73)];
pub const PSRL: u8 = 2;
pub const PSRLDQ: u8 = 3;
pub const PSRA: u8 = 4;
pub const PSLL: u8 = 6;
pub const PSRLV: Opcode = sse38(0x45);
pub const PSRAV: Opcode = sse38(0x46);
pub const PSLLV: Opcode = sse38(0x47);
pub const AESIMC: Opcode = sse38(0xdb);
pub const AESENC: Opcode = sse38(0xdc);
pub const AESENCLAST: Opcode = sse38(0xdd);
pub const AESDECLAST: Opcode = sse38(0xdf);
pub const PCLMULQDQ: Opcode = sse3a(0x44);

pub const FADD: [Opcode; 2] = packed(0x58);
pub const FMUL: [Opcode; 2] = packed(0x59);
pub const FSUB: [Opcode; 2] = packed(0x5c);
pub const FMIN: [Opcode; 2] = packed(0x5d);
pub const FDIV: [Opcode; 2] = packed(0x5e);
pub const FMAX: [Opcode; 2] = packed(0x5f);
pub const FSQRT: [Opcode; 2] = packed(0x51);
/// To the other precision.
pub const FCONVERT: [Opcode; 2] = packed(0x5a);
pub const FCMP: [Opcode; 2] = packed(0xc2);
pub const UCOMIS: [Opcode; 2] = packed(0x2e);
pub const FROUND: [Opcode; 2] = [sse3a(0x08), sse3a(0x09)];
pub const VTEST: [Opcode; 2] = [sse38(0x0e), sse38(0x0f)];
/// Followed, two codes apart, by `vfmsub231`, `vfnmadd231` and `vfnmsub231`.
pub const FMADD231: [Opcode; 2] = [sse38(0xb8), sse38(0xb8).wide(true)];
pub const CVTSI2S: [Opcode; 2] = scalar(0x2a);
pub const CVTTS2SI: [Opcode; 2] = scalar(0x2c);
pub const CVTDQ2PS: Opcode = escaped(0x5b);
pub const CVTTPS2DQ: Opcode = Opcode::new(2, 1, 0x5b);

/// The predicates of [`FCMP`].
pub mod predicate {
    pub const EQUAL: u8 = 0;
    pub const LESS: u8 = 1;
    pub const LESS_OR_EQUAL: u8 = 2;
    pub const UNORDERED: u8 = 3;
    /// Also true of a NaN.
    pub const NOT_LESS: u8 = 5;
    pub const GREATER_OR_EQUAL: u8 = 13;
    pub const GREATER: u8 = 14;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alu {
    Add,
    Or,
    Adc,
    Sbb,
    And,
    Sub,
    Xor,
    Cmp,
}

#[derive(Clone, Copy)]
pub enum Rotation {
    Ror = 1,
    Shl = 4,
    Shr = 5,
    Sar = 7,
}

#[derive(Clone, Copy)]
pub enum Unary {
    Not = 2,
    Mul = 4,
    Imul,
    Div,
    Idiv,
}

impl Assembler {
    pub fn load(&mut self, wide: bool, to: Gpr, from: Rm) {
        self.op(MOVZX[2 + usize::from(wide)], to, from);
    }

    pub fn store(&mut self, to: Rm, from: Gpr) {
        self.op(STORE[3], from, to);
    }

    /// Leaves the flags alone.
    pub fn constant(&mut self, to: Gpr, value: u64) {
        if let Ok(value) = i32::try_from(value as i64)
            && value < 0
        {
            return self.store_immediate(Rm::Reg(to), value);
        }
        let wide = value > u32::MAX.into();
        self.short(plain(0xb8).wide(wide), to);
        self.raw(&value.to_le_bytes()[..if wide { 8 } else { 4 }]);
    }

    pub fn store_immediate(&mut self, to: Rm, value: i32) {
        self.op_with(plain(0xc7).wide(true), 0, to, &value.to_le_bytes());
    }

    pub fn alu(&mut self, op: Alu, wide: bool, to: Gpr, from: Rm) {
        self.op(plain(op as u8 * 8 + 3).wide(wide), to, from);
    }

    pub fn alu_immediate(&mut self, op: Alu, wide: bool, to: Rm, value: i32) {
        let (code, len) = if i8::try_from(value).is_ok() { (0x83, 1) } else { (0x81, 4) };
        self.op_with(plain(code).wide(wide), op as u8, to, &value.to_le_bytes()[..len]);
    }

    /// On `al`, `cl` or `dl`.
    pub fn alu_bytes(&mut self, op: Alu, to: Gpr, from: Gpr) {
        self.op(plain(op as u8 * 8 + 2), to, Rm::Reg(from));
    }

    pub fn add_to_al(&mut self, value: u8) {
        self.raw(&[0x04, value]);
    }

    pub fn test_immediate(&mut self, wide: bool, operand: Rm, mask: i32) {
        self.op_with(plain(0xf7).wide(wide), 0, operand, &mask.to_le_bytes());
    }

    /// In memory, or in `al`, `cl` or `dl`.
    pub fn test_byte(&mut self, operand: Rm, mask: u8) {
        self.op_with(plain(0xf6), 0, operand, &[mask]);
    }

    pub fn bit_test(&mut self, operand: Rm, bit: u8) {
        self.op_with(escaped(0xba).wide(true), 4, operand, &[bit]);
    }

    pub fn shift(&mut self, rotation: Rotation, wide: bool, reg: Gpr, distance: u8) {
        if distance != 0 {
            self.op_with(plain(0xc1).wide(wide), rotation as u8, Rm::Reg(reg), &[distance]);
        }
    }

    pub fn shift_by_cl(&mut self, rotation: Rotation, wide: bool, reg: Gpr) {
        self.op(plain(0xd3).wide(wide), rotation as u8, Rm::Reg(reg));
    }

    pub fn unary(&mut self, op: Unary, wide: bool, operand: Rm) {
        self.op(plain(0xf7).wide(wide), op as u8, operand);
    }

    pub fn call_to(&mut self, target: Rm) {
        self.op(plain(0xff), 2, target);
    }

    pub fn jump_to(&mut self, target: Rm) {
        self.op(plain(0xff), 4, target);
    }

    /// A locked operation that changes nothing, which is cheaper than `mfence`.
    pub fn fence(&mut self, unused: Rm) {
        self.raw(LOCK);
        self.alu_immediate(Alu::Or, false, unused, 0);
    }
}

/// Whether the host has all of the above, as most have since 2013.
pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("aes")
        && is_x86_feature_detected!("pclmulqdq")
}
