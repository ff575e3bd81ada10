//! Joins a block to its only successor, if that has no other predecessor.

use super::Pass;
use crate::Context;
use crate::ir::{Block, Graph, Op};

pub const PASS: Pass = Pass::new("merge-blocks", run);

fn run(graph: &mut Graph, cx: &Context) {
    let stale_tries: Vec<Block> = graph.blocks().filter(|&block| ends_in_stale_try(graph, block)).collect();
    if !stale_tries.is_empty() {
        stale_tries.into_iter().for_each(|block| graph.keep_only_successor(block, 0));
        graph.remove_unreachable_blocks();
    }
    // In this order each instruction moves once, to the head of its chain.
    for &block in graph.reverse_postorder().iter() {
        while matches!(*graph.successors(block), [successor] if graph.predecessors(successor).len() == 1) {
            graph.merge_with_successor(block);
            cx.fired("merged-block");
        }
    }
}

/// Whether the block ends in a `Try` whose call has been replaced by something that cannot throw.
pub fn ends_in_stale_try(graph: &Graph, block: Block) -> bool {
    let terminator = graph.terminator(block);
    graph.op(terminator) == Op::Try && !graph.previous(terminator).is_some_and(|call| graph.is_caught(call))
}
