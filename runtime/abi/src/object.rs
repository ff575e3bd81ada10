//! References, object headers and the card table.
//!
//! ```text
//!   instance  | class word | lock word | fields …
//!   array     | class word | lock word | length | unused | elements …
//!             0            4           8        12       16
//! ```

/// An object's address is `base + (reference << REFERENCE_SHIFT)`. The reference 0 is null.
pub const REFERENCE_SHIFT: u32 = 3;
/// Objects start and end on multiples of this many bytes, called a *granule*.
pub const GRANULE: usize = 1 << REFERENCE_SHIFT;

/// This many bytes at the base read as zeros, so compiled code may look into null before it checks for it.
pub const NULL_READABLE_SIZE: u32 = 4096;

pub const CLASS_OFFSET: u32 = 0;
pub const LOCK_WORD_OFFSET: u32 = 4;
pub const HEADER_SIZE: u32 = 8;
pub const ARRAY_LENGTH_OFFSET: u32 = 8;
/// The same for all element types, so that a `long` view of a `byte[]` is aligned.
pub const ARRAY_DATA_OFFSET: u32 = 16;

/// The second half of the header, which is 0 in a new object. Who owns a lock is in that thread's lock
/// stack, not here, so a hash never has to move out of the way.
pub mod lock_word {
    pub const LOCKED: u32 = 1;
    /// Collections survived in the nursery.
    pub const AGE_SHIFT: u32 = 1;
    pub const AGE_MASK: u32 = 0b111 << AGE_SHIFT;
    /// The identity hash; 0 until it is first asked for.
    pub const HASH_SHIFT: u32 = 4;
    pub const HASH_MASK: u32 = ((1 << 27) - 1) << HASH_SHIFT;
    /// A thread is asleep until the lock is free. It is the sign bit, so the `lock and` that unlocks tests it.
    pub const CONTENDED: u32 = 1 << 31;
}

/// A `java.lang.Class` object (a *mirror*) ends in its class's static fields, so it records its own extent.
pub mod mirror {
    /// The [`crate::ClassWord`] of the class that it stands for.
    pub const CLASS_OFFSET: u32 = 8;
    /// Its size in bytes, a multiple of 8.
    pub const SIZE_OFFSET: u32 = 12;
    /// How many static references follow the instance fields, starting at `ClassTable::instance_size`.
    pub const STATIC_REFERENCES_OFFSET: u32 = 16;
    pub const FIRST_FIELD_OFFSET: u32 = 20;
}

/// The card of the slot at `base + n` is the byte at `base - CARD_TABLE_SIZE + (n >> CARD_SHIFT)`: see
/// [`crate::barrier`].
pub const CARD_SHIFT: u32 = 9;
pub const CARD_TABLE_SIZE: usize = 1 << (32 + REFERENCE_SHIFT - CARD_SHIFT);
pub const CARD_DIRTY: u8 = 1;
