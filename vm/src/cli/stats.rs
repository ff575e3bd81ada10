//! `--stats=json`.

use std::io::Write;
use std::time::Duration;

use dalvik_run::Statistics;

pub fn print(statistics: &Statistics) {
    let milliseconds = |time: Duration| format!("{:.3}", time.as_secs_f64() * 1000.0);
    let figures = [
        ("compiled_methods", statistics.compiled_methods.to_string()),
        ("osr_compilations", statistics.osr_compilations.to_string()),
        ("compile_failures", statistics.compile_failures.to_string()),
        ("declined_methods", statistics.declined_methods.to_string()),
        ("deoptimizations", statistics.deoptimizations.to_string()),
        ("compile_ms", milliseconds(statistics.compile_time)),
        ("allocated_bytes", statistics.allocated_bytes.to_string()),
        ("gc_count", statistics.gc_count.to_string()),
        ("gc_max_pause_ms", milliseconds(statistics.gc_max_pause)),
        ("gc_total_ms", milliseconds(statistics.gc_time)),
        ("classes_loaded", statistics.classes_loaded.to_string()),
    ];
    let members = figures.map(|(name, value)| format!("\"{name}\":{value}"));
    // The program's last line may have had no end.
    let _ = std::io::stderr().write_all(format!("\n{{{}}}\n", members.join(",")).as_bytes());
}
