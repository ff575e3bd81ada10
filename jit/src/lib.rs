//! The optimizing compiler: DEX to SSA, through the passes, to x86-64.
//!
//! It knows the running program only through [`Program`], so every pass runs on a few lines of text.

pub mod ir;
mod program;

pub use program::{CallSite, ClassInfo, Failures, FieldInfo, Hints, MethodInfo, Program};
