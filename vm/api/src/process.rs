//! What belongs to no one VM.

use std::path::{Path, PathBuf};

use super::{Error, Result};

/// The status of the [`Error::Exit`](super::Error::Exit) with which a VM ends after a fault of its own.
pub const BROKEN_STATUS: i32 = dalvik_core::BROKEN_STATUS;

/// The release of OpenJDK whose class library is built in.
pub fn library_version() -> &'static str {
    dalvik_classlib::jdk_version()
}

/// The names of the JDK's modules that the class library is made of.
pub fn library_modules() -> impl Iterator<Item = &'static str> {
    dalvik_classlib::modules()
}

/// Makes or mends the folder that is `java.home` with this [launcher](super::Config::launcher), and returns its path.
pub fn make_java_home(launcher: impl AsRef<Path>) -> Result<PathBuf> {
    dalvik_natives::make_java_home(launcher.as_ref()).map_err(|cause| Error::System(cause.to_string()))
}

/// Makes the folder below which apps have their private files unless [one is named](super::Config::app_storage), and returns
/// its path. A host that confines its process needs to know it.
pub fn make_storage_parent() -> Result<PathBuf> {
    dalvik_natives::make_storage_parent().map_err(|cause| Error::System(cause.to_string()))
}

/// The folder in which the `dalvik-run` command keeps what it can make again. It may not exist yet.
pub fn user_cache_folder() -> Option<PathBuf> {
    dalvik_natives::user_cache_folder()
}

/// The title and text of each licence and notice that comes with the class library.
pub fn licenses() -> impl Iterator<Item = (&'static str, &'static str)> {
    dalvik_classlib::notices()
}

/// Makes `SIGPIPE` and `SIGXFSZ` harmless to the whole process, for good. Without this, a VM blocks them around
/// each write, which takes two more system calls.
pub fn disarm_write_signals() {
    dalvik_core::disarm_write_signals();
}
