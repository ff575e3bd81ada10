//! A thread's processor, and the loop that runs it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::blocks::Blocks;
use crate::{Fault, Memory, Protection, Registers, interpret};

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
    blocks: Blocks,
    /// The memory's epoch, and its count of rewrites, when this processor last looked.
    epoch: u32,
    rewrites: u64,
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
        Cpu {
            regs: Registers::default(),
            blocks: Blocks::default(),
            epoch: 0,
            rewrites: 0,
            interrupter: Interrupter { memory, raised: Arc::default() },
        }
    }

    pub fn memory(&self) -> &Arc<Memory> {
        &self.interrupter.memory
    }

    pub fn interrupter(&self) -> Interrupter {
        self.interrupter.clone()
    }

    /// Runs from `pc` until the guest needs the host.
    pub fn run(&mut self) -> Stop {
        loop {
            if self.interrupter.memory.raw.epoch().load(Ordering::Acquire) != self.epoch && self.look_up() {
                return Stop::Interrupted;
            }
            if self.blocks.is_full() {
                self.blocks = Blocks::default();
            }
            let (memory, pc) = (&*self.interrupter.memory, self.regs.pc);
            if memory.page_bits(pc) & Protection::HOST.bits() != 0 {
                return Stop::HostCall(pc);
            }
            let stop = match self.blocks.at(memory, pc) {
                Ok(block) => interpret::block(&mut self.regs, memory, &block.insns),
                Err(fault) => Some(Stop::Fault(fault)),
            };
            if let Some(stop) = stop {
                return stop;
            }
        }
    }

    /// Catches up with what other threads have done, and tells whether one has interrupted this.
    #[cold]
    fn look_up(&mut self) -> bool {
        let memory = &self.interrupter.memory;
        self.epoch = memory.raw.epoch().load(Ordering::SeqCst);
        for range in memory.rewrites_since(&mut self.rewrites) {
            if self.blocks.forget(&range) {
                self.blocks.cool();
            }
        }
        self.interrupter.raised.swap(false, Ordering::SeqCst)
    }
}
