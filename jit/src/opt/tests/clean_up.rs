use insta::assert_snapshot;

use crate::opt::{dead_code, finish, merge_blocks, redundant_phis};
use crate::testing::{assert_unchanged, diff_after};

#[test]
fn an_unused_division_goes_but_its_zero_check_stays() {
    let before = "
        b0(v0: int, v1: int):
          v2 = check_nonzero v1 [pc 0: v0, v1]
          v3 = div v0, v2
          return v0";
    assert_snapshot!(diff_after(dead_code::PASS, before), @"
      b0(v0: int, v1: int):
        v2 = check_nonzero v1 [pc 0: v0, v1]
    -   v3 = div v0, v2
        return v0
    ");
}

#[test]
fn a_phi_that_only_feeds_itself_goes_but_one_in_a_state_stays() {
    let before = "
        b0():
          jump -> b1
        b1 <- b0, b1:
          v0 = phi 0, v2
          v1 = phi 0, v3
          poll [pc 2: v1]
          v2 = add v0, 1
          v3 = add v1, 2
          jump -> b1";
    assert_snapshot!(diff_after(dead_code::PASS, before), @"
      b0():
        jump -> b1
      b1 <- b0, b1:
    -   v0 = phi 0, v2
        v1 = phi 0, v3
        poll [pc 2: v1]
    -   v2 = add v0, 1
        v3 = add v1, 2
        jump -> b1
    ");
}

#[test]
fn what_may_throw_or_orders_memory_stays_though_unused() {
    let before = "
        b0(v0: ref{non_null}, v1: int):
          v2 = load volatile int c64+8 v0
          v3 = new_array c72 int v1 [pc 0]
          v4 = new c64 size16 slow [pc 2]
          return";
    assert_unchanged("", dead_code::PASS, before);
}

#[test]
fn phis_that_pass_one_value_round_nested_loops_go() {
    let before = "
        b0(v0: ref, v1: int):
          jump -> b1
        b1 <- b0, b4:
          v2 = phi v0, v5
          jump -> b2
        b2 <- b1, b3:
          v3 = phi v2, v5
          v4 = phi v1, 7
          v5 = check_null v3 [pc 0: v3]
          branch lt v4, 0 -> b3, b4
        b3:
          jump -> b2
        b4:
          jump -> b1";
    assert_snapshot!(diff_after(redundant_phis::PASS, before), @"
      b0(v0: ref, v1: int):
        jump -> b1
      b1 <- b0, b4:
    -   v2 = phi v0, v5
        jump -> b2
      b2 <- b1, b3:
    -   v3 = phi v2, v5
        v4 = phi v1, 7
    -   v5 = check_null v3 [pc 0: v3]
    +   v5 = check_null v0 [pc 0: v0]
        branch lt v4, 0 -> b3, b4
      b3:
        jump -> b2
      b4:
        jump -> b1
    ");
}

#[test]
fn a_value_checked_on_every_edge_keeps_its_facts() {
    let before = "
        b0(v0: ref, v1: int):
          branch eq v1, 0 -> b1, b2
        b1:
          v2 = check_null v0 [pc 2]
          jump -> b3
        b2:
          v3 = check_null v0 [pc 4]
          jump -> b3
        b3:
          v4 = phi v2, v3
          v5 = length v4
          return v5";
    assert_snapshot!(diff_after(redundant_phis::PASS, before), @"
      b0(v0: ref, v1: int):
        branch eq v1, 0 -> b1, b2
      b1:
        v2 = check_null v0 [pc 2]
        jump -> b3
      b2:
        v3 = check_null v0 [pc 4]
        jump -> b3
      b3 <- b1, b2:
    -   v4 = phi v2, v3
    -   v5 = length v4
    +   v6: ref{non_null} = refine v0
    +   v5 = length v6
        return v5
    ");
}

#[test]
fn a_chain_of_blocks_becomes_one_and_a_try_with_no_call_loses_its_pad() {
    let before = "
        b0(v0: int):
          v1 = neg v0
          try -> b1, b2
        b1:
          jump -> b3
        b2:
          v2 = caught_exception
          jump -> b3
        b3:
          v3 = phi v1, 0
          return v3";
    assert_snapshot!(diff_after(merge_blocks::PASS, before), @"
      b0(v0: int):
        v1 = neg v0
    -   try -> b1, b2
    - b1:
    -   jump -> b3
    - b2:
    -   v2 = caught_exception
    -   jump -> b3
    - b3 <- b1, b2:
    -   v3 = phi v1, 0
    -   return v3
    +   return v1
    ");
}

#[test]
fn the_back_end_sees_no_refinement_or_checkpoint() {
    let before = "
        b0(v0: ref, v1: int):
          v2: ref{non_null} = refine v0
          checkpoint [pc 0: v0, v1]
          call m16 v2 [pc 0: r1=v1; r0=v2]
          return v1";
    assert_snapshot!(diff_after(finish::PASS, before), @"
      b0(v0: ref, v1: int):
    -   v2: ref{non_null} = refine v0
    -   checkpoint [pc 0: v0, v1]
    -   call m16 v2 [pc 0: r1=v1; r0=v2]
    +   call m16 v0 [pc 0: r1=v1; r0=v0]
        return v1
    ");
}
