//! Reports on compilation, for people and for `perf`.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::Write as _;
use std::time::Duration;

use dalvik_abi::code::Failure;
use dalvik_core::Method;
use dalvik_core::stack::CompiledFrame;
use dalvik_jit::{Options, Report, Request, Tier};

use super::worker::Outcome;
use super::{JitLog, JitSettings};
use crate::pattern::qualified_name;

/// The compiler's options, less the reports if `method` is not among those to report on.
pub(super) fn options_for<'a>(settings: &'a JitSettings, method: &Method) -> Cow<'a, Options> {
    if settings.log.covers(method) {
        return Cow::Borrowed(&settings.options);
    }
    Cow::Owned(Options {
        log_inlining: false,
        log_class_inlining: false,
        dump: None,
        listing: false,
        ..settings.options.clone()
    })
}

/// A closed standard error must not stop the compiler.
fn write(text: &str) {
    let _ = dalvik_core::without_write_signals(|| std::io::stderr().write_all(text.as_bytes()));
}

/// The file in which `perf` looks for this process's compiled code.
pub fn perf_map_path() -> std::path::PathBuf {
    format!("/tmp/perf-{}.map", std::process::id()).into()
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn title(method: &Method, request: Request) -> String {
    let setting = match (request.tier, request.loop_entry) {
        (_, Some(pc)) => format!("loop at {pc:#x}"),
        (Tier::Quick, None) => "quick".to_owned(),
        (Tier::Full, None) => "full".to_owned(),
    };
    format!("{} ({setting})", qualified_name(method))
}

pub(super) fn compilation(
    settings: &JitSettings,
    method: &Method,
    request: Request,
    outcome: &Outcome,
    time: Duration,
    report: &Report,
) {
    let log = &settings.log;
    if let (true, &Outcome::Installed { start, size }) = (log.perf_map, outcome) {
        let map = std::fs::File::options().create(true).append(true).open(perf_map_path());
        if let Err(cause) = map.and_then(|mut map| {
            map.write_all(format!("{start:x} {size:x} {}\n", title(method, request)).as_bytes())
        }) {
            write(&format!("[jit] cannot write the map for perf: {cause}\n"));
        }
    }
    let is_failure = matches!(outcome, Outcome::Failed(_));
    if !(is_failure || log.covers(method)) {
        return;
    }
    let mut text = String::new();
    if log.compilations || log.pass_times || is_failure || !report.decisions.is_empty() {
        let ending = match outcome {
            Outcome::Installed { size, .. } => format!("{size} bytes in {:.2} ms", milliseconds(time)),
            Outcome::Stale => "dropped, as the program changed meanwhile".to_owned(),
            Outcome::Declined(reason) => format!("left to the interpreter: {reason}"),
            Outcome::Failed(cause) => format!("failed, and left to the interpreter: {cause}"),
        };
        let _ = writeln!(text, "[jit] {}: {ending}", title(method, request));
    }
    for (pass, time) in report.times.iter().filter(|_| log.pass_times) {
        let _ = writeln!(text, "[jit]   {:8.3} ms  {pass}", milliseconds(*time));
    }
    for decision in &report.decisions {
        let _ = writeln!(text, "[jit]   {decision}");
    }
    write(&(text + &report.dump + &report.listing));
}

pub(super) fn deoptimization(log: &JitLog, frame: CompiledFrame<'_>, failure: Option<Failure>) {
    if !log.deoptimizations || !log.covers(frame.method()) {
        return;
    }
    let places: Vec<_> = frame
        .java_frames()
        .map(|frame| format!("{} at {:#x}", qualified_name(frame.method), frame.pc))
        .collect();
    let reason = match failure {
        Some(Failure::Check(check)) => format!("{check:?}Check"),
        Some(failure) => format!("{failure:?}"),
        None if frame.code().is_invalidated() => "Invalidated".to_owned(),
        None => "Handover".to_owned(),
    };
    write(&format!("[jit] deoptimized ({reason}): {}\n", places.join(", in ")));
}
