//! Copies one trip of an innermost loop. Peeling, unswitching and unrolling are all made of that.

use rustc_hash::FxHashMap;

use super::Shape;
use super::counted::ExitTest;
use super::shape::{add_phis_like, jump_with};
use crate::ir::{At, Block, Cfg, EntityMap, Graph, Op, Value, Values};

/// The most instructions that one pass may add to a method by copying.
const MOST_GROWTH: usize = 600;

/// What stands for each value of the original. Anything else stands for itself.
#[derive(Default)]
pub struct Renaming {
    values: FxHashMap<Value, Value>,
    states: FxHashMap<Value, Value>,
}

impl Renaming {
    pub fn get(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    fn get_all(&self, values: impl Iterator<Item = Value>) -> Values {
        values.map(|value| self.get(value)).collect()
    }

    /// Appends a copy of an instruction to a block.
    pub fn copy(&mut self, graph: &mut Graph, value: Value, block: Block) {
        let inputs = self.get_all(graph.inputs(value).iter().copied());
        let state = graph.state(value).map(|state| {
            let rename = &mut |_: &mut Graph, value| self.values.get(&value).copied().unwrap_or(value);
            *self.states.entry(state).or_insert_with(|| graph.map_state(state, rename))
        });
        let copy = graph.create(graph.op(value), graph.ty(value), &inputs, state);
        graph.copy_source(value, copy);
        graph.place(copy, At::End(block));
        graph.narrow_facts(copy, graph.facts(value));
        graph.set_caught(copy, graph.is_caught(value));
        if graph.is_settled(value) {
            graph.settle(copy);
        }
        self.values.insert(value, copy);
    }

    /// The copies of what the loop's phis are on the next trip.
    pub fn next_values(&self, graph: &Graph, shape: &Shape) -> Values {
        self.get_all(graph.phis(shape.header).map(|phi| shape.next(graph, phi)))
    }
}

/// A place between two trips: a block with no terminator yet, and the values of the loop's phis there.
pub struct Between {
    pub block: Block,
    pub values: Values,
}

impl Between {
    /// Cuts the edge into the loop.
    pub fn before(graph: &mut Graph, shape: &Shape) -> Self {
        let (block, values) = (shape.preheader(graph), shape.initial_values(graph));
        graph.remove_terminator(block);
        // A stand-in, so that the loop keeps its form until it is entered again.
        let stand_in = graph.add_block();
        jump_with(graph, stand_in, shape.header, &values);
        Self { block, values }
    }

    /// Goes on into the loop itself.
    pub fn enter(self, graph: &mut Graph, shape: &Shape) {
        let (preheader, edge) = (shape.preheader(graph), shape.entry_edge(graph));
        graph.jump(self.block, preheader);
        for (phi, value) in graph.phis(shape.header).collect::<Values>().into_iter().zip(self.values) {
            graph.set_input(phi, edge, value);
        }
    }

    /// Goes on into the header of a new loop, with phis like those of `shape`.
    pub fn open_loop(self, graph: &mut Graph, shape: &Shape) -> Self {
        let block = graph.add_block();
        let values = add_phis_like(graph, block, &graph.phis(shape.header).collect::<Values>());
        jump_with(graph, self.block, block, &self.values);
        Self { block, values }
    }

