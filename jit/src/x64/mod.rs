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

pub fn generate(graph: &Graph, options: &Options) -> MachineCode {
    assemble(graph, options, false).0
}

/// The code, and its disassembly with the blocks, instructions and sites that it stands for.
pub fn generate_listing(graph: &Graph, options: &Options) -> (MachineCode, String) {
    let (code, notes) = assemble(graph, options, true);
    let listing = listing::print(graph, &code, &notes);
    (code, listing)
}

fn assemble(graph: &Graph, options: &Options, takes_notes: bool) -> (MachineCode, Vec<(u32, listing::Note)>) {
    let lowered = lower::lower(graph, options.features);
    let loops = Loops::of(&lowered.function);
    let allocation = options.allocator.allocate(&lowered.function, &loops);
    if options.check_allocation
        && let Err(fault) = regalloc::check(&lowered.function, &allocation)
    {
        panic!("the register allocation is wrong: {fault}");
    }
    emit::Emitter::new(graph, &lowered, &allocation, options.features, takes_notes).run(&loops)
}
