use insta::assert_snapshot;

use super::{Calls, after_a_failure};

const MATH: Calls = Calls("java/lang/Math");
const INTEGER: Calls = Calls("java/lang/Integer");
const LONG: Calls = Calls("java/lang/Long");
const FLOAT: Calls = Calls("java/lang/Float");
const DOUBLE: Calls = Calls("java/lang/Double");

#[test]
fn simple_functions_are_one_operation() {
    let cases = "
        abs(I)I static
        abs(F)F static
        min(JJ)J static
        max(DD)D static
        sqrt(D)D static
        floor(D)D static
        ceil(D)D static
        rint(D)D static
        fma(DDD)D static
        multiplyHigh(JJ)J static
        pow(DD)D static with v0, 2.0d";
    assert_snapshot!(MATH.expand(cases), @"
    abs(I)I static
      => v1 = abs v0; return v1
    abs(F)F static
      => v1 = abs v0; return v1
    min(JJ)J static
      => v2 = min v0, v1; return v2
    max(DD)D static
      => v2 = max v0, v1; return v2
    sqrt(D)D static
      => v1 = sqrt v0; return v1
    floor(D)D static
      => v1 = floor v0; return v1
    ceil(D)D static
      => v1 = ceil v0; return v1
    rint(D)D static
      => v1 = rint v0; return v1
    fma(DDD)D static
      => v3 = fma v0, v1, v2; return v3
    multiplyHigh(JJ)J static
      => v2 = mul_high v0, v1; return v2
    pow(DD)D static with v0, 2.0d
      => v2 = mul v0, v0; return v2
    ");
}

#[test]
fn exact_arithmetic_guards_against_overflow() {
    let cases = "
        addExact(II)I static
        addExact(JJ)J static
        subtractExact(JJ)J static
        multiplyExact(JI)J static";
    assert_snapshot!(MATH.expand(cases), @"
    addExact(II)I static
        v2: long = convert v0
        v3: long = convert v1
        v4 = add v2, v3
        v5: int = convert v4
        v6: long = convert v5
        v7 = guard eq !intrinsic v6, v4 [pc 0]
        return v5
    addExact(JJ)J static
        v2 = add v0, v1
        v3 = xor v0, v2
        v4 = xor v1, v2
        v5 = and v3, v4
        v6 = guard ge !intrinsic v5, 0L [pc 0]
        return v2
    subtractExact(JJ)J static
        v2 = sub v0, v1
        v3 = xor v0, v2
        v4 = xor v1, v0
        v5 = and v3, v4
        v6 = guard ge !intrinsic v5, 0L [pc 0]
        return v2
    multiplyExact(JI)J static
        v2: long = convert v1
        v3 = mul v0, v2
        v4 = mul_high v0, v2
        v5 = shr v3, 63
        v6 = guard eq !intrinsic v4, v5 [pc 0]
        return v3
    ");
}

#[test]
fn after_an_overflow_the_method_itself_throws() {
    let graph = "b0(v0: int, v1: int):; v2: int = call m16 v0, v1 [pc 0]; return v2";
    assert_snapshot!(after_a_failure(MATH.0, "multiplyExact(II)I static", graph), @"
    b0(v0: int, v1: int):
      v2: long = convert v0
      v3: long = convert v1
      v4 = mul v2, v3
      v5: int = convert v4
      v6: long = convert v5
      branch eq v6, v4 -> b2, b3 @0.0001
    b2:
      jump -> b4
    b3:
      v7: int = call m16 v0, v1 [pc 0]
      jump -> b4
    b4 <- b2, b3:
      v8 = phi v5, v7
      return v8
    ");
}

#[test]
fn floor_division_by_a_positive_number_has_no_branch() {
    let cases = "
        floorDiv(II)I static with v0, 8
        floorDiv(JI)J static with v0, 7
        floorMod(II)I static with v0, 7";
    assert_snapshot!(MATH.expand(cases), @"
    floorDiv(II)I static with v0, 8
      => v2 = shr v0, 3; return v2
    floorDiv(JI)J static with v0, 7
        v2 = shr v0, 63
        v3 = xor v0, v2
        v4 = div v3, 7L
        v5 = xor v4, v2
        return v5
    floorMod(II)I static with v0, 7
        v2 = rem v0, 7
        v3 = shr v2, 31
        v4 = and v3, 7
        v5 = add v2, v4
        v6: int{0..6} = refine v5
        return v6
    ");
}

#[test]
fn other_divisors_exponents_and_longer_names_stay_calls() {
    let cases = "
        floorDiv(II)I static
        floorDiv(II)I static with v0, -8
        floorMod(II)I static with v0, 0
        pow(DD)D static
        pow(DD)D static with v0, 0.5d
        absExact(I)I static
        round(D)J static";
    MATH.assert_kept(cases);
}

#[test]
fn a_native_function_is_a_leaf_call_only_if_the_runtime_offers_one() {
    let graph = "b0(v0: double):; v1: double = call m16 v0 [pc 0]; return v1";
    assert!(super::stays_a_call("java/lang/StrictMath", "sin(D)D static", graph));
    assert_snapshot!(super::at_first("java/lang/StrictMath", "sin(D)D static leaf_native", graph), @"
    b0(v0: double):
      v1: double = leaf_call @16 pure v0
      return v1
    ");
}

#[test]
fn a_clock_is_a_leaf_call_that_stays_though_nothing_uses_it() {
    let graph = "b0():; v0: long = call m16 [pc 0]; return";
    assert_snapshot!(super::at_first("java/lang/System", "nanoTime()J static leaf_native", graph), @"
    b0():
      v0: long = leaf_call @16 ordered
      return
    ");
}

#[test]
fn bits_are_counted_and_moved_in_one_operation() {
    let cases = "
        bitCount(J)I static
        numberOfLeadingZeros(J)I static
        numberOfTrailingZeros(J)I static
        reverseBytes(J)J static
        rotateRight(JI)J static
        rotateLeft(JI)J static
        compare(JJ)I static";
    assert_snapshot!(LONG.expand(cases), @"
    bitCount(J)I static
      => v1 = bit_count v0; return v1
    numberOfLeadingZeros(J)I static
      => v1 = leading_zeros v0; return v1
    numberOfTrailingZeros(J)I static
      => v1 = trailing_zeros v0; return v1
    reverseBytes(J)J static
      => v1 = reverse_bytes v0; return v1
    rotateRight(JI)J static
      => v2 = ror v0, v1; return v2
    rotateLeft(JI)J static
      => v2 = neg v1; v3 = ror v0, v2; return v3
    compare(JJ)I static
      => v2 = cmp v0, v1; return v2
    ");
}

#[test]
fn a_constant_has_its_bits_counted_at_once() {
    let cases = "
        bitCount(I)I static with -1
        numberOfLeadingZeros(I)I static with 0
        numberOfTrailingZeros(I)I static with 40";
    assert_snapshot!(INTEGER.expand(cases), @"
    bitCount(I)I static with -1
      => return 32
    numberOfLeadingZeros(I)I static with 0
      => return 32
    numberOfTrailingZeros(I)I static with 40
      => return 3
    ");
}

#[test]
fn two_swapped_bytes_keep_the_sign_of_their_type() {
    let cases = "
        reverseBytes(S)S static
        reverseBytes(C)C static";
    assert_snapshot!(Calls("java/lang/Short").expand(cases), @"
    reverseBytes(S)S static
      => v1 = reverse_bytes v0; v2 = shr v1, 16; return v2
    reverseBytes(C)C static
      => v1 = reverse_bytes v0; v2 = ushr v1, 16; return v2
    ");
}

#[test]
fn the_bits_of_a_float_are_a_move_but_for_a_nan() {
    let cases = "
        floatToRawIntBits(F)I static
        intBitsToFloat(I)F static
        floatToIntBits(F)I static";
    assert_snapshot!(FLOAT.expand(cases), @"
    floatToRawIntBits(F)I static
      => v1 = bitcast v0; return v1
    intBitsToFloat(I)F static
      => v1 = bitcast v0; return v1
    floatToIntBits(F)I static
      => v1 = bitcast v0; v2 = select ugt v0, v0, 2143289344, v1; return v2
    ");
}

#[test]
fn and_so_are_those_of_a_double() {
    let cases = "
        doubleToRawLongBits(D)J static
        longBitsToDouble(J)D static
        doubleToLongBits(D)J static";
    assert_snapshot!(DOUBLE.expand(cases), @"
    doubleToRawLongBits(D)J static
      => v1 = bitcast v0; return v1
    longBitsToDouble(J)D static
      => v1 = bitcast v0; return v1
    doubleToLongBits(D)J static
      => v1 = bitcast v0; v2 = select ugt v0, v0, 9221120237041090560L, v1; return v2
    ");
}

#[test]
fn a_comparison_of_floats_and_the_other_bit_methods_stay_calls() {
    DOUBLE.assert_kept("compare(DD)I static");
    FLOAT.assert_kept("max(FF)F static");
    INTEGER.assert_kept("reverse(I)I static");
    LONG.assert_kept("highestOneBit(J)J static");
}
