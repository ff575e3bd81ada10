use insta::assert_snapshot;

use super::{after_a_failure, at_first, stays_a_call};
use crate::intrinsics::INHERITED_HASH;
use crate::testing::{assert_unchanged, diff_in};

#[test]
fn a_copy_between_primitive_arrays_checks_only_classes_and_ranges() {
    let graph =
        "b0(v0: ref{non_null exact c48}, v1: ref, v2: int):; call m16 v0, 0, v1, v2, 20 [pc 0]; return";
    let (class, method) = ("java/lang/System", "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V static");
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: ref{non_null exact c48}, v1: ref, v2: int):
      v3 = check_null !intrinsic v1 [pc 0]
      v4 = check_class c48 !intrinsic v3 [pc 0]
      v5 = length v0
      v6 = guard ule !intrinsic 20, v5 [pc 0]
      v7 = length v4
      v8 = guard ule !intrinsic 20, v7 [pc 0]
      v9 = sub v7, v8
      v10 = guard ule !intrinsic v2, v9 [pc 0]
      kernel copy int v0, 0, v4, v2, 20
      return
    ");
}

#[test]
fn a_copy_that_may_store_the_wrong_class_is_checked_by_its_kernel() {
    let graph = "b0(v0: ref{non_null c56}, v1: ref{non_null c56}, v2: int):; call m16 v0, 0, v1, 0, v2 [pc 0]; return";
    let (class, method) = ("java/lang/System", "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V static");
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: ref{non_null c56}, v1: ref{non_null c56}, v2: int):
      v3 = kernel checked_copy ref v0, 0, v1, 0, v2, null
      v4 = guard ne !intrinsic v3, 0 [pc 0]
      return
    ");
}

#[test]
fn a_copy_of_references_has_the_class_of_its_original() {
    let graph = "b0(v0: ref{non_null c56}, v1: int):; v2: ref = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/util/Arrays", "copyOf([Ljava/lang/Object;I)[Ljava/lang/Object; static");
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: ref{non_null c56}, v1: int):
      v2 = guard ge !intrinsic v1, 0 [pc 0]
      v3 = length v0
      v4 = min v3, v2
      v5 = class_of v0
      v6: ref{c56} = new_array_of_class v5, v2 [pc 0]
      kernel copy ref v0, 0, v6, 0, v4, null
      return v6
    ");
}

#[test]
fn char_at_expects_latin1() {
    let graph = "b0(v0: ref{non_null}, v1: int):; v2: int = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/lang/String", "charAt(I)C");
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: ref{non_null}, v1: int):
      v2: ref{exact c40} = load immutable ref c24+8 v0
      v3 = load immutable byte c24+12 v0
      v4 = guard eq !intrinsic v3, 0 [pc 0]
      v5 = check_null !intrinsic v2 [pc 0]
      v6 = length v5
      v7 = check_bounds !intrinsic v1, v6 [pc 0]
      v8 = load byte element v5, v7
      v9 = and v8, 255
      return v9
    ");
}

#[test]
fn after_a_failure_char_at_has_both_coders_and_the_call() {
    let graph = "b0(v0: ref{non_null}, v1: int):; v2: int = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/lang/String", "charAt(I)C");
    assert_snapshot!(after_a_failure(class, method, graph), @"
    b0(v0: ref{non_null}, v1: int):
      v2: ref{exact c40} = load immutable ref c24+8 v0
      v3 = load immutable byte c24+12 v0
      branch eq v3, 0 -> b2, b3 @0.3
    b2:
      branch ne v2, null -> b4, b5 @0.0001
    b4:
      v4: ref{non_null} = refine v2
      v5 = length v4
      branch ult v1, v5 -> b6, b7 @0.0001
    b6:
      v6: int{0..2147483646} = refine v1
      v7 = load byte element v4, v6
      v8 = and v7, 255
      jump -> b12
    b7:
      jump -> b13
    b5:
      jump -> b13
    b3:
      branch ne v2, null -> b8, b9 @0.0001
    b8:
      v9: ref{non_null} = refine v2
      v10 = length v9
      v11 = shr v10, 1
      branch ult v1, v11 -> b10, b11 @0.0001
    b10:
      v12: int{0..1073741822} = refine v1
      v13 = shl v12, 1
      v14 = load char bytes v9, v13
      jump -> b12
    b12 <- b6, b10:
      v15 = phi v8, v14
      jump -> b14
    b11:
      jump -> b13
    b9:
      jump -> b13
    b13 <- b5, b7, b9, b11:
      v16: int = call m16 v0, v1 [pc 0]
      jump -> b14
    b14 <- b12, b13:
      v17 = phi v15, v16
      return v17
    ");
}

