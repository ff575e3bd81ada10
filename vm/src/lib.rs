//! A Dalvik VM with an optimizing JIT, for running DEX on Linux.
//!
//! A [`Vm`] is built from a [`Config`]. It finds a [`Class`], which has [`Method`]s and [`Field`]s. A method
//! is called with dynamic [`Value`]s, or checked once and then called as a [`TypedMethod`]:
//!
//! ```
//! use dalvik_run::{Config, Vm};
//!
//! let vm = Vm::new(Config::new())?;
//! let parse = vm.class("java.lang.Integer")?.method("parseInt(java.lang.String,int)")?;
//! let parse = parse.typed::<(String, i32), i32>()?;
//! assert_eq!(parse.call(("ff".into(), 16))?, 255);
//!
//! let error = parse.call(("zz".into(), 16)).unwrap_err();
//! assert_eq!(error.exception().unwrap().class_name(), "java.lang.NumberFormatException");
//! # Ok::<(), dalvik_run::Error>(())
//! ```
//!
//! Every handle is cheap to clone, may be used on any thread, and survives garbage collection.
//!
//! Only what these pages show is stable. Hidden items, and the other `dalvik-*` crates, serve this project's
//! own tools, and may change in any release.

pub use dalvik_api::{
    Class, Config, Element, Error, Exception, Field, Frame, Interrupter, JavaArguments, JavaType, Loader,
    Method, Object, Result, Sampler, Statistics, Stream, ThreadDump, TypedMethod, Value, Vm,
};
pub use dalvik_engine::JitMode;

/// For this project's command line. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use dalvik_api::names::{all_classes, descriptor_for, suggestion};
    pub use dalvik_engine::machine::MachineOptions;
    pub use dalvik_engine::{Engine, JitLog, JitMode, JitSettings, Pattern, perf_map_path, qualified_name};
}
