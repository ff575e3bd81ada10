//! The entries of a class path: DEX files, class files, archives, bundles of APKs and folders.

mod archive;
mod class_path;
mod containers;
mod contents;
mod dump;
mod error;
mod manifest;
mod packed;
mod sniff;

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use archive::{Archive, Entry};
pub use class_path::ClassPath;
use contents::Contents;
pub use contents::read_part;
pub use error::InputError;
pub use manifest::Manifest;
pub use packed::Packed;
use sniff::{FileKind, sniff};

use crate::{Bytes, DexFile, Origin};

/// The most that one entry of an archive may expand to, that a DEX or class file may have, and that is read from a pipe.
pub const MAX_ENTRY_SIZE: u64 = 1 << 30;
/// The most that the DEX files, class files and inner APKs of one archive may expand to together.
pub const MAX_EXPANDED_SIZE: u64 = 4 << 30;
const MAX_MANIFEST_SIZE: u64 = 64 << 20;

const MANIFEST: &str = "META-INF/MANIFEST.MF";
const VERSIONS: &str = "META-INF/versions/";
/// The versions that a multi-release JAR is searched for: those that the class library can take.
const RELEASES: std::ops::RangeInclusive<u32> = 8..=17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    Dex,
    ClassFile,
    /// A JAR, or any other archive with no Android manifest.
    Archive,
    Apk,
    /// An archive of split APKs, or an App Bundle with its modules.
    Bundle,
    /// An Android library, whose code is in JARs.
    Library,
    /// A folder or an archive of DEX files under any names, as taken from a running app.
    Dump,
    Folder,
}

impl InputKind {
    /// Whether its code was made for a device.
    pub fn is_for_android(self) -> bool {
        matches!(self, Self::Apk | Self::Bundle | Self::Library | Self::Dump)
    }
}

/// One opened entry of a class path. Search its DEX files for a class first, and then its class files.
#[derive(Debug)]
pub struct Input {
    origin: Origin,
    kind: InputKind,
    path: Option<PathBuf>,
    is_named_by_manifest: bool,
    dex_files: Vec<Arc<DexFile>>,
    /// The archive; each APK or module of a bundle, with the base first; or a library, and then its JARs.
    archives: Vec<Archive>,
    manifest: Manifest,
    lone_class_file: Option<Bytes>,
    left_out: Vec<InputError>,
}

/// A file that was read from an archive or a folder.
#[derive(Clone, Debug)]
pub struct Resource {
    pub bytes: Bytes,
    pub origin: Origin,
}

impl Input {
    fn new(origin: Origin, kind: InputKind) -> Input {
        let (dex_files, archives, manifest) = Default::default();
        Input {
            origin,
            kind,
            path: None,
            is_named_by_manifest: false,
            dex_files,
            archives,
            manifest,
            lone_class_file: None,
            left_out: Vec::new(),
        }
    }

    /// Opens a file of any kind, which is told from its bytes.
    pub fn from_bytes(bytes: impl Into<Bytes>, origin: impl Into<Origin>) -> Result<Input, InputError> {
        Input::from_contents(Contents::Read(bytes.into()), origin.into())
    }

    fn from_contents(contents: Contents, origin: Origin) -> Result<Input, InputError> {
        let whole = || match contents.len() {
            ..=MAX_ENTRY_SIZE => {
                contents.read().map_err(|cause| InputError::Unreadable { file: origin.clone(), cause })
            }
            _ => Err(InputError::TooLarge { file: origin.clone(), limit: MAX_ENTRY_SIZE }),
        };
        Ok(match sniff(&contents, &origin)? {
            FileKind::Dex => {
                Input { dex_files: open_dex(whole()?, &origin)?, ..Input::new(origin, InputKind::Dex) }
            }
            FileKind::Class => {
                Input { lone_class_file: Some(whole()?), ..Input::new(origin, InputKind::ClassFile) }
            }
            FileKind::Zip => Input::from_archive(Archive::open(contents, origin.clone())?, origin)?,
        })
    }

