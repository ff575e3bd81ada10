//! Tests of classes, and what class tables and `Class` objects hold.

use dalvik_abi::class::{Shape, offsets};
use dalvik_abi::object::mirror;
use dalvik_abi::{ClassWord, Storage};

use super::Rewriter;
use crate::ir::{Access, Check, Condition, Constant, Op, Place, Type, Value, Values};

fn as_class(cx: &Rewriter, word: Value) -> Option<ClassWord> {
    if let Constant::Class(class) = cx.as_constant(cx.origin(word))? { Some(class) } else { None }
}

/// The class word that a `Class` has just been loaded from.
fn as_mirror(cx: &Rewriter, value: Value) -> Option<Value> {
    let load = cx.origin(value);
    (cx.op(load) == Op::Load(Access::metadata(offsets::MIRROR, Storage::Reference)))
        .then(|| cx.input(load, 0))
}

fn is_named(cx: &Rewriter, class: ClassWord, descriptor: &[u8]) -> bool {
    let class = cx.program.class(class);
    class.is_library && class.descriptor == descriptor
}

/// Whether the object, if it is not null, is an instance of the class.
pub fn decide_instance(cx: &Rewriter, object: Value, class: ClassWord) -> Option<bool> {
    if is_named(cx, class, b"Ljava/lang/Object;") {
        return Some(true);
    }
    let (program, facts) = (cx.program, cx.facts(object));
    let known = facts.class?;
    if program.is_subtype(known, class) {
        return Some(true);
    }
    // An object can be of two unrelated types only if one is an interface, or an array of them.
    let is_open = |class| program.declared_facts(Some(class)).class.is_none();
    let may_be_both = program.is_subtype(class, known)
        || !program.is_final(class) && [known, class].into_iter().any(is_open);
    (program.knows_hierarchy() && (facts.is_exact || !may_be_both)).then_some(false)
}

/// `x instanceof T` is `0` if `x` cannot be a `T`, and `x != null` if it must be.
pub fn known_instance(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (Op::InstanceOf(test), [x]) = (cx.op(value), cx.operands(value)) else { return None };
    if cx.is_null(x) || !decide_instance(cx, x, test.class)? {
        return Some(cx.int(0));
    }
    let null = cx.constant(Constant::Null);
    Some(cx.compare(Condition::NotEqual, x, null))
}

/// `(c ? new A() : new B()) instanceof A` is `c ? 1 : 0`.
pub fn instance_by_path(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (Op::InstanceOf(test), [x]) = (cx.op(value), cx.operands(value)) else { return None };
    let phi = Some(cx.origin(x)).filter(|&phi| cx.is_finished && cx.op(phi) == Op::Phi)?;
    let decide = |&input: &Value| match cx.is_null(input) {
        true => Some(false),
        false => decide_instance(cx, input, test.class).filter(|&is| !is || cx.is_non_null(input)),
    };
    let outcomes: Vec<bool> = cx.inputs(phi).iter().map(decide).collect::<Option<_>>()?;
    let (block, outcomes): (_, Values) =
        (cx.block_of(phi)?, outcomes.into_iter().map(|is| cx.int(is.into())).collect());
    Some(cx.add_phi(block, Type::Int, &outcomes))
}

/// Whether one constant class is a subtype of another, or any class of itself.
pub fn known_subtype(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [below, above] = cx.operands(value);
    let is_subtype =
        cx.are_same(below, above) || cx.program.is_subtype(as_class(cx, below)?, as_class(cx, above)?);
    Some(cx.int(is_subtype.into()))
}

/// `T.class.isAssignableFrom(x.getClass())` is `x instanceof T`.
pub fn subtype_of_constant(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [below, above] = cx.operands(value);
    let (test, object) = (cx.program.type_test(as_class(cx, above)?), *cx.inputs(below).first()?);
    (cx.op(below) == Op::ClassOf).then(|| cx.emit(Op::InstanceOf(test), Type::Int, &[object]))
}

