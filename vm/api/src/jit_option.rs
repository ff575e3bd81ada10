//! The settings with which the JIT is watched and tested.

use dalvik_engine::Pattern;
use dalvik_engine::machine::MachineOptions;
use dalvik_jit::DumpFormat;
use dalvik_jit::x64::{Allocator, Features};

/// For [`Config::jit_option`](super::Config::jit_option). Patterns are as for [`Config::trace`](super::Config::trace),
/// and reports go to the process's standard error.
///
/// Any release may change the text of a report, and the options that are for testing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JitOption {
    /// Reports on one side of its work.
    Log(JitLog),
    /// Prints the code of each compilation.
    Dump(JitDump),
    /// Logs and dumps only the methods that match.
    Show(String),
    /// Lists compiled code in the file at [`perf_map_path`](super::perf_map_path).
    PerfMap,
    /// For testing: compiles only the methods that match.
    Only(String),
    /// For testing: never inlines the methods that match.
    NoInline(String),
    /// For testing: leaves out a pass, or a kind of code.
    Disable(JitPart),
    /// For testing: keeps every value on the stack, in place of allocating registers.
    SpillAll,
    /// For testing: uses no instruction that is newer than SSE2.
    OnlySse2,
    /// For testing: deoptimizes at random points, from this seed.
    Deoptimize(u64),
    /// For testing: the bytes of room for compiled code, up to the default of 256 MiB.
    CacheSize(usize),
    /// For testing: makes the compiler panic on the methods that match, which are then interpreted.
    Panic(String),
    /// For testing: checks the graph after each pass, and each register allocation.
    Check,
}

/// What the JIT can report on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JitLog {
    /// Each compilation.
    Compilations,
    /// The time that each pass takes.
    Passes,
    /// Each frame that leaves for the interpreter.
    Deoptimizations,
    /// Why each call is inlined, or is not.
    Inlining,
    /// Why each allocation is removed, or is not.
    ClassInlining,
}

/// A form in which the JIT prints code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JitDump {
    /// The IR after each pass, as text.
    Text,
    /// The same, for Graphviz.
    Graphviz,
    /// The same, for c1visualizer.
    Cfg,
    /// The machine code.
    #[cfg(feature = "disassembler")]
    Assembly,
}

/// A pass of the JIT, or a kind of code that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JitPart(&'static str);

impl JitPart {
    const QUICK: Self = Self("quick");
    const FULL: Self = Self("full");
    const LOOP_ENTRY: Self = Self("loop-entry");

    /// Those that can be left out.
    pub fn all() -> impl Iterator<Item = Self> {
        let passes = dalvik_jit::Options::pass_names().into_iter().map(Self);
        [Self::QUICK, Self::FULL, Self::LOOP_ENTRY].into_iter().chain(passes)
    }

    /// Such as `quick` or `simplify`.
    pub fn name(self) -> &'static str {
        self.0
    }
}

impl JitOption {
    pub(super) fn apply(self, MachineOptions { jit, runtime, .. }: &mut MachineOptions) {
        match self {
            Self::Log(JitLog::Compilations) => jit.log.compilations = true,
            Self::Log(JitLog::Passes) => (jit.log.pass_times, jit.options.measure) = (true, true),
            Self::Log(JitLog::Deoptimizations) => jit.log.deoptimizations = true,
            Self::Log(JitLog::Inlining) => jit.options.log_inlining = true,
            Self::Log(JitLog::ClassInlining) => jit.options.log_class_inlining = true,
            Self::Dump(JitDump::Text) => jit.options.dump = Some(DumpFormat::Text),
            Self::Dump(JitDump::Graphviz) => jit.options.dump = Some(DumpFormat::Graphviz),
            Self::Dump(JitDump::Cfg) => jit.options.dump = Some(DumpFormat::Cfg),
            #[cfg(feature = "disassembler")]
            Self::Dump(JitDump::Assembly) => jit.options.listing = true,
            Self::Show(pattern) => jit.log.only = Some(Pattern::new(pattern)),
            Self::PerfMap => jit.log.perf_map = true,
            Self::Only(pattern) => jit.only = Some(Pattern::new(pattern)),
            Self::NoInline(pattern) => jit.never_inline.push(Pattern::new(pattern)),
            Self::Disable(JitPart::QUICK) => jit.quick = false,
            Self::Disable(JitPart::FULL) => jit.full = false,
            Self::Disable(JitPart::LOOP_ENTRY) => jit.loop_entry = false,
            Self::Disable(JitPart(pass)) => jit.options.disabled_passes.push(pass.to_owned()),
            Self::SpillAll => jit.options.back_end.allocator = Allocator::SpillAll,
            Self::OnlySse2 => jit.options.back_end.features = Features::empty(),
            Self::Deoptimize(seed) => jit.options.forced_deoptimization = Some(seed),
            Self::CacheSize(bytes) => runtime.max_code = Some(bytes),
            Self::Panic(pattern) => jit.panic_on = Some(Pattern::new(pattern)),
            Self::Check => (jit.options.check, jit.options.back_end.check_allocation) = (true, true),
        }
    }
}
