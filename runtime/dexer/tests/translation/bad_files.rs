//! Bad input gives an error, and never a panic.

use dalvik_dexer::{Error, Fault, summarize, translate};

use crate::assembler::Assembler;
use crate::assembler::opcodes::*;
use crate::javac;

#[test]
fn faults_in_code_name_the_method() {
    let fault = |code: &[u8]| translate(&Assembler::new(49).run("(I)I", code, &[])).unwrap_err().to_string();
    assert_eq!(fault(&[IADD, IRETURN]), "LT;->run(I)I: an instruction finds too few values on the stack");
    assert!(fault(&[ACONST_NULL, IRETURN]).contains("wrong type"));
    assert!(fault(&[ILOAD_1, IRETURN]).contains("read before"));
    assert!(fault(&[ILOAD_0]).contains("run off the end"));
    assert!(fault(&[GOTO, 0, 1]).contains("1 is not the offset of an instruction"));
    assert!(fault(&[ILOAD_0, GOTO, 0xff, 0xff]).contains("different stacks"));
    assert!(fault(&[RET, 0]).contains("outside a subroutine"));
    assert!(fault(&[0xfe]).contains("unknown opcode 0xfe"));
}

#[test]
fn versions_past_java_25_are_refused() {
    let of_version = |version| translate(&Assembler::new(version).run("()V", &[RETURN], &[]));
    assert!(of_version(45).is_ok() && of_version(69).is_ok());
    assert!(matches!(of_version(70), Err(Error::Version(70))));
    assert!(matches!(translate(b"dex\n035\0"), Err(Error::Format(Fault::Magic))));
}

#[test]
fn a_dynamic_constant_that_needs_itself_is_refused() {
    let mut class = Assembler::new(55);
    let bootstrap = class.handle("Constants", "make");
    // Its name, its type, the pair of them, and then the constant itself.
    let constant = class.dynamic(bootstrap, &[bootstrap + 4], "I");
    assert_eq!(constant, bootstrap + 4);
    let error = translate(&class.run("()I", &[LDC, constant as u8, IRETURN], &[])).unwrap_err();
    assert!(error.to_string().contains("in a circle"));
}

#[test]
fn no_damaged_byte_or_cut_makes_the_translator_panic() {
    let original = javac(
        r#"record T(int a, String b) {
            @Deprecated(since = "1") static synchronized Object run(long n, boolean[][] flags, String s) {
                try {
                    switch (s.length()) { case 1: case 2: n++; case 3: break; default: flags[0][1] ^= n > 3; }
                    long m = n;
                    return (java.util.function.LongSupplier & java.io.Serializable) () -> m;
                } catch (RuntimeException e) {
                    return n < 0 ? new int[2][3] : new Object[] {new short[] {1, 2}, s + n};
                }
            }
        }"#,
    );
    assert!((0..original.len()).all(|length| translate(&original[..length]).is_err()));
    let mut outcomes = [0, 0];
    for (offset, flipped) in (0..original.len()).flat_map(|offset| [1, 6, 0x80].map(|bits| (offset, bits))) {
        let mut bytes = original.clone();
        bytes[offset] ^= flipped;
        outcomes[usize::from(summarize(&bytes).and_then(|_| translate(&bytes)).is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}
