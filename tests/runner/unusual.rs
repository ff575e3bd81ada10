//! Compiled code folds finals, yet agrees with the interpreter on what only DEX can say about them and arrays.

use std::path::Path;

use libtest_mimic::{Failed, Trial};

use crate::process::{self, dalvik_run};

fn trusted_finals_are_constants() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/runner/sources/Captured.java");
    process::javac(&source, folder.path())?;
    let options = [
        "--jit=eager",
        "--jit-dump=text",
        "--jit-show=Captured.constant*",
        "--jit-no-inline=Captured.constant*",
    ];
    let dump = dalvik_run(folder.path(), &[&options[..], &["-cp", ".", "Captured"]].concat(), "").stderr;
    for method in ["constantLambda", "constantRecord", "constantBox"] {
        let last_graph =
            dump.rsplit("\n// ").find(|graph| graph.contains(method)).ok_or("it was not compiled")?;
        assert!(last_graph.contains("return 7") && !last_graph.contains("load"), "{last_graph}");
    }
    Ok(())
}

pub fn trials() -> Vec<Trial> {
    let trial = |method| {
        Trial::test(format!("unusual::{method}"), move || {
            let folder = tempfile::tempdir()?;
            process::smali("Unusual.smali", &folder.path().join("app.dex"))?;
            for mode in ["--jit=off", "--jit=eager"] {
                let arguments = [mode, "--call", &format!("Unusual.{method}"), "app.dex"];
                let output = dalvik_run(folder.path(), &arguments, "");
                assert_eq!(
                    (output.status, output.stdout.trim()),
                    (Some(0), "7"),
                    "{mode}: {}",
                    output.stderr
                );
            }
            Ok(())
        })
    };
    let methods = ["reflection", "ownMethod", "constructorOfAnother", "storedTwice", "mergedArrays"];
    let folding = Trial::test("unusual::trusted finals are constants", trusted_finals_are_constants);
    methods.into_iter().map(trial).chain([folding]).collect()
}
