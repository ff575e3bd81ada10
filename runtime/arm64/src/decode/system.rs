//! Hints, barriers, cache maintenance, and the system registers that Linux lets a program reach.

use super::{Word, require};
use crate::insn::{Branch, Insn, System, SystemRegister};

pub const CACHE_LINE: u64 = 64;
/// Of `CNTVCT_EL0`, in hertz: that of most phones.
pub const COUNTER_FREQUENCY: u64 = 19_200_000;

/// `op0`, `op1`, `CRn`, `CRm` and `op2`.
type Name = (u32, u32, u32, u32, u32);

pub fn decode(word: Word) -> Option<Insn> {
    require(word.bits(23, 22) == 0)?;
    let name = (word.bits(20, 19), word.bits(18, 16), word.bits(15, 12), word.bits(11, 8), word.bits(7, 5));
    if word.bit(21) {
        let d = word.destination(0);
        return Some(match name {
            (3, 3, 14, 0, 2) => Insn::System(System::ReadCounter(d)),
            _ => match writable(name) {
                Some(register) => Insn::System(System::Read(register, d)),
                None => Insn::Constant { d, value: constant(name)? },
            },
        });
    }
    let no_operand = word.bits(4, 0) == 31;
    let system = match name {
        // Pointer authentication and branch targets are among the hints.
        (0, 3, 2, _, _) if no_operand => return Some(Insn::Nop),
        (0, 3, 3, _, 2) if no_operand => System::ClearExclusive,
        (0, 3, 3, kind, 4 | 5) if no_operand && matches!(kind & 3, 1 | 2) => return Some(Insn::Nop),
        (0, 3, 3, _, 4 | 5) if no_operand => System::Fence,
        (0, 3, 3, _, 6) if no_operand => return Some(Insn::Branch(Branch::Synchronize)),
        (1, 3, 7, 4, 1) => System::ZeroCacheLine(word.source(0)),
        (1, 3, 7, 5, 1) => System::InvalidateCodeLine(word.source(0)),
        // Cleaning the data cache, which is coherent.
        (1, 3, 7, 10 | 11 | 12 | 14, 1) => return Some(Insn::Nop),
        _ => System::Write(writable(name)?, word.source(0)),
    };
    Some(Insn::System(system))
}

fn writable(name: Name) -> Option<SystemRegister> {
    match name {
        (3, 3, 4, 2, 0) => Some(SystemRegister::Nzcv),
        (3, 3, 4, 4, 0) => Some(SystemRegister::Fpcr),
        (3, 3, 4, 4, 1) => Some(SystemRegister::Fpsr),
        (3, 3, 13, 0, 2) => Some(SystemRegister::ThreadPointer),
        _ => None,
    }
}

/// The features here agree with [`crate::HWCAP`].
fn constant(name: Name) -> Option<u64> {
    Some(match name {
        (3, 3, 0, 0, 1) => 0x8444_c004, // CTR_EL0: lines of 64 bytes, and code needs `ic ivau`
        (3, 3, 0, 0, 7) => (CACHE_LINE / 4).ilog2().into(), // DCZID_EL0
        (3, 3, 13, 0, 3) => 0,          // TPIDRRO_EL0
        (3, 3, 14, 0, 0) => COUNTER_FREQUENCY,
        (3, 0, 0, 0, 0) => 0x414f_d0b1,      // MIDR_EL1: a Cortex-A76
        (3, 0, 0, 0, 5) => 0x8000_0000,      // MPIDR_EL1
        (3, 0, 0, 4, 0) => 0x11_0011,        // ID_AA64PFR0_EL1
        (3, 0, 0, 6, 0) => 0x1001_1021_2120, // ID_AA64ISAR0_EL1
        (3, 0, 0, 6, 1) => 0x20_1000,        // ID_AA64ISAR1_EL1
        (3, 0, 0, 0, 6) | (3, 0, 0, 4..=7, _) => 0,
        _ => return None,
    })
}
