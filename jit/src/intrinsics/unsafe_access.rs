//! `Unsafe`'s loads, stores, copies, atomic operations and fences. The simplifier finds the fields and elements.

use dalvik_abi::Storage;

use super::{Expanded, Expansion, Intrinsic, NO_RESULT};
use crate::ir::{
    Access, Atomic, Condition, Constant, Facts, Kernel, Op, Place, Semantics, Type, Value, Values,
};

pub const UNSAFE: &[Intrinsic] = intrinsics![Unsafe:
    "getAndAdd" => |x| atomic(x, "getAndAdd", Atomic::Add),
    "getAndSet" => |x| atomic(x, "getAndSet", Atomic::Exchange),
    "compareAndSet" => |x| atomic(x, "compareAndSet", Atomic::CompareAndSet),
    "weakCompareAndSet" => |x| atomic(x, "weakCompareAndSet", Atomic::CompareAndSet),
    "compareAndExchange" => |x| atomic(x, "compareAndExchange", Atomic::CompareAndExchange),
    "allocateInstance(" => super::classes::allocate_instance,
    "copyMemory0(" => copy_memory,
    "copySwapMemory0(" => copy_swapped,
    "get" => get,
    "put" => put,
    "fullFence(" => |x| fence(x, true),
    "loadFence(" | "storeFence(" | "storeStoreFence(" | "loadLoadFence(" => |x| fence(x, false),
];

const TYPES: [(&str, Storage); 9] = [
    ("Boolean", Storage::Boolean),
    ("Byte", Storage::Byte),
    ("Char", Storage::Char),
    ("Short", Storage::Short),
    ("Int", Storage::Int),
    ("Float", Storage::Float),
    ("Long", Storage::Long),
    ("Double", Storage::Double),
    ("Reference", Storage::Reference),
];

/// Reads a name such as `getIntVolatile`, of a method that takes an object, an offset and `operands` more.
fn parse(x: &Expansion, verb: &str, operands: usize) -> Option<(Storage, Semantics)> {
    let takes_address = x.method.descriptor.starts_with(b"(Ljava/lang/Object;J");
    (takes_address && x.call.arguments.len() == 3 + operands).then_some(())?;
    let rest = x.method.name.strip_prefix(verb.as_bytes())?;
    let (mode, storage) =
        TYPES.iter().find_map(|&(name, storage)| Some((rest.strip_prefix(name.as_bytes())?, storage)))?;
    let semantics = match mode {
        b"" | b"Plain" | b"Unaligned" => Semantics::Plain,
        b"Acquire" | b"Release" | b"Opaque" => Semantics::Ordered,
        b"Volatile" => Semantics::Volatile,
        _ => return None,
    };
    Some((storage, semantics))
}

fn get(x: &mut Expansion) -> Option<Expanded> {
    let (storage, semantics) = parse(x, "get", 0)?;
    let value = access(x, storage, semantics, Op::Load)?;
    // Any byte but 0 is true.
    let zero = x.int(0);
    super::gives(if storage == Storage::Boolean {
        x.compare(Condition::NotEqual, value, zero)
    } else {
        value
    })
}

fn put(x: &mut Expansion) -> Option<Expanded> {
    let (storage, semantics) = parse(x, "put", 1)?;
    Some(Expanded(access(x, storage, semantics, Op::Store)))
}

/// The library builds the operations on floats and booleans from those on their bits.
fn atomic(x: &mut Expansion, verb: &str, atomic: Atomic) -> Option<Expanded> {
    let (storage, _) = parse(x, verb, if matches!(atomic, Atomic::Add | Atomic::Exchange) { 1 } else { 2 })?;
    (!storage.is_floating() && storage != Storage::Boolean).then_some(())?;
    Some(Expanded(access(x, storage, Semantics::Volatile, |access| Op::Atomic(atomic, access))))
}

/// With a null object, the offset is an address. Whatever makes an offset safe is a test somewhere above, on
/// which no input depends, so the offset is pinned.
fn access(
    x: &mut Expansion,
    storage: Storage,
    semantics: Semantics,
    op: impl Fn(Access) -> Op,
) -> Option<Value> {
    let ([_, object, offset], call) = (x.arguments(), x.call);
    let emit = |x: &mut Expansion, place, object: Option<Value>| {
        let address = object.into_iter().chain([x.pinned(offset)]);
        let inputs: Values = address.chain(call.arguments[3..].iter().copied()).collect();
        let result = x.emit(op(Access { place, storage, semantics }), call.result, &inputs);
        (call.result != Type::Void).then_some(result)
    };
    if storage == Storage::Reference || x.may_speculate() && !x.is_null(object) {
        let object = x.require_non_null(object);
        return emit(x, Place::Raw, Some(object));
    }
    let in_object = |x: &mut Expansion| {
        let object = x.refined(object, Facts::NON_NULL);
        emit(x, Place::Raw, Some(object))
    };
    let is_in_object = (Condition::NotEqual, object, x.constant(Constant::Null));
    x.either(is_in_object, [1.0, 1.0], in_object, |x| emit(x, Place::Absolute, None))
}

fn copy_memory(x: &mut Expansion) -> Option<Expanded> {
    let ([_, source, from, target, to, size], base) = (x.arguments(), x.constant(Constant::Null));
    Some(x.kernel(Kernel::RawCopy, Storage::Byte, &[source, from, target, to, size, base]))
}

fn copy_swapped(x: &mut Expansion) -> Option<Expanded> {
    let ([_, source, from, target, to, size, element_size], base) =
        (x.arguments(), x.constant(Constant::Null));
    let copy = |elements| {
        move |x: &mut Expansion| {
            x.kernel(Kernel::SwappedCopy, elements, &[source, from, target, to, size, base]).0
        }
    };
    let [is_short, is_int] = [2, 4].map(|size| (Condition::Equal, element_size, x.like(element_size, size)));
    let wider = |x: &mut Expansion| x.either(is_int, [1.0, 1.0], copy(Storage::Int), copy(Storage::Long));
    x.either(is_short, [1.0, 2.0], copy(Storage::Short), wider);
    NO_RESULT
}

fn fence(x: &mut Expansion, full: bool) -> Option<Expanded> {
    x.emit(Op::Fence { full }, Type::Void, &[]);
    NO_RESULT
}
