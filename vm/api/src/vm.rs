//! A VM, from its start to its end.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use dalvik_core::{Held, OwnedGlobal, Runtime};
use dalvik_natives::Storage;
use parking_lot::Mutex;

use super::config::{self, Source};
use super::deadline::Alarms;
use super::host_thread::HostThread;
use super::interface::Implementations;
use super::{Class, Config, Error, Interrupter, Loader, Object, Result};
use dalvik_engine::Engine;
use dalvik_engine::machine;

/// A virtual machine. Any number may live side by side, and any thread may use each.
///
/// Dropping it stops its threads, with no shutdown hook run, and waits for them. Its memory is returned once
/// the handles into it are gone too; until then, what needs Java fails with [`Error::Exit`].
pub struct Vm {
    pub(super) shared: Arc<Shared>,
    /// Whether dropping this ends the VM.
    pub(super) is_owner: bool,
}

/// What every handle holds, so that none outlives the metadata that it points at.
pub struct Shared {
    pub(super) application: Held<dalvik_core::Loader>,
    pub(super) hosts: Mutex<Vec<Weak<HostThread>>>,
    /// The id of the thread that built the VM.
    main_thread: u64,
    pub(super) alarms: Arc<Alarms>,
    /// How often an [`Interrupter`] has been used.
    pub(super) interrupts: AtomicU64,
    pub(super) implementations: Implementations,
    /// The roots of dropped objects. Only a thread that is in the VM can release them.
    pub(super) dropped: Mutex<Vec<OwnedGlobal>>,
    pub(super) has_dropped: AtomicBool,
    pub(super) runtime: Arc<Runtime>,
}

/// What a VM has done so far.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Statistics {
    /// Compilations of whole methods.
    pub compiled_methods: u64,
    /// Compilations for entry into a running loop.
    pub osr_compilations: u64,
    /// Compilations that have been asked for, and have not ended.
    pub pending_compilations: u64,
    /// Compilations that went wrong, and left their method to the interpreter.
    pub compile_failures: u64,
    /// Methods that a documented rule leaves to the interpreter.
    pub declined_methods: u64,
    /// How often a compiled frame has left for the interpreter.
    pub deoptimizations: u64,
    /// The time that the compiler has taken.
    pub compile_time: Duration,
    /// The size of all objects ever allocated.
    pub allocated_bytes: u64,
    /// Garbage collections of either kind.
    pub gc_count: u64,
    /// The longest of them.
    pub gc_max_pause: Duration,
    /// All of them together.
    pub gc_time: Duration,
    /// Classes and interfaces, the library's included.
    pub classes_loaded: u64,
}

impl Vm {
    /// Starts a VM. To Java, the calling thread is the main thread.
    pub fn new(config: Config) -> Result<Self> {
        let Config { mut options, opened: mut inputs, sources, streams } = config;
        inputs.extend(config::open(sources)?.into_iter().map(Arc::new));
        let paths: Vec<_> = inputs.iter().map(|input| input.origin().as_str()).collect();
        options.library.properties.insert(0, ("java.class.path".to_owned(), paths.join(":")));
        let (runtime, application, main_thread) =
            machine::boot(options, inputs, streams).map_err(|cause| Error::System(cause.to_string()))?;
        let shared = Arc::new(Shared {
            application,
            hosts: Mutex::default(),
            main_thread: main_thread.thread().id,
            alarms: Arc::default(),
            interrupts: AtomicU64::new(0),
            implementations: Implementations::default(),
            dropped: Mutex::default(),
            has_dropped: AtomicBool::new(false),
            runtime,
        });
        shared.adopt_this_thread(main_thread);
        Ok(Self { shared, is_owner: true })
    }

    /// The loader of the class path.
    pub fn loader(&self) -> Loader {
        self.shared.loader(&self.shared.application)
    }

    /// A class of the library or the class path: see [`Loader::class`]. If the property
    /// `java.system.class.loader` names a loader, that is the one asked.
    pub fn class(&self, name: &str) -> Result<Class> {
        let named = dalvik_natives::named_system_loader(&self.shared.runtime);
        self.shared.loader(named.unwrap_or(&self.shared.application)).class(name)
    }

    /// Opens a file or folder as a plug-in, in a loader of its own whose parent is [`Self::loader`].
    pub fn load(&self, path: impl Into<PathBuf>) -> Result<Loader> {
        self.loader().child(Source::Path(path.into()))
    }

    /// As [`Self::load`], from the contents of a file. Messages call it `name`.
    pub fn load_bytes(&self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<Loader> {
        self.loader().child(Source::Bytes { name: name.to_owned(), bytes: bytes.into() })
    }

    /// A new `String`.
    pub fn string(&self, text: &str) -> Result<Object> {
        self.shared.enter(|cx| Ok(cx.new_string(text).and_then(|string| self.shared.object(cx, string))?))
    }

    /// A new `String` of any UTF-16 units, lone surrogates included.
    pub fn string_from_utf16(&self, units: &[u16]) -> Result<Object> {
        self.shared.enter(|cx| {
            Ok(cx.new_string_from_utf16(units).and_then(|string| self.shared.object(cx, string))?)
        })
    }

    /// A new array of a primitive type.
    pub fn array<T: super::Element>(&self, elements: &[T]) -> Result<Object> {
        self.shared
            .enter(|cx| Ok(T::new_array(cx, elements).and_then(|array| self.shared.object(cx, array))?))
    }

    /// Runs `body`, and stops the Java that it calls on this thread once `limit` has passed.
    ///
    /// The call that is stopped, and each later one in `body`, fails with [`Error::Timeout`]. Java cannot catch
    /// that, and runs no `finally` block; its monitors are released, and the VM stays usable.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use dalvik_api::{Config, Error, Vm};
    /// let vm = Vm::new(Config::new())?;
    /// let sleep = vm.class("java.lang.Thread")?.method("sleep(long)")?.typed::<(i64,), ()>()?;
    /// let slept = vm.timeout(Duration::from_millis(10), || sleep.call((60_000,)));
    /// assert!(matches!(slept, Err(Error::Timeout)));
    /// sleep.call((1,))?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn timeout<T>(&self, limit: Duration, body: impl FnOnce() -> Result<T>) -> Result<T> {
        let _alarm = self.shared.set_alarm(limit)?;
        body()
    }

