//! One VM's shared state.

use std::any::{Any, TypeId};
use std::cell::LazyCell;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::sync::{Arc, OnceLock, Weak};
use std::time::{Duration, Instant};

use dalvik_heap::{Heap, HeapConfig, HeapError};
use dalvik_warmup::{CachePlace, Warmup};

use crate::class::known::KnownClasses;
use crate::class::method_words::MethodWords;
use crate::code::{CodeCache, InstalledCode};
use crate::group::Groups;
use crate::link::{BootLibrary, LinkPolicy, Loaders};
use crate::monitor::WaitTable;
use crate::object::intern::InternTable;
use crate::pools::PoolHistory;
use crate::roots::Globals;
use crate::thread::Threads;
use crate::{Base, Class, Global, Method, Scope, Throws, Unheld};

#[derive(Clone, Debug)]
pub struct Options {
    pub max_heap: usize,
    pub initial_heap: Option<usize>,
    /// Bytes of stack for a thread that does not ask for a size.
    pub stack_size: usize,
    /// Bytes of compiled code, if fewer than the 256 MiB that there is room for.
    pub max_code: Option<usize>,
    /// How many addresses the process may still take, if that is limited.
    pub address_room: Option<usize>,
    /// A full heap halts the VM, in place of an `OutOfMemoryError`.
    pub exit_on_full_heap: bool,
    /// The most threads that work on a collection, if not one for each core.
    pub gc_threads: Option<std::num::NonZeroUsize>,
    pub gc_stress: bool,
    pub verbose_gc: bool,
    pub verbose_class: bool,
    /// Looks like a device: there is a `Context`, and missing framework supertypes have stand-ins.
    pub android: bool,
    pub cache: Option<CachePlace>,
}

impl Options {
    /// `wanted` bytes of addresses, unless that is more than one in `share` of those that the process has left.
    pub fn within_room(&self, wanted: usize, share: usize) -> usize {
        self.address_room.map_or(wanted, |room| wanted.min(room / share))
    }

    pub(crate) fn code_size(&self) -> usize {
        self.within_room(256 << 20, 32).min(self.max_code.unwrap_or(usize::MAX))
    }
}

/// The addresses of the machine code through which compiled code reaches the engine.
#[derive(Clone, Copy, Debug)]
pub struct Stubs {
    pub interpreter: usize,
    pub runtime_call: usize,
    /// Stands in for the return address into an invalidated frame.
    pub deoptimize_on_return: usize,
}

/// What runs Java code.
pub trait Engine: Any + Send + Sync {
    fn stubs(&self) -> Stubs;

