//! `--stats=json`.

use std::io::Write;
use std::time::Duration;

use dalvik_run::Statistics;
use serde::Serialize;
use serde_json::value::RawValue;

#[derive(Serialize)]
struct Figures {
    compiled_methods: u64,
    osr_compilations: u64,
    compile_failures: u64,
    declined_methods: u64,
    deoptimizations: u64,
    compile_ms: Box<RawValue>,
    allocated_bytes: u64,
    gc_count: u64,
    gc_max_pause_ms: Box<RawValue>,
    gc_total_ms: Box<RawValue>,
    classes_loaded: u64,
}

/// Always with three decimals.
fn milliseconds(time: Duration) -> Box<RawValue> {
    RawValue::from_string(format!("{:.3}", time.as_secs_f64() * 1000.0)).expect("it is a number")
}

pub fn print(statistics: &Statistics) {
    let figures = Figures {
        compiled_methods: statistics.compiled_methods,
        osr_compilations: statistics.osr_compilations,
        compile_failures: statistics.compile_failures,
        declined_methods: statistics.declined_methods,
        deoptimizations: statistics.deoptimizations,
        compile_ms: milliseconds(statistics.compile_time),
        allocated_bytes: statistics.allocated_bytes,
        gc_count: statistics.gc_count,
        gc_max_pause_ms: milliseconds(statistics.gc_max_pause),
        gc_total_ms: milliseconds(statistics.gc_time),
        classes_loaded: statistics.classes_loaded,
    };
    let json = serde_json::to_string(&figures).expect("every key is a string");
    // The program's last line may have had no end.
    let _ = std::io::stderr().write_all(format!("\n{json}\n").as_bytes());
}
