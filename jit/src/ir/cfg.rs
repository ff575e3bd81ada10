//! What follows from the edges alone: block order, dominators, natural loops and frequencies.
//!
//! A cycle with several entries is no natural loop. Its blocks are ordered and dominated correctly, but they
//! belong to no loop of their own, so loop passes leave them alone.

use smallvec::SmallVec;

use super::{Block, Entity, EntityMap, Graph, LoopId};

/// However sure the profile is that a loop never ends, it is taken to repeat no more often than this.
const MOST_ITERATIONS: f32 = 1000.0;
const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Loop {
    pub header: Block,
    pub parent: Option<LoopId>,
    /// 1 for an outermost loop.
    pub depth: u32,
    pub is_innermost: bool,
    /// The predecessors of the header that are inside the loop.
    pub latches: SmallVec<[Block; 2]>,
    /// How many blocks it has, those of inner loops included.
    size: u32,
}

/// What a loop multiplies the flow through it by.
#[derive(Clone, Copy)]
struct Gain {
    header: f32,
    /// Makes up for the trips past [`MOST_ITERATIONS`], so that what follows a long loop does not seem cold.
    exits: f32,
}

#[derive(Clone, Debug)]
pub struct Cfg {
    order: Vec<Block>,
    rank: EntityMap<Block, u32>,
    dominator: EntityMap<Block, Option<Block>>,
    /// The dominator tree in preorder, and each block's subtree as a range of that.
    tree_order: Vec<Block>,
    subtree: EntityMap<Block, (u32, u32)>,
    loops: Vec<Loop>,
    loop_of: EntityMap<Block, Option<LoopId>>,
    frequency: EntityMap<Block, f32>,
    is_reducible: bool,
}

impl Cfg {
    pub(super) fn new(graph: &Graph) -> Self {
        let count = graph.block_count();
        let mut cfg = Self {
            order: Vec::new(),
            rank: EntityMap::filled(count, UNREACHED),
            dominator: EntityMap::with_capacity(count),
            tree_order: Vec::new(),
            subtree: EntityMap::with_capacity(count),
            loops: Vec::new(),
            loop_of: EntityMap::with_capacity(count),
            frequency: EntityMap::with_capacity(count),
            is_reducible: true,
        };
        cfg.set_order(graph.reverse_postorder().to_vec());
        cfg.find_dominators(graph);
        cfg.number_dominator_tree();
        cfg.find_loops(graph);
        cfg.gather_loops();
        cfg.estimate_frequencies(graph);
        cfg
    }

    /// The reachable blocks in a reverse postorder that keeps each loop together, header first.
    pub fn order(&self) -> &[Block] {
        &self.order
    }

    /// The block's position in [`Self::order`].
    pub fn rank(&self, block: Block) -> usize {
        self.rank[block] as usize
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.rank[block] != UNREACHED
    }

    /// Whether every cycle is a natural loop.
    pub fn is_reducible(&self) -> bool {
        self.is_reducible
    }

    /// The immediate dominator; `None` for the entry.
    pub fn dominator(&self, block: Block) -> Option<Block> {
        self.dominator[block]
    }

