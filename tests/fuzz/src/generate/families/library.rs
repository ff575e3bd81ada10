//! Calls of the library methods that the compiler has intrinsics for.

use dalvik_dex::AccessFlags;
use dalvik_dex::code::{BinaryOp, InvokeKind};

use super::Family;
use super::branches::{branch_sometimes, unless};
use crate::generate::body::{Body, Variable};
use crate::generate::instructions::SHORTEST_ARRAY;
use crate::generate::types::*;
use crate::generate::world::Signature;

pub(super) const FAMILY: Family = Family {
    statements: &[
        array_copy,
        array_fill,
        atomic,
        atomic_element,
        atomic_reference,
        any_hash,
        reflected_array,
        reused_argument,
    ],
    values: &[
        function,
        function,
        function,
        by_constant,
        string_method,
        string_method,
        concatenation,
        array_clone,
        arrays_equal,
    ],
};

pub(super) const MATH: Type = "Ljava/lang/Math;";
const ARRAYS: Type = "Ljava/util/Arrays;";
const BUILDER: Type = "Ljava/lang/StringBuilder;";

/// Static methods by class: names, and the descriptors that each of those has. None exposes the bits of a
/// NaN, which Java leaves open.
const FUNCTIONS: &[(Type, &str, &str)] = &[
    (MATH, "min max", "(II)I (JJ)J (FF)F (DD)D"),
    (MATH, "abs", "(I)I (J)J (F)F (D)D"),
    (MATH, "sqrt floor ceil rint signum", "(D)D"),
    (MATH, "round", "(F)I (D)J"),
    (MATH, "floorDiv floorMod addExact subtractExact multiplyExact", "(II)I (JJ)J"),
    (MATH, "multiplyHigh", "(JJ)J"),
    (MATH, "fma", "(FFF)F (DDD)D"),
    ("Ljava/lang/Short;", "reverseBytes", "(S)S"),
    ("Ljava/lang/Character;", "reverseBytes", "(C)C"),
    ("Ljava/lang/Double;", "doubleToLongBits", "(D)J"),
    ("Ljava/util/Objects;", "checkIndex", "(II)I"),
    (
        "Ljava/lang/Integer;",
        "bitCount numberOfLeadingZeros numberOfTrailingZeros reverseBytes reverse signum highestOneBit",
        "(I)I",
    ),
    ("Ljava/lang/Integer;", "rotateLeft rotateRight compare compareUnsigned", "(II)I"),
    ("Ljava/lang/Integer;", "toUnsignedLong", "(I)J"),
    ("Ljava/lang/Long;", "bitCount numberOfLeadingZeros numberOfTrailingZeros signum hashCode", "(J)I"),
    ("Ljava/lang/Long;", "reverseBytes lowestOneBit", "(J)J"),
    ("Ljava/lang/Long;", "rotateLeft rotateRight", "(JI)J"),
    ("Ljava/lang/Long;", "compare compareUnsigned", "(JJ)I"),
    ("Ljava/lang/Float;", "floatToIntBits", "(F)I"),
    ("Ljava/lang/Float;", "intBitsToFloat", "(I)F"),
    ("Ljava/lang/Double;", "longBitsToDouble", "(J)D"),
    ("Ljava/lang/Double;", "compare", "(DD)I"),
    ("Ljava/lang/Double;", "isNaN isInfinite", "(D)Z"),
    ("Ljava/util/Objects;", "requireNonNull", "(Ljava/lang/Object;)Ljava/lang/Object;"),
    (ARRAYS, "hashCode", "([I)I ([B)I"),
    (STRING, "valueOf", "(I)Ljava/lang/String;"),
];

const STRING_METHODS: &[(&str, &str)] = &[
    ("length", "()I"),
    ("isEmpty", "()Z"),
    ("hashCode", "()I"),
    ("charAt", "(I)C"),
    ("indexOf", "(I)I"),
    ("indexOf", "(Ljava/lang/String;)I"),
    ("equals", "(Ljava/lang/Object;)Z"),
    ("compareTo", "(Ljava/lang/String;)I"),
    ("startsWith", "(Ljava/lang/String;)Z"),
];

fn function(body: &mut Body, ty: Type) -> Option<Variable> {
    let protos = FUNCTIONS
        .iter()
        .flat_map(|&(class, names, protos)| protos.split(' ').map(move |proto| (class, names, proto)));
    let suitable = protos.filter(|&(_, _, proto)| widened(returned(proto)) == ty);
    let methods =
        suitable.flat_map(|(class, names, proto)| names.split(' ').map(move |name| (class, name, proto)));
    let (class, name, proto) = body.random().choose(methods)?;
    let arguments = body.values(parameters(proto));
    Some(body.call_static(class, name, proto, &arguments))
}

