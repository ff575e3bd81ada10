//! Branches and switches: decided by facts, pruned by the profile, or counted for it.

use dalvik_abi::code::Failure;
use dalvik_abi::profile::branch;
use dalvik_dex::code::{self, Instruction};
use dalvik_dex::flow::BlockId;
use rustc_hash::FxHashMap;

use super::parser::Parser;
use super::{Ended, Flow, RARELY};
use crate::ir::{Check, Condition, Facts, Op, Position, SubtypeStrategy, Switch, Type, Value};

#[derive(Clone, Copy)]
struct Test {
    condition: Condition,
    x: Value,
    y: Value,
}

/// One of the places that a branch or switch goes to.
#[derive(Clone, Copy)]
struct Way {
    target: BlockId,
    /// From the start of the instruction's cell.
    counter: u32,
    count: f32,
}

impl Parser<'_, '_> {
    pub fn branch(&mut self, instruction: &Instruction) -> Flow<BlockId> {
        let targets = &self.body.flow.block(self.shape.block(self.node)).successors;
        let test = match self.test(instruction) {
            Ok(test) => test,
            Err(holds) => return Ok(targets[usize::from(holds)]),
        };
        let opposite = Test { condition: test.condition.negated(self.cursor.ty(test.x)), ..test };
        let cell = self.cell_to_read();
        let taken = self.way(targets[1], cell, branch::TAKEN);
        let not_taken = self.way(targets[0], cell, branch::NOT_TAKEN);
        let runs = taken.count + not_taken.count;

        // Loop passes look for a loop's test in a branch, even if the loop has never been seen to end.
        for (test, kept, cut) in [(test, taken, not_taken), (opposite, not_taken, taken)] {
            if self.is_unreached(cut, runs) && !self.shape.controls_loop(self.node) {
                let state = self.state_at(self.body.flow.block(cut.target).start);
                self.cursor.check(Check::Holds(test.condition), Failure::Unreached, &[test.x, test.y], state);
                self.assume(test);
                return Ok(kept.target);
            }
        }
        let blocks = self.cursor.branch(
            test.condition,
            test.x,
            test.y,
            [taken, not_taken].map(|way| weight(way, runs)),
        );
        let unrefined =
            self.tested_object(test).or(self.tested_object(opposite)).map(|_| self.registers.clone());
        self.cursor.enter(blocks[0]);
        self.assume(test);
        if self.follow(taken, runs).is_ok() {
            self.flow_to(taken.target);
        }
        if let Some(registers) = unrefined {
            self.registers = registers;
        }
        self.cursor.enter(blocks[1]);
        self.assume(opposite);
        self.follow(not_taken, runs)
    }

    /// The simplest form of a branch's condition, or its outcome if that is known.
    fn test(&mut self, instruction: &Instruction) -> Result<Test, bool> {
        let (condition, other) = match instruction.op {
            code::Op::If(condition) => (condition, self.held(instruction.b)),
            code::Op::IfZero(condition) => (condition, self.cursor.int(0)),
            op => unreachable!("{op:?} is no branch"),
        };
        let condition = match condition {
            code::Condition::Eq => Condition::Equal,
            code::Condition::Ne => Condition::NotEqual,
            code::Condition::Lt => Condition::Less,
            code::Condition::Ge => Condition::GreaterOrEqual,
            code::Condition::Gt => Condition::Greater,
            code::Condition::Le => Condition::LessOrEqual,
        };
        let operands = [self.held(instruction.a), other];
        let has_reference = operands.iter().any(|&operand| self.cursor.ty(operand) == Type::Reference);
        let operands =
            operands.map(|each| self.coerce(each, if has_reference { Type::Reference } else { Type::Int }));
        let outcome = self.cursor.emit(Op::Compare(condition), Type::Int, &operands);
        if let Some(outcome) = self.cursor.as_integer(outcome) {
            return Err(outcome != 0);
        }
        Ok(match (self.cursor.op(outcome), self.cursor.inputs(outcome)) {
            (Op::Compare(condition), &[x, y]) => Test { condition, x, y },
            _ => Test { condition, x: operands[0], y: operands[1] },
        })
    }

