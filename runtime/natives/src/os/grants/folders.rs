//! The folders that a host opens to a sandboxed program, and the look-up that stays inside them.
//!
//! Names only choose the folder to start from. The kernel then walks the rest of the path beneath that folder's
//! descriptor, so no link or concurrent rename leads out.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use cap_primitives::fs::{OpenOptions, OpenOptionsExt};
use rustix::fs::{Mode, OFlags};

use crate::os::descriptor::off_standard_numbers;

#[derive(Default)]
pub struct Grants {
    /// Each comes before those that it holds.
    folders: Vec<Folder>,
    class_path: Vec<ClassPathFile>,
}

struct Folder {
    real_name: PathBuf,
    given_name: PathBuf,
    root: File,
}

/// The program has these bytes anyway, and apps read their own APK.
struct ClassPathFile {
    given_name: PathBuf,
    identity: (u64, u64),
}

/// A folder that cannot be granted.
#[derive(Debug, thiserror::Error)]
#[error("cannot grant the folder {}: {cause}", folder.display())]
pub struct GrantError {
    folder: PathBuf,
    cause: io::Error,
}

impl Folder {
    fn open(path: &Path) -> io::Result<Self> {
        let root = rustix::fs::open(path, OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?;
        let root = off_standard_numbers(root)?.into();
        Ok(Self { real_name: path.canonicalize()?, given_name: absolute(path)?, root })
    }

    fn rest_of<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.strip_prefix(&self.real_name).or_else(|_| path.strip_prefix(&self.given_name)).ok()
    }
}

impl Grants {
    /// Folders that a program reaches by other names than the host's. The first name of each is its real one.
    pub(super) fn under_names(folders: impl Iterator<Item = (&'static str, PathBuf)>) -> io::Result<Self> {
        let open =
            |(name, path): (&str, PathBuf)| Ok(Folder { given_name: name.into(), ..Folder::open(&path)? });
        Ok(Self { folders: folders.map(open).collect::<io::Result<_>>()?, class_path: Vec::new() })
    }

    /// The name by which such a program knows a path that has no links or dots.
    pub(super) fn given_name_of(&self, real_path: &Path) -> Option<PathBuf> {
        let rename =
            |folder: &Folder| Some(folder.given_name.join(real_path.strip_prefix(&folder.real_name).ok()?));
        self.folders.iter().find_map(rename).map(|path| path.components().collect())
    }

    pub fn new<'a>(
        folders: &[PathBuf],
        class_path: impl Iterator<Item = &'a Path>,
    ) -> Result<Self, GrantError> {
        let open =
            |path: &PathBuf| Folder::open(path).map_err(|cause| GrantError { folder: path.clone(), cause });
        let mut folders = folders.iter().map(open).collect::<Result<Vec<_>, _>>()?;
        folders.sort_by(|left, right| left.real_name.cmp(&right.real_name));
        let file = |path: &Path| {
            let file = path.metadata().ok().filter(|file| file.is_file())?;
            Some(ClassPathFile { given_name: absolute(path).ok()?, identity: (file.dev(), file.ino()) })
        };
        Ok(Self { folders, class_path: class_path.filter_map(file).collect() })
    }

    /// Opens a path, which may be relative to an open folder of a grant. `None` if it leads outside.
    pub fn open(
        &self,
        start: Option<BorrowedFd<'_>>,
        path: &Path,
        flags: OFlags,
        mode: Mode,
    ) -> Option<io::Result<OwnedFd>> {
        if self.folders.is_empty() {
            return None;
        }
        if let Some(start) = start.filter(|_| path.is_relative()) {
            let start = start.try_clone_to_owned();
            return start
                .map_or_else(|cause| Some(Err(cause)), |start| beneath(&start.into(), path, flags, mode));
        }
        let open = |path: &Path| {
            self.folders.iter().find_map(|folder| beneath(&folder.root, folder.rest_of(path)?, flags, mode))
        };
        let path = absolute(path).ok()?;
        // The kernel refuses a link that is absolute or crosses to another grant, though it may end inside.
        open(&path).or_else(|| open(&without_links(&path)?))
    }

    /// Whether a path that has no links or dots is inside.
    pub fn holds(&self, real_path: &Path) -> bool {
        self.folders.iter().any(|folder| real_path.starts_with(&folder.real_name))
    }

