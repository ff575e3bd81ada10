use insta::assert_snapshot;

use crate::opt::{dead_code, merge_bytes, sinking};
use crate::testing::{assert_unchanged, diff_after, diff_in};

fn reading(indices: [&str; 2], between: &str) -> String {
    format!(
        "b0(v0: ref, v1: int):
           v2 = add v1, 1
           v3 = load byte element v0, {}
           {between}
           v4 = load byte element v0, {}
           v5 = and v3, 255
           v6 = and v4, 255
           v7 = shl v6, 8
           v8 = or v5, v7
           return v8",
        indices[0], indices[1]
    )
}

#[test]
fn neighbouring_bytes_are_one_load_in_either_order() {
    let merged = |indices| diff_in("", &[merge_bytes::PASS, dead_code::PASS], &reading(indices, ""));
    assert_snapshot!(merged(["v1", "v2"]), @"
      b0(v0: ref, v1: int):
    -   v2 = add v1, 1
    -   v3 = load byte element v0, v1
    -   v4 = load byte element v0, v2
    -   v5 = and v3, 255
    -   v6 = and v4, 255
    -   v7 = shl v6, 8
    -   v8 = or v5, v7
    -   return v8
    +   v9 = load char bytes v0, v1
    +   return v9
    ");
    assert!(merged(["v2", "v1"]).contains("reverse_bytes"));
}

#[test]
fn bytes_stay_apart_if_one_may_have_changed_or_brings_its_sign() {
    assert_unchanged("", merge_bytes::PASS, &reading(["v1", "v2"], "store byte element v0, 0, 7"));
    let signed = reading(["v1", "v2"], "").replace("and v3, 255", "and v3, 511");
    assert_unchanged("", merge_bytes::PASS, &signed);
}

#[test]
fn the_bytes_of_a_number_are_one_store_unless_a_check_could_show_half_of_it() {
    let storing = |between| {
        format!(
            "b0(v0: ref, v1: int, v2: ref):
               v3 = shr v1, 16
               v4 = ushr v1, 24
               store byte element v0, 4, v3
               {between}
               store byte element v0, 5, v4
               return"
        )
    };
    assert_snapshot!(diff_in("", &[merge_bytes::PASS, dead_code::PASS], &storing("")), @"
      b0(v0: ref, v1: int, v2: ref):
    -   v3 = shr v1, 16
    -   v4 = ushr v1, 24
    -   store byte element v0, 4, v3
    -   store byte element v0, 5, v4
    +   v5 = ushr v1, 16
    +   store char bytes v0, 4, v5
        return
    ");
    assert_unchanged("", merge_bytes::PASS, &storing("v5 = check_null v2 [pc 0]"));
}

#[test]
fn arithmetic_sinks_to_the_one_way_that_needs_it_but_not_past_a_call() {
    let before = "
        b0(v0: int, v1: int):
          v2 = mul v0, 7
          call m16 [pc 0]
          v3 = mul v0, v1
          v4 = add v3, v2
          v5 = neg v1
          branch lt v0, 0 -> b1, b2
        b1:
          v6 = xor v4, v5
          return v6
        b2:
          poll [pc 2: v5]
          return 0";
    assert_snapshot!(diff_after(sinking::PASS, before), @"
      b0(v0: int, v1: int):
        v2 = mul v0, 7
        call m16 [pc 0]
    -   v3 = mul v0, v1
    -   v4 = add v3, v2
        v5 = neg v1
        branch lt v0, 0 -> b1, b2
      b1:
    +   v3 = mul v0, v1
    +   v4 = add v3, v2
        v6 = xor v4, v5
        return v6
      b2:
        poll [pc 2: v5]
        return 0
    ");
}