    /// The object of which a test that holds says more, and what it says.
    fn tested_object(&self, Test { condition, x, y }: Test) -> Option<(Value, Facts)> {
        let graph = &*self.cursor;
        match (graph.op(x), condition, graph.as_integer(y)) {
            (Op::InstanceOf(test), Condition::NotEqual, Some(0))
            | (Op::InstanceOf(test), Condition::Equal, Some(1)) => {
                let is_exact = test.strategy == SubtypeStrategy::Exact;
                Some((graph.input(x, 0), Facts::instance_of(test.class, is_exact).and(Facts::NON_NULL)))
            }
            (_, Condition::NotEqual, _) if graph.is_null(y) => Some((x, Facts::NON_NULL)),
            _ => None,
        }
    }

    fn assume(&mut self, test: Test) {
        if let Some((object, facts)) = self.tested_object(test) {
            let refined = self.cursor.refined(object, facts);
            self.learn(refined);
        }
    }

    pub fn switch(&mut self, instruction: &Instruction) -> Flow<BlockId> {
        let table = self.body.bytecode.switch_table(instruction).expect("type flow has read the table");
        let targets = &self.body.flow.block(self.shape.block(self.node)).successors;
        let key = self.read(instruction.a, Type::Int);
        if let Some(key) = self.cursor.range(key).single() {
            let case = table.cases().position(|(case, _)| i64::from(case) == key);
            return Ok(targets[case.map_or(0, |case| case + 1)]);
        }

        // Cases with one target share a way, and its first counter.
        let cell = self.cell_to_read();
        let (mut ways, mut positions) = (Vec::<Way>::new(), FxHashMap::default());
        let mut position_of = |parser: &Self, target: BlockId, case: usize| {
            let way = parser.way(target, cell, 4 * case as u32);
            let position = *positions.entry(target).or_insert(ways.len());
            match ways.get_mut(position) {
                Some(shared) => shared.count += way.count,
                None => ways.push(way),
            }
            position as u32
        };
        let cases = table
            .cases()
            .enumerate()
            .map(|(case, (key, _))| (key, position_of(self, targets[case + 1], case)));
        let mut cases: Vec<(i32, u32)> = cases.collect();
        let default = position_of(self, targets[0], table.len());
        cases.retain(|&(_, position)| position != default);
        cases.sort_unstable();
        if cases.is_empty() {
            return Ok(targets[0]);
        }

        let runs = ways.iter().map(|way| way.count).sum();
        let id = self.cursor.add_switch(Switch { cases, default });
        let block = self.cursor.leave();
        self.cursor.append(Op::Switch(id), Type::Void, &[key]);
        for way in ways {
            let successor = self.cursor.add_successor(block, weight(way, runs));
            self.cursor.enter(successor);
            if self.follow(way, runs).is_ok() {
                self.flow_to(way.target);
            }
        }
        Err(Ended)
    }

    fn cell_to_read(&self) -> Option<u32> {
        self.program.profile_cell(self.position())
    }

    fn way(&self, target: BlockId, cell: Option<u32>, counter: u32) -> Way {
        Way {
            target,
            counter,
            count: cell.map_or(0, |cell| self.program.read_counter(cell + counter)) as f32,
        }
    }

    /// An exit for an unreached way is at its target, where fewer registers are live, and is recorded there.
    fn is_unreached(&self, way: Way, runs: f32) -> bool {
        let target = Position { method: self.method, pc: self.body.flow.block(way.target).start };
        self.speculates()
            && way.count == 0.0
            && runs >= self.cursor.cx.runs_to_prune
            && !self.program.failures(target).contains(Failure::Unreached)
    }

    /// With the cursor on a way's edge, counts it or ends it.
    fn follow(&mut self, way: Way, runs: f32) -> Flow<BlockId> {
        if self.is_unreached(way, runs) {
            let state = self.state_at(self.body.flow.block(way.target).start);
            self.cursor.deoptimize(Failure::Unreached, state);
            return Err(Ended);
        }
        if let Some(cell) = self.cell_to_update() {
            self.cursor.append(Op::Count { counter: cell + way.counter }, Type::Void, &[]);
        }
        Ok(way.target)
    }
}

fn weight(way: Way, runs: f32) -> f32 {
    if runs == 0.0 { 1.0 } else { (way.count.max(0.5) / runs).max(RARELY * RARELY) }
}
