//! Decoded instructions, which the interpreter and the compiler both read.
//!
//! `d` is a destination, and `n`, `m` and `a` are sources, as in Arm's manual. `wide` chooses 64 bits over 32, and a
//! `size` is the logarithm of a number of bytes.

mod simd;

pub use simd::*;

use crate::Stop;
use crate::registers::{Flags, Reg};

#[derive(Clone, Copy, Debug)]
pub enum Insn {
    Nop,
    Constant {
        d: Reg,
        value: u64,
    },
    /// `movk`
    InsertConstant {
        wide: bool,
        d: Reg,
        shift: u8,
        value: u16,
    },
    Alu {
        op: AluOp,
        sets_flags: bool,
        wide: bool,
        d: Reg,
        n: Reg,
        m: Operand,
    },
    WithCarry {
        subtract: bool,
        sets_flags: bool,
        wide: bool,
        d: Reg,
        n: Reg,
        m: Reg,
    },
    /// Moves `len` bits from bit `from` of `n` to bit `to` of `d`.
    Bitfield {
        fill: Fill,
        wide: bool,
        d: Reg,
        n: Reg,
        from: u8,
        to: u8,
        len: u8,
    },
    /// `n:m`, shifted right.
    Extract {
        wide: bool,
        d: Reg,
        n: Reg,
        m: Reg,
        shift: u8,
    },
    /// `n` if the condition holds, and else `m`, which may be inverted and then incremented.
    Select {
        condition: Condition,
        wide: bool,
        d: Reg,
        n: Reg,
        m: Reg,
        invert: bool,
        increment: bool,
    },
    CompareIf {
        condition: Condition,
        subtract: bool,
        wide: bool,
        n: Reg,
        m: Operand,
        otherwise: Flags,
    },
    Unary {
        op: UnaryOp,
        wide: bool,
        d: Reg,
        n: Reg,
    },
    Binary {
        op: BinaryOp,
        wide: bool,
        d: Reg,
        n: Reg,
        m: Reg,
    },
    /// `a ± n * m`, where the factors may be extended from 32 bits.
    MultiplyAdd {
        subtract: bool,
        wide: bool,
        factors: Extend,
        d: Reg,
        n: Reg,
        m: Reg,
        a: Reg,
    },
    Transfer(Transfer),
    Structure(Structure),
    Atomic(Atomic),
    System(System),
    Simd(Simd),
    Branch(Branch),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AluOp {
    Add,
    Sub,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Value(i64),
    Reg(Reg),
    Shifted { m: Reg, shift: Shift, amount: u8, invert: bool },
    Extended { m: Reg, extend: Extend, amount: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    Left,
    Right,
    RightSigned,
    Rotate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extend {
    pub signed: bool,
    pub size: u8,
}

impl Extend {
    #[inline(always)]
    pub fn apply(self, value: u64) -> u64 {
        let unused = 64 - (8 << self.size);
        if self.signed { ((value << unused) as i64 >> unused) as u64 } else { value << unused >> unused }
    }
}

/// What surrounds a bit field in its destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Zeros,
    Sign,
    Kept,
}

#[derive(Clone, Copy, Debug)]
pub enum UnaryOp {
    ReverseBits,
    /// Within each part of this size.
    ReverseBytes(u8),
    LeadingZeros,
    LeadingSigns,
}

#[derive(Clone, Copy, Debug)]
pub enum BinaryOp {
    Divide { signed: bool },
    MultiplyHigh { signed: bool },
    Shift(Shift),
    Crc { castagnoli: bool, size: u8 },
}

/// The four bits of `eq`, `ne`, `cs` and so on. The lowest negates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition(pub u8);

impl Condition {
    pub const ALWAYS: Condition = Condition(14);

    pub fn is_always(self) -> bool {
        self.0 >= 14
    }

    #[inline]
    pub fn holds(self, flags: Flags) -> bool {
        let [n, z, c, v] = [8, 4, 2, 1].map(|bit| flags.nzcv() & bit != 0);
        let holds = match self.0 >> 1 {
            0 => z,
            1 => c,
            2 => n,
            3 => v,
            4 => c && !z,
            5 => n == v,
            6 => n == v && !z,
            _ => return true,
        };
        holds != (self.0 & 1 != 0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub base: Reg,
    pub offset: Operand,
    pub indexing: Indexing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indexing {
    /// The base stays as it is.
    Offset,
    /// The base becomes the sum, which is the address.
    Before,
    /// The base is the address, and then becomes the sum.
    After,
}

/// A load or a store of whole registers, each of `size`, that are adjacent in memory.
#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    pub kind: TransferKind,
    pub size: u8,
    pub count: u8,
    /// The numbers of vector registers, or of [`Reg`]s.
    pub registers: [u8; 4],
    pub address: Address,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransferKind {
    Load,
    LoadSigned {
        wide: bool,
    },
    LoadVector,
    Store,
    /// Also ordered before any later load that acquires.
    StoreRelease,
    StoreVector,
}

impl Transfer {
    pub fn is_load(&self) -> bool {
        matches!(self.kind, TransferKind::Load | TransferKind::LoadSigned { .. } | TransferKind::LoadVector)
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.kind, TransferKind::LoadVector | TransferKind::StoreVector)
    }

    pub fn bytes(&self) -> u64 {
        u64::from(self.count) << self.size
    }

    pub fn registers(&self) -> &[u8] {
        &self.registers[..usize::from(self.count)]
    }
}

/// A load or a store of structures with `count` members, each of which has a vector register, from `first` on.
#[derive(Clone, Copy, Debug)]
pub struct Structure {
    pub load: bool,
    pub size: u8,
    pub count: u8,
    pub first: u8,
    pub layout: Layout,
    pub address: Address,
}

#[derive(Clone, Copy, Debug)]
pub enum Layout {
    /// A structure for each lane.
    Interleaved { lanes: u8 },
    /// One structure, in this lane.
    Lane(u8),
    /// One structure, copied to each lane.
    Replicated { lanes: u8 },
}

impl Structure {
    pub fn bytes(&self) -> u64 {
        let structures = if let Layout::Interleaved { lanes } = self.layout { lanes } else { 1 };
        u64::from(structures * self.count) << self.size
    }

    pub fn register(&self, member: u8) -> u8 {
        (self.first + member) % 32
    }
}

/// An access to the address in `n`. Each list has one register of `size`, or with `pair`, two.
#[derive(Clone, Copy, Debug)]
pub struct Atomic {
    pub op: AtomicOp,
    pub size: u8,
    pub pair: bool,
    pub n: Reg,
    /// Where the value that was in memory goes.
    pub old: [Reg; 2],
    pub operand: [Reg; 2],
}

#[derive(Clone, Copy, Debug)]
pub enum AtomicOp {
    LoadExclusive,
    StoreExclusive { status: Reg },
    CompareAndSwap { expected: [Reg; 2] },
    Swap,
    Add,
    Clear,
    Xor,
    Set,
    Max { signed: bool },
    Min { signed: bool },
}

#[derive(Clone, Copy, Debug)]
pub enum System {
    Read(SystemRegister, Reg),
    Write(SystemRegister, Reg),
    ReadCounter(Reg),
    /// Orders earlier stores before later loads. The host keeps every other order by itself.
    Fence,
    ClearExclusive,
    ZeroCacheLine(Reg),
    InvalidateCodeLine(Reg),
}

#[derive(Clone, Copy, Debug)]
pub enum SystemRegister {
    Nzcv,
    Fpcr,
    Fpsr,
    ThreadPointer,
}

/// What ends a block.
#[derive(Clone, Copy, Debug)]
pub enum Branch {
    Direct {
        target: u64,
        link: bool,
    },
    Indirect {
        n: Reg,
        link: bool,
    },
    If {
        test: Test,
        target: u64,
    },
    /// `isb`: what follows must be fetched afresh.
    Synchronize,
    Stop(Stop),
}

#[derive(Clone, Copy, Debug)]
pub enum Test {
    Flags(Condition),
    /// Whether any bit of `mask` is set in `n` is `set`.
    Bits {
        n: Reg,
        mask: u64,
        set: bool,
    },
}

/// The bits of a register that an operation uses.
#[inline(always)]
pub fn width_mask(wide: bool) -> u64 {
    if wide { u64::MAX } else { u32::MAX.into() }
}

#[inline(always)]
pub fn width_bits(wide: bool) -> u8 {
    if wide { 64 } else { 32 }
}

/// From 1 to 64 low bits.
#[inline(always)]
pub fn ones(count: u8) -> u64 {
    u64::MAX >> (64 - count)
}

/// The low lane of `value`, in every lane of 64 bits.
#[inline]
pub fn repeat(value: u64, size: u8) -> u64 {
    let mask = ones(8 << size);
    (value & mask) * (u64::MAX / mask)
}
