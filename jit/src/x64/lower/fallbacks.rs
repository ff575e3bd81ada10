//! Functions for code to call when the processor lacks an instruction. Each lookup gives an address.

use crate::ir::{Type, Unary};

macro_rules! leaf {
    ($method:ident($first:ident: $ty:ty $(, $other:ident)*) -> $result:ty) => {{
        extern "C" fn leaf($first: $ty $(, $other: $ty)*) -> $result {
            $first.$method($($other),*)
        }
        leaf as *const () as u64
    }};
}

pub fn unary(op: Unary, ty: Type) -> u64 {
    match (op, ty) {
        (Unary::BitCount, Type::Int) => leaf!(count_ones(x: u32) -> u32),
        (Unary::BitCount, Type::Long) => leaf!(count_ones(x: u64) -> u32),
        (Unary::LeadingZeros, Type::Int) => leaf!(leading_zeros(x: u32) -> u32),
        (Unary::LeadingZeros, Type::Long) => leaf!(leading_zeros(x: u64) -> u32),
        (Unary::TrailingZeros, Type::Int) => leaf!(trailing_zeros(x: u32) -> u32),
        (Unary::TrailingZeros, Type::Long) => leaf!(trailing_zeros(x: u64) -> u32),
        (Unary::Floor, Type::Float) => leaf!(floor(x: f32) -> f32),
        (Unary::Floor, Type::Double) => leaf!(floor(x: f64) -> f64),
        (Unary::Ceil, Type::Float) => leaf!(ceil(x: f32) -> f32),
        (Unary::Ceil, Type::Double) => leaf!(ceil(x: f64) -> f64),
        (Unary::Rint, Type::Float) => leaf!(round_ties_even(x: f32) -> f32),
        (Unary::Rint, Type::Double) => leaf!(round_ties_even(x: f64) -> f64),
        _ => unreachable!("SSE2 has an instruction for {op} of {ty}"),
    }
}

pub fn fused_multiply_add(ty: Type) -> u64 {
    if ty.is_wide() { leaf!(mul_add(x: f64, y, z) -> f64) } else { leaf!(mul_add(x: f32, y, z) -> f32) }
}
