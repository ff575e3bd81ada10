//! The part of a method that decides what some values are at a call: what they are made from, the changes to
//! that, and the branches that choose among those. A walk skips the rest.

use std::rc::Rc;

use dalvik_jit::ir::{BitSet, Block, EntityMap, Graph, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Evaluator;
use super::objects::Region;

/// How many operations are looked through for what a branch tests.
const DEEPEST_TEST: usize = 5;

/// What an instruction does to the objects of a region, which is given by its place in [`Plan::regions`].
#[derive(Clone, Copy, PartialEq)]
pub enum Touch {
    Changes(usize),
    Releases(usize),
}

#[derive(Default)]
pub struct Plan {
    /// The instructions that are worked out, each with the values that this takes.
    pub needs: FxHashMap<Value, Vec<Value>>,
    /// Those of them that are needed for more than choosing a path.
    pub data: FxHashSet<Value>,
    /// And those that only choose a path, and are taken as unknown with no look at what they are made from.
    pub opaque: FxHashSet<Value>,
    /// What a walk does in each block that it stops at, phis first.
    pub steps: FxHashMap<Block, Vec<Value>>,
    /// The first such block on the way from each; `None` if no path leads to the call.
    pub stop: EntityMap<Block, Option<Block>>,
    /// The values that are still needed once the phis of such a block have been set.
    pub live: FxHashMap<Block, Vec<Value>>,
    pub regions: Vec<Rc<Region>>,
    pub region_of: FxHashMap<Value, usize>,
    pub touches: FxHashMap<Value, Vec<Touch>>,
    /// The operands that more than one branch compares.
    pub retested: FxHashSet<[Value; 2]>,
    /// The positions of the parameters that are needed.
    pub parameters: Vec<usize>,
}

struct Planner<'p, 'a, 'd> {
    evaluator: &'p mut Evaluator<'a, 'd>,
    graph: &'p Graph,
    call: Value,
    /// The blocks from whose ends the call can be reached.
    leading: BitSet<Block>,
    stops: BitSet<Block>,
    /// If the others are to be opaque: the values that are known on some path, with luck.
    hopeful: Option<BitSet<Value>>,
    plan: Plan,
}

impl Plan {
    /// One that `is_frugal` takes a pass over the whole method, to leave out the tests that can never be known, and
    /// those of objects that the values do not need.
    pub fn new(evaluator: &mut Evaluator<'_, '_>, call: Value, inputs: &[Value], is_frugal: bool) -> Self {
        let code = Rc::clone(&evaluator.code);
        let (graph, home) = (&code.graph, code.block(call));
        let leading = spread(graph.predecessors(home).to_vec(), |block| graph.predecessors(block));
        let stops = [graph.entry(), home].into_iter().collect();
        let mut planner =
            Planner { evaluator, graph, call, leading, stops, hopeful: None, plan: Self::default() };
        planner.track(inputs.to_vec());
        planner.plan.data = planner.plan.needs.keys().copied().collect();
        planner.hopeful = is_frugal.then(|| planner.find_hopeful());
        loop {
            let mut branches = planner.find_stops();
            branches.extend(planner.guards());
            branches.retain(|branch| !planner.plan.needs.contains_key(branch));
            if branches.is_empty() {
                break;
            }
            planner.track(branches);
        }

        let mut plan = planner.plan;
        let mut steps: Vec<_> = plan.needs.keys().chain(plan.touches.keys()).copied().chain([call]).collect();
        steps.sort_unstable_by_key(|&step| code.rank[step]);
        steps.dedup();
        let mut tested = FxHashSet::default();
        for step in steps {
            plan.steps.entry(code.block(step)).or_default().push(step);
            match (graph.op(step), plan.needs.get(&step).map(Vec::as_slice)) {
                (Op::Parameter(position), _) if !plan.opaque.contains(&step) => {
                    plan.parameters.push(position.into())
                }
                (Op::Branch(_), Some(&[x, y])) if !tested.insert([x, y]) => _ = plan.retested.insert([x, y]),
                _ => {}
            }
        }
        plan.find_live(graph, home, inputs);
        plan
    }

