//! Copying, filling and comparing arrays.

use dalvik_abi::object::ARRAY_DATA_OFFSET;
use dalvik_abi::{ClassWord, Storage};

use super::expansion::Elements;
use super::{Expanded, Expansion, Intrinsic, NO_RESULT, classes, gives};
use crate::ir::{Access, Binary, Condition, Constant, Facts, Kernel, Op, Place, Range, Type, Value};

pub const ARRAYS: &[Intrinsic] = intrinsics![Arrays:
    "copyOf(" => copy_of,
    "copyOfRange(" => copy_of_range,
    "fill(" => fill,
    "hashCode([B)" | "hashCode([C)" | "hashCode([S)" | "hashCode([I)" => hash,
    "equals([Z[Z)" | "equals([B[B)" | "equals([C[C)" | "equals([S[S)" | "equals([I[I)" | "equals([J[J)" => equals,
];

pub const ARRAYS_SUPPORT: &[Intrinsic] = intrinsics![ArraysSupport: "vectorizedMismatch(" => mismatch];

/// The class that an array is known to be an instance of, and its elements.
fn array_class(x: &Expansion, array: Value) -> Option<(ClassWord, Storage)> {
    let class = x.facts(array).class?;
    Some((class, x.program.class(class).element?))
}

/// The class of the method's first parameter, which is an array, and its elements.
fn parameter_class(x: &Expansion) -> Option<(ClassWord, Storage)> {
    let class = x
        .program
        .find_class(x.method.holder, dalvik_dex::descriptor::parameters(x.method.descriptor).next()?)?;
    Some((class, x.program.class(class).element?))
}

/// `[source, from, target, to, count]`, all checked.
pub fn copy(x: &mut Expansion, elements: Storage, inputs: [Value; 5]) {
    let base = (elements == Storage::Reference).then(|| x.constant(Constant::Null));
    x.kernel(Kernel::Copy, elements, &inputs.into_iter().chain(base).collect::<crate::ir::Values>());
}

/// Copies to the start of a new array. Most strings are short, and 1 to 8 bytes are one word with its padding.
pub fn copy_to_start(x: &mut Expansion, elements: Storage, [source, from, target, count]: [Value; 4]) {
    let zero = x.int(0);
    let in_kernel = |x: &mut Expansion| {
        copy(x, elements, [source, from, target, zero, count]);
        None
    };
    if elements != Storage::Byte {
        in_kernel(x);
        return;
    }
    // The word that ends with the last byte is within the object, which starts with a header.
    let in_one_word = |x: &mut Expansion| {
        let end = x.binary(Binary::Add, from, count);
        let end = x.convert(end, Type::Long);
        let offset = x.with(Binary::Add, end, i64::from(ARRAY_DATA_OFFSET) - 8);
        let offset = x.pinned(offset);
        let word = x.emit(Op::Load(Access::plain(Place::Raw, Storage::Long)), Type::Long, &[source, offset]);
        let unwanted = x.with(Binary::Mul, count, -8);
        let word = x.binary(Binary::Ushr, word, unwanted);
        x.emit(Op::Store(Access::plain(Place::Bytes, Storage::Long)), Type::Void, &[target, zero, word]);
        None
    };
    let is_short = (Condition::Below, x.with(Binary::Sub, count, 1), x.int(8));
    x.either(is_short, [1.0, 1.0], in_one_word, in_kernel);
}

fn checked_copy(x: &mut Expansion, [source, from, target, to, count]: [Value; 5]) -> Option<()> {
    let inputs =
        [x.require_non_null(source), from, x.require_non_null(target), to, count, x.constant(Constant::Null)];
    let has_copied = x.kernel(Kernel::CheckedCopy, Storage::Reference, &inputs).0?;
    x.require_against(Condition::NotEqual, has_copied, 0);
    Some(())
}

/// Where the classes of the arrays are known to agree, only the ranges are left to check.
pub fn arraycopy(x: &mut Expansion) -> Option<Expanded> {
    let [mut source, from, mut target, to, count] = x.arguments();
    let (held, wanted) = (array_class(x, source), array_class(x, target));
    let elements = match (held.or(wanted), held.zip(wanted)) {
        (Some((class, elements)), _) if elements != Storage::Reference => {
            [source, target] = [source, target].map(|array| x.require_class(array, class));
            elements
        }
        (Some(_), _) if x.origin(source) == x.origin(target) => Storage::Reference,
        (_, Some(((held, _), (wanted, _))))
            if x.facts(target).is_exact && x.program.is_subtype(held, wanted) =>
        {
            Storage::Reference
        }
        _ => return checked_copy(x, x.arguments()).and(NO_RESULT),
    };
    let source = x.require_range(source, Elements::Own, from, count);
    let target = x.require_range(target, Elements::Own, to, count);
    copy(x, elements, [source, from, target, to, count]);
    NO_RESULT
}

/// A new array of just the class of `original`, which is not null and is an instance of `class`.
fn allocate_like(
    x: &mut Expansion,
    original: Value,
    (class, element): (ClassWord, Storage),
    length: Value,
) -> Value {
    if element != Storage::Reference {
        return x.allocate(Op::NewArray { class, element }, &[length]);
    }
    let (word, facts) = (x.class_of(original), x.facts(original));
    let array = x.allocate(Op::NewArrayOfClass, &[word, length]);
    x.narrow_facts(array, Facts { class: facts.class.or(Some(class)), ..facts });
    array
}

