//! What a path stands for. Every system call on a program's path is made on an [`Entry`] or a [`Target`], or is
//! [`open`].
//!
//! Outside the sandbox these are just the path. Inside, and in a device's [`storage`], they hold what a look-up in the [`folders`] has found, so
//! that nothing can change between the check and the use.

mod folders;
mod storage;

use std::ffi::OsStr;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use dalvik_core::{Arguments, Runtime, Scope, Throws};
pub use folders::{GrantError, Grants};
use rustix::fs::{CWD, Mode, OFlags, Stat};
use rustix::io::Errno;
pub use storage::{Storage, make_storage_parent};

use super::JavaHome;
use super::descriptor::Fd;
use super::failure::pending;
use crate::Settings;
use crate::glue::FromJava;
use crate::sandbox::{self, Need};

/// The open folder that a relative path starts in; `None` for the working folder.
pub type Start<'a> = Option<BorrowedFd<'a>>;

fn as_path(path: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(path))
}

/// A name by which the kernel reaches that very file.
fn path_through(file: BorrowedFd<'_>) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_raw_fd()).into()
}

fn is_confined(cx: &Scope<'_>, path: &Path) -> bool {
    Settings::of(cx).sandbox || Storage::has(cx, path)
}

/// Runs a look-up, and throws `SecurityException` if that leads outside.
fn confined<T>(
    cx: &mut Scope<'_>,
    start: Start<'_>,
    path: &Path,
    look_up: impl FnOnce(&Grants) -> Option<io::Result<T>>,
) -> io::Result<T> {
    if path.as_os_str().is_empty() {
        return Err(Errno::NOENT.into());
    }
    let grants = match Storage::folders_in_use(cx.runtime()) {
        // The look-up stays beneath that folder, whichever it is of.
        Some(storage) if start.is_some() && path.is_relative() => storage,
        _ if Storage::has(cx, path) => Storage::folders(cx)?,
        _ => cx.runtime().extension(),
    };
    cx.blocking(|| look_up(grants)).unwrap_or_else(|| {
        Err(pending(cx.throw_denial(format_args!("access to the file {}", path.display()))))
    })
}

/// One try at opening a file.
pub fn open(
    cx: &mut Scope<'_>,
    start: Start<'_>,
    path: &[u8],
    flags: OFlags,
    mode: Mode,
) -> io::Result<OwnedFd> {
    let follows_link = !flags.contains(OFlags::NOFOLLOW) && !flags.contains(OFlags::CREATE | OFlags::EXCL);
    if follows_link && is_confined(cx, as_path(path)) {
        return confined(cx, start, as_path(path), |grants| grants.open(start, as_path(path), flags, mode));
    }
    let entry = Entry::find(cx, start, path)?;
    Ok(cx.blocking(|| rustix::fs::openat(entry.folder(), entry.name, flags, mode))?)
}

/// A name in a folder, for a call that does not follow it if it is a link.
pub struct Entry<'a> {
    start: Start<'a>,
    found: Option<OwnedFd>,
    pub name: &'a Path,
}

impl<'a> Entry<'a> {
    pub fn find(cx: &mut Scope<'_>, start: Start<'a>, path: &'a [u8]) -> io::Result<Self> {
        let path = as_path(path);
        if !is_confined(cx, path) {
            JavaHome::of(cx).prepare_for(cx, path.as_os_str().as_bytes())?;
            return Ok(Self { start, found: None, name: path });
        }
        confined(cx, start, path, |grants| {
            let entry = |folder, name| {
                let found = grants.open(start, folder, OFlags::PATH | OFlags::DIRECTORY, Mode::empty())?;
                Some(found.map(|found| Self { start, found: Some(found), name }))
            };
            // The parent of a granted folder is outside, and a path that ends in `..` has no name.
            let in_parent = || entry(path.parent()?, Path::new(path.file_name()?));
            in_parent().or_else(|| entry(path, Path::new(".")))
        })
    }

    pub fn folder(&self) -> BorrowedFd<'_> {
        self.found.as_ref().map(AsFd::as_fd).or(self.start).unwrap_or(CWD)
    }
}

/// The file that a path leads to, for a call that follows links.
pub struct Target {
    found: Option<OwnedFd>,
    path: PathBuf,
}

impl Target {
    pub fn find(cx: &mut Scope<'_>, path: &[u8]) -> io::Result<Self> {
        if !is_confined(cx, as_path(path)) {
            JavaHome::of(cx).prepare_for(cx, path)?;
            return Ok(Self { found: None, path: as_path(path).into() });
        }
        open(cx, None, path, OFlags::PATH, Mode::empty()).map(Self::holding)
    }

    /// What a sandboxed program may read with no grant: its own files, and the kernel's random numbers.
    pub fn offered(cx: &mut Scope<'_>, path: &[u8]) -> Option<Self> {
        let (path, grants) = (as_path(path), cx.runtime().extension::<Grants>());
        if !Settings::of(cx).sandbox {
            None
        } else if ["/dev/random", "/dev/urandom"].iter().any(|device| path.as_os_str() == *device) {
            Some(Self { found: None, path: path.into() })
        } else {
            cx.blocking(|| grants.class_path_file(path)).map(Self::holding)
        }
    }

    fn holding(found: OwnedFd) -> Self {
        Self { path: path_through(found.as_fd()), found: Some(found) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn stat(&self) -> Result<Stat, Errno> {
        self.found.as_ref().map_or_else(|| rustix::fs::stat(&self.path), rustix::fs::fstat)
    }

    /// Its name with no links or dots.
    pub fn real_path(&self, runtime: &Runtime) -> io::Result<PathBuf> {
        let path = if self.found.is_some() { self.path.read_link() } else { self.path.canonicalize() }?;
        Ok(Storage::folders_in_use(runtime).and_then(|storage| storage.given_name_of(&path)).unwrap_or(path))
    }
}

/// A parameter that is the number of an open file, which the sandbox lets the program change.
pub struct GrantedFd(pub Fd);

impl<'s> FromJava<'s> for GrantedFd {
    const LETTER: u8 = b'I';

    fn take(cx: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
        let (fd, grants) = (Fd(i32::take(cx, arguments)?), cx.runtime().extension::<Grants>());
        let all = [Some(grants), Storage::folders_in_use(cx.runtime())];
        let is_granted = |file: BorrowedFd<'_>| {
            Ok(path_through(file)
                .read_link()
                .is_ok_and(|path| all.iter().flatten().any(|each| each.holds(&path))))
        };
        if Settings::of(cx).sandbox && fd.call(cx, is_granted) != Ok(true) {
            sandbox::require(cx, Need::Files)?;
        }
        Ok(Self(fd))
    }
}
