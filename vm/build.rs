//! Has the linker keep few pages of the command resident.
//!
//! The kernel maps 64 KiB of a file around each fault. Spread among the rest, the 1 MB of functions that every run starts
//! with would make most of the command's code resident. `bench/list-start-up` lists them; a stale list costs only memory.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

/// Each line has the start of an object file's name, and that of a symbol.
const LIST: &str = "start-up-functions.txt";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={LIST}");
    // The default linkers read such a script. Another that the user has chosen may not.
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let is_default_linker = env::var_os("RUSTC_LINKER").is_none() && !flags.contains("link");
    if is_default_linker && env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        let script = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("start-up.ld");
        fs::write(&script, linker_script(&fs::read_to_string(LIST)?))?;
        println!("cargo::rustc-link-arg-bins=-T{}", script.display());
        // Loading the unwinder as a shared library takes a twentieth of a short run.
        if let Some(unwinder) = static_unwinder() {
            println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,{unwinder},--no-whole-archive");
        }
        if reads_packed_relocations() {
            println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
        }
    }
    Ok(())
}

/// The very functions come first. Other features or another Rust give other hashes, so every instance that their crates
/// have of them comes next.
fn linker_script(list: &str) -> String {
    let rule = |file: &str, name: &str| format!("    */{file}-*(.text.{name} .text.unlikely.{name})\n");
    let functions = || list.lines().filter_map(|line| line.split_once(' '));
    let exact: String = functions().map(|(file, name)| rule(file, &format!("{name}*"))).collect();
    let mut seen = BTreeSet::new();
    let similar = functions().map(|(file, name)| rule(file, &without_hashes(name)));
    let similar: String = similar.filter(|rule| seen.insert(rule.clone())).collect();
    format!("SECTIONS {{ .text.start_up : {{\n{exact}{similar}}} }} INSERT BEFORE .text;\n")
}

fn without_hashes(symbol: &str) -> String {
    if let Some((path, _)) = symbol.rsplit_once("17h").filter(|_| symbol.starts_with("_ZN")) {
        return format!("{path}17h*");
    }
    let mut parts = symbol.split("Cs");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |name, part| match part.split_once('_') {
        Some((_, rest)) => format!("{name}Cs*_{rest}"),
        None => format!("{name}Cs{part}"),
    })
}

/// Plain ones take half a megabyte, which every run reads.
fn reads_packed_relocations() -> bool {
    let minor_version =
        || ask_system("getconf", "GNU_LIBC_VERSION")?.strip_prefix("glibc 2.")?.parse::<u32>().ok();
    minor_version().is_some_and(|minor| minor >= 36)
}

fn static_unwinder() -> Option<String> {
    ask_system("cc", "-print-file-name=libgcc_eh.a")
        .filter(|path| path.starts_with('/') && !path.contains(','))
}

/// `None` if the command is for another system.
fn ask_system(program: &str, argument: &str) -> Option<String> {
    let output = Command::new(program)
        .arg(argument)
        .output()
        .ok()
        .filter(|_| env::var("HOST") == env::var("TARGET"))?;
    Some(str::from_utf8(&output.stdout).ok()?.trim().to_owned())
}