    /// Adds a trip here, and moves past it. It leaves out `omitted`, and a `passed` test. Its other exits
    /// join the loop's own, which [`prepare`] must have readied.
    pub fn add_trip(
        &mut self,
        graph: &mut Graph,
        shape: &Shape,
        omitted: Option<Value>,
        passed: Option<&ExitTest>,
    ) -> Renaming {
        let mut renaming = Renaming::default();
        renaming.values.extend(graph.phis(shape.header).zip(self.values.iter().copied()));
        let is_copied = |block| passed.is_none_or(|test| test.exit != block);
        let exits: Vec<Block> = shape.exits(graph).filter(|&exit| is_copied(exit)).collect();
        let blocks = || shape.blocks().iter().chain(&exits).copied();

        let mut copies = FxHashMap::from_iter([(shape.header, self.block)]);
        for block in blocks().skip(1) {
            let copy = graph.add_block();
            graph.set_weight(copy, graph.weight(block));
            copies.insert(block, copy);
            let phis: Values = graph.phis(block).collect();
            renaming.values.extend(phis.iter().copied().zip(add_phis_like(graph, copy, &phis)));
        }
        for block in blocks() {
            let terminator = graph.terminator(block);
            for value in graph.body(block).collect::<Vec<_>>() {
                if value == terminator && passed.is_some_and(|test| test.branch == value) {
                    graph.insert(At::End(copies[&block]), Op::Jump, graph.ty(value), &[]);
                } else if Some(value) != omitted && (block != shape.latch || value != terminator) {
                    renaming.copy(graph, value, copies[&block]);
                }
            }
        }
        for from in blocks().filter(|&block| block != shape.latch) {
            for to in graph.successors(from).to_vec().into_iter().filter(|&to| is_copied(to)) {
                let edge = graph.predecessor_index(from, to);
                graph.add_edge(copies[&from], copies.get(&to).copied().unwrap_or(to));
                for phi in graph.phis(to).collect::<Values>() {
                    graph.push_input(renaming.get(phi), renaming.get(graph.input(phi, edge)));
                }
            }
        }
        *self = Self { block: copies[&shape.latch], values: renaming.next_values(graph, shape) };
        renaming
    }
}

/// Picks innermost loops to copy, hottest first, and readies them. `plan` says what to do with a loop and
/// how many copies of it that takes.
///
/// Afterwards each exit is a block that only jumps to one with a phi for whatever is used beyond it, so a copy
/// of the loop has only to add its own inputs there.
pub fn prepare<Plan>(
    graph: &mut Graph,
    plan: impl Fn(&Graph, &Shape) -> Option<(Plan, usize)>,
) -> Vec<(Shape, Plan)> {
    let mut shapes = Shape::worth_copying(graph);
    shapes.sort_by(|a, b| b.cfg.frequency(b.header).total_cmp(&a.cfg.frequency(a.header)));
    let mut room = MOST_GROWTH;
    let chosen = shapes.into_iter().filter_map(|shape| {
        let (plan, copies) = plan(graph, &shape)?;
        room = room.checked_sub(copies * shape.size(graph))?;
        Some((shape, plan))
    });
    let chosen: Vec<(Shape, Plan)> = chosen.collect();
    if !chosen.is_empty() {
        let mut region_of = EntityMap::with_capacity(graph.block_count());
        for (shape, _) in &chosen {
            let exits: Vec<Block> = shape.exits(graph).collect();
            exits.iter().for_each(|&exit| empty_exit(graph, exit));
            shape.blocks().iter().chain(&exits).for_each(|&block| region_of[block] = Some(shape.header));
        }
        Closer { cfg: &graph.cfg(), region_of, phis: FxHashMap::default() }.close(graph);
    }
    chosen
}

fn empty_exit(graph: &mut Graph, exit: Block) {
    let first = graph.body(exit).find(|&value| graph.op(value) != Op::CaughtException);
    let rest = graph.split_before(first.expect("the block has a terminator"));
    graph.jump(exit, rest);
}

/// Makes the values of some loops reach the code after them through phis, in one walk of the method.
struct Closer<'a> {
    cfg: &'a Cfg,
    /// For the blocks and exits of those loops, the header.
    region_of: EntityMap<Block, Option<Block>>,
    phis: FxHashMap<(Value, Block), Value>,
}

impl Closer<'_> {
    fn close(&mut self, graph: &mut Graph) {
        for user in graph.all_instructions() {
            let Some(block) = graph.block_of(user) else { continue };
            for position in 0..graph.inputs(user).len() {
                let place = if graph.op(user).is_phi() { graph.predecessors(block)[position] } else { block };
                if self.has_left(graph, graph.input(user, position), place) {
                    let closed = self.value_in(graph, graph.input(user, position), place);
                    graph.set_input(user, position, closed);
                }
            }
            let Some(state) = graph.state(user) else { continue };
            let mut is_open = false;
            graph.visit_state_values(state, |value| is_open |= self.has_left(graph, value, block));
            if is_open {
                let closed = graph.map_state(state, &mut |graph, value| self.value_in(graph, value, block));
                graph.set_state(user, Some(closed));
            }
        }
    }

    fn has_left(&self, graph: &Graph, value: Value, block: Block) -> bool {
        let region = graph.block_of(value).and_then(|home| self.region_of[home]);
        region.is_some() && region != self.region_of[block]
    }

    /// Paths from different exits can meet only in blocks whose immediate dominator is in the loop.
    fn value_in(&mut self, graph: &mut Graph, value: Value, mut block: Block) -> Value {
        if !self.has_left(graph, value, block) {
            return value;
        }
        while let Some(above) = self.cfg.dominator(block).filter(|&above| self.has_left(graph, value, above))
        {
            block = above;
        }
        if let Some(&phi) = self.phis.get(&(value, block)) {
            return phi;
        }
        let phi = add_phis_like(graph, block, &[value])[0];
        self.phis.insert((value, block), phi);
        for from in graph.predecessors(block).to_vec() {
            let input = self.value_in(graph, value, from);
            graph.push_input(phi, input);
        }
        phi
    }
}
