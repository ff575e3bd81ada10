//! The VM's side of the JIT: what to compile and when, the compiler thread, and what its code depends on.

mod assumptions;
mod handles;
mod hindsight;
mod log;
mod policy;
mod program;
mod settings;
mod unloading;
mod worker;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use dalvik_abi::MethodWord;
use dalvik_core::{Loader, Method, Scope, Unheld};
pub use log::perf_map_path;
use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;
pub use settings::{JitLog, JitMode, JitSettings};

pub struct Compiler {
    settings: Arc<JitSettings>,
    /// For comparing settings within one VM.
    settings_by_loader: RwLock<FxHashMap<Unheld<Loader>, Arc<JitSettings>>>,
    /// Locks are taken in the order of these three fields, and none is held across a safepoint.
    assumptions: Mutex<assumptions::Assumptions>,
    methods: Mutex<FxHashMap<MethodWord, policy::MethodState>>,
    queue: Mutex<worker::Queue>,
    statistics: Mutex<JitStatistics>,
    keeps_source_maps: AtomicBool,
}

#[derive(Clone, Debug, Default)]
pub struct JitStatistics {
    /// Compilations of whole methods, in either setting.
    pub compiled_methods: u64,
    pub loop_compilations: u64,
    /// Compilations that panicked, or for whose code no memory could be mapped.
    pub failures: u64,
    /// Methods that a documented rule leaves to the interpreter.
    pub declined_methods: u64,
    pub deoptimizations: u64,
    pub time: Duration,
    /// How often each rule and transformation applied, where the settings ask to measure that.
    pub fired: BTreeMap<&'static str, u64>,
}

impl Compiler {
    pub fn new(settings: JitSettings) -> Self {
        Self {
            settings: Arc::new(settings),
            settings_by_loader: RwLock::default(),
            assumptions: Mutex::default(),
            methods: Mutex::default(),
            queue: Mutex::default(),
            statistics: Mutex::default(),
            keeps_source_maps: AtomicBool::new(false),
        }
    }

    #[inline]
    pub(crate) fn is_profiling(&self) -> bool {
        self.settings.mode != JitMode::Off
    }

    /// Gives the methods of `loader`, none of which has run, settings of their own. The VM's JIT must be on.
    pub fn configure(&self, loader: &Loader, settings: JitSettings) {
        assert!(self.is_profiling());
        // SAFETY: `before_unloading` takes it out of the table.
        self.settings_by_loader.write().insert(unsafe { Unheld::new(loader) }, Arc::new(settings));
    }

    /// Gives all code a source map from now on, which means compiling again what there is.
    pub fn keep_source_maps(&self, cx: &mut Scope<'_>) {
        if !self.keeps_source_maps.swap(true, Ordering::SeqCst) {
            self.discard_all_code(cx);
        }
    }

    fn settings_for(&self, method: &Method) -> Arc<JitSettings> {
        Arc::clone(self.settings_by_loader.read().get(method.class().loader()).unwrap_or(&self.settings))
    }

    pub fn statistics(&self) -> JitStatistics {
        self.statistics.lock().clone()
    }
}
