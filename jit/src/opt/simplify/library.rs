//! What is known of the class library's calls that are neither inlined nor intrinsic.

use dalvik_abi::{Primitive, Storage};

use super::Rewriter;
use crate::MethodInfo;
use crate::ir::{Access, Binary, Dispatch, Facts, Op, Type, Value, Values};

const STRING: &[u8] = b"Ljava/lang/String;";
const BUILDERS: [&[u8]; 3] =
    [b"Ljava/lang/StringBuilder;", b"Ljava/lang/StringBuffer;", b"Ljava/lang/AbstractStringBuilder;"];

/// The descriptor of the class, and the method, that a call is sure to reach in the library.
fn library_callee<'a>(cx: &Rewriter<'a>, call: Value) -> Option<(&'a [u8], MethodInfo<'a>)> {
    let Op::Call(callee) = cx.op(call) else { return None };
    let method = cx.program.method(callee.method);
    let (holder, is_own) = (cx.program.class(method.holder), !method.hints.contains(crate::Hints::OPAQUE));
    (holder.is_library && is_own && callee.dispatch == Dispatch::Direct)
        .then_some((holder.descriptor, method))
}

/// `builder.append(x)` gives `builder`.
pub fn returned_receiver(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (class, method) = library_callee(cx, value).filter(|_| cx.is_used(value))?;
    let is_chained = matches!(
        method.name,
        b"append" | b"appendCodePoint" | b"insert" | b"delete" | b"deleteCharAt" | b"reverse"
    );
    (is_chained && BUILDERS.contains(&class)).then(|| {
        let receiver = cx.input(value, 0);
        cx.replace_uses(value, receiver);
        value
    })
}

/// Strings, boxes and copies that the library makes are not null.
pub fn non_null_result(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (class, method) = library_callee(cx, value).filter(|_| cx.ty(value) == Type::Reference)?;
    let makes_object = match method.name {
        // This one passes on whatever `toString` gives.
        b"valueOf" if method.descriptor.starts_with(b"(Ljava/lang/Object;)") => false,
        // This one may come from a cache, which the program may have reached.
        b"valueOf" if Primitive::boxed_by(class).is_some() => {
            cx.program.find_field(method.holder, b"value")?.is_trusted_final
        }
        b"valueOf" | b"toString" => {
            class == STRING || Primitive::boxed_by(class).is_some() || BUILDERS.contains(&class)
        }
        b"substring" | b"concat" | b"trim" | b"intern" | b"toCharArray" | b"getBytes" => class == STRING,
        b"copyOf" | b"copyOfRange" => class == b"Ljava/util/Arrays;",
        b"clone" => class == b"Ljava/lang/Object;",
        _ => false,
    };
    (makes_object && cx.narrow_facts(value, Facts::NON_NULL)).then_some(value)
}

/// After `s.startsWith(x)` has returned, `x` is not null: the method would have thrown.
pub fn survived_argument(cx: &mut Rewriter, value: Value) -> Option<Value> {
    const FARTHEST: usize = 12;
    let [x] = cx.operands(value);
    let rejects_null = |call| {
        let (class, method) = library_callee(cx, call)?;
        let position = match (class, method.name) {
            (
                STRING,
                b"startsWith" | b"endsWith" | b"contains" | b"concat" | b"compareTo" | b"indexOf"
                | b"lastIndexOf",
            ) => 1,
            (b"Ljava/lang/System;", b"arraycopy") | (b"Ljava/util/Arrays;", b"sort" | b"fill") => 0,
            _ => return None,
        };
        // `startsWith` does not look at its argument if the offset is negative.
        let has_offset = method.name == b"startsWith" && cx.inputs(call).len() > 2;
        (!has_offset && cx.are_same(*cx.inputs(call).get(position)?, x)).then_some(())
    };
    std::iter::successors(cx.previous(value), |&earlier| cx.previous(earlier))
        .take(FARTHEST)
        .find_map(rejects_null)?;
    let at = cx.at;
    Some(cx.refine(at, x, Facts::NON_NULL))
}

/// A copy of a few elements is their loads and then their stores, which the other passes can see through.
pub fn short_copy(cx: &mut Rewriter, value: Value) -> Option<Value> {
    const MOST_ELEMENTS: i64 = 8;
    let (Op::Kernel(_, elements), &[source, from, target, to, count, ..]) = (cx.op(value), cx.inputs(value))
    else {
        return None;
    };
    let count = cx.range(count).single().filter(|count| (0..=MOST_ELEMENTS).contains(count))?;
    let holds_elements =
        |array| cx.facts(array).class.is_some_and(|class| cx.program.class(class).element == Some(elements));
    let is_worthwhile = elements != Storage::Reference || count <= MOST_ELEMENTS / 2;
    (is_worthwhile && holds_elements(source) && holds_elements(target)).then_some(())?;

    let (access, at) = (Access::element(elements), cx.at);
    let loaded: Values = (0..count)
        .map(|step| {
            let index = cx.with(Binary::Add, from, step);
            let pinned = cx.refine(at, index, Facts::NONE);
            cx.emit(Op::Load(access), elements.into(), &[source, pinned])
        })
        .collect();
    for (step, element) in (0..).zip(loaded) {
        let index = cx.with(Binary::Add, to, step);
        cx.emit(Op::Store(access), Type::Void, &[target, index, element]);
    }
    Some(cx.delete(value))
}
