//! The embedding API. All that it takes from a host is checked, so it needs no `unsafe` of the host.

#![warn(missing_docs)]

mod class;
mod config;
mod deadline;
mod error;
mod field;
mod host_function;
mod host_thread;
mod inside;
mod interface;
mod jit_option;
mod loader;
mod method;
mod object;
mod process;
mod sampler;
mod thread_dump;
mod typed;
mod value;
mod vm;

pub use class::Class;
pub use config::{Config, Stream};
pub use dalvik_engine::{JitMode, perf_map_path};
pub use deadline::Interrupter;
pub use error::{Error, Exception, Frame, Result};
pub use field::Field;
pub use jit_option::{JitDump, JitLog, JitOption, JitPart};
pub use loader::Loader;
pub use method::Method;
pub use object::Object;
pub use process::{
    BROKEN_STATUS, disarm_write_signals, library_modules, library_version, licenses, make_java_home,
    make_storage_parent, user_cache_folder,
};
pub use sampler::Sampler;
pub use thread_dump::ThreadDump;
pub use typed::{Element, JavaArguments, JavaType, TypedMethod};
pub use value::Value;
pub use vm::{Statistics, Vm};
