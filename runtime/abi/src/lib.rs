//! The layouts and conventions that compiled code and the runtime share.
//!
//! The compiler, the collector and the runtime each depend on this crate and not on one another.
//!
//! A VM reserves one range of addresses. Everything in it is named by a 32-bit distance from its *base*,
//! which compiled code keeps in a register:
//!
//! ```text
//!   base - CARD_TABLE_SIZE   base                        base + METADATA_SIZE
//!   | card table             | class tables, method      | objects …
//!   |                        | cells and profiles        |
//! ```

#![deny(unsafe_code)]

pub mod barrier;
pub mod calls;
mod check;
pub mod class;
pub mod code;
pub mod object;
mod primitive;
pub mod profile;
pub mod source_map;
pub mod thread;

pub use check::RuntimeCheck;
pub use primitive::{PRIMITIVES, Primitive};

/// Bytes after the base that hold metadata. It never moves, and a signed 32-bit displacement reaches it.
pub const METADATA_SIZE: usize = 1 << 30;

/// A class: the distance in bytes from the base to its [`class::ClassTable`]. A multiple of 8, never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct ClassWord(pub u32);

/// A method: the distance in bytes from the base to its [`calls::MethodCell`]. Never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct MethodWord(pub u32);

/// How a value is stored in a field or an array element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Storage {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Float,
    Long,
    Double,
    Reference,
}

impl Storage {
    /// The storage for a type descriptor that starts with `letter`; `None` for `V` and for a stray letter.
    pub const fn from_descriptor(letter: u8) -> Option<Self> {
        Some(match letter {
            b'Z' => Self::Boolean,
            b'B' => Self::Byte,
            b'C' => Self::Char,
            b'S' => Self::Short,
            b'I' => Self::Int,
            b'F' => Self::Float,
            b'J' => Self::Long,
            b'D' => Self::Double,
            b'L' | b'[' => Self::Reference,
            _ => return None,
        })
    }

    pub const fn log2_size(self) -> u32 {
        match self {
            Self::Boolean | Self::Byte => 0,
            Self::Char | Self::Short => 1,
            Self::Int | Self::Float | Self::Reference => 2,
            Self::Long | Self::Double => 3,
        }
    }

    pub const fn size(self) -> u32 {
        1 << self.log2_size()
    }

    /// Whether the value takes a pair of DEX registers.
    #[inline]
    pub const fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }

    pub const fn is_floating(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }
}
