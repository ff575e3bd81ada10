//! Libraries for Android on arm64, which run in one emulated process for each VM.
//!
//! A thread is blocked while it runs guest code, as it is in the host's. Whatever the guest does wrong ends the one call
//! with a `NativeFault`.

mod buffers;
mod embedder;
mod files;
mod invocation;
mod memory;
mod stubs;

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

pub use buffers::{allocate_buffer, free_buffer, is_expected};
use dalvik_bionic::{Config, Failure, LibraryFile, LoadError, Process, Thread, Value};
use dalvik_core::{Scope, Thrown, Throws};
use dalvik_dex::Bytes;
use dalvik_known::{self as known, Known};
use dalvik_natives::Settings;
use embedder::Embedder;
pub use invocation::run_thread;
pub use stubs::{missing_import, stub_import};

use crate::env::Env;
use crate::functions::SLOTS;
use crate::side::{Outgoing, Returned};
use crate::{Jni, Setup};

/// The least that the guest may map, however small the heap is.
const LEAST_MEMORY: usize = 256 << 20;

#[derive(Default)]
pub struct Guests {
    process: OnceLock<Result<Arc<Process>, String>>,
    /// The addresses of the table of JNI's functions, and of the `JavaVM`.
    tables: OnceLock<Option<(u64, u64)>>,
    births: invocation::Births,
    is_expected: OnceLock<bool>,
}

/// A Java thread's part in the guest.
pub struct ThreadState {
    thread: Thread,
    /// Its `JNIEnv*`.
    env: u64,
    java_vm: u64,
    /// For a thread that the guest has made, whether it has asked to be attached.
    is_attached: Cell<Option<bool>>,
    /// How many calls of guest code it has in progress.
    depth: Cell<usize>,
}

/// Whether it is one of the device's libraries, which need no file.
pub fn is_supplied(file: &str) -> bool {
    ["libandroid.so", "libc.so", "libdl.so", "liblog.so", "libm.so", "libstdc++.so", "libz.so"]
        .contains(&file)
}

fn package_name(cx: &mut Scope<'_>) -> Throws<Option<String>> {
    let name = cx.call_static(known::native_calls::PACKAGE_NAME, &[])?.object();
    Ok(name.map(|name| cx.string_to_rust(name)))
}

fn process<'s>(cx: &mut Scope<'s>) -> Throws<&'s Arc<Process>> {
    let runtime = cx.runtime();
    let slot = &Jni::of(runtime).guests.process;
    let name = if slot.get().is_none() { package_name(cx)? } else { None };
    let made = slot.get().unwrap_or_else(|| {
        let (usual, device) = (Config::default(), &runtime.extension::<Settings>().device);
        let config = Config {
            name: name.unwrap_or_else(|| usual.name.clone()),
            working_folder: std::env::current_dir().unwrap_or_else(|_| usual.working_folder.clone()),
            user_id: device.property("app.uid").and_then(|id| id.parse().ok()).unwrap_or(usual.user_id),
            memory_limit: runtime.options.max_heap.max(LEAST_MEMORY) as u64,
            tier: Setup::of(runtime).services.tier,
            ..usual
        };
        cx.blocking(|| slot.get_or_init(|| Process::new(config).map_err(|cause| cause.to_string())))
    });
    made.as_ref()
        .map_err(|cause| cx.throw_out_of_memory(&format!("cannot make room for arm64 code: {cause}")))
}

/// Copies words to the guest's heap.
fn place(thread: &Thread, words: impl Iterator<Item = u64>) -> Option<u64> {
    let bytes: Vec<_> = words.flat_map(u64::to_le_bytes).collect();
    let address = thread.allocate(bytes.len() as u64)?;
    thread.process().memory().write_bytes(address, &bytes).ok().map(|()| address)
}

