//! Translates class files to DEX.
//!
//! ```text
//!   bytes ─ class_file ─► stack code in blocks ─ rewrite, desugar ─► code ─► dalvik_dex::model ─► bytes
//! ```
//!
//! One class is translated at a time, and no other class is looked at.

#![forbid(unsafe_code)]

mod class_file;
mod code;
mod desugar;
mod error;
mod lower;
mod rewrite;
mod stack_code;

pub use class_file::{ClassFile, Method, Service, Summary, module_services, summarize};
pub use error::{Error, Fault};

/// Where this crate's sources were when it was built. What a build script makes with it is cached under their hash.
pub const SOURCE_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// The DEX file that holds the class and the classes made for its lambdas.
pub fn translate(class_file: &[u8]) -> Result<Vec<u8>, Error> {
    Ok(dalvik_dex::write::write_file(&ClassFile::parse(class_file)?.lower()?)?)
}
