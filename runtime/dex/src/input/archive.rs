//! The entries of a ZIP archive, by name.

use miniz_oxide::inflate::decompress_slice_iter_to_slice;
use rawzip::{ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::{InputError, MAX_ENTRY_SIZE};
use crate::{Bytes, Origin};

const STORED: u16 = 0;
/// Deflate cannot shrink anything by more than this factor.
const BEST_RATIO: u64 = 1032;

#[derive(Debug)]
pub(super) struct Archive {
    zip: ZipSliceArchive<Bytes>,
    origin: Origin,
    /// Sorted by name. Of several with one name, the first is kept.
    entries: Vec<Entry>,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub name: Box<str>,
    method: u16,
    location: ZipArchiveEntryWayfinder,
}

impl Entry {
    /// The memory that reading it takes: none if it is stored.
    fn expanded_size(&self) -> u64 {
        if self.method == STORED { 0 } else { self.location.uncompressed_size_hint() }
    }
}

impl Archive {
    pub fn open(bytes: Bytes, origin: Origin) -> Result<Archive, InputError> {
        let bad =
            |cause: rawzip::Error| InputError::BadArchive { file: origin.clone(), cause: cause.to_string() };
        let zip = ZipArchive::from_slice(bytes).map_err(bad)?;
        let mut entries = Vec::new();
        for record in zip.entries() {
            let record = record.map_err(bad)?;
            entries.push(Entry {
                name: String::from_utf8_lossy(record.file_path().as_bytes()).into(),
                method: record.compression_method().as_u16(),
                location: record.wayfinder(),
            });
        }
        entries.sort_by(|left, right| left.name.cmp(&right.name));
        entries.dedup_by(|later, first| later.name == first.name);
        Ok(Archive { zip, origin, entries })
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn before_directory(&self) -> Option<&[u8]> {
        self.zip.get_ref().get(..usize::try_from(self.zip.directory_offset()).ok()?)
    }

    pub fn find(&self, name: &str) -> Option<&Entry> {
        self.entries.binary_search_by(|entry| (*entry.name).cmp(name)).ok().map(|at| &self.entries[at])
    }

    /// `classes.dex`, `classes2.dex` and so on, up to the first that is missing.
    pub fn dex_entries(&self) -> impl Iterator<Item = &Entry> {
        let names =
            std::iter::once("classes.dex".to_owned()).chain((2u32..).map(|n| format!("classes{n}.dex")));
        names.map_while(|name| self.find(&name))
    }

    /// The entries that a search for classes may read.
    pub fn code_entries(&self) -> impl Iterator<Item = &Entry> {
        self.dex_entries().chain(self.class_entries())
    }

    pub fn class_entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.name.ends_with(".class"))
    }

    /// The memory that reading all of `entries` takes. It is an error for them to share their bytes, by which
    /// a small archive could hold any amount.
    pub fn expanded_size_of<'a>(&self, entries: impl Iterator<Item = &'a Entry>) -> Result<u64, InputError> {
        let length = self.zip.get_ref().len() as u64;
        let (mut packed, mut expanded) = (0, 0);
        // An entry that is too large by itself is refused when it is read, at no cost.
        for entry in entries.filter(|entry| entry.location.compressed_size_hint() <= length) {
            packed += entry.location.compressed_size_hint();
            expanded += entry.expanded_size().min(MAX_ENTRY_SIZE);
            // Twice the length, so that one false size does not stop the other entries.
            if packed > 2 * length {
                let cause = "its entries overlap".to_owned();
                return Err(InputError::BadArchive { file: self.origin.clone(), cause });
            }
        }
        Ok(expanded)
    }

    pub fn origin_of(&self, entry: &Entry) -> Origin {
        self.origin.entry(&entry.name)
    }

    pub fn read(&self, entry: &Entry) -> Result<Bytes, InputError> {
        self.read_up_to(entry, MAX_ENTRY_SIZE)
    }

    /// As on Android, the encryption flag and the CRC are ignored, and what is not stored is deflated.
    pub fn read_up_to(&self, entry: &Entry, limit: u64) -> Result<Bytes, InputError> {
        let bad = || InputError::BadEntry { file: self.origin_of(entry), method: entry.method };
        let (start, end) = self.zip.get_entry(entry.location).map_err(|_| bad())?.compressed_data_range();
        let data = self.zip.get_ref().slice(start as usize..end as usize).ok_or_else(bad)?;
        if entry.method == STORED {
            return Ok(data);
        }
        let size = entry.expanded_size();
        if size > limit {
            return Err(InputError::TooLarge { file: self.origin_of(entry), limit });
        }
        if size > data.len() as u64 * BEST_RATIO {
            return Err(bad());
        }
        let mut expanded = vec![0; size as usize];
        match decompress_slice_iter_to_slice(&mut expanded, std::iter::once(&*data), false, true) {
            Ok(length) if length == expanded.len() => Ok(expanded.into()),
            _ => Err(bad()),
        }
    }
}
