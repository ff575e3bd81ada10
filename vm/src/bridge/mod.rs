//! The crossings between Rust and compiled code, in both directions, and deoptimization.

mod deoptimize;
mod enter;
mod exit;
mod hooked;
mod runtime_calls;
mod stubs;

pub(crate) use enter::{call_compiled, enter_loop};
pub(crate) use hooked::{HookEntry, enter_hook, hooked_entrypoint};
pub(crate) use stubs::stubs;
