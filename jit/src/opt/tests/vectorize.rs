use insta::assert_snapshot;

use crate::ir::Printer;
use crate::opt::loops::vectorize;
use crate::opt::{dead_code, merge_blocks};
use crate::testing::TestProgram;
use crate::x64::Features;
use crate::{Context, Options, Tier};

const AVX2: Features = Features::all();

/// A loop of `v3` trips that counts in `v4`, and makes `v6` from the last trip's, `v5`.
fn vectorized(features: Features, start: &str, body: &str) -> String {
    let text = format!(
        "b0(v0: ref, v1: ref, v2: double, v3: int{{0..1000}}):
           jump -> b1
         b1 <- b0, b2:
           v4 = phi 0, v7
           v5 = phi {start}, v6
           branch lt v4, v3 -> b2 @500, b3
         b2:
           {body}
           v7 = add v4, 1
           jump -> b1
         b3:
           return v5"
    );
    let (program, mut options) = (TestProgram::new(""), Options { check: true, ..Options::default() });
    options.back_end.features = features;
    let (mut graph, cx) = (program.parse(&text), Context::new(&program, &options, Tier::Full));
    [vectorize::PASS, merge_blocks::PASS, dead_code::PASS].iter().for_each(|&pass| cx.run(pass, &mut graph));
    Printer::new(&graph).renumbered_from(0).to_string()
}

const SCALED_SUM: &str = "
    v8 = load double element v0, v4
    v9 = mul v8, v2
    v10 = add v9, v8
    v11 = add v4, 1
    store double element v1, v11, v10
    v6 = add v5, 1";

