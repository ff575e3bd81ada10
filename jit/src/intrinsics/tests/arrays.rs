use insta::assert_snapshot;

use super::Calls;

const ARRAYS: Calls = Calls("java/util/Arrays");
const SYSTEM: Calls = Calls("java/lang/System");

#[test]
fn a_fill_stores_bits_within_the_bounds() {
    let cases = "
        fill([II)V static
        fill([DD)V static
        fill([CIIC)V static
        fill([Ljava/lang/Object;Ljava/lang/Object;)V static with v0, null";
    assert_snapshot!(ARRAYS.expand(cases), @"
    fill([II)V static
      => v2 = length v0; v3: long = convert v1; kernel fill int v0, 0, v2, v3; return
    fill([DD)V static
      => v2 = bitcast v1; v3 = length v0; kernel fill double v0, 0, v3, v2; return
    fill([CIIC)V static
        v4 = length v0
        v5 = guard ule !intrinsic v2, v4 [pc 0]
        v6 = guard ule !intrinsic v1, v5 [pc 0]
        v7 = sub v5, v6
        v8: long = convert v3
        kernel fill char v0, v6, v7, v8
        return
    fill([Ljava/lang/Object;Ljava/lang/Object;)V static with v0, null
      => v2 = length v0; kernel fill ref v0, 0, v2, 0L; return
    ");
}

#[test]
fn arrays_of_one_length_are_compared_by_a_kernel() {
    let cases = "
        equals([I[I)Z static";
    assert_snapshot!(ARRAYS.expand(cases), @"
    equals([I[I)Z static
        v2 = length v0
        v3 = length v1
        branch eq v2, v3 -> b2, b3 @0.3
      b2:
        v4 = refine v2
        v5: int{0..1} = kernel equal int v0, v1, v4
        jump -> b4
      b3:
        jump -> b4
      b4 <- b2, b3:
        v6 = phi v5, 0
        return v6
    ");
}

#[test]
fn floats_and_objects_are_not_equal_by_their_bits() {
    let cases = "
        equals([D[D)Z static
        equals([Ljava/lang/Object;[Ljava/lang/Object;)Z static
        equals([III[III)Z static";
    ARRAYS.assert_kept(cases);
}

#[test]
fn a_copy_of_a_range_may_reach_past_the_end() {
    let cases = "
        copyOfRange([III)[I static";
    assert_snapshot!(ARRAYS.expand(cases), @"
    copyOfRange([III)[I static
        v3 = length v0
        v4 = guard ule !intrinsic v1, v3 [pc 0]
        v5 = sub v2, v4
        v6 = guard ge !intrinsic v5, 0 [pc 0]
        v7 = length v0
        v8 = sub v7, v4
        v9 = min v8, v6
        v10 = new_array c48 int v6 [pc 0]
        kernel copy int v0, v4, v10, 0, v9
        return v10
    ");
}

#[test]
fn a_copy_within_one_array_of_references_needs_no_store_check() {
    let graph = "b0(v0: ref{non_null c56}, v1: int):; call m16 v0, 1, v0, 0, v1 [pc 0]; return";
    let method = "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V static";
    assert_snapshot!(super::at_first(SYSTEM.0, method, graph), @"
    b0(v0: ref{non_null c56}, v1: int):
      v2 = length v0
      v3 = guard ule !intrinsic v1, v2 [pc 0]
      v4 = sub v2, v3
      v5 = guard ule !intrinsic 1, v4 [pc 0]
      v6 = length v0
      v7 = guard ule !intrinsic v1, v6 [pc 0]
      kernel copy ref v0, 1, v0, 0, v1, null
      return
    ");
}

#[test]
fn a_copy_between_unknown_objects_is_checked_by_its_kernel() {
    let cases = "
        arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V static";
    assert_snapshot!(SYSTEM.expand(cases), @"
    arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V static
      => v5 = kernel checked_copy ref v0, v1, v2, v3, v4, null; v6 = guard ne !intrinsic v5, 0 [pc 0]; return
    ");
}

#[test]
fn a_mismatch_needs_a_constant_scale() {
    let support = Calls("jdk/internal/util/ArraysSupport");
    let method = "vectorizedMismatch(Ljava/lang/Object;JLjava/lang/Object;JII)I static";
    support.assert_kept(method);
    assert_snapshot!(support.expand(&format!("{method} with v0, v1, v2, v3, v4, 2")), @"
    vectorizedMismatch(Ljava/lang/Object;JLjava/lang/Object;JII)I static with v0, v1, v2, v3, v4, 2
      => v6 = guard ge !intrinsic v4, 0 [pc 0]; v7 = refine v6; v8 = kernel mismatch int v0, v1, v2, v3, v7; return v8
    ");
}
