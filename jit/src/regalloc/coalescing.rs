//! Counts the moves that an allocation has saved.

use super::{Allocation, BlockId, Constraint, EdgeId, Function, InstructionId, Location, Move};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coalesced {
    /// Arguments of phis that need no move on their edge.
    pub phis: usize,
    /// Parameters that are used in the register that they came in.
    pub parameters: usize,
    /// Arguments of calls that are already where the call wants them.
    pub arguments: usize,
}

impl Coalesced {
    pub fn count(function: &Function, allocation: &Allocation) -> Self {
        let mut counts = Self::default();
        for (edge, id) in function.edges.iter().zip((0..).map(EdgeId)) {
            counts.phis += edge.arguments.len().saturating_sub(allocation.moves_along(id).len());
        }
        let entry = function.operands_of(function.block(BlockId(0)).first());
        let mut parameters: Vec<_> = entry
            .filter(|(_, operand)| {
                operand.role.is_def() && matches!(operand.constraint, Constraint::Fixed(_))
            })
            .map(|(id, operand)| (operand.var, allocation.location(id)))
            .collect();
        let parameter_count = parameters.len();
        for instruction in (0..function.instructions.len() as u32).map(InstructionId) {
            let is_filled = |location| {
                allocation.moves_before(instruction).iter().any(|&step| match step {
                    Move::Copy { to, .. } => to == location,
                    Move::Swap(a, b) => [a, b].map(Location::Register).contains(&location),
                })
            };
            for (id, operand) in
                function.operands_of(instruction).filter(|(_, operand)| !operand.role.is_def())
            {
                let location = allocation.location(id);
                if matches!(location, Location::Register(_)) && !is_filled(location) {
                    parameters.retain(|&parameter| parameter != (operand.var, location));
                    let is_fixed = matches!(operand.constraint, Constraint::Fixed(_));
                    counts.arguments += usize::from(is_fixed && function.instruction(instruction).is_call());
                }
            }
        }
        Self { parameters: parameter_count - parameters.len(), ..counts }
    }
}
