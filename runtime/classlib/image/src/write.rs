//! Lays out an image.

use crate::{RECORD_SIZE, TableId, hash};

const TABLE_COUNT: usize = TableId::Facts as usize + 1;

#[derive(Default)]
pub struct ImageBuilder {
    /// Starts with room for the headers.
    bytes: Vec<u8>,
    tables: [Vec<(Vec<u8>, [usize; 2])>; TABLE_COUNT],
}

impl ImageBuilder {
    pub fn new() -> Self {
        Self { bytes: vec![0; TABLE_COUNT * RECORD_SIZE], ..Self::default() }
    }

    pub fn add_entry(&mut self, table: TableId, key: &[u8], values: [usize; 2]) {
        self.tables[table as usize].push((key.to_vec(), values));
    }

    pub fn add_file(&mut self, table: TableId, name: &str, contents: &[u8]) {
        let offset = self.append(contents, 8);
        self.add_entry(table, name.as_bytes(), [offset, contents.len()]);
    }

    /// The names and contents that have been added so far.
    pub fn files(&self, table: TableId) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.tables[table as usize]
            .iter()
            .map(|(name, [offset, size])| (&name[..], &self.bytes[*offset..][..*size]))
    }

    pub fn finish(mut self) -> Vec<u8> {
        for (number, table) in std::mem::take(&mut self.tables).into_iter().enumerate() {
            let mut buckets = vec![0; (2 * table.len()).next_power_of_two()];
            let mask = buckets.len() - 1;
            let mut entries = Vec::new();
            for (index, (key, [first, second])) in table.iter().enumerate() {
                entries.extend([self.append(key, 1), key.len(), *first, *second]);
                let mut bucket = hash(key) & mask;
                while buckets[bucket] != 0 {
                    bucket = (bucket + 1) & mask;
                }
                buckets[bucket] = index + 1;
            }
            let entries = self.append(&words(&entries), 4);
            let header = [entries, table.len(), self.append(&words(&buckets), 4), buckets.len()];
            self.bytes[number * RECORD_SIZE..][..RECORD_SIZE].copy_from_slice(&words(&header));
        }
        self.bytes
    }

    fn append(&mut self, bytes: &[u8], alignment: usize) -> usize {
        let offset = self.bytes.len().next_multiple_of(alignment);
        self.bytes.resize(offset, 0);
        self.bytes.extend_from_slice(bytes);
        offset
    }
}

pub(crate) fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_le_bytes()).collect()
}
