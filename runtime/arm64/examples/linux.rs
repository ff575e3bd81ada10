//! Runs a static arm64 Linux executable that only computes and prints, as `bench/arm64` does beside qemu-user.

use std::io::Write;
use std::process::ExitCode;

use dalvik_arm64::{Tier, linux};

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: linux <executable>")?;
    let (status, printed) = linux::run(&std::fs::read(path)?, Tier::Adaptive)?;
    std::io::stdout().write_all(&printed)?;
    Ok(ExitCode::from(status))
}
