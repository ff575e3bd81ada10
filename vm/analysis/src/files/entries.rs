//! The entries of a class path, read as `java` reads them.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use dalvik_dex::input::{ClassPath, InputError};

/// An entry of a class path that could not be opened.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skipped {
    /// Names the entry, and says why.
    pub cause: String,
    /// Whether nothing is there at all.
    pub is_missing: bool,
}

/// `folder/*` stands for the JARs in a folder. With none, it stays as it is.
pub fn expand(entry: &Path) -> Vec<PathBuf> {
    let folder = entry.parent().filter(|_| entry.ends_with("*"));
    let listing = folder.and_then(|folder| or_current(folder).read_dir().ok());
    let mut jars: Vec<_> =
        listing.into_iter().flatten().flatten().map(|file| entry.with_file_name(file.file_name())).collect();
    jars.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("jar")));
    jars.sort();
    if jars.is_empty() { vec![entry.to_owned()] } else { jars }
}

pub fn add(class_path: &mut ClassPath, entry: &Path) -> Result<(), Skipped> {
    // A slash after a file's name means nothing to `java`.
    class_path.add_path(or_current(entry.components().as_path())).map_err(|error| {
        let is_missing = matches!(&error, InputError::Unreadable { cause, .. }
            if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory));
        Skipped { cause: error.to_string(), is_missing }
    })
}

fn or_current(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}
