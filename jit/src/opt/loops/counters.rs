//! Makes loops counted where a guard can, and works out the ranges of their counters.
//!
//! `i <= n` and `i += 2` may wrap round and never end, and `i != n` may start beyond `n`. Programs seldom mean that.

use super::Shape;
use super::counted::{ExitTest, shifted};
use super::speculation::Guards;
use crate::Context;
use crate::ir::{At, BitSet, Check, Condition, Facts, Graph, Range, Type};
use crate::opt::Pass;

pub const PASS: Pass = Pass::new("loop-counters", run);

fn run(graph: &mut Graph, cx: &Context) {
    // From the outside in, since an inner counter often starts from an outer one.
    for shape in Shape::all(graph).iter().rev() {
        if ExitTest::counted(graph, shape).is_none() {
            let tests: Vec<ExitTest> = ExitTest::all(graph, shape).collect();
            if tests.iter().rev().any(|test| make_counted(graph, cx, shape, test).is_some()) {
                cx.fired("guarded-counter");
            }
        }
        if let Some(test) = ExitTest::counted(graph, shape) {
            bound_counter(graph, shape, &test);
            spread_ranges(graph, shape);
            cx.fired("counted-loop");
        }
    }
}

fn make_counted(graph: &mut Graph, cx: &Context, shape: &Shape, test: &ExitTest) -> Option<()> {
    let require = |graph: &mut Graph, x, condition, y| match graph.decide(condition, x, y) {
        Some(holds) => holds.then_some(x),
        None => Guards::of(graph, cx, shape)?.add(graph, shape, Check::Holds(condition), &[x, y]),
    };
    let not_beyond = if test.step > 0 { Condition::LessOrEqual } else { Condition::GreaterOrEqual };
    if test.approaches_limit() {
        let safe = test.safe_limits()?;
        let furthest = graph.integer(Type::Int, if test.step > 0 { safe.max } else { safe.min });
        let limit = require(graph, test.limit, not_beyond, furthest)?;
        test.rewrite(graph, test.condition, limit);
    } else if test.condition == Condition::NotEqual && test.step.unsigned_abs() == 1 {
        let first =
            test.tested_for(graph, At::End(shape.preheader(graph)), shape.initial(graph, test.counter));
        let limit = require(graph, test.limit, not_beyond.swapped(), first)?;
        test.rewrite(graph, test.strict_condition(), limit);
    } else {
        return None;
    }
    Some(())
}

fn bound_counter(graph: &mut Graph, shape: &Shape, test: &ExitTest) {
    let Some(passing) = test.passing_range(graph, shape) else { return };
    let all_tested = test.first_range(graph, shape).union(shifted(passing, test.step.into()));
    let of_counter =
        |tested| Some(shifted(tested, -i64::from(test.bias))).filter(|it| it.is_within(Range::INT));
    if let Some(range) = of_counter(all_tested) {
        graph.narrow_facts(test.counter, Facts::within(range));
    }
    // Past the test it is short of the limit, so that stepping it is seen not to overflow.
    if let Some(range) = of_counter(passing).filter(|&range| !graph.range(test.counter).is_within(range)) {
        let is_past_test = |&user: &_| {
            !graph.op(user).is_phi()
                && graph.block_of(user).is_some_and(|it| shape.cfg.dominates(test.stay, it))
        };
        let users: BitSet<_> = graph.users(test.counter).filter(is_past_test).collect();
        let refined = graph.refine(At::Start(test.stay), test.counter, Facts::within(range));
        graph.replace_uses_where(test.counter, refined, |user| users.contains(user));
    }
}

fn spread_ranges(graph: &mut Graph, shape: &Shape) {
    for value in shape.own_instructions(graph) {
        if graph.ty(value).is_integer() && !graph.op(value).is_phi() {
            graph.narrow_facts(value, graph.inferred_facts(value));
        }
    }
}
