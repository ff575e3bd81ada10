//! Classes and linking, objects, threads, monitors, exceptions and stacks.
//!
//! A [`Runtime`] is one VM. A thread that is attached to it works through a [`Scope`], and Java code is run
//! by the runtime's [`Engine`], so this crate knows neither the interpreter nor the compiler.
//!
//! A reference to a class, member or loader lasts as long as the handle, scope or class that it was found
//! through, since its [`Group`] may be unloaded afterwards. To store one, [hold](Runtime::hold) it.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod arena;
mod breakdown;
mod call;
pub mod class;
pub mod code;
mod collect;
pub mod exception;
pub mod foreign;
mod group;
pub mod link;
mod mapped_file;
mod metadata;
mod monitor;
pub mod object;
pub mod pools;
mod roots;
mod runtime;
mod scope;
mod signal;
pub mod stack;
#[cfg(test)]
mod tests;
pub mod thread;
mod write_signals;

pub use breakdown::{BROKEN_STATUS, panic_message};
pub use class::{Class, Field, Method};
pub use exception::{Thrown, Throws};
pub use group::{Group, Held, InGroup, Unheld};
pub use link::Loader;
pub use mapped_file::MappedFile;
pub use metadata::Base;
pub use object::{Ref, Value};
pub use roots::{Global, OwnedGlobal};
pub use runtime::{Engine, Options, Runtime, Stubs};
pub use scope::{Arguments, Handle, Scope};
pub use write_signals::{disarm_write_signals, without_write_signals};

/// Prints a line of `-verbose`. Unlike `println!`, it does not panic if standard output is a closed pipe.
fn report(line: std::fmt::Arguments<'_>) {
    use std::io::Write;
    let _ = without_write_signals(|| writeln!(std::io::stdout(), "{line}"));
}
