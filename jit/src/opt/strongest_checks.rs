//! Moves the strictest check that a block makes of an object up to its first, which that then settles.
//!
//! A cast lets null pass, and so costs more than one of an object that has been checked. After a check for one
//! class, no type test is left. The copy fails too early, and the interpreter finds out what was to happen.

use dalvik_abi::code::Failure;
use smallvec::SmallVec;

use super::Pass;
use crate::Context;
use crate::ir::{At, Check, Graph, Op, SubtypeStrategy, Type, TypeTest, Value};

pub const PASS: Pass = Pass::new("strongest-checks", run);

/// Keeps the pass linear.
const MOST_OBJECTS: usize = 24;

struct Checked {
    object: Value,
    /// Its first cast or null check.
    first: Value,
    /// Whether anything has asked for its type since then, or there.
    is_tested: bool,
    rejects_null: bool,
    exact: Option<Check>,
}

fn run(graph: &mut Graph, cx: &Context) {
    let mut all = Vec::new();
    for block in graph.blocks() {
        let mut open = SmallVec::<[Checked; MOST_OBJECTS]>::new();
        graph.body(block).for_each(|value| note(graph, &mut open, value));
        all.extend(open.into_iter().filter(|checked| checked.rejects_null));
    }
    for checked in all {
        if strengthen(graph, cx, &checked).is_some() {
            cx.fired("strengthened-check");
        }
    }
}

fn note(graph: &Graph, open: &mut SmallVec<[Checked; MOST_OBJECTS]>, value: Value) {
    let op = graph.op(value);
    let (Op::Check(..) | Op::InstanceOf(_) | Op::ClassOf) = op else { return };
    let object = graph.origin(graph.input(value, 0));
    let is_test = matches!(op, Op::Check(Check::Cast(_), _) | Op::InstanceOf(_) | Op::ClassOf);
    let has_room = open.len() < MOST_OBJECTS;
    match (open.iter_mut().find(|checked| checked.object == object), op) {
        (Some(checked), Op::Check(check @ (Check::Class(_) | Check::Cast(_)), _)) if is_exact(check) => {
            checked.rejects_null |= graph.is_non_null(value);
            checked.exact = checked.exact.or(Some(check).filter(|_| checked.is_tested));
        }
        (Some(checked), _) => {
            checked.rejects_null |= graph.is_null_check(value);
            checked.is_tested |= is_test;
        }
        (None, Op::Check(check @ (Check::NotNull | Check::Cast(_)), _)) if has_room => {
            let (is_tested, rejects_null) = (is_test && !is_exact(check), graph.is_non_null(value));
            open.push(Checked { object, first: value, is_tested, rejects_null, exact: None });
        }
        (None, _) => {}
    }
}

fn is_exact(check: Check) -> bool {
    matches!(check, Check::Class(_) | Check::Cast(TypeTest { strategy: SubtypeStrategy::Exact, .. }))
}

fn strengthen(graph: &mut Graph, cx: &Context, &Checked { first, exact, .. }: &Checked) -> Option<()> {
    let (input, state) = (graph.input(first, 0), graph.state(first)?);
    let is_cast = !graph.is_null_check(first);
    let needs_null_check = is_cast && !graph.is_non_null(input);
    let may_dare = || !cx.program.failures(graph.frame(state).position).contains(Failure::HoistedGuard);
    ((needs_null_check || exact.is_some()) && may_dare()).then_some(())?;
    let at = At::Before(first);
    let checks = (!graph.is_non_null(input)).then_some(Check::NotNull).into_iter().chain(exact);
    let checked = checks.fold(input, |object, check| {
        graph.insert_with_state(
            at,
            Op::Check(check, Failure::HoistedGuard),
            Type::Reference,
            &[object],
            state,
        )
    });
    graph.set_input(first, 0, checked);
    graph.narrow_facts(first, graph.facts(checked));
    Some(())
}
