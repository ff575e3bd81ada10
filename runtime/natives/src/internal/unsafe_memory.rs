//! `Unsafe`'s access to memory. A place is an object and an offset in it, or null and an address.
//!
//! Java code answers for every place that it names, and that is the reason for each `unsafe` block here.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicI64, AtomicU32, fence};

use dalvik_core::object::Stored;
use dalvik_core::{Handle, Ref, Scope};

use crate::glue::{native, natives};

/// It is valid until the next safepoint.
#[inline]
fn place<T>(cx: &Scope<'_>, object: Option<Handle<'_>>, offset: i64) -> *mut T {
    match object {
        Some(object) => cx.get(object).address().wrapping_offset(offset as isize).cast(),
        None => std::ptr::with_exposed_provenance_mut(offset as usize),
    }
}

/// The library relies on x86-64 allowing any alignment, which Rust's volatile accesses do not.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Unaligned<T>(T);

/// On x86-64 every load has the order of a volatile one, so a native serves for both.
macro_rules! accessors {
    ($($type:ty as $stored:ty: $get:ident $get_plain:literal $get_volatile:literal, $put:ident, $put_volatile:ident;)*) => {$(
        #[native("jdk.internal.misc.Unsafe", name = $get_plain, name = $get_volatile)]
        fn $get(cx: &mut Scope<'_>, object: Option<Handle<'_>>, offset: i64) -> $type {
            // SAFETY: Java answers for the place.
            Widen::widen(unsafe { place::<Unaligned<$stored>>(cx, object, offset).read() }.0)
        }

        #[native("jdk.internal.misc.Unsafe")]
        fn $put(cx: &mut Scope<'_>, object: Option<Handle<'_>>, offset: i64, value: $type) {
            // SAFETY: Java answers for the place.
            unsafe { place::<Unaligned<$stored>>(cx, object, offset).write(Unaligned(value.into())) }
        }

        #[native("jdk.internal.misc.Unsafe")]
        fn $put_volatile(cx: &mut Scope<'_>, object: Option<Handle<'_>>, offset: i64, value: $type) {
            $put(cx, object, offset, value);
            fence(SeqCst);
        }
    )*};
}

/// From what memory holds to the Java type. Any byte but 0 is `true`.
trait Widen<T> {
    fn widen(self) -> T;
}

impl<T> Widen<T> for T {
    fn widen(self) -> T {
        self
    }
}

impl Widen<bool> for u8 {
    fn widen(self) -> bool {
        self != 0
    }
}

accessors! {
    bool as u8: get_boolean "getBoolean" "getBooleanVolatile", put_boolean, put_boolean_volatile;
    i8 as i8: get_byte "getByte" "getByteVolatile", put_byte, put_byte_volatile;
    u16 as u16: get_char "getChar" "getCharVolatile", put_char, put_char_volatile;
    i16 as i16: get_short "getShort" "getShortVolatile", put_short, put_short_volatile;
    i32 as i32: get_int "getInt" "getIntVolatile", put_int, put_int_volatile;
    i64 as i64: get_long "getLong" "getLongVolatile", put_long, put_long_volatile;
    f32 as f32: get_float "getFloat" "getFloatVolatile", put_float, put_float_volatile;
    f64 as f64: get_double "getDouble" "getDoubleVolatile", put_double, put_double_volatile;
}

macro_rules! exchanges {
    ($($type:ty, $atomic:ty: $exchange:ident, $set:ident;)*) => {$(
        #[native("jdk.internal.misc.Unsafe")]
        fn $exchange(cx: &mut Scope<'_>, object: Option<Handle<'_>>, offset: i64, expected: $type, new: $type) -> $type {
            // SAFETY: Java answers for the place.
            let atomic = unsafe { <$atomic>::from_ptr(place(cx, object, offset)) };
            atomic.compare_exchange(expected, new, SeqCst, SeqCst).unwrap_or_else(|found| found)
        }

        #[native("jdk.internal.misc.Unsafe")]
        fn $set(cx: &mut Scope<'_>, object: Option<Handle<'_>>, offset: i64, expected: $type, new: $type) -> bool {
            $exchange(cx, object, offset, expected, new) == expected
        }
    )*};
}

exchanges! {
    i32, AtomicI32: compare_and_exchange_int, compare_and_set_int;
    i64, AtomicI64: compare_and_exchange_long, compare_and_set_long;
}

/// References are kept only in objects, so here a null object is an error.
#[native("jdk.internal.misc.Unsafe", name = "getReference", name = "getReferenceVolatile")]
fn get_reference<'s>(cx: &mut Scope<'s>, object: Handle<'s>, offset: i64) -> Option<Handle<'s>> {
    // SAFETY: Java answers for the place.
    cx.root_nullable(unsafe { Stored::load(cx.get(object), offset as usize) })
}

#[native("jdk.internal.misc.Unsafe")]
fn put_reference(cx: &mut Scope<'_>, object: Handle<'_>, offset: i64, value: Option<Handle<'_>>) {
    // SAFETY: Java answers for the place.
    unsafe { cx.get_nullable(value).store(cx.get(object), offset as usize) }
}

#[native("jdk.internal.misc.Unsafe")]
fn put_reference_volatile(cx: &mut Scope<'_>, object: Handle<'_>, offset: i64, value: Option<Handle<'_>>) {
    put_reference(cx, object, offset, value);
    fence(SeqCst);
}

