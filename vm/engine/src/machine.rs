//! A booted VM, and its main thread.

use std::path::PathBuf;
use std::sync::Arc;

use dalvik_android::framework::Framework;
use dalvik_core::thread::Attachment;
use dalvik_core::{Handle, Held, Loader, Runtime, Scope, Thrown};
use dalvik_dex::input::Input;
use dalvik_jni::{Services, Tier};
use dalvik_known as known;
use dalvik_natives::{Settings, StandardStreams};

use crate::allowance;
use crate::engine::Engine;
use crate::library::Embedded;
use crate::pattern::Pattern;
use crate::tiering::{Compiler, JitMode, JitSettings};

/// Holds more than 10,000 small frames even if each is in another tier than its caller.
const DEFAULT_STACK_SIZE: usize = 8 << 20;

#[derive(Clone, Debug)]
pub struct MachineOptions {
    pub runtime: dalvik_core::Options,
    pub library: Settings,
    pub jit: JitSettings,
    pub jni: dalvik_jni::Options,
    /// The methods whose calls are printed.
    pub traced: Option<Pattern>,
    pub cache_folder: Option<PathBuf>,
    /// Whether to give a device's answers. With none, that depends on what the class path was made for.
    pub android: Option<bool>,
}

impl Default for MachineOptions {
    fn default() -> Self {
        let mut runtime = dalvik_core::Options {
            max_heap: default_heap_size(),
            initial_heap: None,
            stack_size: DEFAULT_STACK_SIZE,
            max_code: None,
            address_room: allowance::addresses(),
            exit_on_full_heap: false,
            gc_threads: None,
            gc_stress: false,
            verbose_gc: false,
            verbose_class: false,
            android: false,
            cache: None,
        };
        runtime.max_heap = runtime.within_room(runtime.max_heap, 4);
        runtime.stack_size = runtime.within_room(runtime.stack_size, 512).max(1 << 20);
        Self {
            runtime,
            library: Settings::default(),
            jit: JitSettings::default(),
            jni: Default::default(),
            traced: None,
            cache_folder: None,
            android: None,
        }
    }
}

impl MachineOptions {
    /// Lets the heap have that share of the memory.
    pub fn set_heap_share(&mut self, share: f64) {
        let size = ((allowance::memory() as f64 * share) as usize).min(dalvik_heap::LARGEST_HEAP);
        self.runtime.max_heap = self.runtime.within_room(size, 4);
    }
}

/// As on HotSpot: a quarter of the memory, or half if there is little.
fn default_heap_size() -> usize {
    let memory = allowance::memory();
    (memory / 4).max((memory / 2).min(128 << 20)).min(dalvik_heap::LARGEST_HEAP)
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Heap(#[from] dalvik_heap::HeapError),
    #[error("cannot start the main thread: {0}")]
    Thread(#[from] std::io::Error),
    #[error("the class library failed to start: {0}")]
    Library(String),
    #[error(transparent)]
    Grant(#[from] dalvik_natives::GrantError),
}

/// Boots a VM. Returns it, its system class loader, and Java's main thread, which any OS thread may enter.
pub fn boot(
    mut options: MachineOptions,
    class_path: Vec<Arc<Input>>,
    streams: StandardStreams,
) -> Result<(Arc<Runtime>, Held<Loader>, Attachment), StartError> {
    let services = Services {
        direct_entrypoint: crate::bridge::native_entrypoint,
        tracer: options.traced.clone().map(|pattern| Arc::new(pattern) as _),
        tier: match options.jit.mode {
            JitMode::Off => Tier::Interpreter,
            JitMode::On => Tier::Adaptive,
            JitMode::Eager => Tier::Eager,
        },
    };
    let engine =
        Engine { compiler: Compiler::new(options.jit), hooks: Default::default(), traced: options.traced };
    let cache_folder = options.cache_folder.filter(|_| !options.library.sandbox);
    options.runtime.cache = cache_folder.and_then(|folder| crate::cache::place(&folder, &class_path));
    let is_device =
        options.android.unwrap_or_else(|| class_path.iter().any(|input| input.kind().is_for_android()));
    options.runtime.android = is_device;
    let framework = Framework { is_device, class_path: class_path.clone() };
    let runtime = Runtime::new(options.runtime, Box::new(engine), Box::new(Embedded), Box::new(framework))?;
    streams.install(&runtime);
    dalvik_jni::install(&runtime, options.jni, services);
    let given = class_path.iter().filter(|input| !input.is_named_by_manifest());
    dalvik_natives::confine(&runtime, &mut options.library, given.filter_map(|input| input.path()))?;
    let (application, mut main_thread) = (runtime.new_loader(), runtime.attach(None)?);
    let booted = main_thread.enter(|cx| {
        let booted = dalvik_natives::boot(cx, options.library, application);
        let added = booted.and_then(|()| {
            class_path.into_iter().try_for_each(|input| cx.or_throw(cx.add_to_path(application, input)))
        });
        added
            .and_then(|()| dalvik_natives::install_system_loader(cx))
            .map_err(|thrown| describe_thrown(cx, thrown))
    });
    booted.inspect_err(|_| runtime.halt(1)).map_err(StartError::Library)?;
    let application = runtime.hold(application);
    Ok((runtime, application, main_thread))
}

/// A VM with none of the public API's checks, for the fuzzer. Dropping it halts the VM.
pub struct Machine {
    pub runtime: Arc<Runtime>,
    /// The system class loader.
    pub application: Held<Loader>,
    main_thread: Attachment,
}

impl Machine {
    pub fn boot(options: MachineOptions, class_path: Vec<Input>) -> Result<Self, StartError> {
        let class_path = class_path.into_iter().map(Arc::new).collect();
        let (runtime, application, main_thread) = boot(options, class_path, StandardStreams::default())?;
        Ok(Self { runtime, application, main_thread })
    }

    pub fn enter<R>(&mut self, body: impl FnOnce(&mut Scope<'_>) -> R + Send) -> R {
        self.main_thread.enter(body)
    }

    pub fn compiler(&self) -> &Compiler {
        &Engine::of(&self.runtime).compiler
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.runtime.halt(0);
    }
}

/// Takes the pending exception, and words it with its causes. It runs no Java, so it works at any time.
pub fn describe_thrown(cx: &mut Scope<'_>, thrown: Thrown) -> String {
    let Ok(exception) = cx.catch(thrown) else { return "the VM has halted".to_owned() };
    let cause_of = |&exception: &Handle<'_>| {
        cx.object_field(exception, known::throwable::CAUSE)
            .filter(|&cause| cx.get(cause) != cx.get(exception))
    };
    let describe = |exception| match cx.object_field(exception, known::throwable::DETAIL_MESSAGE) {
        Some(message) => format!("{}: {}", cx.class_of(exception), cx.string_to_rust(message)),
        None => cx.class_of(exception).to_string(),
    };
    // Causes can form a cycle.
    std::iter::successors(Some(exception), cause_of)
        .take(8)
        .map(describe)
        .collect::<Vec<_>>()
        .join("; caused by ")
}
