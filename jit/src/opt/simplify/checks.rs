//! Checks that cannot pass.

use super::{Rewriter, types};
use crate::ir::{At, Check, Condition, Op, Type, Value};

/// A check that is sure to fail is an exit, and what follows it is unreachable.
pub fn failing_check(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (Op::Check(check, failure), true) = (cx.op(value), cx.is_finished) else { return None };
    let x = cx.input(value, 0);
    let never_holds = |condition| cx.decide(condition, x, cx.input(value, 1)) == Some(false);
    let fails = match check {
        Check::NotNull => cx.is_null(x),
        Check::NonZero => cx.range(x).single() == Some(0),
        Check::Bounds => never_holds(Condition::Below),
        Check::Holds(condition) => never_holds(condition),
        Check::Class(class) => cx.facts(x).exact_class().is_some_and(|known| known != class),
        Check::Cast(test) => cx.is_non_null(x) && types::decide_instance(cx, x, test.class) == Some(false),
        Check::Store => false,
    };
    let (block, state) = (cx.block_of(value)?, cx.state(value)?);
    let is_cut_off = block != cx.entry() && cx.predecessors(block).is_empty();
    (fails && !is_cut_off).then(|| {
        cx.split_before(value);
        cx.insert_with_state(At::End(block), Op::Deoptimize(failure), Type::Void, &[], state);
        value
    })
}