    /// A descriptor that only stands for the file, if the path names one of the class path.
    pub fn class_path_file(&self, path: &Path) -> Option<OwnedFd> {
        let path = absolute(path).ok()?;
        // Any other detour by `..` would tell the program which folders exist.
        let is_given = self.class_path.iter().any(|file| file.given_name == path);
        (is_given || is_plain(&path)).then_some(())?;
        let found = File::from(rustix::fs::open(&path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()?);
        let identity = found.metadata().map(|file| (file.dev(), file.ino())).ok()?;
        self.class_path.iter().any(|file| file.identity == identity).then(|| found.into())
    }
}

/// `None` if the path leaves `root`.
fn beneath(root: &File, path: &Path, flags: OFlags, mode: Mode) -> Option<io::Result<OwnedFd>> {
    let mut options = OpenOptions::new();
    options.read(!flags.contains(OFlags::WRONLY)).write(flags.intersects(OFlags::WRONLY | OFlags::RDWR));
    options.custom_flags(flags.bits().cast_signed()).mode(mode.bits());
    // Where the crate takes the steps itself, only the dot makes it follow a last link to a folder.
    let is_folder = flags.contains(OFlags::DIRECTORY) || path.as_os_str().is_empty();
    match cap_primitives::fs::open(root, &if is_folder { path.join(".") } else { path.to_owned() }, &options)
    {
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied && cause.raw_os_error().is_none() => None,
        opened => Some(opened.map(OwnedFd::from)),
    }
}

/// The working folder's name has no links, so a leading `..` can be taken off it.
fn absolute(path: &Path) -> io::Result<PathBuf> {
    if path.is_absolute() {
        return Ok(path.to_owned());
    }
    let mut whole = std::env::current_dir()?;
    let mut parts = path.components().filter(|part| *part != Component::CurDir).peekable();
    while parts.next_if_eq(&Component::ParentDir).is_some() {
        whole.pop();
    }
    whole.extend(parts);
    Ok(whole)
}

fn is_plain(path: &Path) -> bool {
    path.components().all(|part| part != Component::ParentDir)
}

/// Where a path leads at this moment, with links followed as far as it exists.
fn without_links(path: &Path) -> Option<PathBuf> {
    let mut leading_parts = path.ancestors().take_while(|_| is_plain(path));
    leading_parts
        .find_map(|leading| Some(leading.canonicalize().ok()?.join(path.strip_prefix(leading).ok()?)))
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    fn allows(grants: &Grants, path: &Path) -> bool {
        grants.open(None, path, OFlags::PATH, Mode::empty()).is_some()
    }

    #[test]
    fn a_path_is_allowed_only_if_it_ends_inside() {
        let root = tempfile::tempdir().unwrap();
        let at = |name: &str| root.path().join(name);
        for folder in ["open/inner", "opener", "second"] {
            std::fs::create_dir_all(at(folder)).unwrap();
        }
        let links = [
            ("open/in", "inner".into()),
            ("open/absolute", at("open/inner")),
            ("open/across", "../second".into()),
            ("open/out", "../opener".into()),
            ("open/dangling", "../new".into()),
            ("entry", "open/inner".into()),
        ];
        links.into_iter().for_each(|(link, target)| symlink(target, at(link)).unwrap());

        let grants = Grants::new(&[at("open"), at("second")], std::iter::empty()).unwrap();
        let is_open = |name: &&str| allows(&grants, &at(name));
        let allowed = [
            "open",
            "open/.",
            "open/new/deep",
            "open/in/new",
            "open/inner/..",
            "open/absolute/new",
            "open/across/new",
            "entry/new",
        ];
        let denied = [
            "opener",
            "open/..",
            "open/../new",
            "opener/../open",
            "open/out",
            "open/out/new",
            "open/dangling",
        ];
        assert_eq!(allowed.into_iter().filter(is_open).collect::<Vec<_>>(), allowed);
        assert_eq!(denied.into_iter().find(is_open), None);
    }

    #[test]
    fn a_file_of_the_class_path_is_known_by_what_it_is_and_not_by_its_name() {
        let root = tempfile::tempdir().unwrap();
        let [app, other] = ["app", "other"].map(|name| root.path().join(name));
        [&app, &other].into_iter().for_each(|file| std::fs::write(file, "").unwrap());
        let grants = Grants::new(&[], [&*app].into_iter()).unwrap();
        assert!(grants.class_path_file(&app).is_some() && grants.class_path_file(&other).is_none());

        std::fs::rename(&other, &app).unwrap();
        assert!(grants.class_path_file(&app).is_none());
    }
}
