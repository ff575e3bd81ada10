//! Has the linker put together the functions that every run starts with.
//!
//! The kernel maps 64 KiB of a file around each fault. Spread among the rest, under 1 MB of them would make most of the
//! command's code resident. `bench/list-start-up` writes the list; a stale one costs only memory.

use std::path::PathBuf;
use std::{env, fs, io};

const LIST: &str = "start-up-functions.txt";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={LIST}");
    // The default linkers read such a script. Another that the user has chosen may not.
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let is_default_linker = env::var_os("RUSTC_LINKER").is_none() && !flags.contains("link");
    if is_default_linker && env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        let rule = |name: &str| {
            // A generic function's name stands for every instance of it, and no run starts with the compiler's.
            let files = if name.contains("dalvik_jit") { "*" } else { "EXCLUDE_FILE(*libdalvik_jit-*) *" };
            format!("    {files}(.text.{name} .text.unlikely.{name})\n")
        };
        let rules: String = fs::read_to_string(LIST)?.lines().map(rule).collect();
        let script = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("start-up.ld");
        fs::write(&script, format!("SECTIONS {{ .text.start_up : {{\n{rules}}} }} INSERT BEFORE .text;\n"))?;
        println!("cargo::rustc-link-arg-bins=-T{}", script.display());
    }
    Ok(())
}
