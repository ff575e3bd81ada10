//! `java.lang.reflect`, and what it needs of `Class`.

mod annotations;
mod array;
pub(crate) mod boxing;
pub(crate) mod calls;
mod exposure;
pub(crate) mod members;
mod metadata;
mod nesting;

pub(crate) use calls::{allocate, callers, is_caller_sensitive};
pub(crate) use members::{field_modifiers, field_of, method_modifiers, method_of};

crate::glue::natives![mod calls, array, exposure, members, nesting, annotations];
