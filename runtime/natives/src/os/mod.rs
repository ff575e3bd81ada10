//! The natives that reach the operating system: files, sockets, processes and the like.
//!
//! Java never sees a real file descriptor, only a number in its VM's [`descriptor`] table. No call sleeps in
//! the kernel where it cannot be woken: each tries without waiting, and then [`wait`]s.

mod account;
mod channels;
pub(crate) mod descriptor;
pub(crate) mod failure;
mod fs;
mod grants;
pub(crate) mod handles;
mod io;
mod java_home;
mod net;
pub(crate) mod path;
mod process;
pub(crate) mod raw;
mod standard_streams;
mod time_zone;
mod wait;

use std::ops::Range;

use dalvik_core::{Handle, Scope, Throws};
use dalvik_known::Known;
pub(crate) use grants::{Entry, Target};
pub use grants::{GrantError, Grants, Storage, make_storage_parent};
pub(crate) use java_home::JavaHome;
pub use java_home::{make_java_home, user_cache_folder};
pub(crate) use path::read_file;
pub use standard_streams::{Input, Output, StandardStreams};

use crate::glue::natives;

natives![mod account, io, fs, channels, java_home, net, process, time_zone];

/// `length` elements of an array from `offset` on, or an `IndexOutOfBoundsException`.
pub(crate) fn array_range(
    cx: &mut Scope<'_>,
    array: Handle<'_>,
    offset: i32,
    length: i32,
) -> Throws<Range<usize>> {
    let available = cx.get(array).length();
    match (usize::try_from(offset), usize::try_from(length)) {
        (Ok(offset), Ok(length)) if offset + length <= available => Ok(offset..offset + length),
        _ => Err(cx.throw_new(
            Known::IndexOutOfBoundsException,
            format_args!("Range [{offset}, {offset} + {length}) out of bounds for length {available}"),
        )),
    }
}
