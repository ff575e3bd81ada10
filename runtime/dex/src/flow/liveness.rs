//! Finds the live registers, backwards. A wide value is live under its low register alone.

use std::ops::Range;

use super::kinds::Kinds;
use super::worklist::Worklist;
use super::{BlockId, FlowError, Graph, Group, MAX_ENTRIES};
use crate::code::{Access, Register};

/// For each instruction, a range of the groups.
type Rows = (Box<[Range<u32>]>, Box<[Group]>);

/// The live registers at each instruction, with their kinds left open.
pub(super) fn analyse(graph: Graph) -> Result<Rows, FlowError> {
    let mut liveness = Liveness {
        graph,
        at_entry: vec![0; graph.blocks.len() * graph.words()],
        live: vec![0; graph.words()],
        during: vec![0; graph.words()],
    };
    liveness.solve();

    let mut rows = vec![0..0; graph.instructions.len()].into_boxed_slice();
    let mut groups = Vec::with_capacity(graph.instructions.len());
    for block in graph.reachable_blocks() {
        liveness.walk(block, |instruction, before, during| {
            let start = groups.len();
            if start <= MAX_ENTRIES {
                let words = (0..).zip(before.iter().zip(during)).filter(|(_, (before, _))| **before != 0);
                groups.extend(words.map(|(word, (&live_before, &live_during))| Group {
                    word,
                    live_before,
                    live_during,
                    kinds: Kinds::UNUSABLE,
                }));
            }
            rows[instruction] = start as u32..groups.len() as u32;
        });
    }
    if groups.len() > MAX_ENTRIES { Err(FlowError::TooLarge) } else { Ok((rows, groups.into())) }
}

struct Liveness<'a> {
    graph: Graph<'a>,
    at_entry: Vec<u64>,
    live: Vec<u64>,
    during: Vec<u64>,
}

impl Liveness<'_> {
    fn solve(&mut self) {
        let graph = self.graph;
        let mut work = Worklist::new(graph.blocks.len());
        Vec::from_iter(graph.reachable_blocks()).into_iter().rev().for_each(|block| work.push(block));
        while let Some(block) = work.pop() {
            self.walk(block, |_, _, _| {});
            let at_entry = &mut self.at_entry[graph.state_of(block)];
            if *at_entry != self.live {
                at_entry.copy_from_slice(&self.live);
                graph.blocks[block.index()].predecessors.iter().for_each(|&source| work.push(source));
            }
        }
    }

    /// Goes back through a block, showing what is live before and during each instruction.
    fn walk(&mut self, id: BlockId, mut visit: impl FnMut(usize, &[u64], &[u64])) {
        let block = &self.graph.blocks[id.index()];
        self.live.fill(0);
        self.include(&block.successors);
        for index in block.instructions.clone().rev() {
            let instruction = &self.graph.instructions[index];
            let written = instruction.op.destination().map_or(0, |written| written.width());
            for register in instruction.a..instruction.a + written {
                self.live[usize::from(register / 64)] &= !(1 << (register % 64));
            }
            if index + 1 == block.instructions.end {
                self.include(&block.handlers);
            }
            self.during.copy_from_slice(&self.live);
            for (register, access) in instruction.operands() {
                if let Access::Read(_) = access {
                    self.read(register);
                }
            }
            // This marks the high halves of wide arguments too, but their kind keeps them from being listed.
            instruction.arguments.iter().for_each(|register| self.read(register));
            visit(index, &self.live, &self.during);
        }
    }

    fn include(&mut self, blocks: &[BlockId]) {
        for &block in blocks {
            let at_entry = &self.at_entry[self.graph.state_of(block)];
            self.live.iter_mut().zip(at_entry).for_each(|(live, more)| *live |= more);
        }
    }

    fn read(&mut self, register: Register) {
        self.live[usize::from(register / 64)] |= 1 << (register % 64);
    }
}
