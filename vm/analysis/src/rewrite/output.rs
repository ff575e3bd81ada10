//! The rewritten code, and where it may be saved.

use std::path::{Path, PathBuf};

use dalvik_api::Result;

use crate::files;

/// An app's code, with a `const-string` for each site that a scan has decoded.
#[non_exhaustive]
pub struct Rewritten {
    /// The DEX files, in the order of an APK's.
    pub files: Vec<Vec<u8>>,
    /// How many calls now have their strings.
    pub replaced: usize,
    /// How many of those are still made, for what else they do.
    pub kept: usize,
    pub(super) inputs: Vec<PathBuf>,
}

impl Rewritten {
    /// `output` is one file if its name ends in `.dex`, and otherwise a folder for as many as there are. It refuses
    /// to overwrite any file of the app's class path.
    pub fn save(&self, output: impl AsRef<Path>) -> Result<()> {
        let inputs: Vec<_> = self.inputs.iter().map(PathBuf::as_path).collect();
        Ok(files::save_dex(&self.files, output.as_ref(), &inputs)?)
    }
}

impl std::fmt::Debug for Rewritten {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rewritten")
            .field("replaced", &self.replaced)
            .field("kept", &self.kept)
            .finish_non_exhaustive()
    }
}
