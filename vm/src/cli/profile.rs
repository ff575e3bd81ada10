//! `--profile`: the file that the samples go to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dalvik_run::analysis::Profile;

use super::Refusal;

pub struct ProfileFile {
    path: PathBuf,
    pub profile: Arc<Profile>,
}

impl ProfileFile {
    /// Fails now, and not after the run, if the file cannot be written.
    pub fn create(path: &Path) -> Result<Self, Refusal> {
        let this = Self { path: path.to_owned(), profile: Arc::default() };
        this.save("").map(|()| this)
    }

    /// Returns what to tell the user.
    pub fn write(&self) -> Result<String, Refusal> {
        // Sampling goes on meanwhile.
        let profile = Profile::clone(&self.profile);
        let is_folded = self.path.extension().is_some_and(|end| end == "txt" || end == "folded");
        self.save(&if is_folded { profile.folded() } else { profile.flame_graph() })?;
        Ok(format!("wrote {} samples to {}", profile.samples(), self.path.display()))
    }

    fn save(&self, text: &str) -> Result<(), Refusal> {
        std::fs::write(&self.path, text)
            .map_err(|cause| Refusal(format!("cannot write {}: {cause}", self.path.display())))
    }
}
