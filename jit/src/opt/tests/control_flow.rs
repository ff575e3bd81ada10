use insta::assert_snapshot;

use crate::opt::{identical_blocks, thread_jumps};
use crate::testing::{assert_unchanged, diff_after};

const MERGED_FLAG: &str = "
    b0(v0: int, v1: int):
      branch eq v0, 0 -> b1, b2
    b1:
      jump -> b3
    b2:
      jump -> b3
    b3:
      v2 = phi 1, v1
      branch ne v2, 0 -> b4, b5
    b4:
      poll [pc 4: v2]
      jump -> b6
    b5:
      jump -> b6
    b6:";

#[test]
fn an_edge_that_decides_a_branch_goes_past_it() {
    assert_snapshot!(diff_after(thread_jumps::PASS, &format!("{MERGED_FLAG}\n return v0")), @"
      b0(v0: int, v1: int):
        branch eq v0, 0 -> b1, b2
      b1:
    -   jump -> b3
    +   jump -> b4
      b2:
    -   jump -> b3
    - b3 <- b1, b2:
    -   v2 = phi 1, v1
    -   branch ne v2, 0 -> b4, b5
    - b4:
    -   poll [pc 4: v2]
    +   branch ne v1, 0 -> b7, b5
    + b7:
    +   jump -> b4
    + b4 <- b7, b1:
    +   v3 = phi v1, 1
    +   poll [pc 4: v3]
        jump -> b6
      b5:
        jump -> b6
      b6 <- b4, b5:
        return v0
    ");
}

#[test]
fn a_phi_that_is_used_past_both_sides_stops_threading() {
    assert_unchanged("", thread_jumps::PASS, &format!("{MERGED_FLAG}\n return v2"));
}

#[test]
fn equal_cases_share_their_code_and_a_different_one_does_not() {
    let before = "
        b0(v0: int, v1: int):
          switch v0 -> b1 (1), b2 (2), b3 (default)
        b1:
          v2 = mul v1, v1
          v3 = add v2, 7
          return v3
        b2:
          v4 = mul v1, v1
          v5 = add v4, 7
          return v5
        b3:
          v6 = mul v1, v1
          v7 = add v6, 8
          return v7";
    assert_snapshot!(diff_after(identical_blocks::PASS, before), @"
      b0(v0: int, v1: int):
        switch v0 -> b1 (1), b2 (2), b3 (default)
      b1:
    +   jump -> b4
    + b2:
    +   jump -> b4
    + b4 <- b1, b2:
        v2 = mul v1, v1
        v3 = add v2, 7
        return v3
    - b2:
    -   v4 = mul v1, v1
    -   v5 = add v4, 7
    -   return v5
      b3:
        v6 = mul v1, v1
        v7 = add v6, 8
        return v7
    ");
}
