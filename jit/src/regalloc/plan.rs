//! What an allocator decides, before stack slots have addresses and parallel moves have an order.

use super::function::Lists;
use super::liveness::Liveness;
use super::moves::{ParallelMove, sequence};
use super::slots::Homes;
use super::{Allocation, Function, Kind, Location, Move, Register, Root, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Register(Register),
    /// Where the variable is when it is in no register: its stack slot, or nowhere for a constant.
    Home(Var),
}

#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    pub var: Var,
    pub from: Place,
    pub to: Place,
}

#[derive(Debug, Default)]
pub struct Plan {
    /// By operand.
    pub places: Vec<Place>,
    /// By instruction. The transfers of one list happen at once.
    pub before: Lists<Transfer>,
    /// By edge.
    pub along: Lists<Transfer>,
    /// By instruction, each copy of each reference or address that lives through it.
    pub roots: Lists<(Var, Place)>,
}

impl Plan {
    /// A plan with no decisions in it yet.
    pub fn new(function: &Function) -> Self {
        Self {
            places: function.operands.iter().map(|operand| Place::Home(operand.var)).collect(),

            ..Self::default()
        }
    }

    pub fn into_allocation(self, function: &Function, liveness: &Liveness) -> Allocation {
        let mut needs_home = vec![false; function.var_count()];
        for transfer in self.before.items().iter().chain(self.along.items()) {
            if let Place::Home(var) = transfer.to {
                needs_home[var.index()] = true;
            }
        }
        let homes = Homes::assign(function, liveness, &needs_home);
        let locate = |place| match place {
            Place::Register(register) => Location::Register(register),
            Place::Home(var) => homes.of(var),
        };
        let mut pending = Vec::new();
        let mut order = |transfers: &[Transfer], moves: &mut Lists<Move>| {
            pending.extend(transfers.iter().map(|transfer| ParallelMove {
                from: locate(transfer.from),
                to: locate(transfer.to),
                kind: function.kind(transfer.var),
            }));
            sequence(&mut pending, moves);
        };
        let root = |&(var, place): &(Var, Place)| Root {
            location: locate(place),
            is_address: function.kind(var) == Kind::Address,
        };
        Allocation {
            moves_before: self.before.map_lists(&mut order),
            moves_along: self.along.map_lists(&mut order),
            locations: self.places.into_iter().map(locate).collect(),
            roots: self.roots.map_lists(|places, roots| roots.extend(places.iter().map(root))),
            spill_size: homes.spill_size(),
        }
    }
}
