//! The state of a thread that its code can see.

use crate::float::{control, status};
use crate::interpret::Monitor;

/// A general register as the decoder names it: 0 to 30, or one of the three meanings of 31.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reg(pub u8);

impl Reg {
    pub const LINK: Reg = Reg(30);
    pub const SP: Reg = Reg(31);
    /// The zero register as a source. Nothing writes it.
    pub const ZERO: Reg = Reg(32);
    /// The zero register as a destination. Nothing reads it.
    pub const DISCARD: Reg = Reg(33);
    pub const COUNT: usize = 34;
}

/// N, Z, C and V, where x86's `lahf` and `seto al` leave them after a subtraction: so the carry is inverted.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Flags(u16);

impl Flags {
    pub const NEGATIVE: u16 = 1 << 15;
    pub const ZERO: u16 = 1 << 14;
    pub const BORROW: u16 = 1 << 8;
    pub const OVERFLOW: u16 = 1;

    pub fn new(negative: bool, zero: bool, carry: bool, overflow: bool) -> Flags {
        let bit = |set: bool, bit: u16| u16::from(set) * bit;
        Flags(
            bit(negative, Self::NEGATIVE)
                | bit(zero, Self::ZERO)
                | bit(!carry, Self::BORROW)
                | bit(overflow, Self::OVERFLOW),
        )
    }

    /// From four bits, of which N is the highest.
    pub fn from_nzcv(nzcv: u8) -> Flags {
        Flags::new(nzcv & 8 != 0, nzcv & 4 != 0, nzcv & 2 != 0, nzcv & 1 != 0)
    }

    pub fn nzcv(self) -> u8 {
        let bit = |bit: u16| u8::from(self.0 & bit != 0);
        bit(Self::NEGATIVE) << 3 | bit(Self::ZERO) << 2 | u8::from(self.carry()) << 1 | bit(Self::OVERFLOW)
    }

    pub fn carry(self) -> bool {
        self.0 & Self::BORROW == 0
    }

    pub fn bits(self) -> u16 {
        self.0
    }
}

/// A thread's registers. Clone them to keep them across a nested call or a signal handler.
#[derive(Clone, Debug)]
#[repr(C, align(16))]
pub struct Registers {
    pub(crate) general: [u64; Reg::COUNT],
    pub(crate) flags: Flags,
    /// Whether the host's arithmetic serves: it rounds as FPCR asks, and an inexact result would be no news.
    pub(crate) plain_float: bool,
    pub(crate) fpcr: u32,
    fpsr: u32,
    /// Compiled code gathers here the lanes that have saturated. Any bit of it stands for FPSR's QC.
    pub(crate) saturated: u128,
    pub(crate) monitor: Monitor,
    pub pc: u64,
    /// `TPIDR_EL0`, the thread pointer.
    pub tpidr: u64,
    /// `v0` to `v31`. A `float` or a `double` is the low bits of one.
    pub v: [u128; 32],
}

impl Default for Registers {
    fn default() -> Registers {
        Registers {
            general: [0; Reg::COUNT],
            flags: Flags::from_nzcv(0),
            plain_float: false,
            fpcr: 0,
            fpsr: 0,
            saturated: 0,
            monitor: Monitor::default(),
            pc: 0,
            tpidr: 0,
            v: [0; 32],
        }
    }
}

impl Registers {
    /// `x0` to `x30`.
    #[inline]
    pub fn x(&self, number: usize) -> u64 {
        self.general[..31][number]
    }

    #[inline]
    pub fn set_x(&mut self, number: usize, value: u64) {
        self.general[..31][number] = value;
    }

    #[inline]
    pub fn sp(&self) -> u64 {
        self.get(Reg::SP)
    }

    #[inline]
    pub fn set_sp(&mut self, value: u64) {
        self.set(Reg::SP, value);
    }

    /// Does what `ret` does, as a host function must when it is done.
    #[inline]
    pub fn return_to_caller(&mut self) {
        self.pc = self.get(Reg::LINK);
    }

    /// The condition flags, in bits 31 to 28.
    pub fn nzcv(&self) -> u32 {
        u32::from(self.flags.nzcv()) << 28
    }

    pub fn set_nzcv(&mut self, value: u32) {
        self.flags = Flags::from_nzcv((value >> 28) as u8);
    }

    pub fn fpcr(&self) -> u32 {
        self.fpcr
    }

    /// Keeps AHP, DN, FZ, RMode and FZ16. As on phones, no exception can be made to trap.
    pub fn set_fpcr(&mut self, value: u32) {
        self.fpcr = value & 0x07c8_0000;
        self.raise(0);
    }

    pub fn fpsr(&self) -> u32 {
        self.fpsr | if self.saturated == 0 { 0 } else { status::SATURATED }
    }

    /// Keeps QC and the cumulative exceptions.
    pub fn set_fpsr(&mut self, value: u32) {
        (self.fpsr, self.saturated) = (0, 0);
        self.raise(value & 0x0800_009f);
    }

    #[inline]
    pub(crate) fn raise(&mut self, exceptions: u32) {
        self.fpsr |= exceptions;
        self.plain_float =
            self.fpsr & status::INEXACT != 0 && self.fpcr & (control::FLUSH | control::ROUNDING) == 0;
    }

    #[inline(always)]
    pub(crate) fn get(&self, reg: Reg) -> u64 {
        self.general[usize::from(reg.0)]
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, reg: Reg, value: u64) {
        self.general[usize::from(reg.0)] = value;
    }
}
