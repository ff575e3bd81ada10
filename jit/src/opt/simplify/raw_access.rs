//! Finds the field or the element that an `Unsafe` access goes to, so that it disturbs no other memory.

use dalvik_abi::Storage;
use dalvik_abi::object::ARRAY_DATA_OFFSET;

use super::Rewriter;
use crate::ir::{Access, Binary, Facts, Op, Place, Type, Value, Values};

fn as_raw(cx: &Rewriter, value: Value) -> Option<(Access, Value, Value)> {
    let (Op::Load(access) | Op::Store(access) | Op::Atomic(_, access)) = cx.op(value) else { return None };
    matches!(access.place, Place::Raw | Place::RawBytes)
        .then(|| (access, cx.input(value, 0), cx.origin(cx.input(value, 1))))
}

/// Sends the access to another place. An element keeps the object, and a field needs nothing else.
fn redirect(cx: &mut Rewriter, value: Value, access: Access, index: Option<Value>) -> Value {
    let op = match cx.op(value) {
        Op::Load(_) => Op::Load(access),
        Op::Atomic(atomic, _) => Op::Atomic(atomic, access),
        _ => Op::Store(access),
    };
    let old = cx.inputs(value);
    let inputs: Values = [old[0]].into_iter().chain(index).chain(old[2..].iter().copied()).collect();
    cx.set_op(value, op);
    cx.set_inputs(value, &inputs);
    value
}

/// An access at a constant offset, where the object's class has a field of just that kind, is to that field.
pub fn to_field(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (access, object, offset) = as_raw(cx, value)?;
    let (program, offset) = (cx.program, u32::try_from(cx.as_integer(offset)?).ok()?);
    let statics = cx.as_object(object).and_then(|object| program.mirrored_class(object));
    let field = statics.and_then(|class| program.field_at(class, offset, true));
    let field = field.or_else(|| program.field_at(cx.facts(object).class?, offset, false))?;
    // The collector clears a referent behind the compiler's back.
    let is_plain = field.storage == access.storage && !program.class(field.holder).is_reference;
    is_plain.then(|| {
        redirect(cx, value, Access { place: Place::Field { holder: field.holder, offset }, ..access }, None)
    })
}

/// An access at `16 + ((long) i << n)` in an array is to element `i`, or in a `byte[]`, to the bytes from `i` on.
pub fn to_element(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (access, array, offset) = as_raw(cx, value)?;
    let elements = cx.program.class(cx.facts(array).class?).element?;
    let place = match elements {
        _ if elements == access.storage => Place::Element,
        Storage::Byte if access.storage != Storage::Reference => Place::Bytes,
        _ => return None,
    };
    let (start, shift) = (i64::from(ARRAY_DATA_OFFSET), i64::from(elements.log2_size()));
    let index = if let Some(offset) = cx.as_integer(offset) {
        let bytes = offset.checked_sub(start).filter(|&bytes| bytes >= 0 && bytes % (1 << shift) == 0)?;
        cx.int((bytes >> shift).try_into().ok()?)
    } else {
        let (bytes, _) = cx.as_with(Binary::Add, offset).filter(|&(_, added)| added == start)?;
        let (wide, _) = cx.as_with(Binary::Shl, bytes).or(Some((bytes, 0))).filter(|&(_, by)| by == shift)?;
        cx.as_converted(Type::Int, wide).filter(|&index| cx.range(index).min >= 0)?
    };
    let at = cx.at;
    let pinned = cx.refine(at, index, Facts::NONE);
    Some(redirect(cx, value, Access { place, ..access }, Some(pinned)))
}

/// A store anywhere else in a `byte[]`, as a buffer makes, still changes only bytes.
pub fn to_bytes(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (access, array, _) = as_raw(cx, value).filter(|(access, ..)| access.place == Place::Raw)?;
    let elements = cx.program.class(cx.facts(array).class?).element?;
    (elements == Storage::Byte && access.storage != Storage::Reference).then(|| {
        cx.set_op(value, Op::Store(Access { place: Place::RawBytes, ..access }));
        value
    })
}
