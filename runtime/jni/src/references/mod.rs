//! What a `jobject` is: the kind of a table, an index into it, and the serial number of that use of the entry.
//!
//! It is no address, so any number can be looked up safely. The arguments of a [direct call](crate::host) are the exception.

mod locals;
mod shared;

pub use locals::{Locals, Mark};
pub use shared::{SharedReferences, Table};

/// The most entries of one table.
pub const CAPACITY: usize = 1 << 24;

/// The numbers are those of `jobjectRefType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Local = 1,
    Global = 2,
    Weak = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    pub kind: Kind,
    pub index: usize,
    pub serial: u8,
}

impl Reference {
    #[inline]
    pub fn decode(bits: u64) -> Option<Self> {
        let kind = [None, Some(Kind::Local), Some(Kind::Global), Some(Kind::Weak)][bits as usize & 3]?;
        Some(Self { kind, index: (bits >> 10) as usize, serial: (bits >> 2) as u8 })
    }

    #[inline(always)]
    pub fn encode(self) -> u64 {
        (self.index as u64) << 10 | u64::from(self.serial) << 2 | self.kind as u64
    }
}
