//! Where tests and benchmarks find the `dalvik-run` command and the repository's files.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// A file or folder, by its path from the repository's root.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// That of the JDK whose `javac` is on the `PATH`.
pub fn jdk_home() -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let javac = env::split_paths(&path).find_map(|folder| folder.join("javac").canonicalize().ok());
    javac.and_then(|javac| Some(javac.ancestors().nth(2)?.to_owned())).expect("a JDK is on the PATH")
}

/// The folder of the profile that the running test or benchmark was built in, such as `target/debug`.
fn profile_folder() -> PathBuf {
    let running = env::current_exe().expect("a process can find its executable");
    running.ancestors().nth(2).expect("Cargo runs it from <profile>/deps").to_owned()
}

/// The command: the file that `DALVIK_RUN_BINARY` names, or else a fresh build in the caller's profile.
pub fn executable() -> &'static str {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        env::var("DALVIK_RUN_BINARY")
            .map_or_else(|_| build("embed").join("dalvik-run"), |given| in_repository(&given))
    });
    PATH.to_str().expect("the path of dalvik-run is UTF-8")
}

/// A fresh build of one of the hosts in `examples`.
pub fn example(name: &str) -> PathBuf {
    build(name).join("examples").join(name)
}

/// Cargo builds a package's binaries only for its own tests, so it has to be asked. Returns the profile's folder.
fn build(example: &str) -> PathBuf {
    let folder = profile_folder();
    let profile = folder.file_name().filter(|&name| name != "debug").unwrap_or("dev".as_ref());
    let mut cargo = Command::new(env!("CARGO"));
    // An example brings in the features of the dev-dependencies, so the caller's libraries serve as they are.
    cargo.current_dir(in_repository("")).args(["build", "--bin=dalvik-run", "--example", example]);
    cargo.arg("--profile").arg(profile).arg("--target-dir").arg(folder.with_file_name(""));
    assert!(cargo.status().is_ok_and(|status| status.success()), "{cargo:?} failed");
    folder
}
