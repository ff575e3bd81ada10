use insta::assert_snapshot;

use super::{full, graph, graph_for, quick_graph};
use crate::Request;

const SUM: &str = "sum(I)I static registers 3
      const/4 v0, 0
      const/4 v1, 0
    :loop
      if-ge v1, v2, :done   # 10 990
      add-int v0, v0, v1
      add-int/lit8 v1, v1, 1
      goto :loop
    :done
      return v0";

#[test]
fn a_loop_has_a_poll_and_phis_for_just_what_it_writes() {
    assert_snapshot!(graph(SUM), @"
    b0(v0: int):
      jump -> b1
    b1 <- b0, b3:
      v1 = phi 0, v3
      v2 = phi 0, v4
      poll [pc 2: v1, v2, v0]
      branch ge v2, v0 -> b2 @0.01, b3 @0.99
    b3:
      v3 = add v1, v2
      v4 = add v2, 1
      jump -> b1
    b2:
      return v1
    ");
}

#[test]
fn quick_code_counts_entries_iterations_and_branches() {
    assert_snapshot!(quick_graph(SUM), @"
    b0(v0: int):
      count_to_limit @1000000 @1000008 [pc 0: r2=v0]
      jump -> b1
    b1 <- b0, b3:
      v1 = phi 0, v3
      v2 = phi 0, v4
      poll [pc 2: v1, v2, v0]
      count_to_limit @1000004 @1000012 [pc 2: v1, v2, v0]
      branch ge v2, v0 -> b2 @0.01, b3 @0.99
    b3:
      count @1000304
      v3 = add v1, v2
      v4 = add v2, 1
      jump -> b1
    b2:
      count @1000300
      return v1
    ");
}

#[test]
fn entering_an_inner_loop_keeps_it_apart_from_the_outer() {
    let method = "grid(I)V static registers 3
          const/4 v0, 0
        :outer
          const/4 v1, 0
        :inner
          add-int/lit8 v1, v1, 1
          if-lt v1, v2, :inner
          add-int/lit8 v0, v0, 1
          if-lt v0, v2, :outer
          return-void";
    assert_snapshot!(graph_for(Request { loop_entry: Some(2), ..full(100) }, method), @"
    b0(v0: long):
      v1: int = interpreter_register r0 v0
      v2: int = interpreter_register r1 v0
      v3: int = interpreter_register r2 v0
      jump -> b1
    b1 <- b0, b5:
      v4 = phi v1, v8
      v5 = phi v2, 0
      poll [pc 2: v4, v5, v3]
      jump -> b2
    b2 <- b1, b3:
      v6 = phi v5, v7
      poll [pc 2: v4, v6, v3]
      v7 = add v6, 1
      branch lt v7, v3 -> b3, b4
    b3:
      jump -> b2
    b4:
      v8 = add v4, 1
      branch lt v8, v3 -> b5, b6
    b5:
      jump -> b1
    b6:
      return
    ");
}

#[test]
fn a_loop_with_two_entries_gets_phis_at_both() {
    let method = "tangle(II)I static registers 2
          if-eqz v0, :second
        :first
          add-int/lit8 v1, v1, 1
        :second
          add-int/lit8 v1, v1, 2
          if-ltz v1, :first
          return v1";
    assert_snapshot!(graph(method), @"
    b0(v0: int, v1: int):
      branch eq v0, 0 -> b1, b2
    b1:
      jump -> b3
    b2:
      jump -> b6
    b6 <- b2, b4:
      v2 = phi v1, v5
      v3 = add v2, 1
      jump -> b3
    b3 <- b1, b6:
      v4 = phi v1, v3
      poll [pc 4: r1=v4]
      v5 = add v4, 2
      branch lt v5, 0 -> b4, b5
    b4:
      jump -> b6
    b5:
      return v5
    ");
}

#[test]
fn one_zero_serves_as_int_float_and_null() {
    let method = "zero(IFLPoint;)F static registers 4
          const/4 v0, 0
          if-eq v1, v0, :done
          iput-object v0, v3, LPoint;->next:LPoint;
          add-float v0, v0, v2
        :done
          return v0";
    assert_snapshot!(graph(method), @"
    b0(v0: int, v1: float, v2: ref{c64}):
      branch eq v0, 0 -> b1, b2
    b1:
      jump -> b3
    b2:
      v3 = check_null v2 [pc 3: 0, r2=v1, v2]
      store volatile ref c64+12 v3, null
      v4 = add v1, 0.0f
      jump -> b3
    b3 <- b1, b2:
      v5 = phi 0.0f, v4
      return v5
    ");
}

const SIGN: &str = "sign(II)I static registers 2
      if-ltz v0, :negative   # 0 500
      return v0
    :negative
      return v1   #";

#[test]
fn a_way_never_taken_is_a_guard_with_the_state_of_its_target() {
    assert_snapshot!(graph(SIGN), @"
    b0(v0: int, v1: int):
      v2 = guard ge v0, 0 [pc 3: r1=v1]
      return v0
    ");
}

#[test]
fn a_way_whose_guard_has_failed_is_compiled() {
    assert_snapshot!(graph(&format!("{SIGN} !unreached")), @"
    b0(v0: int, v1: int):
      branch lt v0, 0 -> b1 @0.001, b2
    b1:
      return v1
    b2:
      return v0
    ");
}

#[test]
fn cases_with_one_target_share_an_edge_and_unreached_ones_exit() {
    let method = "pick(I)I static registers 1
          packed-switch v0, 1=:odd, 2=:even, 3=:odd, 4=:other   # 30 0 50 5 15
        :other
          return v0
        :odd
          const/4 v0, 1
        :even
          return v0";
    assert_snapshot!(graph(method), @"
    b0(v0: int):
      switch v0 -> b1 (1 3) @0.8, b2 (2) @0.005, b3 (default) @0.2
    b1:
      return 1
    b2:
      deoptimize !unreached [pc 5: v0]
    b3:
      return v0
    ");
}

#[test]
fn a_method_whose_code_keeps_being_thrown_away_needs_more_runs_to_prune() {
    let after = |setbacks| graph(&SIGN.replace("static", &format!("static setbacks {setbacks}")));
    assert!(after(2).contains("guard") && !after(3).contains("guard"));
}
