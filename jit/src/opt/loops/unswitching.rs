//! Turns a loop with an invariant branch into a branch between two loops, each with one side of it.

use super::Shape;
use super::copy::{self, Between};
use super::shape::jump_with;
use crate::Context;
use crate::ir::{Block, Graph, Op, Values};
use crate::opt::Pass;

pub const PASS: Pass = Pass::new("loop-unswitching", run);

const LARGEST: usize = 100;
/// How often the branch must run for each entry to the loop.
const FEWEST_RUNS: f32 = 2.0;

fn run(graph: &mut Graph, cx: &Context) {
    let chosen = copy::prepare(graph, |graph, shape| Some((invariant_branch(graph, shape)?, 1)));
    for (shape, block) in &chosen {
        unswitch(graph, shape, *block);
        cx.fired("unswitched-loop");
        cx.request_clean_up();
    }
    if !chosen.is_empty() {
        graph.remove_unreachable_blocks();
    }
}

fn operands(graph: &Graph, shape: &Shape, block: Block) -> Option<Values> {
    graph.inputs(graph.terminator(block)).iter().map(|&input| shape.invariant(graph, input)).collect()
}

/// The block that ends in the most frequent one.
fn invariant_branch(graph: &Graph, shape: &Shape) -> Option<Block> {
    let candidates = shape.own_blocks().filter(|&block| {
        matches!(graph.op(graph.terminator(block)), Op::Branch(_))
            && shape.runs_per_entry(block) >= FEWEST_RUNS
            && graph.successors(block).iter().all(|&to| shape.contains(to))
            && operands(graph, shape, block).is_some()
    });
    let best = candidates.max_by(|&a, &b| shape.runs_per_entry(a).total_cmp(&shape.runs_per_entry(b)));
    best.filter(|_| shape.size(graph) <= LARGEST)
}

fn unswitch(graph: &mut Graph, shape: &Shape, block: Block) {
    let branch = graph.terminator(block);
    let inputs = operands(graph, shape, block).expect("the branch is invariant");
    let weights = [0, 1].map(|side| graph.weight(graph.successors(block)[side]));
    let Between { block: before, values } = Between::before(graph, shape);
    let [if_true, if_false] = graph.fork(before, graph.op(branch), &inputs, weights);

    let mut place = Between { block: if_false, values: values.clone() }.open_loop(graph, shape);
    let header = place.block;
    let copied = place.add_trip(graph, shape, None, None).get(branch);
    jump_with(graph, place.block, header, &place.values);
    graph.keep_only_successor(graph.block_of(copied).expect("the branch was copied"), 1);

    Between { block: if_true, values }.enter(graph, shape);
    graph.keep_only_successor(block, 0);
}
