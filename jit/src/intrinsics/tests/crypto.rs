use insta::assert_snapshot;

use super::{at_first, stays_a_call};

const CALL: &str = "b0(v0: ref{non_null}, v1: ref{non_null}, v2: int):; call m16 v0, v1, v2 [pc 0]; return";

#[test]
fn a_block_of_a_digest_is_a_kernel_once_both_arrays_are_long_enough() {
    let method = "implCompress0([BI)V\n field state:[I";
    assert_snapshot!(at_first("sun/security/provider/SHA2", method, CALL), @"
    b0(v0: ref{non_null}, v1: ref{non_null}, v2: int):
      v3 = load ref c64+8 v0
      v4 = check_null !intrinsic v3 [pc 0]
      v5 = length v4
      v6 = guard ule !intrinsic 8, v5 [pc 0]
      v7 = length v1
      v8 = guard ule !intrinsic 64, v7 [pc 0]
      v9 = sub v7, v8
      v10 = guard ule !intrinsic v2, v9 [pc 0]
      kernel sha2 int v4, v1, v2
      return
    ");
}

#[test]
fn a_digest_that_keeps_its_state_elsewhere_stays_a_call() {
    assert!(stays_a_call("sun/security/provider/SHA2", "implCompress0([BI)V", CALL));
}
