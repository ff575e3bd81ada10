//! Keeps the results of the slow steps in the user's cache folder, under a hash of all that they depend on.
//!
//! Every checkout and build profile shares it. An entry ends in a hash of itself, and is made again if
//! that is wrong. A cache that cannot be written only makes the build slower.

use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use twox_hash::XxHash3_128;

use crate::{Result, user_folder};

/// Past this, the entries that were used longest ago go. One library takes about a tenth of it.
const MAX_BYTES: u64 = 400 << 20;

const LOCK: &str = "lock";

/// A hash of a sequence of inputs.
#[derive(Clone, Default)]
pub struct Key(Vec<u8>);

pub type Blobs = Vec<Vec<u8>>;

pub struct Cache {
    folder: PathBuf,
    /// While this is held, a second build waits for the entries instead of making them too.
    _lock: File,
}

impl Key {
    pub fn add(&mut self, input: impl AsRef<[u8]>) {
        self.0.extend_from_slice(&hash(input.as_ref()));
    }

    pub fn with(mut self, input: impl AsRef<[u8]>) -> Key {
        self.add(input);
        self
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", XxHash3_128::oneshot(&self.0))
    }
}

impl Cache {
    /// `fallback` serves if the user has no cache folder that can be written.
    pub fn open(fallback: &Path) -> Result<Cache> {
        let shared = user_folder("XDG_CACHE_HOME", ".cache").and_then(|folder| Cache::at(&folder).ok());
        shared.map_or_else(|| Cache::at(fallback), Ok)
    }

    fn at(parent: &Path) -> Result<Cache> {
        let folder = parent.join("classlib");
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join(LOCK))?;
        lock.lock()?;
        Ok(Cache { folder, _lock: lock })
    }

    pub fn get_or_make(&self, key: &Key, make: impl FnOnce() -> Result<Blobs>) -> Result<Blobs> {
        let path = self.folder.join(key.to_string());
        if let Some(blobs) = fs::read(&path).ok().and_then(|entry| unpack(&entry)) {
            File::open(&path).and_then(|entry| entry.set_modified(SystemTime::now())).ok();
            return Ok(blobs);
        }
        let blobs = make()?;
        let partial = path.with_extension("partial");
        fs::write(&partial, pack(&blobs)).and_then(|()| fs::rename(&partial, &path)).ok();
        Ok(blobs)
    }

    pub fn trim(self) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut entries: Vec<_> = entries
            .filter(|entry| entry.file_name() != LOCK)
            .filter_map(|entry| {
                let metadata = entry.metadata().ok()?;
                Some((metadata.modified().ok()?, metadata.len(), entry.path()))
            })
            .collect();
        entries.sort();
        let mut kept = 0;
        for (_, size, path) in entries.into_iter().rev() {
            kept += size;
            if kept > MAX_BYTES {
                fs::remove_file(path).ok();
            }
        }
    }
}

fn hash(bytes: &[u8]) -> [u8; 16] {
    XxHash3_128::oneshot(bytes).to_le_bytes()
}

fn pack(blobs: &Blobs) -> Vec<u8> {
    let mut entry = Vec::new();
    for blob in blobs {
        entry.extend_from_slice(&(blob.len() as u32).to_le_bytes());
        entry.extend_from_slice(blob);
    }
    entry.extend_from_slice(&hash(&entry));
    entry
}

fn unpack(entry: &[u8]) -> Option<Blobs> {
    let (mut rest, _) = entry.split_last_chunk().filter(|(contents, sum)| hash(contents) == **sum)?;
    let mut blobs = Vec::new();
    while let Some((length, after)) = rest.split_first_chunk() {
        rest = after;
        blobs.push(rest.split_off(..u32::from_le_bytes(*length) as usize)?.to_vec());
    }
    Some(blobs)
}
