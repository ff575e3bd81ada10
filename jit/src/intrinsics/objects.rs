//! What any object has, the current thread, references, and the library's argument checks.

use dalvik_abi::Storage;
use dalvik_abi::object::{LOCK_WORD_OFFSET, lock_word};

use super::{Expanded, Expansion, Intrinsic, NO_RESULT, arrays, classes, clones, gives};
use crate::ir::{Access, Binary, Condition, Constant, Facts, Op, Place, Semantics, Type, Value};

pub const OBJECT: &[Intrinsic] = intrinsics![Object:
    "getClass(" => get_class,
    "hashCode(" => identity_hash,
    "clone(" => |x| arrays::clone(x).or_else(|| clones::instance(x)),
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