pub fn clone(x: &mut Expansion) -> Option<Expanded> {
    let [original] = x.arguments();
    let class = array_class(x, original)?;
    let (length, zero) = (x.length(original), x.int(0));
    let clone = allocate_like(x, original, class, length);
    copy(x, class.1, [original, zero, clone, zero, length]);
    gives(clone)
}

fn copy_of(x: &mut Expansion) -> Option<Expanded> {
    let ([original, length], class) = (x.arguments(), parameter_class(x)?);
    let (original, zero) = (x.require_non_null(original), x.int(0));
    let length = x.require_against(Condition::GreaterOrEqual, length, 0);
    copy_to_new(x, original, class, zero, length, x.call.arguments.get(2).copied())
}

fn copy_of_range(x: &mut Expansion) -> Option<Expanded> {
    let ([original, from, to], class) = (x.arguments(), parameter_class(x)?);
    let original = x.require_non_null(original);
    let available = x.length(original);
    let from = x.require(Condition::BelowOrEqual, from, available);
    let length = x.binary(Binary::Sub, to, from);
    let length = x.require_against(Condition::GreaterOrEqual, length, 0);
    copy_to_new(x, original, class, from, length, x.call.arguments.get(3).copied())
}

/// `new_type` is the `Class` of the copy, if that may differ from the original's.
fn copy_to_new(
    x: &mut Expansion,
    original: Value,
    class: (ClassWord, Storage),
    from: Value,
    length: Value,
    new_type: Option<Value>,
) -> Option<Expanded> {
    let (available, zero) = (x.length(original), x.int(0));
    let available = x.binary(Binary::Sub, available, from);
    let count = x.binary(Binary::Min, available, length);
    let Some(new_type) = new_type else {
        let array = allocate_like(x, original, class, length);
        copy_to_start(x, class.1, [original, from, array, count]);
        return gives(array);
    };
    let new_type = x.require_non_null(new_type);
    let word = classes::word_of(x, new_type);
    let array = classes::new_reference_array(x, word, length);
    checked_copy(x, [original, from, array, zero, count]);
    gives(array)
}

/// Any reference but null needs a store check and card marks, which the method's own loop has.
fn fill(x: &mut Expansion) -> Option<Expanded> {
    let (arguments, (_, elements)) = (&x.call.arguments, parameter_class(x)?);
    let value = *arguments.last()?;
    let bits = match x.ty(value) {
        Type::Reference => x.is_null(value).then(|| x.int(0))?,
        Type::Float => x.emit(Op::Bitcast, Type::Int, &[value]),
        Type::Double => x.emit(Op::Bitcast, Type::Long, &[value]),
        _ => value,
    };
    let array = x.require_non_null(arguments[0]);
    let (from, to) = match arguments[..] {
        [_, from, to, _] => {
            let length = x.length(array);
            let to = x.require(Condition::BelowOrEqual, to, length);
            (x.require(Condition::BelowOrEqual, from, to), to)
        }
        _ => (x.int(0), x.length(array)),
    };
    let inputs = [array, from, x.binary(Binary::Sub, to, from), x.convert(bits, Type::Long)];
    Some(x.kernel(Kernel::Fill, elements, &inputs))
}

fn equals(x: &mut Expansion) -> Option<Expanded> {
    let (_, elements) = parameter_class(x)?;
    let [first, second] = x.arguments().map(|array| x.require_non_null(array));
    let (length, other_length, no) = (x.length(first), x.length(second), x.int(0));
    let compare = |x: &mut Expansion| {
        x.kernel_within(Range::BOOLEAN, Kernel::Equal, elements, &[first, second, length])
    };
    Some(Expanded(x.either((Condition::Equal, length, other_length), [1.0, 0.3], compare, |_| Some(no))))
}

fn hash(x: &mut Expansion) -> Option<Expanded> {
    let (_, elements) = parameter_class(x)?;
    let array = x.require_non_null(x.arguments::<1>()[0]);
    let length = x.length(array);
    Some(x.kernel(Kernel::HashArray, elements, &[array, length]))
}

/// The method trusts its arguments, as `Unsafe` does. Its -1 says that no element is left to compare.
fn mismatch(x: &mut Expansion) -> Option<Expanded> {
    let [first, first_offset, second, second_offset, count, scale] = x.arguments();
    let by_scale = [Storage::Byte, Storage::Char, Storage::Int, Storage::Long];
    let elements = *by_scale.get(usize::try_from(x.as_integer(scale)?).ok()?)?;
    if !x.may_speculate() || x.is_null(first) || x.is_null(second) {
        let (count, base) =
            (x.require_against(Condition::GreaterOrEqual, count, 0), x.constant(Constant::Null));
        return Some(x.kernel(
            Kernel::RawMismatch,
            elements,
            &[first, first_offset, second, second_offset, count, base],
        ));
    }
    let [first, second] = [first, second].map(|object| x.require_non_null(object));
    let count = x.require_against(Condition::GreaterOrEqual, count, 0);
    Some(x.kernel(Kernel::Mismatch, elements, &[first, first_offset, second, second_offset, count]))
}
