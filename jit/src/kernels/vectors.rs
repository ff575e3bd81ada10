//! Loops over long ranges, which use AVX2 where the processor has it.

use std::arch::x86_64::*;
use std::mem::transmute;

/// For fewer elements, choosing the code costs more than wider vectors save.
pub const LONG: usize = 64;

/// Runs `work`, which must be inlined to gain from it.
#[inline(never)]
fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[target_feature(enable = "avx2")]
    fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    // SAFETY: the processor has the feature.
    if is_x86_feature_detected!("avx2") { unsafe { with_avx2(work) } } else { work() }
}

macro_rules! widest {
    ($work:expr) => {
        widest(
            #[inline(always)]
            move || $work,
        )
    };
}

/// How many elements the leading blocks have in which the two slices agree.
#[inline(always)]
pub fn skip_equal<const BLOCK: usize, First: Copy + Into<T>, T: Copy + Eq>(
    first: &[First],
    second: &[T],
) -> usize {
    if first.len() < BLOCK {
        return 0;
    }
    widest!({
        let mut skipped = 0;
        for (x, y) in first.as_chunks::<BLOCK>().0.iter().zip(second.as_chunks::<BLOCK>().0) {
            if (0..BLOCK).fold(false, |differs, index| differs | (x[index].into() != y[index])) {
                break;
            }
            skipped += BLOCK;
        }
        skipped
    })
}

/// Continues `hash` with each element, as `String.hashCode` and `Arrays.hashCode` do.
#[inline(always)]
pub fn hash<T: Copy + Into<i32>>(hash: i32, elements: &[T]) -> i32 {
    let step = |hash: i32, element: &T| hash.wrapping_mul(31).wrapping_add((*element).into());
    let (blocks, rest) = elements.as_chunks();
    let (hash, rest) = match !blocks.is_empty() && is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has the feature.
        true => (unsafe { hash_blocks(hash, blocks) }, rest),
        false => (hash, elements),
    };
    let (fours, rest) = rest.as_chunks::<4>();
    let extend =
        |hash: i32, four: &[T; 4]| hash.wrapping_mul(31i32.pow(4)).wrapping_add(four.iter().fold(0, step));
    rest.iter().fold(fours.iter().fold(hash, extend), step)
}

/// Each of 32 lanes hashes every 32nd element.
#[target_feature(enable = "avx2")]
fn hash_blocks<T: Copy + Into<i32>>(hash: i32, blocks: &[[T; 32]]) -> i32 {
    let vector = |[a, b, c, d, e, f, g, h]: [i32; 8]| _mm256_setr_epi32(a, b, c, d, e, f, g, h);
    let power = |exponent| _mm256_set1_epi32(31i32.wrapping_pow(exponent));
    let mut sums = [0, 0, 0, hash].map(|last| vector([0, 0, 0, 0, 0, 0, 0, last]));
    for block in blocks {
        for (sum, eight) in sums.iter_mut().zip(block.as_chunks::<8>().0) {
            *sum = _mm256_add_epi32(_mm256_mullo_epi32(*sum, power(32)), vector(eight.map(T::into)));
        }
    }
    let mut total = sums[0];
    for &sum in &sums[1..] {
        total = _mm256_add_epi32(_mm256_mullo_epi32(total, power(8)), sum);
    }
    total = _mm256_mullo_epi32(
        total,
        vector([7, 6, 5, 4, 3, 2, 1, 0].map(|exponent| 31i32.wrapping_pow(exponent))),
    );
    let four = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256::<1>(total));
    let two = _mm_hadd_epi32(four, four);
    _mm_cvtsi128_si32(_mm_hadd_epi32(two, two))
}

/// Copies the leading blocks in which no char is above `most`, which is all ones, and returns how many chars.
#[inline(always)]
pub fn compress_blocks(chars: &[u16], bytes: &mut [u8], most: u16) -> usize {
    #[target_feature(enable = "avx2")]
    fn with_avx2(chars: &[[u16; 32]], bytes: &mut [[u8; 32]], most: u16) -> usize {
        let (unwanted, mut done) = (_mm256_set1_epi16(!most as i16), 0);
        for (&from, to) in chars.iter().zip(bytes) {
            // SAFETY: any numbers are a vector.
            let [low, high] = unsafe { transmute::<[u16; 32], [__m256i; 2]>(from) };
            if _mm256_testz_si256(_mm256_or_si256(low, high), unwanted) == 0 {
                break;
            }
            let packed = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(low, high));
            // SAFETY: any vector is bytes.
            *to = unsafe { transmute::<__m256i, [u8; 32]>(packed) };
            done += 32;
        }
        done
    }
    match chars.len() >= LONG && is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has the feature.
        true => unsafe { with_avx2(chars.as_chunks().0, bytes.as_chunks_mut().0, most) },
        false => 0,
    }
}

/// An element's bytes, which need no alignment.
pub trait Swappable: Copy {
    fn swapped(self) -> Self;
}

macro_rules! swappable {
    ($($type:ty),*) => {$(
        impl Swappable for [u8; size_of::<$type>()] {
            #[inline(always)]
            fn swapped(self) -> Self {
                <$type>::from_le_bytes(self).to_be_bytes()
            }
        }
    )*};
}

swappable!(u16, u32, u64);

pub fn copy_swapped<T: Swappable>(source: &[T], target: &mut [T]) {
    widest!(target.iter_mut().zip(source).for_each(|(to, from)| *to = from.swapped()))
}

pub fn swap_in_place<T: Swappable>(elements: &mut [T]) {
    widest!(elements.iter_mut().for_each(|element| *element = element.swapped()))
}
