//! What the registers hold as a block starts, and the transfers that make each edge agree with that.

use super::state::RegisterState;
use super::{Scan, Step};
use crate::regalloc::function::{Edge, Lists};
use crate::regalloc::liveness::{FAR, Liveness, RARE, distance};
use crate::regalloc::plan::{Place, Transfer};
use crate::regalloc::{BlockId, Class, Constraint, Function, Loops, Register, RegisterSet, Var};

/// A block that runs less than once in this many iterations has no say in what its loop keeps in registers.
const COLD_RATIO: f32 = 16.0;

/// What a loop, with the loops inside it, asks of the registers.
#[derive(Clone, Copy, Debug, Default)]
pub struct LoopDemand {
    pressure: [u32; 2],
    /// How often it makes calls.
    calls: f32,
    /// The registers that its instructions insist on, or that its calls destroy while sparing others.
    contended: RegisterSet,
}

impl LoopDemand {
    pub fn of_all(function: &Function, loops: &Loops, liveness: &Liveness) -> Vec<Self> {
        let mut demands = vec![Self::default(); loops.count()];
        for id in function.block_ids().filter(|&id| loops.innermost(id).is_some()) {
            let block = function.block(id);
            let (mut calls, mut contended) = (0.0, RegisterSet::EMPTY);
            for instruction in block.instructions() {
                let details = function.instruction(instruction);
                calls += if details.is_call() { block.frequency } else { 0.0 };
                if details.clobbers != RegisterSet::ALLOCATABLE {
                    contended |= details.clobbers;
                    for (_, operand) in function.operands_of(instruction) {
                        if let Constraint::Fixed(register) = operand.constraint {
                            contended.insert(register);
                        }
                    }
                }
            }
            for around in loops.around(id) {
                let demand = &mut demands[around.index()];
                demand.calls += calls;
                if block.frequency * COLD_RATIO >= function.block(loops.header(around)).frequency {
                    let pressure = liveness.pressure(id);
                    demand.pressure = [0, 1].map(|class| demand.pressure[class].max(pressure[class]));
                    demand.contended |= contended;
                }
            }
        }
        demands
    }
}

/// A variable that is live as a block starts, seen from the block's hottest way in.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    var: Var,
    /// To its first use.
    distance: u32,
    is_parameter: bool,
    /// The register that brings its value, and whether it is there alone.
    from: Option<Register>,
    is_dirty: bool,
}

/// Why a variable might have a register through a loop, the best reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    UsedPhi,
    UsedInvariant,
    UsedConstant,
    IdlePhi,
    IdleInvariant,
}

