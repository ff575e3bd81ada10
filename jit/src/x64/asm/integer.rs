//! The instructions of the general registers.

use dalvik_abi::Storage;

use super::encoding::is_new_byte_register;
use super::{Assembler, Cc, Gpr, Mem, Rm, Rmi, Width};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alu {
    Add = 0,
    Or = 1,
    SubWithBorrow = 3,
    And = 4,
    Sub = 5,
    Xor = 6,
    Cmp = 7,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    RotateRight = 1,
    Left = 4,
    LogicalRight = 5,
    ArithmeticRight = 7,
}

/// The instructions with one operand. The last three work on `rdx:rax`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Single {
    Not = 2,
    Negate = 3,
    WideMultiply = 5,
    UnsignedDivide = 6,
    Divide = 7,
}

/// Most opcodes come in pairs, the first of which works on bytes.
fn sized(opcode: u8, width: Width) -> u8 {
    opcode | u8::from(width != Width::Byte)
}

fn fits_a_byte(number: i32) -> bool {
    i8::try_from(number).is_ok()
}

impl Assembler {
    /// Leaves the flags alone. A move of a register to itself is left out, so it clears no upper half.
    pub fn mov(&mut self, width: Width, to: Gpr, from: impl Into<Rmi>) {
        match from.into() {
            Rmi::Rm(from) if from == to.into() => {}
            Rmi::Rm(from) => self.encode(width, &[sized(0x8a, width)], to.0, from),
            Rmi::Immediate(number) if number < 0 && width == Width::Qword => self.store(width, to, number),
            Rmi::Immediate(number) => {
                self.encode_short(Width::Dword, &[], 0xb8, to);
                self.immediate(Width::Dword, number);
            }
        }
    }

    /// The shortest way to set all 64 bits, which may change the flags.
    pub fn mov_bits(&mut self, to: Gpr, bits: u64) {
        if bits == 0 {
            self.alu(Alu::Xor, Width::Dword, to, to);
        } else if let Ok(low) = u32::try_from(bits) {
            self.mov(Width::Dword, to, low as i32);
        } else if let Ok(negative) = i32::try_from(bits as i64) {
            self.mov(Width::Qword, to, negative);
        } else {
            self.encode_short(Width::Qword, &[], 0xb8, to);
            self.bytes(&bits.to_le_bytes());
        }
    }

    pub fn store(&mut self, width: Width, to: impl Into<Rm>, from: impl Into<Rmi>) {
        match from.into() {
            Rmi::Rm(Rm::Register(from)) => self.encode(width, &[sized(0x88, width)], from, to.into()),
            Rmi::Rm(_) => unreachable!("there is no move from memory to memory"),
            Rmi::Immediate(number) => {
                self.encode(width, &[sized(0xc6, width)], 0, to.into());
                self.immediate(width, number);
            }
        }
    }

    /// Reads `storage`, extends it to an `int` if it is narrower, and clears what is above that.
    pub fn extend(&mut self, storage: Storage, to: Gpr, from: impl Into<Rm>) {
        let from = from.into();
        let opcode = match storage {
            Storage::Boolean => 0xb6,
            Storage::Char => 0xb7,
            Storage::Byte => 0xbe,
            Storage::Short => 0xbf,
            _ => return self.encode(storage.into(), &[0x8b], to.0, from),
        };
        let needs_rex = storage.size() == 1 && is_new_byte_register(from);
        self.encode_with(Width::Dword, needs_rex, &[0x0f, opcode], to.0, from);
    }

    pub fn movsxd(&mut self, to: Gpr, from: impl Into<Rm>) {
        self.encode(Width::Qword, &[0x63], to.0, from.into());
    }

    pub fn lea(&mut self, width: Width, to: Gpr, address: impl Into<Rm>) {
        self.encode(width, &[0x8d], to.0, address.into());
    }

    pub fn alu(&mut self, op: Alu, width: Width, left: impl Into<Rm>, right: impl Into<Rmi>) {
        let row = (op as u8) << 3;
        match (left.into(), right.into()) {
            (left, Rmi::Immediate(number)) if fits_a_byte(number) && width != Width::Byte => {
                self.encode(width, &[0x83], op as u8, left);
                self.immediate(Width::Byte, number);
            }
            (left, Rmi::Immediate(number)) => {
                self.encode(width, &[sized(0x80, width)], op as u8, left);
                self.immediate(width, number);
            }
            (Rm::Register(left), Rmi::Rm(right)) => self.encode(width, &[sized(row | 2, width)], left, right),
            (left, Rmi::Rm(Rm::Register(right))) => self.encode(width, &[sized(row, width)], right, left),
            _ => unreachable!("an instruction has one memory operand at most"),
        }
    }

