//! `--bench`: measures methods. `docs/microbenchmarks.md` says how.

mod annotations;
mod discover;
mod driver;
mod fork;
mod json;
mod options;
mod plan;
mod progress;
mod results;
mod statistics;
mod table;

use std::os::fd::AsFd;
use std::path::Path;

use dalvik_dex::input::Input;
use dalvik_run::internal::{MachineOptions, Pattern};
use dalvik_run::{Config, Error, JitMode, Stream, Vm};
pub use options::Options;
use options::Rival;
use plan::Benchmark;
use progress::Progress;
use results::Measurements;

use super::arguments::Command;
use super::supervisor::Supervisor;
use super::{Refusal, THROWN_STATUS, class_path, complain, print};

/// A file and the settings under which it is measured. Two can be set side by side.
struct Side<'a> {
    label: String,
    file: &'a Path,
    options: MachineOptions,
    command: &'a Command,
}

/// Returns the exit status.
pub fn run(command: &Command, pattern: &str, supervisor: &Supervisor) -> Result<i32, Refusal> {
    let sides = sides(command);
    // Each row is one benchmark, on each side that has it.
    let mut rows: Vec<Vec<Measurements<'_>>> = Vec::new();
    for side in &sides {
        let found = discover::benchmarks(&side.boot(None)?, pattern, command);
        for benchmark in
            found.map_err(|Refusal(cause)| Refusal(format!("{}: {cause}", side.file.display())))?
        {
            let entry = Measurements::new(&side.label, benchmark);
            match rows
                .iter_mut()
                .find(|row| row[0].side != entry.side && row[0].benchmark.is_counterpart_of(&entry.benchmark))
            {
                Some(row) => row.push(entry),
                None => rows.push(vec![entry]),
            }
        }
    }

    let (mut status, mut progress) = (
        0,
        Progress::new(
            rows.iter().flatten().map(|entry| u64::from(entry.benchmark.schedule.all_forks())).sum(),
        ),
    );
    let mut finished = Vec::new();
    for mut row in rows {
        match measure(&mut row, &sides, supervisor, &mut progress)? {
            Ok(()) => finished.push(row),
            Err(failure) => {
                complain(format_args!("{} failed: {failure}", row[0].benchmark));
                status = THROWN_STATUS;
            }
        }
    }
    let labels: Vec<_> = sides.iter().map(|side| side.label.as_str()).collect();
    print(&if command.bench.json {
        json::write(&finished, &labels)
    } else {
        table::write(&finished, &labels)
    });
    Ok(status)
}

fn sides(command: &Command) -> Vec<Side<'_>> {
    let side = |label: String, file| Side { label, file, options: command.options.clone(), command };
    let file = Path::new(&command.target);
    match &command.bench.rival {
        None => vec![side(file.display().to_string(), file)],
        Some(Rival::File(other)) => {
            let again = if other == file { " again" } else { "" };
            vec![side(file.display().to_string(), file), side(format!("{}{again}", other.display()), other)]
        }
        Some(Rival::Interpreter) => {
            let mut interpreter = side("interpreter".to_owned(), file);
            interpreter.options.jit.mode = JitMode::Off;
            vec![side("JIT".to_owned(), file), interpreter]
        }
    }
}

/// The sides take turns, so that a change in the machine's speed weighs on both. The inner error is what Java
/// did to fail.
fn measure(
    row: &mut [Measurements<'_>],
    sides: &[Side<'_>],
    supervisor: &Supervisor,
    progress: &mut Progress,
) -> Result<Result<(), String>, Refusal> {
    for number in 0..row.iter().map(|entry| entry.benchmark.schedule.all_forks()).max().unwrap_or(0) {
        for entry in row.iter_mut().filter(|entry| number < entry.benchmark.schedule.all_forks()) {
            let side =
                sides.iter().find(|side| side.label == entry.side).expect("the labels are the sides' own");
            let name = if sides.len() > 1 {
                format!("{} ({})", entry.benchmark, side.label)
            } else {
                entry.benchmark.to_string()
            };
            let vm = supervisor.attend(side.boot(Some(&entry.benchmark))?);
            let outcome = fork::run(&vm, &entry.benchmark, supervisor, &progress.next_fork(&name));
            match outcome {
                Ok(_) if number < entry.benchmark.schedule.warmup_forks => {}
                Ok(fork) => entry.forks.push(fork),
                Err(Error::Exception(exception)) => return Ok(Err(format!("{exception:#}"))),
                Err(Error::Exit(status)) => return Ok(Err(format!("it called System.exit({status})"))),
                Err(other) => return Err(Refusal(format!("{name}: {other}"))),
            }
            if number + 1 == entry.benchmark.schedule.all_forks()
                && entry.forks.iter().any(|fork| !fork.has_settled)
            {
                complain(format_args!("warning: {name}: the JIT was still at work when the warm-up ended"));
            }
        }
    }
    Ok(Ok(()))
}

impl Side<'_> {
    /// A fresh VM. What the program prints goes to standard error, which leaves standard output to the results.
    fn boot(&self, benchmark: Option<&Benchmark>) -> Result<Vm, Refusal> {
        let mut inputs = class_path::open(Some(self.file), &self.command.class_path)?;
        let mut options = self.options.clone();
        if let Some(benchmark) = benchmark {
            // First on the class path, so that our Blackhole hides any that the file bundles.
            let dex = driver::generate(benchmark)
                .map_err(|cause| Refusal(format!("cannot make a loop for {benchmark}: {cause}")))?;
            inputs.insert(0, Input::from_bytes(dex, "the benchmark's loop")?);
            options.jit.never_inline.push(Pattern::new(format!("{}.*", driver::BLACKHOLE)));
        }
        let stderr = std::io::stderr().as_fd().try_clone_to_owned()?;
        Ok(Vm::new(Config::from_parts(options, inputs).stdout(Stream::Descriptor(stderr)))?)
    }
}
