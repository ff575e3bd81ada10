//! DEX files that a tool has taken from a running app, under names of its own choice.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::archive::{Archive, Entry};
use super::{
    Input, InputError, InputKind, MANIFEST, MAX_EXPANDED_SIZE, files_under, has_class_files, open_dex,
};
use crate::DexFile;

const MAGIC: &[u8; 4] = b"dex\n";

impl Input {
    /// Makes a dump of a folder that has DEX files, or of a plain archive that has them under names other than
    /// Android's. Any other input stays as it is.
    pub(super) fn gather_dump(mut self) -> Result<Self, InputError> {
        let found = match (self.folder(), &self.archives[..]) {
            (Some(folder), _) => in_folder(folder),
            (_, [archive]) if self.kind == InputKind::Archive && may_be_dump(archive) => in_archive(archive)?,
            _ => Vec::new(),
        };
        if found.is_empty() {
            return Ok(self);
        }
        self.kind = InputKind::Dump;
        // A dumper takes whatever looks like DEX, so one bad file must not stop the rest.
        for files in found {
            match files {
                Ok(files) => self.dex_files.extend(files),
                Err(cause) => self.left_out.push(cause),
            }
        }
        if self.dex_files.is_empty() { Err(self.left_out.swap_remove(0)) } else { Ok(self) }
    }
}

type Opened = Result<Vec<Arc<DexFile>>, InputError>;

/// `classes2.dex` comes before `classes10.dex`.
fn order_of(name: &str) -> (usize, String) {
    (name.len(), name.to_owned())
}

fn in_folder(folder: &Path) -> Vec<Opened> {
    let starts_as_dex = |path: &Path| {
        let mut start = [0; MAGIC.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *MAGIC
    };
    let mut names = files_under(folder);
    names.sort_by_cached_key(|name| order_of(name));
    let paths = names.iter().map(|name| folder.join(name)).filter(|path| starts_as_dex(path));
    paths.map(|path| Input::open(&path).map(|input| input.dex_files)).collect()
}

fn may_be_dump(archive: &Archive) -> bool {
    archive.find(MANIFEST).is_none() && !has_class_files(archive)
}

/// None, if each has a name of the series that Android reads.
fn in_archive(archive: &Archive) -> Result<Vec<Opened>, InputError> {
    let is_read = |entry: &&Entry| archive.dex_entries().any(|read| read.name == entry.name);
    let mut entries: Vec<_> =
        archive.entries().iter().filter(|entry| archive.starts_with(entry, MAGIC)).collect();
    if entries.iter().all(|entry| is_of_series(&entry.name)) && archive.dex_entries().next().is_some() {
        return Ok(Vec::new());
    }
    if archive.memory_for(entries.iter().copied(), Entry::expanded_size)? > MAX_EXPANDED_SIZE {
        return Err(InputError::TooLarge { file: archive.origin().clone(), limit: MAX_EXPANDED_SIZE });
    }
    entries.retain(|entry| !is_read(entry));
    entries.sort_by_cached_key(|entry| order_of(&entry.name));
    Ok(entries.into_iter().map(|entry| open_dex(archive.read(entry)?, &archive.origin_of(entry))).collect())
}

fn is_of_series(name: &str) -> bool {
    let number = name.strip_prefix("classes").and_then(|rest| rest.strip_suffix(".dex"));
    number
        .is_some_and(|number| !number.starts_with('0') && number.bytes().all(|digit| digit.is_ascii_digit()))
}
