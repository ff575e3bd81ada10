//! Sends an edge past a branch whose outcome is known on that edge.
//!
//! ```text
//!   b1: jump -> b3                     b1: jump -> b4
//!   b3: v2 = phi 1, v1          =>     b3: branch ne v1, 0 -> b4, b5
//!       branch ne v2, 0 -> b4, b5
//! ```
//!
//! An inlined method that returns a boolean, or null for "none", leaves this shape.

use super::places::Places;
use super::{Pass, merge_blocks, redundant_phis};
use crate::Context;
use crate::ir::{BitSet, Block, Graph, Op, Values};

pub const PASS: Pass = Pass::new("thread-jumps", run);

/// Threading one branch can bring the next up to a merge.
const MOST_ROUNDS: usize = 3;

fn run(graph: &mut Graph, cx: &Context) {
    for _ in 0..MOST_ROUNDS {
        if graph.blocks().all(|block| outcomes(graph, block).is_empty()) {
            return;
        }
        let cfg = graph.cfg();
        let is_promising = |&block: &Block| {
            cfg.is_reducible() && cfg.loop_headed_by(block).is_none() && !outcomes(graph, block).is_empty()
        };
        let blocks: Vec<Block> = cfg.order().iter().copied().filter(is_promising).collect();
        if blocks.is_empty() {
            return;
        }
        // Threading only takes paths away, so a block still dominates what it did.
        let places = Places::new(graph, &cfg);
        let threaded = blocks.into_iter().filter(|&block| thread(graph, &places, block).is_some());
        if threaded.inspect(|_| cx.fired("threaded-jump")).count() == 0 {
            return;
        }
        graph.remove_unreachable_blocks();
        (redundant_phis::PASS.run)(graph, cx);
        (merge_blocks::PASS.run)(graph, cx);
    }
}

/// For a merge that holds only a branch, the predecessors that decide it, each with the successor's position.
fn outcomes(graph: &Graph, block: Block) -> Vec<(Block, usize)> {
    let first = graph.first(block).filter(|_| graph.predecessors(block).len() > 1);
    let Some((branch, Op::Branch(condition))) = first.map(|first| (first, graph.op(first))) else {
        return Vec::new();
    };
    let outcome = |(edge, &from): (usize, &Block)| {
        let on_edge =
            |value| if graph.block_of(value) == Some(block) { graph.input(value, edge) } else { value };
        let [x, y] = graph.operands(branch).map(on_edge);
        Some((from, usize::from(!graph.decide(condition, x, y)?)))
    };
    graph.predecessors(block).iter().enumerate().filter_map(outcome).collect()
}

/// `None` if some phi is used past both successors, where it would need phis at later merges too.
fn thread(graph: &mut Graph, places: &Places, block: Block) -> Option<()> {
    let outcomes = Some(outcomes(graph, block)).filter(|outcomes| !outcomes.is_empty())?;
    let (phis, branch): (Values, _) = (graph.phis(block).collect(), graph.terminator(block));
    let successors: [Block; 2] = graph.successors(block).try_into().ok()?;
    if successors.iter().any(|&successor| graph.phis(successor).next().is_some()) {
        return None;
    }
    let mut users_below = Vec::new();
    for &phi in &phis {
        let mut sides = [BitSet::default(), BitSet::default()];
        for user in graph.users(phi).filter(|&user| user != branch) {
            sides[successors.iter().position(|&side| places.is_below(graph, user, phi, side))?].insert(user);
        }
        users_below.push(sides);
    }

    let inputs_from =
        |from| phis.iter().map(|&phi| graph.input(phi, graph.predecessor_index(from, block))).collect();
    let edges: Vec<(Block, usize, Values)> =
        outcomes.iter().map(|&(from, side)| (from, side, inputs_from(from))).collect();
    for (side, successor) in successors.into_iter().enumerate() {
        let arriving = || edges.iter().filter(|edge| edge.1 == side);
        if arriving().next().is_none() {
            continue;
        }
        graph.split_edge(block, successor);
        for &(from, ..) in arriving() {
            graph.remove_edge(from, block);
            graph.add_edge(from, successor);
        }
        for (index, &phi) in phis.iter().enumerate() {
            let inputs: Values = [phi].into_iter().chain(arriving().map(|edge| edge.2[index])).collect();
            let merged = graph.add_phi(successor, graph.ty(phi), &inputs);
            graph.narrow_facts(merged, graph.facts(phi));
            graph.replace_uses_where(phi, merged, |user| users_below[index][side].contains(user));
        }
    }
    Some(())
}