    /// Calls `method`, with no virtual dispatch or class initialization, and returns the bits of its result.
    ///
    /// # Safety
    /// `arguments` are DEX registers that fit the method's signature, and hold no stale reference.
    unsafe fn invoke(&self, cx: &mut Scope<'_>, method: &Method, arguments: &[u32]) -> Throws<u64>;

    /// `class` is about to be initialized. It has no instance yet.
    fn class_initializing(&self, cx: &mut Scope<'_>, class: &Class);

    /// Some groups are [unloading](crate::Group::is_unloading). The engine must forget their classes and
    /// retire `dead_code`, which names them.
    ///
    /// # Safety
    /// The world is stopped, and those groups are freed next.
    unsafe fn classes_unloading(&self, runtime: &Runtime, dead_code: &[Arc<InstalledCode>]);

    /// `invokeBasic` now runs another method for this method handle, or for those of this `LambdaForm`; or this
    /// call site has another target.
    fn handle_entry_changed(&self, cx: &mut Scope<'_>, changed: crate::Handle<'_>);

    /// No code may rely on the value of `field` from here on: see [`Scope::expose_field`].
    fn field_exposed(&self, cx: &mut Scope<'_>, field: &crate::Field);

    /// A collection has left references to enqueue. This runs inside an allocation, so it may not run Java.
    fn references_pending(&self, cx: &mut Scope<'_>);

    /// How long compiling has taken so far, unless the engine only interprets.
    fn compile_time(&self) -> Option<Duration> {
        None
    }
}

/// Tells a VM from every other that the process has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VmId(u32);

pub struct Runtime {
    pub options: Options,
    pub threads: Threads,
    pub code: CodeCache,
    pub warmup: Warmup,
    pub started: Instant,
    /// These start as the options say, and a program may change them.
    pub verbose_gc: AtomicBool,
    pub verbose_class: AtomicBool,
    pub(crate) engine: Box<dyn Engine>,
    pub(crate) stubs: Stubs,
    pub(crate) library: Box<dyn BootLibrary>,
    pub(crate) policy: Arc<dyn LinkPolicy>,
    pub(crate) loaders: Loaders,
    pub(crate) known: KnownClasses,
    pub(crate) method_words: MethodWords,
    pub(crate) globals: Globals,
    /// Those of groups and of compiled code, which a full collection visits only if their owner is in use.
    pub(crate) dependent_globals: Globals,
    pub(crate) interned: InternTable,
    pub(crate) waiters: WaitTable,
    /// The head of a list of `Reference` objects, linked by `discovered`. A root.
    pub(crate) pending_references: AtomicU32,
    /// Thrown when there is no room for a new one.
    pub(crate) spare_out_of_memory: OnceLock<Global>,
    pub(crate) classes_loaded: AtomicUsize,
    pub(crate) classes_unloaded: AtomicUsize,
    pub(crate) pool_history: PoolHistory,
    pub(crate) this: Weak<Runtime>,
    pub(crate) id: VmId,
    exit_status: OnceLock<i32>,
    extensions: OnceLock<Box<Extension>>,
    // Dropped last, since everything above may point into these.
    pub(crate) groups: Groups,

    pub heap: Heap,
}

/// An entry of a list that only grows, so that threads read it without writing to anything that they share.
struct Extension {
    id: TypeId,
    value: Unheld<dyn Any + Send + Sync>,
    next: OnceLock<Box<Extension>>,
}

impl Runtime {
    pub fn new(
        options: Options,
        engine: Box<dyn Engine>,
        library: Box<dyn BootLibrary>,
        policy: Box<dyn LinkPolicy>,
    ) -> Result<Arc<Self>, HeapError> {
        let heap = Heap::new(HeapConfig {
            max_size: options.max_heap,
            initial_size: options.initial_heap,
            stress: options.gc_stress,
            address_room: options.address_room,
            threads: options.gc_threads,
        })?;
        let method_words = MethodWords::new(heap.metadata_size())?;
        static VMS_MADE: AtomicU32 = AtomicU32::new(0);
        let id = VmId(VMS_MADE.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
        let (groups, policy) = (Groups::new(id), Arc::from(policy));
        Ok(Arc::new_cyclic(|this| Self {
            started: Instant::now(),
            verbose_gc: options.verbose_gc.into(),
            verbose_class: options.verbose_class.into(),
            warmup: Warmup::new(options.cache.clone()),
            options,
            threads: Threads::default(),
            code: CodeCache::default(),
            stubs: engine.stubs(),
            engine,
            loaders: Loaders::new(&groups.permanent, &*library, Arc::clone(&policy)),
            library,
            policy,
            known: KnownClasses::default(),
            method_words,
            globals: Globals::default(),
            dependent_globals: Globals::default(),
            interned: InternTable::default(),
            waiters: WaitTable::default(),
            pending_references: AtomicU32::new(0),
            spare_out_of_memory: OnceLock::new(),
            classes_loaded: AtomicUsize::new(0),
            classes_unloaded: AtomicUsize::new(0),
            pool_history: PoolHistory::default(),
            this: this.clone(),
            id,
            exit_status: OnceLock::new(),
            extensions: OnceLock::new(),
            groups,
            heap,
        }))
    }

    #[inline]
    pub fn base(&self) -> Base {
        Base::new(self.heap.base())
    }

    pub fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    pub fn classes_loaded(&self) -> usize {
        self.classes_loaded.load(std::sync::atomic::Ordering::Relaxed)
    }

    pub fn classes_unloaded(&self) -> usize {
        self.classes_unloaded.load(std::sync::atomic::Ordering::Relaxed)
    }

    /// This VM's value of a type that another crate defines, made by `create` on first use.
    pub fn extension_or<T: Any + Send + Sync>(&self, create: impl FnOnce() -> T) -> &T {
        let (id, created) = (TypeId::of::<T>(), LazyCell::new(|| self.groups.permanent.keep(create())));
        let mut link = &self.extensions;
        loop {
            let entry = link.get().unwrap_or_else(|| {
                // `create` may ask for other extensions, so it must not run while a link is being set.
                let value: &T = *created;
                // SAFETY: the permanent group outlasts the list.
                let value = unsafe { Unheld::<dyn Any + Send + Sync>::new(value) };
                link.get_or_init(|| Box::new(Extension { id, value, next: OnceLock::new() }))
            });
            if entry.id == id {
                return entry.value.downcast_ref().expect("the ids are equal");
            }
            link = &entry.next;
        }
    }

    pub fn extension<T: Any + Send + Sync + Default>(&self) -> &T {
        self.extension_or(T::default)
    }

    /// Ends the program: every thread unwinds, running no handler. The first status given stays.
    pub fn halt(&self, status: i32) {
        self.exit_status.get_or_init(|| status);
        self.threads.terminate_all();
    }

    /// The status given to [`Self::halt`], if that was called.
    pub fn exit_status(&self) -> Option<i32> {
        self.exit_status.get().copied()
    }
}
