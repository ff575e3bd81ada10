//! Class inlining.

pub mod boxes;
