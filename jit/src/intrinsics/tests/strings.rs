use insta::assert_snapshot;

use super::Calls;

const STRING: Calls = Calls("java/lang/String");
const LATIN1: Calls = Calls("java/lang/StringLatin1");
const UTF16: Calls = Calls("java/lang/StringUTF16");

#[test]
fn a_length_is_that_of_the_bytes_shifted_by_the_coder() {
    let cases = "
        length()I";
    assert_snapshot!(STRING.expand(cases), @"
    length()I
        v1: ref{exact c40} = load immutable ref c24+8 v0
        v2 = load immutable byte c24+12 v0
        v3 = check_null !intrinsic v1 [pc 0]
        v4 = length v3
        v5 = shr v4, v2
        return v5
    ");
}

#[test]
fn a_constant_string_has_a_constant_length_and_characters() {
    let cases = "
        length()I with object1
        charAt(I)C with object1, 1
        charAt(I)C with object1, v1";
    assert_snapshot!(STRING.expand(cases), @"
    length()I with object1
      => return 3
    charAt(I)C with object1, 1
      => return 69
    charAt(I)C with object1, v1
      => v2 = check_bounds !intrinsic v1, 3 [pc 0]; v3 = load byte element object2, v2; v4 = and v3, 255; return v4
    ");
}

#[test]
fn a_wide_character_is_checked_against_half_the_length() {
    let cases = "
        charAt([BI)C static
        putChar([BII)V static";
    assert_snapshot!(UTF16.expand(cases), @"
    charAt([BI)C static
        v2 = length v0
        v3 = shr v2, 1
        v4 = check_bounds !intrinsic v1, v3 [pc 0]
        v5 = shl v4, 1
        v6 = load char bytes v0, v5
        return v6
    putChar([BII)V static
        v3 = length v0
        v4 = shr v3, 1
        v5 = check_bounds !intrinsic v1, v4 [pc 0]
        v6 = shl v5, 1
        store char bytes v0, v6, v2
        return
    ");
}

#[test]
fn a_constant_is_compared_piece_by_piece_but_a_mutable_array_is_not() {
    let method = "equals([B[B)Z static";
    let with_contents = "b0(v0: ref{non_null}):; v1 = load stable ref c24+8 object1; v2: int = call m16 v0, v1 [pc 0]; return v2";
    assert_snapshot!(super::at_first(LATIN1.0, method, with_contents), @"
    b0(v0: ref{non_null}):
      v1 = length v0
      branch eq v1, 3 -> b2, b3 @0.5
    b2:
      v2 = refine 0
      v3 = load short bytes v0, v2
      v4 = xor v3, 17735
      v5 = refine 1
      v6 = load short bytes v0, v5
      v7 = xor v6, 21573
      v8 = or v4, v7
      v9 = compare eq v8, 0
      jump -> b4
    b3:
      jump -> b4
    b4 <- b2, b3:
      v10 = phi v9, 0
      return v10
    ");
    assert!(LATIN1.expand(&format!("{method} with v0, object2")).contains("load long bytes object2"));
}

#[test]
fn latin1_is_hashed_and_searched_by_kernels_within_its_bounds() {
    let cases = "
        hashCode([B)I static
        indexOfChar([BIII)I static
        indexOf([BI[BII)I static";
    assert_snapshot!(LATIN1.expand(cases), @"
    hashCode([B)I static
      => v1 = length v0; v2 = refine v1; v3 = kernel hash byte v0, v2; return v3
    indexOfChar([BIII)I static
        v4 = sub v3, v2
        v5 = length v0
        v6 = guard ule !intrinsic v4, v5 [pc 0]
        v7 = sub v5, v6
        v8 = guard ule !intrinsic v2, v7 [pc 0]
        v9 = refine v1
        v10: int{-1..2147483646} = kernel find byte v0, v2, v4, v9
        return v10
    indexOf([BI[BII)I static
        v5 = sub v1, v4
        v6 = length v0
        v7 = guard ule !intrinsic v5, v6 [pc 0]
        v8 = sub v6, v7
        v9 = guard ule !intrinsic v4, v8 [pc 0]
        v10 = length v2
        v11 = guard ule !intrinsic v3, v10 [pc 0]
        v12 = guard ne !intrinsic v3, 0 [pc 0]
        v13 = refine v3
        v14: int{-1..2147483646} = kernel search byte v0, v4, v5, v2, v13
        return v14
    ");
}

#[test]
fn utf16_is_hashed_searched_and_compared_in_chars() {
    let cases = "
        hashCode([B)I static
        indexOfChar([BIII)I static
        compareTo([B[B)I static";
    assert_snapshot!(UTF16.expand(cases), @"
    hashCode([B)I static
        v1 = length v0
        v2 = shr v1, 1
        v3 = refine v2
        v4 = kernel hash char v0, v3
        return v4
    indexOfChar([BIII)I static
        v4 = sub v3, v2
        v5 = length v0
        v6 = shr v5, 1
        v7 = guard ule !intrinsic v4, v6 [pc 0]
        v8 = sub v6, v7
        v9 = guard ule !intrinsic v2, v8 [pc 0]
        v10 = refine v1
        v11: int{-1..2147483646} = kernel find char v0, v2, v4, v10
        return v11
    compareTo([B[B)I static
        v2 = length v0
        v3 = shr v2, 1
        v4 = length v1
        v5 = shr v4, 1
        v6 = refine v5
        v7 = kernel compare char v0, v3, v1, v6
        return v7
    ");
}

#[test]
fn utf16_is_searched_for_a_pattern_in_either_encoding() {
    let cases = "
        indexOfUnsafe([BI[BII)I static
        indexOfLatin1Unsafe([BI[BII)I static";
    assert_snapshot!(UTF16.expand(cases), @"
    indexOfUnsafe([BI[BII)I static
        v5 = sub v1, v4
        v6 = length v0
        v7 = shr v6, 1
        v8 = guard ule !intrinsic v5, v7 [pc 0]
        v9 = sub v7, v8
        v10 = guard ule !intrinsic v4, v9 [pc 0]
        v11 = length v2
        v12 = shr v11, 1
        v13 = guard ule !intrinsic v3, v12 [pc 0]
        v14 = guard ne !intrinsic v3, 0 [pc 0]
        v15 = refine v3
        v16: int{-1..2147483646} = kernel search char v0, v4, v5, v2, v15
        return v16
    indexOfLatin1Unsafe([BI[BII)I static
        v5 = sub v1, v4
        v6 = length v0
        v7 = shr v6, 1
        v8 = guard ule !intrinsic v5, v7 [pc 0]
        v9 = sub v7, v8
        v10 = guard ule !intrinsic v4, v9 [pc 0]
        v11 = length v2
        v12 = guard ule !intrinsic v3, v11 [pc 0]
        v13 = guard ne !intrinsic v3, 0 [pc 0]
        v14 = refine v3
        v15: int{-1..2147483646} = kernel search_latin1 char v0, v4, v5, v2, v14
        return v15
    ");
}

#[test]
fn a_conversion_between_byte_arrays_requires_two_arrays() {
    let cases = "
        inflate([BI[BII)V static";
    assert_snapshot!(LATIN1.expand(cases), @"
    inflate([BI[BII)V static
        v5 = length v0
        v6 = guard ule !intrinsic v4, v5 [pc 0]
        v7 = sub v5, v6
        v8 = guard ule !intrinsic v1, v7 [pc 0]
        v9 = length v2
        v10 = shr v9, 1
        v11 = guard ule !intrinsic v4, v10 [pc 0]
        v12 = sub v10, v11
        v13 = guard ule !intrinsic v3, v12 [pc 0]
        v14 = guard ne !intrinsic v0, v2 [pc 0]
        kernel inflate char v0, v1, v2, v3, v4
        return
    ");
}

#[test]
fn mixed_encodings_and_other_overloads_stay_calls() {
    let cases = "
        compareToUTF16([B[B)I static
        indexOf([B[B)I static
        lastIndexOf([BI[BII)I static";
    LATIN1.assert_kept(cases);
    UTF16.assert_kept("indexOf([BI[BII)I static");
    let cases = "
        substring(I)Ljava/lang/String;
        equalsIgnoreCase(Ljava/lang/String;)Z";
    STRING.assert_kept(cases);
}
