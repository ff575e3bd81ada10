//! What has been measured.

use std::collections::BTreeMap;
use std::fmt;

use super::plan::{Benchmark, Metric, SECOND, UNITS, Unit};
use super::statistics::Sample;
use super::{json, table};

/// All that a run has measured.
#[derive(Debug)]
pub struct Report {
    pub(crate) sides: Vec<String>,
    /// Each is one benchmark, on each side that has it.
    pub(crate) rows: Vec<Vec<Measurements>>,
    pub(crate) failures: Vec<Failure>,
}

/// A benchmark that threw, or ended its VM.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// Its name, and the values of its parameters.
    pub benchmark: String,
    /// What it did, with any stack trace.
    pub cause: String,
}

/// Of one benchmark on one side.
pub struct Measurements {
    pub(crate) side: String,
    pub(crate) benchmark: Benchmark,
    pub(crate) forks: Vec<Fork>,
}

/// What one fresh VM has measured.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fork {
    /// How many iterations its warm-up took.
    pub warmup_iterations: u32,
    /// Whether the JIT had nothing left to do after those.
    pub has_settled: bool,
    /// The measured ones.
    pub iterations: Vec<Iteration>,
}

/// What one operation cost, on average over an iteration. `{}` prints its time.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Iteration {
    /// The time that it took.
    pub nanoseconds: f64,
    /// What all threads allocated.
    pub bytes: f64,
}

/// A way to put the time of an operation.
#[derive(Clone, Copy)]
pub struct Scale {
    pub metric: Metric,
    unit: Unit,
}

impl Report {
    /// The sides of one benchmark come one after the other.
    pub fn measurements(&self) -> impl Iterator<Item = &Measurements> {
        self.rows.iter().flatten()
    }

    /// The benchmarks that have none.
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }

    /// The results, for people.
    pub fn table(&self) -> String {
        table::write(&self.rows, &self.sides)
    }

    /// The results, in the form of JMH's `-rf json`.
    pub fn json(&self) -> String {
        json::write(&self.rows, &self.sides)
    }
}

impl fmt::Display for Iteration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ns/op", table::figure(self.nanoseconds))
    }
}

impl fmt::Debug for Measurements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {:?}", self.benchmark, self.side, self.forks)
    }
}

impl Measurements {
    /// `a.b.C.method`, with the parameter types if another benchmark has that name too.
    pub fn name(&self) -> &str {
        &self.benchmark.name
    }

    /// The value of each `@Param` field.
    pub fn parameters(&self) -> &BTreeMap<String, String> {
        &self.benchmark.parameters
    }

    /// The file's name, or `JIT` or `interpreter` where those are compared.
    pub fn side(&self) -> &str {
        &self.side
    }

    /// In order, and without those that only warmed up.
    pub fn forks(&self) -> &[Fork] {
        &self.forks
    }

    /// The time of an operation, over all iterations of all forks.
    pub fn nanoseconds(&self) -> Sample {
        self.sample(|iteration| iteration.nanoseconds)
    }

    /// The same for what it allocates.
    pub fn bytes(&self) -> Sample {
        self.sample(|iteration| iteration.bytes)
    }

    pub(crate) fn sample(&self, figure: impl Fn(&Iteration) -> f64) -> Sample {
        Sample(self.forks.iter().flat_map(|fork| &fork.iterations).map(figure).collect())
    }

    /// One for each metric. Unless the benchmark has chosen a unit, a time is in `default`.
    pub(crate) fn scales(&self, default: Unit) -> impl Iterator<Item = Scale> {
        self.benchmark.metrics.iter().map(move |&metric| {
            let default = if metric == Metric::Throughput { SECOND } else { default };
            Scale { metric, unit: self.benchmark.unit.unwrap_or(default) }
        })
    }

    /// The longest unit, up to a second, of which an operation takes at least one.
    pub(crate) fn fitting_unit(&self) -> Unit {
        let mean = self.nanoseconds().mean().min(SECOND.nanoseconds as f64);
        UNITS.into_iter().rfind(|unit| unit.nanoseconds as f64 <= mean).unwrap_or(UNITS[0])
    }
}

impl Scale {
    pub fn score(self, iteration: &Iteration) -> f64 {
        let time = iteration.nanoseconds / self.unit.nanoseconds as f64;
        if self.metric == Metric::Throughput { time.recip() } else { time }
    }

    pub fn symbol(self) -> String {
        let unit = self.unit.symbol;
        if self.metric == Metric::Throughput { format!("ops/{unit}") } else { format!("{unit}/op") }
    }
}
