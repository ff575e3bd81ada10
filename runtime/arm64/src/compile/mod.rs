//! Compiles hot guest code to x86-64, a region at a time.

mod asm;
mod cache;
mod emit;
mod region;
mod usage;
mod x86;

pub use cache::{Cache, Exit};
pub use region::Planner;
pub use x86::is_supported;
