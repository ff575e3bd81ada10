//! Keeps one copy of blocks that do the same and go to the same place, such as equal cases of a switch.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Pass;
use crate::Context;
use crate::ir::{Block, Cfg, Facts, Graph, Op, Type, Value, Values};

pub const PASS: Pass = Pass::new("identical-blocks", run);

/// A block with fewer instructions is no longer than the jump that would replace it.
const SHORTEST: usize = 3;
const LONGEST: usize = 16;

/// A block's code, with the values that it defines named by their positions.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Instruction(Op, Type, Option<Value>),
    Facts(Facts),
    Own(usize),
    Other(Value),
    Successor(Block),
}

fn run(graph: &mut Graph, cx: &Context) {
    // The first block with each text, and the block that its code has moved to once there is a second.
    let mut seen: FxHashMap<Vec<Part>, (Block, Option<Block>)> = FxHashMap::default();
    let cfg = graph.cfg();
    for &block in cfg.order()[1..].iter().filter(|_| cfg.is_reducible()) {
        match text(graph, &cfg, block).map(|text| seen.entry(text)) {
            Some(Entry::Vacant(entry)) => _ = entry.insert((block, None)),
            Some(Entry::Occupied(mut entry)) => {
                let (first, shared) = entry.get_mut();
                let shared = *shared.get_or_insert_with(|| {
                    let shared = graph.split_before(graph.first(*first).expect("the block has code"));
                    graph.jump(*first, shared);
                    shared
                });
                graph.remove_terminator(block);
                graph.body(block).collect::<Values>().into_iter().for_each(|value| graph.remove(value));
                graph.jump(block, shared);
                cx.fired("identical-block");
            }
            None => {}
        }
    }
}

/// `None` unless the block ends in an exit or a jump forward to a merge, so that only that merge's phis can
/// use its values.
fn text(graph: &Graph, cfg: &Cfg, block: Block) -> Option<Vec<Part>> {
    let body: Values = graph.body(block).take(LONGEST + 1).collect();
    let is_simple = graph.phis(block).next().is_none() && graph.op(body[0]) != Op::CaughtException;
    let successor = match *graph.successors(block) {
        _ if !is_simple || !(SHORTEST..=LONGEST).contains(&body.len()) => return None,
        [] => None,
        [merge] if graph.predecessors(merge).len() > 1 && cfg.loop_headed_by(merge).is_none() => Some(merge),
        _ => return None,
    };
    let part = |input: Value| body.iter().position(|&own| own == input).map_or(Part::Other(input), Part::Own);
    let mut text = Vec::new();
    for &value in &body {
        // Facts that hold in one copy may not in the other.
        text.push(Part::Facts(graph.facts(value)));
        text.push(Part::Instruction(graph.op(value), graph.ty(value), graph.state(value)));
        text.extend(graph.inputs(value).iter().map(|&input| part(input)));
    }
    if let Some(merge) = successor {
        let edge = graph.predecessor_index(block, merge);
        text.push(Part::Successor(merge));
        text.extend(graph.phis(merge).map(|phi| part(graph.input(phi, edge))));
    }
    Some(text)
}
