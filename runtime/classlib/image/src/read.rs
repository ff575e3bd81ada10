//! Looks things up in an image's tables, in place.

use crate::{RECORD_SIZE, TableId, hash};

#[derive(Clone, Copy)]
pub struct NameTable<'a> {
    image: &'a [u8],
    entries: usize,
    len: usize,
    buckets: usize,
    bucket_count: usize,
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    image: &'a [u8],
    pub key: &'a [u8],
    pub values: [usize; 2],
}

impl<'a> NameTable<'a> {
    pub fn open(image: &'a [u8], id: TableId) -> Self {
        let [entries, len, buckets, bucket_count] = record(image, id as usize * RECORD_SIZE);
        Self { image, entries, len, buckets, bucket_count }
    }

    pub fn entries(self) -> impl ExactSizeIterator<Item = Entry<'a>> {
        (0..self.len).map(move |number| self.entry(number))
    }

    pub fn find(self, key: &[u8]) -> Option<Entry<'a>> {
        let bucket = |probe: usize| word(self.image, self.buckets + 4 * (probe & (self.bucket_count - 1)));
        (hash(key)..)
            .map_while(|probe| bucket(probe).checked_sub(1))
            .map(|number| self.entry(number))
            .find(|entry| entry.key == key)
    }

    fn entry(self, number: usize) -> Entry<'a> {
        let [key, key_len, first, second] = record(self.image, self.entries + number * RECORD_SIZE);
        Entry { image: self.image, key: &self.image[key..][..key_len], values: [first, second] }
    }
}

impl<'a> Entry<'a> {
    /// The bytes that the entry's offset and length stand for.
    pub fn contents(self) -> &'a [u8] {
        &self.image[self.values[0]..][..self.values[1]]
    }
}

fn record(image: &[u8], offset: usize) -> [usize; 4] {
    std::array::from_fn(|index| word(image, offset + 4 * index))
}

pub(crate) fn word(image: &[u8], offset: usize) -> usize {
    u32::from_le_bytes(std::array::from_fn(|index| image[offset + index])) as usize
}
