//! System registers, barriers and caches.

use std::sync::LazyLock;
use std::sync::atomic::{Ordering, fence};
use std::time::Instant;

use crate::decode::{CACHE_LINE, COUNTER_FREQUENCY};
use crate::insn::{System, SystemRegister};
use crate::{Fault, Memory, Registers};

static COUNTER_START: LazyLock<Instant> = LazyLock::new(Instant::now);

pub fn run(regs: &mut Registers, memory: &Memory, system: System) -> Result<(), Fault> {
    match system {
        System::Read(register, d) => {
            let value = match register {
                SystemRegister::Nzcv => regs.nzcv().into(),
                SystemRegister::Fpcr => regs.fpcr().into(),
                SystemRegister::Fpsr => regs.fpsr().into(),
                SystemRegister::ThreadPointer => regs.tpidr,
            };
            regs.set(d, value);
        }
        System::Write(register, n) => {
            let value = regs.get(n);
            match register {
                SystemRegister::Nzcv => regs.set_nzcv(value as u32),
                SystemRegister::Fpcr => regs.set_fpcr(value as u32),
                SystemRegister::Fpsr => regs.set_fpsr(value as u32),
                SystemRegister::ThreadPointer => regs.tpidr = value,
            }
        }
        System::ReadCounter(d) => {
            let ticks = COUNTER_START.elapsed().as_nanos() * u128::from(COUNTER_FREQUENCY) / 1_000_000_000;
            regs.set(d, ticks as u64);
        }
        System::Fence => fence(Ordering::SeqCst),
        System::ClearExclusive => regs.monitor.bytes = 0,
        System::ZeroCacheLine(n) => memory.fill(regs.get(n) & !(CACHE_LINE - 1), 0, CACHE_LINE)?,
        System::InvalidateCodeLine(n) => memory.invalidate_code(regs.get(n) & !(CACHE_LINE - 1), CACHE_LINE),
    }
    Ok(())
}
