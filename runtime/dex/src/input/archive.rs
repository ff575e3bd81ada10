//! The entries of a ZIP archive, by name.

use std::sync::Arc;

use flate2::{Decompress, FlushDecompress};
use rawzip::{ZipArchive, ZipArchiveEntryWayfinder, ZipLocator};

use super::contents::{Contents, cut_short};
use super::packed::{Deflation, Packed};
use super::{InputError, MAX_ENTRY_SIZE};
use crate::{Bytes, Origin};

const STORED: u16 = 0;
const DEFLATED: u16 = 8;
const SEARCH_STEP: usize = 4096;

#[derive(Debug)]
pub(super) struct Archive {
    zip: Arc<ZipArchive<Contents>>,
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
    /// The memory that reading it takes.
    pub fn expanded_size(&self) -> u64 {
        if self.method == STORED { self.location.compressed_size_hint() } else { self.inflated_size() }
    }

    /// The memory that opening it as an archive takes: none if it is stored.
    pub fn inflated_size(&self) -> u64 {
        if self.method == STORED { 0 } else { self.location.uncompressed_size_hint() }
    }
}

/// Finds the central directory, from the end.
fn locate(contents: Contents, buffer: &mut [u8]) -> Result<ZipArchive<Contents>, rawzip::Error> {
    let end = contents.len();
    ZipLocator::new().locate_in_reader(contents, buffer, end).map_err(|(_, cause)| cause)
}

impl Archive {
    pub fn ends(contents: &Contents) -> bool {
        locate(contents.clone(), &mut [0; SEARCH_STEP]).is_ok()
    }

    pub fn open(contents: Contents, origin: Origin) -> Result<Archive, InputError> {
        let bad =
            |cause: rawzip::Error| InputError::BadArchive { file: origin.clone(), cause: cause.to_string() };
        let zip = locate(contents, &mut [0; SEARCH_STEP]).map_err(bad)?;
        let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let mut records = zip.entries(&mut buffer);
        let mut entries = Vec::new();
        while let Some(record) = records.next_entry().map_err(bad)? {
            entries.push(Entry {
                name: String::from_utf8_lossy(record.file_path().as_bytes()).into(),
                method: record.compression_method().as_u16(),
                location: record.wayfinder(),
            });
        }
        Ok(Archive::of(zip.into(), origin, entries))
    }

    fn of(zip: Arc<ZipArchive<Contents>>, origin: Origin, mut entries: Vec<Entry>) -> Archive {
        entries.sort_by(|left, right| left.name.cmp(&right.name));
        entries.dedup_by(|later, first| later.name == first.name);
        Archive { zip, origin, entries }
    }

    /// The entries below a folder, as an archive of their own.
    pub fn folder(&self, folder: &str, rename: fn(&str) -> &str) -> Archive {
        let inside = self.entries.iter().filter_map(|entry| {
            let name = entry.name.strip_prefix(folder)?.strip_prefix('/')?;
            Some(Entry { name: rename(name).into(), ..*entry })
        });
        Archive::of(Arc::clone(&self.zip), self.origin.entry(folder), inside.collect())
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The last `length` bytes before the central directory; `None` if there are fewer.
    pub fn before_directory(&self, length: u64) -> Option<Bytes> {
        let end = self.zip.directory_offset();
        self.zip.get_ref().part(end.checked_sub(length)?..end)?.read().ok()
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
    pub fn memory_for<'a>(
        &self,
        entries: impl Iterator<Item = &'a Entry>,
        size: fn(&Entry) -> u64,
    ) -> Result<u64, InputError> {
        let length = self.zip.get_ref().len();
        let (mut packed, mut expanded) = (0, 0);
        // An entry that is too large by itself is refused when it is read, at no cost.
        for entry in entries.filter(|entry| entry.location.compressed_size_hint() <= length) {
            packed += entry.location.compressed_size_hint();
            expanded += size(entry).min(MAX_ENTRY_SIZE);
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

    pub fn read_up_to(&self, entry: &Entry, limit: u64) -> Result<Bytes, InputError> {
        self.read_packed(entry, limit)?.expand()
    }

    /// As on Android, the encryption flag and the CRC are ignored, and what is not stored is deflated.
    pub fn read_packed(&self, entry: &Entry, limit: u64) -> Result<Packed, InputError> {
        let (packed, size, file) = (self.packed(entry)?, entry.expanded_size(), self.origin_of(entry));
        if size.max(packed.len()) > limit {
            return Err(InputError::TooLarge { file, limit });
        }
        let deflation = (entry.method != STORED).then_some(Deflation { method: entry.method, size });
        match packed.read() {
            Ok(bytes) => Ok(Packed::new(bytes, file, deflation)),
            Err(cause) => Err(InputError::Unreadable { file, cause }),
        }
    }

    /// Android's reader of resources takes what is not deflated to be stored, and believes its expanded size.
    pub fn read_asset(&self, entry: &Entry) -> Result<Bytes, InputError> {
        if matches!(entry.method, STORED | DEFLATED) {
            return self.read(entry);
        }
        let size = entry.location.uncompressed_size_hint();
        let found = self.zip.get_entry(entry.location).ok().filter(|_| size <= MAX_ENTRY_SIZE);
        let start = found.map(|found| found.compressed_data_range().0);
        let stored = start.and_then(|start| self.zip.get_ref().part(start..start + size));
        stored.and_then(|stored| stored.read().ok()).ok_or_else(|| self.bad(entry))
    }

    /// It expands no more than it must.
    pub fn starts_with<const N: usize>(&self, entry: &Entry, magic: &[u8; N]) -> bool {
        let Some(packed) = self.packed(entry).ok().and_then(|packed| packed.start(1024).ok()) else {
            return false;
        };
        if entry.method == STORED {
            return packed.starts_with(magic);
        }
        let mut start = [0; N];
        Decompress::new(false).decompress(&packed, &mut start, FlushDecompress::None).is_ok()
            && start == *magic
    }

    /// An archive inside this one. If it is stored, it is read in place.
    pub fn open_inner(&self, entry: &Entry) -> Result<Archive, InputError> {
        let contents =
            if entry.method == STORED { self.packed(entry)? } else { Contents::Read(self.read(entry)?) };
        Archive::open(contents, self.origin_of(entry))
    }

    fn packed(&self, entry: &Entry) -> Result<Contents, InputError> {
        let found = self.zip.get_entry(entry.location).ok().and_then(|found| {
            let (start, end) = found.compressed_data_range();
            self.zip.get_ref().part(start..end)
        });
        found.ok_or_else(|| self.bad(entry))
    }

    fn bad(&self, entry: &Entry) -> InputError {
        if self.zip.get_ref().is_cut_short() {
            InputError::Unreadable { file: self.origin_of(entry), cause: cut_short() }
        } else {
            InputError::BadEntry { file: self.origin_of(entry), method: entry.method }
        }
    }
}
