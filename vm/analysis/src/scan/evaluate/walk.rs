//! Finds every set of values that reaches a call, by going forwards along each path of a [`Plan`].
//!
//! A test that is known is followed, so a constant loop runs and a flattened switch unwinds. At any other the path
//! forks, and it ends where it gets into a state that has been seen.

use std::rc::Rc;

use dalvik_jit::ir::{Block, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::choices::Choices;
use super::path::{Assumption, Cause, Held, Path, name_of};
use super::plan::Plan;
use super::{Evaluator, Known, Unknown, as_constant, outcome_of};

const MOST_STEPS: usize = 2_000_000;
const MOST_ARRIVALS: usize = 10_000;
/// How many trips with an unknown test make a loop suspect.
const FEWEST_TRIPS: usize = 4;
/// A walk is tried again with a frugal plan, and then without one counter of an endless loop after another.
const MOST_RETRIES: usize = 3;

/// How far a walk goes before it gives up.
#[derive(Clone, Copy)]
pub struct Effort {
    states: usize,
    /// The steps that may go into making objects again for the other ways of forks.
    repeats: usize,
    /// How often one test may be passed with no knowing its outcome.
    guesses: usize,
    /// Whether it ends at the first arrival that is not constant.
    is_impatient: bool,
}

impl Effort {
    pub const FULL: Self = Self { states: 20_000, repeats: 50_000, guesses: 256, is_impatient: false };
    /// For sites that are most likely not constant.
    pub const TRIAL: Self = Self { states: 2000, repeats: 10_000, guesses: 32, is_impatient: true };
}

/// Makes the method's arguments afresh, by their positions.
pub type Given<'g> = dyn FnMut() -> Known<Vec<(usize, Held)>> + 'g;

/// The values on one way to the call.
#[derive(Clone)]
pub struct Arrival {
    /// Those that can change may have done so since: see [`Walker::make`].
    pub held: Vec<Held>,
    /// If there are any such: how to get them again.
    route: Option<Route>,
}

#[derive(Clone)]
struct Route {
    plan: Rc<Plan>,
    ignored: FxHashSet<Value>,
    ways: Vec<usize>,
    /// How often the call is reached before.
    earlier: usize,
}

impl Arrival {
    fn is_open(&self) -> bool {
        self.held.iter().any(|held| held.cause().is_some())
    }
}

pub struct Walker<'a, 'd> {
    pub evaluator: Evaluator<'a, 'd>,
    pub call: Value,
    inputs: Vec<Value>,
    pub(super) plan: Rc<Plan>,
    is_frugal: bool,
    /// Whether an instruction that is no call has thrown on some path, with operands that are known.
    pub has_thrown: bool,
    effort: Effort,
    /// Phis that are taken as unknown, though they need not be.
    ignored: FxHashSet<Value>,
    /// The names of the values that each has had, of the phis that could be.
    counters: FxHashMap<Value, FxHashSet<u64>>,
    guesses: FxHashMap<Block, usize>,
    pub(super) steps: usize,
    repeats: usize,
    /// The step at which each region's objects were last changed. The paths of a fork share the real ones.
    pub(super) changed_at: FxHashMap<usize, usize>,
}

/// A path that is to go on from the end of a block.
struct Fork {
    path: Path,
    block: Block,
    state: usize,
    /// How many steps the walk had taken.
    steps: usize,
}

type Ways = SmallVec<[usize; 2]>;

impl<'a, 'd> Walker<'a, 'd> {
    pub fn new(mut evaluator: Evaluator<'a, 'd>, call: Value, inputs: &[Value], effort: Effort) -> Self {
        evaluator.follows_parameters = true;
        let plan = Plan::new(&mut evaluator, call, inputs, false).into();
        let inputs = inputs.iter().map(|&input| evaluator.code.graph.origin(input)).collect();
        let (ignored, counters, guesses, changed_at) = Default::default();
        Self {
            evaluator,
            call,
            inputs,
            plan,
            is_frugal: false,
            has_thrown: false,
            effort,
            ignored,
            counters,
            guesses,
            steps: 0,
            repeats: 0,
            changed_at,
        }
    }

    pub fn parameters(&self) -> &[usize] {
        &self.plan.parameters
    }

    /// There are none if the call is never reached.
    pub fn arrivals(&mut self, given: &mut Given<'_>) -> Known<Vec<Arrival>> {
        for _ in 0..=MOST_RETRIES {
            match self.explore(given) {
                Err(Unknown::Varies) => {}
                ended => return ended,
            }
            if !std::mem::replace(&mut self.is_frugal, true) {
                self.plan = Plan::new(&mut self.evaluator, self.call, &self.inputs, true).into();
                continue;
            }
            let Some(counter) = self.endless_counter() else { break };
            self.ignored.insert(counter);
        }
        let held = self.inputs.clone().into_iter().map(|input| match self.operand(&Path::default(), input) {
            Held::Unknown(_) => Held::Unknown(Cause::Endless),
            literal => literal,
        });
        Ok(vec![Arrival { held: held.collect(), route: None }])
    }

    /// The phi that has most likely kept the last walk going: one that is tested against an unknown limit, or else one
    /// that has had very many values.
    fn endless_counter(&self) -> Option<Value> {
        let graph = &self.evaluator.code.graph;
        let is_limited = |phi: Value| {
            let tests = |(&block, &count): (&Block, &usize)| {
                let end = graph.terminator(block);
                count >= FEWEST_TRIPS
                    && matches!(graph.op(end), Op::Branch(_))
                    && self.plan.needs[&end].contains(&phi)
            };
            self.guesses.iter().any(tests)
        };
        let counters = self.counters.iter().map(|(&phi, names)| (is_limited(phi), names.len(), phi));
        let is_endless =
            |&(is_limited, count, _): &(bool, usize, Value)| is_limited || count >= self.effort.guesses / 2;
        counters.filter(is_endless).max().map(|(.., phi)| phi)
    }

    /// The values of an arrival, with objects that nothing else has.
    pub fn make(&mut self, arrival: &Arrival, given: &mut Given<'_>) -> Known<Vec<Held>> {
        let Some(route) = &arrival.route else { return Ok(arrival.held.clone()) };
        self.start_over();
        let plan = std::mem::replace(&mut self.plan, Rc::clone(&route.plan));
        let ignored = std::mem::replace(&mut self.ignored, route.ignored.clone());
        let path = self.retrace(&route.ways, Some(route.earlier), given);
        (self.plan, self.ignored) = (plan, ignored);
        let path = path?;
        let fresh = self.arguments(&path).into_iter().zip(&arrival.held);
        Ok(fresh.map(|(fresh, old)| if old.value().is_some() { fresh } else { old.clone() }).collect())
    }

    fn start_over(&mut self) {
        (self.steps, self.repeats, self.evaluator.steps) = (0, 0, 0);
        self.changed_at.clear();
        self.guesses.clear();
        self.counters.clear();
    }

    /// Fails with `Varies` at a limit.
    fn explore(&mut self, given: &mut Given<'_>) -> Known<Vec<Arrival>> {
        self.start_over();
        let code = Rc::clone(&self.evaluator.code);
        let (mut choices, mut forks) = (Choices::default(), Vec::<Fork>::new());
        let (mut arrivals, mut numbers) = (Vec::<Arrival>::new(), FxHashMap::default());
        let mut next = Some((self.start(given)?, code.graph.entry(), None));
        loop {
            let (mut path, block, mut state) = match next.take() {
                Some(next) => next,
                None => {
                    let Some(fork) = forks.pop() else { break };
                    let state = fork.state;
                    let (path, block) = self.resume(fork, given)?;
                    (path, block, Some(state))
                }
            };
            // Until the first fork or arrival, a path that came round again would never reach the call.
            let is_noted = state.is_some() || block == code.block(self.call);
            let is_constant = |value| code.graph.block_of(value).is_none();
            if is_noted {
                state = choices.enter(state, block, path.settle_at(&self.plan, block, is_constant));
                if state.is_none() {
                    continue;
                }
            }
            let is_through = self.run(&mut path, block, &mut |this, path| {
                let held = this.arguments(path);
                let names: Vec<_> = this
                    .inputs
                    .iter()
                    .zip(&held)
                    .map(|(&it, held)| path.describe(&this.plan, it, held))
                    .collect();
                let number = *numbers.entry(names).or_insert(arrivals.len());
                if number == arrivals.len() {
                    let can_change = this.inputs.iter().any(|input| this.plan.region_of.contains_key(input));
                    arrivals.push(Arrival {
                        held,
                        route: can_change.then(|| Route {
                            plan: Rc::clone(&this.plan),
                            ignored: this.ignored.clone(),
                            ways: path.ways.clone(),
                            earlier: path.arrivals,
                        }),
                    });
                }
                state.inspect(|&state| choices.arrive(state, number));
                true
            })?;
            if self.effort.is_impatient && arrivals.last().is_some_and(Arrival::is_open) {
                return Ok(arrivals);
            }
            if arrivals.len() > MOST_ARRIVALS || choices.len() > self.effort.states {
                return Err(Unknown::Varies);
            }
            let ways = if is_through { self.ways(&path, block)? } else { Ways::new() };
            if let [way] = ways[..] {
                let block = self.leave(&mut path, block, way);
                next = Some((path, block, state));
            } else if ways.len() > 1
                && let Some(state) = state.or_else(|| choices.enter(None, block, 0))
            {
                for &way in ways.iter().rev() {
                    let mut path = path.clone();
                    path.ways.push(way);
                    forks.push(Fork { path, block, state, steps: self.steps });
                }
            }
        }
        if arrivals.len() > 1 && choices.are_combined() {
            return Ok(vec![common_to(arrivals, numbers.into_keys().collect())]);
        }
        Ok(arrivals)
    }

    fn start(&mut self, given: &mut Given<'_>) -> Known<Path> {
        let (code, mut path) = (&self.evaluator.code, Path::default());
        let arguments = if self.plan.parameters.is_empty() { Vec::new() } else { given()? };
        for &position in &self.plan.parameters {
            let held = arguments.iter().find(|(at, _)| *at == position).map(|(_, held)| held.clone());
            if let Some(parameter) = code.parameter(position) {
                path.set(parameter, held.unwrap_or(Held::Unknown(Cause::Parameter)));
            }
        }
        Ok(path)
    }

    /// Takes a fork's way. If another path has changed the objects that they shared, this one gets new ones.
    fn resume(&mut self, fork: Fork, given: &mut Given<'_>) -> Known<(Path, Block)> {
        let Fork { mut path, block, steps, .. } = fork;
        if path.regions(&self.plan).any(|region| self.changed_at.get(&region).is_some_and(|&at| at > steps)) {
            let (guesses, before) = (std::mem::take(&mut self.guesses), self.steps);
            path = self.retrace(&path.ways, None, given)?;
            (self.guesses, self.repeats) = (guesses, self.repeats + self.steps - before);
            if self.repeats > self.effort.repeats {
                return Err(Unknown::Varies);
            }
        }
        let way = path.ways[path.ways.len() - 1];
        let next = self.leave(&mut path, block, way);
        Ok((path, next))
    }

    /// Goes along a path again: to the call, once it has passed that `earlier` times, or else to its last fork.
    fn retrace(&mut self, ways: &[usize], earlier: Option<usize>, given: &mut Given<'_>) -> Known<Path> {
        let (mut path, mut block) = (self.start(given)?, self.evaluator.code.graph.entry());
        loop {
            if !self.run(&mut path, block, &mut |_, path| Some(path.arrivals) != earlier)? {
                return if Some(path.arrivals) == earlier { Ok(path) } else { Err(Unknown::Varies) };
            }
            let way = match self.ways(&path, block)?[..] {
                [] => return Err(Unknown::Varies),
                [only] => only,
                _ => {
                    let &way = ways.get(path.ways.len()).ok_or(Unknown::Varies)?;
                    path.ways.push(way);
                    if earlier.is_none() && path.ways.len() == ways.len() {
                        return Ok(path);
                    }
                    way
                }
            };
            block = self.leave(&mut path, block, way);
        }
    }

    /// Returns whether it has got to the block's end. At the call, it goes on only if `arrive` says so.
    fn run(
        &mut self,
        path: &mut Path,
        block: Block,
        arrive: &mut dyn FnMut(&mut Self, &Path) -> bool,
    ) -> Known<bool> {
        let steps = self.plan.steps.get(&block).cloned().unwrap_or_default();
        self.steps += steps.len() + 1;
        if self.steps + self.evaluator.steps > MOST_STEPS {
            return Err(Unknown::Varies);
        }
        for step in steps {
            if step == self.call {
                if !arrive(self, path) {
                    return Ok(false);
                }
                path.arrivals += 1;
            }
            let op = self.evaluator.code.graph.op(step);
            let is_left_to_edge = op.is_terminator() || op == Op::Phi && !self.plan.opaque.contains(&step);
            if !is_left_to_edge && !self.step(path, step)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn arguments(&mut self, path: &Path) -> Vec<Held> {
        self.inputs.clone().into_iter().map(|input| self.operand(path, input)).collect()
    }

    pub(super) fn operand(&mut self, path: &Path, value: Value) -> Held {
        if self.evaluator.code.graph.block_of(value).is_some() {
            return path.get(value);
        }
        let literal = self.evaluator.value(value);
        literal.map_or(Held::Unknown(Cause::Other), |literal| Held::new(literal, || name_of(value), None))
    }

    /// The ways out of a block that can be taken, and lead on to the call.
    fn ways(&mut self, path: &Path, block: Block) -> Known<Ways> {
        let code = Rc::clone(&self.evaluator.code);
        let (graph, end) = (&code.graph, code.graph.terminator(block));
        let successors = graph.successors(block);
        let mut ways: Ways =
            (0..successors.len()).filter(|&way| self.plan.stop[successors[way]].is_some()).collect();
        let Some(needs) = self.plan.needs.get(&end).cloned() else {
            ways.truncate(1);
            return Ok(ways);
        };
        let held: SmallVec<[_; 2]> = needs.iter().map(|&value| self.operand(path, value)).collect();
        let values: Option<SmallVec<[_; 2]>> = held.iter().map(Held::value).collect();
        let taken = match (graph.op(end), values.as_deref()) {
            (Op::Try, Some(_)) => Some(0),
            (Op::Switch(id), Some([key])) => {
                as_constant(key).and_then(|key| Some(graph.switch(id).successor_for(key.integer()? as i32)))
            }
            (Op::Branch(condition), Some([x, y])) => {
                outcome_of(condition, x, y).map(|holds| usize::from(!holds))
            }
            (Op::Branch(condition), None) => {
                let conditions = [condition, condition.negated(graph.ty(needs[0]))];
                let mut assumed = path.assumptions.iter().filter(|it| it.operands == needs[..]);
                assumed.find_map(|it| conditions.iter().position(|&condition| condition == it.holding))
            }
            _ => None,
        };
        let throws =
            |way: usize| graph.body(successors[way]).any(|it| matches!(graph.op(it), Op::NewException(_)));
        self.has_thrown |= taken.is_some_and(throws);
        if taken.is_none() && graph.op(end) != Op::Try {
            let guesses = self.guesses.entry(block).or_default();
            *guesses += 1;
            if *guesses > self.effort.guesses {
                return Err(Unknown::Varies);
            }
        }
        ways.retain(|way| taken.is_none_or(|taken| taken == *way));
        Ok(ways)
    }

    /// Returns the next block to stop at, whose phis it has set.
    fn leave(&mut self, path: &mut Path, block: Block, way: usize) -> Block {
        let code = Rc::clone(&self.evaluator.code);
        let (graph, next) = (&code.graph, code.graph.successors(block)[way]);
        path.assumptions.extend(self.assumption(path, graph.terminator(block), way));
        let phis: SmallVec<[_; 4]> = graph
            .phis(next)
            .filter(|phi| self.plan.needs.contains_key(phi) && !self.plan.opaque.contains(phi))
            .collect();
        let position = phis.first().map_or(0, |_| graph.predecessor_index(block, next));
        let chosen: SmallVec<[_; 4]> =
            phis.iter().map(|phi| self.operand(path, self.plan.needs[phi][position])).collect();
        for (phi, held) in phis.into_iter().zip(chosen) {
            if self.ignored.contains(&phi) {
                path.set(phi, Held::Unknown(Cause::Endless));
                continue;
            }
            if let (Held::Known { name, .. }, false) = (&held, self.plan.data.contains(&phi)) {
                let names = self.counters.entry(phi).or_default();
                names.extend((names.len() < 2 * self.effort.guesses).then_some(*name));
            }
            path.set(phi, held);
        }
        self.plan.stop[next].expect("the way leads to the call")
    }

    /// What taking a way says of values that are not known, if another branch tests them too.
    fn assumption(&self, path: &Path, end: Value, way: usize) -> Option<Assumption> {
        let graph = &self.evaluator.code.graph;
        let (Op::Branch(condition), &[x, y]) = (graph.op(end), &self.plan.needs.get(&end)?[..]) else {
            return None;
        };
        let is_open = |value| graph.block_of(value).is_some() && path.get(value).value().is_none();
        let holding = if way == 0 { condition } else { condition.negated(graph.ty(x)) };
        let is_new = !path.assumptions.iter().any(|it| it.operands == [x, y] && it.holding == holding);
        let is_useful = is_new && (is_open(x) || is_open(y)) && self.plan.retested.contains(&[x, y]);
        is_useful.then_some(Assumption { operands: [x, y], holding })
    }
}

/// One arrival with only the values on which all agree.
fn common_to(mut arrivals: Vec<Arrival>, names: Vec<Vec<(u64, u64)>>) -> Arrival {
    let mut common = arrivals.swap_remove(0);
    for (position, held) in common.held.iter_mut().enumerate() {
        if names.iter().any(|other| other[position] != names[0][position]) {
            *held = Held::Unknown(Cause::Choices);
        }
    }
    common
}
