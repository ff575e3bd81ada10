//! The folders that a host opens to a sandboxed program, and parameters that check themselves against them.
//!
//! The program cannot make links, so only those that a folder already holds can lead out of it, and the check
//! follows them.

use std::ffi::OsStr;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use dalvik_core::{Arguments, Scope, Throws};

use super::descriptor::Fd;
use super::raw::memory::Address;
use crate::Settings;
use crate::glue::FromJava;
use crate::sandbox::{self, Need};

/// Where a path leads, with links followed as far as it exists. `None` if that cannot be told.
fn destination(path: &Path) -> Option<PathBuf> {
    // Any other failure may hide a link: a path can be too long only once it has been made absolute.
    let is_missing = |leading: &Path| {
        leading.symlink_metadata().is_err_and(|cause| matches!(cause.kind(), NotFound | NotADirectory))
    };
    let existing = path.ancestors().find(|leading| !is_missing(leading))?;
    let rest = path.strip_prefix(existing).ok()?;
    let is_plain = rest.components().all(|part| matches!(part, Component::Normal(_)));
    Some(existing.canonicalize().ok().filter(|_| is_plain)?.join(rest))
}

/// Some calls act on a link and others on its target, so both must be inside.
fn is_inside(folders: &[PathBuf], path: &Path) -> bool {
    let Ok(path) = std::path::absolute(path) else { return false };
    let entry = match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => destination(parent).map(|parent| parent.join(name)),
        _ => destination(&path),
    };
    [entry, destination(&path)].into_iter().all(|place| {
        place.is_some_and(|place| {
            folders.iter().flat_map(|folder| folder.canonicalize()).any(|folder| place.starts_with(folder))
        })
    })
}

fn require_with(cx: &mut Scope<'_>, path: impl FnOnce() -> Option<PathBuf>) -> Throws<()> {
    let Settings { sandbox, granted_folders, .. } = Settings::of(cx);
    let is_granted =
        || !granted_folders.is_empty() && path().is_some_and(|path| is_inside(granted_folders, &path));
    if !sandbox || cx.blocking(is_granted) { Ok(()) } else { sandbox::require(cx, Need::Files) }
}

fn path_of(file: BorrowedFd<'_>) -> Option<PathBuf> {
    std::fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd())).ok().filter(|path| path.is_absolute())
}

/// Throws `SecurityException` if the sandbox denies this path.
pub fn require(cx: &mut Scope<'_>, path: &[u8]) -> Throws<()> {
    require_with(cx, || Some(OsStr::from_bytes(path).into()))
}

/// As [`require`], for an open file, or for a name relative to an open folder.
pub fn require_open(cx: &mut Scope<'_>, fd: Fd, name: Option<&[u8]>) -> Throws<()> {
    let descriptor = fd.get(cx);
    require_with(cx, || {
        let mut path = path_of(descriptor.ok()?.fd().ok()?)?;
        path.extend(name.map(OsStr::from_bytes));
        Some(path)
    })
}

/// A parameter that is the address of a path, which the sandbox allows.
pub struct Granted<'s>(pub &'s [u8]);

impl<'s> FromJava<'s> for Granted<'s> {
    const LETTER: u8 = b'J';

    fn take(cx: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
        let path = Address::take(cx, arguments)?.text();
        require(cx, path).map(|()| Self(path))
    }
}

/// A parameter that is the number of an open file, whose path the sandbox allows.
pub struct GrantedFd(pub Fd);

impl<'s> FromJava<'s> for GrantedFd {
    const LETTER: u8 = b'I';

    fn take(cx: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
        let fd = Fd(i32::take(cx, arguments)?);
        require_open(cx, fd, None).map(|()| Self(fd))
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_path_is_inside_only_if_both_its_entry_and_its_target_are() {
        let root = tempfile::tempdir().unwrap();
        let at = |name: &str| root.path().join(name);
        for folder in ["open/inner", "opener"] {
            std::fs::create_dir_all(at(folder)).unwrap();
        }
        let links = [
            ("open/in", "inner"),
            ("open/out", "../opener"),
            ("open/dangling", "../new"),
            ("entry", "open/inner"),
        ];
        links.into_iter().for_each(|(link, target)| symlink(target, at(link)).unwrap());

        let is_open = |name: &&str| is_inside(&[at("open")], &at(name));
        let allowed = ["open", "open/.", "open/new/deep", "open/in/new", "open/inner/..", "entry/new"];
        let denied = [
            "opener",
            "open/..",
            "open/../new",
            "open/new/../../x",
            "open/out",
            "open/out/new",
            "open/dangling",
            "entry",
        ];
        assert_eq!(allowed.into_iter().filter(is_open).collect::<Vec<_>>(), allowed);
        assert_eq!(denied.into_iter().find(is_open), None);
    }

    #[test]
    fn a_link_is_not_overlooked_in_a_path_that_is_too_long_to_examine() {
        let root = tempfile::tempdir().unwrap();
        let (open, link) = (root.path().join("open"), "l".repeat(200));
        std::fs::create_dir_all(open.join("d")).unwrap();
        symlink("..", open.join(&link)).unwrap();

        // The limit of 4096 bytes falls inside the link's name.
        let detour = open.join("d/../".repeat((4000 - open.as_os_str().len()) / 5));
        let is_open = |path: &Path| is_inside(std::slice::from_ref(&open), path);
        assert!(is_open(&detour.join("new")));
        assert!(!is_open(&detour.join(link).join("new")));
    }
}
