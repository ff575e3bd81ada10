//! Runs each Java program under `tests/programs` in every mode, and the command line's own cases.
//!
//! `docs/testing.md` says how to add one.

mod aliases;
mod apps;
mod command_line;
mod handles;
mod namesakes;
mod process;
mod program;
mod sandbox;
mod stress;
mod surroundings;
mod tools;
mod unusual;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dalvik_tests::in_repository;
use libtest_mimic::{Arguments, Trial};
use program::Program;

const MODES: [(&str, &[&str]); 4] = [
    ("default", &[]),
    ("interp", &["--jit=off"]),
    ("eager", &["--jit=eager"]),
    ("gc", &["--jit=eager", "--gc-stress"]),
];

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> =
        folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
}

fn main() {
    let root = in_repository("tests/programs");
    let mut trials = command_line::trials();
    trials.extend(tools::trials());
    trials.extend(apps::trials());
    trials.extend(sandbox::trials());
    trials.extend(aliases::trials());
    trials.extend(stress::trials());
    trials.extend(surroundings::trials());
    trials.extend(handles::trials());
    trials.extend(namesakes::trials());
    trials.extend(unusual::trials());
    for source in sorted_entries(&root).iter().flat_map(|topic| sorted_entries(topic)) {
        if source.extension().is_none_or(|extension| extension != "java") {
            continue;
        }
        let name = source.strip_prefix(&root).unwrap().with_extension("");
        let program = Arc::new(Program::read(source));
        for (mode, flags) in MODES.into_iter().filter(|(mode, _)| !program.skips(mode)) {
            let program = Arc::clone(&program);
            trials.push(Trial::test(format!("{}::{mode}", name.display()), move || {
                Ok(program.check(mode, flags)?)
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
