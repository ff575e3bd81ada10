//! The optimizing compiler: DEX to SSA, through the passes, to x86-64.
//!
//! It knows the running program only through [`Program`], so every pass runs on a few lines of text.

pub mod builder;
mod context;
mod dump;
pub mod intrinsics;
pub mod ir;
mod kernels;
pub mod opt;
mod options;
mod pipeline;
mod profile;
mod program;
mod regalloc;
#[cfg(test)]
mod testing;
pub mod x64;

pub use context::{Context, Report};
pub use options::{DumpFormat, Options, Request, Tier};
pub use pipeline::{Compiled, Declined, compile, optimize};
pub use program::{Body, CallSite, ClassInfo, Failures, FieldInfo, Hints, History, MethodInfo, Program};
