//! What a loop keeps in registers from one iteration to the next.

use super::Scan;
use super::boundaries::Arrival;
use crate::regalloc::function::Edge;
use crate::regalloc::liveness::{FAR, Liveness};
use crate::regalloc::loops::LoopId;
use crate::regalloc::{BlockId, Class, Constraint, Function, Loops, RegisterSet, Role};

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

impl Scan<'_> {
    /// Loads what the loop uses most, and leaves in registers only as much else as the loop has room for.
    pub(super) fn enter_loop(&mut self, edge: &Edge, id: LoopId) {
        let (function, demand) = (self.function, self.demands[id.index()]);
        let calls_often = demand.calls * 2.0 > self.frequency;
        let candidates = self.rank_arrivals(edge, id);
        for class in Class::ALL {
            let of_class =
                candidates.iter().filter(|(_, arrival)| function.kind(arrival.var).class() == class);
            let live_count =
                of_class.clone().filter(|(_, arrival)| !function.is_constant(arrival.var)).count();
            let (supply, pressure) = (class.allocatable().len(), demand.pressure[class as usize] as usize);
            let room = supply.saturating_sub(pressure.saturating_sub(live_count));
            // What the loop would store again and again is better stored on the way in.
            let saves_first = demand.calls > edge.frequency || pressure > supply;
            let mut chosen = Vec::new();
            for &(worth, arrival) in of_class {
                let is_used = arrival.distance < FAR && worth > edge.frequency.min(self.frequency / 2.0);
                let places = match (arrival.is_parameter, is_used) {
                    (true, true) if worth >= self.frequency => supply,
                    (_, true) if function.is_constant(arrival.var) && calls_often => 0,
                    (_, true) => room,
                    (true, false) if !calls_often => room,
                    (false, false) if !saves_first && arrival.from.is_some() => room.saturating_sub(1),
                    _ => 0,
                };
                if chosen.len() < places {
                    chosen.push(Arrival { is_dirty: arrival.is_dirty && !saves_first, ..arrival });
                }
            }
            self.seat(&chosen, demand.contended);
        }
        for (register, var) in self.state.holders() {
            self.hints.pin(var, register);
        }
    }

    /// What is live at the header, each with how many loads and stores a register would save, the most first.
    fn rank_arrivals(&mut self, edge: &Edge, id: LoopId) -> Vec<(f32, Arrival)> {
        let (function, header) = (self.function, edge.target);
        let mut arrivals: Vec<Arrival> =
            self.parameter_arrivals(edge).into_iter().map(|(_, arrival)| arrival).collect();
        arrivals.extend(
            self.liveness.live_in(header).iter().filter_map(|&(var, _)| self.arrival(edge, var, var, false)),
        );
        arrivals.iter().for_each(|arrival| self.worth[arrival.var.index()] = 0.0);

        let last = function.incoming(header).map(|edge| edge.source).max().unwrap_or(header);
        for member in (header.0..=last.0).map(BlockId).filter(|&block| self.loops.contains(id, block)) {
            let block = function.block(member);
            for (_, operand) in block.instructions().flat_map(|instruction| function.operands_of(instruction))
            {
                if matches!(operand.role, Role::Use | Role::LateUse) {
                    // A memory operand costs less than a load of its own.
                    let share = if operand.constraint == Constraint::Any { 0.6 } else { 1.0 };
                    self.worth[operand.var.index()] += block.frequency * share;
                }
            }
            for edge in function.outgoing(member).iter().filter(|edge| edge.target != header) {
                edge.arguments
                    .iter()
                    .for_each(|argument| self.worth[argument.index()] += edge.frequency / 4.0);
            }
        }
        let worth = |arrival: &Arrival| {
            let factor =
                if function.is_constant(arrival.var) { 0.6 } else { 1.0 + f32::from(arrival.is_parameter) };
            self.worth[arrival.var.index()] * factor
        };
        let mut ranked: Vec<_> = arrivals.into_iter().map(|arrival| (worth(&arrival), arrival)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked
    }
}
