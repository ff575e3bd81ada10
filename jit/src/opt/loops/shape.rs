//! A natural loop in the form that the passes work on: one edge in, and one edge back.

use std::iter::successors;
use std::sync::Arc;

use crate::ir::{Block, Cfg, Graph, LoopId, Op, Value, Values};

/// It describes the loop as it was found, and stays right while other loops change.
pub struct Shape {
    pub cfg: Arc<Cfg>,
    pub id: LoopId,
    pub header: Block,
    pub latch: Block,
    /// How often the loop is entered.
    entries: f32,
}

impl Shape {
    /// Every loop, each before those around it. Gives them their form first, where they lack it.
    pub fn all(graph: &mut Graph) -> Vec<Self> {
        let cfg = graph.cfg();
        for id in cfg.loops() {
            let header = cfg.get_loop(id).header;
            if graph.predecessors(header).len() > 2 {
                let (back, entering): (Vec<_>, Vec<_>) =
                    graph.predecessors(header).iter().partition(|&&from| cfg.loop_contains(id, from));
                merge_edges(graph, &entering, header);
                merge_edges(graph, &back, header);
            }
        }
        let cfg = graph.cfg();
        let shape = |id| {
            let (header, latch) = (cfg.get_loop(id).header, cfg.get_loop(id).latches[0]);
            let entries = cfg.dominator(header).map_or(1.0, |preheader| cfg.frequency(preheader));
            Self { cfg: cfg.clone(), id, header, latch, entries }
        };
        cfg.loops().map(shape).collect()
    }

    /// The innermost loops that run often enough to be worth more code.
    pub fn worth_copying(graph: &mut Graph) -> Vec<Self> {
        let mut all = Self::all(graph);
        all.retain(|shape| shape.is_innermost() && shape.cfg.frequency(shape.latch) >= 0.25);
        all
    }

    pub fn is_innermost(&self) -> bool {
        self.cfg.get_loop(self.id).is_innermost
    }

    /// With those of inner loops.
    pub fn blocks(&self) -> &[Block] {
        self.cfg.loop_blocks(self.id)
    }

