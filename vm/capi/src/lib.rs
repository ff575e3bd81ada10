//! The C API. Its header, `include/dalvik_run.h`, is what cbindgen makes of the declarations here.
//! It does not see through type aliases, so the signatures have none.
//!
//! The header is the stable interface; nothing here is meant for Rust.
//!
//! Every function is `unsafe` on one contract: a pointer that is not null is what the header says it is.

mod classes;
mod errors;
/// cbindgen:ignore
mod jni;
mod objects;
mod pointers;
mod values;
mod vm;