impl ThreadState {
    fn of<'s>(cx: &mut Scope<'s>) -> Throws<&'s Self> {
        if let Some(state) = Env::of(cx).guest.get() {
            return Ok(state);
        }
        let thread = process(cx)?.new_thread().map_err(|cause| cx.throw_out_of_memory(&cause.to_string()))?;
        Self::adopt(cx, thread, None)
    }

    fn adopt<'s>(cx: &mut Scope<'s>, thread: Thread, is_attached: Option<bool>) -> Throws<&'s Self> {
        let env = Env::of(cx);
        let functions = |slots: std::ops::Range<usize>| {
            place(&thread, slots.map(|slot| thread.process().host_function(slot)))
        };
        let tables = env.jni().guests.tables.get_or_init(|| {
            Some((
                functions(0..SLOTS)?,
                place(&thread, functions(SLOTS..SLOTS + invocation::SLOTS).into_iter())?,
            ))
        });
        let addresses =
            tables.and_then(|(table, java_vm)| Some((place(&thread, [table].into_iter())?, java_vm)));
        let (address, java_vm) =
            addresses.ok_or_else(|| cx.throw_out_of_memory("arm64 code has used up its memory"))?;
        let (stopper, process, runtime) =
            (thread.stopper(), Arc::downgrade(thread.process()), cx.runtime().downgrade());
        cx.thread().on_termination(Arc::new(move || {
            stopper.stop();
            // The command never drops its VM, and what the guest has written to a mapped file must not be lost.
            if runtime.upgrade().is_some_and(|runtime| runtime.exit_status().is_some()) {
                process.upgrade().inspect(|process| process.shut_down());
            }
        }));
        Ok(env.guest.get_or_init(|| Self {
            thread,
            env: address,
            java_vm,
            is_attached: Cell::new(is_attached),
            depth: Cell::new(0),
        }))
    }
}

impl Drop for ThreadState {
    fn drop(&mut self) {
        // It fails only if the guest has freed it.
        let _ = self.thread.free(self.env);
    }
}

pub fn env_address(cx: &mut Scope<'_>) -> Throws<u64> {
    ThreadState::of(cx).map(|state| state.env)
}

pub fn java_vm(cx: &mut Scope<'_>) -> Throws<u64> {
    ThreadState::of(cx).map(|state| state.java_vm)
}

/// Runs guest code.
fn enter<T>(
    cx: &mut Scope<'_>,
    body: impl FnOnce(&Thread, &mut Embedder<'_>) -> Result<T, Failure>,
) -> Throws<T> {
    let (state, env) = (ThreadState::of(cx)?, Env::of(cx));
    state.thread.stopper().resume();
    cx.check_termination()?;
    let (locks, criticals) = (cx.lock_depth(), env.criticals.borrow().len());
    // SAFETY: it is used only while the thread is blocked.
    let mut embedder = unsafe { Embedder::new(cx, env, state) };
    let outer = state.depth.replace(state.depth.get() + 1);
    let outcome = cx.blocking(|| body(&state.thread, &mut embedder));
    state.depth.set(outer);
    outcome.map_err(|failure| {
        env.criticals.borrow_mut().truncate(criticals);
        cx.release_locks_above(locks);
        throw(cx, env, &failure)
    })
}

fn throw(cx: &mut Scope<'_>, env: &Env, failure: &Failure) -> Thrown {
    // Code that overlooks an exception often crashes on the null that came with it.
    let overlooked = env.take_exception(cx);
    if let Err(thrown) = cx.check_termination() {
        return thrown;
    }
    let message = failure.to_string();
    missing_import(&message).inspect(|name| cx.runtime().report_missing(name));
    cx.throw_caused(Known::NativeFault, message, overlooked)
}

pub fn call(cx: &mut Scope<'_>, address: u64, arguments: &[Outgoing]) -> Throws<Returned> {
    let values = arguments.iter().map(|&argument| match argument {
        Outgoing::General(word) => Value::Integer(word),
        Outgoing::Floating(bits) => Value::Double(f64::from_bits(bits)),
    });
    let values: smallvec::SmallVec<[_; 16]> = values.collect();
    let returned = enter(cx, |thread, embedder| thread.call(embedder, address, &values))?;
    Ok(Returned { general: returned.integer, floating: returned.double() })
}

pub struct Library(dalvik_bionic::Library);

impl Library {
    /// Loads it and what it needs, and runs their constructors.
    pub fn open(cx: &mut Scope<'_>, path: &str, bytes: &Bytes) -> Throws<Self> {
        let file = LibraryFile { path: path.to_owned(), bytes: bytes.to_vec() };
        let loaded = enter(cx, |thread, embedder| match thread.load_file(embedder, file) {
            Err(LoadError::Failed(failure)) => Err(failure),
            loaded => Ok(loaded),
        })?;
        loaded.map(Self).map_err(|cause| cx.throw_new(Known::UnsatisfiedLinkError, cause))
    }

    pub fn find(&self, cx: &mut Scope<'_>, symbol: &str) -> Throws<Option<u64>> {
        enter(cx, |thread, embedder| thread.symbol(embedder, &self.0, symbol))
    }
}
