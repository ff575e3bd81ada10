//! `Object.clone` of an instance.

use dalvik_abi::class::{Shape, offsets};
use dalvik_abi::object::{ARRAY_DATA_OFFSET, HEADER_SIZE};
use dalvik_abi::{ClassWord, Storage};
use dalvik_dex::AccessFlags;

use super::classes::metadata;
use super::{Expanded, Expansion, gives};
use crate::builder::RARELY;
use crate::ir::{Access, Binary, Condition, Constant, Facts, Instance, Kernel, Op, Place, Range, Type};

/// In bytes, of an object that is copied field by field, and of one that a kernel copies.
const LARGEST_BY_FIELDS: u32 = 256;
const LARGEST: u32 = 8 << 10;

pub fn instance(x: &mut Expansion) -> Option<Expanded> {
    let facts = x.facts(x.arguments::<1>()[0]);
    // More may be known after inlining of what is just an `Object` so far.
    let declared = facts.class.filter(|&class| class != x.method.holder)?;
    let cloneable = x.program.find_class(x.method.holder, b"Ljava/lang/Cloneable;")?;
    let is_likely_exact = (facts.is_exact || x.may_speculate()) && x.program.is_subtype(declared, cloneable);
    is_likely_exact.then(|| by_fields(x, declared)).flatten().or_else(|| of_any_class(x, declared, cloneable))
}

/// Class inlining can see through this.
fn by_fields(x: &mut Expansion, class: ClassWord) -> Option<Expanded> {
    let (program, info) = (x.program, x.program.class(class));
    let is_plain = info.element.is_none() && !info.slow_allocation && !info.is_reference;
    let is_concrete = !info.flags.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE);
    // A word that the runtime keeps for itself, as in a `MemberName`, comes first and is no field.
    let has_only_fields =
        info.instance_size == HEADER_SIZE || program.field_at(class, HEADER_SIZE, false).is_some();
    let is_small = info.instance_size <= LARGEST_BY_FIELDS;
    (is_plain && is_concrete && has_only_fields && info.is_initialized && is_small).then_some(())?;

    let original = x.require_class(x.arguments::<1>()[0], class);
    let copy = x.allocate(Op::NewInstance(Instance { class, size: info.instance_size, is_slow: false }), &[]);
    for field in (HEADER_SIZE..info.instance_size).filter_map(|offset| program.field_at(class, offset, false))
    {
        let access =
            Access::plain(Place::Field { holder: field.holder, offset: field.offset }, field.storage);
        let value = x.emit(Op::Load(access), field.storage.into(), &[original]);
        x.emit(Op::Store(access), Type::Void, &[copy, value]);
    }
    gives(copy)
}

/// Only an array can be allocated with a size that is not a constant, so the copy starts as one.
fn of_any_class(x: &mut Expansion, declared: ClassWord, cloneable: ClassWord) -> Option<Expanded> {
    let bytes = x.program.find_class(x.method.holder, b"[B")?;
    let ([original], base, zero) = (x.arguments(), x.constant(Constant::Null), x.int(0));
    let (class, cloneable) = (x.class_of(original), x.constant(Constant::Class(cloneable)));
    let is_cloneable = x.emit(Op::IsSubtype, Type::Int, &[class, cloneable]);
    x.call_unless(Condition::NotEqual, is_cloneable, zero, RARELY);
    const _: () = assert!(Shape::Instance as u8 == 0);
    let [shape, is_slow] =
        [offsets::SHAPE, offsets::SLOW_ALLOCATION].map(|offset| metadata(x, class, offset, Storage::Boolean));
    let is_unusual = x.binary(Binary::Or, shape, is_slow);
    x.call_unless(Condition::Equal, is_unusual, zero, RARELY);
    let size = metadata(x, class, offsets::INSTANCE_SIZE, Storage::Int);
    let (length, longest) = (x.with(Binary::Sub, size, ARRAY_DATA_OFFSET.into()), x.int(LARGEST as i32));
    x.call_unless(Condition::Below, length, longest, RARELY);
    let length = x.refined(length, Facts::within(Range::new(0, LARGEST.into())));

    let blank = x.allocate(Op::NewArray { class: bytes, element: Storage::Byte }, &[length]);
    let copy = x.kernel(Kernel::Clone, Storage::Byte, &[original, blank, size, base]).0?;
    x.narrow_facts(copy, Facts { class: Some(declared), ..Facts::NON_NULL });
    gives(copy)
}
