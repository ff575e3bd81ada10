//! Copies between arrays. An element moves in one piece, so that a racing thread never sees half of one.

use std::{ptr, slice};

use dalvik_abi::Storage;
use dalvik_abi::barrier;
use dalvik_abi::class::{ClassTable, Shape, Supertype};
use dalvik_abi::object::{ARRAY_LENGTH_OFFSET, HEADER_SIZE, REFERENCE_SHIFT};

use super::entries::{Array, place};
use super::vectors::{self, Swappable};

/// # Safety
/// Both ranges are within their arrays.
pub unsafe extern "C" fn primitives<T>(source: Array<T>, from: u32, target: Array<T>, to: u32, count: u32) {
    let (from, to) = (source.element(from).cast(), target.element(to).cast());
    // SAFETY: the caller vouches for the ranges, and each arm meets the bounds of what it calls.
    unsafe {
        match count as usize * size_of::<T>() {
            0 => {}
            1 => ends::<1>(from, to, 1),
            size @ ..4 => ends::<2>(from, to, size),
            size @ ..8 => ends::<4>(from, to, size),
            size @ ..16 => ends::<8>(from, to, size),
            size @ ..=32 => ends::<16>(from, to, size),
            size @ ..=64 => ends::<32>(from, to, size),
            size if size_of::<T>() == 1 => ptr::copy(from, to, size),
            size => long(from, to, size),
        }
    }
}

/// # Safety
/// Java answers for the ranges. A place is an array of primitives and an offset, or `base` and an address.
pub unsafe extern "C" fn raw(
    source: *mut u8,
    from: usize,
    target: *mut u8,
    to: usize,
    size: usize,
    base: *mut u8,
) {
    // SAFETY: the caller vouches for the ranges.
    unsafe { ptr::copy(place(source, from, base), place(target, to, base), size) }
}

/// # Safety
/// As for [`raw`].
pub unsafe extern "C" fn swapped<T: Swappable>(
    source: *mut u8,
    from: usize,
    target: *mut u8,
    to: usize,
    size: usize,
    base: *mut u8,
) {
    let (from, to, count) = (place(source, from, base), place(target, to, base), size / size_of::<T>());
    // SAFETY: the caller vouches for the ranges, and there are two slices only if they are apart.
    unsafe {
        if from.addr().abs_diff(to.addr()) >= size {
            vectors::copy_swapped::<T>(
                slice::from_raw_parts(from.cast(), count),
                slice::from_raw_parts_mut(to.cast(), count),
            );
        } else {
            ptr::copy(from, to, size);
            vectors::swap_in_place::<T>(slice::from_raw_parts_mut(to.cast(), count));
        }
    }
}

/// # Safety
/// Both objects are of `size` bytes in the heap at `base`. `blank` has been made since the last safepoint, so it needs
/// no barrier, and no thread has seen it.
pub unsafe extern "C" fn instance(original: *mut u8, blank: *mut u8, size: u32, base: *mut u8) -> u32 {
    let fields = |object: *mut u8| Array::<u64>::starting_at(object.wrapping_add(HEADER_SIZE as usize));
    // SAFETY: the caller's promise. An object starts with its class word.
    unsafe {
        blank.cast::<u32>().write(original.cast::<u32>().read());
        primitives(fields(original), 0, fields(blank), 0, (size - HEADER_SIZE) / 8);
    }
    ((blank.addr() - base.addr()) >> REFERENCE_SHIFT) as u32
}

/// Copies the first and the last `N` of `size` bytes.
///
/// # Safety
/// `size` is at least `N`, and both ranges are valid.
#[inline(always)]
unsafe fn ends<const N: usize>(from: *const u8, to: *mut u8, size: usize) {
    // SAFETY: by the caller's promise. Both reads come first, so the ranges may overlap.
    unsafe {
        let (head, tail) = (from.cast::<[u8; N]>().read(), from.add(size - N).cast::<[u8; N]>().read());
        to.cast::<[u8; N]>().write(head);
        to.add(size - N).cast::<[u8; N]>().write(tail);
    }
}

/// # Safety
/// `size` is above 64, and both ranges are valid.
#[inline(never)]
unsafe fn long(from: *const u8, to: *mut u8, size: usize) {
    #[target_feature(enable = "avx2")]
    unsafe fn with_avx2(from: *const u8, to: *mut u8, size: usize) {
        // SAFETY: by the caller's promise.
        unsafe { in_blocks(from, to, size) }
    }
    // SAFETY: by the caller's promise, and the processor has what the function is compiled for.
    unsafe {
        if is_x86_feature_detected!("avx2") { with_avx2(from, to, size) } else { in_blocks(from, to, size) }
    }
}

