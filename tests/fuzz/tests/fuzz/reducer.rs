use dalvik_dex::DexFile;
use dalvik_dex::code::{BinaryOp, InvokeKind, Number, Op, Storage};
use dalvik_fuzz::reduce::{ReduceError, reduce};
use dalvik_fuzz::validity;

use crate::{generated, instructions};

fn open(file: &[u8]) -> DexFile {
    DexFile::open(file.to_vec(), "reduced").unwrap()
}

#[test]
fn a_program_shrinks_to_little_more_than_what_the_test_looks_for() {
    for wanted in [
        Op::Binary(BinaryOp::Rem, Number::Long),
        Op::ArrayPut(Storage::Wide),
        Op::Invoke(InvokeKind::Interface),
    ] {
        let has_it = |dex: &DexFile| instructions(dex).iter().any(|instruction| instruction.op == wanted);
        let original = (0..).map(generated).find(has_it).unwrap();
        let reduced = open(&reduce(&original, |file| has_it(&open(file)), |_, _| {}).unwrap());
        let listing = dalvik_dex::disassemble::file(&reduced).unwrap();
        assert!(has_it(&reduced) && instructions(&reduced).len() <= 8, "{listing}");
        assert_eq!(validity::faults(&reduced).unwrap(), [""; 0]);
    }
}

#[test]
fn a_file_that_does_not_fail_is_refused() {
    assert!(matches!(reduce(&generated(0), |_| false, |_, _| {}), Err(ReduceError::DoesNotFail)));
}
