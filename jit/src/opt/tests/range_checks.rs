use insta::assert_snapshot;

use super::loop_invariants::{PROGRAM, counting};
use crate::opt::loops::{counters, polls, range_checks};
use crate::opt::{dead_code, merge_checks, value_numbering};
use crate::testing::{assert_unchanged, diff_in};

fn removed(before: &str) -> String {
    diff_in(PROGRAM, &[range_checks::PASS, dead_code::PASS], before)
}

const INDEXED: &str = "v7 = check_bounds v5, v4 [pc 2]\n store int element v1, v7, 0";

#[test]
fn a_walk_over_the_whole_array_needs_no_guard() {
    let before = counting("m32", INDEXED).replace("phi v2", "phi 0").replace("lt v5, v3", "lt v5, v4");
    assert_snapshot!(removed(&before), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
        v4 = length v1
        jump -> b1
      b1 <- b0, b2:
        v5 = phi 0, v6
        poll [m32 pc 0: v5]
        branch lt v5, v4 -> b2 @100, b3
      b2:
    -   v7 = check_bounds v5, v4 [pc 2]
    -   store int element v1, v7, 0
    +   v8: int{0..2147483646} = refine v5
    +   store int element v1, v8, 0
        v6 = add v5, 1
        jump -> b1
      b3:
        return v5
    ");
}

#[test]
fn neighbouring_indices_share_a_guard_at_each_end() {
    let body = "
        v7 = add v5, -1
        v8 = check_bounds v7, v4 [pc 2]
        v9 = add v5, 2
        v10 = check_bounds v9, v4 [pc 4]";
    assert_snapshot!(removed(&counting("m16", body)), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
        v4 = length v1
    +   v11 = guard ge !hoisted v2, 1 [m16 pc 0: v2]
    +   v12 = add v4, -2
    +   v13 = guard ge !hoisted v12, v3 [m16 pc 0: v2]
        jump -> b1
      b1 <- b0, b2:
        v5 = phi v2, v6
        poll [m16 pc 0: v5]
        branch lt v5, v3 -> b2 @100, b3
      b2:
    -   v7 = add v5, -1
    -   v8 = check_bounds v7, v4 [pc 2]
    -   v9 = add v5, 2
    -   v10 = check_bounds v9, v4 [pc 4]
        v6 = add v5, 1
        jump -> b1
      b3:
        return v5
    ");
}

#[test]
fn a_product_is_guarded_as_a_long() {
    let body = "v7 = mul v5, v2\n v8 = check_bounds v7, v4 [pc 2]";
    let before = counting("m16", body).replace("phi v2", "phi 0");
    assert_snapshot!(removed(&before), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
        v4 = length v1
    +   v9: long = convert v2
    +   v10: long = convert v3
    +   v11 = add v10, -1L
    +   v12 = mul v11, v9
    +   v13: long = convert v2
    +   v14 = mul v13, -1L
    +   v15: long = convert v3
    +   v16 = add v15, -1L
    +   v17 = mul v16, v14
    +   v18 = guard ge !hoisted v12, 0L [m16 pc 0: 0]
    +   v19: long = convert v4
    +   v20 = add v19, v17
    +   v21 = add v20, -1L
    +   v22 = guard ge !hoisted v21, 0L [m16 pc 0: 0]
    +   v23 = guard ge !hoisted v4, 1 [m16 pc 0: 0]
        jump -> b1
      b1 <- b0, b2:
        v5 = phi 0, v6
        poll [m16 pc 0: v5]
        branch lt v5, v3 -> b2 @100, b3
      b2:
    -   v7 = mul v5, v2
    -   v8 = check_bounds v7, v4 [pc 2]
        v6 = add v5, 1
        jump -> b1
      b3:
        return v5
    ");
}

#[test]
fn after_a_failure_guards_let_a_loop_of_no_trips_pass() {
    assert_snapshot!(removed(&counting("m24", INDEXED)), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
        v4 = length v1
    +   v8: long = convert v2
    +   v9 = select lt v2, v3, v8, 0L
    +   v10 = guard ge !bounds v9, 0L [m24 pc 0: v2]
    +   v11: long = convert v4
    +   v12: long = convert v3
    +   v13 = sub v11, v12
    +   v14 = select lt v2, v3, v13, 0L
    +   v15 = guard ge !bounds v14, 0L [m24 pc 0: v2]
        jump -> b1
      b1 <- b0, b2:
        v5 = phi v2, v6
        poll [m24 pc 0: v5]
        branch lt v5, v3 -> b2 @100, b3
      b2:
    -   v7 = check_bounds v5, v4 [pc 2]
    -   store int element v1, v7, 0
    +   v16: int{0..2147483646} = refine v5
    +   store int element v1, v16, 0
        v6 = add v5, 1
        jump -> b1
      b3:
        return v5
    ");
}

#[test]
fn after_two_failures_the_check_stays() {
    assert_unchanged(PROGRAM, range_checks::PASS, &counting("m32", INDEXED));
}

#[test]
fn a_check_stays_if_its_index_jumps_about_or_its_guard_would_surely_fail() {
    for index in ["xor v5, 1", "add v5, -1"] {
        let body = format!("v7 = {index}\n v8 = check_bounds v7, v4 [pc 2]");
        assert_unchanged(PROGRAM, range_checks::PASS, &counting("m16", &body).replace("phi v2", "phi 0"));
    }
}

#[test]
fn a_counter_that_may_wrap_round_is_not_trusted() {
    let before = counting("m32", INDEXED).replace("lt v5", "le v5");
    for pass in [counters::PASS, range_checks::PASS, polls::PASS] {
        assert_unchanged(PROGRAM, pass, &before);
    }
}

#[test]
fn a_guard_keeps_a_counter_from_wrapping_round() {
    let before = counting("m16", "").replace("phi v2", "phi 0").replace("add v5, 1", "add v5, 4");
    assert_snapshot!(diff_in(PROGRAM, &[counters::PASS], &before), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
        v4 = length v1
    +   v7 = guard le !hoisted v3, 2147483644 [m16 pc 0: 0]
        jump -> b1
      b1 <- b0, b2:
        v5 = phi 0, v6
        poll [m16 pc 0: v5]
    -   branch lt v5, v3 -> b2 @100, b3
    +   branch lt v5, v7 -> b2 @100, b3
      b2:
    -   v6 = add v5, 4
    +   v8: int{0..2147483643} = refine v5
    +   v6 = add v8, 4
        jump -> b1
      b3:
        return v5
    ");
}

#[test]
fn a_test_for_inequality_becomes_one_for_order() {
    let before = counting("m16", "").replace("lt v5", "ne v5");
    assert_snapshot!(diff_in(PROGRAM, &[counters::PASS], &before), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
        v4 = length v1
    +   v7 = guard ge !hoisted v3, v2 [m16 pc 0: v2]
        jump -> b1
      b1 <- b0, b2:
        v5 = phi v2, v6
        poll [m16 pc 0: v5]
    -   branch ne v5, v3 -> b2 @100, b3
    +   branch lt v5, v7 -> b2 @100, b3
      b2:
    -   v6 = add v5, 1
    +   v8: int{-2147483648..2147483646} = refine v5
    +   v6 = add v8, 1
        jump -> b1
      b3:
        return v5
    ");
}

fn three_bytes(method: &str) -> String {
    format!(
        "b0(v0: int, v1: int{{0..100}}):
           v2 = check_bounds v0, v1 [{method} pc 0]
           v3 = add v0, 1
           v4 = check_bounds v3, v1 [pc 2]
           v5 = add v0, 2
           v6 = check_bounds v5, v1 [pc 4]
           return"
    )
}

#[test]
fn of_three_indices_in_a_row_the_outer_two_are_checked() {
    let passes = [merge_checks::PASS, value_numbering::PASS, dead_code::PASS];
    assert_snapshot!(diff_in(PROGRAM, &passes, &three_bytes("m16")), @"
      b0(v0: int, v1: int{0..100}):
    -   v2 = check_bounds v0, v1 [m16 pc 0]
    -   v3 = add v0, 1
    -   v4 = check_bounds v3, v1 [pc 2]
    -   v5 = add v0, 2
    -   v6 = check_bounds v5, v1 [pc 4]
    +   v7 = add v0, 0
    +   v8 = check_bounds !hoisted v7, v1 [m16 pc 0]
    +   v9 = add v0, 2
    +   v10 = check_bounds !hoisted v9, v1 [m16 pc 0]
        return
    ");
}

#[test]
fn checks_are_not_merged_again_after_that_has_failed() {
    assert_unchanged(PROGRAM, merge_checks::PASS, &three_bytes("m24"));
}
