//! The DEX format.
#![forbid(unsafe_code)]

mod access;
pub mod code;
pub mod descriptor;
pub mod model;
pub mod mutf8;

pub use access::AccessFlags;
