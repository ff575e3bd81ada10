//! The `valueOf` methods that return cached boxes for small values.

use dalvik_abi::{MethodWord, Primitive, Storage};

use super::candidates::visit_uses;
use crate::ir::{Graph, Op, Place, Value, Values};
use crate::{Context, FieldInfo, Program};

/// If this is such a method, the field of the box that holds its argument. That is so only until the
/// program can reach the cached boxes' fields.
pub fn boxed_field(program: &dyn Program, method: MethodWord) -> Option<FieldInfo> {
    let info = Some(program.method(method)).filter(|info| info.name == b"valueOf")?;
    let holder = program.class(info.holder);
    // `Boolean.valueOf` allocates nothing, and the boxes of floats come from no cache.
    let cached = Primitive::boxed_by(holder.descriptor)
        .filter(|primitive| primitive.storage != Storage::Boolean && !primitive.storage.is_floating())?;
    (holder.is_library && info.descriptor == cached.boxing_descriptor().as_bytes())
        .then(|| program.find_field(info.holder, b"value"))?
        .filter(|field| field.is_trusted_final)
}

/// `valueOf(x).value` is `x`, whether or not the box itself can go.
pub fn skip_unboxing(graph: &mut Graph, cx: &Context, allocation: Value) {
    let Op::Call(callee) = graph.op(allocation) else { return };
    let Some(FieldInfo { holder, offset, .. }) = boxed_field(cx.program, callee.method) else { return };
    let mut loads = Values::new();
    visit_uses(graph, allocation, &mut |user, _| {
        let is_unboxing =
            matches!(graph.op(user), Op::Load(access) if access.place == Place::Field { holder, offset });
        loads.extend(is_unboxing.then_some(user));
    });
    for load in loads {
        graph.replace(load, graph.input(allocation, 0));
        cx.fired("unboxed-box");
    }
}
