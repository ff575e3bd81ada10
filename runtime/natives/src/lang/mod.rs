//! `java.lang` and `java.lang.ref`.

mod array_copy;
mod assertions;
mod class;
mod emoji;
mod fixed_bytes;
mod module;
mod null_pointer;
mod numbers;
mod object;
pub(crate) mod reference;
mod runtime;
pub(crate) mod stack_trace;
mod string;
mod system;
pub(crate) mod thread;

pub(crate) use class::{descriptor_for_name, load_by_name};
pub use runtime::processors;
pub(crate) use system::wall_clock;

crate::glue::natives![
    mod object, class, system, string, thread, numbers, null_pointer, stack_trace, runtime, reference, assertions, module,
    emoji, fixed_bytes, array_copy
];
