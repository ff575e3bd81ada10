use insta::assert_snapshot;

use crate::opt::value_numbering::PASS;
use crate::testing::{assert_unchanged, diff_after, diff_in};

#[test]
fn a_value_and_a_check_are_made_once() {
    let before = "
        b0(v0: ref, v1: int, v2: int):
          v3 = check_null v0 [pc 0]
          v4 = length v3
          v5 = mul v1, v2
          v6 = check_null v0 [pc 2]
          v7 = length v6
          v8 = mul v2, v1
          v9 = add v7, v8
          return v9";
    assert_snapshot!(diff_after(PASS, before), @"
      b0(v0: ref, v1: int, v2: int):
        v3 = check_null v0 [pc 0]
        v4 = length v3
        v5 = mul v1, v2
    -   v6 = check_null v0 [pc 2]
    -   v7 = length v6
    -   v8 = mul v2, v1
    -   v9 = add v7, v8
    +   v9 = add v4, v5
        return v9
    ");
}

#[test]
fn nothing_is_shared_between_the_sides_of_a_branch_or_known_after_them() {
    let before = "
        b0(v0: ref, v1: int):
          branch lt v1, 0 -> b1, b2
        b1:
          v2 = check_null v0 [pc 0]
          jump -> b3
        b2:
          v3 = check_null v0 [pc 2]
          jump -> b3
        b3:
          v4 = guard lt v1, 0 [pc 4]
          return";
    assert_unchanged("", PASS, before);
}

#[test]
fn two_signed_tests_imply_a_bounds_check_which_stays_pinned_below_them() {
    let before = "
        b0(v0: ref{non_null}, v1: int):
          v2 = length v0
          branch lt v1, v2 -> b1, b2
        b1:
          v3 = guard ge v1, 0 [pc 0]
          v4 = check_bounds v1, v2 [pc 2]
          v5 = load int element v0, v4
          return v5
        b2:
          v6 = compare le v2, v1
          return v6";
    assert_snapshot!(diff_after(PASS, before), @"
      b0(v0: ref{non_null}, v1: int):
        v2 = length v0
        branch lt v1, v2 -> b1, b2
      b1:
        v3 = guard ge v1, 0 [pc 0]
    -   v4 = check_bounds v1, v2 [pc 2]
    -   v5 = load int element v0, v4
    +   v7: int{0..2147483646} = refine v1
    +   v5 = load int element v0, v7
        return v5
      b2:
    -   v6 = compare le v2, v1
    -   return v6
    +   return 1
    ");
}

#[test]
fn an_index_below_the_length_may_still_be_negative() {
    let before = "
        b0(v0: int, v1: int{0..100}):
          v2 = guard lt v0, v1 [pc 0]
          v3 = check_bounds v0, v1 [pc 2]
          return v3";
    assert_unchanged("", PASS, before);
}

#[test]
fn a_narrower_range_settles_a_branch() {
    let before = "
        b0(v0: long):
          v1 = guard gt v0, 10L [pc 0]
          branch le v0, 3L -> b1, b2
        b1:
          return 1
        b2:
          return 2";
    assert_snapshot!(diff_after(PASS, before), @"
      b0(v0: long):
        v1 = guard gt v0, 10L [pc 0]
    -   branch le v0, 3L -> b1, b2
    - b1:
    -   return 1
    +   jump -> b2
      b2:
        return 2
    ");
}

#[test]
fn a_float_that_is_not_less_need_not_be_greater_or_equal() {
    let before = "
        b0(v0: float, v1: float):
          branch lt v0, v1 -> b1, b2
        b1:
          v2 = compare ne v1, v0
          return v2
        b2:
          v3 = compare ge v0, v1
          return v3";
    assert_snapshot!(diff_after(PASS, before), @"
      b0(v0: float, v1: float):
        branch lt v0, v1 -> b1, b2
      b1:
    -   v2 = compare ne v1, v0
    -   return v2
    +   return 1
      b2:
        v3 = compare ge v0, v1
        return v3
    ");
}

#[test]
fn an_index_between_two_that_are_in_bounds_is_too() {
    let before = "
        b0(v0: int, v1: int{0..100}):
          v2 = check_bounds v0, v1 [pc 0]
          v3 = add v0, 2
          v4 = check_bounds v3, v1 [pc 2]
          v5 = add v0, 1
          v6 = check_bounds v5, v1 [pc 4]
          v7 = add v0, 3
          v8 = check_bounds v7, v1 [pc 6]
          return v6";
    assert_snapshot!(diff_after(PASS, before), @"
      b0(v0: int, v1: int{0..100}):
        v2 = check_bounds v0, v1 [pc 0]
        v3 = add v0, 2
        v4 = check_bounds v3, v1 [pc 2]
        v5 = add v0, 1
    -   v6 = check_bounds v5, v1 [pc 4]
    +   v9: int{0..99} = refine v5
        v7 = add v0, 3
        v8 = check_bounds v7, v1 [pc 6]
    -   return v6
    +   return v9
    ");
}

#[test]
fn a_cast_passes_where_its_test_has() {
    let before = "
        b0(v0: ref):
          v1 = instance_of c64/exact v0
          branch ne v1, 0 -> b1, b2
        b1:
          v2 = check_cast c64/exact v0 [pc 0]
          return v2
        b2:
          v3 = check_cast c64/exact v0 [pc 2]
          return v3";
    assert_snapshot!(diff_in("class c64 LPoint; final", &[PASS], before), @"
      b0(v0: ref):
        v1 = instance_of c64/exact v0
        branch ne v1, 0 -> b1, b2
      b1:
    -   v2 = check_cast c64/exact v0 [pc 0]
    -   return v2
    +   v4: ref{exact c64} = refine v0
    +   return v4
      b2:
        v3 = check_cast c64/exact v0 [pc 2]
        return v3
    ");
}

#[test]
fn a_sum_keeps_the_range_that_it_had_from_a_check() {
    let before = "
        b0(v0: int):
          v1 = add v0, 1
          v2 = check_bounds v0, 8 [pc 0: v1]
          v3 = add v2, 1
          return v3";
    assert_snapshot!(diff_after(PASS, before), @"
      b0(v0: int):
        v1 = add v0, 1
        v2 = check_bounds v0, 8 [pc 0: v1]
    -   v3 = add v2, 1
    -   return v3
    +   v4: int{1..8} = refine v1
    +   return v4
    ");
}

#[test]
fn equal_phis_are_one_and_a_class_is_initialized_once() {
    let before = "
        b0(v0: int, v1: int):
          initialize c64 [pc 0]
          branch lt v0, v1 -> b1, b2
        b1:
          initialize c72 [pc 2]
          jump -> b3
        b2:
          jump -> b3
        b3:
          v2 = phi v0, v1
          v3 = phi v0, v1
          v4 = phi v1, v0
          initialize c64 [pc 4]
          initialize c72 [pc 6]
          call m16 v2, v3, v4 [pc 8]
          return";
    let classes = "class c64 LFirst; uninitialized\n class c72 LSecond; uninitialized";
    assert_snapshot!(crate::testing::diff_in(classes, &[crate::opt::value_numbering::PASS], before), @"
      b0(v0: int, v1: int):
        initialize c64 [pc 0]
        branch lt v0, v1 -> b1, b2
      b1:
        initialize c72 [pc 2]
        jump -> b3
      b2:
        jump -> b3
      b3 <- b1, b2:
        v2 = phi v0, v1
    -   v3 = phi v0, v1
        v4 = phi v1, v0
    -   initialize c64 [pc 4]
        initialize c72 [pc 6]
    -   call m16 v2, v3, v4 [pc 8]
    +   call m16 v2, v2, v4 [pc 8]
        return
    ");
}

#[test]
fn a_check_is_pinned_below_the_first_reason_that_suffices() {
    let before = "
        b0(v0: int, v1: int):
          v2 = guard lt v0, v1 [pc 0]
          v3 = guard ge v1, 7 [pc 2]
          v4 = guard le v0, v1 [pc 4]
          return v4";
    assert_snapshot!(diff_after(PASS, before), @"
      b0(v0: int, v1: int):
        v2 = guard lt v0, v1 [pc 0]
    +   v5 = refine v0
        v3 = guard ge v1, 7 [pc 2]
    -   v4 = guard le v0, v1 [pc 4]
    -   return v4
    +   return v5
    ");
}

#[test]
fn a_check_that_could_leave_its_loop_does_not_rely_on_one_that_cannot() {
    let before = "
        b0(v0: int, v1: int):
          jump -> b1
        b1 <- b0, b2:
          v2 = phi 0, v6
          v3 = and v2, 7
          v4 = guard gt v0, v3 [pc 0]
          v5 = guard ge v0, 0 [pc 2]
          branch lt v2, v1 -> b2, b3
        b2:
          v6 = add v2, v5
          jump -> b1
        b3:
          return";
    assert_unchanged("", PASS, before);
    let without_loop = before.replace("b1 <- b0, b2", "b1").replace("phi 0, v6", "neg v1");
    let without_loop = without_loop.replace("v5\n          jump -> b1", "v5\n          return v6");
    assert!(diff_after(PASS, &without_loop).contains("-   v5 = guard"));
}
