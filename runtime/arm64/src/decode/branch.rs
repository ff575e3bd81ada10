//! Branches and exceptions.

use super::{Word, require, system};
use crate::Stop;
use crate::insn::{Branch, Insn, Test, width_mask};
use crate::registers::Reg;

pub fn decode(word: Word, pc: u64) -> Option<Insn> {
    let relative = |high, low| pc.wrapping_add_signed(word.signed(high, low) * 4);
    let bits = |mask| Test::Bits { n: word.source(0), mask, set: word.bit(24) };
    let branch = match (word.bits(31, 29), word.bits(25, 24)) {
        (0b000 | 0b100, _) => Branch::Direct { target: relative(25, 0), link: word.bit(31) },
        (0b001 | 0b101, 0 | 1) => {
            Branch::If { test: bits(width_mask(word.bit(31))), target: relative(23, 5) }
        }
        (0b001 | 0b101, _) => {
            let bit = word.bits(31, 31) << 5 | word.bits(23, 19);
            Branch::If { test: bits(1 << bit), target: relative(18, 5) }
        }
        (0b010, 0) if !word.bit(4) => match word.condition(0) {
            always if always.is_always() => Branch::Direct { target: relative(23, 5), link: false },
            condition => Branch::If { test: Test::Flags(condition), target: relative(23, 5) },
        },
        (0b110, 0) => match (word.bits(23, 21), word.bits(4, 0)) {
            (0, 1) => Branch::Stop(Stop::Syscall(word.bits(20, 5) as u16)),
            (1, 0) => Branch::Stop(Stop::Breakpoint(word.bits(20, 5) as u16)),
            _ => return None,
        },
        (0b110, 1) => return system::decode(word),
        (0b110, _) => indirect(word)?,
        _ => return None,
    };
    Some(Insn::Branch(branch))
}

/// No pointer is ever signed, so the forms that authenticate are the plain ones.
fn indirect(word: Word) -> Option<Branch> {
    require(word.bits(20, 16) == 31)?;
    let (n, modifier) = (word.source(5), word.bits(4, 0));
    let n = match (word.bits(24, 21), word.bits(15, 10), modifier) {
        (0..=2, 0, 0) | (0 | 1, 2 | 3, 31) | (8 | 9, 2 | 3, _) => n,
        (2, 2 | 3, 31) if n == Reg::ZERO => Reg::LINK,
        _ => return None,
    };
    Some(Branch::Indirect { n, link: word.bit(21) })
}
