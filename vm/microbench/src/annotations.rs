//! Reads JMH's annotations. They come straight from the DEX file, so JMH itself need not be there.

use std::time::Duration;

use dalvik_api::{Class, Field, Method};
use dalvik_dex::model::{Annotation, EncodedAnnotation, Value};
use dalvik_engine::inside::{InsideClass, InsideField, InsideMethod};

use super::Options;
use super::plan::{Level, Metric, SECOND, Schedule, UNITS, Unit};

const PACKAGE: &str = "Lorg/openjdk/jmh/annotations/";

const FORKS: u32 = 3;
const WARMUP_TIME: Duration = Duration::from_millis(100);
const ITERATIONS: u32 = 5;
const ITERATION_TIME: Duration = Duration::from_millis(200);

/// Each annotation that has an effect, and those of its elements that have.
const HONOURED: [(&str, &[&str]); 11] = [
    ("Benchmark", &[]),
    ("BenchmarkMode", &["value"]),
    ("Fork", &["value", "warmups"]),
    ("Measurement", &["iterations", "time", "timeUnit"]),
    ("OperationsPerInvocation", &["value"]),
    ("OutputTimeUnit", &["value"]),
    ("Param", &["value"]),
    ("Setup", &["value"]),
    ("State", &["value"]),
    ("TearDown", &["value"]),
    ("Warmup", &["iterations", "time", "timeUnit"]),
];

const METRICS: [(&str, Metric); 2] =
    [("AverageTime", Metric::AverageTime), ("Throughput", Metric::Throughput)];

/// JMH's annotations by their simple names. Where two say the same, the first counts.
pub struct Annotations(Vec<(String, EncodedAnnotation)>);

impl Annotations {
    fn of(all: impl IntoIterator<Item = Annotation>) -> Self {
        let named = |Annotation { value, .. }| {
            let name = value.descriptor.to_string().strip_prefix(PACKAGE)?.strip_suffix(';')?.to_owned();
            Some((name, value))
        };
        Self(all.into_iter().filter_map(named).collect())
    }

    pub fn of_method(method: &Method) -> Self {
        Self::of(method.runtime_method().annotations())
    }

    pub fn of_field(field: &Field) -> Self {
        Self::of(field.runtime_field().annotations())
    }

    /// With those of its superclasses.
    pub fn of_class(class: &Class) -> Self {
        Self::of(lineage(class).flat_map(|class| class.runtime_class().annotations()))
    }

    pub fn or(mut self, outer: Self) -> Self {
        self.0.extend(outer.0);
        self
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(found, _)| found == name)
    }

    /// The values of an element, which may be an array.
    fn values(&self, name: &str, element: &str) -> &[Value] {
        let mut named = self.0.iter().filter(|(found, _)| found == name);
        match named.find_map(|(_, annotation)| annotation.element(element)) {
            Some(Value::Array(values)) => values,
            other => other.map_or(&[], std::slice::from_ref),
        }
    }

    /// JMH writes -1 for a count that is not given.
    fn count(&self, name: &str, element: &str) -> Option<u32> {
        if let [Value::Int(count)] = self.values(name, element) { u32::try_from(*count).ok() } else { None }
    }

    /// Strings, or the names of enum constants.
    pub fn words(&self, name: &str, element: &str) -> Vec<String> {
        let word = |value: &Value| match value {
            Value::String(text) => Some(text.to_string()),
            Value::Enum(constant) => Some(constant.name.to_string()),
            _ => None,
        };
        self.values(name, element).iter().filter_map(word).collect()
    }

    pub fn unit(&self, name: &str, element: &str) -> Option<Unit> {
        let constant = self.words(name, element).pop()?;
        UNITS.into_iter().find(|unit| unit.constant == constant)
    }

    fn time(&self, name: &str) -> Option<Duration> {
        let unit = self.unit(name, "timeUnit").unwrap_or(SECOND);
        Some(Duration::from_nanos(unit.nanoseconds) * self.count(name, "time")?)
    }

    pub fn level(&self, name: &str) -> Level {
        match self.words(name, "value").pop().as_deref() {
            Some("Iteration") => Level::Iteration,
            Some("Invocation") => Level::Invocation,
            _ => Level::Trial,
        }
    }

    pub fn schedule(&self, options: &Options) -> Schedule {
        Schedule {
            forks: options.forks.or(self.count("Fork", "value")).unwrap_or(FORKS).max(1),
            warmup_forks: self.count("Fork", "warmups").unwrap_or(0),
            warmup_iterations: options.warmup_iterations.or(self.count("Warmup", "iterations")),
            warmup_time: options.iteration_time.or(self.time("Warmup")).unwrap_or(WARMUP_TIME),
            iterations: options
                .iterations
                .or(self.count("Measurement", "iterations"))
                .unwrap_or(ITERATIONS)
                .max(1),
            iteration_time: options.iteration_time.or(self.time("Measurement")).unwrap_or(ITERATION_TIME),
        }
    }

    pub fn operations_per_call(&self) -> u32 {
        self.count("OperationsPerInvocation", "value").unwrap_or(1).max(1)
    }

    pub fn metrics(&self) -> Vec<Metric> {
        let modes = self.words("BenchmarkMode", "value");
        let wanted =
            METRICS.iter().filter(|(name, _)| modes.iter().any(|mode| mode == name || mode == "All"));
        let wanted: Vec<_> = wanted.map(|&(_, metric)| metric).collect();
        if wanted.is_empty() { vec![Metric::AverageTime] } else { wanted }
    }

    /// The annotations, elements and modes that have no effect.
    pub fn ignored(&self) -> Vec<String> {
        let mut ignored = Vec::new();
        for (name, annotation) in &self.0 {
            let Some((_, honoured)) = HONOURED.iter().find(|(known, _)| known == name) else {
                ignored.push(format!("@{name}"));
                continue;
            };
            let others = annotation
                .elements
                .iter()
                .filter(|(element, _)| !honoured.iter().any(|known| element == known));
            ignored.extend(others.map(|(element, _)| format!("{element} of @{name}")));
        }
        for mode in self
            .words("BenchmarkMode", "value")
            .iter()
            .filter(|mode| METRICS.iter().all(|(name, _)| name != mode))
        {
            let mode = if mode == "All" { "SampleTime and SingleShotTime" } else { mode };
            ignored.push(format!("{mode} of @BenchmarkMode"));
        }
        ignored
    }
}

/// The class, and its superclasses below `Object`.
pub fn lineage(class: &Class) -> impl Iterator<Item = Class> {
    std::iter::successors(Some(class.clone()), Class::superclass).filter(|class| class.superclass().is_some())
}
