//! Removes instructions.

use dalvik_dex::code::Op;
use dalvik_dex::model::Item;

use super::Finder;
use super::opportunity::{Body, Opportunity, Program, Site};

/// An instruction whose result nothing reads. For a call, the `move-result` alone is tried too.
pub(super) const UNUSED_RESULTS: Finder = Finder { name: "unused results", find: unused_results };
/// All the instructions of a block but the one that leaves it.
pub(super) const BLOCKS: Finder = Finder { name: "blocks", find: blocks };
/// Any one instruction, or all of a method's locking.
pub(super) const EFFECTS: Finder = Finder { name: "effects", find: effects };

fn unused_results(program: &Program) -> Vec<Opportunity> {
    program.at_each_site(|body, site| {
        if site.result.is_none_or(|(register, _)| site.live_after.get(register).is_some()) {
            return Vec::new();
        }
        let move_result = (site.items.len() > 1).then(|| body.remove(site.items.end - 1..site.items.end));
        [body.remove(site.items.clone())].into_iter().chain(move_result).collect()
    })
}

fn is_plain(site: &Site) -> bool {
    let op = site.instruction.op;
    op.can_continue() && !op.can_branch() && op != Op::Switch
}

fn blocks(program: &Program) -> Vec<Opportunity> {
    let in_body = |body: Body| {
        let sites = body.sites();
        let runs = sites.chunk_by(|first, next| {
            is_plain(first) && is_plain(next) && body.flow.block_at(next.decoded.pc).is_none()
        });
        let long_runs = runs.rev().filter(|run| run.len() > 1);
        Vec::from_iter(long_runs.map(|run| body.remove(run[0].items.start..run[run.len() - 1].items.end)))
    };
    program.bodies().flat_map(in_body).collect()
}

fn effects(program: &Program) -> Vec<Opportunity> {
    let mut found = program
        .at_each_site(|body, site| Vec::from_iter(is_plain(site).then(|| body.remove(site.items.clone()))));
    let is_locking = |item: &Item| matches!(item, Item::Instruction(each) if matches!(each.op, Op::MonitorEnter | Op::MonitorExit));
    let locking = program.bodies().filter(|body| body.code.items.iter().any(is_locking));
    found.extend(locking.map(|body| body.edit_code(move |code| code.items.retain(|item| !is_locking(item)))));
    found
}