    fn find_live(&mut self, graph: &Graph, home: Block, inputs: &[Value]) {
        let mut uses = FxHashMap::<Value, Vec<Block>>::default();
        inputs.iter().for_each(|&input| uses.entry(graph.origin(input)).or_default().push(home));
        for (&user, needed) in &self.needs {
            let Some(block) = graph.block_of(user) else { continue };
            for (position, &value) in needed.iter().enumerate() {
                let at = if graph.op(user) == Op::Phi { graph.predecessors(block)[position] } else { block };
                uses.entry(value).or_default().push(at);
            }
        }
        for (value, mut work) in uses {
            let Some(source) = graph.block_of(value) else { continue };
            let is_set_on_entry = matches!(graph.op(value), Op::Phi | Op::Parameter(_));
            let mut seen = FxHashSet::default();
            while let Some(block) = work.pop() {
                if !seen.insert(block) {
                    continue;
                }
                if self.stop[block] == Some(block) && (block != source || is_set_on_entry) {
                    self.live.entry(block).or_default().push(value);
                }
                work.extend(graph.predecessors(block).iter().filter(|_| block != source));
            }
        }
    }
}

/// These blocks, and all that `next` leads to from them.
fn spread<'g>(mut work: Vec<Block>, next: impl Fn(Block) -> &'g [Block]) -> BitSet<Block> {
    let mut all = BitSet::default();
    while let Some(block) = work.pop() {
        if all.insert(block) {
            work.extend(next(block));
        }
    }
    all
}

