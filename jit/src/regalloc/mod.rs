//! Register allocation, for any machine code that can describe its operands.
//!
//! The client builds a [`Function`]: SSA variables, and instructions that are no more than operands with
//! constraints. An [`Allocator`] answers with an [`Allocation`]: a location for each operand, moves to make
//! before instructions and along edges, and a stack map for each safepoint. [`check`] proves one right.

mod checker;
mod coalescing;
mod function;
mod linear_scan;
mod liveness;
mod loops;
mod moves;
mod plan;
mod registers;
mod slots;
mod spill_all;
#[cfg(test)]
mod tests;

pub use checker::check;
pub use coalescing::Coalesced;
pub use function::{BlockId, Constraint, EdgeId, Function, InstructionId, Kind, OperandId, Role, Var};
pub use loops::Loops;
pub use registers::{Class, Register, RegisterSet};

use function::Lists;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Allocator {
    #[default]
    LinearScan,
    /// Keeps every variable on the stack. It is a reference to compare the other with.
    SpillAll,
}

impl Allocator {
    pub fn allocate(self, function: &Function, loops: &Loops) -> Allocation {
        let liveness = liveness::Liveness::of(function, loops);
        let plan = match self {
            Self::LinearScan => linear_scan::plan(function, loops, &liveness),
            Self::SpillAll => spill_all::plan(function, &liveness),
        };
        plan.into_allocation(function, &liveness)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Location {
    Register(Register),
    /// Bytes from the start of the spill area.
    Spill(u32),
    /// Bytes from the first of the function's own stack arguments.
    Argument(u32),
    /// Nowhere: the variable is a constant, for the client to make again.
    Constant(Var),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Between two stack locations, it goes through [`Register::SCRATCH`].
    Copy { from: Location, to: Location, kind: Kind },
    /// Exchanges two whole general registers.
    Swap(Register, Register),
}

/// A location that points at an object while a safepoint instruction is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Root {
    pub location: Location,
    /// The client must make it a reference for the length of the stop, and an address again afterwards.
    pub is_address: bool,
}

#[derive(Clone, Debug)]
pub struct Allocation {
    locations: Vec<Location>,
    moves_before: Lists<Move>,
    moves_along: Lists<Move>,
    roots: Lists<Root>,
    spill_size: u32,
}

impl Allocation {
    pub fn location(&self, operand: OperandId) -> Location {
        self.locations[operand.index()]
    }

    pub fn moves_before(&self, instruction: InstructionId) -> &[Move] {
        self.moves_before.get(instruction.index())
    }

    /// The moves of one edge, which must not run when its block is left by another.
    pub fn moves_along(&self, edge: EdgeId) -> &[Move] {
        self.moves_along.get(edge.index())
    }

    pub fn stack_map(&self, safepoint: InstructionId) -> &[Root] {
        self.roots.get(safepoint.index())
    }

    /// Bytes in the spill area.
    pub fn spill_size(&self) -> u32 {
        self.spill_size
    }
}