/// # Safety
/// As for [`long`].
#[inline(always)]
unsafe fn in_blocks(from: *const u8, to: *mut u8, size: usize) {
    type Block = [u8; 64];
    let last = size - size_of::<Block>();
    // SAFETY: every offset is at most `last`.
    let read = |offset: usize| unsafe { from.add(offset).cast::<Block>().read() };
    // SAFETY: as for `read`.
    let write = |offset: usize, block: Block| unsafe { to.add(offset).cast::<Block>().write(block) };
    let steps = (0..last.div_ceil(size_of::<Block>())).map(|step| step * size_of::<Block>());
    if to.addr().wrapping_sub(from.addr()) >= size {
        let tail = read(last);
        steps.for_each(|offset| write(offset, read(offset)));
        write(last, tail);
    } else {
        let head = read(0);
        steps.for_each(|offset| write(last - offset, read(last - offset)));
        write(0, head);
    }
}

/// # Safety
/// Both ranges are within their arrays, which are in the heap at `base`, and the target can hold the elements.
pub unsafe extern "C" fn references(
    source: Array<u32>,
    from: u32,
    target: Array<u32>,
    to: u32,
    count: u32,
    base: *mut u8,
) {
    // SAFETY: the caller vouches for the ranges.
    unsafe {
        primitives(source, from, target, to, count);
        mark_cards(target, to, count, base);
    }
}

/// # Safety
/// The range is within the array, which is in the heap at `base`.
#[inline(always)]
unsafe fn mark_cards(target: Array<u32>, to: u32, count: u32, base: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe { barrier::after_storing(base, target.element(to), count as usize) }
}

/// # Safety
/// `source` and `target` are objects in the heap at `base`.
pub unsafe extern "C" fn checked(
    source: *mut u8,
    from: u32,
    target: *mut u8,
    to: u32,
    count: u32,
    base: *mut u8,
) -> i32 {
    // SAFETY: an object starts with its class word, and only an array is asked for its length. The copies
    // follow the checks of their ranges and types.
    unsafe {
        let (held, wanted) =
            (table(base, source.cast::<u32>().read()), table(base, target.cast::<u32>().read()));
        let fits = |array: *mut u8, class: &ClassTable, start: u32| {
            let length = || array.add(ARRAY_LENGTH_OFFSET as usize).cast::<u32>().read();
            matches!(class.shape, Shape::PrimitiveArray | Shape::ReferenceArray)
                && u64::from(start) + u64::from(count) <= length().into()
        };
        if !fits(source, held, from) || !fits(target, wanted, to) || held.element != wanted.element {
            return 0;
        }
        match held.element.size() {
            1 => primitives::<u8>(Array::at(source), from, Array::at(target), to, count),
            2 => primitives::<u16>(Array::at(source), from, Array::at(target), to, count),
            8 => primitives::<u64>(Array::at(source), from, Array::at(target), to, count),
            _ if held.element != Storage::Reference => {
                primitives::<u32>(Array::at(source), from, Array::at(target), to, count);
            }
            _ if ptr::eq(held, wanted) || is_subtype(base, held.component, wanted.component) => {
                references(Array::at(source), from, Array::at(target), to, count, base);
            }
            _ => {
                let mut known_to_fit = wanted.component;
                let (read, written) =
                    (Array::<u32>::at(source).element(from), Array::<u32>::at(target).element(to));
                for index in 0..count {
                    // Read once, since another thread may change it after its check.
                    let element = read.add(index as usize).read_volatile();
                    let class = || base.add((element as usize) << REFERENCE_SHIFT).cast::<u32>().read();
                    if element != 0 && class() != known_to_fit {
                        std::hint::cold_path();
                        if !is_subtype(base, class(), wanted.component) {
                            mark_cards(Array::at(target), to, index, base);
                            return 0;
                        }
                        known_to_fit = class();
                    }
                    written.add(index as usize).write(element);
                }
                mark_cards(Array::at(target), to, count, base);
            }
        }
    }
    1
}

/// # Safety
/// `class` is a class word of the heap at `base`.
unsafe fn table<'a>(base: *mut u8, class: u32) -> &'a ClassTable {
    // SAFETY: by the caller's promise; class tables never move.
    unsafe { &*base.add(class as usize).cast() }
}

/// # Safety
/// Both are class words of the heap at `base`.
unsafe fn is_subtype(base: *mut u8, class: u32, of: u32) -> bool {
    // SAFETY: this is the test that `ClassTable` lays down.
    unsafe {
        let (below, above) = (table(base, class), table(base, of));
        let entry = below.supertypes + (below.supertype_mask & above.supertype_key);
        match above.display_offset {
            0 => (*base.add(entry as usize).cast::<Supertype>()).class == of,
            offset => base.add((class + offset) as usize).cast::<u32>().read() == of,
        }
    }
}
