//! Where the names of objects are still needed. An object that is not needs no allocation at a merge.

use rustc_hash::FxHashMap;

use crate::ir::{BitSet, Block, EntityMap, Graph, Op, Value};

pub struct Liveness {
    ranges: FxHashMap<Value, LiveRange>,
}

#[derive(Default)]
struct LiveRange {
    home: Option<Block>,
    /// Blocks that use the name, and that have not been followed back to its home yet.
    uses: Vec<Block>,
    live_in: BitSet<Block>,
}

impl Liveness {
    pub fn new(graph: &Graph, names: &BitSet<Value>) -> Self {
        let mut ranges = FxHashMap::<Value, LiveRange>::default();
        let mut note = |used: Value, block: Block| {
            let name = graph.origin(used);
            if names.contains(name) && graph.block_of(name) != Some(block) {
                let range = ranges.entry(name).or_default();
                range.home = graph.block_of(name);
                if range.uses.last() != Some(&block) {
                    range.uses.push(block);
                }
            }
        };
        let mut last_blocks: EntityMap<Value, Option<Block>> = EntityMap::with_capacity(graph.value_count());
        let mut holders = Vec::new();
        for block in graph.blocks() {
            for value in graph.instructions(block) {
                for (position, &input) in graph.inputs(value).iter().enumerate() {
                    note(
                        input,
                        if graph.op(value) == Op::Phi { graph.predecessors(block)[position] } else { block },
                    );
                }
                // The instructions of a block share most of their frames.
                holders.extend(graph.state(value));
                while let Some(holder) = holders.pop() {
                    if last_blocks[holder].replace(block) != Some(block) {
                        holders.extend(graph.state(holder));
                        for &used in graph.inputs(holder) {
                            match graph.op(used) {
                                Op::Removed(_) => holders.push(used),
                                _ => note(used, block),
                            }
                        }
                    }
                }
            }
        }
        Self { ranges }
    }

    /// Whether the name is used in or after the block, other than by the block's phis.
    pub fn is_live_in(&mut self, graph: &Graph, name: Value, block: Block) -> bool {
        let Some(range) = self.ranges.get_mut(&name) else { return false };
        while let Some(block) = range.uses.pop() {
            if Some(block) != range.home && range.live_in.insert(block) {
                range.uses.extend(graph.predecessors(block));
            }
        }
        range.live_in.contains(block)
    }
}