impl Planner<'_, '_, '_> {
    fn can_precede_call(&self, instruction: Value) -> bool {
        let code = &self.evaluator.code;
        self.leading.contains(code.block(instruction)) || code.always_precedes(instruction, self.call)
    }

    fn track(&mut self, mut work: Vec<Value>) {
        let graph = self.graph;
        while let Some(value) = work.pop().map(|value| graph.origin(value)) {
            let Some(block) = graph.block_of(value).filter(|_| !self.plan.needs.contains_key(&value)) else {
                continue;
            };
            if self.hopeful.as_ref().is_some_and(|it| !it.contains(value)) && !graph.op(value).is_terminator()
            {
                self.plan.needs.insert(value, Vec::new());
                self.plan.opaque.insert(value);
                self.stops.insert(block);
                continue;
            }
            let needed: Vec<_> = self.needs(value).into_iter().map(|input| graph.origin(input)).collect();
            work.extend(&needed);
            self.plan.needs.insert(value, needed);
            self.stops.insert(block);
            match graph.op(value) {
                Op::Phi => graph.predecessors(block).iter().for_each(|&from| _ = self.stops.insert(from)),
                Op::NewInstance(_) => work.extend(self.evaluator.constructor_of(value).ok()),
                _ => {}
            }
            if self.evaluator.is_local(value) {
                work.extend(self.add_region(value));
            }
        }
    }

    fn needs(&self, instruction: Value) -> Vec<Value> {
        let (evaluator, graph) = (&*self.evaluator, self.graph);
        match graph.op(instruction) {
            Op::Call(_) => evaluator.inputs_to_repeat(instruction).unwrap_or_default(),
            Op::Try => Vec::from_iter(graph.previous(instruction).filter(|&call| graph.is_caught(call))),
            Op::Load(_) if evaluator.code.is_static(instruction) => {
                Vec::from_iter(evaluator.stored_here(instruction))
            }
            Op::InterpreterRegister(_) | Op::NewException(_) => Vec::new(),
            _ => graph.inputs(instruction).to_vec(),
        }
    }

    fn find_hopeful(&self) -> BitSet<Value> {
        let (graph, mut hopeful) = (self.graph, BitSet::default());
        let is_possible = |&value: &Value| match graph.op(value) {
            Op::Parameter(_) => self.plan.data.contains(&value),
            // An object brings in all that is done to it.
            _ if self.evaluator.is_local(value) && !self.plan.data.contains(&value) => false,
            Op::Call(_) => self.evaluator.inputs_to_repeat(value).is_ok(),
            op => !op.is_refinement() && !matches!(op, Op::CaughtException | Op::InterpreterRegister(_)),
        };
        let possible = self.evaluator.code.instructions.iter().copied().filter(is_possible);
        let mut open: Vec<_> = possible.map(|value| (value, self.needs(value))).collect();
        loop {
            let count = open.len();
            open.retain(|(value, needed)| {
                let is_hopeful = |&input: &Value| {
                    graph.block_of(graph.origin(input)).is_none() || hopeful.contains(graph.origin(input))
                };
                let is_known = match graph.op(*value) {
                    Op::Phi => needed.iter().any(is_hopeful),
                    _ => needed.iter().all(is_hopeful),
                };
                !(is_known && hopeful.insert(*value))
            });
            if open.len() == count {
                return hopeful;
            }
        }
    }

    /// Returns the changes that this brings in.
    fn add_region(&mut self, member: Value) -> Vec<Value> {
        let region = self.evaluator.region(member);
        let known = self.plan.regions.iter().position(|other| Rc::ptr_eq(other, &region));
        let number = known.unwrap_or(self.plan.regions.len());
        self.plan.region_of.insert(member, number);
        if known.is_some() {
            return Vec::new();
        }
        let early = |all: &[Value]| all.iter().copied().filter(|&it| self.can_precede_call(it)).collect();
        let (changes, escapes): (Vec<_>, Vec<_>) = (early(&region.changes), early(&region.escapes));
        let touches = changes.iter().map(|&it| (it, Touch::Changes(number)));
        for (instruction, touch) in touches.chain(escapes.iter().map(|&it| (it, Touch::Releases(number)))) {
            self.stops.insert(self.evaluator.code.block(instruction));
            self.plan.touches.entry(instruction).or_default().push(touch);
        }
        self.plan.regions.push(region);
        changes
    }

    /// Makes a stop of each block whose ways lead to different ones, and returns the ends of all such blocks.
    fn find_stops(&mut self) -> Vec<Value> {
        let (graph, cfg) = (self.graph, self.evaluator.code.cfg.clone());
        let (mut stop, mut branches) = (EntityMap::<Block, Option<Block>>::default(), Vec::new());
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            branches.clear();
            for &block in cfg.order().iter().rev() {
                let mut ahead = graph.successors(block).iter().filter_map(|&next| stop[next]);
                let first = ahead.next();
                if ahead.any(|other| Some(other) != first) {
                    branches.push(graph.terminator(block));
                    // What has been worked out by way of it no longer holds.
                    if self.stops.insert(block) && stop[block].is_some() {
                        (stop, is_settled) = (EntityMap::default(), false);
                        break;
                    }
                }
                let found = if self.stops.contains(block) { Some(block) } else { first };
                is_settled &= std::mem::replace(&mut stop[block], found) == found;
            }
        }
        self.plan.stop = stop;
        branches
    }

    /// The branches that may keep some of the values from the call: the tests of the loops that have them, and the
    /// tests of them or of the parameters.
    fn guards(&self) -> Vec<Value> {
        let (graph, plan, cfg) = (self.graph, &self.plan, &self.evaluator.code.cfg);
        let phis = plan.needs.keys().copied().filter(|&it| self.is_followed_phi(it));
        let merges: Vec<_> = phis.filter_map(|phi| graph.block_of(phi)).collect();
        let loops: Vec<_> = merges.iter().filter_map(|&merge| cfg.loop_headed_by(merge)).collect();
        let merged = spread(merges, |block| graph.successors(block));
        let is_called_with = plan.data.iter().any(|&value| matches!(graph.op(value), Op::Parameter(_)));
        let is_guard = |&block: &Block| {
            let end = graph.terminator(block);
            let is_in_loop =
                || !cfg.is_reducible() || cfg.loop_of(block).is_some_and(|it| loops.contains(&it));
            self.leading.contains(block)
                && matches!(graph.op(end), Op::Branch(_) | Op::Switch(_))
                && graph.successors(block).iter().any(|&next| plan.stop[next].is_none())
                && (merged.contains(block) && (is_in_loop() || self.is_of_phi(end, DEEPEST_TEST))
                    || is_called_with && self.is_of_parameters(end, DEEPEST_TEST))
        };
        cfg.order().iter().copied().filter(is_guard).map(|block| graph.terminator(block)).collect()
    }

    fn is_followed_phi(&self, value: Value) -> bool {
        self.graph.op(value) == Op::Phi
            && self.plan.needs.contains_key(&value)
            && !self.plan.opaque.contains(&value)
    }

    fn is_of_phi(&self, value: Value, depth: usize) -> bool {
        let mut inputs =
            self.graph.inputs(value).iter().filter(|_| depth > 0 && self.graph.op(value) != Op::Phi);
        self.is_followed_phi(value)
            || inputs.any(|&input| self.is_of_phi(self.graph.origin(input), depth - 1))
    }

    fn is_of_parameters(&self, value: Value, depth: usize) -> bool {
        let graph = self.graph;
        match graph.op(value) {
            Op::Constant(_) | Op::Parameter(_) => true,
            op if op.is_pure() || matches!(op, Op::Load(_) | Op::Branch(_) | Op::Switch(_)) => {
                let mut inputs = graph.inputs(value).iter();
                depth > 0 && inputs.all(|&input| self.is_of_parameters(graph.origin(input), depth - 1))
            }
            _ => false,
        }
    }
}
