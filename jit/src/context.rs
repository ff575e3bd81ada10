//! What the passes of one compilation share besides the graph.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use dalvik_abi::ClassWord;
use dalvik_abi::profile::header;
use rustc_hash::FxHashMap;

use crate::ir::{self, Facts, Graph, Value};
use crate::opt::{CLEAN_UP, Pass};
use crate::{Options, Program, Request, Tier, dump};

const FEWEST_RUNS_TO_PRUNE: f32 = 8.0;

/// What a compilation did, as far as the [`Options`] asked to know.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Each step in the order that it ran.
    pub times: Vec<(&'static str, Duration)>,
    /// How often each rule and transformation applied.
    pub fired: BTreeMap<&'static str, u32>,
    pub decisions: Vec<String>,
    pub dump: String,
    pub listing: String,
}

pub struct Context<'a> {
    pub program: &'a dyn Program,
    pub options: &'a Options,
    pub tier: Tier,
    /// A way that a branch has not taken in this many runs is left out.
    pub(crate) runs_to_prune: f32,
    /// The code units that have been inlined by force for the sake of each allocation, by all passes so far.
    pub(crate) spent_on_roots: RefCell<FxHashMap<Value, u32>>,
    /// Whether the builder has left a call of a method handle's linker.
    pub(crate) has_linkers: Cell<bool>,
    report: RefCell<Report>,
    wants_clean_up: Cell<bool>,
}

impl<'a> Context<'a> {
    pub fn new(program: &'a dyn Program, options: &'a Options, tier: Tier) -> Self {
        Self {
            program,
            options,
            tier,
            runs_to_prune: FEWEST_RUNS_TO_PRUNE,
            spent_on_roots: RefCell::default(),
            has_linkers: Cell::default(),
            report: RefCell::default(),
            wants_clean_up: Cell::default(),
        }
    }

    /// For compiling this method. The longer it has run, the less a few runs of a branch prove; and each time
    /// that its code is thrown away, four times as many are needed, so that it settles soon.
    pub fn for_request(program: &'a dyn Program, options: &'a Options, request: Request) -> Self {
        let counter =
            |offset| program.profile(request.method).map_or(0, |start| program.read_counter(start + offset));
        let work = counter(header::INVOCATIONS) as f32 + counter(header::BACK_EDGES) as f32;
        let runs = (work / 64.0).clamp(FEWEST_RUNS_TO_PRUNE, 8.0 * FEWEST_RUNS_TO_PRUNE);
        let runs_to_prune = runs * 4f32.powi(program.history(request.method).setbacks as i32);
        Self { runs_to_prune, ..Self::new(program, options, request.tier) }
    }

    /// Counts one use of a rule or transformation.
    #[inline]
    pub fn fired(&self, name: &'static str) {
        if self.options.measure {
            *self.report.borrow_mut().fired.entry(name).or_default() += 1;
        }
    }

    /// What a declared type says of a value. Quick code does not take the time to look the class up.
    pub fn facts_of(&self, context: ClassWord, descriptor: &[u8]) -> Facts {
        let is_wanted = self.tier == Tier::Full && matches!(descriptor, [b'L' | b'[', ..]);
        self.program.declared_facts(is_wanted.then(|| self.program.find_class(context, descriptor)).flatten())
    }

    pub fn log_decision(&self, line: String) {
        self.report.borrow_mut().decisions.push(line);
    }

    /// Has [`CLEAN_UP`] run at the next place that the list of passes has for it.
    pub fn request_clean_up(&self) {
        self.wants_clean_up.set(true);
    }

    /// Runs the passes that the options leave in, and any clean-up that they ask for.
    pub fn run_enabled(&self, passes: &[Pass], graph: &mut Graph) {
        for &pass in passes {
            if self.options.is_enabled(pass) {
                self.run(pass, graph);
            }
            if pass.cleans_up && self.wants_clean_up.get() {
                self.run_enabled(CLEAN_UP, graph);
                self.wants_clean_up.set(false);
            }
        }
    }

    /// Runs a pass, whether or not the options leave it out.
    pub fn run(&self, pass: Pass, graph: &mut Graph) {
        self.timed(pass.name, || (pass.run)(graph, self));
        self.inspect(pass.name, graph);
    }

    pub(crate) fn timed<T>(&self, name: &'static str, step: impl FnOnce() -> T) -> T {
        let start = self.options.measure.then(Instant::now);
        let result = step();
        self.report.borrow_mut().times.extend(start.map(|start| (name, start.elapsed())));
        result
    }

    /// Checks and dumps the graph that a step has left.
    pub(crate) fn inspect(&self, step: &'static str, graph: &Graph) {
        if let Some(fault) = self.options.check.then(|| ir::check(graph).err()).flatten() {
            panic!("after {step} in {}: {fault}\n{graph}", self.program.method_name(graph.method));
        }
        if let Some(format) = self.options.dump {
            dump::append(&mut self.report.borrow_mut().dump, format, step, graph, self.program);
        }
    }

    pub fn into_report(self) -> Report {
        self.report.into_inner()
    }
}
