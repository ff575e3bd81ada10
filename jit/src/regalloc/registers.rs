//! The machine's registers, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use dalvik_abi::calls::{BASE_REGISTER, THREAD_REGISTER};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    General,
    Sse,
}

impl Class {
    pub const ALL: [Self; 2] = [Self::General, Self::Sse];

    /// The registers that variables may be given.
    pub const fn allocatable(self) -> RegisterSet {
        const STACK_POINTER: u8 = 4;
        match self {
            Self::General => {
                RegisterSet(0xffff & !(1 << STACK_POINTER | 1 << BASE_REGISTER | 1 << THREAD_REGISTER))
            }
            Self::Sse => RegisterSet(0xffff_0000 & !(1 << Register::SCRATCH.0 | 1 << Register::PARKING.0)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register(u8);

impl Register {
    pub const COUNT: usize = 32;
    /// Never allocated: free for the length of one move or one instruction.
    pub const SCRATCH: Self = Self::sse(15);
    /// Never allocated: holds one value of a cycle of moves, and is free within an instruction.
    pub const PARKING: Self = Self::sse(14);

    pub const fn general(number: u8) -> Self {
        Self(number)
    }

    pub const fn sse(number: u8) -> Self {
        Self(16 + number)
    }

    /// Its hardware number.
    pub const fn number(self) -> u8 {
        self.0 % 16
    }

    pub const fn class(self) -> Class {
        if self.0 < 16 { Class::General } else { Class::Sse }
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Debug for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.class() == Class::General { "r" } else { "xmm" };
        write!(f, "{prefix}{}", self.number())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct RegisterSet(u32);

impl RegisterSet {
    pub const EMPTY: Self = Self(0);
    pub const ALLOCATABLE: Self = Self(Class::General.allocatable().0 | Class::Sse.allocatable().0);

    pub const fn of(register: Register) -> Self {
        Self(1 << register.0)
    }

    pub const fn contains(self, register: Register) -> bool {
        self.0 & 1 << register.0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn insert(&mut self, register: Register) {
        self.0 |= 1 << register.0;
    }

    pub const fn remove(&mut self, register: Register) {
        self.0 &= !(1 << register.0);
    }

    /// The member with the lowest number, which has the shortest encoding.
    pub fn first(self) -> Option<Register> {
        (self.0 != 0).then(|| Register(self.0.trailing_zeros() as u8))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Register> {
        std::iter::from_fn(move || self.first().inspect(|&register| self.remove(register)))
    }
}

impl FromIterator<Register> for RegisterSet {
    fn from_iter<I: IntoIterator<Item = Register>>(registers: I) -> Self {
        registers.into_iter().fold(Self::EMPTY, |set, register| set | Self::of(register))
    }
}

impl BitOr for RegisterSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for RegisterSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for RegisterSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for RegisterSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for RegisterSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
