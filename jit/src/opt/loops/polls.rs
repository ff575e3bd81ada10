//! Takes the safepoint poll out of a loop that can do without, and leaves one for each strip of a counted loop.
//!
//! Strip mining keeps the loop as it is, with a nearer limit, inside a new one:
//!
//! ```text
//! do { poll; for (end = min(i + 4096, n); i < end; i++) body; } while (i < n);
//! ```

use dalvik_abi::code::Failure;

use super::Shape;
use super::copy::Renaming;
use super::counted::ExitTest;
use super::linear::Linear;
use super::shape::{add_phis_like, jump_with};
use crate::Context;
use crate::ir::{At, Binary, Check, Condition, Entity, Graph, Op, Type, Value, Values};
use crate::opt::Pass;

pub const PASS: Pass = Pass::new("loop-polls", run);

/// About how many instructions may run between polls: a fraction of a millisecond.
const MOST_WORK: i64 = 1 << 20;
/// A loop that is expected to do no more than this is taken to be short until it proves otherwise.
const LIKELY_SHORT_WORK: f32 = 2048.0;
/// A multiple of what any main loop does at a time, so that only the last strip has trips left over.
const STRIP_TRIPS: i64 = 4096;
/// With fewer, setting up the strip costs more than the polls.
const FEWEST_TRIPS: f32 = 4.0;
/// The same for a guard.
const FEWEST_GUARDED_TRIPS: f32 = 1.5;
const NEXT_STRIP_WEIGHT: f32 = 0.01;

fn run(graph: &mut Graph, cx: &Context) {
    let shapes = Shape::all(graph);
    // For each loop, the most that its inner loops can do on one trip without polling.
    let mut inner_work = vec![0; shapes.len()];
    let mut to_mine = Vec::new();
    for shape in &shapes {
        let Some(poll) = shape.poll(graph) else { continue };
        let test = ExitTest::counted(graph, shape);
        let trip_work = shape.size(graph) as i64 + inner_work[shape.id.index()];
        let work =
            test.map_or(i64::MAX, |test| (test.most_trips(graph, shape) + 1).saturating_mul(trip_work));
        if let Some(parent) = shape.cfg.get_loop(shape.id).parent {
            inner_work[parent.index()] += work.min(MOST_WORK);
        }
        if work <= MOST_WORK {
            graph.remove(poll);
            cx.fired("short-loop-poll");
        } else if shape.is_innermost() && shape.expected_trips() >= FEWEST_GUARDED_TRIPS {
            to_mine.push((shape, poll));
        }
    }
    for (shape, poll) in to_mine {
        if assume_short(graph, cx, shape).is_some() {
            graph.remove(poll);
            cx.fired("guarded-short-loop");
        } else if shape.expected_trips() >= FEWEST_TRIPS && mine_strips(graph, shape, poll).is_some() {
            cx.fired("strip-mined-loop");
        }
    }
}

/// A guard costs less than setting up a strip, and may leave an outer loop too.
fn assume_short(graph: &mut Graph, cx: &Context, shape: &Shape) -> Option<()> {
    let (test, size) = (ExitTest::counted(graph, shape)?, shape.size(graph));
    let failures = cx.program.failures(graph.position(shape.poll(graph)?)?);
    if failures.contains(Failure::LongLoop) || shape.expected_trips() * size as f32 > LIKELY_SHORT_WORK {
        return None;
    }
    let at = At::End(shape.preheader(graph));
    let first = test.tested_for(graph, at, shape.initial(graph, test.counter));
    let distance =
        Linear::exact(graph, test.limit).minus(&Linear::exact(graph, first)).times(test.direction());
    let margin = distance.times(-1).offset(MOST_WORK / size as i64 * i64::from(test.step).abs());
    let state = shape.state_before(graph)?;
    let (guard, inputs) = (Check::Holds(Condition::GreaterOrEqual), margin.emit_sides(graph, at));
    graph.insert_with_state(at, Op::Check(guard, Failure::LongLoop), graph.ty(inputs[0]), &inputs, state);
    Some(())
}

/// How the next strip takes over when the test has ended one.
#[derive(PartialEq)]
enum Handover {
    /// It starts the same trip again, since nothing has happened before the test.
    SameTrip,
    /// It starts the next, since nothing happens after the test.
    NextTrip,
}

fn handover(graph: &Graph, shape: &Shape, test: &ExitTest) -> Option<Handover> {
    let is_idle = |op: Op| op.is_terminator() || op.is_removable() && !op.needs_state();
    let can_repeat = |op: Op| is_idle(op) || matches!(op, Op::Poll | Op::Check(..));
    if test.block == shape.header && graph.body(test.block).all(|value| can_repeat(graph.op(value))) {
        return Some(Handover::SameTrip);
    }
    let is_last = test.stay == shape.latch && graph.phis(test.stay).next().is_none();
    (is_last && graph.body(test.stay).all(|value| is_idle(graph.op(value)))).then_some(Handover::NextTrip)
}

fn mine_strips(graph: &mut Graph, shape: &Shape, poll: Value) -> Option<()> {
    let test = &ExitTest::counted(graph, shape)?;
    let handover = handover(graph, shape, test)?;
    shape.state_before(graph)?;

    let outer = graph.split_edge(shape.preheader(graph), shape.header);
    let (phis, edge): (Values, _) = (graph.phis(shape.header).collect(), shape.entry_edge(graph));
    for (&phi, outer_phi) in phis.iter().zip(add_phis_like(graph, outer, &phis)) {
        graph.push_input(outer_phi, graph.input(phi, edge));
        graph.set_input(phi, edge, outer_phi);
    }
    let state = shape.state_before(graph);
    graph.set_state(poll, state);
    graph.place(poll, At::End(outer));
    let end = strip_end(graph, At::End(outer), test, shape.initial(graph, test.counter));
    test.rewrite(graph, test.condition, end);

    for phi in graph.phis(test.exit).collect::<Values>() {
        graph.replace(phi, graph.input(phi, 0));
    }
    let retest = graph.split_edge(test.block, test.exit);
    graph.remove_terminator(retest);
    let [again] =
        graph.fork(retest, Op::Branch(test.condition), &[test.tested, test.limit], [NEXT_STRIP_WEIGHT]);
    graph.add_edge(retest, test.exit);
    graph.set_weight(test.exit, 1.0);

    let mut values = phis;
    if handover == Handover::NextTrip {
        let mut renaming = Renaming::default();
        let rest: Values =
            graph.body(shape.latch).filter(|&value| !graph.op(value).is_terminator()).collect();
        rest.into_iter().for_each(|value| renaming.copy(graph, value, again));
        values = renaming.next_values(graph, shape);
    }
    jump_with(graph, again, outer, &values);
    Some(())
}

/// The limit for a strip that starts with the counter at `counter`. A `long` cannot overflow on the way.
fn strip_end(graph: &mut Graph, at: At, test: &ExitTest, counter: Value) -> Value {
    let first = test.tested_for(graph, at, counter);
    let [first, limit] = [first, test.limit].map(|value| graph.insert(at, Op::Convert, Type::Long, &[value]));
    let span = STRIP_TRIPS * i64::from(test.step) - test.last_passing_offset() - test.direction();
    let span = graph.integer(Type::Long, span);
    let end = graph.insert(at, Op::Binary(Binary::Add), Type::Long, &[first, span]);
    let nearer = if test.step > 0 { Binary::Min } else { Binary::Max };
    let end = graph.insert(at, Op::Binary(nearer), Type::Long, &[end, limit]);
    graph.insert(at, Op::Convert, Type::Int, &[end])
}
