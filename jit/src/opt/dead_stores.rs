//! Removes a store that its block overwrites before anything can see it.
//!
//! Whatever has a frame state can: it may throw, or leave for the interpreter.

use super::Pass;
use super::aliasing::Location;
use crate::Context;
use crate::ir::{Graph, Memory, Op, Value};

pub const PASS: Pass = Pass::new("dead-stores", run);

/// Keeps the pass linear.
const MOST_TRACKED: usize = 32;

fn run(graph: &mut Graph, cx: &Context) {
    let mut dead: Vec<Value> = Vec::new();
    let mut overwritten: Vec<Location> = Vec::new();
    for block in graph.blocks() {
        overwritten.clear();
        for value in graph.body_reversed(block) {
            let op = graph.op(value);
            match (op, Location::of(graph, cx.program, value)) {
                (Op::Store(_), Some(location)) if overwritten.contains(&location) => dead.push(value),
                (Op::Store(_), Some(location)) if overwritten.len() < MOST_TRACKED => {
                    overwritten.push(location)
                }
                (Op::Load(_), Some(read)) => overwritten.retain(|location| !location.may_alias(graph, read)),
                _ if op.needs_state() => overwritten.clear(),
                _ if op.effects().reads == Memory::Nothing => {}
                _ => overwritten.retain(|location| !location.memory.overlaps(op.effects().reads)),
            }
        }
    }
    for store in dead {
        graph.remove(store);
        cx.fired("dead-store");
    }
}
