use insta::assert_snapshot;

use super::SIMPLIFY;
use crate::opt::simplify;
use crate::testing::{assert_unchanged, diff_after};

#[test]
fn a_three_way_comparison_fuses_with_its_test() {
    let cases = "
        v8 = cmp v2, v3; v9 = compare le v8, 0
        v8 = cmpg v5, 1.0d; v9 = compare lt v8, 0
        v8 = cmpl v5, 1.0d; v9 = compare lt v8, 0
        v8 = cmp v2, v3; v9 = guard gt v8, 0 [pc 0]; v10 = add v0, v1";
    assert_snapshot!(SIMPLIFY.rewrite(cases), @"
    v8 = cmp v2, v3; v9 = compare le v8, 0
      => v8 = compare le v2, v3; return v8
    v8 = cmpg v5, 1.0d; v9 = compare lt v8, 0
      => v8 = compare lt v5, 1.0d; return v8
    v8 = cmpl v5, 1.0d; v9 = compare lt v8, 0
      => v8 = compare ult v5, 1.0d; return v8
    v8 = cmp v2, v3; v9 = guard gt v8, 0 [pc 0]; v10 = add v0, v1
      => v8 = guard gt v2, v3 [pc 0]; v9 = add v0, v1; return v9
    ");
}

#[test]
fn tests_of_booleans_become_the_tests_that_made_them() {
    let cases = "
        v8 = compare lt v0, v1; v9 = compare eq v8, 0
        v8 = compare lt v5, 1.0d; v9 = xor v8, 1
        v8 = select lt v0, v1, 3, 5; v9 = compare eq v8, 5
        v8 = and v0, 1; v9 = compare eq v8, 1
        v8 = and v0, 1; v9 = xor v8, 1; v10 = select ne v9, 0, v2, v3";
    assert_snapshot!(SIMPLIFY.rewrite(cases), @"
    v8 = compare lt v0, v1; v9 = compare eq v8, 0
      => v8 = compare ge v0, v1; return v8
    v8 = compare lt v5, 1.0d; v9 = xor v8, 1
      => v8 = compare uge v5, 1.0d; return v8
    v8 = select lt v0, v1, 3, 5; v9 = compare eq v8, 5
      => v8 = compare ge v0, v1; return v8
    v8 = and v0, 1; v9 = compare eq v8, 1
      => v8 = and v0, 1; return v8
    v8 = and v0, 1; v9 = xor v8, 1; v10 = select ne v9, 0, v2, v3
      => v8 = and v0, 1; v9 = select eq v8, 0, v2, v3; return v9
    ");
}

#[test]
fn equalities_and_widened_tests_get_simpler_operands() {
    let cases = "
        v8 = sub v0, v1; v9 = compare eq v8, 0
        v8 = rem v0, 8; v9 = compare ne v8, 0
        v8 = ushr v0, 8; v9 = compare eq v8, 0
        v8: long = convert v0; v9 = compare lt v8, 100L";
    assert_snapshot!(SIMPLIFY.rewrite(cases), @"
    v8 = sub v0, v1; v9 = compare eq v8, 0
      => v8 = compare eq v0, v1; return v8
    v8 = rem v0, 8; v9 = compare ne v8, 0
      => v8 = and v0, 7; v9 = compare ne v8, 0; return v9
    v8 = ushr v0, 8; v9 = compare eq v8, 0
      => v8 = compare ult v0, 256; return v8
    v8: long = convert v0; v9 = compare lt v8, 100L
      => v8 = compare lt v0, 100; return v8
    ");
}

#[test]
fn selects_become_booleans_extremes_and_magnitudes() {
    let cases = "
        v8 = select lt v0, v1, 0, 1
        v8 = select lt v0, v1, v2, v2
        v8 = select gt v2, v3, v3, v2
        v8 = select ge v0, v1, v0, v1
        v8 = neg v0; v9 = select lt v0, 0, v8, v0";
    assert_snapshot!(SIMPLIFY.rewrite(cases), @"
    v8 = select lt v0, v1, 0, 1
      => v8 = compare ge v0, v1; return v8
    v8 = select lt v0, v1, v2, v2
      => return v2
    v8 = select gt v2, v3, v3, v2
      => v8 = min v3, v2; return v8
    v8 = select ge v0, v1, v0, v1
      => v8 = max v0, v1; return v8
    v8 = neg v0; v9 = select lt v0, 0, v8, v0
      => v8 = abs v0; return v8
    ");
}

#[test]
fn tests_that_overflow_or_nan_could_change_stay() {
    let cases = "
        v8 = sub v0, v1; v9 = compare lt v8, 0
        v8 = rem v0, 8; v9 = compare eq v8, 1
        v8 = compare eq v0, 1
        v8 = select lt v5, 1.0d, v5, 1.0d
        v8 = select ult v0, v1, v0, v1
        v8 = neg v5; v9 = select lt v5, 0.0d, v8, v5";
    SIMPLIFY.assert_kept(cases);
}

#[test]
fn a_check_that_cannot_pass_is_an_exit() {
    let cases = "
        v8 = and v0, 7; v9 = guard gt v8, 7 [pc 0]; v10 = add v9, v1
        v8 = check_null null [pc 0]; v9 = length v8
        v8 = check_bounds -1, 5 [pc 0]; v9 = load int element v6, v8";
    assert_snapshot!(SIMPLIFY.rewrite(cases), @"
    v8 = and v0, 7; v9 = guard gt v8, 7 [pc 0]; v10 = add v9, v1
      => deoptimize !unreached [pc 0]
    v8 = check_null null [pc 0]; v9 = length v8
      => deoptimize !null [pc 0]
    v8 = check_bounds -1, 5 [pc 0]; v9 = load int element v6, v8
      => deoptimize !bounds [pc 0]
    ");
}

fn diamond(weights: [f32; 2], then: &str, choices: &str) -> String {
    format!(
        "b0(v0: int, v1: int, v2: ref):
           branch lt v0, v1 -> b1 @{}, b2 @{}
         b1:
           {then}
           jump -> b3
         b2:
           jump -> b3
         b3:
           v4 = phi {choices}
           return v4",
        weights[0], weights[1]
    )
}

#[test]
fn an_unpredictable_diamond_is_a_select() {
    assert_snapshot!(diff_after(simplify::SELECTS, &diamond([2.0, 3.0], "v3 = add v0, 5", "v3, v1")), @"
      b0(v0: int, v1: int, v2: ref):
    -   branch lt v0, v1 -> b1 @2, b2 @3
    - b1:
        v3 = add v0, 5
    -   jump -> b3
    - b2:
    -   jump -> b3
    - b3 <- b1, b2:
    -   v4 = phi v3, v1
    -   return v4
    +   v5 = select lt v0, v1, v3, v1
    +   return v5
    ");
}

#[test]
fn a_predictable_diamond_is_flattened_only_for_an_idiom() {
    assert_unchanged("", simplify::SELECTS, &diamond([1.0, 99.0], "v3 = add v0, 5", "v3, v1"));
    assert_snapshot!(diff_after(simplify::SELECTS, &diamond([1.0, 99.0], "", "v1, v0")), @"
      b0(v0: int, v1: int, v2: ref):
    -   branch lt v0, v1 -> b1, b2 @99
    - b1:
    -   jump -> b3
    - b2:
    -   jump -> b3
    - b3 <- b1, b2:
    -   v4 = phi v1, v0
    -   return v4
    +   v5 = max v1, v0
    +   return v5
    ");
}

#[test]
fn what_the_branch_may_be_guarding_is_not_speculated() {
    assert_unchanged("", simplify::SELECTS, &diamond([1.0, 1.0], "v3 = load int element v2, v0", "v3, v1"));
    assert_unchanged("", simplify::SELECTS, &diamond([1.0, 1.0], "v3 = div v0, v1", "v3, v1"));
    assert_unchanged("", simplify::SELECTS, &diamond([1.0, 1.0], "v3: int{0..9} = refine v0", "v3, v1"));
}
