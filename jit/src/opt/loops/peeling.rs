//! Copies the first trip of a loop out in front of it, if that settles a test for all later trips.
//!
//! Value numbering then removes the test from the loop. This is what is left for the invariant checks that
//! may not be hoisted, for invariant exits, and for class initialization.

use dalvik_abi::code::Failure;

use super::Shape;
use super::copy::{self, Between};
use crate::Context;
use crate::ir::{Graph, Op, Value};
use crate::opt::Pass;

pub const PASS: Pass = Pass::new("loop-peeling", run);

const LARGEST: usize = 120;
const FEWEST_TRIPS: f32 = 1.0;

fn run(graph: &mut Graph, cx: &Context) {
    for (shape, ()) in copy::prepare(graph, |graph, shape| is_worth_peeling(graph, shape).then_some(((), 1)))
    {
        let mut place = Between::before(graph, &shape);
        place.add_trip(graph, &shape, shape.poll(graph), None);
        place.enter(graph, &shape);
        cx.fired("peeled-loop");
        cx.request_clean_up();
    }
}

fn is_worth_peeling(graph: &Graph, shape: &Shape) -> bool {
    shape.expected_trips() >= FEWEST_TRIPS
        && shape
            .spine()
            .any(|block| graph.body(block).any(|value| is_settled_by_one_trip(graph, shape, value)))
        && shape.size(graph) <= LARGEST
}

fn is_settled_by_one_trip(graph: &Graph, shape: &Shape, value: Value) -> bool {
    let is_test = match graph.op(value) {
        Op::Check(_, failure) => failure != Failure::Forced,
        Op::InitializeClass(_) => true,
        Op::Branch(_) => graph
            .block_of(value)
            .is_some_and(|block| graph.successors(block).iter().any(|&to| !shape.contains(to))),
        _ => false,
    };
    is_test && graph.inputs(value).iter().all(|&input| shape.invariant(graph, input).is_some())
}
