//! A thread's processor, and the loop that runs it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::blocks::Blocks;
use crate::compile::{self, Cache, Exit, Planner};
use crate::{Fault, Memory, Protection, Registers, interpret};

/// How often a block is interpreted before it is compiled.
const HOT: u32 = 50;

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
    tier: Tier,
    blocks: Blocks,
    cache: Option<Cache>,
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
    /// On a host that lacks AVX2 and its contemporaries, or forbids executable memory, every tier interprets.
    pub fn new(memory: Arc<Memory>, tier: Tier) -> Cpu {
        Cpu {
            regs: Registers::default(),
            interrupter: Interrupter { memory, raised: Arc::default() },
            tier: if compile::is_supported() { tier } else { Tier::Interpreter },
            blocks: Blocks::default(),
            cache: None,
            epoch: 0,
            rewrites: 0,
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
        let mut gave_up = false;
        loop {
            let (memory, pc) = (&*self.interrupter.memory, self.regs.pc);
            if memory.raw.epoch().load(Ordering::Acquire) != self.epoch {
                if self.catch_up() {
                    return Stop::Interrupted;
                }
                continue;
            }
            if memory.page_bits(pc) & Protection::HOST.bits() != 0 {
                return Stop::HostCall(pc);
            }
            if !gave_up
                && let Some(exit) =
                    self.cache.as_mut().and_then(|cache| cache.run(&mut self.regs, self.epoch))
            {
                gave_up = exit == Exit::GaveUp;
            } else if let Some(stop) = self.interpret_or_compile(std::mem::take(&mut gave_up)) {
                return stop;
            }
        }
    }

    /// Interprets one block, or compiles it if it is hot and compiled code has not just given up on it.
    #[inline(never)]
    fn interpret_or_compile(&mut self, gave_up: bool) -> Option<Stop> {
        if self.blocks.is_full() {
            (self.blocks, self.cache) = (Blocks::default(), None);
        }
        let memory = &*self.interrupter.memory;
        let block = match self.blocks.at(memory, self.regs.pc) {
            Ok(block) => block,
            Err(fault) => return Some(Stop::Fault(fault)),
        };
        if !gave_up && (self.tier == Tier::Eager || self.tier == Tier::Adaptive && block.runs >= HOT) {
            self.compile();
            return None;
        }
        block.runs = block.runs.saturating_add(1);
        interpret::block(&mut self.regs, memory, &block.insns)
    }

    fn compile(&mut self) {
        let memory = &self.interrupter.memory;
        let min_runs = u32::from(self.tier != Tier::Eager);
        let mut planner = Planner { blocks: &mut self.blocks, memory, min_runs };
        let is_compiled = |pc| self.cache.as_ref().is_some_and(|cache| cache.code_for(pc).is_some());
        let Some(region) = planner.plan(self.regs.pc, is_compiled) else { return };
        match self
            .cache
            .take()
            .map_or_else(|| Cache::new(memory.clone()), Ok)
            .and_then(|cache| cache.add(&region))
        {
            Ok(cache) if cache.is_full() => self.blocks.cool(),
            Ok(cache) => self.cache = Some(cache),
            Err(_) => self.tier = Tier::Interpreter,
        }
    }

    /// Forgets the code that has been rewritten, and tells whether this processor has been interrupted.
    #[cold]
    fn catch_up(&mut self) -> bool {
        let memory = &self.interrupter.memory;
        self.epoch = memory.raw.epoch().load(Ordering::SeqCst);
        for range in memory.rewrites_since(&mut self.rewrites) {
            if self.blocks.forget(&range) {
                self.cache = None;
                self.blocks.cool();
            }
        }
        self.interrupter.raised.swap(false, Ordering::SeqCst)
    }
}
