//! The bits of `Float` and `Double`, and the width of atomic operations.

use crate::glue::{native, natives};

#[native("java.lang.Float")]
extern "C" fn float_to_raw_int_bits(value: f32) -> i32 {
    value.to_bits().cast_signed()
}

#[native("java.lang.Float")]
extern "C" fn int_bits_to_float(bits: i32) -> f32 {
    f32::from_bits(bits.cast_unsigned())
}

#[native("java.lang.Double")]
extern "C" fn double_to_raw_long_bits(value: f64) -> i64 {
    value.to_bits().cast_signed()
}

#[native("java.lang.Double")]
extern "C" fn long_bits_to_double(bits: i64) -> f64 {
    f64::from_bits(bits.cast_unsigned())
}

#[native("java.util.concurrent.atomic.AtomicLong", name = "VMSupportsCS8")]
fn has_wide_compare_and_set() -> bool {
    cfg!(target_has_atomic = "64")
}

natives![
    float_to_raw_int_bits,
    int_bits_to_float,
    double_to_raw_long_bits,
    long_bits_to_double,
    has_wide_compare_and_set
];
