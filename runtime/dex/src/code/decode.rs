//! Decodes instructions from code units.

use super::{Access, Format, Op, Opcode, Pc, Register};

/// Why code cannot be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("at {pc:#x}: the instruction runs past the end of the code")]
    PastEnd { pc: Pc },
    #[error("at {pc:#x}: {byte:#04x} is not an opcode")]
    UnknownOpcode { pc: Pc, byte: u8 },
    #[error("at {pc:#x}: a payload is where an instruction should be")]
    PayloadAsInstruction { pc: Pc },
    #[error("at {pc:#x}: the target is outside the code")]
    TargetOutside { pc: Pc },
    #[error("at {pc:#x}: the list of arguments is too long")]
    TooManyArguments { pc: Pc },
    #[error("at {pc:#x}: the payload is missing, of the wrong kind or cut short")]
    BadPayload { pc: Pc },
}

/// The argument registers of a call or of `filled-new-array`. Both halves of a wide value are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    List { registers: [u8; 5], count: u8 },
    Range { first: Register, count: u8 },
}

impl Arguments {
    pub fn len(self) -> usize {
        let (Arguments::List { count, .. } | Arguments::Range { count, .. }) = self;
        count.into()
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Register> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |position| match self {
            Arguments::List { registers, .. } => registers[position].into(),
            Arguments::Range { first, .. } => first + position as Register,
        })
    }
}

/// A decoded instruction. [`Op`] says which fields it uses; the others are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub pc: Pc,
    pub opcode: Opcode,
    pub op: Op,
    pub a: Register,
    /// In a `/2addr` form, the same as `a`.
    pub b: Register,
    pub c: Register,
    /// Sign-extended, and already shifted in a `/high16` form.
    pub literal: i64,
    /// An index into the table that [`Op::index_kind`] names.
    pub index: u32,
    /// The prototype index of `invoke-polymorphic`.
    pub proto: u16,
    /// The position of a branch's target or of a payload, counted from the start of the method.
    pub target: Pc,
    pub arguments: Arguments,
}

impl Instruction {
    /// The position just after this instruction.
    pub fn next_pc(&self) -> Pc {
        self.pc + self.opcode.format().units()
    }

    /// `a`, `b` and `c`, each with its use.
    pub fn operands(&self) -> [(Register, Access); 3] {
        let [a, b, c] = self.op.operands();
        [(self.a, a), (self.b, b), (self.c, c)]
    }

    /// The least size of a frame that holds every register named, high halves included.
    pub fn registers_needed(&self) -> u32 {
        let operands = self.operands().into_iter().filter_map(|(register, access)| {
            Some(u32::from(register) + u32::from(access.operand_type()?.width()))
        });
        operands.chain(self.arguments.iter().map(|register| u32::from(register) + 1)).max().unwrap_or(0)
    }
}

/// The code units of one method, as the little-endian bytes of the file.
#[derive(Clone, Copy, Debug)]
pub struct Bytecode<'a> {
    pub(super) units: &'a [[u8; 2]],
}

