//! `Class` and `Array`, by way of class words. The simplifier folds what follows from a constant one.

use dalvik_abi::class::{Shape, offsets};
use dalvik_abi::code::Failure;
use dalvik_abi::object::mirror;
use dalvik_abi::{ClassWord, Storage};
use dalvik_dex::AccessFlags;

use super::{Expanded, Expansion, Intrinsic, gives};
use crate::builder::RARELY;
use crate::ir::{
    Access, Binary, Check, Condition, Constant, Facts, Instance, Op, Place, Semantics, Type, Value,
};

pub const CLASS: &[Intrinsic] = intrinsics![Class:
    "isInstance(" => is_instance,
    "isAssignableFrom(" => is_assignable_from,
    "isArray(" => is_array,
    "isPrimitive(" => is_primitive,
    "isInterface(" => is_interface,
    "getComponentType(" => component_type,
    "cast(" => cast,
];

pub const ARRAY: &[Intrinsic] = intrinsics![Array:
    "newInstance(Ljava/lang/Class;I" => new_array,
    "newArray(" => |x| new_array(x).or_else(|| new_array_as_before(x)),
    "getLength(" => get_length,
];

pub const REFLECTION: &[Intrinsic] = intrinsics![Reflection: "getCallerClass(" => caller_class];

fn library_class(x: &Expansion, descriptor: &[u8]) -> ClassWord {
    x.program.find_class(x.method.holder, descriptor).expect("it is loaded before any code runs")
}

fn constant_class(x: &Expansion, mirror: Value) -> Option<ClassWord> {
    x.program.mirrored_class(x.as_object(mirror)?)
}

pub fn metadata(x: &mut Expansion, class: Value, offset: i32, storage: Storage) -> Value {
    x.emit(Op::Load(Access::metadata(offset, storage)), storage.into(), &[class])
}

pub fn mirror_of(x: &mut Expansion, class: Value) -> Value {
    let facts = Facts::exactly(library_class(x, b"Ljava/lang/Class;"));
    let mirror = metadata(x, class, offsets::MIRROR, Storage::Reference);
    x.narrow_facts(mirror, facts);
    mirror
}

/// The class word of a `Class` that is not null.
pub fn word_of(x: &mut Expansion, mirror: Value) -> Value {
    if let Some(class) = constant_class(x, mirror) {
        return x.constant(Constant::Class(class));
    }
    let place = Place::Field { holder: library_class(x, b"Ljava/lang/Class;"), offset: mirror::CLASS_OFFSET };
    x.emit(
        Op::Load(Access { place, storage: Storage::Int, semantics: Semantics::Immutable }),
        Type::Int,
        &[mirror],
    )
}

/// Two numbers of which the first is below the second, unsigned, just if the class is an array class.
fn array_test(x: &mut Expansion, class: Value) -> [Value; 2] {
    const _: () = assert!(Shape::ReferenceArray as u8 == Shape::PrimitiveArray as u8 + 1);
    let shape = metadata(x, class, offsets::SHAPE, Storage::Boolean);
    [x.with(Binary::Sub, shape, Shape::PrimitiveArray as i64), x.int(2)]
}

/// Allocates an array of a class that is required to be one of references.
pub fn new_reference_array(x: &mut Expansion, class: Value, length: Value) -> Value {
    let shape = metadata(x, class, offsets::SHAPE, Storage::Boolean);
    x.require_against(Condition::Equal, shape, Shape::ReferenceArray as i64);
    let array = x.allocate(Op::NewArrayOfClass, &[class, length]);
    if x.facts(array).class.is_none() {
        let objects = x.program.find_class(x.method.holder, b"[Ljava/lang/Object;");
        x.narrow_facts(array, Facts { class: objects, ..Facts::NON_NULL });
    }
    array
}

fn is_instance(x: &mut Expansion) -> Option<Expanded> {
    let [mirror, object] = x.arguments();
    if let Some(class) = constant_class(x, mirror) {
        let test = x.program.type_test(class);
        return gives(x.emit(Op::InstanceOf(test), Type::Int, &[object]));
    }
    let (null, no) = (x.constant(Constant::Null), x.int(0));
    let test = |x: &mut Expansion| {
        let object = x.refined(object, Facts::NON_NULL);
        let classes = [x.class_of(object), word_of(x, mirror)];
        Some(x.emit(Op::IsSubtype, Type::Int, &classes))
    };
    Some(Expanded(x.either((Condition::NotEqual, object, null), [1.0, 0.1], test, |_| Some(no))))
}

fn is_assignable_from(x: &mut Expansion) -> Option<Expanded> {
    let [above, below] = x.arguments();
    let below = x.require_non_null(below);
    let classes = [below, above].map(|mirror| word_of(x, mirror));
    gives(x.emit(Op::IsSubtype, Type::Int, &classes))
}

fn is_array(x: &mut Expansion) -> Option<Expanded> {
    let class = word_of(x, x.arguments::<1>()[0]);
    let [shape, limit] = array_test(x, class);
    gives(x.compare(Condition::Below, shape, limit))
}

