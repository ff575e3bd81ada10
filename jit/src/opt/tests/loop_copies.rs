use insta::assert_snapshot;

use super::loop_invariants::{PROGRAM, counting};
use crate::opt::loops::{division, peeling, polls, unrolling, unswitching};
use crate::opt::{Pass, dead_code, merge_blocks, redundant_phis, value_numbering};
use crate::testing::{assert_unchanged, diff_in};

fn after(pass: Pass, before: &str) -> String {
    let tidy = [merge_blocks::PASS, redundant_phis::PASS, value_numbering::PASS, dead_code::PASS];
    diff_in(PROGRAM, &[&[pass], &tidy[..]].concat(), before)
}

const FILLS: &str = "store int element v1, v5, v2";

fn from_zero_to(limit: &str) -> String {
    counting("m16", FILLS).replace("phi v2", "phi 0").replace("lt v5, v3", &format!("lt v5, {limit}"))
}

#[test]
fn a_counted_loop_polls_once_for_each_strip() {
    assert_snapshot!(after(polls::PASS, &counting("m32", FILLS)), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
    -   v4 = length v1
    +   jump -> b4
    + b4 <- b0, b6:
    +   v7 = phi v2, v5
    +   poll [m32 pc 0: v7]
    +   v8: long = convert v7
    +   v9: long = convert v3
    +   v10 = add v8, 4096L
    +   v11 = min v10, v9
    +   v12: int = convert v11
        jump -> b1
    - b1 <- b0, b2:
    -   v5 = phi v2, v6
    -   poll [m32 pc 0: v5]
    -   branch lt v5, v3 -> b2 @100, b3
    + b1 <- b4, b2:
    +   v5 = phi v7, v6
    +   branch lt v5, v12 -> b2 @100, b5
      b2:
        store int element v1, v5, v2
        v6 = add v5, 1
        jump -> b1
    + b5:
    +   branch lt v5, v3 -> b6 @0.01, b3
    + b6:
    +   jump -> b4
      b3:
        return v5
    ");
}

#[test]
fn a_loop_that_tests_last_starts_its_next_strip_with_the_next_trip() {
    let before = "
        b0(v0: ref, v1: int):
          jump -> b1
        b1 <- b0, b2:
          v2 = phi v1, v3
          poll [m32 pc 0: v2]
          store int element v0, v2, 1
          branch gt v2, 0 -> b2 @100, b3
        b2:
          v3 = add v2, -1
          jump -> b1
        b3:
          return";
    assert_snapshot!(after(polls::PASS, before), @"
      b0(v0: ref, v1: int):
    +   jump -> b4
    + b4 <- b0, b6:
    +   v4 = phi v1, v10
    +   poll [m32 pc 0: v4]
    +   v5: long = convert v4
    +   v6: long = convert 0
    +   v7 = add v5, -4096L
    +   v8 = max v7, v6
    +   v9: int = convert v8
        jump -> b1
    - b1 <- b0, b2:
    -   v2 = phi v1, v3
    -   poll [m32 pc 0: v2]
    + b1 <- b4, b2:
    +   v2 = phi v4, v3
        store int element v0, v2, 1
    -   branch gt v2, 0 -> b2 @100, b3
    +   branch gt v2, v9 -> b2 @100, b5
      b2:
        v3 = add v2, -1
        jump -> b1
    + b5:
    +   branch gt v2, 0 -> b6 @0.01, b3
    + b6:
    +   v10 = add v2, -1
    +   jump -> b4
      b3:
        return
    ");
}

#[test]
fn a_short_loop_does_not_poll() {
    assert_snapshot!(after(polls::PASS, &from_zero_to("1000")), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
    -   v4 = length v1
        jump -> b1
      b1 <- b0, b2:
        v5 = phi 0, v6
    -   poll [m16 pc 0: v5]
        branch lt v5, 1000 -> b2 @100, b3
      b2:
        store int element v1, v5, v2
        v6 = add v5, 1
        jump -> b1
      b3:
        return v5
    ");
}

#[test]
fn a_loop_of_two_trips_is_replaced_by_them() {
    assert_snapshot!(after(unrolling::FULLY, &from_zero_to("2")), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
    -   v4 = length v1
    -   jump -> b1
    - b1 <- b0, b2:
    -   v5 = phi 0, v6
    -   poll [m16 pc 0: v5]
    -   branch lt v5, 2 -> b2 @100, b3
    - b2:
    -   store int element v1, v5, v2
    -   v6 = add v5, 1
    -   jump -> b1
    - b3:
    -   return v5
    +   store int element v1, 0, v2
    +   v7 = add 0, 1
    +   store int element v1, v7, v2
    +   v8 = add v7, 1
    +   return v8
    ");
}

#[test]
fn a_loop_of_many_or_unknown_trips_is_not() {
    for limit in ["17", "v3"] {
        assert_unchanged(PROGRAM, unrolling::FULLY, &from_zero_to(limit));
    }
}

#[test]
fn a_main_loop_makes_four_trips_at_a_time_and_its_limit_cannot_wrap() {
    let before = from_zero_to("v3").replace("poll [m16 pc 0: v5]", "");
    assert_snapshot!(after(unrolling::PASS, &before), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
    -   v4 = length v1
    +   v7 = max v3, -2147483645
    +   v8 = add v7, -3
    +   branch lt 0, v8 -> b5, b6 @0.05
    + b5:
    +   jump -> b7
    + b7 <- b5, b12:
    +   v9 = phi 0, v13
    +   store int element v1, v9, v2
    +   v10 = add v9, 1
    +   store int element v1, v10, v2
    +   v11 = add v9, 2
    +   store int element v1, v11, v2
    +   v12 = add v9, 3
    +   store int element v1, v12, v2
    +   v13 = add v9, 4
    +   branch lt v13, v8 -> b12 @25, b13
    + b12:
    +   jump -> b7
    + b13:
    +   jump -> b14
    + b6:
    +   jump -> b14
    + b14 <- b13, b6:
    +   v14 = phi v13, 0
        jump -> b1
    - b1 <- b0, b2:
    -   v5 = phi 0, v6
    -   branch lt v5, v3 -> b2 @100, b3
    + b1 <- b2, b14:
    +   v5 = phi v6, v14
    +   branch lt v5, v3 -> b2 @2, b3
      b2:
        store int element v1, v5, v2
        v6 = add v5, 1
        jump -> b1
      b3:
        return v5
    ");
}

#[test]
fn a_loop_that_polls_or_seldom_repeats_gets_no_main_loop() {
    assert_unchanged(PROGRAM, unrolling::PASS, &from_zero_to("v3"));
    let seldom = from_zero_to("v3").replace("poll [m16 pc 0: v5]", "").replace("@100", "@3");
    assert_unchanged(PROGRAM, unrolling::PASS, &seldom);
}

#[test]
fn peeling_leaves_an_invariant_check_to_the_first_trip() {
    let body = "v7 = check_null v0 [pc 2: v5]\n store int element v7, v5, 0";
    assert_snapshot!(after(peeling::PASS, &counting("m24", body)), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
    -   v4 = length v1
    +   branch lt v2, v3 -> b6 @100, b7
    + b6:
    +   v8 = check_null v0 [pc 2: v2]
    +   store int element v8, v2, 0
    +   v9 = add v2, 1
        jump -> b1
    - b1 <- b0, b2:
    -   v5 = phi v2, v6
    + b1 <- b2, b6:
    +   v5 = phi v6, v9
        poll [m24 pc 0: v5]
        branch lt v5, v3 -> b2 @100, b3
      b2:
    -   v7 = check_null v0 [pc 2: v5]
    -   store int element v7, v5, 0
    +   store int element v8, v5, 0
        v6 = add v5, 1
        jump -> b1
      b3:
    -   return v5
    +   jump -> b4
    + b7:
    +   jump -> b4
    + b4 <- b3, b7:
    +   v10 = phi v5, v2
    +   return v10
    ");
}

#[test]
fn a_loop_with_nothing_to_settle_is_not_peeled() {
    assert_unchanged(PROGRAM, peeling::PASS, &counting("m24", "v7 = check_bounds v5, v4 [pc 2]"));
}

fn branching_on(value: &str) -> String {
    format!(
        "b0(v0: ref, v1: int):
           jump -> b1
         b1 <- b0, b6:
           v2 = phi 0, v3
           poll [m16 pc 0: v2]
           branch eq {value}, 7 -> b2, b3
         b2:
           store int element v0, v2, 1
           jump -> b4
         b3:
           jump -> b4
         b4:
           v3 = add v2, 1
           branch lt v3, 50 -> b6 @50, b5
         b6:
           jump -> b1
         b5:
           deoptimize !unreached [pc 8: v3]"
    )
}

#[test]
fn an_invariant_branch_chooses_between_two_loops() {
    assert_snapshot!(after(unswitching::PASS, &branching_on("v1")), @"
      b0(v0: ref, v1: int):
    +   branch eq v1, 7 -> b9, b10
    + b9:
        jump -> b1
    - b1 <- b0, b6:
    -   v2 = phi 0, v3
    + b1 <- b6, b9:
    +   v2 = phi v3, 0
        poll [m16 pc 0: v2]
    -   branch eq v1, 7 -> b2, b3
    - b2:
        store int element v0, v2, 1
    -   jump -> b4
    - b3:
    -   jump -> b4
    - b4 <- b2, b3:
        v3 = add v2, 1
        branch lt v3, 50 -> b6 @50, b5
      b6:
        jump -> b1
      b5:
    -   deoptimize !unreached [pc 8: v3]
    +   jump -> b7
    + b10:
    +   jump -> b11
    + b11 <- b10, b15:
    +   v4 = phi 0, v5
    +   poll [m16 pc 0: v4]
    +   v5 = add v4, 1
    +   branch lt v5, 50 -> b15 @50, b16
    + b15:
    +   jump -> b11
    + b16:
    +   jump -> b7
    + b7 <- b5, b16:
    +   v6 = phi v3, v5
    +   deoptimize !unreached [pc 8: v6]
    ");
}

#[test]
fn a_branch_that_varies_stays_in_its_loop() {
    assert_unchanged(PROGRAM, unswitching::PASS, &branching_on("v2"));
}

#[test]
fn a_loop_that_has_been_short_so_far_is_guarded_instead() {
    assert_snapshot!(after(polls::PASS, &from_zero_to("v3")), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
    -   v4 = length v1
    +   v7 = guard ge !long_loop 262144, v3 [m16 pc 0: 0]
        jump -> b1
      b1 <- b0, b2:
        v5 = phi 0, v6
    -   poll [m16 pc 0: v5]
        branch lt v5, v3 -> b2 @100, b3
      b2:
        store int element v1, v5, v2
        v6 = add v5, 1
        jump -> b1
      b3:
        return v5
    ");
}

const DIVIDES: &str = "v7 = div v5, v2\n store int element v1, v5, v7";

#[test]
fn a_loop_multiplies_by_the_reciprocal_of_an_invariant_divisor() {
    assert_snapshot!(after(division::PASS, &counting("m16", DIVIDES)), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
    -   v4 = length v1
    +   v8: long = convert v2
    +   v9 = div 4611686018427387904L, v8
    +   v10 = shr v8, 63
    +   v11 = or v10, 1L
    +   v12 = add v9, v11
        jump -> b1
      b1 <- b0, b2:
        v5 = phi v2, v6
        poll [m16 pc 0: v5]
        branch lt v5, v3 -> b2 @100, b3
      b2:
    -   v7 = div v5, v2
    -   store int element v1, v5, v7
    +   v13: long = convert v5
    +   v14 = shl v13, 2
    +   v15 = mul_high v14, v12
    +   v16 = shr v15, 63
    +   v17 = sub v15, v16
    +   v18: int = convert v17
    +   v19 = refine v18
    +   store int element v1, v5, v19
        v6 = add v5, 1
        jump -> b1
      b3:
        return v5
    ");
}

#[test]
fn a_divisor_that_varies_or_is_seldom_used_gets_no_reciprocal() {
    assert_unchanged(PROGRAM, division::PASS, &counting("m16", &DIVIDES.replace("v5, v2", "v2, v5")));
    assert_unchanged(PROGRAM, division::PASS, &counting("m16", DIVIDES).replace("@100", "@3"));
}

#[test]
fn a_loop_over_a_short_new_array_is_unrolled_early_and_one_over_an_old_array_is_not() {
    let summing = |array| {
        format!(
            "b0(v0: ref, v1: int):
               v2 = new_array c72 int 2 [pc 0]
               store int element v2, 1, v1
               jump -> b1
             b1 <- b0, b2:
               v3 = phi 0, v7
               v4 = phi 0, v6
               branch lt v3, 2 -> b2 @2, b3
             b2:
               v5 = load int element {array}, v3
               v6 = add v4, v5
               v7 = add v3, 1
               jump -> b1
             b3:
               return v4"
        )
    };
    let passes = [unrolling::OVER_NEW_ARRAYS, crate::opt::class_inline::PASS, dead_code::PASS];
    assert_snapshot!(diff_in("class c72 [I", &passes, &summing("v2")), @"
      b0(v0: ref, v1: int):
    -   v2 = new_array c72 int 2 [pc 0]
    -   store int element v2, 1, v1
    -   jump -> b1
    - b1 <- b0, b2:
    -   v3 = phi 0, v7
    -   v4 = phi 0, v6
    -   branch lt v3, 2 -> b2 @2, b3
    - b2:
    -   v5 = load int element v2, v3
    -   v6 = add v4, v5
    -   v7 = add v3, 1
    -   jump -> b1
    - b3:
    -   return v4
    +   return v1
    ");
    assert_unchanged("class c72 [I", unrolling::OVER_NEW_ARRAYS, &summing("v0"));
}
