//! An x86-64 assembler whose opcodes are values, so that the emitter can pick them from tables.

pub type Gpr = u8;
pub type Xmm = u8;

pub const RAX: Gpr = 0;
pub const RCX: Gpr = 1;
pub const RDX: Gpr = 2;
pub const RBX: Gpr = 3;
pub const RSP: Gpr = 4;
pub const RBP: Gpr = 5;
pub const RSI: Gpr = 6;
pub const RDI: Gpr = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label(usize);

/// The operand that may be in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rm {
    Reg(u8),
    Based(Gpr, i32),
    /// A base, an index that is shifted left, and a displacement.
    Indexed(Gpr, Gpr, u8, i32),
    At(Label),
}

/// The conditions of `jcc`, `setcc` and `cmovcc`. The lowest bit negates.
pub mod cc {
    pub const OVERFLOW: u8 = 0;
    pub const BELOW: u8 = 2;
    pub const NOT_BELOW: u8 = 3;
    pub const ZERO: u8 = 4;
    pub const NOT_ZERO: u8 = 5;
    pub const NOT_ABOVE: u8 = 6;
    pub const ABOVE: u8 = 7;
    pub const SIGN: u8 = 8;
    pub const PARITY: u8 = 10;
    pub const NOT_LESS: u8 = 13;
    pub const GREATER: u8 = 15;
}

#[derive(Clone, Copy)]
pub struct Opcode {
    /// None, 66, F3 or F2, numbered as VEX does.
    pub prefix: u8,
    /// None, 0F, 0F 38 or 0F 3A.
    pub map: u8,
    pub code: u8,
    pub wide: bool,
    /// Whether a register operand is a byte, which takes a REX prefix to be `sil` and not `dh`.
    pub bytes: bool,
}

impl Opcode {
    pub const fn new(prefix: u8, map: u8, code: u8) -> Opcode {
        Opcode { prefix, map, code, wide: false, bytes: false }
    }

    pub const fn wide(self, wide: bool) -> Opcode {
        Opcode { wide, ..self }
    }

    pub const fn on_bytes(self) -> Opcode {
        Opcode { bytes: true, ..self }
    }

    /// The neighbour in a family: another condition or operation.
    pub const fn plus(self, offset: u8) -> Opcode {
        Opcode { code: self.code + offset, ..self }
    }
}

pub struct Assembler {
    code: Vec<u8>,
    /// The address at which the code is to run.
    origin: usize,
    labels: Vec<Option<usize>>,
    /// Each 32-bit distance that is still to be filled in: where it is, and where its instruction ends.
    fixups: Vec<(usize, usize, Label)>,
}

impl Assembler {
    pub fn new(origin: usize) -> Assembler {
        Assembler { code: Vec::with_capacity(4096), origin, labels: Vec::new(), fixups: Vec::new() }
    }

