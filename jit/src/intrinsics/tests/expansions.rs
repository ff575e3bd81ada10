use insta::assert_snapshot;

use super::{after_a_failure, at_first, stays_a_call};

#[test]
fn a_copy_between_primitive_arrays_checks_only_classes_and_ranges() {
    let graph = "b0(v0: ref{non_null exact c48}, v1: ref, v2: int):; call m16 v0, 0, v1, v2, 20 [pc 0]; return";
    let (class, method) = ("java/lang/System", "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V static");
    assert_snapshot!(at_first(class, method, graph), @"");
}

#[test]
fn a_copy_that_may_store_the_wrong_class_is_checked_by_its_kernel() {
    let graph = "b0(v0: ref{non_null c56}, v1: ref{non_null c56}, v2: int):; call m16 v0, 0, v1, 0, v2 [pc 0]; return";
    let (class, method) = ("java/lang/System", "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V static");
    assert_snapshot!(at_first(class, method, graph), @"");
}

#[test]
fn a_copy_of_references_has_the_class_of_its_original() {
    let graph = "b0(v0: ref{non_null c56}, v1: int):; v2: ref = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/util/Arrays", "copyOf([Ljava/lang/Object;I)[Ljava/lang/Object; static");
    assert_snapshot!(at_first(class, method, graph), @"");
}

#[test]
fn char_at_expects_latin1() {
    let graph = "b0(v0: ref{non_null}, v1: int):; v2: int = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/lang/String", "charAt(I)C");
    assert_snapshot!(at_first(class, method, graph), @"");
}

#[test]
fn after_a_failure_char_at_has_both_coders_and_the_call() {
    let graph = "b0(v0: ref{non_null}, v1: int):; v2: int = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/lang/String", "charAt(I)C");
    assert_snapshot!(after_a_failure(class, method, graph), @"");
}

#[test]
fn short_strings_are_compared_in_one_word() {
    let graph = "b0(v0: ref{non_null}, v1: ref{non_null}):; v2: int = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/lang/StringLatin1", "equals([B[B)Z static");
    assert_snapshot!(at_first(class, method, graph), @"");
}

#[test]
fn an_identity_hash_comes_from_the_header_once_it_is_there() {
    let graph = "b0(v0: ref{non_null}):; v1: int = call m16 v0 [pc 0]; return v1";
    let (class, method) = ("java/lang/System", "identityHashCode(Ljava/lang/Object;)I static");
    assert_snapshot!(at_first(class, method, graph), @"");
}

#[test]
fn an_index_check_is_a_bounds_check() {
    let graph = "b0(v0: int, v1: int):; v2: int = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/util/Objects", "checkIndex(II)I static");
    assert_snapshot!(at_first(class, method, graph), @"");
}

#[test]
fn an_exact_product_guards_against_overflow() {
    let graph = "b0(v0: long, v1: long):; v2: long = call m16 v0, v1 [pc 0]; return v2";
    let (class, method) = ("java/lang/Math", "multiplyExact(JJ)J static");
    assert_snapshot!(at_first(class, method, graph), @"");
}

#[test]
fn a_floor_modulus_by_a_power_of_two_is_a_mask() {
    let graph = "b0(v0: long):; v1: int = call m16 v0, 8 [pc 0]; return v1";
    let (class, method) = ("java/lang/Math", "floorMod(JI)I static");
    assert_snapshot!(at_first(class, method, graph), @"");
}

#[test]
fn unsafe_reaches_a_field_of_a_known_class() {
    let graph = "b0(v0: ref, v1: ref{non_null c24}, v2: ref):; v3: int = call m16 v0, v1, 8L, null, v2 [pc 0]; return v3";
    let (class, method) = ("jdk/internal/misc/Unsafe", "compareAndSetReference(Ljava/lang/Object;JLjava/lang/Object;Ljava/lang/Object;)Z");
    assert_snapshot!(at_first(class, method, graph), @"");
}

#[test]
fn unsafe_with_no_object_takes_an_address() {
    let graph = "b0(v0: ref, v1: long):; v2: int = call m16 v0, null, v1 [pc 0]; return v2";
    let (class, method) = ("jdk/internal/misc/Unsafe", "getIntAcquire(Ljava/lang/Object;J)I");
    assert_snapshot!(at_first(class, method, graph), @"");
}

#[test]
fn a_constant_class_makes_an_ordinary_array() {
    let graph = "b0(v0: int):; v1: ref = call m16 object8, v0 [pc 0]; return v1";
    let (class, method) = ("java/lang/reflect/Array", "newArray(Ljava/lang/Class;I)Ljava/lang/Object; static");
    assert_snapshot!(at_first(class, method, graph), @"");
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
