//! Checks the blocks again and again until the types at their starts no longer change.
//!
//! Only live registers are carried between blocks. That keeps the states small, and means that no class is
//! loaded to join two references that nothing reads.

use std::collections::BTreeSet;

use super::error::{Fault, Rule};
use super::rules::Checker;
use super::types::Type;
use crate::code::Register;
use crate::flow::{BlockId, InstanceTest};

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
        match (flow.instance_test(id), &block.successors[..]) {
            (Some(test), successors @ [_, _]) => {
                self.flow_to(successors[1 - test.edge]);
                self.narrow(test)?;
                self.flow_to(successors[test.edge]);
            }
            (_, successors) => successors.iter().for_each(|&successor| self.flow_to(successor)),
        }
        Ok(())
    }

    fn narrow(&mut self, test: InstanceTest) -> Result<(), Rule> {
        let tested = self.checker.class(test.type_index)?;
        let Checker { registers, hierarchy, .. } = &mut self.checker;
        for register in test.registers {
            if let Type::Reference(known) = registers.get(register) {
                registers.set(register, hierarchy.narrow(known, tested).map_or(Type::Null, Type::Reference));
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
