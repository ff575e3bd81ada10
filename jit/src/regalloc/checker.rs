//! Proves an allocation right by running it on symbols.
//!
//! At each point it knows which variables each location holds on every path there. An operand must find its
//! variable in its location. A safepoint forgets every reference and every decoded address that its stack
//! map leaves out, so a later use of one fails. Nothing here relies on the allocators' analyses.

use super::function::{Edge, Operand};
use super::{
    Allocation, BlockId, Class, Constraint, EdgeId, Function, InstructionId, Kind, Location, Move, OperandId,
    Register, Role, Root, Var,
};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{instruction:?} reads {var:?} from {location:?}, which does not hold it")]
    WrongValue { instruction: InstructionId, var: Var, location: Location },
    #[error("{instruction:?} cannot have {var:?} in {location:?}")]
    BrokenConstraint { instruction: InstructionId, var: Var, location: Location },
    #[error("the stack map of {instruction:?} lists {location:?} twice, or it holds something else")]
    FalseRoot { instruction: InstructionId, location: Location },
    #[error("{edge:?} is taken by an exception, which makes no moves")]
    MovesWhileUnwinding { edge: EdgeId },
}

pub fn check(function: &Function, allocation: &Allocation) -> Result<(), Fault> {
    let mut entries: Vec<Option<Facts>> = vec![None; function.block_ids().len()];
    let mut stale = vec![false; entries.len()];
    (entries[0], stale[0]) = (Some(Facts::default()), true);
    // Facts only ever go, so what fails before the fixed point would fail at it too.
    while stale.contains(&true) {
        for block in function.block_ids() {
            let is_stale = std::mem::take(&mut stale[block.index()]);
            let Some(facts) = entries[block.index()].as_ref().filter(|_| is_stale).cloned() else { continue };
            let mut machine = Machine { function, allocation, facts };
            machine.run_block(block)?;
            for id in function.block(block).outgoing() {
                let target = function.edge(id).target.index();
                let mut facts = Machine { facts: machine.facts.clone(), ..machine }.take_edge(id)?;
                facts.sort_unstable();
                facts.dedup();
                stale[target] |= merge(&mut entries[target], facts);
            }
        }
    }
    Ok(())
}

/// Each says that a location holds a variable.
type Facts = Vec<(Location, Var)>;

/// Keeps the facts that `arriving` has too, and returns whether anything changed. Both are sorted.
fn merge(known: &mut Option<Facts>, arriving: Facts) -> bool {
    let Some(known) = known else {
        *known = Some(arriving);
        return true;
    };
    let count = known.len();
    known.retain(|fact| arriving.binary_search(fact).is_ok());
    known.len() < count
}

struct Machine<'a> {
    function: &'a Function,
    allocation: &'a Allocation,
    facts: Facts,
}

