//! Blocks and the edges between them.
//!
//! No edge is critical: each successor of a block with several has that block as its only predecessor.
//! So there is always a place for code that belongs to one edge, and for the edge's weight.

use std::sync::Arc;

use smallvec::SmallVec;

use super::graph::BlockData;
use super::{At, Block, Cfg, Entity, Graph, Op, Type, Value, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SwitchId(u32);

impl SwitchId {
    /// For the parser, until it has read the cases.
    pub(super) const UNSET: Self = Self(u32::MAX);
}

/// Where a switch goes, as positions among its block's successors, which are distinct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    /// In ascending order of key.
    pub cases: Vec<(i32, u32)>,
    pub default: u32,
}

impl Switch {
    pub fn successor_for(&self, key: i32) -> usize {
        let case = self.cases.binary_search_by_key(&key, |&(key, _)| key);
        case.map_or(self.default, |case| self.cases[case].1) as usize
    }
}

impl Graph {
    /// It has no predecessors.
    pub fn entry(&self) -> Block {
        Block::new(0)
    }

    /// One more than the highest index of a block, for sizing side tables.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The blocks that have not been removed, in no useful order: see [`Cfg::order`].
    pub fn blocks(&self) -> impl Iterator<Item = Block> + '_ {
        (0..self.blocks.len()).map(Block::new).filter(|&block| !self.is_block_removed(block))
    }

    pub fn is_block_removed(&self, block: Block) -> bool {
        self.blocks[block.index()].is_removed
    }

    #[inline]
    pub fn predecessors(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].predecessors
    }

    #[inline]
    pub fn successors(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    /// Which input of the phis of `to` comes from `from`.
    pub fn predecessor_index(&self, from: Block, to: Block) -> usize {
        self.predecessors(to).iter().position(|&block| block == from).expect("there is such an edge")
    }

    /// How often the block is entered, relative to the other successors of its predecessor.
    pub fn weight(&self, block: Block) -> f32 {
        self.blocks[block.index()].weight
    }

    pub fn set_weight(&mut self, block: Block, weight: f32) {
        self.block_mut(block).weight = weight;
    }

    /// Order, dominators, loops and frequencies. They are worked out again only after edges have changed.
    pub fn cfg(&self) -> Arc<Cfg> {
        self.cfg.get_or_init(|| Arc::new(Cfg::new(self))).clone()
    }

    /// The reachable blocks, for who needs no more of the [`Cfg`]. A loop's blocks may not be together.
    pub fn reverse_postorder(&self) -> Arc<[Block]> {
        self.order.get_or_init(|| super::cfg::reverse_postorder(self).into()).clone()
    }

    fn forget_cfg(&mut self) {
        // The one is made from the other.
        if self.order.get().is_some() {
            (self.order, self.cfg) = Default::default();
        }
    }

    pub fn switch(&self, id: SwitchId) -> &Switch {
        &self.switches[id.0 as usize]
    }

    pub fn add_switch(&mut self, switch: Switch) -> SwitchId {
        self.switches.push(switch);
        SwitchId(self.switches.len() as u32 - 1)
    }

    pub(super) fn block_mut(&mut self, block: Block) -> &mut BlockData {
        self.forget_cfg();
        &mut self.blocks[block.index()]
    }

    pub fn add_block(&mut self) -> Block {
        self.forget_cfg();
        self.blocks.push(BlockData { weight: 1.0, ..BlockData::default() });
        Block::new(self.blocks.len() - 1)
    }

    /// Makes `to` the last successor of `from`, and `from` its last predecessor. Phis are the caller's job.
    pub fn add_edge(&mut self, from: Block, to: Block) {
        self.block_mut(from).successors.push(to);
        self.block_mut(to).predecessors.push(from);
    }

    /// Ends a block that has no terminator with a jump. Phis are the caller's job.
    pub fn jump(&mut self, from: Block, to: Block) {
        self.insert(At::End(from), Op::Jump, Type::Void, &[]);
        self.add_edge(from, to);
    }

    /// Ends a block that has no terminator with `op`, and gives it new, empty successors of these weights.
    pub fn fork<const N: usize>(
        &mut self,
        from: Block,
        op: Op,
        inputs: &[Value],
        weights: [f32; N],
    ) -> [Block; N] {
        self.insert(At::End(from), op, Type::Void, inputs);
        weights.map(|weight| self.add_successor(from, weight))
    }

    pub fn add_successor(&mut self, from: Block, weight: f32) -> Block {
        let block = self.add_block();
        self.set_weight(block, weight);
        self.add_edge(from, block);
        block
    }

    /// Removes an edge and its phi inputs. The last predecessor of `to` takes the place of `from`.
    pub fn remove_edge(&mut self, from: Block, to: Block) {
        self.block_mut(from).successors.retain(|&mut block| block != to);
        self.forget_predecessor(from, to);
    }

    fn forget_predecessor(&mut self, from: Block, to: Block) {
        let position = self.predecessor_index(from, to);
        self.block_mut(to).predecessors.swap_remove(position);
        for phi in self.phis(to).collect::<Values>() {
            self.operands.swap_remove(&mut self.nodes[phi.index()].inputs, position);
        }
    }

    /// Takes away a block's terminator and the edges to its successors.
    pub fn remove_terminator(&mut self, block: Block) {
        if let Some(terminator) = self.try_terminator(block) {
            if let Some(call) = self.previous(terminator) {
                self.set_caught(call, false);
            }
            self.remove(terminator);
        }
        for successor in std::mem::take(&mut self.block_mut(block).successors) {
            self.forget_predecessor(block, successor);
        }
    }

    /// Turns a block's terminator into a jump to one of its successors. The others become unreachable.
    pub fn keep_only_successor(&mut self, block: Block, position: usize) {
        let kept = self.successors(block)[position];
        let terminator = self.terminator(block);
        if let Some(call) = self.previous(terminator) {
            self.set_caught(call, false);
        }
        self.set_op(terminator, Op::Jump);
        self.set_inputs(terminator, &[]);
        let successors =
            std::mem::replace(&mut self.block_mut(block).successors, SmallVec::from_slice(&[kept]));
        for successor in successors.into_iter().filter(|&successor| successor != kept) {
            self.forget_predecessor(block, successor);
        }
    }

    /// Puts a new block, with just a jump, on an edge. The phis of `to` stay right. Not for a landing pad.
    pub fn split_edge(&mut self, from: Block, to: Block) -> Block {
        let middle = self.add_block();
        self.insert(At::End(middle), Op::Jump, Type::Void, &[]);
        self.set_weight(middle, self.weight(to));
        substitute(&mut self.block_mut(from).successors, to, middle);
        substitute(&mut self.block_mut(to).predecessors, from, middle);
        self.block_mut(middle).predecessors.push(from);
        self.block_mut(middle).successors.push(to);
        middle
    }

    /// Moves `first` and all that follows it to a new block, which takes over the successors and has no
    /// predecessors. The old block is left with no terminator.
    pub fn split_before(&mut self, first: Value) -> Block {
        let head = self.block_of(first).expect("the instruction is in a block");
        let tail = self.add_block();
        self.move_tail(first, head, tail);
        tail
    }

    /// Appends to `block` its only successor, of which it is the only predecessor.
    pub fn merge_with_successor(&mut self, block: Block) {
        let successor = self.successors(block)[0];
        for phi in self.phis(successor).collect::<Values>() {
            self.replace(phi, self.input(phi, 0));
        }
        self.remove_terminator(block);
        let first = self.first(successor).expect("the block is complete");
        self.move_tail(first, successor, block);
        self.block_mut(successor).is_removed = true;
    }

    fn move_tail(&mut self, first: Value, from: Block, to: Block) {
        let mut next = Some(first);
        while let Some(value) = next {
            next = self.next(value);
            self.place(value, At::End(to));
        }
        let successors = std::mem::take(&mut self.block_mut(from).successors);
        for &successor in &successors {
            substitute(&mut self.block_mut(successor).predecessors, from, to);
        }
        self.block_mut(to).successors = successors;
    }

    /// Removes a block with all its instructions and the edges that leave it.
    pub fn remove_block(&mut self, block: Block) {
        self.remove_terminator(block);
        for value in self.instructions(block).collect::<Values>() {
            self.remove(value);
        }
        self.block_mut(block).is_removed = true;
    }

    /// Removes the blocks that no path from the entry reaches. Returns whether there were any.
    pub fn remove_unreachable_blocks(&mut self) -> bool {
        let mut is_reached = vec![false; self.blocks.len()];
        is_reached[0] = true;
        let mut stack = vec![self.entry()];
        while let Some(block) = stack.pop() {
            let successors = self.successors(block).iter();
            stack.extend(successors.filter(|next| !std::mem::replace(&mut is_reached[next.index()], true)));
        }
        let dead: Vec<Block> = self.blocks().filter(|block| !is_reached[block.index()]).collect();
        dead.iter().for_each(|&block| self.remove_block(block));
        !dead.is_empty()
    }
}

fn substitute(blocks: &mut [Block], old: Block, new: Block) {
    *blocks.iter_mut().find(|block| **block == old).expect("there is such an edge") = new;
}
