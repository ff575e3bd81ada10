//! The simplest allocator: each instruction loads what it needs, and its results are stored at once.

use super::function::Operand;
use super::liveness::{LiveSet, Liveness};
use super::plan::{Place, Plan, Transfer};
use super::{BlockId, Constraint, Function, InstructionId, Register, RegisterSet, Role, Var};

pub fn plan(function: &Function, liveness: &Liveness) -> Plan {
    let mut plan = Plan::new(function);
    let mut live = LiveSet::new(function);
    for block in function.block_ids() {
        // The results of the instruction before, which are still in registers.
        let mut fresh: Vec<(Var, Register)> = Vec::new();
        let source = |fresh: &[(Var, Register)], var| match fresh.iter().find(|result| result.0 == var) {
            Some(&(_, register)) => Place::Register(register),
            None => Place::Home(var),
        };
        let store = |&(var, register): &(Var, Register)| Transfer {
            var,
            from: Place::Register(register),
            to: Place::Home(var),
        };
        let steps = survivors(function, liveness, block, &mut live);
        for (instruction, step) in function.block(block).instructions().zip(steps) {
            plan.before.extend(fresh.iter().map(store));
            let mut results = Vec::new();
            for (operand, register) in choose_registers(function, instruction, &mut plan) {
                let var = operand.var;
                if !operand.role.is_def() {
                    plan.before.push(Transfer {
                        var,
                        from: source(&fresh, var),
                        to: Place::Register(register),
                    });
                } else if step.results.contains(&var) {
                    results.push((var, register));
                }
                if operand.role.is_late_use() && function.kind(var).is_root() {
                    plan.roots.push((var, Place::Register(register)));
                }
            }
            plan.before.end_list();
            plan.roots.extend(step.references.into_iter().map(|var| (var, Place::Home(var))));
            plan.roots.end_list();
            fresh = results;
        }
        for edge in function.outgoing(block) {
            let is_live =
                |result: &&(Var, _)| liveness.live_in(edge.target).iter().any(|live| live.0 == result.0);
            plan.along.extend(fresh.iter().filter(is_live).map(store));
            for (parameter, var) in
                function.bindings(edge).filter(|bound| liveness.is_live_parameter(bound.0))
            {
                plan.along.push(Transfer { var, from: source(&fresh, var), to: Place::Home(parameter) });
            }
            plan.along.end_list();
        }
    }
    plan
}

#[derive(Default)]
struct Survivors {
    /// The variables that an instruction defines and something uses.
    results: Vec<Var>,
    /// For a safepoint, the references that must last through it.
    references: Vec<Var>,
}

fn survivors(function: &Function, liveness: &Liveness, block: BlockId, live: &mut LiveSet) -> Vec<Survivors> {
    liveness.start_at_end(function, block, live);
    let mut steps = Vec::new();
    for instruction in function.block(block).instructions().rev() {
        let operands = function.operands_of(instruction).map(|(_, operand)| operand);
        let defined = operands.clone().filter(|operand| operand.role.is_def()).map(|operand| operand.var);
        let mut step = Survivors::default();
        step.results.extend(defined.filter(|&var| live.contains(var)));
        if function.instruction(instruction).is_safepoint {
            let late = operands.filter(|operand| operand.role.is_late_use()).map(|operand| operand.var);
            step.references.extend(live.iter().map(|live| live.0).chain(late).filter(|&var| {
                function.kind(var).is_root() && !function.is_constant(var) && !step.results.contains(&var)
            }));
            step.references.sort_unstable();
            step.references.dedup();
        }
        steps.push(step);
        liveness.step_back(function, instruction, live, |_, _| {});
    }
    steps.reverse();
    steps
}

/// Gives each operand that needs a register one of its own.
fn choose_registers(
    function: &Function,
    instruction: InstructionId,
    plan: &mut Plan,
) -> Vec<(Operand, Register)> {
    let mut taken = function.instruction(instruction).clobbers;
    taken |= RegisterSet::from_iter(function.operands_of(instruction).filter_map(|(_, operand)| {
        if let Constraint::Fixed(register) = operand.constraint { Some(register) } else { None }
    }));
    let mut chosen: Vec<(Operand, Register)> = Vec::new();
    for (id, operand) in function.operands_of(instruction) {
        let register = match (operand.constraint, chosen.last()) {
            (Constraint::Any | Constraint::Argument(_), _) => continue,
            (Constraint::Fixed(register), _) => register,
            (Constraint::Reuse, Some(&(_, input))) if operand.role == Role::Def => input,
            _ => {
                let free = function.kind(operand.var).class().allocatable() - taken;
                free.first().expect("an instruction needs no more registers than there are")
            }
        };
        taken.insert(register);
        plan.places[id.index()] = Place::Register(register);
        chosen.push((operand, register));
    }
    chosen
}
