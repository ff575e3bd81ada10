//! `java.home`. The VM reads its files from the binary, wherever it is said to be.
//!
//! Given a launcher, and outside the sandbox, it is also a real [`folder`]. That is written only once something needs
//! more than reading a file, or the program could pass the path on.

mod folder;

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use dalvik_core::{Scope, without_write_signals};
pub(super) use folder::make_temporary_root;
pub use folder::user_cache_folder;
use folder::{Folder, LAUNCHER};
use rustix::fs::{Access, FileType, MemfdFlags, Mode, Stat};
use rustix::io::Errno;

use crate::Settings;
use crate::glue::{native, natives};
use crate::reflect::callers;

/// Where it is said to be when there is no folder.
const NOWHERE: &str = "/dalvik-run/jdk";

pub struct JavaHome {
    folder: Option<Folder>,
    is_made: AtomicBool,
}

/// What the binary has for a path.
#[derive(Clone, Copy)]
pub enum Embedded {
    File(&'static [u8]),
    /// It can be searched, but not listed.
    Folder,
}

/// Makes or mends the folder whose `bin/java` is that executable, and returns its path.
pub fn make_java_home(launcher: &Path) -> io::Result<PathBuf> {
    let folder = Folder::choose(launcher)?;
    let named =
        |cause: io::Error| io::Error::new(cause.kind(), format!("cannot make {}: {cause}", folder.path));
    folder.make().map_err(named)?;
    Ok(folder.path.into())
}

impl JavaHome {
    pub fn of<'s>(cx: &Scope<'s>) -> &'s Self {
        let settings = Settings::of(cx);
        cx.runtime().extension_or(|| {
            let launcher = settings.launcher.as_ref().filter(|_| !settings.sandbox);
            let folder = launcher.and_then(|launcher| Folder::choose(launcher).ok());
            Self { folder, is_made: AtomicBool::new(false) }
        })
    }

    pub fn path(&self) -> &str {
        self.folder.as_ref().map_or(NOWHERE, |folder| &folder.path)
    }

    /// `None` if the path is the kernel's to look up.
    pub fn embedded(&self, path: &[u8]) -> io::Result<Option<Embedded>> {
        let name = match path.strip_prefix(self.path().as_bytes()) {
            Some(name @ [] | [b'/', name @ ..]) => str::from_utf8(name).map_err(|_| Errno::NOENT)?,
            _ => return Ok(None),
        };
        if let Some(contents) = dalvik_classlib::home_file(name) {
            return Ok(Some(Embedded::File(contents)));
        }
        let is_folder = dalvik_classlib::home_files().any(|(file, _)| Path::new(file).starts_with(name));
        let is_roundabout = name.split('/').any(|step| ["", ".", ".."].contains(&step));
        match &self.folder {
            None if is_folder => Ok(Some(Embedded::Folder)),
            Some(_) if is_folder || is_roundabout || Path::new(LAUNCHER).starts_with(name) => Ok(None),
            // The library looks for several files that a JDK does not come with.
            _ => Err(Errno::NOENT.into()),
        }
    }

    /// Makes the folder if a path, or a word for another process, mentions it.
    pub fn prepare_for(&self, cx: &mut Scope<'_>, text: &[u8]) -> io::Result<()> {
        let Some(folder) = self.folder.as_ref().filter(|_| !self.is_made.load(Ordering::Acquire)) else {
            return Ok(());
        };
        if memchr::memmem::find(text, folder.path.as_bytes()).is_some() {
            cx.blocking(|| folder.make())?;
            self.is_made.store(true, Ordering::Release);
        }
        Ok(())
    }
}

impl Embedded {
    pub fn open(self) -> io::Result<OwnedFd> {
        let Self::File(contents) = self else { return Err(Errno::ACCESS.into()) };
        let mut file = Self::file(|mut file| without_write_signals(|| file.write_all(contents)))?;
        io::Seek::rewind(&mut file)?;
        Ok(file.into())
    }

    pub fn stat(self) -> io::Result<Stat> {
        let mut stat = rustix::fs::fstat(Self::file(|_| Ok(()))?)?;
        match self {
            Self::File(contents) => stat.st_size = contents.len() as _,
            Self::Folder => stat.st_mode = FileType::Directory.as_raw_mode() | 0o111,
        }
        Ok(stat)
    }

    pub fn access(self, wanted: Access) -> io::Result<()> {
        let allowed = if matches!(self, Self::Folder) { Access::EXEC_OK } else { Access::READ_OK };
        if allowed.contains(wanted) { Ok(()) } else { Err(Errno::ACCESS.into()) }
    }

    fn file(fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<File> {
        let file = File::from(rustix::fs::memfd_create("jdk", MemfdFlags::CLOEXEC)?);
        fill(&file)?;
        // The library reloads some of these files when their time changes.
        file.set_modified(std::time::UNIX_EPOCH)?;
        rustix::fs::fchmod(&file, Mode::from_raw_mode(0o444))?;
        Ok(file)
    }
}

/// A program that asks for the property may print it, or write it into a script. The library only reads files there.
#[native("java.lang.System")]
fn home_is_asked_for(cx: &mut Scope<'_>) {
    let asker =
        callers(cx).map(|method| method.class()).find(|class| class.descriptor() != b"Ljava/lang/System;");
    if asker.is_none_or(|class| !class.loader().is_boot()) {
        let home = JavaHome::of(cx);
        // A failure is reported when the folder is used.
        let _ = home.prepare_for(cx, home.path().as_bytes());
    }
}

natives![home_is_asked_for];
