//! Opens files and folders, and those that their manifests lead to.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{Input, InputError, InputKind, MAX_ENTRY_SIZE};
use crate::{Bytes, Origin};

/// Gives the bytes of a regular file that is not empty. The caller supplies it because mapping is unsafe.
pub type FileLoader = fn(&File) -> io::Result<Bytes>;

/// A [`FileLoader`] that reads the file into memory.
pub fn read_whole(mut file: &File) -> io::Result<Bytes> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes.into())
}

impl Input {
    /// Opens a file, or a folder of class files.
    pub fn open(path: &Path, load: FileLoader) -> Result<Input, InputError> {
        let origin = Origin::from(path);
        let unreadable = |cause| InputError::Unreadable { file: origin.clone(), cause };
        let file = File::open(path).map_err(unreadable)?;
        let metadata = file.metadata().map_err(unreadable)?;
        let input = if metadata.is_dir() {
            Input::new(origin, InputKind::Folder)
        } else if metadata.is_file() && metadata.len() > 0 {
            Input::from_bytes(load(&file).map_err(unreadable)?, origin)?
        } else {
            // A pipe cannot be mapped, and may never end.
            let mut bytes = Vec::new();
            if file.take(MAX_ENTRY_SIZE + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64
                > MAX_ENTRY_SIZE
            {
                return Err(InputError::TooLarge { file: origin, limit: MAX_ENTRY_SIZE });
            }
            Input::from_bytes(bytes, origin)?
        };
        Ok(Input { path: Some(path.to_owned()), ..input })
    }
}

/// Inputs in the order in which they are searched, each file once.
#[derive(Debug)]
pub struct ClassPath {
    load: FileLoader,
    inputs: Vec<Input>,
    seen: FxHashSet<PathBuf>,
}

impl ClassPath {
    pub fn new(load: FileLoader) -> ClassPath {
        ClassPath { load, inputs: Vec::new(), seen: FxHashSet::default() }
    }

    /// Adds a file or a folder, and after it what its manifest's `Class-Path` leads to.
    pub fn add_path(&mut self, path: &Path) -> Result<(), InputError> {
        self.add(Input::open(path, self.load)?);
        Ok(())
    }

    /// Adds the file that is to be run, which must have code and cannot be a folder.
    pub fn add_program(&mut self, path: &Path) -> Result<(), InputError> {
        let input = Input::open(path, self.load)?;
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
                && let Ok(input) = Input::open(&path, self.load)
            {
                self.push(input, &mut pending);
            }
        }
    }

    fn push(&mut self, input: Input, pending: &mut Vec<PathBuf>) {
        if let Some(path) = input.path().and_then(|path| path.canonicalize().ok()) {
            if !self.seen.insert(path.clone()) {
                return;
            }
            let folder = path.parent().unwrap_or(&path);
            let named: Vec<PathBuf> = input.manifest().class_path().map(|name| folder.join(name)).collect();
            pending.extend(named.into_iter().rev());
        }
        self.inputs.push(input);
    }

    pub fn into_inputs(self) -> Vec<Input> {
        self.inputs
    }
}
