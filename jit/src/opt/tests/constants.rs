use insta::assert_snapshot;

use crate::opt::constants;
use crate::testing::{assert_unchanged, diff_after};

#[test]
fn a_value_that_only_unreached_code_changes_is_constant() {
    let before = "
        b0(v0: int):
          jump -> b1
        b1 <- b0, b5:
          v1 = phi 1, v3
          branch eq v1, 1 -> b2, b3
        b2:
          jump -> b4
        b3:
          v2 = add v1, v0
          jump -> b4
        b4:
          v3 = phi v1, v2
          branch lt v0, 0 -> b5, b6
        b5:
          jump -> b1
        b6:
          v4 = shl v3, 33
          return v4";
    assert_snapshot!(diff_after(constants::PASS, before), @"
      b0(v0: int):
        jump -> b1
      b1 <- b0, b5:
    -   v1 = phi 1, v3
    -   branch eq v1, 1 -> b2, b3
    +   jump -> b2
      b2:
        jump -> b4
    - b3:
    -   v2 = add v1, v0
    -   jump -> b4
    - b4 <- b2, b3:
    -   v3 = phi v1, v2
    + b4:
        branch lt v0, 0 -> b5, b6
      b5:
        jump -> b1
      b6:
    -   v4 = shl v3, 33
    -   return v4
    +   return 2
    ");
}

#[test]
fn a_switch_on_a_constant_is_a_jump() {
    let before = "
        b0():
          v0: int = convert 2.9d
          switch v0 -> b1 (1 3), b2 (2), b3 (default)
        b1:
          return 10
        b2:
          return 20
        b3:
          return 30";
    assert_snapshot!(diff_after(constants::PASS, before), @"
      b0():
    -   v0: int = convert 2.9d
    -   switch v0 -> b1 (1 3), b2 (2), b3 (default)
    - b1:
    -   return 10
    +   jump -> b2
      b2:
        return 20
    - b3:
    -   return 30
    ");
}

#[test]
fn a_counter_and_a_division_by_zero_are_not_constant() {
    let before = "
        b0():
          jump -> b1
        b1 <- b0, b2:
          v0 = phi 0, v1
          v1 = add v0, 1
          branch lt v1, 10 -> b2, b3
        b2:
          jump -> b1
        b3:
          v2 = check_nonzero 0 [pc 4]
          v3 = div 1, v2
          return v3";
    assert_unchanged("", constants::PASS, before);
}
