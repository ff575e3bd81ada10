//! Runs a graph of arithmetic by [`evaluate`], which a test of `dalvik-fuzz` holds to the interpreter.

use std::cell::LazyCell;

use smallvec::SmallVec;

use crate::Context;
use crate::ir::Binary::{Div, Rem};
use crate::ir::{Check, Condition, Constant, Entity, Graph, Op, Type, Value, evaluate, holds};
use crate::opt::{Pass, simplify};

/// What the graph keeps alive, stores and returns, with a null for an exit to the interpreter; `None` if it
/// divides by zero. A load gives the first argument. Every value must be in the range that the graph has for it.
fn results(graph: &Graph, arguments: &[Constant]) -> Option<Vec<Constant>> {
    let (mut known, mut results) = (vec![Constant::Null; graph.value_count()], Vec::new());
    let mut next = graph.first(graph.entry());
    while let Some(value) = next {
        let held = |&input: &Value| graph.as_constant(input).unwrap_or(known[input.index()]);
        let inputs: SmallVec<[Constant; 4]> = graph.inputs(value).iter().map(held).collect();
        let successor = |position: usize| graph.first(graph.successors(graph.block_of(value)?)[position]);
        let passes = |check| match check {
            Check::Holds(condition) => holds(condition, inputs[0], inputs[1]),
            Check::Bounds => holds(Condition::Below, inputs[0], inputs[1]),
            _ => inputs[0].bits() != Some(0),
        };
        next = graph.next(value);
        match graph.op(value) {
            Op::Parameter(position) => known[value.index()] = arguments[usize::from(position)],
            Op::Refine => known[value.index()] = inputs[0],
            Op::Check(check, _) if passes(check) => known[value.index()] = inputs[0],
            Op::Check(..) | Op::Deoptimize(_) => return Some([results, vec![Constant::Null]].concat()),
            Op::Jump => next = successor(0),
            Op::Branch(condition) => next = successor((!holds(condition, inputs[0], inputs[1])).into()),
            Op::Load(access) => {
                known[value.index()] = evaluate(Op::Narrow(access.storage), Type::Int, &arguments[..1])?
            }
            Op::Store(access) => results.push(evaluate(Op::Narrow(access.storage), Type::Int, &inputs[2..])?),
            Op::KeepAlive | Op::Return => results.extend(inputs),
            op => known[value.index()] = evaluate(op, graph.ty(value), &inputs)?,
        }
        if let Some(number) = known[value.index()].integer() {
            assert!(
                graph.range(value).contains(number),
                "for {arguments:?}, {value} is {number} in\n{graph}"
            );
        }
    }
    Some(results)
}

/// Applies the rules to copies of the graph, unless that always divides by zero, and compares the results. The
/// late rules get a division as it is too, since other passes can make one after the early rules have run.
pub fn assert_same_results(cx: &Context, before: &Graph, samples: impl Iterator<Item = Vec<Constant>>) {
    let after = |passes: &[Pass]| {
        let mut graph = before.clone();
        passes.iter().for_each(|&pass| cx.run(pass, &mut graph));
        graph
    };
    let divides = before.body(before.entry()).any(|value| matches!(before.op(value), Op::Binary(Div | Rem)));
    let simplified = LazyCell::new(|| {
        [Some(after(&[simplify::PASS, simplify::LATE])), divides.then(|| after(&[simplify::LATE]))]
    });
    // Which NaN an operation on two of them gives depends on their order, in Java as in Rust.
    let is_nan = |constant: Constant| !holds(Condition::Equal, constant, constant);
    for arguments in samples {
        let Some(expected) = results(before, &arguments) else { continue };
        for after in simplified.iter().flatten() {
            let found = results(after, &arguments).expect("no new division by zero");
            let agree = expected.iter().zip(&found).all(|(&x, &y)| x == y || is_nan(x) && is_nan(y));
            assert!(
                agree && expected.len() == found.len(),
                "for {arguments:?}: {expected:?}, not {found:?}\n{before}\n{after}"
            );
        }
    }
}