    /// A handle with which another thread can stop the calls in progress.
    pub fn interrupter(&self) -> Interrupter {
        Interrupter(Arc::downgrade(&self.shared))
    }

    /// Runs the `main` of `class` as `java` does: prints an uncaught exception, waits for the threads that are
    /// not daemons, and runs the shutdown hooks. Returns the exit status. That is the end of the VM's Java,
    /// even if it fails with [`Error::Timeout`] or [`Error::Interrupted`].
    ///
    /// Only the thread that built the VM may call this.
    pub fn run_main(&self, class: &Class, arguments: &[String]) -> Result<i32> {
        self.shared.check_owns(&class.shared)?;
        let main = dalvik_natives::MainMethod::of(&class.class)
            .map_err(|lack| Error::NotFound(format!("{} {lack}", class.name())))?;
        let interrupts = || self.shared.interrupts.load(Ordering::SeqCst);
        let earlier_interrupts = interrupts();
        self.shared.enter(|cx| {
            // Any other is a daemon, and would wait for the main thread to end.
            if cx.thread().id != self.shared.main_thread {
                return Err(
                    Error::Mismatch("only the thread that built the VM can run a main".to_owned()).into()
                );
            }
            let status = dalvik_natives::run_main(cx, main, arguments);
            match cx.thread().is_terminating() {
                true if self.shared.alarms.has_expired(cx.thread()) => Err(Error::Timeout.into()),
                true if interrupts() != earlier_interrupts => Err(Error::Interrupted.into()),
                _ => Ok(status),
            }
        })
    }

    /// Ends the VM's Java from any thread, as `Runtime.halt` would. Calls then fail with [`Error::Exit`].
    pub fn halt(&self, status: i32) {
        self.shared.runtime.halt(status);
        Storage::discard(&self.shared.runtime);
    }

    /// Writes what the VM has learned to its [cache](Config::cache_folder), if it has one, as dropping it does. It works after
    /// the VM has halted. A cache that cannot be written stays as it is.
    pub fn save_cache(&self) {
        self.shared.save_cache();
    }

    /// What the VM has done so far. It pauses every thread for a moment, and works after the VM has halted.
    pub fn statistics(&self) -> Statistics {
        let runtime = &self.shared.runtime;
        let heap = self.shared.enter_even_if_halted(|cx| cx.exact_heap_statistics());
        let (heap, jit) =
            (heap.unwrap_or_else(|_| runtime.heap.statistics()), Engine::of(runtime).compiler.statistics());
        Statistics {
            compiled_methods: jit.compiled_methods,
            osr_compilations: jit.loop_compilations,
            pending_compilations: Engine::of(runtime).compiler.pending_requests() as u64,
            compile_failures: jit.failures,
            declined_methods: jit.declined_methods,
            deoptimizations: jit.deoptimizations,
            compile_time: jit.time,
            allocated_bytes: heap.allocated_bytes,
            gc_count: heap.collections,
            gc_max_pause: heap.max_pause,
            gc_time: heap.total_pause,
            classes_loaded: runtime.classes_loaded() as u64,
        }
    }
}

impl Shared {
    /// Fails unless a handle that holds `other` belongs to this VM.
    #[inline]
    pub(super) fn check_owns(&self, other: &Self) -> Result<()> {
        if std::ptr::eq(self, other) {
            Ok(())
        } else {
            Err(Error::Mismatch("the handle belongs to another VM".to_owned()))
        }
    }

    fn save_cache(&self) {
        self.runtime.warmup.save();
    }

    /// Waits until nothing runs in the halted VM, and lets go of all that keeps it alive but its handles.
    fn take_apart(&self) {
        self.detach_host_threads();
        self.alarms.stop();
        self.runtime.threads.join_all();
        self.runtime.warmup.stop();
        self.save_cache();
        // SAFETY: the VM has halted, so no host thread can enter again, and its own threads have ended.
        unsafe { Engine::of(&self.runtime).hooks.clear() };
        self.implementations.clear();
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        if !self.is_owner {
            return;
        }
        self.halt(0);
        if self.shared.is_in_host_function() {
            // This thread is one of those to wait for. If no other can be had, the VM's memory stays.
            let shared = Arc::clone(&self.shared);
            let _ = std::thread::Builder::new().spawn(move || shared.take_apart());
        } else {
            self.shared.take_apart();
        }
    }
}

impl std::fmt::Debug for Vm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Vm").finish_non_exhaustive()
    }
}
