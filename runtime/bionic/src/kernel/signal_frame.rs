//! What a handler finds on its stack: a `siginfo_t`, and a `ucontext_t` that it may change.

use super::signals::{self, Action};
use crate::failure::{Outcome, Trap};
use crate::guest::{Guest, Record};
use crate::linker::system;

pub const INFO_SIZE: u64 = 128;
/// Offsets in the frame.
const CONTEXT: u64 = INFO_SIZE;
const STACK: u64 = CONTEXT + 16;
const MASK: u64 = CONTEXT + 40;
const FAULT_ADDRESS: u64 = CONTEXT + 176;
const GENERAL: u64 = FAULT_ADDRESS + 8;
const SP: u64 = GENERAL + 31 * 8;
const PC: u64 = SP + 8;
const STATE: u64 = PC + 8;
const FLOATING: u64 = STATE + 16;
const VECTORS: u64 = FLOATING + 16;
const FRAME_RECORD: u64 = FLOATING + 4096;
const SIZE: u64 = FRAME_RECORD + 16;

const FLOATING_MAGIC: u32 = 0x4650_8001;
const FLOATING_SIZE: u32 = 16 + 32 * 16;

#[derive(Clone, Copy)]
pub struct Cause {
    pub signal: i32,
    pub code: i32,
    pub address: Option<u64>,
}

impl Cause {
    pub fn sent(signal: i32) -> Cause {
        const BY_THREAD: i32 = -6;
        Cause { signal, code: BY_THREAD, address: None }
    }

    pub fn write_info(self, g: &Guest, info: Record) -> Outcome {
        let config = &g.process.config;
        let sender = u64::from(config.process_id as u32) | u64::from(config.user_id) << 32;
        g.memory.fill(info.address, 0, INFO_SIZE)?;
        info.set_all(0, &[self.signal, 0, self.code])?;
        Ok(info.set(16, self.address.unwrap_or(sender))?)
    }
}

/// Writes a `stack_t` for the thread's alternate stack.
pub fn write_alternate_stack(g: &Guest, to: Record) -> Outcome {
    const IN_USE: u64 = 1;
    const DISABLED: u64 = 2;
    let fields = match *g.thread.shared.signals.alternate_stack.lock() {
        Some((start, size)) => {
            [start, if g.regs().sp().wrapping_sub(start) < size { IN_USE } else { 0 }, size]
        }
        None => [0, DISABLED, 0],
    };
    Ok(to.set_all(0, &fields)?)
}

pub fn enter(g: &mut Guest, cause: Cause, action: &Action) -> Outcome {
    let (signals, sp) = (&g.thread.shared.signals, g.regs().sp());
    let top = match *signals.alternate_stack.lock() {
        Some((start, size))
            if action.flags & signals::ON_ALTERNATE_STACK != 0 && sp.wrapping_sub(start) >= size =>
        {
            start.wrapping_add(size)
        }
        _ => sp,
    };
    let frame = g.at(top.wrapping_sub(SIZE) & !15);
    g.memory.fill(frame.address, 0, SIZE)?;
    cause.write_info(g, frame)?;
    write_alternate_stack(g, g.at(frame.field(STACK)))?;
    frame.set(MASK, signals.blocked())?;
    frame.set(FAULT_ADDRESS, cause.address.unwrap_or(0))?;

    let mut regs = g.regs();
    frame.set_all(GENERAL, &std::array::from_fn::<_, 31, _>(|n| regs.x(n)))?;
    frame.set_all(SP, &[sp, regs.pc, regs.nzcv().into()])?;
    frame.set_all(FLOATING, &[FLOATING_MAGIC, FLOATING_SIZE, regs.fpsr(), regs.fpcr()])?;
    frame.set_all(VECTORS, &regs.v)?;
    frame.set_all(FRAME_RECORD, &[regs.x(29), regs.x(30)])?;
    regs.set_x(0, cause.signal as u64);
    regs.set_x(1, frame.address);
    regs.set_x(2, frame.field(CONTEXT));
    regs.set_x(29, frame.field(FRAME_RECORD));
    regs.set_x(30, system::RETURN_FROM_SIGNAL);
    regs.set_sp(frame.address);
    regs.pc = action.handler;
    Ok(())
}

/// `rt_sigreturn`
pub fn leave(g: &mut Guest) -> Outcome {
    let mut regs = g.regs();
    let frame = g.at(regs.sp());
    g.memory.check(frame.address, SIZE, dalvik_arm64::Access::Read)?;
    for n in 0..31 {
        regs.set_x(n, frame.get(GENERAL + 8 * n as u64)?);
    }
    for n in 0..32 {
        regs.v[n] = frame.get(VECTORS + 16 * n as u64)?;
    }
    regs.set_sp(frame.get(SP)?);
    regs.pc = frame.get(PC)?;
    regs.set_nzcv(frame.get(STATE)?);
    regs.set_fpsr(frame.get(FLOATING + 8)?);
    regs.set_fpcr(frame.get(FLOATING + 12)?);
    signals::restore_mask(g, frame.get(MASK)?);
    Err(Trap::Jumped)
}
