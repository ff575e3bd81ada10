//! Sorts arrays of numbers with few branches to mispredict, and with no wait for the compiler.

use dalvik_abi::Storage;
use dalvik_core::object::Primitive;
use dalvik_core::{Class, Handle, Scope, Throws};

use crate::glue::{native, natives};
use crate::os::array_range;

/// Sorting more than this takes long enough to let other threads collect meanwhile.
const QUICK: usize = 4096;

/// The library has moved the NaNs of a floating array out of the range.
#[native("java.util.DualPivotQuicksort")]
fn sort_numbers<'s>(cx: &mut Scope<'s>, array: Handle<'s>, from: i32, count: i32) -> Throws<()> {
    // Flipping all but the sign of a negative number's bits makes them order as the numbers do, and undoes itself.
    let float = |bits: i32| bits ^ (bits >> 31 & i32::MAX);
    let double = |bits: i64| bits ^ (bits >> 63 & i64::MAX);
    let range = array_range(cx, array, from, count)?;
    match cx.class_of(array).component().and_then(Class::storage) {
        Some(Storage::Int) => sort(cx, array, range, |number: i32| number, |key| key),
        Some(Storage::Long) => sort(cx, array, range, |number: i64| number, |key| key),
        Some(Storage::Float) => sort(
            cx,
            array,
            range,
            |x: f32| float(x.to_bits() as i32),
            |key| f32::from_bits(float(key) as u32),
        ),
        _ => sort(
            cx,
            array,
            range,
            |x: f64| double(x.to_bits() as i64),
            |key| f64::from_bits(double(key) as u64),
        ),
    }
    Ok(())
}

/// It works on a copy, which neither a collection nor a racing thread can disturb.
fn sort<T: Primitive, Key: Ord>(
    cx: &mut Scope<'_>,
    array: Handle<'_>,
    range: std::ops::Range<usize>,
    to_key: impl Fn(T) -> Key,
    from_key: impl Fn(Key) -> T,
) {
    // SAFETY: they are copied at once.
    let mut keys =
        Vec::from_iter(unsafe { cx.get(array).elements() }[range.clone()].iter().copied().map(to_key));
    if keys.len() > QUICK {
        cx.blocking(|| keys.sort_unstable())
    } else {
        keys.sort_unstable()
    }
    cx.get(array).set_elements(range.start, &Vec::from_iter(keys.into_iter().map(from_key)));
}

natives![sort_numbers];
