use insta::assert_snapshot;

use super::{Calls, after_a_failure};

const UNSAFE: Calls = Calls("jdk/internal/misc/Unsafe");

#[test]
fn the_name_of_an_access_gives_its_type_and_order() {
    let cases = "
        getShort(Ljava/lang/Object;J)S
        getBoolean(Ljava/lang/Object;J)Z
        getLongUnaligned(Ljava/lang/Object;J)J
        getReferenceVolatile(Ljava/lang/Object;J)Ljava/lang/Object;
        putDoubleRelease(Ljava/lang/Object;JD)V
        putIntVolatile(Ljava/lang/Object;JI)V";
    assert_snapshot!(UNSAFE.expand(cases), @"
    getShort(Ljava/lang/Object;J)S
      => v3 = refine v2; v4 = load short raw v1, v3; return v4
    getBoolean(Ljava/lang/Object;J)Z
      => v3 = refine v2; v4 = load boolean raw v1, v3; v5 = compare ne v4, 0; return v5
    getLongUnaligned(Ljava/lang/Object;J)J
      => v3 = refine v2; v4 = load long raw v1, v3; return v4
    getReferenceVolatile(Ljava/lang/Object;J)Ljava/lang/Object;
      => v3 = refine v2; v4 = load volatile ref raw v1, v3; return v4
    putDoubleRelease(Ljava/lang/Object;JD)V
      => v4 = refine v2; store ordered double raw v1, v4, v3; return
    putIntVolatile(Ljava/lang/Object;JI)V
      => v4 = refine v2; store volatile int raw v1, v4, v3; return
    ");
}

#[test]
fn atomic_operations_are_volatile_whatever_their_names_allow() {
    let cases = "
        getAndAddLong(Ljava/lang/Object;JJ)J
        getAndSetReference(Ljava/lang/Object;JLjava/lang/Object;)Ljava/lang/Object;
        compareAndSetInt(Ljava/lang/Object;JII)Z
        weakCompareAndSetIntPlain(Ljava/lang/Object;JII)Z
        compareAndExchangeByteAcquire(Ljava/lang/Object;JBB)B";
    assert_snapshot!(UNSAFE.expand(cases), @"
    getAndAddLong(Ljava/lang/Object;JJ)J
      => v4 = refine v2; v5 = fetch_add volatile long raw v1, v4, v3; return v5
    getAndSetReference(Ljava/lang/Object;JLjava/lang/Object;)Ljava/lang/Object;
      => v4 = refine v2; v5 = exchange volatile ref raw v1, v4, v3; return v5
    compareAndSetInt(Ljava/lang/Object;JII)Z
      => v5 = refine v2; v6 = compare_and_set volatile int raw v1, v5, v3, v4; return v6
    weakCompareAndSetIntPlain(Ljava/lang/Object;JII)Z
      => v5 = refine v2; v6 = compare_and_set volatile int raw v1, v5, v3, v4; return v6
    compareAndExchangeByteAcquire(Ljava/lang/Object;JBB)B
      => v5 = refine v2; v6 = compare_and_exchange volatile byte raw v1, v5, v3, v4; return v6
    ");
}

#[test]
fn only_a_full_fence_orders_a_store_before_a_load() {
    let cases = "
        fullFence()V
        loadFence()V
        storeFence()V";
    assert_snapshot!(UNSAFE.expand(cases), @"
    fullFence()V
      => full_fence; return
    loadFence()V
      => fence; return
    storeFence()V
      => fence; return
    ");
}

#[test]
fn once_an_object_has_been_null_the_offset_may_be_an_address() {
    let graph = "b0(v0: ref, v1: ref, v2: long):; v3: int = call m16 v0, v1, v2 [pc 0]; return v3";
    assert_snapshot!(after_a_failure(UNSAFE.0, "getInt(Ljava/lang/Object;J)I", graph), @"
    b0(v0: ref, v1: ref, v2: long):
      branch ne v1, null -> b2, b3
    b2:
      v3: ref{non_null} = refine v1
      v4 = refine v2
      v5 = load int raw v3, v4
      jump -> b4
    b3:
      v6 = refine v2
      v7 = load int absolute v6
      jump -> b4
    b4 <- b2, b3:
      v8 = phi v5, v7
      return v8
    ");
}

#[test]
fn what_the_library_builds_from_other_operations_stays_a_call() {
    let cases = "
        getAndAddFloat(Ljava/lang/Object;JF)F
        compareAndSetDouble(Ljava/lang/Object;JDD)Z
        compareAndSetBoolean(Ljava/lang/Object;JZZ)Z
        getAndBitwiseOrInt(Ljava/lang/Object;JI)I
        getAddress(Ljava/lang/Object;J)J
        getInt(J)I";
    UNSAFE.assert_kept(cases);
}

#[test]
fn only_an_ordinary_constant_class_is_allocated_in_line() {
    let method = "allocateInstance(Ljava/lang/Class;)Ljava/lang/Object;";
    assert!(
        UNSAFE
            .expand(&format!("{method} with v0, object24"))
            .ends_with("=> v2 = new c24 size16 [pc 0]; return v2\n")
    );
    for class in ["v1", "object16", "object48"] {
        UNSAFE.assert_kept(&format!("{method} with v0, {class}"));
    }
}

#[test]
fn a_copy_of_memory_is_a_kernel() {
    assert_snapshot!(UNSAFE.expand("copyMemory0(Ljava/lang/Object;JLjava/lang/Object;JJ)V"), @"
    copyMemory0(Ljava/lang/Object;JLjava/lang/Object;JJ)V
      => kernel raw_copy byte v1, v2, v3, v4, v5, null; return
    ");
}