#[test]
fn arrays_that_may_overlap_are_tested_first_and_nothing_is_fused() {
    assert_snapshot!(vectorized(AVX2, "0", SCALED_SUM), @"
    b0(v0: ref, v1: ref, v2: double, v3: int{0..1000}):
      v4 = add v3, -3
      branch lt 0, v4 -> b5, b6 @0.05
    b5:
      v5 = select eq v0, v1, 0, 3
      branch uge v5, 3 -> b7, b8 @0.05
    b7:
      v6 = vector double*4 splat v2
      jump -> b9
    b9 <- b7, b10:
      v7 = phi 0, v13
      v8 = phi 0, v14
      v9 = vector double*4 load v0, v7
      v10 = add v7, 1
      v11 = vector double*4 mul v9, v6
      v12 = vector double*4 add v11, v9
      vector double*4 store v1, v10, v12
      v13 = add v7, 4
      v14 = add v8, 4
      branch lt v13, v4 -> b10 @125, b11
    b10:
      jump -> b9
    b11:
      jump -> b12
    b8:
      jump -> b12
    b6:
      jump -> b12
    b12 <- b11, b6, b8:
      v15 = phi v13, 0, 0
      v16 = phi v14, 0, 0
      jump -> b1
    b1 <- b2, b12:
      v17 = phi v24, v15
      v18 = phi v23, v16
      branch lt v17, v3 -> b2 @2, b3
    b2:
      v19 = load double element v0, v17
      v20 = mul v19, v2
      v21 = add v20, v19
      v22 = add v17, 1
      store double element v1, v22, v21
      v23 = add v18, 1
      v24 = add v17, 1
      jump -> b1
    b3:
      return v18
    ");
}

#[test]
fn vectors_are_half_as_long_with_sse_and_there_are_none_without_it() {
    assert!(vectorized(Features::SSE4_1, "0", SCALED_SUM).contains("vector double*2 mul"));
    assert!(!vectorized(Features::empty(), "0", SCALED_SUM).contains("vector"));
}

#[test]
fn a_dot_product_of_shorts_multiplies_and_adds_in_pairs() {
    let body = "
        v8 = load short element v0, v4
        v9 = load short element v1, v4
        v10 = mul v8, v9
        v6 = add v5, v10";
    assert_snapshot!(vectorized(AVX2, "0", body), @"
    b0(v0: ref, v1: ref, v2: double, v3: int{0..1000}):
      v4 = add v3, -15
      branch lt 0, v4 -> b5, b6 @0.05
    b5:
      v5 = vector int*8 splat 0
      jump -> b7
    b7 <- b5, b8:
      v6 = phi 0, v12
      v7 = phi v5, v11
      v8 = vector short*16 load v0, v6
      v9 = vector short*16 load v1, v6
      v10 = vector int*8 mul_add_pairs v8, v9
      v11 = vector int*8 add v7, v10
      v12 = add v6, 16
      branch lt v12, v4 -> b8 @31.25, b9
    b8:
      jump -> b7
    b9:
      v13 = vector int*4 upper_half v11
      v14 = vector int*4 add v11, v13
      v15 = vector int*2 upper_half v14
      v16 = vector int*2 add v14, v15
      v17 = vector int*1 upper_half v16
      v18 = vector int*1 add v16, v17
      v19 = vector int*1 first v18
      v20 = add v19, 0
      jump -> b10
    b6:
      jump -> b10
    b10 <- b9, b6:
      v21 = phi v12, 0
      v22 = phi v20, 0
      jump -> b1
    b1 <- b2, b10:
      v23 = phi v29, v21
      v24 = phi v28, v22
      branch lt v23, v3 -> b2 @2, b3
    b2:
      v25 = load short element v0, v23
      v26 = load short element v1, v23
      v27 = mul v25, v26
      v28 = add v24, v27
      v29 = add v23, 1
      jump -> b1
    b3:
      return v24
    ");
}

#[test]
fn lanes_are_as_narrow_as_the_arithmetic_allows() {
    for (op, lanes) in [("xor", "byte*32"), ("shr", "short*16"), ("ushr", "int*8")] {
        let body = format!("v8 = load byte element v0, v4\n v9 = {op} v8, 3\n store byte element v0, v4, v9");
        let after = vectorized(AVX2, "0", &format!("{body}\n v6 = add v5, 1"));
        assert!(after.contains(&format!("vector {lanes} {op}")), "{after}");
    }
}

#[test]
fn trips_that_depend_on_one_another_stay_apart() {
    let ints = "v8 = load int element v0, v4\n v6 = add v5, v8";
    for (start, body) in [
        ("0.0d", "v8 = load double element v0, v4\n v6 = add v5, v8".to_owned()),
        ("0", format!("{ints}\n store int element v1, v4, v6")),
        ("0", format!("{ints}\n v9 = add v4, 1\n store int element v0, v9, v8")),
        ("0", format!("{ints}\n v9 = shl v4, 1\n store int element v1, v9, v8")),
        ("0", format!("{ints}\n v9 = check_nonzero v8 [pc 0]")),
        ("0", format!("{ints}\n poll [pc 0]")),
        ("0", "v8 = load int element v0, v4\n v6 = sub v8, v5".to_owned()),
    ] {
        let after = vectorized(AVX2, start, &body);
        assert!(!after.contains("vector"), "{after}");
    }
    assert!(vectorized(AVX2, "0", ints).contains("vector int*8 add"));
}

#[test]
fn neighbouring_products_of_shorts_are_one_instruction() {
    let body = "
        v8 = shl v4, 1
        v9 = add v8, 1
        v10 = load short element v0, v8
        v11 = load short element v0, v9
        v12 = mul v10, v10
        v13 = mul v11, v11
        v14 = add v12, v13
        store int element v1, v4, v14
        v6 = add v5, 1";
    let after = vectorized(AVX2, "0", body);
    assert_snapshot!(after.lines().filter(|line| line.contains("vector")).collect::<Vec<_>>().join("\n"), @"
    v8 = vector short*16 load v0, v6
    v9 = vector int*8 mul_add_pairs v8, v8
    vector int*8 store v1, v5, v9
    ");
}

#[test]
fn a_group_with_an_end_that_no_trip_loads_leaves_a_trip_and_another_array_to_the_original() {
    let body = "
        v8 = shl v4, 1
        v9 = load float element v0, v8
        store float element v1, v4, v9
        v6 = add v5, 1";
    assert_snapshot!(vectorized(AVX2, "0", body), @"
    b0(v0: ref, v1: ref, v2: double, v3: int{0..1000}):
      v4 = add v3, -4
      branch lt 0, v4 -> b5, b6 @0.05
    b5:
      v5 = select eq v0, v1, 0, 1
      branch uge v5, 1 -> b7, b8 @0.05
    b7:
      jump -> b9
    b9 <- b7, b10:
      v6 = phi 0, v11
      v7: int{0..2147483647} = phi 0, v12
      v8 = phi 0, v13
      v9 = vector float*8 load v0, v7
      v10 = vector int*4 from long v9
      vector float*4 store v1, v6, v10
      v11 = add v6, 4
      v12 = add v7, 8
      v13 = add v8, 4
      branch lt v11, v4 -> b10 @100, b11
    b10:
      jump -> b9
    b11:
      jump -> b12
    b8:
      jump -> b12
    b6:
      jump -> b12
    b12 <- b11, b6, b8:
      v14 = phi v11, 0, 0
      v15 = phi v13, 0, 0
      jump -> b1
    b1 <- b2, b12:
      v16 = phi v21, v14
      v17 = phi v20, v15
      branch lt v16, v3 -> b2 @2, b3
    b2:
      v18 = shl v16, 1
      v19 = load float element v0, v18
      store float element v1, v16, v19
      v20 = add v17, 1
      v21 = add v16, 1
      jump -> b1
    b3:
      return v17
    ");
}
