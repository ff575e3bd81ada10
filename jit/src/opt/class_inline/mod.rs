//! Class inlining: an object is allocated only where it escapes, and until then its fields are values.
//!
//! This is a partial escape analysis. It walks the blocks in order with the contents of each object that has
//! not escaped yet, and hopes for the best at loops. Where a hope fails, it notes a setback, and starts again
//! on a fresh copy of the graph.

pub mod boxes;
mod candidates;
mod descriptions;
mod liveness;
mod merges;
mod objects;
mod uses;
mod walk;

use candidates::Candidates;
pub use candidates::is_short_new_array;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Pass, dead_code, inline, simplify};
use crate::Context;
use crate::ir::{Block, Graph, Value};

/// Removes objects, inlines the calls whose receivers that has made known, and so on.
pub const PASS: Pass = Pass::new("class-inline", run);

const MOST_ROUNDS: usize = 4;
const MOST_ATTEMPTS: usize = 8;

/// What earlier attempts have found not to work.
#[derive(Default)]
struct Setbacks {
    /// Allocations that stay where they are, and why.
    kept: FxHashMap<Value, &'static str>,
    /// Loop headers, each with an allocation whose object must exist before the loop starts.
    needed_by_loop: FxHashSet<(Block, Value)>,
}

impl Setbacks {
    fn count(&self) -> usize {
        self.kept.len() + self.needed_by_loop.len()
    }
}

fn run(graph: &mut Graph, cx: &Context) {
    if !candidates::has_any(graph, cx.program) {
        return;
    }
    for round in 0..MOST_ROUNDS {
        if remove_objects(graph, cx) {
            (simplify::PASS.run)(graph, cx);
        } else if round > 0 {
            return;
        }
        if !cx.options.is_enabled(inline::PASS) || !inline::inline_calls(graph, cx, inline::Stage::Middle) {
            return;
        }
    }
}

/// Returns whether it took up any allocation.
fn remove_objects(graph: &mut Graph, cx: &Context) -> bool {
    if !has_plain_loops(graph) {
        return false;
    }
    // A dead phi or state would keep objects alive.
    (dead_code::PASS.run)(graph, cx);
    let mut setbacks = Setbacks::default();
    let candidates = Candidates::find(graph, cx, &mut setbacks);
    let mut liveness = None;
    for _ in 0..MOST_ATTEMPTS {
        if candidates.allocations.iter().all(|allocation| setbacks.kept.contains_key(allocation)) {
            break;
        }
        let liveness = liveness.get_or_insert_with(|| liveness::Liveness::new(graph, &candidates.names));
        let (before, known) = (graph.clone(), setbacks.count());
        let escaped = walk::walk(graph, cx, &candidates, liveness, &mut setbacks);
        if setbacks.count() == known {
            report(&before, cx, &candidates, &setbacks, &escaped);
            return true;
        }
        *graph = before;
    }
    for &allocation in &candidates.allocations {
        setbacks.kept.entry(allocation).or_insert("the analysis did not settle");
    }
    report(graph, cx, &candidates, &setbacks, &[]);
    false
}

/// Whether every cycle is a natural loop with one edge into it.
fn has_plain_loops(graph: &Graph) -> bool {
    let cfg = graph.cfg();
    let mut loops = cfg.loops().map(|id| cfg.get_loop(id));
    cfg.is_reducible() && loops.all(|each| graph.predecessors(each.header).len() == each.latches.len() + 1)
}

fn report(graph: &Graph, cx: &Context, candidates: &Candidates, setbacks: &Setbacks, escaped: &[Value]) {
    for &allocation in &candidates.allocations {
        let (outcome, reason) = match setbacks.kept.get(&allocation) {
            Some(&reason) => ("kept", reason),
            None if escaped.contains(&allocation) => ("deferred", "it is allocated only where it escapes"),
            None => ("removed", "it does not escape"),
        };
        match outcome {
            "deferred" => cx.fired("deferred-object"),
            "removed" => cx.fired("removed-object"),
            _ => {}
        }
        if let Some(position) = graph.position(allocation).filter(|_| cx.options.log_class_inlining) {
            let class = cx.program.class_name(candidates::class_of(graph, cx.program, allocation));
            let method = cx.program.method_name(position.method);
            cx.log_decision(format!("{outcome} the {class} of {method}@{}: {reason}", position.pc));
        }
    }
}