impl<'a> Bytecode<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Bytecode { units: bytes.as_chunks().0 }
    }

    /// The length in code units.
    pub fn len(self) -> u32 {
        self.units.len() as u32
    }

    pub fn is_empty(self) -> bool {
        self.units.is_empty()
    }

    /// Every instruction in order, reachable or not, but no payload. It ends after an error.
    pub fn instructions(self) -> Instructions<'a> {
        Instructions { code: self, pc: 0 }
    }

    /// The instruction at `pc`. Its target is inside the code; its registers and index are not checked.
    pub fn decode(self, pc: Pc) -> Result<Instruction, DecodeError> {
        use Format::*;
        let rest = self.units.get(pc as usize..).unwrap_or_default();
        let &[byte, high] = rest.first().ok_or(DecodeError::PastEnd { pc })?;
        let opcode = Opcode::from_byte(byte).ok_or(DecodeError::UnknownOpcode { pc, byte })?;
        if self.has_payload_at(pc) {
            return Err(DecodeError::PayloadAsInstruction { pc });
        }
        let (format, op) = (opcode.format(), opcode.op());
        let units = rest.get(..format.units() as usize).ok_or(DecodeError::PastEnd { pc })?;
        let unit = |at: usize| u16::from_le_bytes(units[at]);
        let short = |at: usize| i64::from(unit(at) as i16);
        let word = |at: usize| u32::from(unit(at)) | u32::from(unit(at + 1)) << 16;
        let target = |offset: i64| {
            let target = Pc::try_from(i64::from(pc) + offset).ok();
            target.filter(|&target| target < self.len()).ok_or(DecodeError::TargetOutside { pc })
        };
        let (whole, low_nibble, high_nibble) = (u16::from(high), u16::from(high & 15), u16::from(high >> 4));

        let (a, b, c) = match format {
            F12x if matches!(op, Op::Binary(..)) => (low_nibble, low_nibble, high_nibble),
            F12x | F22t | F22s | F22c => (low_nibble, high_nibble, 0),
            F11n => (low_nibble, 0, 0),
            F11x | F21t | F21s | F21h | F21c | F31i | F31t | F31c | F51l => (whole, 0, 0),
            F22x => (whole, unit(1), 0),
            F22b => (whole, unit(1) & 0xff, 0),
            F23x => (whole, unit(1) & 0xff, unit(1) >> 8),
            F32x => (unit(1), unit(2), 0),
            F10x | F10t | F20t | F30t | F35c | F3rc | F45cc | F4rcc => (0, 0, 0),
        };
        let literal = match format {
            F11n => i64::from(high as i8 >> 4),
            F21s | F22s => short(1),
            F21h => short(1) << if op == Op::Const { 16 } else { 48 },
            F22b => short(1) >> 8,
            F31i => i64::from(word(1) as i32),
            F51l => i64::from(word(1)) | i64::from(word(3)) << 32,
            _ => 0,
        };
        let index = match format {
            F21c | F22c | F35c | F3rc | F45cc | F4rcc => unit(1).into(),
            F31c => word(1),
            _ => 0,
        };
        let target = match format {
            F10t => target((high as i8).into())?,
            F20t | F21t | F22t => target(short(1))?,
            F30t | F31t => target((word(1) as i32).into())?,
            _ => 0,
        };
        let arguments = match format {
            F35c | F45cc if high_nibble <= 5 => {
                let [first, second] = units[2];
                let registers = [first & 15, first >> 4, second & 15, second >> 4, high & 15];
                Arguments::List { registers, count: high >> 4 }
            }
            F3rc | F4rcc if unit(2).checked_add(whole).is_some() => {
                Arguments::Range { first: unit(2), count: high }
            }
            F35c | F45cc | F3rc | F4rcc => return Err(DecodeError::TooManyArguments { pc }),
            _ => Arguments::Range { first: 0, count: 0 },
        };
        let proto = if matches!(format, F45cc | F4rcc) { unit(3) } else { 0 };
        Ok(Instruction { pc, opcode, op, a, b, c, literal, index, proto, target, arguments })
    }
}

/// The instructions of a method, in order.
#[derive(Clone, Debug)]
pub struct Instructions<'a> {
    code: Bytecode<'a>,
    pc: Pc,
}

impl Iterator for Instructions<'_> {
    type Item = Result<Instruction, DecodeError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.code.has_payload_at(self.pc) {
            let pc = self.pc;
            let end = self.code.payload_end(pc);
            self.pc = end.unwrap_or(self.code.len());
            if end.is_none() {
                return Some(Err(DecodeError::BadPayload { pc }));
            }
        }
        let decoded = (self.pc < self.code.len()).then(|| self.code.decode(self.pc))?;
        self.pc = decoded.as_ref().map_or(self.code.len(), Instruction::next_pc);
        Some(decoded)
    }
}
