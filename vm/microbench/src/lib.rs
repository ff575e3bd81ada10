//! Measuring methods as JMH would, with no build step. `docs/guide/microbenchmarks.md` says how it is done.

#![warn(missing_docs)]

mod annotations;
mod discover;
mod driver;
mod fork;
mod json;
mod observer;
mod options;
mod plan;
mod results;
mod statistics;
mod table;

use std::os::fd::AsFd;
use std::path::Path;
use std::sync::Arc;

use dalvik_analysis::Files;
use dalvik_api::{Config, Error, JitMode, JitOption, Result, Stream, Vm};
use dalvik_dex::input::Input;
use dalvik_engine::inside::InsideConfig;
pub use observer::{Observer, Stage};
pub use options::{Options, Rival};
use plan::Benchmark;
pub use results::{Failure, Fork, Iteration, Measurements, Report};
pub use statistics::Sample;

/// A file and the settings under which it is measured. Two can be set side by side.
struct Side<'a> {
    label: String,
    file: &'a Path,
    config: Config,
    options: &'a Options,
}

struct Run<'a> {
    sides: &'a [Side<'a>],
    observer: &'a mut dyn Observer,
    started_forks: u64,
    all_forks: u64,
}

/// Measures the `@Benchmark` methods of a file that match a pattern or, if none does, its static methods.
///
/// The pattern matches any run of whole parts of `a.b.C.method`. Each fork is a VM from a
/// [duplicate](Config::duplicate) of `config`, and what it prints goes to the process's standard error.
pub fn run(
    file: impl AsRef<Path>,
    pattern: &str,
    config: &Config,
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<Report> {
    let sides = sides(file.as_ref(), config, options);
    // Each row is one benchmark, on each side that has it.
    let mut rows: Vec<Vec<Measurements>> = Vec::new();
    for side in &sides {
        let found = discover::benchmarks(&side.boot(None)?, pattern, options, observer);
        let in_file =
            |error: Error| Error::Input(format!("{}: {}", side.file.display(), error.with_causes()));
        for benchmark in found.map_err(in_file)? {
            let entry = Measurements { side: side.label.clone(), benchmark, forks: Vec::new() };
            match rows
                .iter_mut()
                .find(|row| row[0].side != entry.side && row[0].benchmark.is_counterpart_of(&entry.benchmark))
            {
                Some(row) => row.push(entry),
                None => rows.push(vec![entry]),
            }
        }
    }

    let all_forks = rows.iter().flatten().map(|entry| u64::from(entry.benchmark.schedule.all_forks())).sum();
    let mut run = Run { sides: &sides, observer, started_forks: 0, all_forks };
    let labels = sides.iter().map(|side| side.label.clone()).collect();
    let mut report = Report { sides: labels, rows: Vec::new(), failures: Vec::new() };
    for mut row in rows {
        match run.measure(&mut row)? {
            Ok(()) => report.rows.push(row),
            Err(cause) => {
                let failure = Failure { benchmark: row[0].benchmark.to_string(), cause };
                run.observer.fail(&failure);
                report.failures.push(failure);
            }
        }
    }
    Ok(report)
}

fn sides<'a>(file: &'a Path, config: &Config, options: &'a Options) -> Vec<Side<'a>> {
    let side = |label: String, file| Side { label, file, config: config.duplicate(), options };
    match &options.rival {
        None => vec![side(file.display().to_string(), file)],
        Some(Rival::File(other)) => {
            let again = if other == file { " again" } else { "" };
            vec![side(file.display().to_string(), file), side(format!("{}{again}", other.display()), other)]
        }
        Some(Rival::Interpreter) => {
            let mut interpreter = side("interpreter".to_owned(), file);
            interpreter.config = interpreter.config.jit(JitMode::Off);
            vec![side("JIT".to_owned(), file), interpreter]
        }
    }
}

impl Run<'_> {
    /// The sides take turns, so that a change in the machine's speed weighs on both. The inner error is what Java
    /// did to fail.
    fn measure(&mut self, row: &mut [Measurements]) -> Result<Result<(), String>> {
        for number in 0..row.iter().map(|entry| entry.benchmark.schedule.all_forks()).max().unwrap_or(0) {
            for entry in row.iter_mut().filter(|entry| number < entry.benchmark.schedule.all_forks()) {
                let side = self.sides.iter().find(|side| side.label == entry.side);
                let side = side.expect("the labels are the sides' own");
                let name = if self.sides.len() > 1 {
                    format!("{} ({})", entry.benchmark, side.label)
                } else {
                    entry.benchmark.to_string()
                };
                let vm = Arc::new(side.boot(Some(&entry.benchmark))?);
                self.started_forks += 1;
                self.observer.start_fork(&name, self.started_forks, self.all_forks, &vm);
                let outcome = fork::run(&vm, &entry.benchmark, self.observer);
                self.observer.end_fork();
                match outcome {
                    Ok(_) if number < entry.benchmark.schedule.warmup_forks => {}
                    Ok(fork) => entry.forks.push(fork),
                    Err(Error::Exception(exception)) => return Ok(Err(format!("{exception:#}"))),
                    Err(Error::Exit(status)) => return Ok(Err(format!("it called System.exit({status})"))),
                    Err(other) => return Err(Error::Input(format!("{name}: {other}"))),
                }
                if number + 1 == entry.benchmark.schedule.all_forks()
                    && entry.forks.iter().any(|fork| !fork.has_settled)
                {
                    self.observer.warn(&format!("{name}: the JIT was still at work when the warm-up ended"));
                }
            }
        }
        Ok(Ok(()))
    }
}

impl Side<'_> {
    /// A fresh VM. What the program prints goes to standard error, which leaves standard output to the results.
    fn boot(&self, benchmark: Option<&Benchmark>) -> Result<Vm> {
        let files = Files::with_class_path(Some(self.file), &self.options.class_path)?;
        let mut config = files.add_to(self.config.duplicate());
        if let Some(benchmark) = benchmark {
            let no_loop =
                |cause: String| Error::Input(format!("cannot make a loop for {benchmark}: {cause}"));
            let dex = driver::generate(benchmark).map_err(|cause| no_loop(cause.to_string()))?;
            let input =
                Input::from_bytes(dex, "the benchmark's loop").map_err(|cause| no_loop(cause.to_string()))?;
            // First on the class path, so that our Blackhole hides any that the file bundles.
            config = config
                .with_first(vec![input.into()])
                .jit_option(JitOption::NoInline(format!("{}.*", driver::BLACKHOLE)));
        }
        let stderr = std::io::stderr().as_fd().try_clone_to_owned();
        Vm::new(config.stdout(Stream::Descriptor(stderr.map_err(|cause| Error::System(cause.to_string()))?)))
    }
}