/// The functions that are intrinsic only for some second arguments.
fn by_constant(body: &mut Body, ty: Type) -> Option<Variable> {
    let name = match ty {
        INT | LONG => body.pick(&["floorDiv", "floorMod"]),
        DOUBLE => "pow",
        _ => return None,
    };
    let (first, number) =
        (body.value(ty), if ty == DOUBLE { 2 } else { body.pick(&[1, 2, 7, 16, 1000, -4]) });
    let second = body.int(number);
    let second = body.convert(second, ty);
    Some(call_with(body, MATH, name, &[ty; 2], ty, &[first, second]))
}

/// Calls a method whose descriptor is known only now.
pub(super) fn call_with(
    body: &mut Body,
    class: Type,
    name: &str,
    parameters: &[Type],
    returned: Type,
    arguments: &[Variable],
) -> Variable {
    let (name, parameters) = (name.to_owned(), parameters.to_vec());
    let kind = if arguments.len() > parameters.len() { InvokeKind::Virtual } else { InvokeKind::Static };
    body.call(kind, &Signature { class, name, access: AccessFlags::PUBLIC, parameters, returned }, arguments)
}

/// `Math.min` or `Math.max`.
pub(super) fn extreme(body: &mut Body, left: Variable, right: Variable) -> Variable {
    let name = body.pick(&["min", "max"]);
    call_with(body, MATH, name, &[left.ty; 2], left.ty, &[left, right])
}

fn string_method(body: &mut Body, ty: Type) -> Option<Variable> {
    let (name, proto) = (ty == INT).then(|| body.pick(STRING_METHODS))?;
    let mut arguments = vec![body.value(STRING)];
    arguments.extend(parameters(proto).map(|parameter| match (name, parameter) {
        ("charAt", _) if !body.one_in(8) => body.masked(SHORTEST_ARRAY - 1),
        ("indexOf", INT) if !body.one_in(4) => body.masked(0x7f),
        (_, OBJECT) if !body.one_in(4) => body.value(STRING),
        _ => body.value(parameter),
    }));
    Some(body.call_virtual(name, proto, &arguments))
}

/// A chain of appends. Its strings are literals, or a loop could double a string's length on every trip.
fn concatenation(body: &mut Body, ty: Type) -> Option<Variable> {
    let mut builder = (ty == STRING).then(|| body.construct(BUILDER, "()V", &[]))?;
    for part in 0..body.between(1, 4) {
        let ty = if part == 0 { STRING } else { body.pick(&[STRING, INT, INT, LONG, "C", "Z"]) };
        let value = match ty {
            STRING => body.literal(STRING),
            "C" => body.masked(0x1ff),
            "Z" => body.masked(1),
            _ => body.value(ty),
        };
        let returned = call_with(body, BUILDER, "append", &[ty], BUILDER, &[builder, value]);
        builder = body.pick(&[builder, returned]);
    }
    Some(body.call_virtual("toString", "()Ljava/lang/String;", &[builder]))
}

fn array_clone(body: &mut Body, ty: Type) -> Option<Variable> {
    let array = ty.starts_with('[').then(|| body.value(ty))?;
    if NUMBER_ARRAYS.contains(&ty) && body.one_in(2) {
        let length = body.int_between(SHORTEST_ARRAY, 40);
        if body.one_in(2) {
            let from = body.masked(3);
            let to = body.binary(BinaryOp::Add, from, length);
            return Some(call_with(body, ARRAYS, "copyOfRange", &[ty, INT, INT], ty, &[array, from, to]));
        }
        return Some(call_with(body, ARRAYS, "copyOf", &[ty, INT], ty, &[array, length]));
    }
    let clone = body.call_virtual("clone", "()Ljava/lang/Object;", &[array]);
    Some(body.cast(clone, ty))
}

fn arrays_equal(body: &mut Body, ty: Type) -> Option<Variable> {
    let array_type = (ty == INT).then(|| body.pick(NUMBER_ARRAYS))?;
    let first = body.value(array_type);
    body.reveal(first);
    let second = array_clone(body, array_type)?;
    Some(call_with(body, ARRAYS, "equals", &[array_type; 2], "Z", &[first, second]))
}

fn array_copy(body: &mut Body) -> Option<()> {
    let types = if body.one_in(4) { &[NODES, OBJECTS] } else { NUMBER_ARRAYS };
    let ty = body.pick(types);
    let source = body.value(ty);
    body.reveal(source);
    let target_type = if body.one_in(8) { body.pick(types) } else { ty };
    let target = body.value(target_type);
    let [from, to, count] = [3, 3, 7].map(|most| match body.between(0, 12) {
        0 => body.leaf(INT),
        1..=6 => body.masked(most),
        _ => body.int_between(0, most),
    });
    let proto = "(Ljava/lang/Object;ILjava/lang/Object;II)V";
    body.call_static("Ljava/lang/System;", "arraycopy", proto, &[source, from, target, to, count]);
    body.observe(target);
    Some(())
}

