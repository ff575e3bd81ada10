//! The DEX format.
#![forbid(unsafe_code)]

mod access;
mod bytes;
pub mod code;
pub mod descriptor;
pub mod disassemble;
pub mod flow;
pub mod input;
pub mod model;
pub mod mutf8;
pub mod read;
pub mod verify;
pub mod write;

pub use access::AccessFlags;
pub use bytes::{Bytes, Origin};
pub use read::{DexError, DexFile};

/// Where this crate's sources were when it was built. What a build script makes with it is cached under their hash.
pub const SOURCE_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
