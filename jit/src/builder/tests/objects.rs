use insta::assert_snapshot;

use super::graph;

#[test]
fn an_object_is_checked_for_null_once() {
    let method = "twice(LPoint;)I static registers 3
          iget v0, v2, LPoint;->x:I
          iget-object v1, v2, LPoint;->next:LPoint;
          if-eqz v1, :done
          iget v0, v1, LPoint;->x:I
        :done
          return v0";
    assert_snapshot!(graph(method), @"
    b0(v0: ref{c64}):
      v1 = check_null v0 [pc 0: r2=v0]
      v2 = load int c64+8 v1
      v3: ref{c64} = load volatile ref c64+12 v1
      branch eq v3, null -> b1, b2
    b1:
      jump -> b3
    b2:
      v4: ref{non_null} = refine v3
      v5 = load int c64+8 v4
      jump -> b3
    b3 <- b1, b2:
      v6 = phi v2, v5
      return v6
    ");
}

#[test]
fn a_static_final_is_constant_only_once_its_class_is_initialized() {
    let method = "limits()I static registers 2
          sget v0, LPoint;->SCALE:I
          sget v1, LLate;->LIMIT:I
          add-int v0, v0, v1
          return v0";
    assert_snapshot!(graph(method), @"
    b0():
      initialize c72 [pc 2: 3]
      v0 = load int c72+256 object72
      v1 = add v0, 3
      return v1
    ");
}

#[test]
fn what_is_not_resolved_is_left_to_the_interpreter() {
    let method = "make(I)V static registers 2
          if-eqz v1, :missing
          new-instance v0, LNotYet;
        :missing
          new-instance v0, LNever;   # !unresolved
          return-void";
    assert_snapshot!(graph(method), @"
    b0(v0: int):
      branch eq v0, 0 -> b1, b2
    b1:
      deoptimize !rare_error [pc 4]
    b2:
      deoptimize !unresolved [pc 2]
    ");
}

#[test]
fn a_load_that_relies_on_instance_of_is_held_below_its_branch() {
    let method = "implied(Ljava/lang/Object;)I static registers 2
          instance-of v0, v1, LPoint;
          if-eqz v0, :done
          iget v0, v1, LPoint;->x:I
        :done
          return v0";
    assert_snapshot!(graph(method), @"
    b0(v0: ref{c8}):
      v1 = instance_of c64/display52 v0
      branch eq v1, 0 -> b1, b2
    b1:
      jump -> b3
    b2:
      v2: ref{non_null c64} = refine v0
      v3 = load int c64+8 v2
      jump -> b3
    b3 <- b1, b2:
      v4 = phi v1, v3
      return v4
    ");
}

#[test]
fn a_cast_that_has_seen_one_class_checks_for_that() {
    let method = "cast(Ljava/lang/Object;Ljava/lang/Object;)V static registers 2
          check-cast v0, LPoint;   # c88 100
          check-cast v1, LPoint;   # c88 100 c64 1
          return-void";
    assert_snapshot!(graph(method), @"
    b0(v0: ref{c8}, v1: ref{c8}):
      v2 = check_cast c88/exact !receiver v0 [pc 0: v0, v1]
      v3 = check_cast c64/display52 v1 [pc 2: r1=v1]
      return
    ");
}

#[test]
fn a_store_check_is_a_check_of_the_arrays_class_until_that_fails() {
    let method = "put([LPoint;[LPoint;LPoint;)V static registers 4
          const/4 v0, 0
          aput-object v3, v1, v0
          aput-object v3, v2, v0   # !receiver
          return-void";
    assert_snapshot!(graph(method), @"
    b0(v0: ref{c104}, v1: ref{c104}, v2: ref{c64}):
      v3 = check_null v0 [pc 1: 0, v0, v1, v2]
      v4 = length v3
      v5 = check_bounds 0, v4 [pc 1: 0, v0, v1, v2]
      v6 = check_class c104 v3 [pc 1: 0, v0, v1, v2]
      store ref element v6, v5, v2
      v7 = check_null v1 [pc 3: 0, r2=v1, v2]
      v8 = length v7
      v9 = check_bounds 0, v8 [pc 3: 0, r2=v1, v2]
      v10 = check_store v2, v7 [pc 3: 0, r2=v1, v2]
      store ref element v7, v9, v10
      return
    ");
}

#[test]
fn a_payload_takes_the_type_of_its_array() {
    let method = "fill()[F static registers 1
          const/4 v0, 2
          new-array v0, v0, [F
          fill-array-data v0, 4 1065353216 0
          return-object v0";
    assert_snapshot!(graph(method), @"
    b0():
      v0 = new_array c96 float 2 [pc 1: 2]
      store float element v0, 0, 1.0f
      store float element v0, 1, 0.0f
      return v0
    ");
}
