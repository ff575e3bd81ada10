use insta::assert_snapshot;

use super::LIBRARY;
use crate::intrinsics::CONCATENATION;
use crate::opt::{dead_code, merge_blocks};
use crate::testing::{assert_unchanged, diff_in};

fn program() -> String {
    format!(
        "{LIBRARY}
         class c64 Ljava/lang/StringBuilder; library final
           method m16 <init>()V
           method m24 append(Ljava/lang/String;)Ljava/lang/StringBuilder;
           method m32 append(I)Ljava/lang/StringBuilder;
           method m40 toString()Ljava/lang/String;"
    )
}

fn chain(between: &str, after: &str) -> String {
    format!(
        "b0(v0: ref):
           v1 = new c64 size24 [pc 0: v0]
           call m16 v1 [pc 1: v0, v1]
           v2: ref = call m24 v1, object1 [pc 2: v0, v1]
           v3 = check_null v0 [pc 3: v0, v2]
           v4 = load int c32+8 v3
           {between}
           v5: ref = call m32 v2, v4 [pc 4: v2]
           v6: ref = call m40 v5 [pc 5: v5]
           {after}
           return v6"
    )
}

#[test]
fn a_chain_fills_one_array_and_its_checks_restart_from_the_new() {
    let passes = [CONCATENATION, merge_blocks::PASS, dead_code::PASS];
    assert_snapshot!(diff_in(&program(), &passes, &chain("", "")), @"
      b0(v0: ref):
    -   v1 = new c64 size24 [pc 0: v0]
    -   call m16 v1 [pc 1: v0, v1]
    -   v2: ref = call m24 v1, object1 [pc 2: v0, v1]
    -   v3 = check_null v0 [pc 3: v0, v2]
    +   v3 = check_null v0 [pc 0: v0]
        v4 = load int c32+8 v3
    -   v5: ref = call m32 v2, v4 [pc 4: v2]
    -   v6: ref = call m40 v5 [pc 5: v5]
    -   return v6
    +   v7: long = convert v4
    +   v8: int{1..20} = kernel decimal_length byte v7
    +   v9: long = convert v8
    +   v10 = add v9, 3L
    +   v11: int = convert v10
    +   v12 = new_array c40 byte v11 [pc 0: v0]
    +   store short bytes v12, 0, 17735
    +   store short bytes v12, 1, 21573
    +   v13: long = convert v4
    +   kernel put_decimal byte v12, 3, v8, v13
    +   v14 = new c24 size16 [pc 0: v0]
    +   store ref c24+8 v14, v12
    +   return v14
    ");
}

#[test]
fn a_side_effect_within_a_chain_keeps_it() {
    assert_unchanged(&program(), CONCATENATION, &chain("store int c32+8 v3, 1", ""));
    assert_unchanged(&program(), CONCATENATION, &chain("call m8 [pc 9: v2]", ""));
}

#[test]
fn a_builder_that_lives_on_is_kept() {
    assert_unchanged(&program(), CONCATENATION, &chain("", "store ref c32+12 v3, v1"));
    assert_unchanged(&program(), CONCATENATION, &chain("", "poll [pc 6: v2]"));
}
