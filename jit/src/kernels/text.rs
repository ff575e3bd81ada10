//! Searching, hashing and converting characters, a word or a vector at a time.

use super::vectors;

/// How many elements the loops take at once, for rustc to vectorize.
const LANES: usize = 16;

/// The first position at which two slices of one length differ.
#[inline(always)]
pub fn mismatch(first: &[u8], second: &[u8]) -> Option<usize> {
    let (first_words, second_words) = (first.as_chunks::<8>().0, second.as_chunks::<8>().0);
    let skipped = vectors::skip_equal::<64, _, _>(first, second) / 8;
    for (index, (x, y)) in first_words.iter().zip(second_words).enumerate().skip(skipped) {
        let difference = u64::from_le_bytes(*x) ^ u64::from_le_bytes(*y);
        if difference != 0 {
            return Some(8 * index + difference.trailing_zeros() as usize / 8);
        }
    }
    (8 * first_words.len()..first.len()).find(|&index| first[index] != second[index])
}

/// The difference of the first characters, of `bits` each, that differ among the first `count` in these words.
#[inline(always)]
pub fn compare(first: &[u64], second: &[u64], bits: u32, count: usize) -> Option<i32> {
    let skipped = vectors::skip_equal::<8, _, _>(first, second);
    let (index, (x, y)) = first.iter().zip(second).enumerate().skip(skipped).find(|(_, (x, y))| x != y)?;
    let lane = (x ^ y).trailing_zeros() / bits;
    let char = |word: &u64| (word >> (lane * bits)) as i32 & ((1 << bits) - 1);
    (index * (64 / bits as usize) + (lane as usize) < count).then(|| char(x) - char(y))
}

#[inline(always)]
pub fn compare_mixed(bytes: &[u8], chars: &[u16]) -> Option<i32> {
    let pairs = bytes.iter().zip(chars).skip(vectors::skip_equal::<32, _, _>(bytes, chars));
    pairs.map(|(&byte, &char)| i32::from(byte) - i32::from(char)).find(|&difference| difference != 0)
}

const POWERS_OF_31: [u32; 9] = {
    let mut powers = [1; 9];
    let mut exponent = 0;
    while exponent < 9 {
        powers[exponent] = 31u32.wrapping_pow(exponent as u32);
        exponent += 1;
    }
    powers
};

/// The hash of the first `count` bytes of these little-endian words.
#[inline(always)]
pub fn hash_latin1(words: &[u64], count: usize) -> u32 {
    let extend = |hash: u32, word: u64, bytes: usize| {
        // Neighbours are combined in ever wider lanes, none of which overflows. Leading zeros add nothing.
        let word = word << (64 - 8 * bytes);
        let pairs = (word & 0x00ff_00ff_00ff_00ff) * 31 + (word >> 8 & 0x00ff_00ff_00ff_00ff);
        let fours = (pairs & 0x0000_ffff_0000_ffff) * (31 * 31) + (pairs >> 16 & 0x0000_ffff_0000_ffff);
        let all = (fours as u32).wrapping_mul(POWERS_OF_31[4]).wrapping_add((fours >> 32) as u32);
        hash.wrapping_mul(POWERS_OF_31[bytes]).wrapping_add(all)
    };
    let Some((&last, whole)) = words.split_last() else { return 0 };
    extend(whole.iter().fold(0, |hash, &word| extend(hash, word, 8)), last, (count - 1) % 8 + 1)
}

#[inline(never)]
pub fn hash_long_latin1(bytes: &[u8]) -> u32 {
    vectors::hash(0, bytes) as u32
}

#[inline(always)]
pub fn find_last_char(chars: &[u16], wanted: u16) -> Option<usize> {
    let lacks = |block: &&[u16; LANES]| block.iter().fold(true, |lacks, &char| lacks & (char != wanted));
    let skipped = LANES * chars.as_rchunks().1.iter().rev().take_while(lacks).count();
    chars[..chars.len() - skipped].iter().rposition(|&char| char == wanted)
}

