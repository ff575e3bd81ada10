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
           method m40 toString()Ljava/lang/String;
           method m48 append(C)Ljava/lang/StringBuilder;
           method m56 append(Z)Ljava/lang/StringBuilder;
           method m64 append(D)Ljava/lang/StringBuilder;
           method m72 append(Ljava/lang/Object;)Ljava/lang/StringBuilder;"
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

/// A chain of one part.
fn single(append: &str, ty: &str) -> String {
    format!(
        "b0(v0: {ty}):
           v1 = new c64 size24 [pc 0: v0]
           call m16 v1 [pc 1: v0, v1]
           v2: ref = call {append} v1, v0 [pc 2]
           v3: ref = call m40 v2 [pc 3]
           return v3"
    )
}

fn added(before: &str) -> String {
    let diff = diff_in(&program(), &[CONCATENATION, merge_blocks::PASS, dead_code::PASS], before);
    diff.lines().filter(|line| !line.starts_with('-')).map(|line| format!("{}\n", &line[2..])).collect()
}

#[test]
fn a_string_that_is_null_wide_or_empty_takes_the_chain_as_it_was() {
    assert_snapshot!(added(&single("m24", "ref")), @"
    b0(v0: ref):
      branch ne v0, null -> b3, b4 @0.002
    b3:
      v4: ref{non_null} = refine v0
      v5: ref{exact c40} = load immutable ref c24+8 v4
      v6 = load immutable byte c24+12 v4
      branch ne v5, null -> b5, b6 @0.002
    b5:
      v7: ref{non_null} = refine v5
      branch eq v6, 0 -> b7, b8 @0.002
    b7:
      v8 = length v7
      v9: long = convert v8
      branch gt v9, 0L -> b9, b10 @0.002
    b9:
      branch lt v9, 1073741824L -> b11, b12 @0.002
    b11:
      v10 = new_array c40 byte v8 [pc 0: v0]
      kernel copy byte v7, 0, v10, 0, v8
      v11 = new c24 size16 [pc 0: v0]
      store ref c24+8 v11, v10
      jump -> b1
    b12:
      jump -> b2
    b10:
      jump -> b2
    b8:
      jump -> b2
    b6:
      jump -> b2
    b4:
      jump -> b2
    b2 <- b4, b6, b8, b10, b12:
      v1 = new c64 size24 [pc 0: v0]
      call m16 v1 [pc 1: v0, v1]
      v2: ref = call m24 v1, v0 [pc 2]
      v3: ref{non_null exact c24} = call m40 v2 [pc 3]
      jump -> b1
    b1 <- b11, b2:
      v12 = phi v11, v3
      return v12
    ");
}

#[test]
fn a_char_must_fit_in_a_byte() {
    assert_snapshot!(added(&single("m48", "int")), @"
    b0(v0: int):
      branch ule v0, 255 -> b3, b4 @0.002
    b3:
      v4 = new_array c40 byte 1 [pc 0: v0]
      store byte bytes v4, 0, v0
      v5 = new c24 size16 [pc 0: v0]
      store ref c24+8 v5, v4
      jump -> b1
    b4:
      v1 = new c64 size24 [pc 0: v0]
      call m16 v1 [pc 1: v0, v1]
      v2: ref = call m48 v1, v0 [pc 2]
      v3: ref{non_null exact c24} = call m40 v2 [pc 3]
      jump -> b1
    b1 <- b3, b4:
      v6 = phi v5, v3
      return v6
    ");
}

#[test]
fn a_boolean_is_two_stores() {
    assert_snapshot!(added(&single("m56", "int")), @"
    b0(v0: int):
      v4 = select ne v0, 0, 4, 5
      v5 = new_array c40 byte v4 [pc 0: v0]
      v6 = select ne v0, 0, 1702195828, 1936482662
      store int bytes v5, 0, v6
      v7 = add v4, -1
      store byte bytes v5, v7, 101
      v8 = new c24 size16 [pc 0: v0]
      store ref c24+8 v8, v5
      return v8
    ");
}

#[test]
fn a_double_and_an_object_that_may_be_no_string_keep_the_chain() {
    assert_unchanged(&program(), CONCATENATION, &single("m64", "double"));
    assert_unchanged(&program(), CONCATENATION, &single("m72", "ref"));
}
