//! What a user can choose about the JIT.

use dalvik_core::Method;

use crate::pattern::Pattern;

/// Whether, and when, methods are compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum JitMode {
    /// Interpret only.
    Off,
    /// Hot methods and loops compile on a background thread.
    #[default]
    On,
    /// For testing: a few calls or iterations make code hot, and the caller waits for the compiler.
    Eager,
}

#[derive(Clone, Debug)]
pub struct JitSettings {
    pub mode: JitMode,
    /// Compile only the methods that match.
    pub only: Option<Pattern>,
    /// Calls of the methods that match stay calls.
    pub never_inline: Vec<Pattern>,
    /// For testing: the compiler panics on the methods that match.
    pub panic_on: Option<Pattern>,
    /// Whether to make quick code, full code, and code that is entered at a loop.
    pub quick: bool,
    pub full: bool,
    pub loop_entry: bool,
    pub options: dalvik_jit::Options,
    pub log: JitLog,
}

/// What goes to standard error, besides the reports that [`JitSettings::options`] ask for.
#[derive(Clone, Debug, Default)]
pub struct JitLog {
    pub compilations: bool,
    pub pass_times: bool,
    pub deoptimizations: bool,
    /// Report only on the methods that match.
    pub only: Option<Pattern>,
    /// Lists the code in the file where `perf` looks for it.
    pub perf_map: bool,
}

impl Default for JitSettings {
    fn default() -> Self {
        let (mode, options, log) = Default::default();
        Self {
            mode,
            only: None,
            never_inline: Vec::new(),
            panic_on: None,
            quick: true,
            full: true,
            loop_entry: true,
            options,
            log,
        }
    }
}

/// How many calls, or back edges taken.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    pub calls: u32,
    pub edges: u32,
}

pub(super) struct Thresholds {
    pub quick: Counts,
    pub full: Counts,
    /// How often a running loop looks for compiled code to enter.
    pub edges_between_looks: u32,
}

impl JitSettings {
    pub(super) fn thresholds(&self) -> Thresholds {
        let counts = |calls, edges| Counts { calls, edges };
        match self.mode {
            JitMode::Eager => Thresholds { quick: counts(2, 8), full: counts(8, 32), edges_between_looks: 8 },
            _ => {
                Thresholds { quick: counts(200, 2000), full: counts(4000, 30_000), edges_between_looks: 1000 }
            }
        }
    }

    pub(super) fn may_compile(&self, method: &Method) -> bool {
        self.mode != JitMode::Off && self.only.as_ref().is_none_or(|pattern| pattern.matches_method(method))
    }
}

impl JitLog {
    pub(super) fn covers(&self, method: &Method) -> bool {
        self.only.as_ref().is_none_or(|pattern| pattern.matches_method(method))
    }
}
