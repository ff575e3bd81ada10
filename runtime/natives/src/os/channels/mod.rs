//! `sun.nio.ch`, but for sockets: file channels, pipes and selectors.

mod dispatcher;
mod mapped;
mod selector;
mod utilities;

use std::io;

pub use dispatcher::file_size;
use rustix::io::Errno;

use super::failure::errno;
use crate::glue::natives;

natives![mod dispatcher, utilities, selector, mapped];

/// What the library's `IOStatus` calls the results that are not counts.
pub const END_OF_FILE: i32 = -1;
pub const UNAVAILABLE: i32 = -2;
pub const INTERRUPTED: i32 = -3;
pub const UNSUPPORTED_CASE: i32 = -6;

/// A count, or the status for a call that would have had to wait or was woken.
pub fn status(result: io::Result<usize>) -> io::Result<i64> {
    match result {
        Ok(count) => Ok(count as i64),
        Err(error) if errno(&error) == Errno::AGAIN => Ok(UNAVAILABLE.into()),
        Err(error) if errno(&error) == Errno::INTR => Ok(INTERRUPTED.into()),
        Err(error) => Err(error),
    }
}

/// As [`status`], where reading nothing means the end.
pub fn read_status(result: io::Result<usize>) -> io::Result<i64> {
    status(result).map(|count| if count == 0 { END_OF_FILE.into() } else { count })
}
