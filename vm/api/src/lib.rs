//! The embedding API. All that it takes from a host is checked, so it needs no `unsafe` of the host.

#![warn(missing_docs)]

mod class;
mod config;
mod deadline;
mod error;
mod field;
mod host_function;
mod host_thread;
mod interface;
mod loader;
mod method;
pub mod names;
mod object;
mod sampler;
mod thread_dump;
mod typed;
mod value;
mod vm;

pub use class::Class;
pub use config::{Config, Stream};
pub use deadline::Interrupter;
pub use error::{Error, Exception, Frame, Result};
pub use field::Field;
pub use loader::Loader;
pub use method::Method;
pub use object::Object;
pub use sampler::Sampler;
pub use thread_dump::ThreadDump;
pub use typed::{Element, JavaArguments, JavaType, TypedMethod};
pub use value::Value;
pub use vm::{Statistics, Vm};
