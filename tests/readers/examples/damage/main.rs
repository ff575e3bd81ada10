//! Damages DEX files, and runs those that still verify.
//!
//! `damage <dalvik-run> <folder for failures> <first seed> <count> <DEX file>…`

mod mutate;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use dalvik_dex::{DexFile, verify};

/// The program itself is stopped after a second, so a VM that is killed this late has hung.
const KILL_AFTER: [&str; 3] = ["-s", "KILL", "30"];
const RUN: &[&str] = &["--sandbox", "--jit=eager", "--jit-check", "--timeout=1", "-Xmx64m"];
/// Most damaged programs end early, so their methods are also compiled without running.
const COMPILE: &[&str] = &["--sandbox", "--jit-compile=*", "--jit-check"];
const SIGNS_OF_A_FAULT: [&str; 3] = ["panicked", "the VM crashed", "failed, and left to the interpreter"];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [vm, folder, first, count, paths @ ..] = &arguments[..] else {
        return Err("usage: damage <dalvik-run> <folder> <first seed> <count> <DEX file>…".into());
    };
    let originals = paths.iter().map(|path| Ok(DexFile::open(fs::read(path)?, path.as_str())?));
    let originals = originals.collect::<Result<Vec<_>, Box<dyn Error>>>()?;
    let (first, count): (u64, u64) = (first.parse()?, count.parse()?);
    fs::create_dir_all(folder)?;

    let (mut verified, mut faults) = (0, 0);
    for seed in first..first + count {
        let random = &mut fastrand::Rng::with_seed(seed);
        let original = random.choice(&originals).ok_or("no DEX file is named")?;
        let path = Path::new(folder).join(format!("{seed}.dex"));
        fs::write(&path, mutate::damage(original, random, verifies))?;
        let outcomes = [run(vm, RUN, &path)?, run(vm, COMPILE, &path)?];
        verified += u32::from(outcomes.iter().all(|outcome| !matches!(outcome, Outcome::Refused)));
        match outcomes.into_iter().find(|outcome| matches!(outcome, Outcome::Fault(_))) {
            Some(Outcome::Fault(report)) => {
                faults += 1;
                println!("{}, from {}: {report}", path.display(), original.origin());
            }
            _ => fs::remove_file(path)?,
        }
    }
    println!("{count} files, of which {verified} passed the VM's verifier; {faults} faults");
    if faults == 0 { Ok(()) } else { Err("the VM has faults".into()) }
}

/// With most of the class library missing, this accepts more than the VM does.
fn verifies(bytes: &[u8]) -> bool {
    let Ok(dex) = DexFile::open(bytes.to_vec(), "damaged.dex") else { return false };
    dalvik_readers_fuzz::class_path(&dex).is_some_and(|classes| verify::faults(&dex, &classes).is_empty())
}

enum Outcome {
    Ran,
    Refused,
    Fault(String),
}

fn run(vm: &str, options: &[&str], file: &Path) -> std::io::Result<Outcome> {
    let mut command = Command::new("timeout");
    command.args(KILL_AFTER).arg(vm).args(options).arg(file).stdin(Stdio::null()).stdout(Stdio::null());
    let output = command.output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    let is_sign = |line: &&str| SIGNS_OF_A_FAULT.iter().any(|sign| line.contains(sign));
    let report: Vec<_> = errors.lines().skip_while(|line| !is_sign(line)).take(2).collect();
    Ok(if output.status.code().is_none() || !report.is_empty() {
        Outcome::Fault(format!("{}: {}: {}", options[1], output.status, report.join(" ")))
    } else if ["VerifyError", "ClassFormatError"].iter().any(|error| errors.contains(error)) {
        Outcome::Refused
    } else {
        Outcome::Ran
    })
}