    fn from_archive(archive: Archive, origin: Origin) -> Result<Input, InputError> {
        let mut expanded = 0u64;
        let mut allow = |size: u64| {
            expanded += size;
            let too_large = || InputError::TooLarge { file: origin.clone(), limit: MAX_EXPANDED_SIZE };
            if expanded > MAX_EXPANDED_SIZE { Err(too_large()) } else { Ok(()) }
        };
        let mut input = Input::new(origin.clone(), InputKind::Archive);
        let (splits, modules, jars) =
            (containers::splits(&archive), containers::modules(&archive), containers::jars(&archive));
        if !modules.is_empty() {
            input.kind = InputKind::Bundle;
            input.archives = modules.iter().map(|module| containers::open_module(&archive, module)).collect();
        } else if !jars.is_empty() {
            input.kind = InputKind::Library;
            allow(archive.memory_for(jars.iter().copied(), Entry::inflated_size)?)?;
            let jars = jars.into_iter().map(|jar| archive.open_inner(jar)).collect::<Result<Vec<_>, _>>()?;
            input.archives = [archive].into_iter().chain(jars).collect();
        } else if splits.is_empty() {
            // Android never reads this manifest, so a damaged one must not stop an APK.
            if archive.find("AndroidManifest.xml").is_some() {
                input.kind = InputKind::Apk;
            }
            match archive.find(MANIFEST).map(|entry| archive.read_up_to(entry, MAX_MANIFEST_SIZE)) {
                Some(Ok(bytes)) => input.manifest = Manifest::parse(&bytes),
                Some(Err(error)) if input.kind != InputKind::Apk => return Err(error),
                _ => {}
            }
            input.archives.push(archive);
        } else {
            input.kind = InputKind::Bundle;
            allow(archive.memory_for(splits.iter().copied(), Entry::inflated_size)?)?;
            for split in splits {
                input.archives.push(archive.open_inner(split)?);
            }
        }
        input.archives.iter().try_for_each(|archive| {
            allow(archive.memory_for(archive.code_entries(), Entry::expanded_size)?)
        })?;
        for archive in &input.archives {
            for entry in archive.dex_entries() {
                input.dex_files.extend(open_dex(archive.read(entry)?, &archive.origin_of(entry))?);
            }
        }
        Ok(input)
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn kind(&self) -> InputKind {
        self.kind
    }

    /// The path that it was opened by, unless it was made from bytes.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// In Android's order, in which the first definition of a class wins. Checksums have not been tested.
    pub fn dex_files(&self) -> &[Arc<DexFile>] {
        &self.dex_files
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The bytes of an [`InputKind::ClassFile`]. Only they tell the name of its class.
    pub fn lone_class_file(&self) -> Option<&Bytes> {
        self.lone_class_file.as_ref()
    }

    /// The names of the entries of an archive, or of each APK of a bundle.
    pub fn entry_names(&self) -> impl Iterator<Item = &str> {
        self.archives.iter().flat_map(Archive::entries).map(|entry| &*entry.name)
    }

    /// What messages call each of those, in the order of [`Self::part_entry_names`] and [`Self::asset`].
    pub fn parts(&self) -> impl Iterator<Item = &Origin> {
        self.archives.iter().map(Archive::origin)
    }

    pub fn part_entry_names(&self, part: usize) -> impl Iterator<Item = &str> {
        self.archives.get(part).into_iter().flat_map(Archive::entries).map(|entry| &*entry.name)
    }

    /// An entry as Android reads a manifest, a resource or an asset, which is not how it reads code.
    pub fn asset(&self, part: usize, name: &str) -> Result<Option<Bytes>, InputError> {
        let found = self.archives.get(part).and_then(|archive| Some((archive, archive.find(name)?)));
        found.map(|(archive, entry)| archive.read_asset(entry)).transpose()
    }

    /// Why each file of a [dump](InputKind::Dump) that starts as DEX could not be used.
    pub fn left_out(&self) -> &[InputError] {
        &self.left_out
    }

    /// The last `length` bytes before the central directory of an archive, or of a bundle's base, where an APK
    /// has its signing block. `None` if there are fewer.
    pub fn before_directory(&self, length: u64) -> Option<Bytes> {
        self.archives.first().filter(|_| length <= MAX_ENTRY_SIZE)?.before_directory(length)
    }

    /// Fails unless this is a file with something in it to run.
    pub fn require_code(&self) -> Result<(), InputError> {
        let file = self.origin.clone();
        match self.kind {
            InputKind::Folder => Err(InputError::Folder { file }),
            InputKind::Dex | InputKind::ClassFile => Ok(()),
            _ if !self.dex_files.is_empty() || self.archives.iter().any(has_class_files) => Ok(()),
            // A launcher JAR holds nothing but a manifest.
            _ if self.manifest.class_path().next().is_some() => Ok(()),
            _ => Err(InputError::NoCode { file }),
        }
    }

    /// The class file, in an archive or a folder, of the class with a name such as `a/b/C`.
    pub fn class_file(&self, name: &str) -> Result<Option<Resource>, InputError> {
        self.resource(&format!("{name}.class"))
    }

    /// The same, as it lies there.
    pub fn packed_class_file(&self, name: &str) -> Result<Option<Packed>, InputError> {
        self.packed_resource(&[name, ".class"].concat())
    }

    pub fn is_archive(&self) -> bool {
        !self.archives.is_empty()
    }

    /// The names, such as `a/b/C`, that [`Self::class_file`] finds, sorted.
    pub fn class_file_names(&self) -> Vec<String> {
        let in_folder = self.folder().map(files_under).unwrap_or_default();
        let classes = self.entry_names().chain(in_folder.iter().map(String::as_str)).filter_map(|file| {
            let name = self.less_release(file).strip_suffix(".class")?;
            (!name.starts_with("META-INF/") && name != "module-info").then(|| name.to_owned())
        });
        let mut names: Vec<String> = classes.collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The file with a name such as `a/b/c.txt`; in a multi-release JAR, its newest version.
    pub fn resource(&self, name: &str) -> Result<Option<Resource>, InputError> {
        let Some(packed) = self.packed_resource(name)? else { return Ok(None) };
        Ok(Some(Resource { bytes: packed.expand()?, origin: packed.origin().clone() }))
    }

    fn packed_resource(&self, name: &str) -> Result<Option<Packed>, InputError> {
        if let Some(path) = self.path_in_folder(name) {
            let origin = Origin::from(&*path);
            return match std::fs::read(path) {
                Ok(bytes) => Ok(Some(Packed::plain(bytes.into(), origin))),
                Err(cause) if cause.kind() == ErrorKind::IsADirectory => Ok(None),
                Err(cause) => Err(InputError::Unreadable { file: origin, cause }),
            };
        }
        self.find_entry(name).map(|(archive, entry)| archive.read_packed(entry, MAX_ENTRY_SIZE)).transpose()
    }

    /// The full name of what [`Self::resource`] would read, or of a folder so named, for a URL.
    pub fn locate<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let in_archive = || self.find_entry(name).or_else(|| self.find_entry(&format!("{name}/")));
        self.path_in_folder(name).map(|_| name).or_else(|| in_archive().map(|(_, entry)| &*entry.name))
    }

    fn find_entry(&self, name: &str) -> Option<(&Archive, &Entry)> {
        let find = |name: &str| self.archives.iter().find_map(|archive| Some((archive, archive.find(name)?)));
        let is_versioned = !name.starts_with("META-INF/") && self.manifest.is_multi_release();
        let mut releases = RELEASES.rev().take_while(|_| is_versioned);
        releases.find_map(|release| find(&format!("{VERSIONS}{release}/{name}"))).or_else(|| find(name))
    }

    /// The name that an entry of a multi-release JAR is found by.
    fn less_release<'a>(&self, entry: &'a str) -> &'a str {
        let versioned = entry.strip_prefix(VERSIONS).filter(|_| self.manifest.is_multi_release());
        let is_searched = |release: &str| release.parse().is_ok_and(|release| RELEASES.contains(&release));
        let parts = versioned.and_then(|rest| rest.split_once('/'));
        parts.filter(|(release, _)| is_searched(release)).map_or(entry, |(_, name)| name)
    }

