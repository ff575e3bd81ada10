//! Turns a branch that only chooses between cheap values into selects, unless it is easy to predict.
//!
//! ```text
//!   branch lt x, y -> b1, b2
//!   b1: z = add x, 1; jump b3      =>     z = add x, 1
//!   b2: jump b3                           r = select lt x, y, z, y
//!   b3: r = phi z, y
//! ```

use super::simplify_new;
use crate::Context;
use crate::ir::{At, Binary, Block, Condition, Graph, Op, Unary, Value, Values};
use crate::opt::{Pass, merge_blocks};

pub const PASS: Pass = Pass::new("selects", run);

/// The most instructions that may be computed in vain on each side.
const MOST_SPECULATED: usize = 3;
const MOST_SELECTS: usize = 3;
/// A branch that goes one way less often than this is taken to be predictable.
const UNPREDICTABLE: f32 = 0.15;
/// A longer merge joins its diamond at the end, or a chain of diamonds would move it once for each.
const LONGEST_MOVED: usize = 64;

struct Diamond {
    branch: Value,
    condition: Condition,
    arms: [Block; 2],
    merge: Block,
}

fn run(graph: &mut Graph, cx: &Context) {
    let mut has_blocks_to_join = false;
    // Inner diamonds come later in the order, and must go first.
    for &block in graph.cfg().order().iter().rev() {
        if let Some(diamond) = find(graph, block).filter(|diamond| is_worthwhile(graph, diamond)) {
            flatten(graph, cx, block, &diamond);
            cx.fired("select");
            if graph.predecessors(diamond.merge).len() == 1 {
                if graph.body(diamond.merge).nth(LONGEST_MOVED).is_none() {
                    graph.merge_with_successor(block);
                } else {
                    has_blocks_to_join = true;
                }
            }
        }
    }
    if has_blocks_to_join {
        (merge_blocks::PASS.run)(graph, cx);
    }
}

fn find(graph: &Graph, block: Block) -> Option<Diamond> {
    let branch = graph.try_terminator(block)?;
    let (Op::Branch(condition), &[first, second]) = (graph.op(branch), graph.successors(block)) else {
        return None;
    };
    let (&[merge], &[other]) = (graph.successors(first), graph.successors(second)) else { return None };
    let is_light = |arm| {
        let work = graph
            .body(arm)
            .filter(|&value| !graph.op(value).is_terminator() && !is_idle_refinement(graph, value));
        graph.phis(arm).next().is_none()
            && work.enumerate().all(|(count, value)| count < MOST_SPECULATED && is_cheap(graph, value))
    };
    (merge == other && is_light(first) && is_light(second)).then_some(Diamond {
        branch,
        condition,
        arms: [first, second],
        merge,
    })
}

fn is_idle_refinement(graph: &Graph, value: Value) -> bool {
    graph.op(value) == Op::Refine && !graph.is_used(value)
}

fn is_cheap(graph: &Graph, value: Value) -> bool {
    graph.ty(value).is_integer()
        && match graph.op(value) {
            Op::Binary(op) => !matches!(op, Binary::Div | Binary::Rem | Binary::MulHigh),
            Op::Unary(op) => matches!(op, Unary::Negate | Unary::Not | Unary::Abs),
            Op::Convert => graph.ty(graph.input(value, 0)).is_integer(),
            op => matches!(op, Op::Narrow(_) | Op::Compare(_) | Op::Select(_)),
        }
}

/// Each phi of the merge, with what it gets from the two arms.
fn choices(graph: &Graph, diamond: &Diamond) -> Vec<(Value, [Value; 2])> {
    let positions = diamond.arms.map(|arm| graph.predecessor_index(arm, diamond.merge));
    graph.phis(diamond.merge).map(|phi| (phi, positions.map(|position| graph.input(phi, position)))).collect()
}

/// A boolean, an extreme or a magnitude is worth having whatever the odds, since other rules know them.
fn is_worthwhile(graph: &Graph, diamond: &Diamond) -> bool {
    let [x, y] = graph.operands(diamond.branch);
    let differing: Vec<[Value; 2]> =
        choices(graph, diamond).into_iter().map(|choice| choice.1).filter(|[a, b]| a != b).collect();
    let is_idiom = |&[a, b]: &[Value; 2]| {
        let is_boolean = [a, b].iter().all(|&choice| matches!(graph.as_integer(choice), Some(0 | 1)));
        let negates = |negation, operand| {
            graph.op(negation) == Op::Unary(Unary::Negate) && graph.input(negation, 0) == operand
        };
        let is_order =
            graph.ty(x).is_integer() && !matches!(diamond.condition, Condition::Equal | Condition::NotEqual);
        is_boolean || is_order && ([[x, y], [y, x]].contains(&[a, b]) || negates(a, b) || negates(b, a))
    };
    let [first, second] = diamond.arms.map(|arm| graph.weight(arm));
    let is_unpredictable = first.min(second) >= UNPREDICTABLE * (first + second);
    differing.len() <= MOST_SELECTS
        && differing.iter().all(|choice| !graph.ty(choice[0]).is_floating())
        && (is_unpredictable || differing.iter().all(is_idiom))
}

/// Leaves `block` with the selects, and a jump to the merge.
fn flatten(graph: &mut Graph, cx: &Context, block: Block, diamond: &Diamond) {
    let Diamond { branch, condition, arms: [kept, dropped], merge } = *diamond;
    for value in graph.body(kept).chain(graph.body(dropped)).collect::<Values>() {
        if !graph.op(value).is_terminator() && !is_idle_refinement(graph, value) {
            graph.place(value, At::Before(branch));
        } else if graph.op(value) == Op::Refine {
            graph.remove(value);
        }
    }
    let ([x, y], position) = (graph.operands(branch), graph.predecessor_index(kept, merge));
    for (phi, [then, otherwise]) in choices(graph, diamond).into_iter().filter(|(_, [a, b])| a != b) {
        let ty = graph.ty(phi);
        let select = graph.insert(At::Before(branch), Op::Select(condition), ty, &[x, y, then, otherwise]);
        let select = simplify_new(graph, cx, select);
        graph.set_input(phi, position, select);
    }
    graph.keep_only_successor(block, 0);
    graph.remove_block(dropped);
    graph.merge_with_successor(block);
    if graph.predecessors(merge).len() == 1 {
        // What was known of a phi may have come from the branch, which is gone.
        for phi in graph.phis(merge).collect::<Values>() {
            let (input, facts) = (graph.input(phi, 0), graph.facts(phi));
            if graph.facts(input).and(facts) != graph.facts(input) {
                let refined = graph.refine(At::End(block), input, facts);
                graph.set_input(phi, 0, refined);
            }
        }
    }
}