fn array_fill(body: &mut Body) -> Option<()> {
    let ty = body.pick(&["[I", "[J", "[F", "[D"]);
    let mut arguments = body.values([ty, element(ty)]);
    let mut parameters = vec![ty, element(ty)];
    if body.one_in(2) {
        arguments.splice(1..1, [body.masked(1), body.masked(15)]);
        parameters.splice(1..1, [INT; 2]);
    }
    call_with(body, ARRAYS, "fill", &parameters, VOID, &arguments);
    body.observe(arguments[0]);
    Some(())
}

fn atomic(body: &mut Body) -> Option<()> {
    let (class, ty, constructor) = body.pick(&[
        ("Ljava/util/concurrent/atomic/AtomicInteger;", INT, "(I)V"),
        ("Ljava/util/concurrent/atomic/AtomicLong;", LONG, "(J)V"),
    ]);
    let start = body.value(ty);
    let atomic = body.construct(class, constructor, &[start]);
    for _ in 0..body.between(1, 3) {
        let (name, operand) =
            (body.pick(&["getAndAdd", "getAndSet", "addAndGet", "compareAndSet"]), body.value(ty));
        let result = match name {
            "compareAndSet" => call_with(body, class, name, &[ty, ty], "Z", &[atomic, start, operand]),
            _ => call_with(body, class, name, &[ty], ty, &[atomic, operand]),
        };
        body.observe(result);
    }
    body.observe(atomic);
    Some(())
}

fn atomic_element(body: &mut Body) -> Option<()> {
    let (length, index, operand) = (body.int(4), body.masked(3), body.value(LONG));
    let atomics = body.construct("Ljava/util/concurrent/atomic/AtomicLongArray;", "(I)V", &[length]);
    let sum = body.call_virtual("addAndGet", "(IJ)J", &[atomics, index, operand]);
    body.observe(sum);
    Some(())
}

fn atomic_reference(body: &mut Body) -> Option<()> {
    const ATOMIC: Type = "Ljava/util/concurrent/atomic/AtomicReference;";
    let [start, other, new] = [(); 3].map(|()| body.value(NODE));
    let atomic = body.construct(ATOMIC, "(Ljava/lang/Object;)V", &[start]);
    let expected = body.pick(&[start, other]);
    let witness =
        call_with(body, ATOMIC, "compareAndExchange", &[OBJECT; 2], OBJECT, &[atomic, expected, new]);
    call_with(body, ATOMIC, "lazySet", &[OBJECT], VOID, &[atomic, witness]);
    let held = call_with(body, ATOMIC, "get", &[], OBJECT, &[atomic]);
    body.observe(held);
    Some(())
}

/// Whether an object of one of several classes has the hash that it inherits. The hash itself is arbitrary.
fn any_hash(body: &mut Body) -> Option<()> {
    let object = body.temporary(OBJECT);
    let choose = |body: &mut Body, ty| {
        let other = body.literal(ty);
        body.assign(object, other);
    };
    choose(body, NODE);
    for ty in [STRING, "[I", "[J"] {
        unless(body, branch_sometimes, |body| choose(body, ty));
    }
    let own = body.call_virtual("hashCode", "()I", &[object]);
    let identity = call_with(body, "Ljava/lang/System;", "identityHashCode", &[OBJECT], INT, &[object]);
    let difference = body.binary(BinaryOp::Xor, own, identity);
    let zeros = call_with(body, "Ljava/lang/Integer;", "numberOfLeadingZeros", &[INT], INT, &[difference]);
    let is_inherited = body.with_literal(BinaryOp::Shr, zeros, 5);
    body.observe(is_inherited);
    Some(())
}

/// A copy of an array of references, whose class the compiler may or may not know, and questions about that.
fn reflected_array(body: &mut Body) -> Option<()> {
    let (ty, named) = (body.pick(&[NODES, OBJECTS]), body.pick(&[NODES, OBJECTS]));
    let (original, length) = (body.value(ty), body.masked(7));
    let named = body.mirror(named);
    let copy = match body.one_in(2) {
        true => call_with(body, ARRAYS, "copyOf", &[OBJECTS, INT], OBJECTS, &[original, length]),
        false => {
            call_with(body, ARRAYS, "copyOf", &[OBJECTS, INT, CLASS], OBJECTS, &[original, length, named])
        }
    };
    let class = body.call_virtual("getClass", "()Ljava/lang/Class;", &[Variable { ty: OBJECT, ..copy }]);
    let is_subtype = body.call_virtual("isAssignableFrom", "(Ljava/lang/Class;)Z", &[named, class]);
    body.observe(is_subtype);
    body.observe(copy);
    Some(())
}

/// A string that a method has not rejected as null is used again, and so is part of it.
fn reused_argument(body: &mut Body) -> Option<()> {
    let (receiver, argument, from) = (body.literal(STRING), body.value(STRING), body.masked(3));
    let index = body.call_virtual("lastIndexOf", "(Ljava/lang/String;)I", &[receiver, argument]);
    let part = body.call_virtual("substring", "(I)Ljava/lang/String;", &[argument, from]);
    let hash = body.call_virtual("hashCode", "()I", &[part]);
    [index, hash].into_iter().for_each(|value| body.observe(value));
    Some(())
}
