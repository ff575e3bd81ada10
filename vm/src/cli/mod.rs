//! The command line: `docs/guide/command-line.md` is its reference.
//!
//! It reads arguments, supervises the process and prints. All else is the library's, which is all that it can name.

mod answers;
mod arguments;
mod bench;
mod call;
mod crash;
mod device;
mod profile;
mod run;
mod settings;
mod signals;
mod stats;
mod supervisor;
mod wall;

use std::io::Write;

use arguments::{Action, Launch};
use dalvik_run::{Config, Vm};

/// The exit status for an uncaught exception.
const THROWN_STATUS: i32 = 1;
/// The exit status for a usage error, and for an input that cannot be loaded.
const USAGE_STATUS: i32 = 2;

const OWN_EXECUTABLE: &str = "/proc/self/exe";

/// Why the command cannot be carried out.
#[derive(Debug)]
struct Refusal(String);

impl From<dalvik_run::Error> for Refusal {
    fn from(error: dalvik_run::Error) -> Self {
        Self(error.with_causes())
    }
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Self {
        Self(error.to_string())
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

/// Prints what Java's options have asked for.
fn announce(launch: &Launch) {
    let _ = std::io::stderr().write_all(launch.stderr.as_bytes());
    print(&launch.stdout);
}

fn report(launch: &Launch, config: Config) -> Result<(), Refusal> {
    if let Some(option) = &launch.show_settings {
        // Scripts ask this to find `java.home`. The settings can be shown without it.
        let _ = dalvik_run::make_java_home(OWN_EXECUTABLE);
        settings::show(&Vm::new(config)?, option)?;
    }
    announce(launch);
    Ok(())
}

fn act() -> Result<(), Refusal> {
    match arguments::parse(std::env::args_os())? {
        Action::Print(text) => print(&text),
        Action::PrintJavaHome => {
            print(&format!("{}\n", dalvik_run::make_java_home(OWN_EXECUTABLE)?.display()))
        }
        Action::Report(launch, config) => report(&launch, *config)?,
        Action::Run(command, config) => {
            announce(&command.launch);
            run::run(*command, *config)
        }
    }
    Ok(())
}

pub fn main() {
    crash::report_panics();
    dalvik_run::disarm_write_signals();
    act().unwrap_or_else(|refusal| refuse(refusal));
}
