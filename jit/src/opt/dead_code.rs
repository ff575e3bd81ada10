//! Removes the instructions, phis and frame states that nothing with an effect needs.
//!
//! It marks what is live rather than looking for what is unused, so phis that only feed one another go too.

use super::Pass;
use crate::Context;
use crate::ir::{BitSet, Entity, Graph, Op, Value};

pub const PASS: Pass = Pass::new("dead-code", run);

fn run(graph: &mut Graph, cx: &Context) {
    let mut work: Vec<Value> = Vec::with_capacity(graph.value_count() / 2);
    for block in graph.blocks() {
        work.extend(graph.body(block).filter(|&value| !is_removable(graph, value)));
    }
    let mut live: BitSet<Value> = work.iter().copied().collect();
    while let Some(value) = work.pop() {
        let needed = graph.inputs(value).iter().copied().chain(graph.state(value));
        work.extend(needed.filter(|&input| live.insert(input)));
    }
    for value in (0..graph.value_count()).map(Value::new) {
        if !live.contains(value) && !graph.is_removed(value) && graph.as_constant(value).is_none() {
            match graph.op(value) {
                Op::Phi => cx.fired("dead-phi"),
                op if !op.is_floating() => cx.fired("dead-instruction"),
                _ => {}
            }
            graph.remove(value);
        }
    }
}

/// Whether an instruction may go if nothing uses its result.
pub fn is_removable(graph: &Graph, value: Value) -> bool {
    /// An array that is larger may be meant to exhaust the heap.
    const LONGEST_REMOVED_ARRAY: i64 = 1 << 16;
    match graph.op(value) {
        Op::NewArray { .. } => {
            let length = graph.range(graph.input(value, 0));
            length.min >= 0 && length.max <= LONGEST_REMOVED_ARRAY
        }
        op => op.is_removable(),
    }
}
