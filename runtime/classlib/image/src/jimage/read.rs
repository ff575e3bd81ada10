//! Looks things up in a `lib/modules` that our build has written, in place.

use std::ffi::CStr;

use super::*;
use crate::read::word;

#[derive(Clone, Copy)]
pub struct Jimage<'a> {
    bytes: &'a [u8],
    slot_count: usize,
    locations: usize,
    strings: usize,
    contents: usize,
}

impl<'a> Jimage<'a> {
    pub fn open(bytes: &'a [u8]) -> Self {
        let slot_count = word(bytes, 16);
        let locations = HEADER_SIZE + 8 * slot_count;
        let strings = locations + word(bytes, 20);
        Self { bytes, slot_count, locations, strings, contents: strings + word(bytes, 24) }
    }

    /// A file such as `java/lang/Object.class`.
    pub fn file(self, module: &str, path: &str) -> Option<Stored<'a>> {
        let is_listing = ["modules", "packages"].contains(&module);
        let location = self.find(&format!("/{module}/{path}")).filter(|_| !is_listing)?;
        let bytes = &self.bytes[self.contents + location[OFFSET]..];
        Some(match location[COMPRESSED_SIZE] {
            0 => Stored::Plain(&bytes[..location[SIZE]]),
            size => Stored::Deflated(&bytes[COMPRESSION_HEADER_SIZE..size], location[SIZE]),
        })
    }

    /// The modules that have a folder such as `java/lang`.
    pub fn modules_with(self, folder: &str) -> impl Iterator<Item = &'a str> {
        let location = self.find(&format!("/packages/{}", folder.replace('/', "."))).unwrap_or_default();
        let pairs = self.bytes[self.contents + location[OFFSET]..][..location[SIZE]].chunks(8);
        pairs.map(move |pair| self.string(word(pair, 4)))
    }

    fn find(self, name: &str) -> Option<Location> {
        let seed = word(self.bytes, HEADER_SIZE + 4 * (hash(name, FIRST_SEED) % self.slot_count));
        let slot = hash(name, seed as u32) % self.slot_count;
        let location = self.location(word(self.bytes, HEADER_SIZE + 4 * (self.slot_count + slot)));
        // A name that ends in a dot has the parts of the name without it.
        let has_parts = parts(name).iter().all(|&(kind, part)| self.string(location[kind]) == part);
        (has_parts && !name.ends_with('.')).then_some(location)
    }

    fn location(self, offset: usize) -> Location {
        let (mut location, mut rest) = (Location::default(), &self.bytes[self.locations + offset..]);
        while let [head @ 8..=u8::MAX, tail @ ..] = rest {
            let value;
            (value, rest) = tail.split_at(usize::from(head & 7) + 1);
            location[usize::from(head >> 3)] =
                value.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
        }
        location
    }

    fn string(self, offset: usize) -> &'a str {
        let text = CStr::from_bytes_until_nul(&self.bytes[self.strings + offset..]).ok();
        text.and_then(|text| text.to_str().ok()).expect("the build writes terminated UTF-8")
    }
}
