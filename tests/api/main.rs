//! The embedding API, as a host uses it.

#![forbid(unsafe_code)]

mod analysis;
mod calls;
mod classes;
mod compiled_callers;
mod faults;
mod guest;
mod host_functions;
mod limits;
mod soundness;

use dalvik_run::{Class, Config, JitMode, Vm};
use dalvik_tests::in_repository;

fn config() -> Config {
    Config::new().class_path(&*guest::CLASSES).max_heap(64 << 20).jit(JitMode::Eager)
}

fn start(config: Config) -> (Vm, Class) {
    let vm = Vm::new(config).unwrap();
    let guest = vm.class("Guest").unwrap();
    (vm, guest)
}

#[test]
fn a_host_has_a_cache_where_it_names_one_outside_the_sandbox() {
    let folder = tempfile::tempdir().unwrap();
    let files_after = |config: Config| {
        drop(start(config.cache_folder(folder.path())));
        folder.path().read_dir().unwrap().count()
    };
    assert_eq!([config().sandbox(), config(), config()].map(files_after), [0, 1, 1]);
}

#[test]
fn the_readme_shows_the_embedding_example() {
    let example = std::fs::read_to_string(in_repository("examples/embed.rs")).unwrap();
    let body = &example[example.find("use std").unwrap()..];
    assert!(std::fs::read_to_string(in_repository("README.md")).unwrap().contains(body));
}
