//! A Dalvik VM with an optimizing JIT, for running DEX on Linux.

mod bridge;
mod compiler;
mod engine;
mod interpreter;
mod machine;
mod pattern;

/// For this project's command line, tests and fuzzer. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::compiler::{Compiler, JitLog, JitMode, JitSettings, JitStatistics};
    pub use crate::engine::Engine;
    pub use crate::machine::{Machine, MachineOptions, StartError, describe_thrown};
    pub use crate::pattern::{Pattern, qualified_name};
}
