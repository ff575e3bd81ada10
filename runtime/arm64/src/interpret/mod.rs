//! What each instruction does. Compiled code comes here too, for whatever it does not do itself.

mod data;
mod load_store;
mod simd;
mod system;

use crate::insn::{Branch, Insn, Test};
use crate::registers::Reg;
use crate::{Fault, Memory, Registers, Stop};

pub use load_store::Monitor;

/// Runs the block at `pc`, and leaves `pc` at what comes next.
pub fn block(regs: &mut Registers, memory: &Memory, insns: &[Insn]) -> Option<Stop> {
    for insn in insns {
        if let Insn::Branch(branch) = insn {
            return take(regs, branch);
        }
        if let Err(fault) = step(regs, memory, insn) {
            return Some(Stop::Fault(fault));
        }
        regs.pc += 4;
    }
    None
}

/// Runs an instruction that is no branch, and leaves `pc` alone. One that faults has no effect.
#[inline]
pub fn step(regs: &mut Registers, memory: &Memory, insn: &Insn) -> Result<(), Fault> {
    match insn {
        Insn::Transfer(transfer) => load_store::transfer(regs, memory, transfer)?,
        Insn::Structure(structure) => load_store::structure(regs, memory, structure)?,
        Insn::Atomic(atomic) => load_store::atomic(regs, memory, atomic)?,
        Insn::System(system) => system::run(regs, memory, *system)?,
        Insn::Simd(simd) => simd::run(regs, simd),
        _ => data::run(regs, insn),
    }
    Ok(())
}

fn take(regs: &mut Registers, branch: &Branch) -> Option<Stop> {
    let next = regs.pc + 4;
    let (target, link) = match *branch {
        Branch::Direct { target, link } => (target, link),
        Branch::Indirect { n, link } => (regs.get(n), link),
        Branch::If { test, target } => {
            let taken = match test {
                Test::Flags(condition) => condition.holds(regs.flags),
                Test::Bits { n, mask, set } => (regs.get(n) & mask != 0) == set,
            };
            (if taken { target } else { next }, false)
        }
        Branch::Synchronize => (next, false),
        Branch::Stop(stop) => {
            if let Stop::Syscall(_) = stop {
                regs.pc = next;
            }
            return Some(stop);
        }
    };
    if link {
        regs.set(Reg::LINK, next);
    }
    regs.pc = target;
    None
}
