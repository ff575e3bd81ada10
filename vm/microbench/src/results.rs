//! What has been measured.

use super::plan::{Benchmark, Metric, SECOND, UNITS, Unit};
use super::statistics::Sample;

/// Of one benchmark on one side.
pub struct Measurements<'a> {
    pub side: &'a str,
    pub benchmark: Benchmark,
    pub forks: Vec<Fork>,
}

pub struct Fork {
    pub warmup_iterations: u32,
    pub has_settled: bool,
    pub iterations: Vec<Iteration>,
}

/// Both are for one operation.
pub struct Iteration {
    pub nanoseconds: f64,
    pub bytes: f64,
}

/// A way to put the time of an operation.
#[derive(Clone, Copy)]
pub struct Scale {
    pub metric: Metric,
    unit: Unit,
}

impl<'a> Measurements<'a> {
    pub fn new(side: &'a str, benchmark: Benchmark) -> Self {
        Self { side, benchmark, forks: Vec::new() }
    }

    pub fn sample(&self, figure: impl Fn(&Iteration) -> f64) -> Sample {
        Sample(self.forks.iter().flat_map(|fork| &fork.iterations).map(figure).collect())
    }

    /// One for each metric. Unless the benchmark has chosen a unit, a time is in `default`.
    pub fn scales(&self, default: Unit) -> impl Iterator<Item = Scale> {
        self.benchmark.metrics.iter().map(move |&metric| {
            let default = if metric == Metric::Throughput { SECOND } else { default };
            Scale { metric, unit: self.benchmark.unit.unwrap_or(default) }
        })
    }

    /// The longest unit, up to a second, of which an operation takes at least one.
    pub fn fitting_unit(&self) -> Unit {
        let mean = self.sample(|iteration| iteration.nanoseconds).mean().min(SECOND.nanoseconds as f64);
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
