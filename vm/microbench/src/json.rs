//! The results, in the form of JMH's `-rf json`.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::plan::{Metric, UNITS};
use super::results::{Iteration, Measurements, Scale};

/// The release of JMH whose format this is.
const JMH_VERSION: &str = "1.37";
const PERCENTILES: [&str; 10] =
    ["0.0", "50.0", "90.0", "95.0", "99.0", "99.9", "99.99", "99.999", "99.9999", "100.0"];

/// Two sides differ in one more parameter, `side`.
pub fn write(rows: &[Vec<Measurements<'_>>], sides: &[&str]) -> String {
    let entries = rows.iter().flatten();
    let all = entries
        .flat_map(|entry| entry.scales(UNITS[0]).map(move |scale| result(entry, scale, sides.len() > 1)));
    format!("{:#}\n", Value::from_iter(all))
}

fn result(entry: &Measurements<'_>, scale: Scale, names_side: bool) -> Value {
    let (benchmark, schedule) = (&entry.benchmark, &entry.benchmark.schedule);
    let mut result = json!({
        "jmhVersion": JMH_VERSION,
        "benchmark": benchmark.name,
        "mode": if scale.metric == Metric::Throughput { "thrpt" } else { "avgt" },
        "threads": 1,
        "forks": entry.forks.len(),
        "jvm": std::env::current_exe().unwrap_or_default().to_string_lossy(),
        "jvmArgs": [],
        "jdkVersion": dalvik_classlib::jdk_version(),
        "vmName": "dalvik-run",
        "vmVersion": env!("CARGO_PKG_VERSION"),
        "warmupIterations": entry.forks.iter().map(|fork| fork.warmup_iterations).max(),
        "warmupTime": time(schedule.warmup_time),
        "warmupBatchSize": 1,
        "measurementIterations": schedule.iterations,
        "measurementTime": time(schedule.iteration_time),
        "measurementBatchSize": 1,
        "primaryMetric": metric(entry, &scale.symbol(), |iteration| scale.score(iteration)),
        "secondaryMetrics": { "gc.alloc.rate.norm": metric(entry, "B/op", |iteration| iteration.bytes) },
    });
    let mut parameters = benchmark.parameters.clone();
    parameters.extend(names_side.then(|| ("side".to_owned(), entry.side.to_owned())));
    if !parameters.is_empty() {
        result["params"] = json!(parameters);
    }
    result
}

fn metric(entry: &Measurements<'_>, unit: &str, figure: impl Fn(&Iteration) -> f64 + Copy) -> Value {
    let sample = entry.sample(figure);
    let (mean, error) = (sample.mean(), sample.error().unwrap_or(f64::NAN));
    let percentile = |percent: &str| {
        (percent.to_owned(), number(sample.percentile(percent.parse().expect("it is a number"))))
    };
    let by_fork =
        entry.forks.iter().map(|fork| Value::from_iter(fork.iterations.iter().map(figure).map(number)));
    json!({
        "score": number(mean),
        "scoreError": number(error),
        "scoreConfidence": [number(mean - error), number(mean + error)],
        "scorePercentiles": Map::from_iter(PERCENTILES.map(percentile)),
        "scoreUnit": unit,
        "rawData": Value::from_iter(by_fork),
    })
}

fn number(value: f64) -> Value {
    if value.is_finite() { value.into() } else { "NaN".into() }
}

/// In the longest unit that divides it: `200 ms`.
fn time(duration: Duration) -> String {
    let divides = |nanoseconds: u64| duration.as_nanos().is_multiple_of(nanoseconds.into());
    let unit = UNITS.into_iter().rfind(|unit| divides(unit.nanoseconds)).unwrap_or(UNITS[0]);
    format!("{} {}", duration.as_nanos() / u128::from(unit.nanoseconds), unit.symbol)
}
