use insta::assert_snapshot;

use crate::opt::class_inline;
use crate::testing::{assert_unchanged, diff_in};

const CLASSES: &str = "
    class c64 LCell;
      field value:I
      field next:LCell;
      field tiny:B
      method m65 use(LCell;)V static
    class c72 [I
    class c80 Ljava/lang/Integer; library final
      field value:I trusted
      method m81 valueOf(I)Ljava/lang/Integer; static";

fn diff(before: &str) -> String {
    diff_in(CLASSES, &[class_inline::PASS], before)
}

#[test]
fn fields_become_values_and_a_state_describes_the_object_with_its_lock_and_cycle() {
    let before = "
        b0(v0: int, v1: ref):
          v2 = new c64 size24 [pc 0]
          store byte c64+16 v2, v0
          store ref c64+12 v2, v2
          monitor_enter v2 [pc 2: v2]
          v3 = check_null v1 [pc 4: v2, v2]
          monitor_exit v2 [pc 6: v2]
          v4 = load ref c64+12 v2
          v5 = check_cast c64/display52 v4 [pc 8]
          v6 = load byte c64+16 v5
          v7 = load int c64+8 v5
          v8 = compare eq v5, v1
          v9 = add v6, v7
          v10 = add v9, v8
          return v10";
    assert_snapshot!(diff(before), @"
      b0(v0: int, v1: ref):
    -   v2 = new c64 size24 [pc 0]
    -   store byte c64+16 v2, v0
    -   store ref c64+12 v2, v2
    -   monitor_enter v2 [pc 2: v2]
    -   v3 = check_null v1 [pc 4: v2, v2]
    -   monitor_exit v2 [pc 6: v2]
    -   v4 = load ref c64+12 v2
    -   v5 = check_cast c64/display52 v4 [pc 8]
    -   v6 = load byte c64+16 v5
    -   v7 = load int c64+8 v5
    -   v8 = compare eq v5, v1
    -   v9 = add v6, v7
    -   v10 = add v9, v8
    -   return v10
    +   v11 = narrow byte v0
    +   v3 = check_null v1 [pc 4: removed0(c64 locks1, +12 ref removed0, +16 byte v11), removed0]
    +   return v11
    ");
}

#[test]
fn an_object_that_seldom_escapes_is_allocated_only_then_with_what_it_holds() {
    let before = "
        b0(v0: int):
          v1 = new c64 size24 [pc 0]
          v2 = new c64 size24 [pc 2]
          store int c64+8 v2, v0
          store ref c64+12 v1, v2
          branch eq v0, 0 -> b1 @0.01, b2
        b1:
          call m65 v1 [pc 4: v1]
          v3 = load int c64+8 v2
          jump -> b3
        b2:
          v4 = load int c64+8 v2
          jump -> b3
        b3:
          v5 = phi v3, v4
          return v5";
    assert_snapshot!(diff(before), @"
      b0(v0: int):
    -   v1 = new c64 size24 [pc 0]
    -   v2 = new c64 size24 [pc 2]
    -   store int c64+8 v2, v0
    -   store ref c64+12 v1, v2
        branch eq v0, 0 -> b1 @0.01, b2
      b1:
    -   call m65 v1 [pc 4: v1]
    -   v3 = load int c64+8 v2
    +   v6 = new c64 size24 [pc 4: removed0(c64, +12 ref removed1(c64, +8 int v0))]
    +   v7 = new c64 size24 [pc 4: removed0(c64, +12 ref removed1(c64, +8 int v0))]
    +   store ref c64+12 v6, v7
    +   store int c64+8 v7, v0
    +   call m65 v6 [pc 4: v6]
    +   v3 = load int c64+8 v7
        jump -> b3
      b2:
    -   v4 = load int c64+8 v2
        jump -> b3
      b3 <- b1, b2:
    -   v5 = phi v3, v4
    +   v5 = phi v3, v0
        return v5
    ");
}

#[test]
fn objects_that_a_phi_merges_and_that_are_then_written_go() {
    let before = "
        b0(v0: int):
          branch eq v0, 0 -> b1, b2
        b1:
          v1 = new c64 size24 [pc 2]
          store int c64+8 v1, 5
          jump -> b3
        b2:
          v2 = new c64 size24 [pc 4]
          jump -> b3
        b3:
          v3 = phi v1, v2
          v4 = load int c64+8 v3
          v5 = add v4, v0
          store int c64+8 v3, v5
          poll [pc 6: v3]
          return";
    assert_snapshot!(diff(before), @"
      b0(v0: int):
        branch eq v0, 0 -> b1, b2
      b1:
    -   v1 = new c64 size24 [pc 2]
    -   store int c64+8 v1, 5
        jump -> b3
      b2:
    -   v2 = new c64 size24 [pc 4]
        jump -> b3
      b3 <- b1, b2:
    -   v3 = phi v1, v2
    -   v4 = load int c64+8 v3
    -   v5 = add v4, v0
    -   store int c64+8 v3, v5
    -   poll [pc 6: v3]
    +   v6 = phi 5, 0
    +   v5 = add v6, v0
    +   poll [pc 6: removed0(c64, +8 int v5)]
        return
    ");
}

#[test]
fn an_object_that_may_be_two_names_after_a_merge_is_allocated() {
    let before = "
        b0(v0: int):
          v1 = new c64 size24 [pc 0]
          branch eq v0, 0 -> b1, b2
        b1:
          checkpoint [pc 4: v1, v1]
          jump -> b3
        b2:
          v2 = new c64 size24 [pc 2: v1]
          checkpoint [pc 4: v1, v2]
          jump -> b3
        b3:
          v3 = phi v1, v2
          store int c64+8 v3, 1
          v4 = load int c64+8 v1
          return v4";
    assert_snapshot!(diff(before), @"
      b0(v0: int):
    -   v1 = new c64 size24 [pc 0]
        branch eq v0, 0 -> b1, b2
      b1:
    -   checkpoint [pc 4: v1, v1]
    +   checkpoint [pc 4: removed0(c64), removed0]
    +   v5 = new c64 size24 [pc 4: removed0(c64), removed0]
        jump -> b3
      b2:
    -   v2 = new c64 size24 [pc 2: v1]
    -   checkpoint [pc 4: v1, v2]
    +   checkpoint [pc 4: removed0(c64), removed1(c64)]
    +   v6 = new c64 size24 [pc 4: removed0(c64), removed1(c64)]
    +   v7 = new c64 size24 [pc 4: removed0(c64), removed1(c64)]
        jump -> b3
      b3 <- b1, b2:
    -   v3 = phi v1, v2
    +   v3 = phi v5, v6
    +   v8 = phi v5, v7
        store int c64+8 v3, 1
    -   v4 = load int c64+8 v1
    +   v4 = load int c64+8 v8
        return v4
    ");
}

#[test]
fn an_object_that_each_turn_of_a_loop_replaces_goes() {
    let before = "
        b0(v0: int):
          v1 = new c64 size24 [pc 0]
          jump -> b1
        b1 <- b0, b2:
          v2 = phi v1, v4
          poll [pc 2: v2]
          v3 = load int c64+8 v2
          branch lt v3, v0 -> b2, b3
        b2:
          v4 = new c64 size24 [pc 4: v2]
          v5 = add v3, 1
          store int c64+8 v4, v5
          jump -> b1
        b3:
          return v3";
    assert_snapshot!(diff(before), @"
      b0(v0: int):
    -   v1 = new c64 size24 [pc 0]
        jump -> b1
      b1 <- b0, b2:
    -   v2 = phi v1, v4
    -   poll [pc 2: v2]
    -   v3 = load int c64+8 v2
    -   branch lt v3, v0 -> b2, b3
    +   v6 = phi 0, v5
    +   poll [pc 2: removed0(c64, +8 int v6)]
    +   branch lt v6, v0 -> b2, b3
      b2:
    -   v4 = new c64 size24 [pc 4: v2]
    -   v5 = add v3, 1
    -   store int c64+8 v4, v5
    +   v5 = add v6, 1
        jump -> b1
      b3:
    -   return v3
    +   return v6
    ");
}

#[test]
fn a_list_that_a_loop_builds_is_allocated_but_for_its_head() {
    let before = "
        b0():
          v0 = new c64 size24 [pc 0]
          checkpoint [pc 2: v0]
          jump -> b1
        b1 <- b0, b1:
          v1 = phi v0, v2
          poll [pc 2: v1]
          v2 = new c64 size24 [pc 2: v1]
          store ref c64+12 v2, v1
          checkpoint [pc 2: v2]
          jump -> b1";
    assert_snapshot!(diff(before), @"
      b0():
    -   v0 = new c64 size24 [pc 0]
    -   checkpoint [pc 2: v0]
    +   checkpoint [pc 2: removed0(c64)]
        jump -> b1
      b1 <- b0, b1:
    -   v1 = phi v0, v2
    -   poll [pc 2: v1]
    -   v2 = new c64 size24 [pc 2: v1]
    -   store ref c64+12 v2, v1
    -   checkpoint [pc 2: v2]
    +   v3 = phi null, v4
    +   poll [pc 2: removed0(c64, +12 ref v3)]
    +   checkpoint [pc 2: removed0(c64, +12 ref removed1(c64, +12 ref v3))]
    +   v4 = new c64 size24 [pc 2: removed0(c64, +12 ref removed1(c64, +12 ref v3))]
    +   store ref c64+12 v4, v3
        jump -> b1
    ");
}

#[test]
fn a_small_array_and_a_box_go() {
    let before = "
        b0(v0: int):
          v1 = new_array c72 int 3 [pc 0]
          store int element v1, 2, v0
          v2: ref = call m81 v0 [pc 2: v1]
          poll [pc 4: v1, v2]
          v3 = load int element v1, 2
          v4 = load immutable int c80+8 v2
          v5 = add v3, v4
          return v5";
    assert_snapshot!(diff(before), @"
      b0(v0: int):
    -   v1 = new_array c72 int 3 [pc 0]
    -   store int element v1, 2, v0
    -   v2: ref = call m81 v0 [pc 2: v1]
    -   poll [pc 4: v1, v2]
    -   v3 = load int element v1, 2
    -   v4 = load immutable int c80+8 v2
    -   v5 = add v3, v4
    +   poll [pc 4: removed0(c72 length3, +24 int v0), removed1(c80 box, +8 int v0)]
    +   v5 = add v0, v0
        return v5
    ");
}

#[test]
fn finalizers_variable_indices_compared_boxes_and_escapes_under_lock_keep_their_objects() {
    let before = "
        b0(v0: int, v1: ref):
          v2 = new c64 size24 slow [pc 0]
          v3 = new_array c72 int 3 [pc 2]
          store int element v3, v0, 1
          v4: ref = call m81 v0 [pc 4]
          v5 = new c64 size24 [pc 6]
          monitor_enter v5 [pc 8: v5]
          branch eq v4, v1 -> b1 @0.01, b2
        b1:
          call m65 v5 [pc 10]
          return
        b2:
          return";
    assert_unchanged(CLASSES, class_inline::PASS, before);
}

#[test]
fn an_allocation_borrows_the_state_before_a_branch_unless_one_side_has_had_an_effect() {
    let before = |effect: &str| {
        format!(
            "b0(v0: int, v1: ref{{non_null}}):
              v2 = new c64 size24 [pc 0: v0, v1]
              branch eq v0, 0 -> b1, b2
            b1:
              {effect}
              poll [pc 4: v0]
              jump -> b3
            b2:
              jump -> b3
            b3:
              branch eq v0, 1 -> b4 @0.01, b5
            b4:
              return v2
            b5:
              return v1"
        )
    };
    assert!(diff(&before("")).contains("+   v3 = new c64 size24 [pc 0: v0, v1]"));
    assert_unchanged(CLASSES, class_inline::PASS, &before("store int c64+8 v1, 1"));
}
