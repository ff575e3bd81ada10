//! Divides `int`s by a loop's invariant with a multiplication, by a reciprocal that is worked out before the loop.
//!
//! With `r = 2^62 / d`, rounded away from zero by up to 1, `x * r / 2^62` is beyond `x / d` by at most `2^-31`.
//! That is too little to reach the next integer, so rounding it toward zero gives the quotient.

use super::Shape;
use crate::Context;
use crate::ir::{At, Binary, Graph, Op, Type, Value};
use crate::opt::Pass;

pub const PASS: Pass = Pass::new("invariant-division", run);

/// It takes about this many divisions to repay the one of `long`s.
const FEWEST_RUNS: f32 = 12.0;

fn run(graph: &mut Graph, cx: &Context) {
    for shape in &Shape::worth_copying(graph) {
        for block in shape.own_blocks().filter(|&block| shape.runs_per_entry(block) >= FEWEST_RUNS) {
            for value in graph.body(block).collect::<Vec<_>>() {
                if divide(graph, shape, value).is_some() {
                    cx.fired("invariant-divisor");
                    // Divisions by one value are to share their reciprocal.
                    cx.request_clean_up();
                }
            }
        }
    }
}

fn divide(graph: &mut Graph, shape: &Shape, value: Value) -> Option<()> {
    let (Op::Binary(op @ (Binary::Div | Binary::Rem)), &[x, divisor]) =
        (graph.op(value), graph.inputs(value))
    else {
        return None;
    };
    // The divisor is the result of its check, so it is not zero wherever it is defined.
    if graph.ty(value) != Type::Int
        || !shape.is_outside(graph, divisor)
        || graph.range(divisor).single().is_some()
    {
        return None;
    }
    let (before, here) = (At::End(shape.preheader(graph)), At::Before(value));
    let [two, sign_distance] = [2, 63].map(|number| graph.int(number));
    let [one, scale] = [1, 1 << 62].map(|number| graph.integer(Type::Long, number));
    let wide_divisor = graph.insert(before, Op::Convert, Type::Long, &[divisor]);
    let wide_x = graph.insert(here, Op::Convert, Type::Long, &[x]);

    let mut long = |at, op, x, y| graph.insert(at, Op::Binary(op), Type::Long, &[x, y]);
    let truncated = long(before, Binary::Div, scale, wide_divisor);
    let sign = long(before, Binary::Shr, wide_divisor, sign_distance);
    let away_from_zero = long(before, Binary::Or, sign, one);
    let reciprocal = long(before, Binary::Add, truncated, away_from_zero);

    let scaled = long(here, Binary::Shl, wide_x, two);
    let floor = long(here, Binary::MulHigh, scaled, reciprocal);
    let sign = long(here, Binary::Shr, floor, sign_distance);
    let quotient = long(here, Binary::Sub, floor, sign);
    let mut result = graph.insert(here, Op::Convert, Type::Int, &[quotient]);
    if op == Binary::Rem {
        let multiple = graph.insert(here, Op::Binary(Binary::Mul), Type::Int, &[result, divisor]);
        result = graph.insert(here, Op::Binary(Binary::Sub), Type::Int, &[x, multiple]);
    }
    let result = graph.refine(here, result, graph.facts(value));
    graph.replace(value, result);
    Some(())
}
