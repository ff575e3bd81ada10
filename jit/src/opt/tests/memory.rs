use insta::assert_snapshot;

use crate::opt::{dead_code, dead_stores, load_elimination};
use crate::testing::{assert_unchanged, diff_in};

const CLASSES: &str = "
    class c64 LPoint;
    class c72 [I
    class c80 Ljava/lang/ref/Reference; reference";

fn eliminated(before: &str) -> String {
    diff_in(CLASSES, &[load_elimination::PASS, dead_code::PASS], before)
}

#[test]
fn a_store_reaches_a_load_past_other_fields_elements_and_indices() {
    let before = "
        b0(v0: ref, v1: ref, v2: int, v3: int):
          store byte element v0, v2, v3
          store int c64+8 v1, v3
          store int element v1, v2, 7
          v4 = add v2, 1
          store byte element v1, v4, 7
          v5 = load byte element v0, v2
          return v5";
    assert_snapshot!(eliminated(before), @"
      b0(v0: ref, v1: ref, v2: int, v3: int):
    +   v6 = narrow byte v3
        store byte element v0, v2, v3
        store int c64+8 v1, v3
        store int element v1, v2, 7
        v4 = add v2, 1
        store byte element v1, v4, 7
    -   v5 = load byte element v0, v2
    -   return v5
    +   return v6
    ");
}

#[test]
fn a_load_is_repeated_after_whatever_may_write_or_order_memory() {
    for between in [
        "store int c64+8 v1, 5",
        "store int raw v1, 8L, 5",
        "v3 = load volatile int c64+12 v1",
        "monitor_enter v1 [pc 0]",
        "call m8 [pc 0]",
    ] {
        let before = format!(
            "b0(v0: ref, v1: ref):
               v2 = load int c64+8 v0
               {between}
               v4 = load int c64+8 v0
               return v4"
        );
        assert_unchanged(CLASSES, load_elimination::PASS, &before);
    }
}

#[test]
fn a_store_to_a_buffer_disturbs_only_the_bytes_that_it_may_reach() {
    let is_repeated = |load: &str, store: &str| {
        let before = format!("b0(v0: ref, v1: long):\n v2 = {load}\n {store}\n v3 = {load}\n return v3");
        eliminated(&before).lines().any(|line| line.starts_with(' ') && line.contains("v3 = load"))
    };
    let [field, byte] = ["load int c64+8 v0", "load byte element v0, 0"];
    let [on_heap, off_heap] = ["store int raw_bytes v0, v1, 5", "store int absolute v1, 5"];
    assert!(is_repeated(byte, on_heap));
    assert!(!is_repeated(field, on_heap) && !is_repeated(field, off_heap) && !is_repeated(byte, off_heap));
}

#[test]
fn a_volatile_field_and_a_referent_are_loaded_each_time() {
    for field in ["volatile ref c64+8", "ref c80+8"] {
        let before = format!("b0(v0: ref):\n v1 = load {field} v0\n v2 = load {field} v0\n return v2");
        assert_unchanged(CLASSES, load_elimination::PASS, &before);
    }
}

#[test]
fn a_fresh_object_is_zero_and_out_of_reach_until_it_escapes() {
    let before = "
        b0(v0: ref):
          v1 = new c64 size16 [pc 0]
          store int c64+8 v1, 0
          store int c64+12 v1, 4
          call m8 [pc 2]
          v2 = load int c64+12 v1
          call m8 v1, v2 [pc 4]
          v3 = load immutable int c64+8 v1
          call m8 v3 [pc 6]
          v4 = load immutable int c64+8 v1
          return v4";
    assert_snapshot!(eliminated(before), @"
      b0(v0: ref):
        v1 = new c64 size16 [pc 0]
    -   store int c64+8 v1, 0
        store int c64+12 v1, 4
        call m8 [pc 2]
    -   v2 = load int c64+12 v1
    -   call m8 v1, v2 [pc 4]
    +   call m8 v1, 4 [pc 4]
        v3 = load immutable int c64+8 v1
        call m8 v3 [pc 6]
    -   v4 = load immutable int c64+8 v1
    -   return v4
    +   return v3
    ");
}

#[test]
fn paths_with_different_values_get_a_phi() {
    let before = "
        b0(v0: ref, v1: int):
          v2 = load int c64+8 v0
          branch lt v2, v1 -> b1, b2
        b1:
          store int c64+8 v0, v1
          jump -> b3
        b2:
          jump -> b3
        b3:
          v3 = load int c64+8 v0
          return v3";
    assert_snapshot!(eliminated(before), @"
      b0(v0: ref, v1: int):
        v2 = load int c64+8 v0
        branch lt v2, v1 -> b1, b2
      b1:
        store int c64+8 v0, v1
        jump -> b3
      b2:
        jump -> b3
      b3 <- b1, b2:
    -   v3 = load int c64+8 v0
    -   return v3
    +   v4 = phi v1, v2
    +   return v4
    ");
}

fn accumulating_loop(other_store: &str) -> String {
    format!(
        "b0(v0: ref, v1: ref):
           jump -> b1
         b1 <- b0, b2:
           v2 = load int c64+8 v0
           v3 = add v2, 3
           store int c64+8 v0, v3
           {other_store}
           branch lt v3, 100 -> b2 @10, b3
         b2:
           jump -> b1
         b3:
           return"
    )
}

#[test]
fn a_loop_carries_the_field_that_it_updates() {
    assert_snapshot!(eliminated(&accumulating_loop("store int c64+12 v1, 0")), @"
      b0(v0: ref, v1: ref):
    +   v4 = load int c64+8 v0
        jump -> b1
      b1 <- b0, b2:
    -   v2 = load int c64+8 v0
    -   v3 = add v2, 3
    +   v5 = phi v4, v3
    +   v3 = add v5, 3
        store int c64+8 v0, v3
        store int c64+12 v1, 0
        branch lt v3, 100 -> b2 @10, b3
      b2:
        jump -> b1
      b3:
        return
    ");
}

#[test]
fn a_loop_reloads_a_field_that_it_may_reach_another_way() {
    assert_unchanged(CLASSES, load_elimination::PASS, &accumulating_loop("store int c64+8 v1, 0"));
}

#[test]
fn an_overwritten_store_goes_unless_a_check_or_a_load_may_see_it() {
    let before = "
        b0(v0: ref, v1: ref):
          store int c64+8 v0, 1
          v2 = check_null v1 [pc 0]
          store int c64+8 v0, 2
          v3 = load int c64+8 v2
          store int c64+8 v0, 3
          v4 = load int c64+12 v2
          store int c64+8 v0, 4
          return v3";
    assert_snapshot!(diff_in(CLASSES, &[dead_stores::PASS], before), @"
      b0(v0: ref, v1: ref):
        store int c64+8 v0, 1
        v2 = check_null v1 [pc 0]
        store int c64+8 v0, 2
        v3 = load int c64+8 v2
    -   store int c64+8 v0, 3
        v4 = load int c64+12 v2
        store int c64+8 v0, 4
        return v3
    ");
}
