//! The command line: `docs/command-line.md` is its reference.

mod advice;
mod answers;
mod apk;
mod arguments;
mod batch;
mod bench;
mod call;
mod caller;
mod class_path;
mod crash;
mod jit_options;
mod json;
mod list;
mod main_class;
mod mapping;
mod profile;
mod run;
mod sandbox;
mod scan;
mod session;
mod signals;
mod stats;
mod stubs;
mod supervisor;
mod verify;
mod wall;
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
