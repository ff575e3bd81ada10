//! Checks the blocks again and again until the types at their starts no longer change.
//!
//! Only live registers are carried between blocks. That keeps the states small, and means that no class is
//! loaded to join two references that nothing reads.

use std::collections::BTreeSet;

use super::error::{Fault, Rule};
use super::rules::Checker;
use super::types::Type;
use crate::code::{Condition, Kind, Op, Register};
use crate::flow::BlockId;

/// Time is linear: a method gets this many steps for each that one pass over it takes, and `FREE_STEPS` more.
const PASSES: usize = 32;
const FREE_STEPS: usize = 1 << 24;

#[derive(Clone)]
struct Entry {
    registers: Vec<(Register, Type)>,
    this_is_uninitialized: bool,
}

struct Solver<'a> {
    checker: Checker<'a>,
    entries: Vec<Option<Entry>>,
    /// Taken in the order of the code, which mostly puts a block after its predecessors.
    pending: BTreeSet<BlockId>,
    allowance: usize,
}

pub(super) fn solve(checker: Checker) -> Result<(), Fault> {
    let flow = checker.flow;
    let allowance = FREE_STEPS + PASSES * flow.instructions().len();
    let mut solver =
        Solver { checker, entries: vec![None; flow.blocks().len()], pending: BTreeSet::new(), allowance };
    solver.flow_to(BlockId::ENTRY);
    while let Some(id) = solver.pending.pop_first() {
        solver.visit(id)?;
    }
    Ok(())
}

impl Solver<'_> {
    fn visit(&mut self, id: BlockId) -> Result<(), Fault> {
        let (flow, registers) = (self.checker.flow, &mut self.checker.registers);
        let (block, entry) = (flow.block(id), self.entries[id.index()].as_ref());
        let entry = entry.expect("a block is pending only once something has flowed to it");
        registers.clear();
        entry.registers.iter().for_each(|&(register, value)| registers.set(register, value));
        registers.this_is_uninitialized = entry.this_is_uninitialized;

        let last = block.instructions.end - 1;
        for index in block.instructions.clone() {
            let pc = flow.instructions()[index].pc;
            if index == last {
                block.handlers.iter().for_each(|&handler| self.flow_to(handler));
            }
            self.checker.check(index).map_err(|rule| rule.at(pc))?;
            self.checker.registers.steps += 1;
            if self.checker.registers.steps > self.allowance {
                return Err(Rule::TooComplex.into());
            }
        }
        match (self.tested_instance(last), &block.successors[..]) {
            (Some((tested, branches_if_instance)), &[next, target]) => {
                let (passed, failed) = if branches_if_instance { (target, next) } else { (next, target) };
                self.flow_to(failed);
                self.narrow(tested)?;
                self.flow_to(passed);
            }
            (_, successors) => successors.iter().for_each(|&successor| self.flow_to(successor)),
        }
        Ok(())
    }

    /// If the instruction branches on the `instance-of` just before it: the index of that, and which way.
    fn tested_instance(&self, branch: usize) -> Option<(usize, bool)> {
        let instruction = &self.checker.flow.instructions()[branch];
        let Op::IfZero(condition @ (Condition::Eq | Condition::Ne)) = instruction.op else { return None };
        let test = self.checker.sole_predecessor(branch)?;
        (test.op == Op::InstanceOf && test.a == instruction.a && test.a != test.b)
            .then_some((branch - 1, condition == Condition::Ne))
    }

    /// The tested register needs no cast from here on, nor does one that it has just been copied from.
    fn narrow(&mut self, test: usize) -> Result<(), Rule> {
        let checker = &mut self.checker;
        let instruction = &checker.flow.instructions()[test];
        let copy = checker
            .sole_predecessor(test)
            .filter(|it| it.op == Op::Move(Kind::Reference) && it.a == instruction.b);
        let tested = checker.class(instruction.index)?;
        for register in [instruction.b].into_iter().chain(copy.map(|copy| copy.b)) {
            if let Type::Reference(known) = checker.registers.get(register) {
                checker.registers.set(register, Type::Reference(checker.hierarchy.narrow(known, tested)));
            }
        }
        Ok(())
    }

    fn flow_to(&mut self, id: BlockId) {
        let Checker { flow, registers, hierarchy, .. } = &mut self.checker;
        let this_is_uninitialized = registers.this_is_uninitialized;
        let Some(entry) = &mut self.entries[id.index()] else {
            let live = flow.before(flow.block(id).start).iter();
            let registers: Vec<_> = live.map(|(register, _)| (register, registers.get(register))).collect();
            self.allowance += PASSES * (1 + registers.len());
            self.entries[id.index()] = Some(Entry { registers, this_is_uninitialized });
            self.pending.insert(id);
            return;
        };
        let mut changed = this_is_uninitialized && !entry.this_is_uninitialized;
        entry.this_is_uninitialized |= this_is_uninitialized;
        for (register, old) in &mut entry.registers {
            let joined = old.join(registers.get(*register), hierarchy);
            changed |= std::mem::replace(old, joined) != joined;
        }
        registers.steps += 1 + entry.registers.len();
        if changed {
            self.pending.insert(id);
        }
    }
}
