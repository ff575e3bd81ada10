//! A thread's Java frames.
//!
//! Interpreter frames lie on a side stack, and compiled frames on the native one. Whenever compiled code
//! calls into Rust, an [`ExitRecord`] goes on the side stack, so that one chain leads to every frame:
//!
//! ```text
//!   side stack:    bottom ← frame ← frame ← exit record ← frame ← top
//!                                               │
//!   native stack:        … interpreter, compiled frame, compiled frame, stub, interpreter
//! ```

mod cascade;
mod crash;
mod decoded;
mod frame;
mod interrupted;
mod recent;
mod sample;
mod shown;
mod trace;
mod walk;

pub(crate) use cascade::Cascade;
pub use decoded::{DecodedCode, DecodedInstruction, Instructions};
pub use frame::{ExitRecord, InterpreterFrame, SavedRegisters, SideStack};
pub use interrupted::Interruption;
pub(crate) use recent::Recent;
pub(crate) use trace::Maker;
pub use walk::{CompiledFrame, CompiledFrames, JavaFrame, PhysicalFrame};