#[test]
fn short_strings_are_compared_in_one_word() {
    let graph = "b0(v0: ref{non_null}, v1: ref{non_null}):; v2: int = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/lang/StringLatin1", "equals([B[B)Z static");
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: ref{non_null}, v1: ref{non_null}):
      v2 = length v0
      v3 = length v1
      branch eq v2, v3 -> b2, b3 @0.5
    b2:
      v4 = add v2, -1
      branch ult v4, 8 -> b4, b5 @0.4
    b4:
      v5 = refine 0
      v6 = load long bytes v0, v5
      v7 = refine 0
      v8 = load long bytes v1, v7
      v9 = xor v6, v8
      v10 = mul v2, -8
      v11 = shl v9, v10
      v12 = compare eq v11, 0L
      jump -> b6
    b5:
      v13 = refine v2
      v14: int{0..1} = kernel equal byte v0, v1, v13
      jump -> b6
    b6 <- b4, b5:
      v15 = phi v12, v14
      jump -> b7
    b3:
      jump -> b7
    b7 <- b6, b3:
      v16 = phi v15, 0
      return v16
    ");
}

#[test]
fn an_identity_hash_comes_from_the_header_once_it_is_there() {
    let graph = "b0(v0: ref{non_null}):; v1: int = call m16 v0 [pc 0]; return v1";
    let (class, method) = ("java/lang/System", "identityHashCode(Ljava/lang/Object;)I static");
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: ref{non_null}):
      v1 = refine v0
      v2 = load int raw v1, 4L
      v3 = and v2, 2147483632
      branch ne v3, 0 -> b2, b3 @0.05
    b2:
      v4 = ushr v3, 4
      jump -> b4
    b3:
      v5: int = call m16 v0 [pc 0]
      jump -> b4
    b4 <- b2, b3:
      v6 = phi v4, v5
      return v6
    ");
}

#[test]
fn an_index_check_is_a_bounds_check() {
    let graph = "b0(v0: int, v1: int):; v2: int = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/util/Objects", "checkIndex(II)I static");
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: int, v1: int):
      v2 = guard ge !intrinsic v1, 0 [pc 0]
      v3 = check_bounds !intrinsic v0, v2 [pc 0]
      return v3
    ");
}

#[test]
fn an_exact_product_guards_against_overflow() {
    let graph = "b0(v0: long, v1: long):; v2: long = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/lang/Math", "multiplyExact(JJ)J static");
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: long, v1: long):
      v2 = mul v0, v1
      v3 = mul_high v0, v1
      v4 = shr v2, 63
      v5 = guard eq !intrinsic v3, v4 [pc 0]
      return v2
    ");
}

#[test]
fn a_floor_modulus_by_a_power_of_two_is_a_mask() {
    let graph = "b0(v0: long):; v1: int = call m16 v0, 8 [pc 0]; return v1";
    let (class, method) = ("java/lang/Math", "floorMod(JI)I static");
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: long):
      v1 = and v0, 7L
      v2: int = convert v1
      return v2
    ");
}

#[test]
fn unsafe_reaches_a_field_of_a_known_class() {
    let graph = "b0(v0: ref, v1: ref{non_null c24}, v2: ref):; v3: int = call m16 v0, v1, 8L, null, v2 [pc 0]; return v3";
    let (class, method) = (
        "jdk/internal/misc/Unsafe",
        "compareAndSetReference(Ljava/lang/Object;JLjava/lang/Object;Ljava/lang/Object;)Z",
    );
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: ref, v1: ref{non_null c24}, v2: ref):
      v3 = compare_and_set volatile ref c24+8 v1, null, v2
      return v3
    ");
}

