//! The process in which Android's arm64 libraries run: a linker, the system's libraries, and a kernel beneath them.
//!
//! A [`Process`] is the guest's memory and what is loaded in it. Each of the embedder's threads that calls the guest
//! has a [`Thread`], and passes a [`Host`], through which alone the guest reaches the world. Whatever the guest does
//! wrong ends that one call with a [`Failure`]. See `docs/internals/bionic.md`.

#![forbid(unsafe_code)]

mod arguments;
mod failure;
mod guest;
mod heap;
mod host;
mod imports;
mod kernel;
mod libandroid;
mod libc;
mod liblog;
mod libm;
mod libz;
mod linker;
mod process;
mod space;
mod thread;
mod wait;

pub use arguments::{Arguments, Returned, Value};
pub use dalvik_arm64::{Fault, Memory, Tier};
pub use failure::{Crash, Failure, Place};
pub use host::{Change, Host, LibraryFile, StandardStream, Zone};
pub use imports::supplied_functions;
pub use linker::{Library, LoadError, Malformed};
pub use process::{Config, Process};
pub use rustix::fs::{Mode, OFlags, Timestamps};
pub use rustix::io::Errno;
pub use thread::{Stopper, Thread};
