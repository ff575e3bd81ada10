//! The Java side of the API's tests.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use dalvik_tests::in_repository;

/// The folder of the class files of `Guest.java`.
pub static CLASSES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(concat!("guest-", env!("CARGO_CRATE_NAME")));
    let source = in_repository("tests/api/Guest.java");
    let status = Command::new("javac").arg("-g").arg("-d").arg(&folder).arg(source).status();
    assert!(status.expect("javac is on PATH").success());
    folder
});
