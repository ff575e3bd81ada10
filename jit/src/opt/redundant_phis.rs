//! Removes phis that merge a single value: `v3 = phi v1, v3, v1` is `v1`.
//!
//! A value that has been checked is still the same value, so `phi v1, (check_null v1)` is `v1` too.

use super::Pass;
use crate::Context;
use crate::ir::{At, Graph, Op, Value, WorkSet};

pub const PASS: Pass = Pass::new("redundant-phis", run);

fn run(graph: &mut Graph, cx: &Context) {
    let mut work: WorkSet<Value> =
        graph.reverse_postorder().iter().flat_map(|&block| graph.phis(block)).collect();
    while let Some(phi) = work.pop() {
        if let Some(input) = replacement(graph, phi) {
            // A phi that reads this one may now merge a single value too.
            queue_phi_users(graph, phi, &mut work);
            graph.replace(phi, input);
            cx.fired("redundant-phi");
        }
    }
}

fn queue_phi_users(graph: &Graph, value: Value, work: &mut WorkSet<Value>) {
    for user in graph.users(value) {
        match graph.op(user) {
            Op::Phi => work.push(user),
            op if op.is_refinement() && graph.input(user, 0) == value => queue_phi_users(graph, user, work),
            _ => {}
        }
    }
}

/// The one value that a phi merges, refined by whatever is known of it on every edge.
pub fn replacement(graph: &mut Graph, phi: Value) -> Option<Value> {
    let block = graph.block_of(phi)?;
    let others = || graph.inputs(phi).iter().copied().filter(|&input| graph.origin(input) != phi);
    let first = others().next()?;
    let common = others().try_fold(first, |common, input| graph.common_refinement(common, input))?;
    let facts = graph.merged_facts(others()).map_or(graph.facts(phi), |merged| graph.facts(phi).and(merged));
    // What relied on a check on each edge must stay below the merge, even if the check left no fact.
    let was_checked = others().all(|input| input != common);
    let is_better_known =
        graph.as_constant(common).is_none() && graph.facts(common).and(facts) != graph.facts(common);
    Some(if was_checked || is_better_known { graph.refine(At::Start(block), common, facts) } else { common })
}
