//! The Java Native Interface, for libraries of this [`host`] and for emulated arm64 ones, its guests.
//!
//! JNI's [`functions`] are written once, over a [`side::Side`] that stands for the native code's memory.
//! `docs/internals/jni.md` has the design.

mod access;
mod archives;
mod binding;
mod call;
mod env;
mod functions;
mod guest;
pub mod host;
mod ids;
mod libraries;
mod loans;
mod natives;
mod references;
mod side;

use std::io::Write;
use std::sync::{Arc, OnceLock};

pub use binding::{Binding, link};
use dalvik_abi::Storage;
use dalvik_core::{Method, Runtime, Scope, Value};
use dalvik_natives::Settings;
pub use dalvik_natives::foreign::Exit;
pub use guest::{missing_import, stub_import};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use crate::references::SharedReferences;
use crate::side::Machine;

/// What a host chooses about native libraries.
#[derive(Clone, Default)]
pub struct Options {
    /// `-Xcheck:jni`
    pub is_strict: bool,
    /// Ends the process when the VM halts, once it has run code of this machine, which cannot be stopped.
    pub exit: Option<Exit>,
}

impl std::fmt::Debug for Options {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Options").field("is_strict", &self.is_strict).finish_non_exhaustive()
    }
}

/// Prints what `--trace` asks for.
pub trait Tracer: Send + Sync {
    fn matches(&self, name: &str) -> bool;
    fn matches_method(&self, method: &Method) -> bool;
    fn show(&self, cx: &Scope<'_>, value: Value<'_>, kind: Storage) -> String;
    fn print(&self, line: &str, thread: u64);
}

/// What the engine does for this crate.
pub struct Services {
    /// Where compiled code is to enter a method that is bound to a function of the host's, if not in the general way.
    pub direct_entrypoint: fn(&Method) -> Option<usize>,
    pub tracer: Option<Arc<dyn Tracer>>,
    /// Whether guest code is to be compiled when it is hot, at once, or never.
    pub tier: Tier,
}

pub use dalvik_arm64::Tier;

struct Setup {
    options: Options,
    services: Services,
}

/// Must come before a VM runs any Java.
pub fn install(runtime: &Runtime, options: Options, services: Services) {
    runtime.extension_or(|| Setup { options, services });
}

/// One VM's state. It is made when a program first looks for native code.
struct Jni {
    is_strict: bool,
    is_sandboxed: bool,
    tracer: Option<Arc<dyn Tracer>>,
    libraries: libraries::Libraries,
    /// The copies of strings and arrays that checked code has yet to release.
    loans: Mutex<FxHashSet<(Machine, u64)>>,
    host: OnceLock<host::Presence>,
    guests: guest::Guests,
}

impl Jni {
    fn of(runtime: &Runtime) -> &Self {
        runtime.extension_or(|| {
            let setup = Setup::of(runtime);
            Self {
                is_strict: setup.options.is_strict,
                is_sandboxed: runtime.extension::<Settings>().sandbox,
                tracer: setup.services.tracer.clone(),
                libraries: Default::default(),
                loans: Mutex::default(),
                host: OnceLock::new(),
                guests: Default::default(),
            }
        })
    }
}

impl Setup {
    fn of(runtime: &Runtime) -> &Self {
        runtime.extension_or(|| unreachable!("the engine installs it at boot"))
    }
}

fn shared_references(runtime: &Runtime) -> &SharedReferences {
    runtime.set_foreign_roots()
}

/// Prints a complaint about native code, and the Java that led to it.
fn complain(cx: &Scope<'_>, complaint: std::fmt::Arguments<'_>) {
    const MOST_FRAMES: usize = 1024;
    let frames = cx.java_frames().filter(|frame| !frame.method.is_hidden()).take(MOST_FRAMES);
    let frames: String = frames.map(|frame| format!("\tat {}\n", frame.method)).collect();
    let _ = dalvik_core::without_write_signals(|| write!(std::io::stderr(), "{complaint}\n{frames}"));
}
