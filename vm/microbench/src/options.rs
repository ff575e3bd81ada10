//! What a user can choose about a run.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

/// The settings of a run. Each overrides the annotation that says the same.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// What follows the file on the class path, as `-cp` takes it.
    pub class_path: Vec<PathBuf>,
    /// For a plain static method, as [`read_value`](dalvik_analysis::read_value) takes them.
    pub arguments: Vec<String>,
    /// Fresh VMs for each benchmark.
    pub forks: Option<u32>,
    /// Iterations of warm-up in each fork.
    pub warmup_iterations: Option<u32>,
    /// Measured iterations in each fork.
    pub iterations: Option<u32>,
    /// The length of an iteration.
    pub iteration_time: Option<Duration>,
    /// The values of `@Param` fields, by name.
    pub parameters: BTreeMap<String, Vec<String>>,
    /// What is measured side by side with the file.
    pub rival: Option<Rival>,
}

/// What a file is compared with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Rival {
    /// Another file, with the same class path.
    File(PathBuf),
    /// Itself, with the JIT off.
    Interpreter,
}