    /// Without those of inner loops.
    pub fn own_blocks(&self) -> impl Iterator<Item = Block> + '_ {
        self.blocks().iter().copied().filter(|&block| self.cfg.loop_of(block) == Some(self.id))
    }

    pub fn own_instructions(&self, graph: &Graph) -> Vec<Value> {
        self.own_blocks().flat_map(|block| graph.instructions(block)).collect()
    }

    /// The blocks that every trip round the loop passes, from the latch back to the header.
    pub fn spine(&self) -> impl Iterator<Item = Block> + '_ {
        successors(Some(self.latch), |&block| self.cfg.dominator(block).filter(|_| block != self.header))
    }

    pub fn is_on_spine(&self, block: Block) -> bool {
        self.cfg.dominates(block, self.latch)
    }

    pub fn contains(&self, block: Block) -> bool {
        self.cfg.loop_contains(self.id, block)
    }

    /// The blocks outside the loop that it goes to. Each has one predecessor.
    pub fn exits<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = Block> + 'a {
        self.blocks()
            .iter()
            .flat_map(|&block| graph.successors(block))
            .copied()
            .filter(|&to| !self.contains(to))
    }

    /// Whether it has one exit, and no other choice of path.
    pub fn is_straight(&self, graph: &Graph) -> bool {
        let forks = self.blocks().iter().map(|&block| graph.successors(block).len() - 1);
        forks.sum::<usize>() == 1 && self.exits(graph).count() == 1
    }

    /// Roughly how many machine instructions its own blocks come to.
    pub fn size(&self, graph: &Graph) -> usize {
        let cost = |value| match graph.op(value) {
            Op::Refine | Op::Jump | Op::Checkpoint => 0,
            op if op.can_throw() => 8,
            _ => 1,
        };
        self.own_blocks().flat_map(|block| graph.body(block)).map(cost).sum()
    }

    /// How often a block is expected to run for each time that the loop is entered.
    pub fn runs_per_entry(&self, block: Block) -> f32 {
        self.cfg.frequency(block) / self.entries.max(f32::MIN_POSITIVE)
    }

    /// Whether doing something once before the loop is no more work than doing it in this block.
    pub fn pays_to_leave(&self, block: Block) -> bool {
        self.runs_per_entry(block) >= 0.5
    }

    pub fn expected_trips(&self) -> f32 {
        self.runs_per_entry(self.latch)
    }

    /// Which input of the header's phis comes from outside.
    pub fn entry_edge(&self, graph: &Graph) -> usize {
        1 - graph.predecessor_index(self.latch, self.header)
    }

    pub fn preheader(&self, graph: &Graph) -> Block {
        graph.predecessors(self.header)[self.entry_edge(graph)]
    }

    pub fn is_own_phi(&self, graph: &Graph, value: Value) -> bool {
        graph.op(value) == Op::Phi && graph.block_of(value) == Some(self.header)
    }

    /// What a phi of the header starts as.
    pub fn initial(&self, graph: &Graph, phi: Value) -> Value {
        graph.input(phi, self.entry_edge(graph))
    }

    pub fn initial_values(&self, graph: &Graph) -> Values {
        graph.phis(self.header).map(|phi| self.initial(graph, phi)).collect()
    }

    /// What a phi of the header is on the next trip.
    pub fn next(&self, graph: &Graph, phi: Value) -> Value {
        graph.input(phi, 1 - self.entry_edge(graph))
    }

    pub fn is_outside(&self, graph: &Graph, value: Value) -> bool {
        graph.block_of(value).is_none_or(|block| !self.contains(block))
    }

    /// The value as it is known before the loop, if the loop does no more than check it.
    pub fn invariant(&self, graph: &Graph, value: Value) -> Option<Value> {
        let unchecked = |&value: &Value| graph.op(value).is_refinement().then(|| graph.input(value, 0));
        successors(Some(value), unchecked).find(|&value| self.is_outside(graph, value))
    }

    /// The poll that opens the header, unless that has gone.
    pub fn poll(&self, graph: &Graph) -> Option<Value> {
        let first = graph
            .body(self.header)
            .find(|&value| !graph.op(value).is_removable() || graph.op(value).needs_state());
        first.filter(|&first| graph.op(first) == Op::Poll)
    }

    /// The state at the header, as it is when the loop is entered.
    pub fn state_before(&self, graph: &mut Graph) -> Option<Value> {
        let state = graph.state(self.poll(graph)?)?;
        let before = |graph: &Graph, value| {
            let origin = graph.origin(value);
            self.invariant(graph, value)
                .or_else(|| self.is_own_phi(graph, origin).then(|| self.initial(graph, origin)))
        };
        let mut is_available = true;
        graph.visit_state_values(state, |value| is_available &= before(graph, value).is_some());
        is_available
            .then(|| graph.map_state(state, &mut |graph, value| before(graph, value).unwrap_or(value)))
    }
}

/// Leads several edges to `to` through one new block.
fn merge_edges(graph: &mut Graph, sources: &[Block], to: Block) {
    if sources.len() < 2 {
        return;
    }
    let merge = graph.add_block();
    let positions: Vec<usize> = sources.iter().map(|&from| graph.predecessor_index(from, to)).collect();
    let phis: Values = graph.phis(to).collect();
    let merged = phis.iter().map(|&phi| {
        let inputs: Values = positions.iter().map(|&position| graph.input(phi, position)).collect();
        let is_one_value = inputs.iter().all(|&input| input == inputs[0]);
        if is_one_value { inputs[0] } else { graph.add_phi(merge, graph.ty(phi), &inputs) }
    });
    let merged: Values = merged.collect();
    for &from in sources {
        graph.remove_edge(from, to);
        graph.add_edge(from, merge);
    }
    jump_with(graph, merge, to, &merged);
}

/// Ends a block with a jump that gives the phis of `to` these values.
pub fn jump_with(graph: &mut Graph, from: Block, to: Block, values: &[Value]) {
    graph.jump(from, to);
    for (phi, &value) in graph.phis(to).collect::<Values>().into_iter().zip(values) {
        graph.push_input(phi, value);
    }
}

/// Adds to `block` a phi like each of `models`, with no inputs yet.
pub fn add_phis_like(graph: &mut Graph, block: Block, models: &[Value]) -> Values {
    let add = |&model: &Value| {
        let phi = graph.add_phi(block, graph.ty(model), &[]);
        graph.set_facts(phi, graph.facts(model));
        phi
    };
    models.iter().map(add).collect()
}
