//! The results, in the form of JMH's `-rf json`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::plan::{Metric, UNITS};
use super::results::{Iteration, Measurements, Scale};

/// The release of JMH whose format this is.
const JMH_VERSION: &str = "1.37";
const PERCENTILES: [&str; 10] =
    ["0.0", "50.0", "90.0", "95.0", "99.0", "99.9", "99.99", "99.999", "99.9999", "100.0"];

/// One benchmark on one side, in one mode.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'a> {
    benchmark: &'a str,
    forks: usize,
    jdk_version: &'a str,
    jmh_version: &'a str,
    jvm: String,
    jvm_args: [&'a str; 0],
    measurement_batch_size: u32,
    measurement_iterations: u32,
    measurement_time: String,
    mode: &'a str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    params: BTreeMap<String, String>,
    primary_metric: Scores,
    secondary_metrics: SecondaryMetrics,
    threads: u32,
    vm_name: &'a str,
    vm_version: &'a str,
    warmup_batch_size: u32,
    warmup_iterations: Option<u32>,
    warmup_time: String,
}

#[derive(Serialize)]
struct SecondaryMetrics {
    #[serde(rename = "gc.alloc.rate.norm")]
    bytes: Scores,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Scores {
    /// By fork, and then by iteration.
    raw_data: Vec<Vec<Number>>,
    score: Number,
    score_confidence: [Number; 2],
    score_error: Number,
    score_percentiles: BTreeMap<&'static str, Number>,
    score_unit: String,
}

/// One that is not finite is the string `NaN`.
struct Number(f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() { to.serialize_f64(self.0) } else { to.serialize_str("NaN") }
    }
}

/// Two sides differ in one more parameter, `side`.
pub fn write(rows: &[Vec<Measurements>], sides: &[String]) -> String {
    let in_each_mode = |measured| {
        Measurements::scales(measured, UNITS[0]).map(move |scale| entry(measured, scale, sides.len() > 1))
    };
    let all: Vec<_> = rows.iter().flatten().flat_map(in_each_mode).collect();
    serde_json::to_string_pretty(&all).expect("every key is a string") + "\n"
}

fn entry(measured: &Measurements, scale: Scale, names_side: bool) -> Entry<'_> {
    let (benchmark, schedule) = (&measured.benchmark, &measured.benchmark.schedule);
    let mut params = benchmark.parameters.clone();
    params.extend(names_side.then(|| ("side".to_owned(), measured.side.clone())));
    Entry {
        benchmark: &benchmark.name,
        forks: measured.forks.len(),
        jdk_version: dalvik_api::library_version(),
        jmh_version: JMH_VERSION,
        jvm: std::env::current_exe().unwrap_or_default().to_string_lossy().into_owned(),
        jvm_args: [],
        measurement_batch_size: 1,
        measurement_iterations: schedule.iterations,
        measurement_time: time(schedule.iteration_time),
        mode: if scale.metric == Metric::Throughput { "thrpt" } else { "avgt" },
        params,
        primary_metric: scores(measured, &scale.symbol(), |iteration| scale.score(iteration)),
        secondary_metrics: SecondaryMetrics { bytes: scores(measured, "B/op", |iteration| iteration.bytes) },
        threads: 1,
        vm_name: "dalvik-run",
        vm_version: env!("CARGO_PKG_VERSION"),
        warmup_batch_size: 1,
        warmup_iterations: measured.forks.iter().map(|fork| fork.warmup_iterations).max(),
        warmup_time: time(schedule.warmup_time),
    }
}

fn scores(measured: &Measurements, unit: &str, figure: impl Fn(&Iteration) -> f64 + Copy) -> Scores {
    let sample = measured.sample(figure);
    let (mean, error) = (sample.mean(), sample.error().unwrap_or(f64::NAN));
    let percentile = |percent: &'static str| {
        (percent, Number(sample.percentile(percent.parse().expect("it is a number"))))
    };
    let by_fork = measured.forks.iter().map(|fork| fork.iterations.iter().map(figure).map(Number).collect());
    Scores {
        raw_data: by_fork.collect(),
        score: Number(mean),
        score_confidence: [mean - error, mean + error].map(Number),
        score_error: Number(error),
        score_percentiles: PERCENTILES.map(percentile).into(),
        score_unit: unit.to_owned(),
    }
}

/// In the longest unit that divides it: `200 ms`.
fn time(duration: Duration) -> String {
    let divides = |nanoseconds: u64| duration.as_nanos().is_multiple_of(nanoseconds.into());
    let unit = UNITS.into_iter().rfind(|unit| divides(unit.nanoseconds)).unwrap_or(UNITS[0]);
    format!("{} {}", duration.as_nanos() / u128::from(unit.nanoseconds), unit.symbol)
}
