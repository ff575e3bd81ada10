//! Runs `dalvik-run` and `javac`.

use std::ffi::OsStr;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use dalvik_tests::{executable, in_repository};
use libtest_mimic::Trial;

/// Only there to end a hang.
const TIME_LIMIT: Duration = Duration::from_secs(180);

pub struct Output {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the VM in `folder`, with no JDK in sight and no cache.
pub fn dalvik_run(folder: &Path, arguments: &[impl AsRef<OsStr>], input: &str) -> Output {
    dalvik_run_with(None, folder, arguments, input)
}

pub fn dalvik_run_with(
    cache: Option<&Path>,
    folder: &Path,
    arguments: &[impl AsRef<OsStr>],
    input: &str,
) -> Output {
    let [mut stdin, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile().unwrap());
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
    let mut child = Command::new(executable())
        .args(arguments)
        .current_dir(folder)
        .env_clear()
        .env("TZ", "UTC")
        .envs(cache.map(|cache| ("XDG_CACHE_HOME", cache)))
        .stdin(stdin)
        .stdout(stdout.try_clone().unwrap())
        .stderr(stderr.try_clone().unwrap())
        .spawn()
        .unwrap();
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if started.elapsed() > TIME_LIMIT {
            child.kill().unwrap();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    let [stdout, stderr] = [stdout, stderr].map(|mut file| {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    });
    Output { status: child.wait().unwrap().code(), stdout, stderr }
}

pub fn succeed(command: &mut Command) -> Result<(), String> {
    let output =
        command.output().map_err(|cause| format!("{command:?}: {cause}; run the tests with tests/run"))?;
    if output.status.success() {
        Ok(())
    } else {
        Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)))
    }
}

/// Assembles a file of `tests/runner/sources`.
pub fn smali(name: &str, dex: &Path) -> Result<(), String> {
    let source = in_repository("tests/runner/sources").join(name);
    succeed(Command::new("smali").args(["assemble", "--api", "28", "-o"]).arg(dex).arg(source))
}

pub fn javac(source: &Path, classes: &Path) -> Result<(), String> {
    succeed(javac_into(classes).arg(source))
}

/// A command that lacks only its sources. They may use the classes that the library's overlay adds.
pub fn javac_into(classes: &Path) -> Command {
    let overlay =
        std::env::join_paths(["runtime/classlib/java", "runtime/android/classes/java"].map(in_repository))
            .unwrap();
    let mut javac = Command::new("javac");
    javac.args([
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:+UseSerialGC",
        "-encoding",
        "UTF-8",
        "-g",
        "-parameters",
        "-implicit:none",
    ]);
    // javac resolves the imports of each source of the overlay that it meets.
    for package in
        ["jdk.internal.misc", "jdk.internal.reflect", "sun.net.www", "sun.nio.ch", "sun.security.pkcs"]
    {
        javac.arg(format!("--add-exports=java.base/{package}=ALL-UNNAMED"));
    }
    javac.arg("-sourcepath").arg(overlay).arg("-d").arg(classes);
    javac
}

/// Tests that fail by panicking, named `<topic>::<name>`.
pub fn trials(topic: &str, tests: &[(&str, fn())]) -> Vec<Trial> {
    let trial = |&(name, test): &(&str, fn())| {
        Trial::test(format!("{topic}::{name}"), move || {
            test();
            Ok(())
        })
    };
    tests.iter().map(trial).collect()
}
