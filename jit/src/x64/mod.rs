//! The back end: from an optimized graph to x86-64.
//!
//! [`lower`] picks instructions, and gives each its operands for the register allocator and a closure that
//! writes it. [`emit`] lays the blocks out and runs the closures on [`asm`], which sizes the jumps.

mod asm;
mod emit;
mod features;
mod listing;
mod lower;
#[cfg(test)]
mod tests;

use dalvik_abi::code::MachineCode;

pub use crate::regalloc::Allocator;
pub use features::Features;

use crate::ir::Graph;
use crate::regalloc::{self, Loops};

#[derive(Clone, Debug)]
pub struct Options {
    pub features: Features,
    pub allocator: Allocator,
    /// Proves each register allocation right, and panics if it is not.
    pub check_allocation: bool,
}

impl Default for Options {
    fn default() -> Self {
        let check_allocation = cfg!(debug_assertions);
        Self { features: Features::detect(), allocator: Allocator::default(), check_allocation }
    }
}

/// What to report besides the code.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub listing: bool,
    pub counts: bool,
}

#[derive(Debug)]
pub struct Generated {
    pub code: MachineCode,
    /// The disassembly, with the blocks, instructions and sites that it stands for.
    pub listing: String,
    /// The name of each improvement, once for each time that it was made.
    pub fired: Vec<&'static str>,
}

pub fn generate(graph: &Graph, options: &Options, wanted: Wanted) -> Generated {
    let lowered = lower::lower(graph, options.features);
    let loops = Loops::of(&lowered.function);
    let allocation = options.allocator.allocate(&lowered.function, &loops);
    if options.check_allocation
        && let Err(fault) = regalloc::check(&lowered.function, &allocation)
    {
        panic!("the register allocation is wrong: {fault}");
    }
    emit::Emitter::new(graph, &lowered, &allocation, options.features, wanted).run(&loops)
}