#[test]
fn unsafe_with_no_object_takes_an_address() {
    let graph = "b0(v0: ref, v1: long):; v2: int = call m16 v0, null, v1 [pc 0]; return v2";
    let (class, method) = ("jdk/internal/misc/Unsafe", "getIntAcquire(Ljava/lang/Object;J)I");
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: ref, v1: long):
      v2 = refine v1
      v3 = load ordered int absolute v2
      return v3
    ");
}

#[test]
fn a_constant_class_makes_an_ordinary_array() {
    let graph = "b0(v0: int):; v1: ref = call m16 object8, v0 [pc 0]; return v1";
    let (class, method) =
        ("java/lang/reflect/Array", "newArray(Ljava/lang/Class;I)Ljava/lang/Object; static");
    assert_snapshot!(at_first(class, method, graph), @"
    b0(v0: int):
      v1 = guard ge !intrinsic v0, 0 [pc 0]
      v2 = new_array c56 ref v1 [pc 0]
      return v2
    ");
}

#[test]
fn a_virtual_hash_code_tests_for_the_inherited_one() {
    let program = "class c8 Ljava/lang/Object; library\n method m16 hashCode()I\n method m24 other()I";
    let call =
        |method| format!("b0(v0: ref{{non_null}}):\n v1: int = call {method} slot2 v0 [pc 0]\n return v1");
    assert_unchanged(program, INHERITED_HASH, &call("m24"));
    assert_snapshot!(diff_in(program, &[INHERITED_HASH], &call("m16")), @"
      b0(v0: ref{non_null}):
    -   v1: int = call m16 slot2 v0 [pc 0]
    -   return v1
    +   v2 = class_of v0
    +   v3 = load immutable int metadata+96 v2
    +   branch eq v3, 16 -> b2, b3 @3
    + b2:
    +   v4 = refine v0
    +   v5 = load int raw v4, 4L
    +   v6 = and v5, 2147483632
    +   branch ne v6, 0 -> b4, b5 @0.05
    + b4:
    +   v7 = ushr v6, 4
    +   jump -> b7
    + b5:
    +   jump -> b6
    + b3:
    +   jump -> b6
    + b6 <- b3, b5:
    +   v8: int = call m16 slot2 v0 [pc 0]
    +   jump -> b7
    + b7 <- b4, b6:
    +   v9 = phi v7, v8
    +   jump -> b1
    + b1:
    +   return v9
    ");
}

#[test]
fn what_an_intrinsic_does_not_cover_stays_a_call() {
    let integers = "b0(v0: int, v1: int):; v2: int = call m16 v0, v1 [pc 0]; return v2";
    assert!(stays_a_call("java/lang/Math", "floorMod(II)I static", integers));
    assert!(stays_a_call("java/lang/Integer", "compareUnsigned(II)I static", integers));
    assert!(stays_a_call("java/lang/Maths", "max(II)I static", integers));
    let cube = "b0(v0: double):; v1: double = call m16 v0, 3.0d [pc 0]; return v1";
    assert!(stays_a_call("java/lang/Math", "pow(DD)D static", cube));
    let fill = "b0(v0: ref, v1: ref):; call m16 v0, v1 [pc 0]; return";
    assert!(stays_a_call("java/util/Arrays", "fill([Ljava/lang/Object;Ljava/lang/Object;)V static", fill));
    let swapped = "b0(v0: ref, v1: long):; v2: int = call m16 v0, v0, v1, 1 [pc 0]; return v2";
    assert!(stays_a_call("jdk/internal/misc/Unsafe", "getIntUnaligned(Ljava/lang/Object;JZ)I", swapped));
}

#[test]
fn a_handle_knows_when_it_is_constant_and_keeps_no_profile() {
    let handles = super::Calls("java/lang/invoke/MethodHandleImpl");
    let cases = "
        isCompileConstant(Ljava/lang/Object;)Z static with object1
        profileBoolean(Z[I)Z static";
    assert_snapshot!(handles.expand(cases), @"
    isCompileConstant(Ljava/lang/Object;)Z static with object1
      => return 1
    profileBoolean(Z[I)Z static
      => return v0
    ");
    handles.assert_kept("isCompileConstant(Ljava/lang/Object;)Z static");
}
