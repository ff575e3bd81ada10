//! Whole programs, as Clang compiles them for Android: each tier must print what qemu does.

use crate::tools::{TIERS, compile, qemu};

const EXTENSIONS: &str = "-march=armv8.2-a+crypto+dotprod+fp16+rcpc";

fn check(source: &str, flags: &[&str]) {
    let executable = compile(source, flags);
    let expected = String::from_utf8(qemu(&executable, "cortex-a76", &[])).unwrap();
    assert!(expected.lines().count() > 3, "{expected}");
    for tier in TIERS {
        let (status, printed) = dalvik_arm64::linux::run(&std::fs::read(&executable).unwrap(), tier).unwrap();
        assert_eq!(
            (status, String::from_utf8(printed).unwrap()),
            (0, expected.clone()),
            "{tier:?} {flags:?}"
        );
    }
}

#[test]
fn plain_c() {
    check("plain.c", &["-O0", "-mno-outline-atomics"]);
    check("plain.c", &["-Oz", "-mno-outline-atomics", "-mbranch-protection=standard"]);
    check("plain.c", &["-O3", "-ffast-math", EXTENSIONS]);
}

#[test]
fn intrinsics() {
    check("intrinsics.c", &["-O2", EXTENSIONS]);
}