    /// Takes constant time. A block dominates itself.
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let (start, end) = self.subtree[above];
        self.is_reachable(below) && (start..end).contains(&self.subtree[below].0)
    }

    /// The dominator tree in preorder. Without retreating edges, a block still follows its predecessors.
    pub fn dominator_order(&self) -> &[Block] {
        &self.tree_order
    }

    pub fn common_dominator(&self, mut first: Block, mut second: Block) -> Block {
        while first != second {
            let later = if self.rank[first] > self.rank[second] { &mut first } else { &mut second };
            *later = self.dominator[*later].expect("only the entry has no dominator");
        }
        first
    }

    /// Each loop comes before the loops around it.
    pub fn loops(&self) -> impl DoubleEndedIterator<Item = LoopId> + use<> {
        (0..self.loops.len()).map(LoopId::new)
    }

    pub fn get_loop(&self, id: LoopId) -> &Loop {
        &self.loops[id.index()]
    }

    /// The innermost loop that holds the block.
    pub fn loop_of(&self, block: Block) -> Option<LoopId> {
        self.loop_of[block]
    }

    pub fn loop_headed_by(&self, block: Block) -> Option<LoopId> {
        self.loop_of[block].filter(|&id| self.get_loop(id).header == block)
    }

    pub fn loop_depth(&self, block: Block) -> u32 {
        self.loop_of[block].map_or(0, |id| self.get_loop(id).depth)
    }

    /// The blocks of a loop and of the loops in it, as a part of [`Self::order`].
    pub fn loop_blocks(&self, id: LoopId) -> &[Block] {
        let Loop { header, size, .. } = *self.get_loop(id);
        &self.order[self.rank(header)..][..size as usize]
    }

    pub fn loop_contains(&self, id: LoopId, block: Block) -> bool {
        let Loop { header, size, .. } = *self.get_loop(id);
        (self.rank[header]..self.rank[header] + size).contains(&self.rank[block])
    }

    /// How often the block is expected to run for each time that the entry does.
    pub fn frequency(&self, block: Block) -> f32 {
        self.frequency[block]
    }

    fn set_order(&mut self, order: Vec<Block>) {
        (0..).zip(&order).for_each(|(rank, &block)| self.rank[block] = rank);
        self.order = order;
    }

    /// The iterative algorithm of Cooper, Harvey and Kennedy.
    fn find_dominators(&mut self, graph: &Graph) {
        let mut changed = true;
        // With no edge that goes back, one round finds them all.
        let goes_back =
            |&from: &Block| graph.successors(from).iter().any(|&to| self.rank[to] <= self.rank[from]);
        let has_cycles = self.order.iter().any(goes_back);
        while std::mem::take(&mut changed) {
            for &block in &self.order[1..] {
                let predecessors = graph.predecessors(block).iter().copied();
                let dominator = predecessors
                    .filter(|&from| from == graph.entry() || self.dominator[from].is_some())
                    .reduce(|first, second| self.common_dominator(first, second));
                changed |=
                    std::mem::replace(&mut self.dominator[block], dominator) != dominator && has_cycles;
            }
        }
    }

    fn number_dominator_tree(&mut self) {
        let mut size: EntityMap<Block, u32> = EntityMap::filled(self.order.len(), 1);
        for &block in self.order.iter().rev() {
            if let Some(dominator) = self.dominator[block] {
                size[dominator] += size[block];
            }
        }
        // The end of a subtree's range grows as its children are given their parts of it.
        self.tree_order = self.order.clone();
        for &block in &self.order {
            let start = self.dominator[block].map_or(0, |dominator| {
                self.subtree[dominator].1 += size[block];
                self.subtree[dominator].1 - size[block]
            });
            self.subtree[block] = (start, start + 1);
            self.tree_order[start as usize] = block;
        }
    }

    fn find_loops(&mut self, graph: &Graph) {
        for rank in (0..self.order.len()).rev() {
            let header = self.order[rank];
            let predecessors = graph.predecessors(header).iter().copied();
            let retreating = predecessors.filter(|&from| self.is_reachable(from) && self.rank(from) >= rank);
            if retreating.clone().next().is_none() {
                continue;
            }
            let (latches, side_entries): (SmallVec<_>, SmallVec<[_; 2]>) =
                retreating.partition(|&from| self.dominates(header, from));
            self.is_reducible &= side_entries.is_empty();
            if !latches.is_empty() {
                self.add_loop(graph, header, latches);
            }
        }
        for index in (0..self.loops.len()).rev() {
            self.loops[index].depth +=
                self.loops[index].parent.map_or(0, |parent| self.get_loop(parent).depth);
        }
    }

    /// Walks back from the latches to the header, stepping over the inner loops, which are known already.
    fn add_loop(&mut self, graph: &Graph, header: Block, latches: SmallVec<[Block; 2]>) {
        let id = LoopId::new(self.loops.len());
        let mut work = latches.to_vec();
        self.loops.push(Loop { header, parent: None, depth: 1, is_innermost: true, latches, size: 1 });
        self.loop_of[header] = Some(id);
        while let Some(block) = work.pop() {
            let outermost =
                std::iter::successors(self.loop_of[block], |&inner| self.get_loop(inner).parent).last();
            let (first, size) = match outermost {
                _ if outermost == Some(id) || !self.is_reachable(block) => continue,
                Some(inner) => {
                    self.loops[inner.index()].parent = Some(id);
                    self.loops[id.index()].is_innermost = false;
                    (self.get_loop(inner).header, self.get_loop(inner).size)
                }
                None => {
                    self.loop_of[block] = Some(id);
                    (block, 1)
                }
            };
            self.loops[id.index()].size += size;
            work.extend(graph.predecessors(first));
        }
    }

    /// Reorders the blocks so that each loop's are together, and otherwise as they were.
    fn gather_loops(&mut self) {
        if self.loops.is_empty() {
            return;
        }
        let mut order = self.order.clone();
        // The next free position in each loop's part of the order; last, in the whole.
        let mut next = vec![0; self.loops.len() + 1];
        let region = |id: Option<LoopId>| id.map_or(self.loops.len(), LoopId::index);
        for &block in &self.order {
            if let Some(id) = self.loop_headed_by(block) {
                let outer = region(self.get_loop(id).parent);
                next[id.index()] = next[outer];
                next[outer] += self.get_loop(id).size as usize;
            }
            let position = &mut next[region(self.loop_of[block])];
            order[*position] = block;
            *position += 1;
        }
        self.set_order(order);
    }

    /// Finds how often each loop repeats, from the inside out, by sending one unit of flow into its header.
    fn estimate_frequencies(&mut self, graph: &Graph) {
        let mut frequency = std::mem::take(&mut self.frequency);
        let mut gains = vec![Gain { header: 1.0, exits: 1.0 }; self.loops.len()];
        for id in self.loops() {
            let leaving = self.spread(graph, self.loop_blocks(id), &gains, &mut frequency);
            let header = 1.0 / leaving.clamp(1.0 / MOST_ITERATIONS, 1.0);
            let exits = if leaving > 0.0 { 1.0 / (header * leaving).clamp(f32::EPSILON, 1.0) } else { 1.0 };
            gains[id.index()] = Gain { header, exits };
        }
        self.spread(graph, &self.order, &gains, &mut frequency);
        self.frequency = frequency;
    }

    /// Returns the flow that leaves `blocks`, which are consecutive.
    fn spread(
        &self,
        graph: &Graph,
        blocks: &[Block],
        gains: &[Gain],
        frequency: &mut EntityMap<Block, f32>,
    ) -> f32 {
        let ranks = self.rank[blocks[0]]..=self.rank[blocks[blocks.len() - 1]];
        let mut leaving = 0.0;
        blocks.iter().for_each(|&block| frequency[block] = 0.0);
        frequency[blocks[0]] = 1.0;
        for &block in blocks {
            let repeats = self.loop_headed_by(block).map_or(1.0, |id| gains[id.index()].header);
            frequency[block] = (frequency[block] * repeats).min(1e15);
            let successors = graph.successors(block);
            let total: f32 = successors.iter().map(|&to| graph.weight(to)).sum();
            for &to in successors {
                let share =
                    if total > 0.0 { graph.weight(to) / total } else { 1.0 / successors.len() as f32 };
                let around = std::iter::successors(self.loop_of[block], |&id| self.get_loop(id).parent);
                let left = around.take_while(|&id| !self.loop_contains(id, to));
                let flow = left.fold(frequency[block] * share, |flow, id| flow * gains[id.index()].exits);
                if !ranks.contains(&self.rank[to]) {
                    leaving += flow;
                } else if self.rank[to] > self.rank[block] {
                    frequency[to] += flow;
                }
            }
        }
        leaving
    }
}

/// Later successors are searched first, so that they come later.
pub(super) fn reverse_postorder(graph: &Graph) -> Vec<Block> {
    let mut order = Vec::with_capacity(graph.block_count());
    let mut is_seen = vec![false; graph.block_count()];
    let mut stack = vec![(graph.entry(), graph.successors(graph.entry()))];
    while let Some((block, unvisited)) = stack.last_mut() {
        match unvisited.split_off_last() {
            Some(&next) if std::mem::replace(&mut is_seen[next.index()], true) => {}
            Some(&next) => stack.push((next, graph.successors(next))),
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