#[native("jdk.internal.misc.Unsafe")]
fn compare_and_exchange_reference<'s>(
    cx: &mut Scope<'s>,
    object: Handle<'s>,
    offset: i64,
    expected: Option<Handle<'s>>,
    new: Option<Handle<'s>>,
) -> Option<Handle<'s>> {
    let [expected, new] = [expected, new].map(|value| cx.get_nullable(value).map_or(0, Ref::raw));
    // SAFETY: Java answers for the place, and so for its holding a reference.
    unsafe {
        let found = AtomicU32::from_ptr(place(cx, Some(object), offset))
            .compare_exchange(expected, new, SeqCst, SeqCst);
        cx.get(object).mark_card(offset as usize);
        cx.root_raw(found.unwrap_or_else(|found| found))
    }
}

#[native("jdk.internal.misc.Unsafe")]
fn compare_and_set_reference<'s>(
    cx: &mut Scope<'s>,
    object: Handle<'s>,
    offset: i64,
    expected: Option<Handle<'s>>,
    new: Option<Handle<'s>>,
) -> bool {
    let found = compare_and_exchange_reference(cx, object, offset, expected, new);
    cx.get_nullable(found) == cx.get_nullable(expected)
}

#[native("jdk.internal.misc.Unsafe", name = "fullFence", name = "loadFence", name = "storeFence")]
fn full_fence() {
    fence(SeqCst);
}

/// 0 if there is no memory.
#[native("jdk.internal.misc.Unsafe")]
fn allocate_memory0(bytes: i64) -> i64 {
    reallocate_memory0(0, bytes)
}

#[native("jdk.internal.misc.Unsafe")]
fn reallocate_memory0(address: i64, bytes: i64) -> i64 {
    // SAFETY: Java answers for the address being 0 or one from here.
    unsafe { libc::realloc(std::ptr::with_exposed_provenance_mut(address as usize), bytes as usize) }
        .expose_provenance() as i64
}

#[native("jdk.internal.misc.Unsafe")]
fn free_memory0(address: i64) {
    // SAFETY: Java answers for the address being one from here.
    unsafe { libc::free(std::ptr::with_exposed_provenance_mut(address as usize)) }
}

#[native("jdk.internal.misc.Unsafe")]
fn set_memory0(cx: &mut Scope<'_>, object: Option<Handle<'_>>, offset: i64, bytes: i64, value: i8) {
    // SAFETY: Java answers for the place.
    unsafe { place::<u8>(cx, object, offset).write_bytes(value.cast_unsigned(), bytes as usize) }
}

/// The library has checked that the objects are primitive arrays.
#[native("jdk.internal.misc.Unsafe")]
fn copy_memory0(
    cx: &mut Scope<'_>,
    source: Option<Handle<'_>>,
    from: i64,
    target: Option<Handle<'_>>,
    to: i64,
    bytes: i64,
) {
    // SAFETY: Java answers for the places.
    unsafe { place::<u8>(cx, source, from).copy_to(place(cx, target, to), bytes as usize) }
}

#[native("jdk.internal.misc.Unsafe")]
fn copy_swap_memory0(
    cx: &mut Scope<'_>,
    source: Option<Handle<'_>>,
    from: i64,
    target: Option<Handle<'_>>,
    to: i64,
    bytes: i64,
    element_size: i64,
) {
    copy_memory0(cx, source, from, target, to, bytes);
    // SAFETY: Java answers for the place.
    let copy = unsafe { std::slice::from_raw_parts_mut(place::<u8>(cx, target, to), bytes as usize) };
    match element_size {
        2 => copy.as_chunks_mut().0.iter_mut().for_each(|it| *it = u16::from_le_bytes(*it).to_be_bytes()),
        4 => copy.as_chunks_mut().0.iter_mut().for_each(|it| *it = u32::from_le_bytes(*it).to_be_bytes()),
        _ => copy.as_chunks_mut().0.iter_mut().for_each(|it| *it = u64::from_le_bytes(*it).to_be_bytes()),
    }
}

#[native("jdk.internal.misc.Unsafe")]
fn get_load_average0(cx: &mut Scope<'_>, averages: Handle<'_>, count: i32) -> i32 {
    let mut samples = [0.0; 3];
    // SAFETY: there is room for as many as are asked for.
    let found = unsafe { libc::getloadavg(samples.as_mut_ptr(), count.min(3)) };
    cx.get(averages).set_elements(0, &samples[..found.max(0) as usize]);
    found
}

natives![
    get_reference,
    put_reference,
    put_reference_volatile,
    compare_and_set_reference,
    compare_and_exchange_reference,
    get_int,
    put_int,
    put_int_volatile,
    compare_and_set_int,
    compare_and_exchange_int,
    get_long,
    put_long,
    put_long_volatile,
    compare_and_set_long,
    compare_and_exchange_long,
    get_boolean,
    put_boolean,
    put_boolean_volatile,
    get_byte,
    put_byte,
    put_byte_volatile,
    get_char,
    put_char,
    put_char_volatile,
    get_short,
    put_short,
    put_short_volatile,
    get_float,
    put_float,
    put_float_volatile,
    get_double,
    put_double,
    put_double_volatile,
    full_fence,
    allocate_memory0,
    reallocate_memory0,
    free_memory0,
    set_memory0,
    copy_memory0,
    copy_swap_memory0,
    get_load_average0,
];
