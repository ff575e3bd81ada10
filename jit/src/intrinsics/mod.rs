//! Library methods that compile to instructions instead of calls.

use crate::builder::{Cursor, Invocation};
use crate::ir::{Leaf, LeafEffect, Op, Value};

/// A call has been replaced by code with this result, if it has one.
pub struct Expanded(pub Option<Value>);

/// Replaces a direct call with code at the cursor, or returns `None` having added none.
///
/// A call that is declined is offered again after each round of inlining, when more may be known of its
/// arguments, unless it has been inlined by then.
pub fn expand(cursor: &mut Cursor, call: &Invocation) -> Option<Expanded> {
    let address = cursor.cx.program.pure_native(call.callee.method)?;
    let leaf = Op::LeafCall(Leaf { address, effect: LeafEffect::Pure });
    Some(Expanded(Some(cursor.emit(leaf, call.result, &call.arguments))))
}
