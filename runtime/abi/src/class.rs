//! What machine code and the collector read of a class.

use std::mem::{offset_of, size_of};
use std::sync::atomic::{AtomicU8, AtomicU32};

use crate::Storage;

/// How many levels of the class hierarchy a [`ClassTable::display`] holds.
pub const DISPLAY_SIZE: usize = 8;

/// How the collector finds an object's size and its references.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Shape {
    Instance,
    PrimitiveArray,
    ReferenceArray,
    /// A `java.lang.Class`: see [`crate::object::mirror`].
    Mirror,
    /// This and the rest are subclasses of `java.lang.ref.Reference`. Their referent is at
    /// [`REFERENT_OFFSET`], and is left out of the class's reference offsets.
    SoftReference,
    WeakReference,
    FinalReference,
    PhantomReference,
}

pub const REFERENT_OFFSET: u32 = 8;

/// The value of [`ClassTable::state`] once the class initializer has returned.
pub const INITIALIZED: u8 = 1;

/// The fixed part of a class's metadata. Its vtable follows it: one [`crate::MethodWord`] per slot.
///
/// Every subtype test takes constant time. `S` is a subtype of `T` exactly if:
/// - where `T.display_offset` is not 0, the word at `S + T.display_offset` is `T`;
/// - otherwise, the [`Supertype`] at `S.supertypes + (S.supertype_mask & T.supertype_key)` names `T`.
#[derive(Debug)]
#[repr(C)]
pub struct ClassTable {
    /// Bytes in an instance, header included, a multiple of 8. For arrays, the offset of the elements.
    pub instance_size: u32,
    pub shape: Shape,
    /// For an array class, its elements; otherwise `Reference`.
    pub element: Storage,
    pub state: AtomicU8,
    /// Set if `new` must go through the runtime, as for a class with a finalizer.
    pub slow_allocation: bool,
    /// Bit `n` is set if an instance has a reference at offset `4 * n`.
    pub reference_bits: u64,
    /// Where the offsets of references past the first 256 bytes are listed, as `u32`s, and how many.
    pub far_references: u32,
    pub far_reference_count: u32,
    /// For an array class, the class word of its component; otherwise 0.
    pub component: u32,
    /// The reference to its `java.lang.Class` object: a root that the runtime keeps up to date.
    pub mirror: AtomicU32,
    pub display_offset: u32,
    pub supertype_key: u32,
    /// A collision-free hash table of the supertypes that are in no display: interfaces, arrays of them,
    /// and deep classes. Mask and key are already scaled to bytes.
    pub supertypes: u32,
    pub supertype_mask: u32,
    /// The class words of its superclasses by depth, itself included, then zeros.
    pub display: [u32; DISPLAY_SIZE],
    /// The address of the runtime's own description of the class.
    pub runtime_class: usize,
}

/// An entry of [`ClassTable::supertypes`]; all zero if unused.
#[derive(Debug)]
#[repr(C)]
pub struct Supertype {
    pub class: u32,
    /// For an interface, where its implementations are: one method word for each of its slots, which is 0
    /// until [`crate::calls::RuntimeCall::SelectInterfaceMethod`] has filled it in.
    pub methods: u32,
}

/// Offsets from a class word, for machine code.
pub mod offsets {
    use super::{ClassTable, Supertype, offset_of, size_of};

    pub const INSTANCE_SIZE: i32 = offset_of!(ClassTable, instance_size) as i32;
    pub const SLOW_ALLOCATION: i32 = offset_of!(ClassTable, slow_allocation) as i32;
    pub const SHAPE: i32 = offset_of!(ClassTable, shape) as i32;
    pub const STATE: i32 = offset_of!(ClassTable, state) as i32;
    pub const COMPONENT: i32 = offset_of!(ClassTable, component) as i32;
    pub const MIRROR: i32 = offset_of!(ClassTable, mirror) as i32;
    pub const DISPLAY_OFFSET: i32 = offset_of!(ClassTable, display_offset) as i32;
    pub const SUPERTYPE_KEY: i32 = offset_of!(ClassTable, supertype_key) as i32;
    pub const SUPERTYPES: i32 = offset_of!(ClassTable, supertypes) as i32;
    pub const SUPERTYPE_MASK: i32 = offset_of!(ClassTable, supertype_mask) as i32;
    pub const DISPLAY: i32 = offset_of!(ClassTable, display) as i32;
    pub const VTABLE: i32 = size_of::<ClassTable>() as i32;
    /// From the start of a [`Supertype`].
    pub const SUPERTYPE_METHODS: i32 = offset_of!(Supertype, methods) as i32;
}
