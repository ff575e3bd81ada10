//! Runs each program under `tests/programs` in every mode, and the command line's own cases.
//!
//! `docs/internals/testing.md` says how to add one.

mod aliases;
mod apps;
mod cache;
mod command_line;
mod compilers;
mod context;
mod device;
mod handles;
mod launcher;
mod manual;
mod namesakes;
mod native_libraries;
mod objects;
mod process;
mod program;
mod sandbox;
mod scanning;
mod stress;
mod surroundings;
mod tools;
mod unusual;

use libtest_mimic::Arguments;

fn main() {
    // Built before any test starts, and its clock with it.
    dalvik_tests::executable();
    let mut trials = command_line::trials();
    trials.extend(launcher::trials());
    trials.extend(cache::trials());
    trials.extend(manual::trials());
    trials.extend(tools::trials());
    trials.extend(apps::trials());
    trials.extend(device::trials());
    trials.extend(objects::trials());
    trials.extend(context::trials());
    trials.extend(native_libraries::trials());
    trials.extend(sandbox::trials());
    trials.extend(aliases::trials());
    trials.extend(scanning::trials());
    trials.extend(stress::trials());
    trials.extend(surroundings::trials());
    trials.extend(handles::trials());
    trials.extend(namesakes::trials());
    trials.extend(unusual::trials());
    trials.extend(compilers::trials());
    trials.extend(program::trials());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
