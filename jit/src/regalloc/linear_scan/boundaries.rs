//! What the registers hold as a block starts, and the transfers that make each edge agree with that.

use super::state::RegisterState;
use super::{Scan, Step};
use crate::regalloc::function::{Edge, Lists};
use crate::regalloc::liveness::{FAR, distance};
use crate::regalloc::plan::{Place, Transfer};
use crate::regalloc::{BlockId, Register, RegisterSet, Var};

/// A variable that is live as a block starts, seen from the block's hottest way in.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub var: Var,
    /// To its first use.
    pub distance: u32,
    pub is_parameter: bool,
    /// The register that brings its value, and whether it is there alone.
    pub from: Option<Register>,
    pub is_dirty: bool,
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
            (Some(edge), Some(id)) => self.enter_loop(edge, id),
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

    pub(super) fn arrival(&self, edge: &Edge, var: Var, value: Var, is_parameter: bool) -> Option<Arrival> {
        let exit = &self.exits[edge.source.index()];
        let start = self.liveness.position(self.function.block(edge.target).first());
        let distance = distance(start, self.live.next_use(var)?);
        let from = exit.find(value);
        let is_dirty = from.is_some_and(|register| exit.dirty.contains(register));
        Some(Arrival { var, distance, is_parameter, from, is_dirty })
    }

    /// The live parameters, each with its position.
    pub(super) fn parameter_arrivals(&self, edge: &Edge) -> Vec<(usize, Arrival)> {
        let bindings = self.function.bindings(edge).enumerate();
        bindings
            .filter_map(|(position, (var, value))| Some((position, self.arrival(edge, var, value, true)?)))
            .collect()
    }

    /// Goes on as `hottest` ends, but without what most ways in would have to load.
    fn enter_after(&mut self, hottest: &Edge) {
        let exit = self.exits[hottest.source.index()];
        let block = self.function.block(hottest.target);
        let start = self.liveness.position(block.first());
        for (register, var) in exit.holders() {
            let Some(next_use) = self.live.next_use(var) else { continue };
            let is_dirty = match block.incoming.len() {
                1 => Some(exit.dirty.contains(register)),
                _ => self.vote(hottest.target, distance(start, next_use), |_| var),
            };
            is_dirty.into_iter().for_each(|is_dirty| self.hold(register, var, is_dirty));
        }
        let mut parameters = self.parameter_arrivals(hottest);
        parameters.retain(|&(position, arrival)| {
            self.vote(hottest.target, arrival.distance, |edge| edge.arguments[position]).is_some()
        });
        let mut parameters: Vec<Arrival> = parameters.into_iter().map(|(_, arrival)| arrival).collect();
        parameters.sort_by_key(|arrival| arrival.distance);
        self.seat(&parameters, RegisterSet::EMPTY);
    }

    /// Asks the ways into a merge how they bring a value whose next use is at `distance`. Gives `None` if it
    /// had better be at home, and otherwise whether it should count as being only in its register.
    fn vote(&self, merge: BlockId, distance: u32, value_on: impl Fn(&Edge) -> Var) -> Option<bool> {
        let (mut only_at_home, mut only_in_register, mut in_both) = (0.0, 0.0, 0.0);
        for edge in self.function.incoming(merge) {
            let (exit, var) = (&self.exits[edge.source.index()], value_on(edge));
            let tally = match exit.find(var) {
                Some(register) if exit.dirty.contains(register) => &mut only_in_register,
                None if !self.function.is_constant(var) => &mut only_at_home,
                _ => &mut in_both,
            };
            *tally += edge.frequency;
        }
        let saves_a_load = if distance < FAR { in_both + only_in_register } else { 0.0 };
        (saves_a_load + only_in_register >= only_at_home && (distance < FAR || only_in_register > 0.0))
            .then_some(only_in_register * 2.0 > only_at_home + in_both)
    }

    /// Gives registers to as many of `arrivals` as there are registers for, with the fewest moves.
    pub(super) fn seat(&mut self, arrivals: &[Arrival], contended: RegisterSet) {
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
        let mut steps = Lists::with_capacity(function.edges.len());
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
