//! `jdk.internal.misc` and its neighbours.

mod security;
mod signal;
mod unsafe_classes;
mod unsafe_memory;
mod vm;

crate::glue::natives![mod unsafe_memory, unsafe_classes, vm, security, signal];
