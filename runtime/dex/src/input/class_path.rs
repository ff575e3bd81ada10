//! Opens files and folders, and those that their manifests lead to.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{Contents, Input, InputError, InputKind, MAX_ENTRY_SIZE};
use crate::Origin;

/// An archive of this size or more stays open, so that what is never used is never read.
const LEAST_KEPT_OPEN: u64 = 1 << 20;

impl Input {
    /// Opens a file, or a folder of class files.
    pub fn open(path: &Path) -> Result<Input, InputError> {
        let origin = Origin::from(path);
        let unreadable = |cause| InputError::Unreadable { file: origin.clone(), cause };
        let file = File::open(path).map_err(unreadable)?;
        let metadata = file.metadata().map_err(unreadable)?;
        let input = if metadata.is_dir() {
            Input::new(origin, InputKind::Folder)
        } else if metadata.is_file() && metadata.len() >= LEAST_KEPT_OPEN {
            Input::from_contents(Contents::InFile(file.into(), 0..metadata.len()), origin)?
        } else {
            // A pipe may never end.
            let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
            if file.take(MAX_ENTRY_SIZE + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64
                > MAX_ENTRY_SIZE
            {
                return Err(InputError::TooLarge { file: origin, limit: MAX_ENTRY_SIZE });
            }
            Input::from_bytes(bytes, origin)?
        };
        Ok(Input { path: Some(path.to_owned()), ..input })
    }

    /// Whether another input's `Class-Path` chose it, and the user did not.
    pub fn is_named_by_manifest(&self) -> bool {
        self.is_named_by_manifest
    }
}

/// Inputs in the order in which they are searched, each file once.
#[derive(Debug, Default)]
pub struct ClassPath {
    inputs: Vec<Input>,
    positions: FxHashMap<PathBuf, usize>,
}

impl ClassPath {
    /// Adds a file or a folder, and after it what its manifest's `Class-Path` leads to.
    pub fn add_path(&mut self, path: &Path) -> Result<(), InputError> {
        self.add(Input::open(path)?);
        Ok(())
    }

    /// Adds the file that is to be run, which must have code. It may be a dump, but no other folder.
    pub fn add_program(&mut self, path: &Path) -> Result<(), InputError> {
        let input = Input::open(path)?.gather_dump()?;
        input.require_code()?;
        self.add(input);
        Ok(())
    }

    /// As in `java`, an entry of `Class-Path` that cannot be opened is skipped.
    pub fn add(&mut self, input: Input) {
        let mut pending = Vec::new();
        self.push(input, &mut pending);
        while let Some(path) = pending.pop() {
            // A manifest is not trusted to name a pipe or a device.
            if (path.is_file() || path.is_dir())
                && let Ok(input) = Input::open(&path)
            {
                self.push(Input { is_named_by_manifest: true, ..input }, &mut pending);
            }
        }
    }

    fn push(&mut self, input: Input, pending: &mut Vec<PathBuf>) {
        if let Some(path) = input.path().and_then(|path| path.canonicalize().ok()) {
            if let Some(&earlier) = self.positions.get(&path) {
                self.inputs[earlier].is_named_by_manifest &= input.is_named_by_manifest;
                return;
            }
            self.positions.insert(path.clone(), self.inputs.len());
            let folder = path.parent().unwrap_or(&path);
            let named: Vec<PathBuf> = input.manifest().class_path().map(|name| folder.join(name)).collect();
            // Android ignores it, and it would let an app read any archive of the user's.
            if input.kind() != InputKind::Apk {
                pending.extend(named.into_iter().rev());
            }
        }
        self.inputs.push(input);
    }

    pub fn into_inputs(self) -> Vec<Input> {
        self.inputs
    }
}
