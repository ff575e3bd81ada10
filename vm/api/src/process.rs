//! What belongs to no one VM.

/// The status of the [`Error::Exit`](super::Error::Exit) with which a VM ends after a fault of its own.
pub const BROKEN_STATUS: i32 = dalvik_core::BROKEN_STATUS;

/// The release of OpenJDK whose class library is built in.
pub fn library_version() -> &'static str {
    dalvik_classlib::jdk_version()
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