/// The primitive types are those that are not subtypes of `Object`.
fn is_primitive(x: &mut Expansion) -> Option<Expanded> {
    let object = Constant::Class(library_class(x, b"Ljava/lang/Object;"));
    let classes = [word_of(x, x.arguments::<1>()[0]), x.constant(object)];
    let is_object = x.emit(Op::IsSubtype, Type::Int, &classes);
    gives(x.with(Binary::Xor, is_object, 1))
}

fn is_interface(x: &mut Expansion) -> Option<Expanded> {
    let class = x.program.class(constant_class(x, x.arguments::<1>()[0])?);
    gives(x.int((class.element.is_none() && class.flags.contains(AccessFlags::INTERFACE)).into()))
}

fn component_type(x: &mut Expansion) -> Option<Expanded> {
    x.may_speculate().then_some(())?;
    let class = word_of(x, x.arguments::<1>()[0]);
    let [shape, limit] = array_test(x, class);
    x.require(Condition::Below, shape, limit);
    let component = metadata(x, class, offsets::COMPONENT, Storage::Int);
    let component = if x.as_constant(component).is_some() { component } else { x.pinned(component) };
    gives(mirror_of(x, component))
}

fn cast(x: &mut Expansion) -> Option<Expanded> {
    let ([mirror, object], state) = (x.arguments(), x.call.state);
    let test = x.program.type_test(constant_class(x, mirror).filter(|_| x.may_speculate())?);
    gives(x.check(Check::Cast(test), Failure::Intrinsic, &[object], state))
}

/// The component is a constant, or has just been taken from an array class.
fn new_array(x: &mut Expansion) -> Option<Expanded> {
    let [component, length] = x.arguments();
    if let Some(component) = constant_class(x, component) {
        let class =
            x.program.find_class(component, &[b"[", x.program.class(component).descriptor].concat())?;
        let element = x.program.class(class).element?;
        let length = x.require_against(Condition::GreaterOrEqual, length, 0);
        return gives(x.allocate(Op::NewArray { class, element }, &[length]));
    }
    let loaded_from = |value, offset, storage| {
        let load = x.origin(value);
        (x.op(load) == Op::Load(Access::metadata(offset, storage))).then(|| x.input(load, 0))
    };
    let class = loaded_from(
        loaded_from(component, offsets::MIRROR, Storage::Reference)?,
        offsets::COMPONENT,
        Storage::Int,
    )?;
    let length = x.require_against(Condition::GreaterOrEqual, length, 0);
    gives(new_reference_array(x, class, length))
}

/// The native method leaves the class of the array in the mirror of its component, if that is no primitive type.
fn new_array_as_before(x: &mut Expansion) -> Option<Expanded> {
    let mirror_class = library_class(x, b"Ljava/lang/Class;");
    let field = x.program.find_field(mirror_class, b"arrayClass")?;
    let access = Access::plain(Place::Field { holder: field.holder, offset: field.offset }, field.storage);
    let ([component, length], null) = (x.arguments(), x.constant(Constant::Null));
    let component = x.require_non_null(component);
    let length = x.require_against(Condition::GreaterOrEqual, length, 0);
    let mirror = x.emit(Op::Load(access), Type::Reference, &[component]);
    x.call_unless(Condition::NotEqual, mirror, null, RARELY);
    let mirror = x.refined(mirror, Facts::exactly(mirror_class));
    let class = word_of(x, mirror);
    gives(new_reference_array(x, class, length))
}

/// Once the method that asks has been inlined, its caller is known, unless that only passes a call on.
fn caller_class(x: &mut Expansion) -> Option<Expanded> {
    let frame = x.frames(x.call.state).nth(1)?;
    let class = x.program.method(x.frame(frame).position.method).holder;
    let info = x.program.class(class);
    let forwarders: [&[u8]; 3] = [b"Ljava/lang/invoke/", b"Ljava/lang/reflect/", b"Ljdk/internal/reflect/"];
    if forwarders.iter().any(|package| info.descriptor.starts_with(package)) {
        return None;
    }
    let mirror = x.program.mirror(class);
    gives(x.known(Constant::Object(mirror)))
}

/// This is how a constructor's method handle makes its object.
pub fn allocate_instance(x: &mut Expansion) -> Option<Expanded> {
    let class = constant_class(x, x.arguments::<2>()[1])?;
    let info = x.program.class(class);
    let is_concrete = !info.flags.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE);
    let is_ordinary = info.descriptor.starts_with(b"L") && info.descriptor != b"Ljava/lang/Class;";
    (is_concrete && is_ordinary && info.is_initialized).then_some(())?;
    let instance = Instance { class, size: info.instance_size, is_slow: info.slow_allocation };
    gives(x.allocate(Op::NewInstance(instance), &[]))
}

fn get_length(x: &mut Expansion) -> Option<Expanded> {
    let array = x.require_non_null(x.arguments::<1>()[0]);
    let class = x.class_of(array);
    let [shape, limit] = array_test(x, class);
    x.call_unless(Condition::Below, shape, limit, RARELY);
    let array = x.refined(array, Facts::NONE);
    gives(x.length(array))
}
