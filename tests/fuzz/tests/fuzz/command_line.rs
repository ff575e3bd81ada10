use std::path::Path;
use std::process::Command;

use dalvik_dex::DexFile;
use dalvik_fuzz::differential::{Supervisor, Symptom};
use dalvik_fuzz::settings::Settings;

use crate::{generated, instructions};

const EXECUTABLE: &str = env!("CARGO_BIN_EXE_dalvik-fuzz");

/// Each kind of optimization, by the names of those that fire often enough in 500 programs to be relied on.
const OPTIMIZATIONS: &str = "
    inlined devirtualized one-receiver two-receivers basic::constant_load captured::captured_value
    forced-deoptimization removed-object deferred-object unboxed-box
    cancel_terms add_negation merge_constants with_itself masked_distance shifts::rotation multiply_by_power
    division::by_reciprocal division::remainder_from_quotient through_exact_type conversions::narrow_store
    unsigned_load test_of_choice test_of_three_way select extreme basic::decided_branch basic::passing_check
    basic::needless_cast basic::known_length types::known_instance types::known_store_check
    String.length( String.charAt( StringLatin1.hashCode( System.arraycopy( Arrays.fill( Arrays.equals([I[I)
    Arrays.copyOf( Math.abs( Math.min( Math.floorDiv( Math.addExact( Integer.bitCount( Float.floatToIntBits(
    Arrays.hashCode([I) StringLatin1.lastIndexOf([BII) Unsafe.copySwapMemory0(
    Unsafe.put Unsafe.allocateInstance( linked-handle raw_access::to_element
    Unsafe.getAndAdd raw_access::to_field library::returned_receiver library::non_null_result
    library::survived_argument fused-concatenation
    equal-value redundant-load dead-store hoisted-value hoisted-guard proven-range-check hoisted-range-check
    unswitched-loop peeled-loop unrolled-loop fully-unrolled-loop short-loop-poll vectorized-loop
    closed-form strengthened-check sunk-value merged-byte-stores unboxed-phi computed-target
    coalesced-phi coalesced-parameter coalesced-argument skipped-empty-block merged-twin-block reordered-block";

/// What the tool prints. It must succeed.
fn fuzz(folder: &Path, arguments: &[&str]) -> String {
    let output = Command::new(EXECUTABLE).args(arguments).current_dir(folder).output().unwrap();
    let [printed, complaints] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{printed}{complaints}");
    printed
}

#[test]
fn the_jit_agrees_with_the_interpreter_and_every_kind_of_code_runs() {
    let report = fuzz(Path::new("."), &["run", "0..500", "--counts"]);
    let count = |name: &str| {
        report.lines().find_map(|line| line.strip_suffix(name)?.strip_suffix(' ')?.trim().parse::<u64>().ok())
    };
    let events = [
        "[calls that ran out of stack]",
        "[calls that ran out of heap]",
        "[methods compiled]",
        "[loop entries compiled]",
        "[deoptimizations]",
        "[collections]",
        "[parallel collections]",
    ];
    let wanted = events.into_iter().chain(OPTIMIZATIONS.split_whitespace());
    for name in wanted {
        assert!(count(name) > Some(0), "nothing counted as {name}:\n{report}");
    }
    assert_eq!((count("[compilations failed]"), count("[methods declined]")), (Some(0), Some(0)));
}

/// A program whose entry point has this code.
fn assembled(code: &str) -> Vec<u8> {
    let head = ".class public LMain;\n.super Ljava/lang/Object;\n.method static run()I\n.registers 2";
    crate::assemble(&format!("{head}\n{code}\n.end method"))
}

#[test]
fn a_hang_and_a_mismatch_are_reported_and_the_next_program_still_runs() {
    let mut supervisor = Supervisor::new(EXECUTABLE.into());
    supervisor.limits[0] = std::time::Duration::from_millis(500);
    let mut symptom =
        |file: &[u8]| supervisor.run(file, &Settings::default()).unwrap().map(|failure| failure.symptom);
    assert_eq!(symptom(&assembled(":again\ngoto/32 :again")), Some(Symptom::Hang));
    let unrepeatable = "invoke-static {}, Ljava/lang/Math;->random()D\nmove-result-wide v0\ndouble-to-float v0, v0\n\
                 invoke-static {v0}, Ljava/lang/Float;->floatToIntBits(F)I\nmove-result v0\nreturn v0";
    assert_eq!(symptom(&assembled(unrepeatable)), Some(Symptom::Mismatch));
    assert_eq!(symptom(&assembled("return v0")), Some(Symptom::Unusable));
    assert_eq!(symptom(generated(0).bytes()), None);
}

#[test]
fn a_file_is_reduced_by_a_command() {
    let folder = tempfile::tempdir().unwrap();
    let original = (0..).map(generated).find(|dex| dex.find_string(b"hashCode").unwrap().is_some()).unwrap();
    std::fs::write(folder.path().join("in.dex"), original.bytes()).unwrap();
    let report = fuzz(folder.path(), &["reduce", "in.dex", "--", "grep", "-q", "hashCode"]);
    assert!(report.contains("->hashCode(") && report.contains("first pass at fault: none"), "{report}");
    let reduced =
        DexFile::open(std::fs::read(folder.path().join("reduced.dex")).unwrap(), "reduced.dex").unwrap();
    assert!(instructions(&reduced).len() <= 6, "{report}");
}