/// An array takes its own elements back. If its class is known exactly, the store check is a cast.
pub fn known_store_check(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (Op::Check(_, failure), [x, array]) = (cx.op(value), cx.operands(value)) else { return None };
    let source = cx.origin(x);
    if cx.op(source) == Op::Load(Access::element(Storage::Reference))
        && cx.are_same(cx.input(source, 0), array)
    {
        return Some(x);
    }
    let component = cx.program.class(cx.facts(array).exact_class()?).component?;
    if decide_instance(cx, x, component) == Some(true) {
        return Some(x);
    }
    let cast = Op::Check(Check::Cast(cx.program.type_test(component)), failure);
    Some(cx.emit_for(value, cast, Type::Reference, &[x]))
}

/// An element is of its array's component class, which inlining may have made known.
pub fn element_class(cx: &mut Rewriter, value: Value) -> Option<Value> {
    (cx.op(value) == Op::Load(Access::element(Storage::Reference))).then_some(())?;
    let component = cx.program.class(cx.facts(cx.input(value, 0)).class?).component;
    let facts = cx.program.declared_facts(component);
    let is_news = decide_instance(cx, value, facts.class?) != Some(true);
    (is_news && cx.narrow_facts(value, facts)).then_some(value)
}

/// `x.getClass() == T.class` and `x.getClass() == y.getClass()` compare class words, and load no `Class`.
pub fn test_of_mirrors(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let (condition, x, y) = cx.as_test(value)?;
    let class = as_mirror(cx, x)?;
    let other = match cx.as_object(y) {
        Some(object) => cx.program.mirrored_class(object).map(|class| cx.constant(Constant::Class(class))),
        None => as_mirror(cx, y),
    }?;
    cx.retest(value, condition, class, other)
}

/// The class word in a constant `Class`, or in one that has just been loaded from a class word.
pub fn class_of_mirror(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let Op::Load(Access {
        place: Place::Field { holder, offset: mirror::CLASS_OFFSET },
        storage: Storage::Int,
        ..
    }) = cx.op(value)
    else {
        return None;
    };
    let mirror = Some(cx.input(value, 0)).filter(|_| is_named(cx, holder, b"Ljava/lang/Class;"))?;
    as_mirror(cx, mirror).or_else(|| {
        let class = cx.program.mirrored_class(cx.as_object(mirror)?)?;
        Some(cx.constant(Constant::Class(class)))
    })
}

/// The `Class`, the component and the shape of a constant class, and the shape of any array of references.
pub fn constant_metadata(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let Op::Load(Access { place: Place::Metadata { offset }, .. }) = cx.op(value) else { return None };
    let [word] = cx.operands(value);
    let bound = (cx.op(word) == Op::ClassOf).then(|| cx.facts(cx.input(word, 0)).class).flatten();
    let constant = match (offset as i32, as_class(cx, word)) {
        (offsets::MIRROR, Some(class)) => Constant::Object(cx.program.mirror(class)),
        (offsets::COMPONENT, Some(class)) => Constant::Class(cx.program.class(class).component?),
        (offsets::SHAPE, class) => {
            let info = cx.program.class(class.or(bound)?);
            Constant::Int(match info.element {
                Some(Storage::Reference) => Shape::ReferenceArray,
                Some(_) => Shape::PrimitiveArray,
                None if info.is_reference || is_named(cx, class?, b"Ljava/lang/Class;") => return None,
                None => Shape::Instance,
            } as i32)
        }
        _ => return None,
    };
    Some(cx.known(constant))
}

/// A new array has the class that it was made with.
pub fn class_of_new_array(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let array = cx.origin(cx.input(value, 0));
    (cx.op(array) == Op::NewArrayOfClass).then(|| cx.input(array, 0))
}

/// An array of a class that has turned out to be constant is an ordinary new array.
pub fn array_of_constant_class(cx: &mut Rewriter, value: Value) -> Option<Value> {
    let [class, length] = cx.operands(value);
    let class = as_class(cx, class)?;
    let element = cx.program.class(class).element?;
    Some(cx.emit_for(value, Op::NewArray { class, element }, Type::Reference, &[length]))
}
