//! Each kernel against the plainest loop that does its job, at every length near its block sizes.

use super::entries::Array;
use super::{copy, magnitudes, text};

fn noise(seed: usize) -> impl Iterator<Item = u32> {
    let step = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(seed as u64), step).skip(2).map(|state| (state >> 32) as u32)
}

#[test]
fn overlapping_copies_move_what_was_there_before() {
    const HEADER: usize = 4;
    for count in 0..90 {
        for (from, to) in [(0, 1), (1, 0), (3, 40), (40, 3), (5, 5), (0, 100)] {
            let mut object: Vec<u32> = noise(count).take(HEADER + 200).collect();
            let mut expected = object.clone();
            expected.copy_within(HEADER + from..HEADER + from + count, HEADER + to);
            let array = Array::<u32>::at(object.as_mut_ptr().cast());
            // SAFETY: both ranges are within the 200 elements that follow the header.
            unsafe { copy::primitives(array, from as u32, array, to as u32, count as u32) };
            assert_eq!(object, expected, "{count} from {from} to {to}");
        }
    }
}

#[test]
fn hashes_are_those_of_strings_and_ignore_the_padding() {
    for count in 0..40usize {
        let chars: Vec<u16> = noise(count).map(|bits| bits as u16).take(count.next_multiple_of(8)).collect();
        let bytes: Vec<u8> = chars.iter().map(|&char| char as u8).collect();
        let words: Vec<u64> = bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        let hash = |mask: u16| {
            chars[..count]
                .iter()
                .fold(0u32, |hash, char| hash.wrapping_mul(31).wrapping_add(u32::from(char & mask)))
        };
        assert_eq!(text::hash_latin1(&words, count), hash(0xff));
        assert_eq!(text::hash_utf16(&chars[..count]), hash(0xffff));
    }
}

#[test]
fn scans_stop_at_the_first_odd_element() {
    for count in 0..75 {
        for odd in 0..=count {
            let chars: Vec<u16> =
                (0..count).map(|index| if index >= odd { 0x180 } else { 0x41 + index as u16 }).collect();
            let (mut bytes, position) = (vec![0; count], (odd < count).then_some(odd));
            assert_eq!(text::find_char(&chars, 0x180), position);
            assert_eq!(text::compress(&chars, &mut bytes, 0xff), odd);
            assert!(bytes[odd..].iter().all(|&byte| byte == 0));
            assert_eq!(
                text::mismatch(&bytes, &chars.iter().map(|&char| char as u8).collect::<Vec<_>>()),
                position
            );
        }
    }
}

#[test]
fn a_search_finds_the_first_whole_match() {
    for count in [0, 1, 5, 60, 400] {
        let haystack: Vec<u8> = noise(count).map(|bits| (bits % 3) as u8).take(count).collect();
        for length in 1..8 {
            let pattern: Vec<u8> = noise(length).map(|bits| (bits % 3) as u8).take(length).collect();
            assert_eq!(
                text::search(&haystack, &pattern),
                haystack.windows(length).position(|window| window == pattern)
            );
        }
    }
}

#[test]
fn numbers_are_written_in_decimal() {
    let edges = (0..19).flat_map(|exponent| [10i64.pow(exponent), 10i64.pow(exponent) - 1]);
    for number in edges.flat_map(|number| [number, -number]).chain([i64::MIN, i64::MAX]) {
        let mut bytes = vec![0; text::decimal_length(number) as usize];
        text::put_decimal(&mut bytes, number);
        assert_eq!(bytes, number.to_string().as_bytes());
    }
}

#[test]
fn a_product_is_the_sum_of_its_rows_and_subtracting_them_leaves_nothing() {
    for (rows, columns) in [(1, 1), (1, 6), (3, 2), (4, 4), (7, 5), (9, 300)] {
        for all_ones in [0, u32::MAX] {
            let words = |count| noise(count).take(count).map(|word| word | all_ones).collect::<Vec<u32>>();
            let (x, y) = (words(rows), words(columns));
            let mut expected = vec![0u32; rows + columns];
            for (row, &factor) in x.iter().enumerate().rev() {
                let cells = expected[row + 1..=row + columns].iter_mut().zip(&y);
                expected[row] = cells.rfold(0, |carry, (cell, &word)| {
                    let sum = u64::from(word) * u64::from(factor) + u64::from(*cell) + u64::from(carry);
                    *cell = sum as u32;
                    (sum >> 32) as u32
                });
            }
            let (mut product, mut sum) = (vec![0; rows + columns], vec![0; rows + columns]);
            magnitudes::unpack(magnitudes::multiply(&mut magnitudes::Space::new(), &x, &y), &mut product);
            for (row, &factor) in x.iter().enumerate().rev() {
                sum[row] = magnitudes::multiply_add(&mut sum[row + 1..=row + columns], &y, factor);
            }
            assert_eq!((&product, &sum), (&expected, &expected));
            for (row, &factor) in x.iter().enumerate() {
                sum[row] -= magnitudes::multiply_subtract(&mut sum[row + 1..=row + columns], &y, factor);
            }
            assert!(sum.iter().all(|&word| word == 0));
        }
    }
}

#[test]
fn a_montgomery_product_with_the_radix_gives_the_other_factor() {
    for length in [2, 4, 18] {
        // With its top bit set, the modulus leaves the radix the remainder `-modulus`.
        let mut modulus: Vec<u32> = noise(length).take(length).collect();
        (modulus[0], modulus[length - 1]) = (modulus[0] | 1 << 31, modulus[length - 1] | 1);
        let mut radix: Vec<u32> = modulus.iter().map(|word| !word).collect();
        radix[length - 1] += 1;
        let lowest = u64::from(modulus[length - 2]) << 32 | u64::from(modulus[length - 1]);
        let inverse =
            (0..6).fold(1u64, |guess, _| guess.wrapping_mul(2u64.wrapping_sub(guess.wrapping_mul(lowest))));
        for seed in 0..50 {
            let x: Vec<u32> =
                [modulus[0] - 1 - seed as u32].into_iter().chain(noise(seed)).take(length).collect();
            let (mut space, mut product) = (magnitudes::Space::new(), vec![0; length]);
            magnitudes::unpack(
                magnitudes::montgomery(&mut space, [&x, &radix, &modulus], inverse.wrapping_neg()),
                &mut product,
            );
            assert_eq!(product, x);
        }
    }
}
