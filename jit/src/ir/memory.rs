//! Accesses to memory, and which of them may touch the same bytes.

use dalvik_abi::{ClassWord, Storage};

/// Where a load, a store or an atomic operation goes. The address inputs come first, and are listed here.
/// No access checks anything: its inputs are the results of the checks that make it safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// `(object)`. `holder` declares the field. The object of a static field is the holder's mirror.
    Field { holder: ClassWord, offset: u32 },
    /// `(array, int index)`, with the index not negative.
    Element,
    /// `(byte array, int index in bytes)`: a view of a `byte[]` as wider elements, perhaps unaligned.
    Bytes,
    /// `(object, long offset in bytes)`, with the object not null: any field or element, as `Unsafe` sees it.
    Raw,
    /// The same, where the object is a `byte[]`.
    RawBytes,
    /// `(long address)`, outside the heap.
    Absolute,
    /// `(int class word)`: a part of a `ClassTable`, or of any metadata at that distance from the base.
    Metadata { offset: u32 },
}

impl Place {
    pub fn address_inputs(self) -> usize {
        match self {
            Self::Field { .. } | Self::Absolute | Self::Metadata { .. } => 1,
            Self::Element | Self::Bytes | Self::Raw | Self::RawBytes => 2,
        }
    }
}

named_enum! {
    pub enum Semantics {
        Plain = "plain",
        /// Never changes once the object has been constructed, so calls do not disturb it.
        Immutable = "immutable",
        /// Plain, but never changes once it is not zero, and nor do the elements of an array that it holds.
        Stable = "stable",
        /// An acquiring load or a releasing store: the compiler moves nothing across it; x86-64 needs no more.
        Ordered = "ordered",
        /// Ordered, and a store is followed by a full fence.
        Volatile = "volatile",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub place: Place,
    /// A load extends narrow storage to an `int` (`Boolean` with zeros), and a store truncates.
    pub storage: Storage,
    pub semantics: Semantics,
}

impl Access {
    pub fn plain(place: Place, storage: Storage) -> Self {
        Self { place, storage, semantics: Semantics::Plain }
    }

    pub fn element(storage: Storage) -> Self {
        Self::plain(Place::Element, storage)
    }

    /// A part of a class table that never changes.
    pub fn metadata(offset: i32, storage: Storage) -> Self {
        Self { place: Place::Metadata { offset: offset as u32 }, storage, semantics: Semantics::Immutable }
    }

    pub fn is_ordered(self) -> bool {
        matches!(self.semantics, Semantics::Ordered | Semantics::Volatile)
    }

    /// The memory that holds the accessed bytes.
    pub fn memory(self) -> Memory {
        match self.place {
            Place::Field { holder, offset } => Memory::Field { holder, offset },
            Place::Element => Memory::Elements(self.storage),
            Place::Bytes | Place::RawBytes => Memory::Elements(Storage::Byte),
            Place::Absolute => Memory::OffHeap,
            Place::Raw | Place::Metadata { .. } => Memory::Any,
        }
    }
}

/// A set of memory locations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    Nothing,
    /// One field, of any object.
    Field {
        holder: ClassWord,
        offset: u32,
    },
    /// The elements of all arrays of one kind.
    Elements(Storage),
    /// The elements of all arrays.
    AllElements,
    /// What direct buffers and `Unsafe` have outside the heap.
    OffHeap,
    Any,
}

impl Memory {
    pub fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Nothing, _) | (_, Self::Nothing) => false,
            (Self::Any, _) | (_, Self::Any) => true,
            (Self::AllElements, Self::Elements(_)) | (Self::Elements(_), Self::AllElements) => true,
            _ => self == other,
        }
    }
}

/// What an operation does besides computing its result. Whatever orders memory reads and writes all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    pub reads: Memory,
    pub writes: Memory,
}

impl Effects {
    pub const NONE: Self = Self { reads: Memory::Nothing, writes: Memory::Nothing };
    pub const ALL: Self = Self { reads: Memory::Any, writes: Memory::Any };
}
