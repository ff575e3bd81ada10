//! `--stats=json`.

use std::io::Write;

use dalvik_core::Scope;
use dalvik_run::internal::Engine;

pub fn print(cx: &mut Scope<'_>) {
    let (heap, jit) = (cx.exact_heap_statistics(), Engine::of(cx.runtime()).compiler.statistics());
    let milliseconds = |time: std::time::Duration| format!("{:.3}", time.as_secs_f64() * 1000.0);
    let figures = [
        ("compiled_methods", jit.compiled_methods.to_string()),
        ("osr_compilations", jit.loop_compilations.to_string()),
        ("compile_failures", jit.failures.to_string()),
        ("declined_methods", jit.declined_methods.to_string()),
        ("deoptimizations", jit.deoptimizations.to_string()),
        ("compile_ms", milliseconds(jit.time)),
        ("allocated_bytes", heap.allocated_bytes.to_string()),
        ("gc_count", heap.collections.to_string()),
        ("gc_max_pause_ms", milliseconds(heap.max_pause)),
        ("gc_total_ms", milliseconds(heap.total_pause)),
        ("classes_loaded", cx.runtime().classes_loaded().to_string()),
    ];
    let members = figures.map(|(name, value)| format!("\"{name}\":{value}"));
    // The program's last line may have had no end.
    let _ = std::io::stderr().write_all(format!("\n{{{}}}\n", members.join(",")).as_bytes());
}
