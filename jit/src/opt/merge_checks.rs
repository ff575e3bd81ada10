//! Checks only the least and the greatest of several indices into one array that differ by constants.
//!
//! Both are checked where the first index was, so they fail too early, and the interpreter finds out which
//! access throws. Value numbering then removes the checks in between.

use dalvik_abi::RuntimeCheck;
use dalvik_abi::code::Failure;

use super::Pass;
use super::aliasing::Offset;
use crate::Context;
use crate::ir::{At, Binary, Check, Graph, Op, Type, Value};

pub const PASS: Pass = Pass::new("merge-checks", run);

/// Keeps the pass linear.
const MOST_GROUPS: usize = 16;

struct Group {
    first: Value,
    base: Option<Value>,
    length: Value,
    least: i32,
    greatest: i32,
    /// How many of its checks went beyond those before them.
    count: usize,
}

fn run(graph: &mut Graph, cx: &Context) {
    let (mut open, mut closed) = (Vec::new(), Vec::new());
    for block in graph.blocks() {
        for value in graph.body(block) {
            match graph.op(value) {
                Op::Check(Check::Bounds, Failure::Check(RuntimeCheck::Bounds)) => {
                    join(graph, &mut open, value)
                }
                // The program's own test may be what keeps the later indices in bounds.
                op if op.is_terminator() || matches!(op, Op::Check(Check::Holds(_), _)) => {
                    closed.append(&mut open)
                }
                _ => {}
            }
        }
    }
    for group in closed {
        if merge(graph, cx, &group).is_some() {
            cx.fired("merged-checks");
            cx.request_clean_up();
        }
    }
}

fn join(graph: &Graph, groups: &mut Vec<Group>, check: Value) {
    let [index, length] = graph.operands(check);
    let Offset { base, constant } = Offset::of(graph, index);
    let has_room = groups.len() < MOST_GROUPS;
    match groups.iter_mut().find(|it| it.base == base && graph.origin(it.length) == graph.origin(length)) {
        Some(group) if (group.least..=group.greatest).contains(&constant) => {}
        Some(group) => {
            (group.least, group.greatest) = (group.least.min(constant), group.greatest.max(constant));
            group.count += 1;
        }
        None if has_room => {
            groups.push(Group { first: check, base, length, least: constant, greatest: constant, count: 1 })
        }
        None => {}
    }
}

fn merge(graph: &mut Graph, cx: &Context, group: &Group) -> Option<()> {
    let ends: &[i32] = if group.base.is_some() { &[group.least, group.greatest] } else { &[group.greatest] };
    let (at, state) = (At::Before(group.first), graph.state(group.first)?);
    if group.count <= ends.len()
        || cx.program.failures(graph.position(group.first)?).contains(Failure::HoistedGuard)
    {
        return None;
    }
    for &end in ends {
        let constant = graph.int(end);
        let index = group
            .base
            .map_or(constant, |base| graph.insert(at, Op::Binary(Binary::Add), Type::Int, &[base, constant]));
        let check = Op::Check(Check::Bounds, Failure::HoistedGuard);
        graph.insert_with_state(at, check, Type::Int, &[index, group.length], state);
    }
    Some(())
}
