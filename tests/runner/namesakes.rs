//! The runtime's own calls reach the library's methods, whatever a program names its own.

use libtest_mimic::Trial;

use crate::process::{self, dalvik_run};

pub fn trials() -> Vec<Trial> {
    vec![Trial::test("namesakes::a static method overrides nothing", || {
        let folder = tempfile::tempdir()?;
        process::smali("Namesakes.smali", &folder.path().join("app.dex"))?;
        let output = dalvik_run(folder.path(), &["--call", "Namesakes.finished", "app.dex"], "");
        assert_eq!(output.status, Some(0), "{}", output.stderr);
        assert!(output.stdout.contains("Thread[Thread-0,"), "{}", output.stdout);
        Ok(())
    })]
}
