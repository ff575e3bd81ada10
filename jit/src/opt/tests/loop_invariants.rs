use insta::assert_snapshot;

use crate::opt::loops::invariants::PASS;
use crate::testing::{assert_unchanged, diff_in};

/// The loops of `m16`, `m24` and `m32` have seen none, one and all of their kinds of guard fail.
pub const PROGRAM: &str = "
    class c64 LPoint;
      method m16 bold()V static registers 1
        return-void
      method m24 careful()V static registers 1
        return-void # !hoisted
      method m32 burnt()V static registers 1
        return-void # !hoisted !bounds !long_loop";

/// `for (v5 = v2; v5 < v3; v5++) body`, in this method.
pub fn counting(method: &str, body: &str) -> String {
    format!(
        "b0(v0: ref, v1: ref{{non_null}}, v2: int, v3: int):
           v4 = length v1
           jump -> b1
         b1 <- b0, b2:
           v5 = phi v2, v6
           poll [{method} pc 0: v5]
           branch lt v5, v3 -> b2 @100, b3
         b2:
           {body}
           v6 = add v5, 1
           jump -> b1
         b3:
           return v5"
    )
}

const READS_A_FIELD: &str = "
    v7 = check_null v0 [pc 4: v5]
    v8 = load int c64+8 v7
    v9 = mul v8, v3
    store int element v1, v5, v9";

#[test]
fn a_check_leaves_with_the_state_of_the_header_and_takes_its_load_along() {
    assert_snapshot!(diff_in(PROGRAM, &[PASS], &counting("m16", READS_A_FIELD)), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
        v4 = length v1
    +   v7 = check_null !hoisted v0 [m16 pc 0: v2]
    +   v8 = load int c64+8 v7
    +   v9 = mul v8, v3
        jump -> b1
      b1 <- b0, b2:
        v5 = phi v2, v6
        poll [m16 pc 0: v5]
        branch lt v5, v3 -> b2 @100, b3
      b2:
    -   v7 = check_null v0 [pc 4: v5]
    -   v8 = load int c64+8 v7
    -   v9 = mul v8, v3
        store int element v1, v5, v9
        v6 = add v5, 1
        jump -> b1
      b3:
        return v5
    ");
}

#[test]
fn a_check_stays_once_a_hoisted_guard_has_failed() {
    assert_unchanged(PROGRAM, PASS, &counting("m24", READS_A_FIELD));
}

#[test]
fn a_load_stays_if_the_loop_may_change_it_or_it_is_pinned() {
    for body in [
        "v7 = load int c64+8 v1\n store int c64+8 v0, v5",
        "v7 = load int c64+8 v1\n call m8 [pc 2]",
        "v7 = load int c64+8 v1\n v8 = load volatile int c64+12 v1",
        "v7 = load int element v1, 0\n store int element v0, v5, 1",
        "v7: ref{non_null} = refine v0\n v8 = load int c64+8 v7",
    ] {
        assert_unchanged(PROGRAM, PASS, &counting("m16", body));
    }
}

#[test]
fn the_invariant_terms_of_a_sum_are_added_first() {
    let body = "v7 = add v5, v2\n v8 = add v7, v3\n keep_alive v8";
    assert_snapshot!(diff_in(PROGRAM, &[PASS], &counting("m16", body)), @"
      b0(v0: ref, v1: ref{non_null}, v2: int, v3: int):
        v4 = length v1
    +   v9 = add v2, v3
        jump -> b1
      b1 <- b0, b2:
        v5 = phi v2, v6
        poll [m16 pc 0: v5]
        branch lt v5, v3 -> b2 @100, b3
      b2:
        v7 = add v5, v2
    -   v8 = add v7, v3
    +   v8 = add v5, v9
        keep_alive v8
        v6 = add v5, 1
        jump -> b1
      b3:
        return v5
    ");
}

#[test]
fn what_few_trips_compute_stays() {
    let body = "branch eq v5, 0 -> b4 @0.05, b5
        b4:
          v7 = mul v2, v3
          keep_alive v7
          jump -> b6
        b5:
          jump -> b6
        b6:";
    assert_unchanged(PROGRAM, PASS, &counting("m16", body).replace("b0, b2", "b0, b6"));
}