    pub fn address(&self) -> usize {
        self.origin + self.code.len()
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() - 1)
    }

    /// A label for something outside this code, and within 2 GiB of it.
    pub fn label_at(&mut self, address: usize) -> Label {
        self.labels.push(Some(address));
        Label(self.labels.len() - 1)
    }

    pub fn bind(&mut self, label: Label) {
        self.labels[label.0] = Some(self.address());
    }

    pub fn finish(mut self) -> Vec<u8> {
        for (at, end, label) in self.fixups {
            let distance =
                self.labels[label.0].expect("every label is bound") as i64 - (self.origin + end) as i64;
            let distance = i32::try_from(distance).expect("a label is within reach");
            self.code[at..at + 4].copy_from_slice(&distance.to_le_bytes());
        }
        self.code
    }

    pub fn raw(&mut self, bytes: &[u8]) {
        self.code.extend_from_slice(bytes);
    }

    /// Pads with `int3`.
    pub fn align(&mut self, alignment: usize) {
        self.code.resize(self.address().next_multiple_of(alignment) - self.origin, 0xcc);
    }

    pub fn op(&mut self, opcode: Opcode, reg: u8, rm: Rm) {
        self.op_with(opcode, reg, rm, &[]);
    }

    /// `reg` is a register, or the digit that extends the opcode.
    pub fn op_with(&mut self, opcode: Opcode, reg: u8, rm: Rm, immediate: &[u8]) {
        if opcode.prefix != 0 {
            self.code.push([0x66, 0xf3, 0xf2][usize::from(opcode.prefix - 1)]);
        }
        let rex = u8::from(opcode.wide) << 3 | high_bits(reg, rm);
        if rex != 0 || opcode.bytes {
            self.code.push(0x40 | rex);
        }
        self.raw([&[][..], &[0x0f], &[0x0f, 0x38], &[0x0f, 0x3a]][usize::from(opcode.map)]);
        self.operands(opcode.code, reg, rm, immediate);
    }

    /// An instruction with a VEX prefix, on 128 bits. `first` is 0 where there is no such operand.
    pub fn vex(&mut self, opcode: Opcode, reg: u8, first: u8, rm: Rm, immediate: &[u8]) {
        let (high, last) = (high_bits(reg, rm), (!first & 15) << 3 | opcode.prefix);
        if high & 3 == 0 && opcode.map == 1 && !opcode.wide {
            self.raw(&[0xc5, (!high & 4) << 5 | last]);
        } else {
            self.raw(&[0xc4, !high << 5 | opcode.map, u8::from(opcode.wide) << 7 | last]);
        }
        self.operands(opcode.code, reg, rm, immediate);
    }

    /// An instruction that has its register in its opcode's low bits.
    pub fn short(&mut self, opcode: Opcode, reg: Gpr) {
        if opcode.wide || reg >= 8 {
            self.code.push(0x40 | u8::from(opcode.wide) << 3 | reg >> 3);
        }
        if opcode.map == 1 {
            self.code.push(0x0f);
        }
        self.code.push(opcode.code | reg & 7);
    }

    pub fn jump(&mut self, target: Label) {
        self.code.push(0xe9);
        self.distance(target, 0);
    }

    pub fn jump_if(&mut self, condition: u8, target: Label) {
        self.raw(&[0x0f, 0x80 | condition]);
        self.distance(target, 0);
    }

    pub fn call(&mut self, target: Label) {
        self.code.push(0xe8);
        self.distance(target, 0);
    }

    fn distance(&mut self, target: Label, trailing: usize) {
        self.fixups.push((self.code.len(), self.code.len() + 4 + trailing, target));
        self.raw(&[0; 4]);
    }

    fn operands(&mut self, code: u8, reg: u8, rm: Rm, immediate: &[u8]) {
        let reg = (reg & 7) << 3;
        self.code.push(code);
        match rm {
            Rm::Reg(other) => self.code.push(0xc0 | reg | other & 7),
            Rm::At(label) => {
                self.code.push(reg | 5);
                self.distance(label, immediate.len());
            }
            Rm::Based(base, offset) => self.memory(reg, base, (base & 7 == RSP).then_some(RSP << 3), offset),
            Rm::Indexed(base, index, shift, offset) => {
                self.memory(reg, base, Some(shift << 6 | (index & 7) << 3), offset)
            }
        }
        self.raw(immediate);
    }

    fn memory(&mut self, reg: u8, base: Gpr, scaled_index: Option<u8>, offset: i32) {
        let (mode, len) = match offset {
            0 if base & 7 != RBP => (0, 0),
            -128..128 => (0x40, 1),
            _ => (0x80, 4),
        };
        match scaled_index {
            Some(index) => self.raw(&[mode | reg | 4, index | base & 7]),
            None => self.code.push(mode | reg | base & 7),
        }
        self.raw(&offset.to_le_bytes()[..len]);
    }
}

/// R, X and B.
fn high_bits(reg: u8, rm: Rm) -> u8 {
    reg >> 3 << 2
        | match rm {
            Rm::Reg(base) | Rm::Based(base, _) => base >> 3,
            Rm::Indexed(base, index, ..) => index >> 3 << 1 | base >> 3,
            Rm::At(_) => 0,
        }
}