impl Scan<'_> {
    /// Sets up the registers for the start of `block`, when `self.live` is what is live there.
    pub(super) fn enter(&mut self, block: BlockId) {
        let function = self.function;
        let forward = function.incoming(block).filter(|edge| edge.source < block);
        let hottest = forward.max_by(|a, b| a.frequency.total_cmp(&b.frequency));
        self.state = RegisterState::default();
        match (hottest.filter(|edge| !edge.unwinds), self.loops.headed_by(block)) {
            (None, _) => {}
            (Some(edge), Some(id)) => self.enter_loop(edge, self.demands[id.index()]),
            (Some(edge), None) => self.enter_after(edge),
        }
        for &parameter in &function.block(block).parameters {
            if let Some(register) = self.registers[parameter.index()] {
                self.offer_store(parameter, register);
            }
        }
        self.entries.push(self.state);
        let header = self.loops.innermost(block).map(|id| self.loops.header(id));
        self.spoken_for = header.map_or(RegisterSet::EMPTY, |header| self.entries[header.index()].occupied);
    }

    fn arrival(&self, edge: &Edge, var: Var, value: Var, is_parameter: bool) -> Option<Arrival> {
        let exit = &self.exits[edge.source.index()];
        let start = self.liveness.position(self.function.block(edge.target).first());
        let distance = distance(start, self.live.next_use(var)?);
        let from = exit.find(value);
        let is_dirty = from.is_some_and(|register| exit.dirty.contains(register));
        Some(Arrival { var, distance, is_parameter, from, is_dirty })
    }

    fn parameter_arrivals(&self, edge: &Edge) -> Vec<Arrival> {
        let bindings = self.function.bindings(edge);
        bindings.filter_map(|(parameter, argument)| self.arrival(edge, parameter, argument, true)).collect()
    }

    /// Goes on as `edge` ends.
    fn enter_after(&mut self, edge: &Edge) {
        let exit = self.exits[edge.source.index()];
        let block = self.function.block(edge.target);
        let start = self.liveness.position(block.first());
        for (register, var) in exit.holders() {
            let Some(next_use) = self.live.next_use(var) else { continue };
            let is_dirty = exit.dirty.contains(register);
            // The other edges must not load what nothing will use.
            if block.incoming.len() == 1 || distance(start, next_use) < FAR || self.is_held_on_all(edge, var)
            {
                self.hold(register, var, is_dirty);
            }
        }
        let mut parameters = self.parameter_arrivals(edge);
        parameters.retain(|arrival| arrival.distance < FAR || arrival.is_dirty);
        parameters.sort_by_key(|arrival| arrival.distance);
        self.seat(&parameters, RegisterSet::EMPTY);
    }

    /// Whether `var` is in a register, and not at home, on `hottest` and the edges that are nearly as hot.
    fn is_held_on_all(&self, hottest: &Edge, var: Var) -> bool {
        let rivals = self.function.incoming(hottest.target);
        rivals.filter(|edge| edge.frequency * COLD_RATIO >= hottest.frequency).all(|edge| {
            let exit = &self.exits[edge.source.index()];
            exit.find(var).is_some_and(|register| exit.dirty.contains(register))
        })
    }

    /// Loads what the loop uses, and leaves in registers only as much else as the loop has room for.
    fn enter_loop(&mut self, edge: &Edge, demand: LoopDemand) {
        let function = self.function;
        let calls_often = demand.calls * 2.0 > self.frequency;
        let mut arrivals = self.parameter_arrivals(edge);
        let invariants = self.liveness.live_in(edge.target).iter();
        arrivals.extend(invariants.filter_map(|&(var, _)| self.arrival(edge, var, var, false)));
        let claim = |arrival: &Arrival| match (arrival.distance < RARE, arrival.is_parameter) {
            (true, true) => Claim::UsedPhi,
            (true, false) if function.is_constant(arrival.var) => Claim::UsedConstant,
            (true, false) => Claim::UsedInvariant,
            (false, true) => Claim::IdlePhi,
            (false, false) => Claim::IdleInvariant,
        };
        arrivals.sort_by_key(|arrival| (claim(arrival), arrival.distance));

        for class in Class::ALL {
            let of_class = arrivals.iter().filter(|arrival| function.kind(arrival.var).class() == class);
            let live_count = of_class.clone().filter(|arrival| !function.is_constant(arrival.var)).count();
            let (supply, pressure) = (class.allocatable().len(), demand.pressure[class as usize] as usize);
            let room = supply.saturating_sub(pressure.saturating_sub(live_count));
            // What the loop would store again and again is better stored on the way in.
            let saves_first = demand.calls > edge.frequency || pressure > supply;
            let mut chosen = Vec::new();
            for arrival in of_class {
                let is_worthy = match claim(arrival) {
                    Claim::UsedPhi => chosen.len() < supply,
                    Claim::UsedInvariant => chosen.len() < room,
                    Claim::UsedConstant | Claim::IdlePhi => chosen.len() + 1 < room && !calls_often,
                    Claim::IdleInvariant => chosen.len() + 1 < room && !saves_first && arrival.from.is_some(),
                };
                if is_worthy {
                    chosen.push(Arrival { is_dirty: arrival.is_dirty && !saves_first, ..*arrival });
                }
            }
            self.seat(&chosen, demand.contended);
        }
        for (register, var) in self.state.holders() {
            self.hints.pin(var, register);
        }
    }

    /// Gives registers to as many of `arrivals` as there are registers for, with the fewest moves.
    fn seat(&mut self, arrivals: &[Arrival], contended: RegisterSet) {
        let is_dirty = |arrival: &Arrival| arrival.is_parameter || arrival.is_dirty;
        for arrival in arrivals {
            if let Some(register) = arrival.from
                && !(self.state.occupied | contended).contains(register)
            {
                self.hold(register, arrival.var, is_dirty(arrival));
            }
        }
        for arrival in arrivals {
            let free = self.function.kind(arrival.var).class().allocatable() - self.state.occupied;
            let choices = if (free - contended).is_empty() { free } else { free - contended };
            if self.registers[arrival.var.index()].is_none()
                && let Some(register) = self.choose(arrival.var, choices)
            {
                self.hold(register, arrival.var, is_dirty(arrival));
            }
        }
    }

    /// The steps of each edge, which take the registers from how its source ends to how its target starts.
    pub(super) fn resolve_edges(&mut self) -> Lists<Step> {
        let function = self.function;
        let mut steps = Lists::default();
        for edge in &function.edges {
            if function.block(edge.target).incoming.len() > 1 || !edge.arguments.is_empty() {
                self.resolve(edge, &mut steps);
            }
            steps.end_list();
        }
        steps
    }

    fn resolve(&mut self, edge: &Edge, steps: &mut Lists<Step>) {
        let function = self.function;
        let (exit, entry) = (self.exits[edge.source.index()], self.entries[edge.target.index()]);
        self.frequency = edge.frequency;
        let mut bound = RegisterSet::EMPTY;
        for (parameter, var) in function.bindings(edge) {
            let register = entry.find(parameter);
            if self.liveness.is_live_parameter(parameter) && (register.is_some() || parameter != var) {
                bound |= register.into_iter().collect();
                let to = register.map_or(Place::Home(parameter), Place::Register);
                steps.push(Step::Always(Transfer { var, from: self.source(var, exit.find(var)), to }));
            }
        }
        for (register, var) in entry.holders_of(entry.occupied - bound) {
            if exit.holder(register) != Some(var) {
                let from = self.source(var, exit.find(var));
                steps.push(Step::Always(Transfer { var, from, to: Place::Register(register) }));
            }
        }
        exit.holders_of(exit.dirty).for_each(|(register, var)| self.registers[var.index()] = Some(register));
        for &(var, _) in self.liveness.live_in(edge.target) {
            if let Some(register) = self.registers[var.index()]
                && !entry.find(var).is_some_and(|kept| entry.dirty.contains(kept))
            {
                steps.push(self.eviction_store(var, register));
            }
        }
        exit.holders_of(exit.dirty).for_each(|(_, var)| self.registers[var.index()] = None);
    }
}
