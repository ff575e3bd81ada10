//! Building guest programs with clang, and running them under qemu.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use dalvik_arm64::Tier;

pub const TIERS: [Tier; 3] = [Tier::Interpreter, Tier::Adaptive, Tier::Eager];

/// A static executable, from a file in `guest/`.
pub fn compile(source: &str, flags: &[&str]) -> PathBuf {
    let executable =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("arm64-{source}{}.elf", flags.concat()));
    let mut clang = Command::new("clang");
    clang.args(["--target=aarch64-linux-android", "-ffreestanding", "-nostdlib", "-static", "-fuse-ld=lld"]);
    clang.arg("-Wl,--image-base=0x753000000").args(flags).arg("-o").arg(&executable);
    output(clang.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/processor/guest").join(source)));
    executable
}

pub fn assemble(text: &str) -> Vec<u8> {
    let mut clang = Command::new("clang");
    clang.args(["--target=aarch64-linux-gnu", "-march=armv8.5-a", "-nostdlib", "-static", "-fuse-ld=lld"]);
    clang.args(["-Wl,--oformat=binary,--build-id=none,--entry=0", "-x", "assembler", "-", "-o", "-"]);
    output(clang.stdin(file_of(format!("{text}\n").as_bytes())))
}

pub fn qemu(executable: &Path, model: &str, input: &[u8]) -> Vec<u8> {
    output(Command::new("qemu-aarch64").args(["-cpu", model]).arg(executable).stdin(file_of(input)))
}

fn file_of(bytes: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    file.rewind().unwrap();
    file
}

fn output(command: &mut Command) -> Vec<u8> {
    let output =
        command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}; tests/run installs it"));
    assert!(
        output.status.success(),
        "{command:?}: {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}
