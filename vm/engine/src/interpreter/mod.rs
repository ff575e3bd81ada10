//! The interpreter: one `match` over fixed-size instructions, decoded once and quickened once linked.
//!
//! A call between interpreted methods pushes a frame on the side stack and stays in the same loop. Only a
//! call into another tier nests on the native stack.

mod activation;
mod call;
mod decode;
mod link;
mod opcode;
mod overflow;
pub(crate) mod profile;
mod run;
mod slow;
mod unwind;

pub(crate) use activation::Activation;
pub(crate) use call::{argument_area, call_past_hook, call_plainly, call_with_placed_arguments};
pub(crate) use decode::decode;
pub(crate) use run::run;
