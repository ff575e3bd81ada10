//! Where values are used, by instructions, phis and frame states alike.

use crate::ir::{Block, Cfg, EntityMap, Graph, Op, Value};

pub struct Places<'a> {
    cfg: &'a Cfg,
    /// For each frame state, the block that dominates all the instructions that hold it.
    of_state: EntityMap<Value, Option<Block>>,
}

impl<'a> Places<'a> {
    pub fn new(graph: &Graph, cfg: &'a Cfg) -> Self {
        let mut of_state: EntityMap<Value, Option<Block>> = EntityMap::with_capacity(graph.value_count());
        for &block in cfg.order() {
            for state in graph.body(block).filter_map(|value| graph.state(value)) {
                for frame in graph.frames(state) {
                    let old = of_state[frame];
                    of_state[frame] = Some(old.map_or(block, |old| cfg.common_dominator(old, block)));
                    if of_state[frame] == old {
                        break;
                    }
                }
            }
        }
        Self { cfg, of_state }
    }

    /// Whether all of a user's uses of `value` are at or below `block`.
    pub fn is_below(&self, graph: &Graph, user: Value, value: Value, block: Block) -> bool {
        match (graph.op(user), graph.block_of(user)) {
            (Op::Phi, Some(merge)) => {
                let edges = graph.inputs(user).iter().zip(graph.predecessors(merge));
                edges.filter(|&(&input, _)| input == value).all(|(_, &from)| self.cfg.dominates(block, from))
            }
            (Op::State(_), _) => self.of_state[user].is_none_or(|place| self.cfg.dominates(block, place)),
            (_, place) => place.is_some_and(|place| self.cfg.dominates(block, place)),
        }
    }
}
