//! Chooses what is compiled together: a hot block, and those that have run after it with no call in between.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::blocks::Blocks;
use crate::insn::{Branch, Insn};
use crate::registers::Reg;
use crate::{Memory, Protection};

const MAX_BLOCKS: usize = 96;
const MAX_INSNS: usize = 1024;
/// How many blocks beyond an exit are searched for one that reads the flags.
const LOOKAHEAD: u32 = 8;
/// The weight of an instruction that runs once for each entry, and how many times a loop is taken to repeat.
const ONCE: u32 = 16;
const REPEATS: u32 = 8;

/// The guest's registers that have one of the host's.
pub type Residents = [Reg; 10];

/// Between regions: the first arguments, the first temporaries and saved registers that Clang takes, and `sp`.
pub const USUAL_RESIDENTS: Residents =
    [Reg(0), Reg(1), Reg(2), Reg(8), Reg(9), Reg(10), Reg(19), Reg(20), Reg(21), Reg::SP];

pub struct Region {
    pub entry: u64,
    /// In order of address, so that most fall through as they did in the guest.
    pub nodes: Vec<Node>,
    pub residents: Residents,
}

pub struct Node {
    pub pc: u64,
    pub insns: Arc<[Insn]>,
    runs: u32,
    /// Whether it looks for an interrupt. Every cycle has a block that does.
    pub polls: bool,
    /// Where its branch goes, and where it falls through to.
    pub taken: Option<Edge>,
    pub next: Option<Edge>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub target: u64,
    pub needs_flags: bool,
}

impl Node {
    fn new(pc: u64, insns: Arc<[Insn]>, runs: u32) -> Node {
        let edge = |target| Some(Edge { target, needs_flags: false });
        let next = edge(pc + 4 * insns.len() as u64);
        let (taken, next) = match insns[insns.len() - 1] {
            Insn::Branch(Branch::Direct { target, .. }) => (edge(target), None),
            Insn::Branch(Branch::If { target, .. }) => (edge(target), next),
            Insn::Branch(_) => (None, None),
            _ => (None, next),
        };
        Node { pc, insns, runs, polls: false, taken, next }
    }

    fn edges(&self) -> impl Iterator<Item = Edge> + use<> {
        self.next.into_iter().chain(self.taken)
    }

    fn is_call(&self) -> bool {
        matches!(self.insns.last(), Some(Insn::Branch(Branch::Direct { link: true, .. })))
    }

    /// Where it goes is unknown, the flags are taken to matter: outlined code passes them through calls and returns.
    pub fn needs_flags_at_end(&self) -> bool {
        self.edges().next().is_none() || self.edges().any(|edge| edge.needs_flags)
    }

    fn needs_flags(&self, at_end: bool) -> bool {
        self.insns.iter().rfold(at_end, |needed, insn| insn.needs_flags(needed))
    }
}

pub struct Planner<'a> {
    pub blocks: &'a mut Blocks,
    pub memory: &'a Memory,
    /// A block that has run less often is left out.
    pub min_runs: u32,
}

