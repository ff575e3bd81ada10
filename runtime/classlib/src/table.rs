//! Looks things up in the image's tables, in place.

use crate::embedded::image;
use crate::layout::{RECORD_SIZE, TableId, hash};

#[derive(Clone, Copy)]
pub struct Table {
    entries: usize,
    len: usize,
    buckets: usize,
    bucket_count: usize,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: &'static [u8],
    pub values: [usize; 2],
}

impl Table {
    pub fn open(id: TableId) -> Self {
        let [entries, len, buckets, bucket_count] = record(id as usize * RECORD_SIZE);
        Self { entries, len, buckets, bucket_count }
    }

    pub fn entries(self) -> impl ExactSizeIterator<Item = Entry> {
        (0..self.len).map(move |number| self.entry(number))
    }

    pub fn find(self, key: &[u8]) -> Option<Entry> {
        (hash(key)..)
            .map_while(|probe| word(self.buckets + 4 * (probe & (self.bucket_count - 1))).checked_sub(1))
            .map(|number| self.entry(number))
            .find(|entry| entry.key == key)
    }

    fn entry(self, number: usize) -> Entry {
        let [key, key_len, first, second] = record(self.entries + number * RECORD_SIZE);
        Entry { key: &image()[key..][..key_len], values: [first, second] }
    }
}

impl Entry {
    /// The bytes that the entry's offset and length stand for.
    pub fn contents(self) -> &'static [u8] {
        &image()[self.values[0]..][..self.values[1]]
    }
}

fn record(offset: usize) -> [usize; 4] {
    std::array::from_fn(|index| word(offset + 4 * index))
}

fn word(offset: usize) -> usize {
    u32::from_le_bytes(std::array::from_fn(|index| image()[offset + index])) as usize
}
