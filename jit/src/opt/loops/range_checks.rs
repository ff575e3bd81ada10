//! Removes the bounds checks and guards of a counted loop whose operand moves by a fixed stride.
//!
//! Such a check passes on every trip if it does on the first and the last. What the ranges of values cannot
//! prove of those two becomes a guard before the loop, in arithmetic wide enough not to overflow.

use dalvik_abi::code::Failure;
use smallvec::SmallVec;

use super::Shape;
use super::counted::ExitTest;
use super::linear::{Induction, Inductions, Linear};
use super::speculation::{Daring, Guards};
use crate::Context;
use crate::ir::{At, Binary, Block, Check, Condition, Graph, Op, Type, Value};
use crate::opt::Pass;

pub const PASS: Pass = Pass::new("range-checks", run);

/// For one loop. It keeps the search for a guard to share quick.
const MOST_GUARDS: usize = 32;

/// That a number is not negative.
struct Requirement {
    number: Linear,
    /// Whether it is needed only if the loop's test passes at least once.
    only_if_entered: bool,
}

type Requirements = SmallVec<[Requirement; 2]>;

struct Analysis<'a> {
    graph: &'a mut Graph,
    shape: &'a Shape,
    test: ExitTest,
    inductions: Inductions<'a>,
    /// The number of the last trip that passes the test; negative if none does.
    last_trip: Linear,
    guards: Option<Guards>,
    required: Vec<Requirement>,
}

fn run(graph: &mut Graph, cx: &Context) {
    for shape in &Shape::all(graph) {
        let Some(test) = ExitTest::counted(graph, shape) else { continue };
        let mut checks = shape.own_instructions(graph);
        checks.retain(|&value| as_comparison(graph, value).is_some());
        if checks.is_empty() {
            continue;
        }
        let inductions = Inductions::new(graph, shape, &test);
        let last_trip = last_trip(graph, shape, &test, &inductions.first);
        let guards = Guards::of(graph, cx, shape);
        let mut analysis =
            Analysis { graph, shape, test, inductions, last_trip, guards, required: Vec::new() };
        for check in checks {
            if let Some(how) = analysis.remove(check) {
                cx.fired(how);
                cx.request_clean_up();
            }
        }
        analysis.add_guards();
    }
}

fn as_comparison(graph: &Graph, check: Value) -> Option<(Value, Condition, Value)> {
    let condition = match graph.op(check) {
        Op::Check(Check::Bounds, _) => Condition::Below,
        Op::Check(Check::Holds(condition), failure) if failure != Failure::Forced => condition,
        _ => return None,
    };
    let [x, y] = graph.operands(check);
    (graph.ty(x) == Type::Int).then_some((x, condition, y))
}

fn last_trip(graph: &mut Graph, shape: &Shape, test: &ExitTest, first: &Linear) -> Linear {
    let last_passing = Linear::exact(graph, test.limit).offset(test.last_passing_offset());
    let distance = last_passing.minus(first).times(test.direction());
    let step = i64::from(test.step).abs();
    if let Some(distance) = distance.as_number() {
        return Linear::number(distance.div_euclid(step.into()));
    }
    if step == 1 {
        return distance;
    }
    let at = At::End(shape.preheader(graph));
    let trip = if step.count_ones() == 1 {
        let inputs = [distance.emit(graph, at, Type::Long), graph.int(step.trailing_zeros() as i32)];
        graph.insert(at, Op::Binary(Binary::Shr), Type::Long, &inputs)
    } else {
        // Division rounds toward zero, so it is the count of trips that comes out right, even when it is none.
        let inputs = [distance.offset(step).emit(graph, at, Type::Long), graph.integer(Type::Long, step)];
        let trips = graph.insert(at, Op::Binary(Binary::Div), Type::Long, &inputs);
        return Linear::atom(graph, trips).offset(-1);
    };
    Linear::atom(graph, trip)
}