impl Planner<'_> {
    /// A region ends where another starts. There is none if the entry cannot be fetched.
    pub fn plan(&mut self, entry: u64, is_compiled: impl Fn(u64) -> bool) -> Option<Region> {
        let mut nodes = vec![self.node(entry)?];
        let (mut visited, mut size) = (0, 0);
        while visited < nodes.len() && nodes.len() < MAX_BLOCKS && size < MAX_INSNS {
            let is_call = nodes[visited].is_call();
            for Edge { target, .. } in nodes[visited].edges().filter(|_| !is_call) {
                if nodes.iter().all(|node| node.pc != target)
                    && !is_compiled(target)
                    && self.blocks.runs(target) >= self.min_runs
                    && let Some(node) = self.later_node(target)
                {
                    size += node.insns.len();
                    nodes.push(node);
                }
            }
            visited += 1;
        }
        nodes.sort_unstable_by_key(|node| node.pc);
        let mut region = Region { entry, nodes, residents: USUAL_RESIDENTS };
        self.find_needed_flags(&mut region);
        let in_loop = region.find_loops();
        region.choose_residents(&in_loop);
        Some(region)
    }

    fn node(&mut self, pc: u64) -> Option<Node> {
        let block = self.blocks.at(self.memory, pc).ok()?;
        block.relied_on = true;
        Some(Node::new(pc, block.insns.clone(), block.runs))
    }

    /// Code that has never run may yet be written with no `ic ivau`, as by a packer, since no cache can hold it.
    fn later_node(&mut self, pc: u64) -> Option<Node> {
        let is_settled = self.blocks.runs(pc) > 0 || !self.memory.protection(pc)?.contains(Protection::WRITE);
        is_settled.then(|| self.node(pc))?
    }

    fn find_needed_flags(&mut self, region: &mut Region) {
        let inside: Vec<u64> = region.nodes.iter().map(|node| node.pc).collect();
        for node in &mut region.nodes {
            for edge in node.taken.iter_mut().chain(&mut node.next) {
                if inside.binary_search(&edge.target).is_err() {
                    edge.needs_flags = self.may_need_flags(edge.target, &mut { LOOKAHEAD });
                }
            }
        }
        let mut needed = vec![false; inside.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (index, node) in region.nodes.iter_mut().enumerate().rev() {
                for edge in node.taken.iter_mut().chain(&mut node.next) {
                    if let Ok(target) = inside.binary_search(&edge.target) {
                        edge.needs_flags = needed[target];
                    }
                }
                let needs = node.needs_flags(node.needs_flags_at_end());
                changed |= std::mem::replace(&mut needed[index], needs) != needs;
            }
        }
    }

    fn may_need_flags(&mut self, pc: u64, budget: &mut u32) -> bool {
        let Some(node) = (*budget > 0).then(|| self.later_node(pc)).flatten() else { return true };
        *budget -= 1;
        match (node.needs_flags(false), node.needs_flags(true)) {
            (false, true) => {
                node.needs_flags_at_end() || node.edges().any(|edge| self.may_need_flags(edge.target, budget))
            }
            (needs, _) => needs,
        }
    }
}

impl Region {
    pub fn index_of(&self, pc: u64) -> Option<usize> {
        self.nodes.binary_search_by_key(&pc, |node| node.pc).ok()
    }

    /// Marks the blocks that poll, and tells which lie between a backward branch and its target.
    fn find_loops(&mut self) -> Vec<bool> {
        let mut in_loop = vec![false; self.nodes.len()];
        for last in 0..self.nodes.len() {
            self.nodes[last].polls |= self.nodes[last].pc == self.entry;
            if let Some(first) = self.nodes[last].taken.and_then(|edge| self.index_of(edge.target))
                && first <= last
            {
                self.nodes[first].polls = true;
                in_loop[first..=last].fill(true);
            }
        }
        in_loop
    }

    /// Replaces a usual resident wherever that saves more than the loads and stores at the entry and the exit.
    fn choose_residents(&mut self, in_loop: &[bool]) {
        let entries = self.index_of(self.entry).map_or(0, |index| self.nodes[index].runs);
        let mut uses = [0; Reg::COUNT];
        for (node, &in_loop) in self.nodes.iter().zip(in_loop) {
            let share = (ONCE * node.runs.min(entries)).checked_div(entries).unwrap_or(ONCE);
            let weight = if in_loop { share * REPEATS } else { share };
            node.insns.iter().for_each(|insn| insn.registers(|reg, _| uses[usize::from(reg.0)] += weight));
        }
        let uses = |reg: Reg| uses[usize::from(reg.0)];
        let mut outsiders: Vec<Reg> =
            (0..=Reg::SP.0).map(Reg).filter(|reg| !self.residents.contains(reg)).collect();
        outsiders.sort_unstable_by_key(|&reg| Reverse(uses(reg)));
        for outsider in outsiders {
            match self.residents.iter_mut().min_by_key(|reg| uses(**reg)) {
                Some(idlest) if uses(outsider) > uses(*idlest) + 5 * ONCE => *idlest = outsider,
                _ => break,
            }
        }
    }
}
