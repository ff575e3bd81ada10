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
//! [`analysis`] looks into apps, and [`microbench`] measures methods. The `dalvik-run` command is built on these
//! pages alone, so a host can do whatever it does.
//!
//! Only what these pages show is stable. The other `dalvik-*` crates may change in any release.

#[doc(inline)]
pub use dalvik_analysis as analysis;
pub use dalvik_api::*;
#[doc(inline)]
pub use dalvik_microbench as microbench;
