//! What JNI costs here and on HotSpot, with one program and one library.

use std::process::Command;

use dalvik_bench::sides::Side;
use dalvik_bench::{Outcome, best_of_each, compile, jni_headers, print_ratios, run, sources};

const TURNS: usize = 3;

fn main() -> Outcome<()> {
    let sources = sources("jni");
    let classes = compile(&sources, "")?;
    let (library, headers) = (classes.join("libcrossings.so"), jni_headers(&dalvik_tests::jdk_home()));
    let mut cc = Command::new("cc");
    run(cc
        .args(["-O2", "-shared", "-fPIC"])
        .args(headers)
        .arg(sources.join("crossings.c"))
        .arg("-o")
        .arg(&library))?;
    let mut commands = [Side::Ours(dalvik_tests::executable()), Side::HotSpot].map(Side::command);
    commands
        .iter_mut()
        .for_each(|command| _ = command.arg("-cp").arg(&classes).arg("Crossings").arg(&library));
    print_ratios("HotSpot", "ns", &best_of_each(&mut commands, TURNS)?);
    Ok(())
}
