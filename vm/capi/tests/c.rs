//! The header is up to date, the C example runs with either library, and no write ends a C host.

use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_header_is_what_the_sources_declare() {
    let (root, mut header) = (Path::new(ROOT), Vec::new());
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    let path = root.join("include/dalvik_run.h");
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, &header).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == header, "run this test with UPDATE_HEADER=1");
}

/// Cargo leaves the libraries beside this test's executable.
fn library(name: &str) -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(name)
}

fn compile(source: &str, name: &str, library: PathBuf) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut compiler = Command::new("cc");
    compiler.current_dir(ROOT).args(["-std=c11", "-Wall", "-Wextra", "-Werror", "-Iinclude", source]);
    let headers = dalvik_tests::jdk_home().join("include");
    compiler.arg("-I").arg(&headers).arg("-I").arg(headers.join("linux"));
    assert!(
        compiler
            .arg(library)
            .args(["-lm", "-Wl,--strip-debug", "-o"])
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    program
}

fn run_example(name: &str, library: PathBuf) {
    let source = dalvik_tests::in_repository("examples/embed.c");
    let output = Command::new(compile(source.to_str().unwrap(), name, library)).output().unwrap();
    let expected = "beef\nsquares: 1 4 9 16\njava.lang.ArithmeticException: too large to square\nthe time limit has passed\n2147483647\nfreed\n";
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        expected,
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    assert!(output.status.success());
}

#[test]
fn the_example_runs_with_the_shared_library() {
    run_example("embed-shared", library("libdalvikrun.so"));
}

#[test]
fn the_example_runs_with_the_static_library() {
    run_example("embed-static", library("libdalvikrun.a"));
}

#[test]
fn a_failed_write_raises_no_signal_in_the_host() {
    let host = compile("tests/writes.c", "writes", library("libdalvikrun.so"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("written");
    let _ = std::fs::remove_dir_all(&folder);
    let javac =
        Command::new("javac").current_dir(ROOT).arg("-d").arg(&folder).arg("tests/Writes.java").status();
    assert!(javac.unwrap().success());
    std::fs::write(folder.join("large"), [0; 8192]).unwrap();
    for arguments in [&[][..], &["sandbox"]] {
        let output = Command::new(&host).current_dir(&folder).args(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments:?}: {output:?}");
    }
}

#[test]
fn a_host_that_was_written_for_a_jvm_runs() {
    let host = compile("tests/jvm_host.c", "jvm-host", library("libdalvikrun.so"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hosted");
    let javac =
        Command::new("javac").current_dir(ROOT).arg("-d").arg(&folder).arg("tests/Hosted.java").status();
    assert!(javac.unwrap().success());
    let output =
        Command::new(host).arg(format!("-Djava.class.path=absent:{}", folder.display())).output().unwrap();
    let expected = "0 -1 0 -5 1 1\nround 42\njoined main\nhook\n0 0\n";
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{output:?}");
    assert!(output.status.success());
}