#[inline(always)]
pub fn find_char(chars: &[u16], wanted: u32) -> Option<usize> {
    let wanted = u16::try_from(wanted).ok()?;
    let lacks = |block: &&[u16; LANES]| block.iter().fold(true, |lacks, &char| lacks & (char != wanted));
    let skipped = LANES * chars.as_chunks().0.iter().take_while(lacks).count();
    Some(skipped + chars[skipped..].iter().position(|&char| char == wanted)?)
}

#[inline(always)]
pub fn search(text: &[u8], pattern: &[u8]) -> Option<usize> {
    /// For a shorter text, the tables of a proper search cost more than they save.
    const LONG_TEXT: usize = 256;
    let (Some(&first), Some(&last), ..LONG_TEXT) = (pattern.first(), pattern.last(), text.len()) else {
        return memchr::memmem::find(text, pattern);
    };
    let starts = &text[..=text.len().checked_sub(pattern.len())?];
    memchr::memchr_iter(first, starts)
        .find(|&start| text[start + pattern.len() - 1] == last && text[start..].starts_with(pattern))
}

#[inline(always)]
pub fn search_chars<T: Copy + Into<u16>>(text: &[u16], pattern: &[T]) -> Option<usize> {
    let (first, last) = ((*pattern.first()?).into(), (*pattern.last()?).into());
    let ends = text.get(pattern.len() - 1..)?;
    let is_at =
        |&start: &usize| pattern.iter().zip(&text[start..]).all(|(&wanted, &char)| wanted.into() == char);
    let mut start = 0;
    while start < ends.len() {
        start += skip_blocks(&text[start..], first, &ends[start..], last);
        let end = ends.len().min(start + LANES);
        if let Some(found) = (start..end).find(is_at) {
            return Some(found);
        }
        start = end;
    }
    None
}

/// The chars in the leading blocks where `first` in `starts` never goes with `last` in `ends`. Inlined, it is
/// not vectorized.
#[inline(never)]
fn skip_blocks(starts: &[u16], first: u16, ends: &[u16], last: u16) -> usize {
    let lacks = |(starts, ends): &(&[u16; LANES], &[u16; LANES])| {
        !starts.iter().zip(*ends).fold(false, |any, (&x, &y)| any | (x == first) & (y == last))
    };
    LANES * starts.as_chunks().0.iter().zip(ends.as_chunks().0).take_while(lacks).count()
}

#[inline(always)]
pub fn inflate(bytes: &[u8], chars: &mut [u16]) {
    chars.iter_mut().zip(bytes).for_each(|(char, &byte)| *char = byte.into());
}

/// Copies the chars before the first that is above `most`, which is all ones, and returns how many.
#[inline(always)]
pub fn compress(chars: &[u16], bytes: &mut [u8], most: u16) -> usize {
    let mut done = vectors::compress_blocks(chars, bytes, most);
    for (from, to) in
        chars[done..].as_chunks::<LANES>().0.iter().zip(bytes[done..].as_chunks_mut::<LANES>().0)
    {
        if from.iter().fold(0, |bits, char| bits | char) > most {
            break;
        }
        *to = from.map(|char| char as u8);
        done += LANES;
    }
    let rest = chars[done..].iter().take_while(|&&char| char <= most).zip(&mut bytes[done..]);
    done + rest.map(|(&char, byte)| *byte = char as u8).count()
}

pub extern "C" fn decimal_length(number: i64) -> u32 {
    number.unsigned_abs().checked_ilog10().unwrap_or(0) + 1 + u32::from(number < 0)
}

/// Writes a number into as many bytes as [`decimal_length`] says.
#[inline(always)]
pub fn put_decimal(text: &mut [u8], number: i64) {
    let mut rest = number.unsigned_abs();
    let (odd, pairs) = text.as_rchunks_mut::<2>();
    for pair in pairs.iter_mut().rev() {
        let digits = (rest % 100) as u8;
        (*pair, rest) = ([b'0' + digits / 10, b'0' + digits % 10], rest / 100);
    }
    if let [first] = odd {
        *first = b'0' + rest as u8;
    }
    if number < 0 {
        text[0] = b'-';
    }
}
