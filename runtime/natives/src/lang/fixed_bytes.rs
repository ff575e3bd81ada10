//! The arrays behind direct buffers, in Android mode.

use dalvik_core::{Handle, Scope, Throws};

use crate::glue::{native, natives};

#[native("java.nio.FixedBytes")]
fn allocate<'s>(cx: &mut Scope<'s>, length: i32) -> Throws<Handle<'s>> {
    cx.new_fixed_bytes(length as usize)
}

/// Where the object starts, which means something only for one from [`allocate`].
#[native("java.nio.FixedBytes")]
fn address_of(cx: &mut Scope<'_>, array: Handle<'_>) -> i64 {
    cx.get(array).address().expose_provenance() as i64
}

natives![allocate, address_of];
