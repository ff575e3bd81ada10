//! The crossings between Rust and compiled code, in both directions, and deoptimization.

mod deoptimize;
mod direct;
mod enter;
mod exit;
mod native;
mod runtime_calls;
mod stubs;

pub(crate) use direct::direct_entrypoint;
pub(crate) use enter::{call_compiled, call_compiled_plainly, enter_loop};
pub(crate) use native::native_entrypoint;
pub(crate) use stubs::{hooked_entrypoint, stubs};
