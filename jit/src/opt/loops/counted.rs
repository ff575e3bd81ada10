//! Recognises a loop that steps an `int` by a constant until it reaches a limit.

use super::Shape;
use crate::ir::{At, Binary, Block, Condition, Graph, Op, Range, Type, Value};
use crate::opt::aliasing::Offset;

/// A test that every trip makes: the loop goes on while `counter + bias` stands in `condition` to `limit`.
#[derive(Clone, Copy, Debug)]
pub struct ExitTest {
    pub branch: Value,
    /// A phi of the header.
    pub counter: Value,
    pub step: i32,
    pub bias: i32,
    /// `counter + bias`, as the branch has it.
    pub tested: Value,
    pub condition: Condition,
    /// Defined before the loop.
    pub limit: Value,
    pub block: Block,
    pub stay: Block,
    pub exit: Block,
}

/// The constant that each trip adds to a phi of the header.
pub fn constant_step(graph: &Graph, shape: &Shape, phi: Value) -> Option<i32> {
    if !shape.is_own_phi(graph, phi) || graph.ty(phi) != Type::Int {
        return None;
    }
    let Offset { base, constant } = Offset::of(graph, shape.next(graph, phi));
    (base == Some(phi) && constant != 0).then_some(constant)
}

impl ExitTest {
    /// From the latch back to the header.
    pub fn all<'a>(graph: &'a Graph, shape: &'a Shape) -> impl Iterator<Item = Self> + 'a {
        let own = shape.spine().filter(|&block| shape.cfg.loop_of(block) == Some(shape.id));
        own.filter_map(|block| Self::ending(graph, shape, block))
    }

    /// The test of a *counted* loop: one whose counter is sure to reach the limit without wrapping round.
    /// Of several, the one that the loop most often leaves by.
    pub fn counted(graph: &Graph, shape: &Shape) -> Option<Self> {
        let is_counted = |test: &Self| {
            test.approaches_limit()
                && test.safe_limits().is_some_and(|safe| graph.range(test.limit).is_within(safe))
        };
        let frequency = |test: &Self| shape.cfg.frequency(test.exit);
        Self::all(graph, shape).filter(is_counted).max_by(|a, b| frequency(a).total_cmp(&frequency(b)))
    }

    fn ending(graph: &Graph, shape: &Shape, block: Block) -> Option<Self> {
        let branch = graph.terminator(block);
        let (Op::Branch(condition), &[x, y]) = (graph.op(branch), graph.inputs(branch)) else { return None };
        let (stay, exit, condition) = match *graph.successors(block) {
            _ if graph.ty(x) != Type::Int => return None,
            [stay, exit] if !shape.contains(exit) => (stay, exit, condition),
            [exit, stay] if !shape.contains(exit) => (stay, exit, condition.negated(Type::Int)),
            _ => return None,
        };
        [(x, condition, y), (y, condition.swapped(), x)].into_iter().find_map(|(tested, condition, limit)| {
            let Offset { base, constant: bias } = Offset::of(graph, tested);
            let (counter, limit) = (base?, shape.invariant(graph, limit)?);
            let step = constant_step(graph, shape, counter)?;
            Some(Self { branch, counter, step, bias, tested, condition, limit, block, stay, exit })
        })
    }

    /// 1 if it counts up, -1 if down.
    pub fn direction(&self) -> i64 {
        self.step.signum().into()
    }

    /// The condition for being short of the limit.
    pub fn strict_condition(&self) -> Condition {
        if self.step > 0 { Condition::Less } else { Condition::Greater }
    }

    pub fn approaches_limit(&self) -> bool {
        use Condition::*;
        matches!((self.condition, self.step), (Less | LessOrEqual, 1..) | (Greater | GreaterOrEqual, ..0))
    }

    /// What to add to the limit to get the last number that passes the test.
    pub fn last_passing_offset(&self) -> i64 {
        if self.condition == self.strict_condition() { -self.direction() } else { 0 }
    }

    /// The limits under which the step after the last passing number does not wrap round.
    pub fn safe_limits(&self) -> Option<Range> {
        let overshoot = self.last_passing_offset() + i64::from(self.step);
        shifted(Range::INT, -overshoot).intersection(Range::INT)
    }

    /// The range of what the first trip tests.
    pub fn first_range(&self, graph: &Graph, shape: &Shape) -> Range {
        let exact = shifted(graph.range(shape.initial(graph, self.counter)), self.bias.into());
        if exact.is_within(Range::INT) { exact } else { Range::INT }
    }

    /// For a counted loop, a range that holds whatever passes the test. `None` if nothing can.
    pub fn passing_range(&self, graph: &Graph, shape: &Shape) -> Option<Range> {
        let first = self.first_range(graph, shape);
        let last = shifted(graph.range(self.limit), self.last_passing_offset());
        let (min, max) = if self.step > 0 { (first.min, last.max) } else { (last.min, first.max) };
        (min <= max).then(|| Range::new(min, max))
    }

    /// For a counted loop, the most times that the test can pass.
    pub fn most_trips(&self, graph: &Graph, shape: &Shape) -> i64 {
        self.passing_range(graph, shape)
            .map_or(0, |range| (range.max - range.min) / i64::from(self.step).abs() + 1)
    }

    /// Computes what is tested when the counter is `counter`.
    pub fn tested_for(&self, graph: &mut Graph, at: At, counter: Value) -> Value {
        add_constant(graph, at, counter, self.bias)
    }

    /// Makes the first trip leave by this test, so that no loop is left. Blocks may become unreachable.
    pub fn fail_at_once(&self, graph: &mut Graph, poll: Option<Value>) {
        poll.into_iter().for_each(|poll| graph.remove(poll));
        graph.keep_only_successor(self.block, usize::from(graph.successors(self.block)[1] == self.exit));
    }

    /// Makes the loop go on while the tested value stands in `condition` to `limit`.
    pub fn rewrite(&self, graph: &mut Graph, condition: Condition, limit: Value) {
        let stays_if_true = graph.successors(self.block)[0] == self.stay;
        graph.set_op(
            self.branch,
            Op::Branch(if stays_if_true { condition } else { condition.negated(Type::Int) }),
        );
        graph.set_inputs(self.branch, &[self.tested, limit]);
    }
}

pub fn shifted(range: Range, by: i64) -> Range {
    Range::new(range.min + by, range.max + by)
}

pub fn add_constant(graph: &mut Graph, at: At, value: Value, constant: i32) -> Value {
    match graph.as_integer(value) {
        _ if constant == 0 => value,
        Some(number) => graph.int((number as i32).wrapping_add(constant)),
        None => {
            let constant = graph.int(constant);
            graph.insert(at, Op::Binary(Binary::Add), Type::Int, &[value, constant])
        }
    }
}
