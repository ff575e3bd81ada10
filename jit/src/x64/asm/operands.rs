//! Registers, addresses and condition codes, as the hardware has them.

use dalvik_abi::Storage;
use dalvik_abi::calls::{BASE_REGISTER, THREAD_REGISTER};
use dalvik_abi::object::REFERENCE_SHIFT;

use super::Label;
use crate::ir::Type;
use crate::regalloc::Register;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gpr(pub u8);

pub const RAX: Gpr = Gpr(0);
pub const RCX: Gpr = Gpr(1);
pub const RDX: Gpr = Gpr(2);
pub const RSP: Gpr = Gpr(4);
pub const BASE: Gpr = Gpr(BASE_REGISTER);
pub const THREAD: Gpr = Gpr(THREAD_REGISTER);

impl From<Gpr> for Register {
    fn from(gpr: Gpr) -> Self {
        Self::general(gpr.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Xmm(pub u8);

pub const SCRATCH: Xmm = Xmm(Register::SCRATCH.number());

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    Byte,
    Word,
    Dword,
    Qword,
}

impl From<Type> for Width {
    fn from(ty: Type) -> Self {
        if ty.is_wide() { Self::Qword } else { Self::Dword }
    }
}

impl From<Storage> for Width {
    fn from(storage: Storage) -> Self {
        [Self::Byte, Self::Word, Self::Dword, Self::Qword][storage.log2_size() as usize]
    }
}

/// `base + (index << shift) + offset`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mem {
    pub base: Option<Gpr>,
    pub index: Option<(Gpr, u8)>,
    pub offset: i32,
}

impl Mem {
    pub const fn at(base: Gpr, offset: i32) -> Self {
        Self { base: Some(base), index: None, offset }
    }

    pub const fn indexed(base: Gpr, index: Gpr, shift: u8, offset: i32) -> Self {
        Self { base: Some(base), index: Some((index, shift)), offset }
    }

    pub const fn scaled(index: Gpr, shift: u8, offset: i32) -> Self {
        match shift {
            0 => Self::at(index, offset),
            1 => Self::indexed(index, index, 0, offset),
            _ => Self { base: None, index: Some((index, shift)), offset },
        }
    }

    pub const fn thread(offset: i32) -> Self {
        Self::at(THREAD, offset)
    }

    pub const fn field(reference: Gpr, offset: u32) -> Self {
        Self::indexed(BASE, reference, REFERENCE_SHIFT as u8, offset as i32)
    }

    /// At `distance + offset` bytes from the base.
    pub const fn metadata(distance: Gpr, offset: i32) -> Self {
        Self::indexed(BASE, distance, 0, offset)
    }
}

/// What the ModRM byte can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rm {
    /// General or SSE, as the instruction has it.
    Register(u8),
    Memory(Mem),
    /// These bits, twice over, in 16 aligned bytes after the code.
    Literal(u64),
    Code(Label),
}

impl From<Gpr> for Rm {
    fn from(gpr: Gpr) -> Self {
        Self::Register(gpr.0)
    }
}

impl From<Xmm> for Rm {
    fn from(xmm: Xmm) -> Self {
        Self::Register(xmm.0)
    }
}

impl From<Mem> for Rm {
    fn from(memory: Mem) -> Self {
        Self::Memory(memory)
    }
}

/// An [`Rm`], or an immediate that is sign-extended to the instruction's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rmi {
    Rm(Rm),
    Immediate(i32),
}

impl<T: Into<Rm>> From<T> for Rmi {
    fn from(rm: T) -> Self {
        Self::Rm(rm.into())
    }
}

impl From<i32> for Rmi {
    fn from(number: i32) -> Self {
        Self::Immediate(number)
    }
}

/// A condition code. Each is next to its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cc(pub(super) u8);

impl Cc {
    pub const OVERFLOW: Self = Self(0);
    pub const BELOW: Self = Self(2);
    pub const ABOVE_OR_EQUAL: Self = Self(3);
    pub const EQUAL: Self = Self(4);
    pub const NOT_EQUAL: Self = Self(5);
    pub const BELOW_OR_EQUAL: Self = Self(6);
    pub const ABOVE: Self = Self(7);
    pub const SIGN: Self = Self(8);
    pub const PARITY: Self = Self(10);
    pub const LESS: Self = Self(12);
    pub const GREATER_OR_EQUAL: Self = Self(13);
    pub const LESS_OR_EQUAL: Self = Self(14);
    pub const GREATER: Self = Self(15);

    pub const fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }
}
