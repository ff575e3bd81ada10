//! A thread's processor, and the loop that runs it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Fault, Memory, Protection, Registers};

/// Why [`Cpu::run`] returned. Running again goes on from `pc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The guest has jumped to this address, now `pc`, in a page of [`Protection::HOST`].
    HostCall(u64),
    /// `svc`, with its immediate. `pc` is the instruction after it.
    Syscall(u16),
    /// `pc` is the instruction that faulted, and it has had no effect.
    Fault(Fault),
    /// The word at `pc` is no instruction of this processor.
    Undefined(u32),
    /// `brk` at `pc`, with its immediate.
    Breakpoint(u16),
    /// An [`Interrupter`] asked for this.
    Interrupted,
}

/// When guest code is compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tier {
    /// Never.
    Interpreter,
    /// Once it is hot.
    #[default]
    Adaptive,
    /// Before it first runs.
    Eager,
}

/// One thread's processor. It holds the code that it has decoded and compiled, so keep it between calls.
pub struct Cpu {
    pub regs: Registers,
    interrupter: Interrupter,
}

/// Stops a [`Cpu`] from any thread.
#[derive(Clone)]
pub struct Interrupter {
    memory: Arc<Memory>,
    raised: Arc<AtomicBool>,
}

impl Interrupter {
    /// Makes the processor's present run, or else its next, end soon with [`Stop::Interrupted`].
    pub fn interrupt(&self) {
        self.raised.store(true, Ordering::SeqCst);
        self.memory.alert();
    }
}

impl Cpu {
    pub fn new(memory: Arc<Memory>, _tier: Tier) -> Cpu {
        Cpu { regs: Registers::default(), interrupter: Interrupter { memory, raised: Arc::default() } }
    }

    pub fn memory(&self) -> &Arc<Memory> {
        &self.interrupter.memory
    }

    pub fn interrupter(&self) -> Interrupter {
        self.interrupter.clone()
    }

    /// Runs from `pc` until the guest needs the host.
    pub fn run(&mut self) -> Stop {
        let pc = self.regs.pc;
        if self.interrupter.raised.swap(false, Ordering::SeqCst) {
            return Stop::Interrupted;
        }
        if self.memory().page_bits(pc) & Protection::HOST.bits() != 0 {
            return Stop::HostCall(pc);
        }
        self.memory().fetch(pc).map_or_else(Stop::Fault, Stop::Undefined)
    }
}
