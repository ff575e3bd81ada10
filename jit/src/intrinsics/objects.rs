//! What any object has, the current thread, references, and the library's argument checks.

use dalvik_abi::Storage;
use dalvik_abi::object::{HEADER_SIZE, LOCK_WORD_OFFSET, lock_word};
use dalvik_dex::AccessFlags;

use super::{Expanded, Expansion, Intrinsic, NO_RESULT, arrays, classes, gives};
use crate::ir::{Access, Binary, Condition, Constant, Facts, Instance, Op, Place, Semantics, Type, Value};

pub const OBJECT: &[Intrinsic] = intrinsics![Object:
    "getClass(" => get_class,
    "hashCode(" => identity_hash,
    "clone(" => |x| arrays::clone(x).or_else(|| clone_instance(x)),
];

pub const SYSTEM: &[Intrinsic] = intrinsics![System:
    "arraycopy(" => arrays::arraycopy,
    "identityHashCode(" => identity_hash,
];

pub const THREAD: &[Intrinsic] = intrinsics![Thread: "currentThread(" => current_thread];

pub const REFERENCE: &[Intrinsic] = intrinsics![Reference:
    "get(" => |x| gives(referent(x)?),
    "refersTo0(" => refers_to,
    "reachabilityFence(" => keep_alive,
];

pub const PRECONDITIONS: &[Intrinsic] = intrinsics![Objects:
    "checkIndex(II" => check_index,
    "requireNonNull(" => |x| gives(x.require_non_null(x.arguments::<1>()[0])),
];

fn get_class(x: &mut Expansion) -> Option<Expanded> {
    let [object] = x.arguments();
    let class = x.class_of(object);
    gives(classes::mirror_of(x, class))
}

/// The header has the hash, from the first time that it is asked for.
pub fn identity_hash(x: &mut Expansion) -> Option<Expanded> {
    const FIRST_TIME: f32 = 0.05;
    let ([object], null) = (x.arguments(), x.constant(Constant::Null));
    x.call_unless(Condition::NotEqual, object, null, FIRST_TIME);
    let (object, offset) =
        (x.refined(object, Facts::NON_NULL), x.integer(Type::Long, LOCK_WORD_OFFSET.into()));
    let word = x.emit(Op::Load(Access::plain(Place::Raw, Storage::Int)), Type::Int, &[object, offset]);
    let (bits, zero) = (x.with(Binary::And, word, lock_word::HASH_MASK.into()), x.int(0));
    x.call_unless(Condition::NotEqual, bits, zero, FIRST_TIME);
    gives(x.with(Binary::Ushr, bits, lock_word::HASH_SHIFT.into()))
}

/// An object of a known class is copied field by field, so that class inlining can see through it.
fn clone_instance(x: &mut Expansion) -> Option<Expanded> {
    const LARGEST: u32 = 512;
    let ([original], program) = (x.arguments(), x.program);
    let facts = x.facts(original);
    let cloneable = program.find_class(x.method.holder, b"Ljava/lang/Cloneable;")?;
    let declared = facts.class.filter(|&class| program.is_subtype(class, cloneable))?;
    let info = program.class(declared);
    let is_plain = info.element.is_none() && !info.slow_allocation && !info.is_reference;
    let is_concrete = !info.flags.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE);
    // A word that the runtime keeps for itself, as in a `MemberName`, comes first and is no field.
    let has_only_fields =
        info.instance_size == HEADER_SIZE || program.field_at(declared, HEADER_SIZE, false).is_some();
    has_only_fields.then_some(())?;
    (is_plain && is_concrete && info.is_initialized && info.instance_size <= LARGEST).then_some(())?;

    let original = x.require_class(original, declared);
    let copy = x.allocate(
        Op::NewInstance(Instance { class: declared, size: info.instance_size, is_slow: false }),
        &[],
    );
    for field in
        (HEADER_SIZE..info.instance_size).filter_map(|offset| program.field_at(declared, offset, false))
    {
        let access =
            Access::plain(Place::Field { holder: field.holder, offset: field.offset }, field.storage);
        let value = x.emit(Op::Load(access), field.storage.into(), &[original]);
        x.emit(Op::Store(access), Type::Void, &[copy, value]);
    }
    gives(copy)
}

fn current_thread(x: &mut Expansion) -> Option<Expanded> {
    let (thread, class) = (x.emit(Op::CurrentThread, Type::Reference, &[]), x.method.holder);
    x.narrow_facts(thread, Facts::instance_of(class, false));
    gives(thread)
}

/// Any safepoint may clear a referent, so its load is ordered: it is never merged with another, nor hoisted.
fn referent(x: &mut Expansion) -> Option<Value> {
    let field = x.program.find_field(x.method.holder, b"referent")?;
    let is_hidden = x.method.name == b"get" && field.holder != x.method.holder;
    (!is_hidden).then_some(())?;
    let place = Place::Field { holder: field.holder, offset: field.offset };
    let access = Access { place, storage: Storage::Reference, semantics: Semantics::Ordered };
    let reference = x.arguments::<1>();
    Some(x.emit(Op::Load(access), Type::Reference, &reference))
}

fn refers_to(x: &mut Expansion) -> Option<Expanded> {
    let ([_, object], referent) = (x.arguments(), referent(x)?);
    gives(x.compare(Condition::Equal, referent, object))
}

fn keep_alive(x: &mut Expansion) -> Option<Expanded> {
    let object = x.arguments::<1>();
    x.emit(Op::KeepAlive, Type::Void, &object);
    NO_RESULT
}

/// This is a bounds check like any other, so it goes where they go, and makes the array's own needless.
pub fn check_index(x: &mut Expansion) -> Option<Expanded> {
    let [index, length] = x.arguments();
    let length = match x.range(length).min {
        0.. => length,
        _ => x.require_against(Condition::GreaterOrEqual, length, 0),
    };
    let index = x.require_index(index, length);
    Some(Expanded((x.call.result != Type::Void).then_some(index)))
}
