//! The line that shows, on a terminal, how far a run has come.

use std::io::{IsTerminal, Write};

use super::results::Iteration;
use super::table::figure;

const CLEAR_LINE: &str = "\r\x1b[K";
/// A line that wrapped could not be cleared.
const NO_WRAP: &str = "\x1b[?7l";
const WRAP: &str = "\x1b[?7h";

pub struct Progress {
    forks: u64,
    started: u64,
}

/// The progress of one fork. It is wiped when dropped.
pub struct Line(Option<String>);

impl Progress {
    pub fn new(forks: u64) -> Self {
        Self { forks, started: 0 }
    }

    pub fn next_fork(&mut self, name: &str) -> Line {
        self.started += 1;
        let is_shown =
            std::io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        let line = Line(is_shown.then(|| format!("[fork {}/{}] {name}", self.started, self.forks)));
        line.write(|start| start.to_owned());
        line
    }
}

impl Line {
    pub fn show(&self, stage: &str, iteration: &Iteration) {
        self.write(|start| format!("{start}: {stage}, {} ns/op", figure(iteration.nanoseconds)));
    }

    fn write(&self, text: impl FnOnce(&str) -> String) {
        if let Some(start) = &self.0 {
            let _ =
                std::io::stderr().write_all(format!("{CLEAR_LINE}{NO_WRAP}{}{WRAP}", text(start)).as_bytes());
        }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.write(|_| String::new());
    }
}
