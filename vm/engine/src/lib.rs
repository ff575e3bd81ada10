//! What runs Java: the interpreter, the choice of what to compile, and the crossings to and from compiled code.

mod allowance;
mod bridge;
mod cache;
mod causes;
mod engine;
pub mod hooks;
pub mod inside;
mod interpreter;
mod library;
pub mod machine;
pub mod names;
mod pattern;
mod tiering;
mod trace;

pub use causes::with_causes;
pub use dalvik_jni::{missing_import, stub_import};
pub use engine::Engine;
pub use pattern::{Pattern, qualified_name};
pub use tiering::{Compiler, JitLog, JitMode, JitSettings, JitStatistics, perf_map_path};
