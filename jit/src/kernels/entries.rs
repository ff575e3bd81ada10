//! What compiled code calls.
//!
//! Every function here has one contract, which the intrinsics meet by the checks that they put before the
//! call: each range lies within its array, a range that is written overlaps no other, and the processor has the
//! instructions that a kernel needs. Objects stay put,
//! since a leaf call is no safepoint. Other threads may race on the elements, so none is used as an index
//! without a check.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::slice;

use dalvik_abi::object::ARRAY_DATA_OFFSET;

use super::{checksums, crypto, magnitudes, text, vectors};

/// The address of an array object.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Array<T>(*mut u8, PhantomData<T>);

impl<T> Array<T> {
    pub fn at(address: *mut u8) -> Self {
        Self(address, PhantomData)
    }

    /// As if there were one with its first element at this address.
    pub fn starting_at(address: *mut u8) -> Self {
        Self::at(address.wrapping_sub(ARRAY_DATA_OFFSET as usize))
    }

    #[inline(always)]
    pub fn element(self, index: u32) -> *mut T {
        self.0.wrapping_add(ARRAY_DATA_OFFSET as usize).cast::<T>().wrapping_add(index as usize)
    }

    /// # Safety
    /// The range is within the array.
    #[inline(always)]
    unsafe fn read<'a>(self, from: u32, count: u32) -> &'a [T] {
        // SAFETY: by the caller's promise, and elements are aligned.
        unsafe { slice::from_raw_parts(self.element(from), count as usize) }
    }

    /// # Safety
    /// The range is within the array, and no other slice in use overlaps it.
    #[inline(always)]
    unsafe fn write<'a>(self, from: u32, count: u32) -> &'a mut [T] {
        // SAFETY: by the caller's promise, and elements are aligned.
        unsafe { slice::from_raw_parts_mut(self.element(from), count as usize) }
    }

    /// Where `N` elements from `from` on are.
    #[inline(always)]
    fn block<const N: usize>(self, from: u32) -> *mut [T; N] {
        self.element(from).cast()
    }
}

/// An array and an offset; or null, whose address is `base`, and an address.
#[inline(always)]
pub fn place(array: *mut u8, offset: usize, base: *mut u8) -> *mut u8 {
    if array == base { std::ptr::with_exposed_provenance_mut(offset) } else { array.wrapping_add(offset) }
}

/// # Safety
/// The range is valid, or empty.
#[inline(always)]
unsafe fn bytes_at<'a>(start: *const u8, count: usize) -> &'a [u8] {
    // SAFETY: the caller's promise. An empty buffer may have no address.
    if count == 0 { &[] } else { unsafe { slice::from_raw_parts(start, count) } }
}

