//! One program's file in the cache, as a map from keys to bytes.
//!
//! Runs only ever append to it, under a lock, and a later value hides an earlier one. A reader takes no lock: what it
//! finds half written or overwritten fails a checksum, like any other damage.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io;
use std::ops::Range;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use dalvik_dex::Bytes;
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use rustix::fs::OFlags;
use rustix::process::{Resource, geteuid, getrlimit};

use crate::pack::{self, Batch};
use crate::{CachePlace, Key};

/// A file that reaches this takes no more, and the next run starts another.
const MOST_IN_FILE: u64 = 256 << 20;
const MOST_IN_FOLDER: u64 = 512 << 20;
const MOST_FILES: usize = 500;
/// Reading this much at once fills two huge pages.
const BATCH_SIZE: usize = (4 << 20) - (128 << 10);
/// A run that has learned less makes no file, since that would take longer than learning it again.
const LEAST_FOR_NEW_FILE: usize = 2 << 10;
const EXTENSION: &str = "pack";

pub struct Store {
    path: PathBuf,
    owner: Key,
    earlier: Option<Earlier>,
    pending: Mutex<Pending>,
    /// Held while a batch is written. It has where the file's sound part was last known to end.
    end: Mutex<u64>,
}

/// What the file held when it was opened.
struct Earlier {
    file: File,
    batches: Vec<(Batch, OnceLock<Option<Bytes>>)>,
    places: FxHashMap<Key, (usize, Range<usize>)>,
}

#[derive(Default)]
struct Pending {
    values: Vec<(Key, Bytes)>,
    size: usize,
    /// Of all that has been put in this run.
    keys: FxHashSet<Key>,
    is_refused: bool,
}

impl Store {
    pub fn open(CachePlace { folder, program: owner }: CachePlace) -> Self {
        let path = folder.join(format!("{:032x}.{EXTENSION}", owner.0));
        let earlier = Earlier::open(&path, owner);
        let end = earlier.as_ref().and_then(|earlier| earlier.batches.last()).map_or(0, |(last, _)| last.end);
        Self { path, owner, earlier, pending: Mutex::default(), end: Mutex::new(end) }
    }

    pub fn is_empty(&self) -> bool {
        self.earlier.is_none()
    }

    pub fn has(&self, key: Key) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| earlier.places.contains_key(&key))
    }

    /// What an earlier run has put.
    pub fn get(&self, key: Key) -> Option<Bytes> {
        let Earlier { file, batches, places } = self.earlier.as_ref()?;
        let (number, range) = places.get(&key)?;
        let (batch, values) = &batches[*number];
        values.get_or_init(|| batch.read(file)).as_ref()?.slice(range.clone())
    }

    /// Adds a value, unless this run has put one under that key.
    pub fn put(&self, key: Key, value: Bytes) {
        let mut pending = self.pending.lock();
        if !pending.is_refused && pending.keys.insert(key) {
            drop(pending);
            self.replace(key, value);
        }
    }

    pub fn replace(&self, key: Key, value: Bytes) {
        let mut pending = self.pending.lock();
        pending.size += value.len();
        pending.values.push((key, value));
        if pending.size >= BATCH_SIZE {
            drop(pending);
            self.flush();
        }
    }

    pub fn flush(&self) {
        let (mut end, mut pending) = (self.end.lock(), self.pending.lock());
        if pending.size < if *end == 0 { LEAST_FOR_NEW_FILE } else { 1 } {
            return;
        }
        let (values, size) = (std::mem::take(&mut pending.values), std::mem::take(&mut pending.size));
        drop(pending);
        match self.append(*end, &values, size as u64) {
            Ok(new_end) => *end = new_end,
            // Another run is writing, and most likely the same.
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {}
            Err(_) => self.pending.lock().is_refused = true,
        }
    }

    fn append(&self, known_end: u64, values: &[(Key, Bytes)], size: u64) -> io::Result<u64> {
        let folder = self.path.parent().expect("the path was joined to it");
        DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        let (file, _) = open_own(&self.path, OpenOptions::new().write(true).create(true).mode(0o600))?;
        file.try_lock()?;
        let length = file.metadata()?.len();
        let end = match length == known_end {
            true => length,
            false => batches(&file, length, self.owner).last().map_or(0, |(last, _)| last.end),
        };
        // Passing the limit on a file's size would raise a signal. An index is smaller than its values' keys twice.
        let largest = getrlimit(Resource::Fsize).current.unwrap_or(u64::MAX);
        if end >= MOST_IN_FILE || end + size + 64 * (values.len() as u64 + 1) > largest {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        file.set_len(end)?;
        let end = pack::write(&file, end, values, self.owner)?;
        evict(folder, MOST_IN_FOLDER, MOST_FILES);
        Ok(end)
    }
}

impl Earlier {
    fn open(path: &Path, owner: Key) -> Option<Self> {
        let (file, length) = open_own(path, &mut OpenOptions::new()).ok()?;
        if length >= MOST_IN_FILE {
            let _ = fs::remove_file(path);
            return None;
        }
        let _ = file.set_modified(SystemTime::now());
        let (mut all, mut places) = (Vec::new(), FxHashMap::default());
        for (batch, index) in batches(&file, length, owner) {
            let mut end = 0;
            places.extend(index.into_iter().map(|(key, length)| {
                end += length as usize;
                (key, (all.len(), end - length as usize..end))
            }));
            all.push((batch, OnceLock::new()));
        }
        Some(Self { file, batches: all, places })
    }
}

fn batches(file: &File, length: u64, owner: Key) -> impl Iterator<Item = (Batch, pack::Index)> {
    let at = move |offset| Batch::at(file, offset, length, owner);
    std::iter::successors(at(0), move |(last, _)| at(last.end))
}

/// Opens a plain file that no other user can have written, and gives its length. Its code will be run unverified.
fn open_own(path: &Path, options: &mut OpenOptions) -> io::Result<(File, u64)> {
    let flags = OFlags::NOFOLLOW | OFlags::NONBLOCK;
    let file = options.read(true).custom_flags(flags.bits().cast_signed()).open(path)?;
    let found = file.metadata()?;
    let is_own = found.is_file() && found.uid() == geteuid().as_raw() && found.mode() & 0o022 == 0;
    if is_own { Ok((file, found.len())) } else { Err(io::ErrorKind::PermissionDenied.into()) }
}

/// Removes the files that were used longest ago, until the rest are within both limits.
pub(crate) fn evict(folder: &Path, most_bytes: u64, most_files: usize) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .filter(|entry| entry.path().extension().is_some_and(|extension| extension == EXTENSION))
        .filter_map(|entry| Some((entry.metadata().ok()?, entry.path())))
        .collect();
    files.sort_by_key(|(found, _)| std::cmp::Reverse(found.modified().ok()));
    let mut total = 0;
    for (count, (found, path)) in (1..).zip(files) {
        total += found.len();
        if total > most_bytes || count > most_files {
            let _ = fs::remove_file(path);
        }
    }
}
