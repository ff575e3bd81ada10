//! Puts the blocks in an order in which the likely path takes few jumps.
//!
//! Blocks are joined into chains along their edges, the most frequent edge first. An edge that would
//! otherwise need a jump instruction of its own counts for more, which rotates a loop so that it ends in
//! its test. The chains keep their order in the source, except that cold ones go last.

use crate::regalloc::{BlockId, EdgeId, Function, Loops};

/// How much more an edge counts when its block has no other.
const UNCONDITIONAL_BONUS: f32 = 1.5;
/// In runs for each run of the method.
const COLD: f32 = 0.01;
const WORTH_COPYING: f32 = 0.2;
const WORTH_ALIGNING: f32 = 4.0;
const FEWEST_ALIGNED_TRIPS: f32 = 6.0;
/// A block is copied for the edges that bring at least one in this many of its runs.
const MOST_COPIES: f32 = 64.0;

pub struct Layout {
    /// By block: itself, or for an empty one, the first that is not empty on the way from it.
    pub destinations: Vec<BlockId>,
    /// The blocks that are not empty.
    pub order: Vec<BlockId>,
    /// By position: if a hot inner loop starts there, the position at which it ends.
    pub loop_ends: Vec<Option<usize>>,
    /// By block: the one after it in the order.
    followers: Vec<Option<BlockId>>,
}

/// The edge that a block takes unless it throws, if it has no choice.
pub fn sole_way_out(function: &Function, block: BlockId) -> Option<EdgeId> {
    let mut edges = function.block(block).outgoing().filter(|&edge| !function.edge(edge).unwinds);
    edges.next().filter(|_| edges.next().is_none())
}

impl Layout {
    pub fn new(function: &Function, loops: &Loops, is_empty: impl Fn(BlockId) -> bool) -> Self {
        let destinations = destinations(function, is_empty);
        let followers = vec![None; destinations.len()];
        let mut layout = Self { destinations, order: Vec::new(), loop_ends: Vec::new(), followers };
        layout.order = layout.chains(function);
        for pair in layout.order.windows(2) {
            layout.followers[pair[0].index()] = Some(pair[1]);
        }
        layout.loop_ends = layout.inner_loops(function, loops);
        layout
    }

    pub fn may_fall_into(&self, position: usize, function: &Function) -> bool {
        let Some(&previous) = self.order[..position].last() else { return true };
        let ends = [previous].into_iter().chain(self.worth_copying_after(previous, function));
        ends.flat_map(|end| self.successors(function, end)).any(|(to, _)| to == self.order[position])
    }

    /// The block that `block` often jumps to, if that is likely to jump or return straight away. A copy of
    /// it in place of the jump makes one jump of two.
    pub fn worth_copying_after(&self, block: BlockId, function: &Function) -> Option<BlockId> {
        let edge = function.edge(sole_way_out(function, block)?);
        let (tail, follower) = (self.destinations[edge.target.index()], self.followers[block.index()]);
        if edge.frequency < WORTH_COPYING || follower == Some(tail) {
            return None;
        }
        let is_frequent = edge.frequency * MOST_COPIES >= function.block(tail).frequency;
        let pays = match function.block(tail).outgoing().len() {
            1 | 2 => self.successors(function, tail).max_by(|a, b| a.1.total_cmp(&b.1)).is_some_and(
                |(likeliest, _)| {
                    follower == Some(likeliest)
                        || is_frequent && self.followers[tail.index()] != Some(likeliest)
                },
            ),
            _ => is_frequent,
        };
        pays.then_some(tail)
    }

    /// With the frequency of each.
    fn successors(&self, function: &Function, block: BlockId) -> impl Iterator<Item = (BlockId, f32)> {
        let edges = function.block(block).outgoing().map(|edge| function.edge(edge));
        edges
            .filter(|edge| !edge.unwinds)
            .map(|edge| (self.destinations[edge.target.index()], edge.frequency))
    }

    fn chains(&self, function: &Function) -> Vec<BlockId> {
        let kept = || function.block_ids().filter(|block| self.destinations[block.index()] == *block);
        let mut edges = Vec::new();
        for from in kept() {
            let bonus = if sole_way_out(function, from).is_some() { UNCONDITIONAL_BONUS } else { 1.0 };
            edges
                .extend(self.successors(function, from).map(|(to, frequency)| (from, to, frequency * bonus)));
        }
        edges.sort_by(|a, b| b.2.total_cmp(&a.2));

        let count = self.destinations.len();
        let (mut next, mut has_previous) = (vec![None; count], vec![false; count]);
        // For a block at one end of a chain, the block at the other.
        let mut other_end: Vec<BlockId> = function.block_ids().collect();
        for (from, to, _) in edges {
            if next[from.index()].is_none() && !has_previous[to.index()] && other_end[from.index()] != to {
                (next[from.index()], has_previous[to.index()]) = (Some(to), true);
                let (head, tail) = (other_end[from.index()], other_end[to.index()]);
                (other_end[head.index()], other_end[tail.index()]) = (tail, head);
            }
        }

        let chain = |head: BlockId| std::iter::successors(Some(head), |block| next[block.index()]);
        let mut heads: Vec<BlockId> = kept().filter(|block| !has_previous[block.index()]).collect();
        heads.sort_by_cached_key(|&head| {
            (chain(head).all(|block| function.block(block).frequency < COLD), chain(head).min())
        });
        heads.into_iter().flat_map(chain).collect()
    }

    /// Finds the runs of blocks that end in a frequent jump to their start, and hold no shorter such run.
    fn inner_loops(&self, function: &Function, loops: &Loops) -> Vec<Option<usize>> {
        let mut ends = vec![None; self.order.len()];
        let mut positions = vec![None; self.destinations.len()];
        let mut free_from = 1;
        for (position, &block) in self.order.iter().enumerate() {
            positions[block.index()] = Some(position);
            let repeats = |&(to, frequency): &(BlockId, f32)| {
                let is_likely = frequency * 4.0 >= function.block(to).frequency;
                frequency >= WORTH_ALIGNING && is_likely && loops.innermost(to) == loops.innermost(block)
            };
            let starts =
                self.successors(function, block).filter(repeats).filter_map(|(to, _)| positions[to.index()]);
            if let Some(start) = starts.filter(|&start| start >= free_from).max() {
                // The way in from the block before runs through the padding.
                let (first, ways_in) = (self.order[start], self.successors(function, self.order[start - 1]));
                let entries: f32 = ways_in.filter(|&(to, _)| to == first).map(|way| way.1).sum();
                let pays = function.block(first).frequency >= FEWEST_ALIGNED_TRIPS * entries;
                (ends[start], free_from) = (Some(position).filter(|_| pays), position + 1);
            }
        }
        ends
    }
}

fn destinations(function: &Function, is_empty: impl Fn(BlockId) -> bool) -> Vec<BlockId> {
    let mut destinations: Vec<BlockId> = function.block_ids().collect();
    let target = |block| sole_way_out(function, block).map(|edge| function.edge(edge).target);
    let is_skipped: Vec<bool> = function.block_ids().map(&is_empty).collect();
    for block in function.block_ids().rev().filter(|block| is_skipped[block.index()]) {
        // A jump back to an empty block stays, so that an empty cycle keeps one block.
        if let Some(target) = target(block).filter(|&target| target > block || !is_skipped[target.index()]) {
            destinations[block.index()] = destinations[target.index()];
        }
    }
    destinations
}