impl Analysis<'_> {
    /// Returns the name of the way in which the check went, if it did.
    fn remove(&mut self, check: Value) -> Option<&'static str> {
        let block = self.graph.block_of(check)?;
        let mut unproven = Requirements::new();
        for margin in self.margins(check)? {
            self.require_on_every_trip(margin, block, &mut unproven)?;
        }
        let how = if unproven.is_empty() { "proven-range-check" } else { "hoisted-range-check" };
        if !unproven.is_empty() {
            let may_guard = self.shape.pays_to_leave(block) && self.required.len() < MOST_GUARDS;
            let is_on_spine = self.shape.is_on_spine(block);
            let guards =
                self.guards.as_mut().filter(|it| may_guard && (is_on_spine || it.daring == Daring::Bold));
            guards?.state(self.graph, self.shape)?;
            unproven.into_iter().for_each(|requirement| self.add(requirement));
        }
        // What relied on the check must not leave the loop if copying it ever makes the index invariant.
        let refined =
            self.graph.refine(At::Before(check), self.graph.input(check, 0), self.graph.facts(check));
        self.graph.replace(check, refined);
        Some(how)
    }

    /// Two inductions such that the check passes whenever neither is negative.
    fn margins(&mut self, check: Value) -> Option<[Induction; 2]> {
        use Condition::*;
        let (x, condition, y) = as_comparison(self.graph, check)?;
        let with_bound = |(x, condition, y)| Some((x, condition, self.shape.invariant(self.graph, y)?));
        let (x, condition, bound) =
            [(x, condition, y), (y, condition.swapped(), x)].into_iter().find_map(with_bound)?;
        let (x, bound) = (self.inductions.of(self.graph, x)?, Linear::exact(self.graph, bound));
        let (least, most) = match condition {
            Below => (Linear::number(0), bound.offset(-1)),
            BelowOrEqual => (Linear::number(0), bound),
            Less => (Linear::number(i32::MIN), bound.offset(-1)),
            LessOrEqual => (Linear::number(i32::MIN), bound),
            Greater => (bound.offset(1), Linear::number(i32::MAX)),
            GreaterOrEqual => (bound, Linear::number(i32::MAX)),
            _ => return None,
        };
        Some([x.clone().plus(&Induction::fixed(least).negated()), x.negated().plus(&Induction::fixed(most))])
    }

    /// Adds what it takes for the margin never to be negative in this block. `None` if that cannot be had.
    fn require_on_every_trip(
        &mut self,
        margin: Induction,
        block: Block,
        unproven: &mut Requirements,
    ) -> Option<()> {
        let stride = margin.stride.range(self.graph)?;
        let is_past_test = self.shape.cfg.dominates(self.test.stay, block);
        let mut ends: SmallVec<[(Linear, bool); 2]> = SmallVec::new();
        if stride.min < 0 {
            // What comes before the test also runs on the trip that fails it.
            let trip = self.last_trip.clone().offset(!is_past_test);
            ends.push((self.travel(trip, &margin.stride)?.plus(&margin.start), true));
        }
        if stride.max > 0 || stride.min == 0 || !is_past_test {
            ends.push((margin.start, is_past_test));
        }
        for (number, only_if_entered) in ends {
            let range = number.range(self.graph).filter(|range| range.max >= 0)?;
            if range.min < 0 {
                unproven.push(Requirement { number, only_if_entered });
            }
        }
        Some(())
    }

    /// `trip * stride`, exactly.
    fn travel(&mut self, trip: Linear, stride: &Linear) -> Option<Linear> {
        let largest =
            |it: &Linear| it.range(self.graph).map(|it| it.min.unsigned_abs().max(it.max.unsigned_abs()));
        i64::try_from(largest(&trip)?.checked_mul(largest(stride)?)?).ok()?;
        let stride = stride.emit(self.graph, At::End(self.shape.preheader(self.graph)), Type::Long);
        Some(self.inductions.product(self.graph, trip, stride, Type::Long))
    }

    /// Of requirements that differ only in their constants, the strictest does for all.
    fn add(&mut self, new: Requirement) {
        let is_alike = |old: &&mut Requirement| {
            old.only_if_entered == new.only_if_entered && old.number.has_terms_of(&new.number)
        };
        match self.required.iter_mut().find(is_alike) {
            Some(old) => old.number.constant = old.number.constant.min(new.number.constant),
            None => self.required.push(new),
        }
    }

    fn add_guards(self) {
        let Self { graph, shape, test, inductions, guards: Some(mut guards), required, .. } = self else {
            return;
        };
        let at = At::End(shape.preheader(graph));
        for Requirement { number, only_if_entered } in required {
            let inputs = if only_if_entered && guards.daring == Daring::Careful {
                let (first, zero) = (inductions.first.emit(graph, at, Type::Int), graph.zero(Type::Long));
                let choice = [first, test.limit, number.emit(graph, at, Type::Long), zero];
                [graph.insert(at, Op::Select(test.condition), Type::Long, &choice), zero]
            } else {
                number.emit_sides(graph, at)
            };
            guards
                .add(graph, shape, Check::Holds(Condition::GreaterOrEqual), &inputs)
                .expect("it has a state");
        }
    }
}