impl Machine<'_> {
    fn run_block(&mut self, block: BlockId) -> Result<(), Fault> {
        self.function.block(block).instructions().try_for_each(|instruction| self.execute(instruction))
    }

    fn execute(&mut self, instruction: InstructionId) -> Result<(), Fault> {
        let (function, allocation) = (self.function, self.allocation);
        allocation.moves_before(instruction).iter().for_each(|&step| self.perform(step));
        self.check_constraints(instruction)?;
        let located =
            function.operands_of(instruction).map(|(id, operand)| (operand, allocation.location(id)));
        let with_role = |wanted: fn(Role) -> bool| located.clone().filter(move |(op, _)| wanted(op.role));

        with_role(|role| role == Role::EarlyDef)
            .for_each(|(op, at)| self.overwrite(at, function.kind(op.var)));
        with_role(|role| role == Role::Use).try_for_each(|(op, at)| self.expect(instruction, op.var, at))?;
        with_role(|role| role == Role::Def).for_each(|(op, at)| self.overwrite(at, function.kind(op.var)));
        let clobbers = function.instruction(instruction).clobbers
            | [Register::SCRATCH, Register::PARKING].into_iter().collect();
        self.facts
            .retain(|fact| !matches!(fact.0, Location::Register(register) if clobbers.contains(register)));
        if function.instruction(instruction).is_safepoint {
            self.collect(instruction)?;
        }
        with_role(Role::is_late_use).try_for_each(|(op, at)| self.expect(instruction, op.var, at))?;
        for (operand, location) in with_role(Role::is_def) {
            self.facts.retain(|fact| fact.1 != operand.var && fact.0 != location);
            self.facts.push((location, operand.var));
        }
        Ok(())
    }

    fn check_constraints(&self, instruction: InstructionId) -> Result<(), Fault> {
        let mut written = Vec::new();
        for (id, Operand { var, role, constraint }) in self.function.operands_of(instruction) {
            let location = self.allocation.location(id);
            let allocatable = self.function.kind(var).class().allocatable();
            let in_register =
                matches!(location, Location::Register(register) if allocatable.contains(register));
            let is_allowed = match constraint {
                Constraint::Any => in_register || !matches!(location, Location::Register(_)),
                Constraint::Fixed(register) => location == Location::Register(register),
                Constraint::Argument(offset) => location == Location::Argument(offset),
                Constraint::Reuse if role == Role::Def => {
                    location == self.allocation.location(OperandId(id.0 - 1))
                }
                Constraint::Register | Constraint::Reuse => in_register,
            };
            if !is_allowed || (role.is_def() && written.contains(&location)) {
                return Err(Fault::BrokenConstraint { instruction, var, location });
            }
            written.extend(role.is_def().then_some(location));
        }
        Ok(())
    }

    fn expect(&self, instruction: InstructionId, var: Var, location: Location) -> Result<(), Fault> {
        let holds = self.contents(location).contains(&var);
        holds.then_some(()).ok_or(Fault::WrongValue { instruction, var, location })
    }

    fn contents(&self, location: Location) -> smallvec::SmallVec<[Var; 4]> {
        match location {
            Location::Constant(var) => self.function.is_constant(var).then_some(var).into_iter().collect(),
            _ => self.facts.iter().filter(|fact| fact.0 == location).map(|fact| fact.1).collect(),
        }
    }

    fn overwrite(&mut self, location: Location, kind: Kind) {
        let function = self.function;
        self.facts.retain(|&(held_in, var)| match (held_in, location) {
            (Location::Spill(old), Location::Spill(new)) => {
                old + function.kind(var).size() <= new || new + kind.size() <= old
            }
            _ => held_in != location,
        });
    }

    fn perform(&mut self, step: Move) {
        match step {
            Move::Copy { from, to, kind } => {
                let mut vars = self.contents(from);
                vars.retain(|var| self.function.kind(*var).size() <= kind.size());
                if matches!(to, Location::Spill(offset) if offset + kind.size() > self.allocation.spill_size())
                {
                    vars.clear();
                }
                self.overwrite(to, kind);
                self.facts.extend(vars.into_iter().map(|var| (to, var)));
            }
            Move::Swap(a, b) => {
                debug_assert!(a.class() == Class::General && b.class() == Class::General);
                let (a, b) = (Location::Register(a), Location::Register(b));
                for fact in self.facts.iter_mut().filter(|fact| fact.0 == a || fact.0 == b) {
                    fact.0 = if fact.0 == a { b } else { a };
                }
            }
        }
    }

    /// Moves every object, and updates the locations in the stack map.
    fn collect(&mut self, instruction: InstructionId) -> Result<(), Fault> {
        let (function, roots) = (self.function, self.allocation.stack_map(instruction));
        for (index, &Root { location, is_address }) in roots.iter().enumerate() {
            let listed = if is_address { Kind::Address } else { Kind::Reference };
            let is_true = self.contents(location).iter().any(|&var| function.kind(var) == listed);
            if !is_true || roots[..index].iter().any(|earlier| earlier.location == location) {
                return Err(Fault::FalseRoot { instruction, location });
            }
        }
        self.facts.retain(|&(location, var)| match function.kind(var) {
            kind if kind.is_root() => roots.iter().any(|root| root.location == location),
            kind => !(kind.is_vector() && matches!(location, Location::Register(_))),
        });
        Ok(())
    }

    fn take_edge(mut self, id: EdgeId) -> Result<Facts, Fault> {
        let (edge, moves) = (self.function.edge(id), self.allocation.moves_along(id));
        if edge.unwinds && !moves.is_empty() {
            return Err(Fault::MovesWhileUnwinding { edge: id });
        }
        self.facts.retain(|fact| !(edge.unwinds && matches!(fact.0, Location::Register(_))));
        moves.iter().for_each(|&step| self.perform(step));
        self.bind_parameters(edge);
        Ok(self.facts)
    }

    /// Wherever an argument is, its parameter is now; where the parameter was, it is no longer.
    fn bind_parameters(&mut self, edge: &Edge) {
        let mut bound = Facts::new();
        for (parameter, argument) in self.function.bindings(edge) {
            bound.extend(self.facts.iter().filter(|fact| fact.1 == argument).map(|fact| (fact.0, parameter)));
        }
        let parameters = &self.function.block(edge.target).parameters;
        self.facts.retain(|fact| !parameters.contains(&fact.1));
        self.facts.append(&mut bound);
    }
}
