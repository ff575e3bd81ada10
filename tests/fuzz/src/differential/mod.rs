//! Runs a program in the interpreter and under the JIT, and compares what it does.
//!
//! Programs run in a [`worker`] process, many to a VM, so that the [`Supervisor`] outlives a crash or a hang.
//! It sends a line with the settings and the file's length, and then the file. The worker answers in lines.

mod exhaustion;
mod observe;
mod snapshot;
mod supervisor;
pub mod worker;

use std::fmt;

pub use supervisor::Supervisor;

/// The first word of each line between the two processes.
mod word {
    pub const RUN: &str = "run";
    pub const COUNTS: &str = "counts";
    pub const READY: &str = "ready";
    pub const INTERPRETED: &str = "interpreted";
    pub const AGREE: &str = "agree";
    pub const DIFFER: &str = "differ";
    pub const UNUSABLE: &str = "unusable";
    pub const PANIC: &str = "panic";
}

/// Why a program's two runs did not agree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub symptom: Symptom,
    /// Whether the interpreter's run had ended well.
    pub is_under_jit: bool,
    pub detail: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symptom {
    Mismatch,
    Crash,
    Hang,
    /// A Rust panic, as a failed checker's is, at this place in the source.
    Panic(String),
    /// The program cannot be loaded, or meets an `Error`, such as running out of stack, that is not repeatable.
    Unusable,
}

impl Failure {
    /// Whether this may be the same fault. Wrong code gives a mismatch, a crash or a hang as luck has it.
    pub fn resembles(&self, other: &Failure) -> bool {
        let is_wrong_code = |failure: &Failure| {
            failure.is_under_jit
                && matches!(failure.symptom, Symptom::Mismatch | Symptom::Crash | Symptom::Hang)
        };
        is_wrong_code(self) && is_wrong_code(other)
            || (&self.symptom, self.is_under_jit) == (&other.symptom, other.is_under_jit)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.symptom {
            Symptom::Mismatch => f.write_str("mismatch")?,
            Symptom::Crash => f.write_str("crash")?,
            Symptom::Hang => f.write_str("hang")?,
            Symptom::Panic(place) => write!(f, "panic at {place}")?,
            Symptom::Unusable => f.write_str("unusable program")?,
        }
        write!(
            f,
            " {}: {}",
            if self.is_under_jit { "under the JIT" } else { "in the interpreter" },
            self.detail
        )
    }
}
