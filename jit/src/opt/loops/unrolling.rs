//! Repeats the body of a counted loop, so that fewer trips test the counter, or none.

use super::Shape;
use super::copy::{self, Between};
use super::counted::{ExitTest, add_constant, constant_step};
use super::main_loop::MainLoop;
use crate::Context;
use crate::ir::{At, Block, Graph, Op, Place, Values};
use crate::opt::class_inline::is_short_new_array;
use crate::opt::{Pass, merge_blocks, simplify};

/// Replaces a short loop with a constant number of trips by those trips.
pub const FULLY: Pass = Pass::new("full-unrolling", |graph, cx| _ = unroll_fully(graph, cx, |_, _| true));
/// The same for a loop over a short new array, such as that of a variable number of arguments, which can then go.
pub const OVER_NEW_ARRAYS: Pass = Pass::new("argument-unrolling", unroll_over_new_arrays);
/// Puts a loop that makes several trips at a time before a small, hot one that has lost its poll.
pub const PASS: Pass = Pass::new("loop-unrolling", unroll);

const MOST_CONSTANT_TRIPS: i64 = 16;
const LARGEST_UNROLLED_FULLY: usize = 200;
/// Beyond this many instructions, the test of the counter no longer counts.
const LARGEST_MAIN_LOOP: usize = 56;
const LARGEST_STEP: u32 = 1 << 16;

fn unroll_over_new_arrays(graph: &mut Graph, cx: &Context) {
    let walks_new_array = |graph: &Graph, block: Block| {
        graph.body(block).any(|value| {
            matches!(graph.op(value), Op::Load(access) | Op::Store(access) if access.place == Place::Element)
                && is_short_new_array(graph, graph.origin(graph.input(value, 0)))
                && graph.as_constant(graph.origin(graph.input(value, 1))).is_none()
        })
    };
    let is_wanted = |graph: &Graph, shape: &Shape| shape.own_blocks().any(|it| walks_new_array(graph, it));
    if graph.blocks().any(|block| walks_new_array(graph, block)) && unroll_fully(graph, cx, is_wanted) {
        (simplify::PASS.run)(graph, cx);
        (merge_blocks::PASS.run)(graph, cx);
    }
}

/// Returns whether it found a loop.
fn unroll_fully(graph: &mut Graph, cx: &Context, is_wanted: impl Fn(&Graph, &Shape) -> bool) -> bool {
    let chosen = copy::prepare(graph, |graph, shape| {
        let (test, trips) = constant_trips(graph, shape).filter(|_| is_wanted(graph, shape))?;
        (trips * shape.size(graph) <= LARGEST_UNROLLED_FULLY).then_some(((test, trips), trips))
    });
    for (shape, (test, trips)) in &chosen {
        let mut place = Between::before(graph, shape);
        let poll = shape.poll(graph);
        for _ in 0..*trips {
            place.add_trip(graph, shape, poll, Some(test));
        }
        // The original is left with the trip that fails the test.
        place.enter(graph, shape);
        test.fail_at_once(graph, poll);
        cx.fired("fully-unrolled-loop");
        cx.request_clean_up();
    }
    if !chosen.is_empty() {
        graph.remove_unreachable_blocks();
    }
    !chosen.is_empty()
}

fn constant_trips(graph: &Graph, shape: &Shape) -> Option<(ExitTest, usize)> {
    let test = ExitTest::counted(graph, shape)?;
    test.first_range(graph, shape).single().and(graph.range(test.limit).single())?;
    let trips = test.most_trips(graph, shape);
    (trips <= MOST_CONSTANT_TRIPS).then_some((test, trips as usize))
}

fn unroll(graph: &mut Graph, cx: &Context) {
    for shape in &Shape::worth_copying(graph) {
        let Some(test) = ExitTest::counted(graph, shape) else { continue };
        if shape.poll(graph).is_some() || !shape.is_straight(graph) || test.step.unsigned_abs() > LARGEST_STEP
        {
            continue;
        }
        let expected_trips = shape.expected_trips().min(test.most_trips(graph, shape) as f32);
        let size = shape.size(graph);
        let pays =
            |&factor: &usize| factor * size <= LARGEST_MAIN_LOOP && expected_trips >= 4.0 * factor as f32;
        if let Some(factor) = [4, 2].into_iter().find(pays) {
            add_main_loop(graph, shape, &test, factor as i32);
            cx.fired("unrolled-loop");
            cx.request_clean_up();
        }
    }
}

fn add_main_loop(graph: &mut Graph, shape: &Shape, test: &ExitTest, factor: i32) {
    let phis: Values = graph.phis(shape.header).collect();
    let main = MainLoop::new(graph, shape, test, factor);
    let mut place =
        Between { block: main.entry.block, values: main.entry.values.clone() }.open_loop(graph, shape);
    let (header, main_phis) = (place.block, place.values.clone());
    let mut counter = test.counter;
    for trips in 1..=factor {
        place.add_trip(graph, shape, None, Some(test));
        // Each trip counts from the header, not from the trip before, so the steps fold into addresses.
        for (position, &phi) in phis.iter().enumerate() {
            let Some(step) = constant_step(graph, shape, phi) else { continue };
            let stepped =
                add_constant(graph, At::End(place.block), main_phis[position], step.wrapping_mul(trips));
            place.values[position] = stepped;
            if phi == test.counter {
                counter = stepped;
            }
        }
    }
    place.block = main.repeat(graph, header, place.block, &place.values, counter);
    main.finish(graph, place);
}
