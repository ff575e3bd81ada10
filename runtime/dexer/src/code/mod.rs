//! Turns stack code into register code.
//!
//! 1. [`liveness`] finds the variables that each block needs.
//! 2. [`build`] runs each block on a symbolic stack. Every value that it makes lives in that block alone.
//! 3. [`boolean_arrays`] tells `boolean[]` from `byte[]`, the only typing that JVM opcodes leave open.
//! 4. [`webs`] joins the values that meet at the edges between blocks, then those that a move connects.
//! 5. [`allocate`] gives each web a register, and [`emit`] writes the instructions.

mod allocate;
mod boolean_arrays;
mod build;
mod emit;
mod graph;
mod liveness;
mod stack;
mod webs;

use dalvik_dex::model::{Code, Method, Text};

use crate::error::{Fault, Result};
use crate::stack_code::Body;

/// How many of the lowest registers to keep for operands that are out of an instruction's reach: the first
/// number that is enough. A call can need five.
const SCRATCH_COUNTS: [usize; 3] = [0, 2, 5];

pub fn translate(mut body: Body, method: &Method, class: &Text) -> Result<Code> {
    for block in body.blocks.iter_mut().filter(|block| !block.handlers.is_empty() && !block.can_throw()) {
        block.handlers.clear();
    }
    let receiver = (!method.access.is_static()).then_some(&**class);
    let arguments: Vec<&[u8]> = receiver.into_iter().chain(method.proto.parameters()).collect();
    let mut graph = build::build(body, &arguments)?;
    boolean_arrays::retype(&mut graph, &arguments);
    let webs = webs::join(&mut graph);
    if let Some(code) = allocate::small_frame(&graph, &webs).and_then(|frame| emit::emit(&graph, &frame)) {
        return Ok(code);
    }
    SCRATCH_COUNTS
        .into_iter()
        .find_map(|scratch| emit::emit(&graph, &allocate::large_frame(&graph, &webs, scratch)?))
        .ok_or(Fault::TooLarge("it needs too many registers"))
}
