//! Constant method handles, `VarHandle`s and call sites compile to what they stand for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use dalvik_tests::in_repository;
use libtest_mimic::Trial;

use crate::process::{self, dalvik_run};

static FILES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("handles");
    let sources = in_repository("tests/runner/sources");
    process::javac(&sources.join("Handles.java"), &folder.join("classes")).unwrap();
    process::smali("Sites.smali", &folder.join("sites.dex")).unwrap();
    folder
});

/// With `--jit=eager`, a method is first compiled while its handles still have the forms that they start with.
fn check(main: &str, printed: &str, methods: usize) {
    let options =
        ["--jit=eager", "--jit-dump=text", "--jit-show=*.through*", "-cp", "classes:sites.dex", main];
    let output = dalvik_run(&FILES, &options, "");
    assert_eq!((output.status, output.stdout.trim()), (Some(0), printed));
    let last_graphs: BTreeMap<_, _> = output
        .stderr
        .trim_start_matches("// ")
        .split("\n// ")
        .filter_map(|graph| graph.split_once(" after "))
        .collect();
    assert_eq!(last_graphs.len(), methods, "{:?}", last_graphs.keys());
    for (method, graph) in last_graphs {
        assert!(
            !graph.contains("call m") && !graph.contains(" = new "),
            "{method} is not direct after {graph}"
        );
    }
}

pub fn trials() -> Vec<Trial> {
    let cases = [
        ("static finals", "Handles", "4571995374", 11),
        ("constants and call sites", "Sites", "27009000", 2),
    ];
    let trial = |(name, main, printed, methods)| {
        Trial::test(format!("handles::{name} leave no call"), move || {
            check(main, printed, methods);
            Ok(())
        })
    };
    cases.map(trial).into()
}
