//! The Java sources of the `android.*` classes, which the class library's build script compiles into the library.
//!
//! They have a crate to themselves so that a change to Android's Rust does not rebuild the library.

/// The root of the sources' packages.
pub const SOURCE_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/java");
