//! All the `unsafe` that the operating system's natives need, behind safe functions.

pub mod memory;
pub mod network;
pub mod system;

use rustix::io::Errno;

/// The result of a C function that returns -1 and sets `errno` when it fails.
fn check(result: libc::c_int) -> Result<libc::c_int, Errno> {
    if result == -1 { Err(super::failure::errno(&std::io::Error::last_os_error())) } else { Ok(result) }
}
