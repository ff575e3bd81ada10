//! The order in which to parse a method's blocks, and which of them need phis before all their inputs are known.

use dalvik_abi::MethodWord;
use dalvik_dex::code::{Op, Register};
use dalvik_dex::flow::{BlockId, TypeFlow};
use smallvec::SmallVec;

use crate::ir::Position;
use crate::{Failures, Program};

/// A block of type flow, by its index; or, after the last, an empty block in front of the first to be parsed.
pub type Node = usize;

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Default)]
struct NodeInfo {
    rank: u32,
    predecessors: SmallVec<[u32; 4]>,
    /// Whether exceptions of its last instruction go to compiled handlers.
    has_handlers: bool,
    is_loop_header: bool,
    is_latch: bool,
    /// For the header of a natural loop, the registers that the loop writes, in order.
    written: Vec<Register>,
}

pub struct Shape<'a> {
    flow: &'a TypeFlow,
    first: BlockId,
    is_loop_entry: bool,
    nodes: Vec<NodeInfo>,
    is_reducible: bool,
}

impl<'a> Shape<'a> {
    pub fn new(
        program: &dyn Program,
        method: MethodWord,
        flow: &'a TypeFlow,
        loop_entry: Option<BlockId>,
    ) -> Self {
        let nodes = vec![NodeInfo { rank: UNREACHED, ..NodeInfo::default() }; flow.blocks().len() + 1];
        let (first, is_loop_entry) = (loop_entry.unwrap_or(BlockId::ENTRY), loop_entry.is_some());
        let mut shape = Self { flow, first, is_loop_entry, nodes, is_reducible: true };
        // A handler is compiled only for an instruction that has thrown, so most make no edges and no loops.
        for (block, node) in
            flow.blocks().iter().zip(&mut shape.nodes).filter(|(block, _)| !block.handlers.is_empty())
        {
            let last = &flow.instructions()[block.instructions.end - 1];
            node.has_handlers = last.op == Op::Throw
                || program.failures(Position { method, pc: last.pc }) != Failures::default();
        }
        shape.rank_nodes();
        shape.find_loops();
        shape
    }

    pub fn start(&self) -> Node {
        self.flow.blocks().len()
    }

    /// The block whose first instruction the node is at.
    pub fn block(&self, node: Node) -> BlockId {
        if node == self.start() { self.first } else { BlockId(node as u32) }
    }

    /// Where an edge leads. When the interpreter enters an inner loop, the loops around it come back to its
    /// header too. They go to the start instead, so that the inner loop stays a loop of its own.
    pub fn target(&self, from: Node, to: BlockId) -> Node {
        if self.is_loop_entry && to == self.first && from < to.index() { self.start() } else { to.index() }
    }

    /// Its position in reverse postorder.
    pub fn rank(&self, node: Node) -> u32 {
        self.nodes[node].rank
    }

    pub fn has_handlers(&self, node: Node) -> bool {
        self.nodes[node].has_handlers
    }

    pub fn is_loop_header(&self, node: Node) -> bool {
        self.nodes[node].is_loop_header
    }

    /// Whether a branch that ends this node is likely to be the test of a loop.
    pub fn controls_loop(&self, node: Node) -> bool {
        self.nodes[node].is_loop_header || self.nodes[node].is_latch
    }

    /// Whether edges may reach the node after it has been parsed. If a loop has several entries, pruning
    /// may leave only the one that comes last, so then any merge may.
    pub fn is_open(&self, node: Node) -> bool {
        self.is_loop_header(node) || !self.is_reducible && self.nodes[node].predecessors.len() > 1
    }

    /// For an open node, whether those later edges may bring another value in this register.
    pub fn may_change(&self, node: Node, register: Register) -> bool {
        !self.is_reducible || self.nodes[node].written.binary_search(&register).is_ok()
    }

    fn successor(&self, node: Node, position: usize) -> Option<Node> {
        let Some(block) = self.flow.blocks().get(node) else {
            return (position == 0).then_some(self.first.index());
        };
        let handlers = if self.has_handlers(node) { &block.handlers[..] } else { &[] };
        // What is searched first comes last, so this keeps the order of the code where it can.
        let successor = handlers.iter().chain(block.successors.iter().rev()).nth(position)?;
        Some(self.target(node, *successor))
    }

    fn rank_nodes(&mut self) {
        let mut rank = self.nodes.len() as u32;
        let mut stack = vec![(self.start(), 0)];
        while let Some((node, position)) = stack.pop() {
            let Some(next) = self.successor(node, position) else {
                rank -= 1;
                self.nodes[node].rank = rank;
                continue;
            };
            stack.push((node, position + 1));
            if self.nodes[next].predecessors.is_empty() && next != self.start() {
                stack.push((next, 0));
            }
            self.nodes[next].predecessors.push(node as u32);
        }
    }

    fn find_loops(&mut self) {
        let mut visitor = Vec::new();
        for header in 0..self.nodes.len() {
            let predecessors = self.nodes[header].predecessors.iter().map(|&from| from as Node);
            let mut work: Vec<Node> =
                predecessors.filter(|&from| self.rank(from) >= self.rank(header)).collect();
            if work.is_empty() {
                continue;
            }
            work.iter().for_each(|&latch| self.nodes[latch].is_latch = true);
            self.nodes[header].is_loop_header = true;
            visitor.resize(self.nodes.len(), None);
            visitor[header] = Some(header);
            let mut written: Vec<Register> = self.writes(header).collect();
            while let Some(node) = work.pop().filter(|_| self.is_reducible) {
                if visitor[node].replace(header) != Some(header) {
                    self.is_reducible &= self.rank(node) > self.rank(header);
                    written.extend(self.writes(node));
                    work.extend(self.nodes[node].predecessors.iter().map(|&from| from as Node));
                }
            }
            written.sort_unstable();
            written.dedup();
            self.nodes[header].written = written;
        }
    }

    fn writes(&self, node: Node) -> impl Iterator<Item = Register> + use<'a> {
        let instructions =
            if node == self.start() { &[] } else { self.flow.instructions_of(self.block(node)) };
        instructions.iter().filter(|each| each.op.destination().is_some()).map(|each| each.a)
    }
}
