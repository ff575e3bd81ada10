//! `java.lang.reflect`, and what it needs of `Class`.

mod annotations;
mod array;
pub(crate) mod boxing;
mod calls;
mod exposure;
mod members;
mod metadata;
mod nesting;

pub(crate) use calls::{allocate, callers, is_caller_sensitive};
pub(crate) use members::{field_modifiers, field_of, method_modifiers, method_of};

crate::glue::natives![mod calls, array, exposure, members, nesting, annotations];
