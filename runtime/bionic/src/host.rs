//! What the embedder supplies.

use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::fs::{Mode, OFlags, Timestamps};
use rustix::io::Errno;

use crate::{Failure, Thread, Value};

/// The guest's way to the world. By default there is nothing there.
pub trait Host {
    /// Runs the function that has this index among those of [`crate::Process::host_function`]. It reads its
    /// [`Thread::arguments`], and may call the guest again.
    fn call(&mut self, index: usize, thread: &Thread) -> Result<Value, Failure> {
        Err(thread.crash(format!("the host has no function {index}")))
    }

    /// One of the app's libraries, by a name such as `libfoo.so` or by a path. A path that is not found here is
    /// opened as a file.
    fn find_library(&mut self, _name: &str) -> Option<LibraryFile> {
        None
    }

    /// Opens an absolute path, which may hold `..` and links. `stat`, `access` and `readlink` come here too, with
    /// `OFlags::PATH`. Refuse with `NOENT` unless the flags have `CREATE`: libraries look at each folder above a
    /// file, and put up with no other error.
    fn open(&mut self, _path: &Path, _flags: OFlags, _mode: Mode) -> Result<OwnedFd, Errno> {
        Err(Errno::NOENT)
    }

    /// Makes a change to an absolute path.
    fn change(&mut self, _path: &Path, _change: Change<'_>) -> Result<(), Errno> {
        Err(Errno::ACCESS)
    }

    fn read_input(&mut self, _buffer: &mut [u8]) -> Result<usize, Errno> {
        Ok(0)
    }

    fn write_output(&mut self, _stream: StandardStream, _bytes: &[u8]) -> Result<(), Errno> {
        Ok(())
    }

    /// A line for Android's log. Priorities go from 2, verbose, to 7, fatal.
    fn log(&mut self, _priority: i32, _tag: &str, _message: &str) {}

    /// A system property, such as `ro.build.version.sdk`.
    fn property(&mut self, _name: &str) -> Option<String> {
        None
    }

    fn property_names(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// A file of the app's, by its path below `assets/`.
    fn asset(&mut self, _name: &str) -> Option<Vec<u8>> {
        None
    }

    /// The paths of all the files below `assets/`, from there.
    fn asset_names(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// The device's time zone, as it is so many seconds after 1970.
    fn zone_at(&mut self, _seconds: i64) -> Zone {
        Zone::utc()
    }

    /// Starts a thread of the system's that calls [`Thread::run`] on this one, which `pthread_create` has made.
    fn spawn(&mut self, _thread: Thread) -> Result<(), Errno> {
        Err(Errno::AGAIN)
    }

    /// Whether any import is traced or has a stub. It is asked once for each [`Thread::call`].
    fn watches_imports(&mut self) -> bool {
        false
    }

    /// The value that an import is to return, in place of running. For one that is missing, this is always asked.
    fn stub(&mut self, _import: &str) -> Option<Value> {
        None
    }

    /// Whether to trace calls of this import from the library of this name.
    fn is_tracing(&mut self, _library: &str, _import: &str) -> bool {
        false
    }

    /// A call that has ended, such as `strcmp("guess", "s3cret") = -12`.
    fn trace(&mut self, _library: &str, _call: &str) {}
}

pub struct LibraryFile {
    /// Where the guest is told that it lies. The last part is its name.
    pub path: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
pub enum Change<'a> {
    MakeFolder(Mode),
    RemoveFile,
    RemoveFolder,
    RenameTo(&'a Path),
    /// Makes the path a symbolic link with this text.
    MakeSymbolicLink(&'a Path),
    /// Makes the path another name of this file.
    MakeHardLink(&'a Path),
    SetMode(Mode),
    SetTimes(&'a Timestamps),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandardStream {
    Output,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone {
    /// In seconds east of Greenwich.
    pub offset: i32,
    pub is_summer_time: bool,
    pub abbreviation: String,
}

impl Zone {
    pub fn utc() -> Zone {
        Zone { offset: 0, is_summer_time: false, abbreviation: "UTC".into() }
    }
}
