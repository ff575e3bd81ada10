//! Rewrites one instruction at a time into something simpler, by small named rules, until none applies.
//!
//! The builder applies the same rules to each instruction as it makes it, in a graph that is not finished.
//! So a rule looks only at its instruction and at what that is computed from, removes no other instruction,
//! and, unless it is a rule for terminators or phis, leaves blocks and edges alone.

/// A list of [`Rule`]s, each named after its function.
macro_rules! rules {
    ($($rule:path),* $(,)?) => {
        &[$($crate::opt::simplify::Rule { name: stringify!($rule), apply: $rule }),*]
    };
}

mod basic;
mod rewriter;

pub use rewriter::Rewriter;

use super::{Pass, dead_code};
use crate::Context;
use crate::ir::{Check, Entity, Graph, Op, Type, Value, Values, WorkSet};

pub const PASS: Pass = Pass::new("simplify", run);

/// A rule returns `None` and changes nothing, or returns what replaces the instruction. It returns the
/// instruction itself if it has changed that in place or removed it.
pub struct Rule {
    name: &'static str,
    apply: fn(&mut Rewriter, Value) -> Option<Value>,
}

/// These are tried first, on every instruction with a result.
const GENERAL: &[Rule] = rules![basic::fold_constants, basic::single_number];

fn rules_for(op: Op) -> &'static [Rule] {
    match op {
        Op::Phi => rules![basic::redundant_phi],
        Op::Refine => rules![basic::refined_constant],
        Op::Binary(_) => rules![basic::neutral_operand],
        Op::Compare(_) | Op::Select(_) => rules![basic::decided_comparison],
        Op::Branch(_) | Op::Switch(_) => rules![basic::decided_branch],
        Op::Try => rules![basic::stale_try],
        Op::Check(Check::Cast(_), _) => rules![basic::needless_cast],
        Op::Check(..) => rules![basic::passing_check],
        Op::ClassOf => rules![basic::known_class],
        Op::ArrayLength => rules![basic::known_length],
        Op::Load(_) => rules![basic::constant_load],
        Op::InitializeClass(_) => rules![basic::initialized_class],
        _ => &[],
    }
}

fn run(graph: &mut Graph, cx: &Context) {
    run_on(graph, cx, graph.all_instructions().into_iter().collect());
}

/// Simplifies these instructions, and whatever that affects.
pub fn run_on(graph: &mut Graph, cx: &Context, mut work: WorkSet<Value>) {
    loop {
        let mut has_cut_edges = false;
        while let Some(value) = work.pop() {
            has_cut_edges |= visit(graph, cx, value, &mut work);
        }
        if !has_cut_edges || !graph.remove_unreachable_blocks() {
            return;
        }
        work.extend(graph.blocks().flat_map(|block| graph.phis(block)));
    }
}

/// Returns whether a terminator changed.
fn visit(graph: &mut Graph, cx: &Context, value: Value, work: &mut WorkSet<Value>) -> bool {
    if graph.block_of(value).is_none() {
        return false;
    }
    let inputs = Values::from_slice(graph.inputs(value));
    if !graph.is_used(value) && dead_code::is_removable(graph, value) {
        graph.remove(value);
        work.extend(inputs);
        return false;
    }
    if graph.ty(value) != Type::Void && sharpen_facts(graph, value) {
        work.extend(graph.users(value));
    }
    let (first_new, next, is_terminator) =
        (graph.value_count(), graph.next(value), graph.op(value).is_terminator());
    let Some(result) = rewrite(graph, cx, value) else { return false };
    work.extend((first_new..graph.value_count()).map(Value::new));
    work.extend(graph.users(value).chain(inputs).chain([result]).chain(next));
    if result != value {
        graph.replace(value, result);
    }
    is_terminator
}

/// Returns whether users should look again. Ranges round a loop can shrink one step at a time almost for
/// ever, so a phi takes news of its range only while that is the whole of its type.
fn sharpen_facts(graph: &mut Graph, value: Value) -> bool {
    let (old, mut inferred) = (graph.facts(value), graph.inferred_facts(value));
    if graph.op(value) == Op::Phi && old.range != crate::ir::Range::of_type(graph.ty(value)) {
        inferred.range = old.range;
    }
    // A class that is already known may be the more precise one.
    graph.narrow_facts(value, inferred.and(old))
}

/// Simplifies an instruction that has just been made and has no users. Returns what stands for it.
pub fn simplify_new(graph: &mut Graph, cx: &Context, mut value: Value) -> Value {
    while graph.block_of(value).is_some() {
        let first_new = graph.value_count();
        let Some(result) = rewrite(graph, cx, value) else { break };
        if result != value {
            graph.remove(value);
            if result.index() < first_new {
                return result;
            }
        }
        value = result;
    }
    value
}

fn rewrite(graph: &mut Graph, cx: &Context, value: Value) -> Option<Value> {
    put_constant_on_the_right(graph, value);
    let general = if graph.ty(value) == Type::Void { &[] } else { GENERAL };
    let mut rules = general.iter().chain(rules_for(graph.op(value)));
    let mut rewriter = Rewriter::new(graph, cx, value);
    rules.find_map(|rule| (rule.apply)(&mut rewriter, value).inspect(|_| cx.fired(rule.name)))
}

fn put_constant_on_the_right(graph: &mut Graph, value: Value) {
    let &[x, y, ..] = graph.inputs(value) else { return };
    if graph.as_constant(x).is_none() || graph.as_constant(y).is_some() {
        return;
    }
    let op = match graph.op(value) {
        Op::Binary(op) if op.is_commutative() => Op::Binary(op),
        Op::Compare(condition) => Op::Compare(condition.swapped()),
        Op::Select(condition) => Op::Select(condition.swapped()),
        Op::Branch(condition) => Op::Branch(condition.swapped()),
        _ => return,
    };
    graph.set_op(value, op);
    graph.set_input(value, 0, y);
    graph.set_input(value, 1, x);
}
