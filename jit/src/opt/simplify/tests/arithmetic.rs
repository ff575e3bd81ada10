use insta::assert_snapshot;

use super::{LATE, SIMPLIFY};

#[test]
fn constants_in_sums_and_differences_regroup() {
    let cases = "
        v8 = add v0, 3; v9 = sub v8, 10
        v8 = sub 5, v0; v9 = add v8, 2
        v8 = add v0, 3; v9 = sub 10, v8
        v8 = sub 3, v0; v9 = sub 10, v8
        v8 = mul v2, 3L; v9 = mul v8, 5L
        v8 = not v0; v9 = add v8, 1";
    assert_snapshot!(SIMPLIFY.rewrite(cases), @"
    v8 = add v0, 3; v9 = sub v8, 10
      => v8 = add v0, -7; return v8
    v8 = sub 5, v0; v9 = add v8, 2
      => v8 = sub 7, v0; return v8
    v8 = add v0, 3; v9 = sub 10, v8
      => v8 = sub 7, v0; return v8
    v8 = sub 3, v0; v9 = sub 10, v8
      => v8 = add v0, 7; return v8
    v8 = mul v2, 3L; v9 = mul v8, 5L
      => v8 = mul v2, 15L; return v8
    v8 = not v0; v9 = add v8, 1
      => v8 = neg v0; return v8
    ");
}

#[test]
fn terms_and_negations_cancel() {
    let cases = "
        v8 = sub v0, v0
        v8 = add v0, v1; v9 = sub v8, v0
        v8 = add v0, v1; v9 = sub v0, v8
        v8 = sub v0, v1; v9 = add v1, v8
        v8 = neg v1; v9 = add v8, v0
        v8 = neg v1; v9 = sub v0, v8
        v8 = sub v0, v1; v9 = neg v8
        v8 = neg v5; v9 = neg v8
        v8 = neg v5; v9 = abs v8
        v8 = and v0, 7; v9 = abs v8
        v8 = and v0, 7; v9 = min v8, 9";
    assert_snapshot!(SIMPLIFY.rewrite(cases), @"
    v8 = sub v0, v0
      => return 0
    v8 = add v0, v1; v9 = sub v8, v0
      => return v1
    v8 = add v0, v1; v9 = sub v0, v8
      => v8 = neg v1; return v8
    v8 = sub v0, v1; v9 = add v1, v8
      => return v0
    v8 = neg v1; v9 = add v8, v0
      => v8 = sub v0, v1; return v8
    v8 = neg v1; v9 = sub v0, v8
      => v8 = add v0, v1; return v8
    v8 = sub v0, v1; v9 = neg v8
      => v8 = sub v1, v0; return v8
    v8 = neg v5; v9 = neg v8
      => return v5
    v8 = neg v5; v9 = abs v8
      => v8 = abs v5; return v8
    v8 = and v0, 7; v9 = abs v8
      => v8 = and v0, 7; return v8
    v8 = and v0, 7; v9 = min v8, 9
      => v8 = and v0, 7; return v8
    ");
}

#[test]
fn products_and_quotients_by_simple_constants_are_cheaper() {
    let cases = "
        v8 = mul v2, 8L
        v8 = div v0, -1
        v8 = ushr v0, 1; v9 = rem v8, 8
        v8 = and v0, 7; v9 = rem v8, 10
        v8 = mul v4, 2.0f
        v8 = div v5, -8.0d";
    assert_snapshot!(SIMPLIFY.rewrite(cases), @"
    v8 = mul v2, 8L
      => v8 = shl v2, 3; return v8
    v8 = div v0, -1
      => v8 = neg v0; return v8
    v8 = ushr v0, 1; v9 = rem v8, 8
      => v8 = ushr v0, 1; v9 = and v8, 7; return v9
    v8 = and v0, 7; v9 = rem v8, 10
      => v8 = and v0, 7; return v8
    v8 = mul v4, 2.0f
      => v8 = add v4, v4; return v8
    v8 = div v5, -8.0d
      => v8 = mul v5, -0.125d; return v8
    ");
}

#[test]
fn floating_point_does_not_regroup_or_cancel() {
    let cases = "
        v8 = add v5, 1.0d; v9 = add v8, 2.0d
        v8 = sub v5, v5
        v8 = sub 0.0d, v5
        v8 = mul v5, 0.0d
        v8 = mul v5, 1.0d
        v8 = sub v5, 1.0d; v9 = neg v8
        v8 = div v5, 10.0d
        v8 = div v4, 1.7014118e38f
        v8: double = convert v4; v9: float = convert v8";
    SIMPLIFY.assert_kept(cases);
}

#[test]
fn what_may_be_negative_keeps_its_signed_operation() {
    let cases = "
        v8 = div v0, 8
        v8 = rem v0, 8
        v8 = abs v0
        v8 = shr v0, 16; v9 = and v8, 255";
    SIMPLIFY.assert_kept(cases);
}

#[test]
fn bitwise_identities_hold() {
    let cases = "
        v8 = xor v0, -1
        v8 = not v0; v9 = and v0, v8
        v8 = or v0, v1; v9 = and v8, v0
        v8 = xor v0, v1; v9 = xor v1, v8
        v8 = not v0; v9 = not v1; v10 = and v8, v9
        v8 = ushr v0, 24; v9 = and v8, 255
        v8 = shr v0, 24; v9 = and v8, 255";
    assert_snapshot!(SIMPLIFY.rewrite(cases), @"
    v8 = xor v0, -1
      => v8 = not v0; return v8
    v8 = not v0; v9 = and v0, v8
      => return 0
    v8 = or v0, v1; v9 = and v8, v0
      => return v0
    v8 = xor v0, v1; v9 = xor v1, v8
      => return v0
    v8 = not v0; v9 = not v1; v10 = and v8, v9
      => v8 = or v0, v1; v9 = not v8; return v9
    v8 = ushr v0, 24; v9 = and v8, 255
      => v8 = ushr v0, 24; return v8
    v8 = shr v0, 24; v9 = and v8, 255
      => v8 = ushr v0, 24; return v8
    ");
}

#[test]
fn shifts_lose_their_masks_and_merge() {
    let cases = "
        v8 = and v1, 31; v9 = shl v0, v8
        v8 = shl v0, 33
        v8 = shl v0, 20; v9 = shl v8, 20
        v8 = shr v0, 20; v9 = shr v8, 20
        v8 = shl v0, 24; v9 = shr v8, 24
        v8 = shl v2, 32; v9 = ushr v8, 32
        v8 = shl v0, 7; v9 = ushr v0, 25; v10 = xor v8, v9
        v8 = sub 64, v1; v9 = shl v2, v1; v10 = ushr v2, v8; v11 = or v9, v10";
    assert_snapshot!(SIMPLIFY.rewrite(cases), @"
    v8 = and v1, 31; v9 = shl v0, v8
      => v8 = shl v0, v1; return v8
    v8 = shl v0, 33
      => v8 = shl v0, 1; return v8
    v8 = shl v0, 20; v9 = shl v8, 20
      => return 0
    v8 = shr v0, 20; v9 = shr v8, 20
      => v8 = shr v0, 31; return v8
    v8 = shl v0, 24; v9 = shr v8, 24
      => v8 = narrow byte v0; return v8
    v8 = shl v2, 32; v9 = ushr v8, 32
      => v8 = and v2, 4294967295L; return v8
    v8 = shl v0, 7; v9 = ushr v0, 25; v10 = xor v8, v9
      => v8 = ror v0, 25; return v8
    v8 = sub 64, v1; v9 = shl v2, v1; v10 = ushr v2, v8; v11 = or v9, v10
      => v8 = sub 64, v1; v9 = ror v2, v8; return v9
    ");
}

#[test]
fn near_misses_of_masks_and_rotations_stay() {
    let cases = "
        v8 = and v1, 31; v9 = shl v2, v8
        v8 = shl v0, 7; v9 = shr v0, 25; v10 = or v8, v9
        v8 = shl v2, 7; v9 = ushr v2, 25; v10 = or v8, v9
        v8 = neg v1; v9 = shl v0, v1; v10 = ushr v0, v8; v11 = add v9, v10";
    SIMPLIFY.assert_kept(cases);
}

#[test]
fn conversion_chains_shorten() {
    let cases = "
        v8: long = convert v0; v9: int = convert v8
        v8: double = convert v0; v9: long = convert v8
        v8 = and v2, 4294967295L; v9: int = convert v8
        v8: double = convert v4; v9 = sqrt v8; v10: float = convert v9
        v8 = bitcast v4; v9 = bitcast v8
        v8 = narrow short v0; v9 = narrow byte v8
        v8 = narrow byte v0; v9 = and v8, 255
        v8 = narrow byte v0; v9 = narrow short v8
        v8 = narrow char v0; store byte element v6, v1, v8";
    assert_snapshot!(SIMPLIFY.rewrite(cases), @"
    v8: long = convert v0; v9: int = convert v8
      => return v0
    v8: double = convert v0; v9: long = convert v8
      => v8: long = convert v0; return v8
    v8 = and v2, 4294967295L; v9: int = convert v8
      => v8: int = convert v2; return v8
    v8: double = convert v4; v9 = sqrt v8; v10: float = convert v9
      => v8 = sqrt v4; return v8
    v8 = bitcast v4; v9 = bitcast v8
      => return v4
    v8 = narrow short v0; v9 = narrow byte v8
      => v8 = narrow byte v0; return v8
    v8 = narrow byte v0; v9 = and v8, 255
      => v8 = and v0, 255; return v8
    v8 = narrow byte v0; v9 = narrow short v8
      => v8 = narrow byte v0; return v8
    v8 = narrow char v0; store byte element v6, v1, v8
      => v8 = narrow char v0; store byte element v6, v1, v0; return v8
    ");
}

#[test]
fn conversions_that_lose_something_stay() {
    let cases = "
        v8: float = convert v0; v9: int = convert v8
        v8: int = convert v2; v9: long = convert v8
        v8: double = convert v2; v9: float = convert v8
        v8 = narrow byte v0; v9 = narrow char v8
        v8 = narrow byte v0; store char element v6, v1, v8";
    SIMPLIFY.assert_kept(cases);
}

#[test]
fn division_by_a_constant_multiplies() {
    let cases = "
        v8 = div v0, 8
        v8 = div v0, -7
        v8 = div v2, 10L
        v8 = ushr v0, 1; v9 = rem v8, 10";
    assert_snapshot!(LATE.rewrite(cases), @"
    v8 = div v0, 8
      => v8 = shr v0, 31; v9 = ushr v8, 29; v10 = add v0, v9; v11 = shr v10, 3; return v11
    v8 = div v0, -7
      => v8: long = convert v0; v9 = mul v8, 2454267027L; v10 = shr v9, 34; v11: int = convert v10; v12 = shr v0, 31; v13 = sub v12, v11; return v13
    v8 = div v2, 10L
      => v8 = mul_high v2, 7378697629483820647L; v9 = shr v8, 2; v10 = shr v2, 63; v11: long{-922337203685477580..922337203685477580} = sub v9, v10; return v11
    v8 = ushr v0, 1; v9 = rem v8, 10
      => v8 = ushr v0, 1; v9: long = convert v8; v10 = mul v9, 1717986919L; v11 = shr v10, 34; v12: int = convert v11; v13 = mul v12, 10; v14: int{0..9} = sub v8, v13; return v14
    ");
}

#[test]
fn a_remainder_reuses_its_quotient() {
    let cases = "
        v8 = div v0, v1; v9 = rem v0, v1; v10 = xor v8, v9
        v8 = rem v0, v1; v9 = div v0, v1; v10 = xor v8, v9";
    assert_snapshot!(LATE.rewrite(cases), @"
    v8 = div v0, v1; v9 = rem v0, v1; v10 = xor v8, v9
      => v8 = div v0, v1; v9 = mul v8, v1; v10: int{-2147483647..2147483647} = sub v0, v9; v11 = xor v8, v10; return v11
    v8 = rem v0, v1; v9 = div v0, v1; v10 = xor v8, v9
      => v8 = div v0, v1; v9 = mul v8, v1; v10: int{-2147483647..2147483647} = sub v0, v9; v11 = xor v10, v8; return v11
    ");
}

#[test]
fn a_masked_narrow_load_extends_with_zeros() {
    let cases = "
        v8 = load byte element v6, v0; v9 = and v8, 255
        v8 = load short element v6, v0; v9 = and v8, 65535";
    assert_snapshot!(LATE.rewrite(cases), @"
    v8 = load byte element v6, v0; v9 = and v8, 255
      => v8 = load boolean bytes v6, v0; return v8
    v8 = load short element v6, v0; v9 = and v8, 65535
      => v8 = load char element v6, v0; return v8
    ");
}

#[test]
fn the_late_rules_leave_what_they_cannot_improve() {
    let cases = "
        v8 = rem v0, v1
        v8 = div v1, v0; v9 = rem v0, v1; v10 = xor v8, v9
        v8 = rem v5, 2.0d
        v8 = load byte element v6, v0; v9 = and v8, 255; v10 = add v8, v9";
    LATE.assert_kept(cases);
}
