//! Prefixes, and the ModRM and SIB bytes.

use super::{Assembler, Gpr, Mem, RSP, Rm, Width};

/// In ModRM, this base means that a SIB byte follows; in SIB, this index means none.
const ESCAPE: u8 = 0b100;
/// With no displacement, this base means `rip` in ModRM and no base in SIB.
const NO_BASE: u8 = 0b101;

/// The X and B bits, which extend the index and the base to sixteen registers.
fn extensions(rm: Rm) -> u8 {
    match rm {
        Rm::Register(number) => number >> 3,
        Rm::Memory(Mem { base, index, .. }) => {
            index.map_or(0, |(index, _)| index.0 >> 3 << 1) | base.map_or(0, |base| base.0 >> 3)
        }
        Rm::Literal(_) | Rm::Code(_) => 0,
    }
}

/// Without a REX prefix, these would be `ah` to `bh`.
pub(super) fn is_new_byte_register(rm: Rm) -> bool {
    matches!(rm, Rm::Register(4..=7))
}

impl Assembler {
    /// An instruction in the old encoding. `reg` is a register, or more bits of the opcode.
    pub(super) fn encode(&mut self, width: Width, opcode: &[u8], reg: u8, rm: Rm) {
        let names_byte = is_new_byte_register(rm) || is_new_byte_register(Rm::Register(reg));
        self.encode_with(width, width == Width::Byte && names_byte, opcode, reg, rm);
    }

    pub(super) fn encode_with(&mut self, width: Width, needs_rex: bool, opcode: &[u8], reg: u8, rm: Rm) {
        if width == Width::Word {
            self.byte(0x66);
        }
        self.rex(width, needs_rex, reg, rm);
        self.bytes(opcode);
        self.operands(reg, rm);
    }

    /// An instruction that has its register in the low bits of its opcode.
    pub(super) fn encode_short(&mut self, width: Width, escape: &[u8], opcode: u8, register: Gpr) {
        self.rex(width, false, 0, register.into());
        self.bytes(escape);
        self.byte(opcode | register.0 & 7);
    }

    fn rex(&mut self, width: Width, is_needed: bool, reg: u8, rm: Rm) {
        let bits = u8::from(width == Width::Qword) << 3 | reg >> 3 << 2 | extensions(rm);
        if bits != 0 || is_needed {
            self.byte(0x40 | bits);
        }
    }

    pub(super) fn encode_vex(&mut self, op: super::SseOp, reg: u8, second: u8, rm: Rm) {
        let inverted = !(reg >> 3 << 2 | extensions(rm)) << 5;
        let last = (!second & 15) << 3 | u8::from(op.is_256) << 2 | op.prefix;
        if extensions(rm) == 0 && op.map == 1 && !op.is_wide {
            self.bytes(&[0xc5, inverted & 0x80 | last, op.opcode]);
        } else {
            self.bytes(&[0xc4, inverted | op.map, u8::from(op.is_wide) << 7 | last, op.opcode]);
        }
        self.operands(reg, rm);
    }

    fn operands(&mut self, reg: u8, rm: Rm) {
        let pack = |top: u8, middle: u8, low: u8| top << 6 | (middle & 7) << 3 | low & 7;
        let Mem { base, index, offset } = match rm {
            Rm::Register(number) => return self.byte(pack(0b11, reg, number)),
            Rm::Literal(bits) => {
                let label = self.literal(bits);
                return self.operands(reg, Rm::Code(label));
            }
            Rm::Code(label) => {
                self.byte(pack(0, reg, NO_BASE));
                return self.distance_to(label);
            }
            Rm::Memory(memory) => memory,
        };
        let (mode, offset_size) = match base {
            None => (0, 4),
            Some(base) if offset == 0 && base.0 & 7 != NO_BASE => (0, 0),
            Some(_) if i8::try_from(offset).is_ok() => (1, 1),
            Some(_) => (2, 4),
        };
        match (base, index) {
            (Some(base), None) if base.0 & 7 != ESCAPE => self.byte(pack(mode, reg, base.0)),
            _ => {
                let (index, shift) = index.unwrap_or((RSP, 0));
                self.bytes(&[
                    pack(mode, reg, ESCAPE),
                    pack(shift, index.0, base.map_or(NO_BASE, |base| base.0)),
                ]);
            }
        }
        self.bytes(&offset.to_le_bytes()[..offset_size]);
    }

    /// Ends an instruction with an immediate of `width`, which is 4 bytes at most.
    pub fn immediate(&mut self, width: Width, number: i32) {
        let before = self.mark();
        self.bytes(&number.to_le_bytes()[..1 << width.min(Width::Dword) as usize]);
        let after = self.mark();
        if let Some(reference) = self.references.last_mut().filter(|reference| reference.origin == before) {
            reference.origin = after;
        }
    }
}
