//! What to compile, and how.

use dalvik_abi::MethodWord;

use crate::{opt, x64};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub method: MethodWord,
    /// The pc of the loop header at which the interpreter is to enter, instead of the method's start.
    pub loop_entry: Option<u32>,
    pub tier: Tier,
}

/// The two settings of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Tier {
    /// Inlines only trivial methods, prunes nothing, and goes on counting and profiling.
    Quick,
    /// Speculates on the profile, and runs every pass.
    Full,
}

#[derive(Clone, Debug)]
pub struct Options {
    /// Passes to leave out, from among [`Options::pass_names`].
    pub disabled_passes: Vec<String>,
    /// Checks the graph after each pass. On by default in debug builds.
    pub check: bool,
    /// For testing: full code deoptimizes now and then, at points chosen from this seed.
    pub forced_deoptimization: Option<u64>,
    /// Fills in [`crate::Report::times`] and [`crate::Report::fired`].
    pub measure: bool,
    /// Fills in [`crate::Report::decisions`] with what was and was not inlined, and why.
    pub log_inlining: bool,
    /// The same for the objects that were and were not removed.
    pub log_class_inlining: bool,
    /// Fills in [`crate::Report::dump`] with the graph after each pass.
    pub dump: Option<DumpFormat>,
    /// Fills in [`crate::Report::listing`] with the annotated machine code. It needs the feature `disassembler`.
    pub listing: bool,
    /// Gives the code a [`dalvik_abi::source_map::SourceMap`].
    pub source_map: bool,
    pub back_end: x64::Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DumpFormat {
    Text,
    Graphviz,
    /// The `.cfg` format of c1visualizer and IR Hydra.
    Cfg,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            disabled_passes: Vec::new(),
            check: cfg!(debug_assertions),
            forced_deoptimization: None,
            measure: false,
            log_inlining: false,
            log_class_inlining: false,
            dump: None,
            listing: false,
            source_map: false,
            back_end: x64::Options::default(),
        }
    }
}

impl Options {
    /// The passes that can be turned off, in the order that they first run.
    pub fn pass_names() -> Vec<&'static str> {
        let mut names = Vec::new();
        for pass in opt::FULL.iter().chain(opt::QUICK) {
            if !names.contains(&pass.name) {
                names.push(pass.name);
            }
        }
        names
    }

    pub fn is_enabled(&self, pass: opt::Pass) -> bool {
        !self.disabled_passes.iter().any(|name| name == pass.name)
    }
}
