//! The attributes of the root element of `AndroidManifest.xml`.
//!
//! The binary form is a list of chunks, each with its type, the size of its header and its whole size. Malware
//! falsifies the fields that Android ignores, so this reads no others.

use super::number;

const STRING_POOL: usize = 0x001;
const START_ELEMENT: usize = 0x102;
const RESOURCE_MAP: usize = 0x180;

const STRINGS_ARE_UTF8: usize = 0x100;
const STRING_VALUE: usize = 0x03;
const INTEGER_VALUES: [usize; 2] = [0x10, 0x11];

/// Android knows its own attributes by number, so obfuscators can rename them.
const NUMBERED: [(usize, &str); 3] =
    [(0x0101_021b, "versionCode"), (0x0101_021c, "versionName"), (0x0101_0576, "versionCodeMajor")];

/// Each name, without its namespace, and its value. One that refers to a resource is left out.
pub fn root_attributes(file: &[u8]) -> Option<Vec<(String, String)>> {
    let text = str::from_utf8(file).ok().filter(|text| !text.contains('\0'));
    text.map_or_else(|| from_binary(file), from_text)
}

fn from_binary(file: &[u8]) -> Option<Vec<(String, String)>> {
    let (mut rest, mut pool, mut numbers) = (file.get(number::<2>(file, 2)?..)?, None, &[][..]);
    loop {
        let chunk;
        (chunk, rest) = rest.split_at_checked(number::<4>(rest, 4).filter(|&size| size >= 8)?)?;
        let body = chunk.get(number::<2>(chunk, 2)?..)?;
        match number::<2>(chunk, 0)? {
            STRING_POOL => pool = Some(chunk),
            RESOURCE_MAP => numbers = body,
            START_ELEMENT => return attributes(body, pool?, numbers),
            _ => {}
        }
    }
}

fn attributes(element: &[u8], pool: &[u8], numbers: &[u8]) -> Option<Vec<(String, String)>> {
    let [start, size, count] = [8, 10, 12].map(|offset| number::<2>(element, offset));
    let (start, size) = start.zip(size)?;
    let read = |index: usize| {
        let attribute = element.get(start + index * size..)?;
        let (name, raw) = number::<4>(attribute, 4).zip(number::<4>(attribute, 8))?;
        let (kind, data) = number::<1>(attribute, 15).zip(number::<4>(attribute, 16))?;
        let numbered = NUMBERED.iter().find(|&&(id, _)| number::<4>(numbers, 4 * name) == Some(id));
        let name = numbered.map_or_else(|| string(pool, name), |&(_, name)| Some(name.to_owned()))?;
        let value = match kind {
            _ if name == "package" => string(pool, raw).or_else(|| string(pool, data))?,
            STRING_VALUE => string(pool, data)?,
            _ if INTEGER_VALUES.contains(&kind) => (data as i32).to_string(),
            _ => return None,
        };
        Some((name, value))
    };
    Some((0..count?).filter_map(read).collect())
}

fn string(pool: &[u8], index: usize) -> Option<String> {
    let offset = number::<4>(pool, number::<2>(pool, 2)? + 4 * index)
        .filter(|_| Some(index) < number::<4>(pool, 8))?;
    let entry = pool.get(number::<4>(pool, 20)? + offset..)?;
    if number::<4>(pool, 16)? & STRINGS_ARE_UTF8 != 0 {
        // The length in characters comes first, and then the length in bytes.
        let (length, text) = length::<1>(length::<1>(entry)?.1)?;
        return Some(String::from_utf8_lossy(text.get(..length)?).into_owned());
    }
    let (length, text) = length::<2>(entry)?;
    let units: Vec<_> = text.as_chunks().0.get(..length)?.iter().copied().map(u16::from_le_bytes).collect();
    Some(String::from_utf16_lossy(&units))
}

/// A length is one unit of `N` bytes or, if the top bit of that is set, two. Returns it and what follows.
fn length<const N: usize>(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (first, top) = (number::<N>(bytes, 0)?, 1 << (8 * N - 1));
    match first & top {
        0 => Some((first, &bytes[N..])),
        _ => Some(((first - top) << (8 * N) | number::<N>(bytes, N)?, &bytes[2 * N..])),
    }
}

/// A manifest that was never compiled, as in an archive that was put together by hand.
fn from_text(text: &str) -> Option<Vec<(String, String)>> {
    let (mut rest, mut found) = (text.split_once("<manifest")?.1, Vec::new());
    while let Some((name, after)) = rest.split_once('=').filter(|(name, _)| !name.contains('>')) {
        let quote = after.trim_start().chars().next().filter(|quote| ['"', '\''].contains(quote))?;
        let value;
        (value, rest) = after.trim_start()[1..].split_once(quote)?;
        found.push((name.trim().rsplit(':').next()?.to_owned(), value.to_owned()));
    }
    Some(found)
}

#[cfg(test)]
mod tests {
    use super::root_attributes;

    fn chunk(kind: u16, header: &[u32], body: &[u8]) -> Vec<u8> {
        let header_size = 8 + 4 * header.len() as u32;
        let start = [u32::from(kind) | header_size << 16, header_size + body.len() as u32];
        [words(&start), words(header), body.to_vec()].concat()
    }

    fn words(words: &[u32]) -> Vec<u8> {
        words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    fn binary(is_utf8: bool) -> Vec<u8> {
        let encode = |text: &str| match is_utf8 {
            true => [&[text.chars().count() as u8, text.len() as u8], text.as_bytes(), &[0]].concat(),
            false => {
                let units = [text.chars().count() as u16].into_iter().chain(text.encode_utf16()).chain([0]);
                units.flat_map(u16::to_le_bytes).collect()
            }
        };
        let strings = ["renamed", "package", "café.shop", "manifest"].map(encode);
        let offsets: Vec<_> = (0..4).map(|count| strings[..count].concat().len() as u32).collect();
        let pool =
            chunk(1, &[4, 0, u32::from(is_utf8) << 8, 44, 0], &[words(&offsets), strings.concat()].concat());
        let element =
            words(&[!0, 3, 20 | 20 << 16, 2, 0, !0, 0, !0, 0x10 << 24 | 8, 7, !0, 1, 2, 3 << 24 | 8, 2]);
        chunk(
            3,
            &[],
            &[pool, chunk(0x180, &[], &words(&[0x0101_021b])), chunk(0x102, &[1, !0], &element)].concat(),
        )
    }

    #[test]
    fn every_form_gives_the_same_attributes() {
        let text =
            "<?xml version='1.0'?><manifest android:versionCode = '7'\n package=\"café.shop\"><a b='c'/>";
        let expected =
            [("versionCode", "7"), ("package", "café.shop")].map(|(name, value)| (name.into(), value.into()));
        for file in [binary(true), binary(false), text.into()] {
            assert_eq!(root_attributes(&file).unwrap(), expected);
        }
    }

    #[test]
    fn a_manifest_that_is_cut_short_is_refused() {
        let file = binary(false);
        assert!((0..file.len()).all(|length| root_attributes(&file[..length]).is_none()));
    }
}
