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

/// `valueOf(x).value` is `x`, whether or not the box itself can go. The same holds for a phi of such boxes.
pub fn skip_unboxing(graph: &mut Graph, cx: &Context, allocation: Value) {
    let Op::Call(callee) = graph.op(allocation) else { return };
    let Some(FieldInfo { holder, offset, .. }) = boxed_field(cx.program, callee.method) else { return };
    let unboxings = |graph: &Graph, boxed| {
        let mut loads = Values::new();
        visit_uses(graph, boxed, &mut |user, _| {
            let is_unboxing =
                matches!(graph.op(user), Op::Load(access) if access.place == Place::Field { holder, offset });
            loads.extend(is_unboxing.then_some(user));
        });
        loads
    };
    let mut boxes = Values::from_slice(&[allocation]);
    visit_uses(graph, allocation, &mut |user, _| boxes.extend((graph.op(user) == Op::Phi).then_some(user)));
    for boxed in boxes {
        let loads = unboxings(graph, boxed);
        let number = (!loads.is_empty()).then(|| contents(graph, allocation, boxed)).flatten();
        for (load, number) in loads.into_iter().zip(number.into_iter().cycle()) {
            graph.replace(load, number);
            cx.fired(if boxed == allocation { "unboxed-box" } else { "unboxed-phi" });
        }
    }
}

/// The number in `boxed`, if all paths make that as `model` is made. Each phi of boxes gets one of numbers.
fn contents(graph: &mut Graph, model: Value, boxed: Value) -> Option<Value> {
    const MOST_PHIS: usize = 8;
    let (mut phis, mut work) = (Values::new(), Values::from_slice(&[boxed]));
    while let Some(value) = work.pop().map(|value| graph.origin(value)) {
        if graph.op(value) != graph.op(model) && !phis.contains(&value) {
            (graph.op(value) == Op::Phi && phis.len() < MOST_PHIS).then_some(())?;
            phis.push(value);
            work.extend_from_slice(graph.inputs(value));
        }
    }
    let (ty, mut numbers) = (graph.ty(graph.input(model, 0)), Values::new());
    for &phi in &phis {
        numbers.push(graph.add_phi(graph.block_of(phi)?, ty, &[]));
    }
    let number_in = |graph: &Graph, boxed| {
        let boxed = graph.origin(boxed);
        phis.iter().position(|&phi| phi == boxed).map_or_else(|| graph.input(boxed, 0), |it| numbers[it])
    };
    for (&phi, &number) in phis.iter().zip(&numbers) {
        let inputs: Values = graph.inputs(phi).iter().map(|&input| number_in(graph, input)).collect();
        graph.set_inputs(number, &inputs);
    }
    Some(number_in(graph, boxed))
}
