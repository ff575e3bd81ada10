//! The C API. Its header, `include/dalvik_run.h`, is generated from the declarations here.
//!
//! The header is the stable interface; nothing here is meant for Rust.
//!
//! Every function is `unsafe` on one contract: a pointer that is not null is what the header says it is.

mod classes;
mod declare;
mod errors;
mod objects;
mod pointers;
mod values;
mod vm;

/// The text of `dalvik_run.h`.
#[doc(hidden)]
pub fn header() -> String {
    let types = [pointers::types, errors::types, values::types, vm::types];
    let functions =
        [pointers::functions, errors::functions, vm::functions, classes::functions, objects::functions];
    let body: String = types.into_iter().chain(functions).map(|declare| declare()).collect();
    include_str!("header.h.in").replace("@DECLARATIONS@\n", &body)
}