    fn folder(&self) -> Option<&Path> {
        self.path().filter(|_| self.kind == InputKind::Folder)
    }

    /// The path of `name`, if this is a folder and the name leads to something without leaving it.
    fn path_in_folder(&self, name: &str) -> Option<PathBuf> {
        let path = self.folder()?.join(name);
        Path::new(name).components().try_fold(0u32, |depth, component| match component {
            Component::Normal(_) => Some(depth + 1),
            Component::CurDir => Some(depth),
            Component::ParentDir => depth.checked_sub(1),
            Component::RootDir | Component::Prefix(_) => None,
        })?;
        path.exists().then_some(path)
    }
}

fn open_dex(bytes: Bytes, origin: &Origin) -> Result<Vec<Arc<DexFile>>, InputError> {
    // This names the kind of an entry that is called `classes.dex` but is something else.
    sniff(&Contents::Read(bytes.clone()), origin)?;
    Ok(DexFile::open_all(bytes, origin.clone())?.into_iter().map(Arc::new).collect())
}

fn has_class_files(archive: &Archive) -> bool {
    archive.class_entries().next().is_some()
}

/// The relative names of the files in a folder and those below it. Links to folders are not followed.
fn files_under(root: &Path) -> Vec<String> {
    let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        for child in std::fs::read_dir(root.join(&folder)).into_iter().flatten().flatten() {
            let name = format!("{folder}{}", child.file_name().to_string_lossy());
            if child.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(name + "/");
            } else {
                files.push(name);
            }
        }
    }
    files
}
