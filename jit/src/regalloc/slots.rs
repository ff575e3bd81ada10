//! Gives stack slots to the variables that need them.
//!
//! A phi shares a slot with its arguments if they are never live together, which saves the copy. After that,
//! a slot is used again once all that share it have died.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::liveness::{LiveSet, Liveness};
use super::{Constraint, Function, Location, Var};

/// Lifetimes with more pieces than this are not merged, which keeps the work linear.
const MOST_PIECES: usize = 256;

/// The instructions at which a variable is live, as ranges in descending order.
type Lifetime = Vec<Range<u32>>;

#[derive(Debug)]
pub struct Homes {
    homes: Vec<Location>,
    spill_size: u32,
}

impl Homes {
    pub fn assign(function: &Function, liveness: &Liveness, needs_slot: &[bool]) -> Self {
        let vars = (0..function.var_count() as u32).map(Var);
        let mut homes = Self { homes: vars.map(Location::Constant).collect(), spill_size: 0 };
        let entry = function.block(super::BlockId(0));
        for (_, operand) in entry.instructions().flat_map(|instruction| function.operands_of(instruction)) {
            if let Constraint::Argument(offset) = operand.constraint {
                homes.homes[operand.var.index()] = Location::Argument(offset);
            }
        }
        if needs_slot.contains(&true) {
            let mut groups = Groups::new(lifetimes(function, liveness, needs_slot));
            groups.coalesce_phis(function);
            homes.pack(function, &groups);
            for var in (0..function.var_count()).filter(|&var| needs_slot[var]) {
                homes.homes[var] = homes.homes[groups.leader(var)];
            }
        }
        homes
    }

    pub fn of(&self, var: Var) -> Location {
        self.homes[var.index()]
    }

    pub fn spill_size(&self) -> u32 {
        self.spill_size
    }

    /// Gives a slot to each group's leader, in the order in which they start.
    fn pack(&mut self, function: &Function, groups: &Groups) {
        let extent =
            |(leader, pieces): (usize, &Lifetime)| Some((pieces.last()?.start, pieces[0].end, leader));
        let mut extents: Vec<_> = groups.lifetimes.iter().enumerate().filter_map(extent).collect();
        extents.sort_unstable();
        // For slots of 8, 16 and 32 bytes: when each becomes free, and its offset.
        let mut taken: [BinaryHeap<Reverse<(u32, u32)>>; 3] = Default::default();
        for (start, end, leader) in extents {
            let size = function.kind(Var(leader as u32)).size().max(8);
            let slots = &mut taken[size.ilog2() as usize - 3];
            let offset = match slots.peek() {
                Some(&Reverse((free_from, offset))) if free_from <= start => {
                    slots.pop();
                    offset
                }
                _ => {
                    self.spill_size += size;
                    self.spill_size - size
                }
            };
            slots.push(Reverse((end, offset)));
            self.homes[leader] = Location::Spill(offset);
        }
    }
}

fn lifetimes(function: &Function, liveness: &Liveness, wanted: &[bool]) -> Vec<Lifetime> {
    let mut lifetimes = vec![Lifetime::new(); function.var_count()];
    let mut live = LiveSet::new(function);
    for id in function.block_ids().rev() {
        let block = function.block(id);
        // A variable is taken to be live from the block's start until its definition turns up.
        let mut change = |var: Var, joins: bool, boundary: u32| {
            if !wanted[var.index()] {
                return;
            }
            let pieces = &mut lifetimes[var.index()];
            match pieces.last_mut() {
                Some(piece) if !joins => piece.start = boundary,
                Some(piece) if piece.start == boundary => piece.start = block.first().0,
                _ => pieces.push(block.first().0..boundary),
            }
        };
        liveness.start_at_end(function, id, &mut live);
        live.iter().for_each(|(var, _)| change(var, true, block.last().0 + 1));
        for instruction in block.instructions().rev() {
            liveness.step_back(function, instruction, &mut live, |var, joins| {
                change(var, joins, instruction.0 + 1)
            });
        }
    }
    lifetimes
}

/// Sets of variables that share a slot. Only the leader of a set has a lifetime, which is that of all.
struct Groups {
    parents: Vec<usize>,
    lifetimes: Vec<Lifetime>,
}

impl Groups {
    fn new(lifetimes: Vec<Lifetime>) -> Self {
        Self { parents: (0..lifetimes.len()).collect(), lifetimes }
    }

    fn leader(&self, mut var: usize) -> usize {
        while self.parents[var] != var {
            var = self.parents[var];
        }
        var
    }

    fn coalesce_phis(&mut self, function: &Function) {
        let mut edges: Vec<_> = function.edges.iter().filter(|edge| !edge.arguments.is_empty()).collect();
        edges.sort_by(|a, b| b.frequency.total_cmp(&a.frequency));
        for (parameter, argument) in edges.into_iter().flat_map(|edge| function.bindings(edge)) {
            self.try_merge(self.leader(parameter.index()), self.leader(argument.index()));
        }
    }

    fn try_merge(&mut self, a: usize, b: usize) {
        let sizes = (self.lifetimes[a].len(), self.lifetimes[b].len());
        if a == b || sizes.0 == 0 || sizes.1 == 0 || sizes.0 + sizes.1 > MOST_PIECES {
            return;
        }
        let mut merged = [self.lifetimes[a].as_slice(), &self.lifetimes[b]].concat();
        merged.sort_by_key(|piece| Reverse((piece.start, piece.end)));
        if merged.is_sorted_by(|later, earlier| earlier.end <= later.start) {
            let (leader, follower) = if sizes.0 >= sizes.1 { (a, b) } else { (b, a) };
            self.parents[follower] = leader;
            self.lifetimes[follower] = Lifetime::new();
            self.lifetimes[leader] = merged;
        }
    }
}
