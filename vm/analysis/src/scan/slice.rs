//! The instructions of a method that some of its others depend on.

use std::collections::BTreeSet;

use dalvik_jit::ir::{BitSet, Block, Op, Value};

use super::aliases::{Aliases, Fields, Lead, Tracer};
use super::code::ScannedCode;

/// `roots` and what decides their values: their inputs, the changes to those, and the branches around them all.
pub fn of<'d>(aliases: &Aliases<'d>, code: &ScannedCode<'d>, roots: Vec<Value>) -> Vec<Value> {
    let (graph, mut work) = (&code.graph, roots);
    let (mut slice, mut is_in, mut blocks) =
        (Vec::new(), BitSet::<Value>::default(), BitSet::<Block>::default());
    let mut tracer = Tracer::new(aliases, code, Fields::ByHolder);
    let mut branches: Vec<Block> = code.cfg.order().to_vec();
    branches.retain(|&block| {
        let end = graph.terminator(block);
        matches!(graph.op(end), Op::Branch(_) | Op::Switch(_))
            && work.iter().rev().any(|&root| code.may_precede(end, root, None))
    });
    while !work.is_empty() {
        let known = slice.len();
        while let Some(value) = work.pop() {
            let Some(block) = graph.block_of(value).filter(|_| is_in.insert(value)) else { continue };
            slice.push(value);
            work.extend(graph.inputs(value));
            match graph.op(value) {
                Op::Parameter(_) => {}
                Op::Phi => graph.predecessors(block).iter().for_each(|&from| _ = blocks.insert(from)),
                _ => _ = blocks.insert(block),
            }
            // No change is traced to an immutable object, but its constructor gives it its value.
            if let Op::NewInstance(_) = graph.op(value) {
                work.extend(graph.users(value).filter(|&user| code.constructed_by(user) == Some(value)));
            }
        }
        slice[known..].iter().for_each(|&value| tracer.follow(value, Lead::ORIGIN));
        while let Some((value, lead)) = tracer.work.pop() {
            tracer.visit(value, lead);
        }
        work.extend(tracer.trace.changes.drain(..).chain(tracer.trace.escapes.drain(..)));
        work.extend(
            branches
                .extract_if(.., |&mut branch| decides(code, branch, &blocks))
                .map(|it| graph.terminator(it)),
        );
        work.retain(|&value| !is_in.contains(value));
    }
    slice
}

/// Whether any of `blocks` lies between a branch and the block in which all its ways meet again.
fn decides(code: &ScannedCode, branch: Block, blocks: &BitSet<Block>) -> bool {
    let (graph, cfg) = (&code.graph, &code.cfg);
    let mut ahead: BTreeSet<usize> = graph.successors(branch).iter().map(|&next| cfg.rank(next)).collect();
    while ahead.len() > 1 {
        let rank = ahead.pop_first().expect("there are several");
        let (block, successors) = (cfg.order()[rank], graph.successors(cfg.order()[rank]));
        if blocks.contains(block)
            || successors.is_empty()
            || successors.iter().any(|&next| cfg.rank(next) <= rank)
        {
            return true;
        }
        ahead.extend(successors.iter().map(|&next| cfg.rank(next)));
    }
    false
}
