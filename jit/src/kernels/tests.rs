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
        assert_eq!(super::vectors::hash(0, &chars[..count]) as u32, hash(0xffff));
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
            let first = haystack.windows(length).position(|window| window == pattern);
            assert_eq!(text::search(&haystack, &pattern), first);
            // These have the low bytes of the pattern, and fill some blocks that are skipped.
            let near_misses = pattern.iter().cycle().take(37).map(|&byte| 0x100 | u16::from(byte));
            let chars: Vec<u16> = near_misses.chain(haystack.iter().map(|&byte| byte.into())).collect();
            let wide: Vec<u16> = pattern.iter().map(|&byte| byte.into()).collect();
            assert_eq!(text::search_chars(&chars, &pattern), first.map(|index| index + 37));
            assert_eq!(text::search_chars(&chars, &wide), first.map(|index| index + 37));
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
            magnitudes::multiply(&x, &y, |limbs| magnitudes::unpack(limbs, &mut product));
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
            let mut product = vec![0; length];
            magnitudes::montgomery([&x, &radix, &modulus], inverse.wrapping_neg(), |limbs| {
                magnitudes::unpack(limbs, &mut product)
            });
            assert_eq!(product, x);
        }
    }
}

#[test]
fn a_comparison_ignores_what_lies_past_the_shorter_string() {
    let (first, second) = ([7, 0x0000_0000_00ff_4142], [7, 0x0000_0000_0001_4142]);
    assert_eq!(text::compare(&first, &second, 8, 10), None);
    assert_eq!(text::compare(&first, &second, 8, 11), Some(0xfe));
    assert_eq!(text::compare(&second, &first, 16, 5), None);
    assert_eq!(text::compare(&second, &first, 16, 6), Some(-0xfe));
}

#[test]
fn sums_differences_and_quotients_are_those_of_wide_integers() {
    let value = |words: &[u32]| words.iter().fold(0u128, |value, &word| value << 32 | u128::from(word));
    for seed in 0..2000 {
        let edge = |word: u32| [word, word, 0, 1, u32::MAX, word >> 20, 1 << 31][word as usize % 7];
        let words: Vec<u32> = noise(seed).map(edge).take(9).collect();
        let (length, mut result) = (1 + seed % 4, [0; 4]);
        let (x, y, result) =
            (&words[..length], &words[4..4 + seed / 4 % (length + 1)], &mut result[..length]);
        let mask = u128::MAX >> (128 - 32 * length);
        let carry = magnitudes::add_or_subtract::<false>(result, x, y);
        assert_eq!(
            (value(result), carry),
            (value(x).wrapping_add(value(y)) & mask, value(y) > mask - value(x))
        );
        let borrow = magnitudes::add_or_subtract::<true>(result, x, y);
        assert_eq!((value(result), borrow), (value(x).wrapping_sub(value(y)) & mask, value(y) > value(x)));
        let divisor = words[8].max(1);
        let remainder = magnitudes::divide(result, x, divisor.try_into().unwrap());
        assert_eq!(
            (value(result), remainder.into()),
            (value(x) / u128::from(divisor), value(x) % u128::from(divisor))
        );
    }
}
