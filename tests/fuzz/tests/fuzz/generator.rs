use std::collections::HashSet;
use std::process::Command;

use dalvik_dex::code::Opcode;
use dalvik_fuzz::validity;

use crate::{generated, instructions};

#[test]
fn programs_pass_the_verifier() {
    for seed in 0..300 {
        assert_eq!(validity::faults(&generated(seed)).unwrap(), [""; 0]);
    }
}

#[test]
fn programs_pass_dexdump() {
    let folder = tempfile::tempdir().unwrap();
    let write = |seed: u64| {
        let path = folder.path().join(format!("{seed}.dex"));
        std::fs::write(&path, generated(seed).bytes()).unwrap();
        path
    };
    let output =
        Command::new("dexdump").arg("-d").args((0..40).map(write)).output().expect("dexdump is installed");
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
}

#[test]
fn a_seed_always_gives_the_same_program() {
    assert_eq!(**generated(7).bytes(), **generated(7).bytes());
    assert_ne!(**generated(7).bytes(), **generated(8).bytes());
}

#[test]
fn programs_use_every_operation() {
    let used: HashSet<_> =
        (0..1000).flat_map(|seed| instructions(&generated(seed))).map(|each| each.op).collect();
    let unused = Opcode::ALL.iter().filter(|opcode| !used.contains(&opcode.op())).map(|opcode| opcode.name());
    assert_eq!(Vec::from_iter(unused), [""; 0]);
}
