//! The command line: `docs/command-line.md` is its reference.

#[path = "../../analysis/src/advice.rs"]
mod advice;
#[path = "../../analysis/src/answers.rs"]
mod answers;
#[path = "../../analysis/src/apk.rs"]
mod apk;
mod arguments;
#[path = "../../analysis/src/batch.rs"]
mod batch;
#[path = "../../microbench/src/mod.rs"]
mod bench;
#[path = "../../analysis/src/call/mod.rs"]
mod call;
#[path = "../../analysis/src/caller.rs"]
mod caller;
#[path = "../../analysis/src/class_path.rs"]
mod class_path;
mod crash;
mod jit_options;
#[path = "../../analysis/src/json.rs"]
mod json;
#[path = "../../analysis/src/list.rs"]
mod list;
#[path = "../../analysis/src/main_class.rs"]
mod main_class;
#[path = "../../analysis/src/mapping/mod.rs"]
mod mapping;
#[path = "../../analysis/src/profile/mod.rs"]
mod profile;
mod run;
mod sandbox;
#[path = "../../analysis/src/scan/mod.rs"]
mod scan;
#[path = "../../analysis/src/session.rs"]
mod session;
mod signals;
mod stats;
#[path = "../../analysis/src/stubs.rs"]
mod stubs;
mod supervisor;
#[path = "../../analysis/src/verify.rs"]
mod verify;
mod wall;
#[path = "../../analysis/src/write_dex.rs"]
mod write_dex;

use std::io::Write;

use arguments::Action;

const HELP: &str = include_str!("help.txt");

/// The exit status for an uncaught exception.
const THROWN_STATUS: i32 = 1;
/// The exit status for a usage error, and for an input that cannot be loaded.
const USAGE_STATUS: i32 = 2;

/// Why the command cannot be carried out.
#[derive(Debug)]
struct Refusal(String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(cause: E) -> Self {
        let first: &dyn std::error::Error = &cause;
        let mut message = cause.to_string();
        for cause in std::iter::successors(first.source(), |cause| cause.source()).map(ToString::to_string) {
            if !message.contains(&cause) {
                message += &format!("; caused by {cause}");
            }
        }
        Self(message)
    }
}

/// A reader that has gone, as `head` does, is no fault. `print!` would panic.
fn print(text: &str) {
    if let Err(cause) = std::io::stdout().write_all(text.as_bytes())
        && cause.kind() != std::io::ErrorKind::BrokenPipe
    {
        refuse(Refusal(format!("cannot write to standard output: {cause}")));
    }
}

fn complain(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "dalvik-run: {message}");
}

fn refuse(Refusal(message): Refusal) -> ! {
    complain(message);
    std::process::exit(USAGE_STATUS)
}

pub fn main() {
    crash::report_panics();
    dalvik_core::disarm_write_signals();
    match arguments::parse(std::env::args_os().skip(1)).unwrap_or_else(|refusal| refuse(refusal)) {
        Action::Help => print(HELP),
        Action::Version => {
            let library = dalvik_classlib::jdk_version();
            print(&format!(
                "dalvik-run {}, with the class library of OpenJDK {library}\n",
                env!("CARGO_PKG_VERSION")
            ));
        }
        Action::Licenses => {
            dalvik_classlib::notices()
                .for_each(|(title, text)| print(&format!("===== {title} =====\n\n{text}\n")));
        }
        Action::Run(command) => run::run(*command),
    }
}
