//! Compiled code agrees with the interpreter on what only DEX can say about finals and arrays.

use libtest_mimic::Trial;

use crate::process::{self, dalvik_run};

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
    ["reflection", "ownMethod", "constructorOfAnother", "storedTwice", "mergedArrays"].map(trial).into()
}
