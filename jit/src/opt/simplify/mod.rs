//! Rewrites one instruction at a time into something simpler, by small named rules, until none applies.
//!
//! The builder applies the same rules to each instruction as it makes it, in a graph that is not finished.
//! So a rule looks only at its instruction and at what that is computed from, removes no other instruction,
//! and leaves blocks and edges alone, unless it is a rule for terminators or asks [`Rewriter::is_finished`].

/// A list of [`Rule`]s, each named after its function.
macro_rules! rules {
    ($($rule:path),* $(,)?) => {
        &[$($crate::opt::simplify::Rule { name: stringify!($rule), apply: $rule }),*]
    };
}

mod arithmetic;
mod basic;
mod bits;
mod captured;
mod checks;
mod conditions;
mod conversions;
mod division;
mod late;
mod library;
mod raw_access;
mod rewriter;
mod selects;
mod shifts;
#[cfg(test)]
mod tests;
mod types;

pub use late::PASS as LATE;
pub use rewriter::Rewriter;
pub use selects::PASS as SELECTS;

use super::{Pass, dead_code};
use crate::Context;
use crate::ir::{Binary, Check, Entity, Graph, Kernel, Op, Type, Value, Values, WorkSet};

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
        Op::Unary(op) => arithmetic::unary_rules(op),
        Op::Binary(op) if op.is_shift() => shifts::RULES,
        Op::Binary(op @ (Binary::And | Binary::Or | Binary::Xor)) => bits::rules(op),
        Op::Binary(op) => arithmetic::binary_rules(op),
        Op::Convert => conversions::CONVERT,
        Op::Bitcast => conversions::BITCAST,
        Op::Narrow(_) => conversions::NARROW,
        Op::Compare(_) => conditions::COMPARE,
        Op::Select(_) => conditions::SELECT,
        Op::Branch(_) => conditions::BRANCH,
        Op::Switch(_) => rules![basic::decided_branch],
        Op::Try => rules![basic::stale_try],
        Op::Check(Check::Holds(_), _) => conditions::GUARD,
        Op::Check(Check::Cast(_), _) => rules![basic::needless_cast, checks::failing_check],
        Op::Check(Check::Store, _) => rules![basic::passing_check, types::known_store_check],
        Op::Check(Check::NotNull, _) => {
            rules![basic::passing_check, checks::failing_check, library::survived_argument]
        }
        Op::Check(..) => rules![basic::passing_check, checks::failing_check],
        Op::InstanceOf(_) => rules![types::known_instance, types::instance_by_path],
        Op::IsSubtype => rules![types::known_subtype, types::subtype_of_constant],
        Op::ClassOf => rules![basic::known_class, types::class_of_new_array],
        Op::ArrayLength => rules![basic::known_length],
        Op::NewArrayOfClass => rules![types::array_of_constant_class],
        Op::Load(_) => rules![
            types::class_of_mirror,
            types::constant_metadata,
            basic::constant_load,
            captured::captured_value,
            types::element_class,
            raw_access::to_field,
            raw_access::to_element,
        ],
        Op::Store(_) => rules![
            conversions::narrow_store,
            raw_access::to_field,
            raw_access::to_element,
            raw_access::to_bytes
        ],
        Op::Atomic(..) => rules![raw_access::to_field, raw_access::to_element],
        Op::Kernel(Kernel::Copy, _) => rules![library::short_copy],
        Op::Call(_) => rules![library::returned_receiver, library::non_null_result],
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
            // In a loop that has been cut off, removing a phi would leave values that are their own inputs.
            if !(has_cut_edges && graph.op(value) == Op::Phi) {
                has_cut_edges |= visit(graph, cx, value, &mut work);
            }
        }
        if !has_cut_edges {
            return;
        }
        graph.remove_unreachable_blocks();
        work.extend(graph.blocks().flat_map(|block| graph.phis(block)));
    }
}

/// Returns whether it took an edge away.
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
    let (first_new, next, block) = (graph.value_count(), graph.next(value), graph.block_of(value));
    let edges = |graph: &Graph| block.map(|block| graph.successors(block).len());
    let edges_before = edges(graph);
    let Some(result) = rewrite(Rewriter::new(graph, cx, value, true), value) else { return false };
    work.extend((first_new..graph.value_count()).map(Value::new));
    work.extend(graph.users(value).chain(inputs).chain([result]).chain(next));
    if result != value {
        graph.replace(value, result);
    }
    edges(graph) != edges_before || graph.block_of(value).is_some_and(|now| Some(now) != block)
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
        let Some(result) = rewrite(Rewriter::new(graph, cx, value, false), value) else { break };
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

fn rewrite(mut rewriter: Rewriter, value: Value) -> Option<Value> {
    put_constant_on_the_right(&mut rewriter, value);
    let general = if rewriter.ty(value) == Type::Void { &[] } else { GENERAL };
    let mut rules = general.iter().chain(rules_for(rewriter.op(value)));
    rules.find_map(|rule| rewriter.try_rule(rule, value))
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
