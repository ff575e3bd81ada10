//! What a new object's constructor has put in its immutable fields.

use std::iter::successors;

use super::Rewriter;
use crate::ir::{Graph, Op, Range, Semantics, Value};

/// How far past an allocation to look for the store.
const REACH: usize = 48;

/// `new Lambda(x).captured` is `x`. Load elimination would find that too, but by then inlining would have had
/// to guess at the class of `x`.
pub fn captured_value(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let Op::Load(access) = cx.op(value) else { return None };
    let object = cx.origin(cx.input(value, 0));
    (access.semantics == Semantics::Immutable && matches!(cx.op(object), Op::NewInstance(_))).then_some(())?;
    let mut following = successors(Some(object), |&each| next_on_every_path(cx, each))
        .take(REACH)
        .take_while(|&each| each != value);
    let store = following.find(|&each| {
        matches!(cx.op(each), Op::Store(stored) if stored.place == access.place)
            && cx.origin(cx.input(each, 0)) == object
    })?;
    Some(cx.input(store, 1)).filter(|&stored| cx.range(stored).is_within(Range::of_storage(access.storage)))
}

fn next_on_every_path(graph: &Graph, value: Value) -> Option<Value> {
    graph.next(value).or_else(|| match *graph.successors(graph.block_of(value)?) {
        [successor] if graph.predecessors(successor).len() == 1 => graph.first(successor),
        _ => None,
    })
}
