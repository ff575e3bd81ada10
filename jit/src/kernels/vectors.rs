//! Loops over long ranges, compiled a second time for processors with AVX2.

/// For fewer bytes, choosing the code costs more than wider vectors save.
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
    const LANES: usize = 32;
    const STEP: i32 = 31i32.wrapping_pow(LANES as u32);
    const WEIGHTS: [i32; LANES] = {
        let (mut weights, mut lane) = ([0; LANES], 0);
        while lane < LANES {
            weights[lane] = 31i32.wrapping_pow((LANES - 1 - lane) as u32);
            lane += 1;
        }
        weights
    };
    let step = |hash: i32, element: &T| hash.wrapping_mul(31).wrapping_add((*element).into());
    let (blocks, rest) = elements.as_chunks::<LANES>();
    let in_lanes = || {
        widest!({
            let mut lanes = [0i32; LANES];
            lanes[LANES - 1] = hash;
            for block in blocks {
                for (lane, &element) in lanes.iter_mut().zip(block) {
                    *lane = lane.wrapping_mul(STEP).wrapping_add(element.into());
                }
            }
            lanes
                .iter()
                .zip(WEIGHTS)
                .fold(0i32, |sum, (lane, weight)| sum.wrapping_add(lane.wrapping_mul(weight)))
        })
    };
    let (fours, rest) = rest.as_chunks::<4>();
    let extend =
        |hash: i32, four: &[T; 4]| hash.wrapping_mul(31i32.pow(4)).wrapping_add(four.iter().fold(0, step));
    rest.iter().fold(fours.iter().fold(if blocks.is_empty() { hash } else { in_lanes() }, extend), step)
}

/// Copies the leading blocks in which no char is above `most`, which is all ones, and returns how many chars.
#[inline(always)]
pub fn compress_blocks<const BLOCK: usize>(chars: &[u16], bytes: &mut [u8], most: u16) -> usize {
    let mut done = 0;
    for (from, to) in chars.as_chunks::<BLOCK>().0.iter().zip(bytes.as_chunks_mut::<BLOCK>().0) {
        if from.iter().fold(0, |bits, char| bits | char) & !most != 0 {
            break;
        }
        to.iter_mut().zip(from).for_each(|(byte, &char)| *byte = char as u8);
        done += BLOCK;
    }
    done
}

#[inline(always)]
pub fn compress_long(chars: &[u16], bytes: &mut [u8], most: u16) -> usize {
    if chars.len() < LONG { 0 } else { widest!(compress_blocks::<LONG>(chars, bytes, most)) }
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
