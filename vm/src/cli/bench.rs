//! `--bench`: prints the results and, on a terminal, a line that shows how far the run has come.

use std::io::{IsTerminal, Write};
use std::sync::Arc;

use dalvik_run::analysis::Profile;
use dalvik_run::microbench::{self, Failure, Iteration, Observer, Stage};
use dalvik_run::{Config, Vm};

use super::arguments::{Command, Format};
use super::supervisor::Supervisor;
use super::{Refusal, THROWN_STATUS, complain, print};

const CLEAR_LINE: &str = "\r\x1b[K";
/// A line that wrapped could not be cleared.
const NO_WRAP: &str = "\x1b[?7l";
const WRAP: &str = "\x1b[?7h";

/// Returns the exit status.
pub fn run(
    command: &Command,
    pattern: &str,
    config: &Config,
    supervisor: &Supervisor,
) -> Result<i32, Refusal> {
    let mut options = command.options.bench.options();
    (options.class_path, options.arguments) = (command.class_path.clone(), command.arguments.clone());
    let is_shown =
        std::io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let mut progress = Progress { supervisor, is_shown, fork: String::new() };
    let report = microbench::run(&command.target, pattern, config, &options, &mut progress)?;
    print(&if command.options.bench.format == Some(Format::Json) { report.json() } else { report.table() });
    Ok(if report.failures().is_empty() { 0 } else { THROWN_STATUS })
}

struct Progress<'a> {
    supervisor: &'a Supervisor,
    is_shown: bool,
    /// How the line starts.
    fork: String,
}

impl Progress<'_> {
    fn show(&self, line: &str) {
        if self.is_shown {
            let _ = std::io::stderr().write_all(format!("{CLEAR_LINE}{NO_WRAP}{line}{WRAP}").as_bytes());
        }
    }
}

impl Observer for Progress<'_> {
    fn warn(&mut self, warning: &str) {
        complain(format_args!("warning: {warning}"));
    }

    fn fail(&mut self, failure: &Failure) {
        complain(format_args!("{} failed: {}", failure.benchmark, failure.cause));
    }

    fn start_fork(&mut self, name: &str, number: u64, count: u64, vm: &Arc<Vm>) {
        self.supervisor.attend(vm);
        self.fork = format!("[fork {number}/{count}] {name}");
        self.show(&self.fork);
    }

    fn end_iteration(&mut self, stage: Stage, iteration: &Iteration) {
        self.show(&match stage {
            Stage::WarmUp(number) => format!("{}: warm-up {number}, {iteration}", self.fork),
            Stage::Measured(number, count) => {
                format!("{}: iteration {number}/{count}, {iteration}", self.fork)
            }
        });
    }

    fn end_fork(&mut self) {
        self.show("");
    }

    fn profile(&self) -> Option<Arc<Profile>> {
        self.supervisor.profile().cloned()
    }
}
