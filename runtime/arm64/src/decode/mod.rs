//! From words to [`Insn`]s, by the encoding groups of Arm's manual. `None` is an encoding that this processor lacks.

mod branch;
mod data;
mod load_store;
mod simd;
mod system;

use crate::Stop;
use crate::insn::{Branch, Condition, Insn};
use crate::registers::Reg;

pub use system::{CACHE_LINE, COUNTER_FREQUENCY};

pub fn decode(bits: u32, pc: u64) -> Insn {
    let word = Word(bits);
    let insn = match word.bits(28, 25) {
        0b1000 | 0b1001 => data::immediate(word, pc),
        0b1010 | 0b1011 => branch::decode(word, pc),
        0b0100 | 0b0110 | 0b1100 | 0b1110 => load_store::decode(word, pc),
        0b0101 | 0b1101 => data::register(word),
        0b0111 | 0b1111 => simd::decode(word).map(Insn::Simd),
        _ => None,
    };
    insn.unwrap_or(Insn::Branch(Branch::Stop(Stop::Undefined(bits))))
}

#[derive(Clone, Copy)]
struct Word(u32);

impl Word {
    #[inline]
    fn bits(self, high: u32, low: u32) -> u32 {
        self.0 << (31 - high) >> (31 - high + low)
    }

    #[inline]
    fn small(self, high: u32, low: u32) -> u8 {
        self.bits(high, low) as u8
    }

    #[inline]
    fn signed(self, high: u32, low: u32) -> i64 {
        ((self.0 << (31 - high)) as i32 >> (31 - high + low)).into()
    }

    #[inline]
    fn bit(self, at: u32) -> bool {
        self.0 >> at & 1 != 0
    }

    fn condition(self, low: u32) -> Condition {
        Condition(self.small(low + 3, low))
    }

    fn vector(self, low: u32) -> u8 {
        self.small(low + 4, low)
    }

    fn reg_or_sp(self, low: u32) -> Reg {
        Reg(self.vector(low))
    }

    fn source(self, low: u32) -> Reg {
        source(self.vector(low))
    }

    fn destination(self, low: u32) -> Reg {
        destination(self.vector(low))
    }
}

fn source(number: u8) -> Reg {
    if number == 31 { Reg::ZERO } else { Reg(number) }
}

fn destination(number: u8) -> Reg {
    if number == 31 { Reg::DISCARD } else { Reg(number) }
}

/// For `?`, where an encoding is allocated only if something holds.
fn require(allocated: bool) -> Option<()> {
    allocated.then_some(())
}