    pub fn cmp(&mut self, width: Width, left: impl Into<Rm>, right: impl Into<Rmi>) {
        match (left.into(), right.into()) {
            (left @ Rm::Register(_), Rmi::Immediate(0)) => self.test(width, left, left),
            (left, right) => self.alu(Alu::Cmp, width, left, right),
        }
    }

    pub fn test(&mut self, width: Width, left: impl Into<Rm>, right: impl Into<Rmi>) {
        match right.into() {
            Rmi::Rm(Rm::Register(right)) => self.encode(width, &[sized(0x84, width)], right, left.into()),
            Rmi::Rm(_) => unreachable!("the memory operand of `test` is its first"),
            Rmi::Immediate(mask) => {
                let width = if (0..0x80).contains(&mask) { Width::Byte } else { width };
                self.encode(width, &[sized(0xf6, width)], 0, left.into());
                self.immediate(width, mask);
            }
        }
    }

    pub fn single(&mut self, op: Single, width: Width, operand: impl Into<Rm>) {
        self.encode(width, &[sized(0xf6, width)], op as u8, operand.into());
    }

    pub fn increment(&mut self, width: Width, operand: impl Into<Rm>) {
        self.encode(width, &[sized(0xfe, width)], 0, operand.into());
    }

    pub fn imul(&mut self, width: Width, left: Gpr, right: impl Into<Rm>) {
        self.encode(width, &[0x0f, 0xaf], left.0, right.into());
    }

    pub fn imul_by(&mut self, width: Width, to: Gpr, from: impl Into<Rm>, factor: i32) {
        let (opcode, size) = if fits_a_byte(factor) { (0x6b, Width::Byte) } else { (0x69, width) };
        self.encode(width, &[opcode], to.0, from.into());
        self.immediate(size, factor);
    }

    pub fn shift(&mut self, op: Shift, width: Width, operand: impl Into<Rm>, distance: u8) {
        self.encode(width, &[if distance == 1 { 0xd1 } else { 0xc1 }], op as u8, operand.into());
        if distance != 1 {
            self.immediate(Width::Byte, distance.into());
        }
    }

    pub fn shift_by_cl(&mut self, op: Shift, width: Width, register: Gpr) {
        self.encode(width, &[0xd3], op as u8, register.into());
    }

    pub fn cmov(&mut self, condition: Cc, width: Width, to: Gpr, from: impl Into<Rm>) {
        self.encode(width, &[0x0f, 0x40 | condition.0], to.0, from.into());
    }

    /// Writes only the low byte.
    pub fn set(&mut self, condition: Cc, to: Gpr) {
        self.encode(Width::Byte, &[0x0f, 0x90 | condition.0], 0, to.into());
    }

    pub fn bswap(&mut self, width: Width, register: Gpr) {
        self.encode_short(width, &[0x0f], 0xc8, register);
    }

    pub fn xchg(&mut self, width: Width, left: impl Into<Rm>, right: Gpr) {
        self.encode(width, &[sized(0x86, width)], right.0, left.into());
    }

    /// Makes the next instruction atomic.
    pub fn lock(&mut self) -> &mut Self {
        self.byte(0xf0);
        self
    }

    /// Like [`Self::lock`], but a thread that is alone in its VM jumps over the prefix. It changes the flags.
    pub fn lock_unless_alone(&mut self) -> &mut Self {
        self.cmp(Width::Byte, Mem::thread(dalvik_abi::thread::offsets::IS_ALONE), 0);
        self.bytes(&[0x70 | Cc::NOT_EQUAL.0, 1]);
        self.lock()
    }

    pub fn cmpxchg(&mut self, width: Width, memory: Mem, new: Gpr) {
        self.encode(width, &[0x0f, sized(0xb0, width)], new.0, memory.into());
    }

    pub fn xadd(&mut self, width: Width, memory: Mem, register: Gpr) {
        self.encode(width, &[0x0f, sized(0xc0, width)], register.0, memory.into());
    }

    /// Sets a bit, and leaves its old value in the carry flag.
    pub fn bts(&mut self, width: Width, memory: Mem, bit: u8) {
        self.encode(width, &[0x0f, 0xba], 5, memory.into());
        self.immediate(Width::Byte, bit.into());
    }

    /// Asks for a line to be brought as far as the second-level cache.
    pub fn prefetch(&mut self, memory: Mem) {
        self.encode(Width::Dword, &[0x0f, 0x18], 2, memory.into());
    }

    pub fn call_indirect(&mut self, target: impl Into<Rm>) {
        self.encode(Width::Dword, &[0xff], 2, target.into());
    }

    pub fn jump_indirect(&mut self, target: impl Into<Rm>) {
        self.encode(Width::Dword, &[0xff], 4, target.into());
    }
}