/// Declares functions whose bodies may rely on the module's contract.
macro_rules! entries {
    ($(fn $name:ident $(<$element:ident: $bound:path>)? ($($parameter:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        pub unsafe extern "C" fn $name $(<$element: $bound>)? ($($parameter: $type),*) $(-> $result)? {
            // SAFETY: the body makes slices of just the ranges that the caller vouches for.
            unsafe { $body }
        }
    )*};
}

pub trait Element: Copy + Eq {
    fn truncated(bits: u64) -> Self;
}

macro_rules! elements {
    ($($type:ty),*) => {$(
        impl Element for $type {
            fn truncated(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}

elements!(u8, u16, u32, u64);

pub trait Hashable: Copy + Into<i32> {}
impl<T: Copy + Into<i32>> Hashable for T {}

fn index_from(start: u32, found: Option<usize>) -> i32 {
    found.map_or(-1, |position| (start as usize + position) as i32)
}

entries! {
    fn fill<T: Element>(array: Array<T>, from: u32, count: u32, bits: u64) {
        array.write(from, count).fill(T::truncated(bits))
    }

    fn equal<T: Element>(first: Array<T>, second: Array<T>, count: u32) -> i32 {
        (first.read(0, count) == second.read(0, count)).into()
    }

    fn mismatch<T: Element>(first: *const u8, first_offset: isize, second: *const u8, second_offset: isize, count: u32) -> i32 {
        let bytes = |start: *const u8| slice::from_raw_parts(start, count as usize * size_of::<T>());
        let found = text::mismatch(bytes(first.offset(first_offset)), bytes(second.offset(second_offset)));
        index_from(0, found.map(|byte| byte / size_of::<T>()))
    }

    fn raw_mismatch<T: Element>(first: *mut u8, first_offset: usize, second: *mut u8, second_offset: usize, count: u32, base: *mut u8) -> i32 {
        let bytes = |array, offset| bytes_at(place(array, offset, base), count as usize * size_of::<T>());
        let found = text::mismatch(bytes(first, first_offset), bytes(second, second_offset));
        index_from(0, found.map(|byte| byte / size_of::<T>()))
    }

    fn compare_mixed(first: Array<u8>, first_count: u32, second: Array<u16>, second_count: u32) -> i32 {
        let shared = first_count.min(second_count);
        text::compare_mixed(first.read(0, shared), second.read(0, shared)).unwrap_or(first_count as i32 - second_count as i32)
    }

    // This and the next read whole words, to which objects are padded.
    fn compare<T: Element>(first: Array<T>, first_count: u32, second: Array<T>, second_count: u32) -> i32 {
        let shared = first_count.min(second_count);
        let words = |array: Array<T>| Array::<u64>::at(array.0).read(0, shared.div_ceil(8 / size_of::<T>() as u32));
        let found = text::compare(words(first), words(second), 8 * size_of::<T>() as u32, shared as usize);
        found.unwrap_or(first_count as i32 - second_count as i32)
    }

    fn hash_latin1(array: Array<u64>, count: u32) -> u32 {
        if count as usize >= 2 * vectors::LONG {
            return text::hash_long_latin1(Array::at(array.0).read(0, count));
        }
        text::hash_latin1(array.read(0, count.div_ceil(8)), count as usize)
    }

    fn hash_utf16(array: Array<u16>, count: u32) -> i32 {
        vectors::hash(0, array.read(0, count))
    }

    fn hash_array<T: Hashable>(array: Array<T>, count: u32) -> i32 {
        vectors::hash(1, array.read(0, count))
    }

    fn find_last_byte(array: Array<u8>, count: u32, wanted: u32) -> i32 {
        index_from(0, memchr::memrchr(wanted as u8, array.read(0, count)))
    }

    fn find_last_char(array: Array<u16>, count: u32, wanted: u32) -> i32 {
        index_from(0, text::find_last_char(array.read(0, count), wanted as u16))
    }

    fn find_byte(array: Array<u8>, from: u32, count: u32, wanted: u32) -> i32 {
        index_from(from, memchr::memchr(wanted as u8, array.read(from, count)))
    }

    fn find_char(array: Array<u16>, from: u32, count: u32, wanted: u32) -> i32 {
        index_from(from, text::find_char(array.read(from, count), wanted))
    }

    fn search(array: Array<u8>, from: u32, count: u32, pattern: Array<u8>, length: u32) -> i32 {
        index_from(from, text::search(array.read(from, count), pattern.read(0, length)))
    }

    fn search_utf16(array: Array<u16>, from: u32, count: u32, pattern: Array<u16>, length: u32) -> i32 {
        index_from(from, text::search_chars(array.read(from, count), pattern.read(0, length)))
    }

    fn search_latin1(array: Array<u16>, from: u32, count: u32, pattern: Array<u8>, length: u32) -> i32 {
        index_from(from, text::search_chars(array.read(from, count), pattern.read(0, length)))
    }

    fn has_negatives(array: Array<u8>, from: u32, count: u32) -> i32 {
        (!array.read(from, count).is_ascii()).into()
    }

    fn inflate(bytes: Array<u8>, from: u32, chars: Array<u16>, to: u32, count: u32) {
        text::inflate(bytes.read(from, count), chars.write(to, count))
    }

    fn compress(chars: Array<u16>, from: u32, bytes: Array<u8>, to: u32, count: u32, most: u32) -> u32 {
        text::compress(chars.read(from, count), bytes.write(to, count), most as u16) as u32
    }

    fn put_decimal(bytes: Array<u8>, from: u32, count: u32, number: i64) {
        text::put_decimal(bytes.write(from, count), number)
    }

    fn md5(state: Array<u32>, bytes: Array<u8>, from: u32) {
        md5::block_api::compress(&mut *state.block(0), slice::from_ref(&*bytes.block(from)))
    }

    fn keccak(state: Array<u64>) {
        keccak::Keccak::new().with_f1600(|permute| permute(&mut *state.block(0)))
    }

    fn sha1(state: Array<u32>, bytes: Array<u8>, from: u32) {
        sha1::block_api::compress(&mut *state.block(0), slice::from_ref(&*bytes.block(from)))
    }

    fn sha256(state: Array<u32>, bytes: Array<u8>, from: u32) {
        sha2::block_api::compress256(&mut *state.block(0), slice::from_ref(&*bytes.block(from)))
    }

    fn sha512(state: Array<u64>, bytes: Array<u8>, from: u32) {
        sha2::block_api::compress512(&mut *state.block(0), slice::from_ref(&*bytes.block(from)))
    }

    // This and the next two copy what they read, so it may be where they write.
    fn aes_encrypt(source: Array<u8>, from: u32, target: Array<u8>, to: u32, keys: Array<i32>, length: u32) {
        *target.block(to) = crypto::aes::<false>(*source.block(from), keys.read(0, length))
    }

    fn aes_decrypt(source: Array<u8>, from: u32, target: Array<u8>, to: u32, keys: Array<i32>, length: u32) {
        *target.block(to) = crypto::aes::<true>(*source.block(from), keys.read(0, length))
    }

    fn ghash(bytes: Array<u8>, from: u32, count: u32, state: Array<u64>, key: Array<u64>) {
        *state.block(0) = crypto::ghash(bytes.read(from, count).as_chunks().0, *state.block(0), *key.block(0))
    }

    fn crc32(so_far: u32, array: *mut u8, offset: usize, count: u32, base: *mut u8) -> u32 {
        checksums::crc32(so_far, bytes_at(place(array, offset, base), count as usize))
    }

    fn crc32c(so_far: u32, array: *mut u8, offset: usize, count: u32, base: *mut u8) -> u32 {
        checksums::crc32c(so_far, bytes_at(place(array, offset, base), count as usize))
    }

    fn adler32(so_far: u32, array: *mut u8, offset: usize, count: u32, base: *mut u8) -> u32 {
        checksums::adler32(so_far, bytes_at(place(array, offset, base), count as usize))
    }

    // This and `montgomery` copy their operands first, so those may be the product's array.
    fn multiply(x: Array<u32>, x_length: u32, y: Array<u32>, y_length: u32, product: Array<u32>) {
        let take = |limbs: &[u64]| magnitudes::unpack(limbs, product.write(0, x_length + y_length));
        magnitudes::multiply(x.read(0, x_length), y.read(0, y_length), take)
    }

    fn montgomery(x: Array<u32>, y: Array<u32>, modulus: Array<u32>, length: u32, inverse: u64, product: Array<u32>) {
        let take = |limbs: &[u64]| magnitudes::unpack(limbs, product.write(0, length));
        magnitudes::montgomery([x, y, modulus].map(|array| array.read(0, length)), inverse, take)
    }

    fn add(sum: Array<u32>, x: Array<u32>, x_length: u32, y: Array<u32>, y_length: u32) -> u32 {
        magnitudes::add_or_subtract::<false>(sum.write(0, x_length), x.read(0, x_length), y.read(0, y_length)).into()
    }

    fn subtract(difference: Array<u32>, x: Array<u32>, x_length: u32, y: Array<u32>, y_length: u32) -> u32 {
        magnitudes::add_or_subtract::<true>(difference.write(0, x_length), x.read(0, x_length), y.read(0, y_length)).into()
    }

    fn divide(quotient: Array<u32>, x: Array<u32>, from: u32, length: u32, divisor: NonZeroU32) -> u32 {
        magnitudes::divide(quotient.write(0, length), x.read(from, length), divisor)
    }

    fn multiply_add(sum: Array<u32>, from: u32, x: Array<u32>, length: u32, factor: u32) -> u32 {
        magnitudes::multiply_add(sum.write(from, length), x.read(0, length), factor)
    }

    fn multiply_subtract(difference: Array<u32>, from: u32, x: Array<u32>, length: u32, factor: u32) -> u32 {
        magnitudes::multiply_subtract(difference.write(from, length), x.read(0, length), factor)
    }
}
