//! The certificates in an APK signing block, which schemes 2 and 3 put before the ZIP's central directory.
//!
//! The block is a list of values with ids. Within a value, everything is preceded by its length.

use dalvik_dex::Bytes;
use dalvik_dex::input::Input;

use super::number;

const MAGIC: &[u8] = b"APK Sig Block 42";
/// Schemes 3.1, 3 and 2. Android takes the newest that is there.
const SCHEMES: [usize; 3] = [0x1b93_ad61, 0xf053_68c0, SCHEME_2];
const SCHEME_2: usize = 0x7109_871a;
const PROOF_OF_ROTATION: usize = 0x3ba0_6f8c;
/// What `Build.VERSION.SDK_INT` reports.
const SDK_VERSION: usize = 34;

#[derive(Debug, Default, PartialEq)]
pub struct Certificates<'a> {
    pub signers: Vec<&'a [u8]>,
    /// If the signer has changed its key, every certificate that it has had, oldest first.
    pub lineage: Vec<&'a [u8]>,
}

/// Empty if there is no block, and `None` if it is damaged.
pub fn read_block(input: &Input) -> Option<Bytes> {
    match input.before_directory(8 + MAGIC.len() as u64).filter(|footer| footer.ends_with(MAGIC)) {
        Some(footer) => input.before_directory(number::<8>(&footer, 0)? as u64),
        None => Some(Vec::new().into()),
    }
}

/// `None` if the block is damaged; no certificates if there is no block.
pub fn certificates(before_directory: &[u8]) -> Option<Certificates<'_>> {
    let Some(rest) = before_directory.strip_suffix(MAGIC) else { return Some(Certificates::default()) };
    let end = rest.len().checked_sub(8)?;
    let mut pairs = rest.get(before_directory.len().checked_sub(number::<8>(rest, end)?)?..end)?;
    let mut values = Vec::new();
    // Android searches for each scheme in turn, and takes a bad length to be the end of the list.
    while let Some(pair) = take::<8>(&mut pairs)
        && let Some(id) = number::<4>(pair, 0)
    {
        values.push((id, &pair[4..]));
    }
    let mut found = Certificates::default();
    for scheme in SCHEMES {
        if let Some(&(_, mut value)) =
            values.iter().find(|&&(id, _)| id == scheme && found.signers.is_empty())
        {
            list(take::<4>(&mut value)?)?
                .into_iter()
                .try_for_each(|signer| add_signer(&mut found, scheme, signer))?;
        }
    }
    Some(found)
}

fn add_signer<'a>(found: &mut Certificates<'a>, scheme: usize, mut signer: &'a [u8]) -> Option<()> {
    let mut signed = take::<4>(&mut signer)?;
    let (_digests, mut chain) = (take::<4>(&mut signed)?, take::<4>(&mut signed)?);
    if scheme != SCHEME_2 {
        if !(number::<4>(signed, 0)?..=number::<4>(signed, 4)?).contains(&SDK_VERSION) {
            return Some(());
        }
        let attributes = list(take::<4>(&mut &signed[8..])?)?;
        if let Some(proof) =
            attributes.iter().find(|attribute| number::<4>(attribute, 0) == Some(PROOF_OF_ROTATION))
        {
            // After the id and a version, each step opens with what it signs, which opens with its certificate.
            let steps = list(proof.get(8..)?)?.into_iter();
            found.lineage =
                steps.map(|mut step| take::<4>(&mut take::<4>(&mut step)?)).collect::<Option<_>>()?;
        }
    }
    found.signers.push(take::<4>(&mut chain)?);
    Some(())
}

/// Takes an item, whose length is written in `N` bytes, off the front.
fn take<'a, const N: usize>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, item);
    length = number::<N>(bytes, 0)?;
    (item, *bytes) = bytes[N..].split_at_checked(length)?;
    Some(item)
}

fn list(mut bytes: &[u8]) -> Option<Vec<&[u8]>> {
    std::iter::from_fn(|| (!bytes.is_empty()).then(|| take::<4>(&mut bytes))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn word(number: usize) -> Vec<u8> {
        (number as u32).to_le_bytes().into()
    }

    fn item(parts: &[&[u8]]) -> Vec<u8> {
        [word(parts.concat().len()), parts.concat()].concat()
    }

    fn signer(certificate: &[u8], rest: &[u8]) -> Vec<u8> {
        item(&[&item(&[&item(&[b"digests"]), &item(&[&item(&[certificate]), &item(&[b"issuer"])]), rest])])
    }

    fn block(schemes: &[(usize, Vec<u8>)]) -> Vec<u8> {
        let pair = |(id, signers): &(usize, Vec<u8>)| {
            [&(signers.len() as u64 + 8).to_le_bytes()[..], &word(*id), &item(&[signers])].concat()
        };
        let pairs: Vec<u8> = schemes.iter().flat_map(pair).collect();
        let size = (pairs.len() as u64 + 24).to_le_bytes();
        [b"entries", &size[..], &pairs, &size, MAGIC].concat()
    }

    #[test]
    fn the_newest_scheme_for_our_version_of_android_wins() {
        let second = (SCHEME_2, [signer(b"one", &[]), signer(b"two", &[])].concat());
        let steps = [b"old", b"new"].map(|certificate| item(&[&item(&[&item(&[certificate])])])).concat();
        let proof = item(&[&item(&[&word(PROOF_OF_ROTATION), &word(1), &steps])]);
        let third = (SCHEMES[1], signer(b"new", &[word(28), word(99), proof].concat()));
        let future = (SCHEMES[0], signer(b"later", &[word(35), word(99), item(&[])].concat()));

        assert_eq!(certificates(&block(std::slice::from_ref(&second))).unwrap().signers, [b"one", b"two"]);
        let rotated = Certificates { signers: vec![b"new"], lineage: vec![b"old", b"new"] };
        assert_eq!(certificates(&block(&[second, third, future])), Some(rotated));
    }

    #[test]
    fn a_damaged_block_is_told_from_none() {
        assert_eq!(certificates(b"entries"), Some(Certificates::default()));
        assert_eq!(certificates(&block(&[(SCHEME_2, word(9))])), None);
        assert_eq!(certificates(&[&[0xff; 8], MAGIC].concat()), None);
    }
}
