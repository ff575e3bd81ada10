//! Takes out what only the optimizer needs: checkpoints and refinements.

use super::Pass;
use crate::Context;
use crate::ir::{Graph, Op};

pub const PASS: Pass = Pass::new("finish", run);

/// Checkpoints keep values alive and blocks from being empty, so they go as soon as class inlining is done.
pub const DROP_CHECKPOINTS: Pass = Pass::new("drop-checkpoints", drop_checkpoints);

fn run(graph: &mut Graph, _: &Context) {
    for value in graph.all_instructions() {
        match graph.op(value) {
            Op::Checkpoint => graph.remove(value),
            Op::Refine => graph.replace(value, graph.input(value, 0)),
            _ => {}
        }
    }
}

fn drop_checkpoints(graph: &mut Graph, _: &Context) {
    for value in graph.all_instructions() {
        if graph.op(value) == Op::Checkpoint {
            graph.remove(value);
        }
    }
}
