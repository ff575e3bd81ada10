//! Listing folders.

use dalvik_core::Scope;
use parking_lot::Mutex;
use rustix::fs::{Dir, Mode, OFlags};

use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::UnixException;
use crate::os::handles::Handles;
use crate::os::path;
use crate::os::raw::memory::Address;

struct Listing {
    entries: Mutex<Dir>,
    /// The library goes on using this, and expects it to close with the listing.
    folder: Fd,
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn opendir0<'s>(cx: &mut Scope<'s>, name: Address<'s>) -> Result<i64, UnixException> {
    let folder = path::open(cx, name.text(), OFlags::RDONLY | OFlags::DIRECTORY, Mode::empty())?;
    Ok(Handles::<Listing>::of(cx)
        .insert(Listing { entries: Dir::new(folder)?.into(), folder: Fd(-1) })
        .into())
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn fdopendir<'s>(cx: &mut Scope<'s>, folder: i32) -> Result<i64, UnixException> {
    let entries = Fd(folder).call(cx, |folder| {
        if path::file_type(&rustix::fs::fstat(folder)?).is_dir() {
            Dir::read_from(folder)
        } else {
            Err(rustix::io::Errno::NOTDIR)
        }
    })?;
    Ok(Handles::<Listing>::of(cx).insert(Listing { entries: entries.into(), folder: Fd(folder) }).into())
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn readdir<'s>(cx: &mut Scope<'s>, listing: i64) -> Result<Option<Vec<u8>>, UnixException> {
    let listing = Handles::<Listing>::of(cx).get(listing)?;
    let entry = cx.blocking(|| listing.entries.lock().read()).transpose()?;
    Ok(entry.map(|entry| entry.file_name().to_bytes().to_vec()))
}

#[native("sun.nio.fs.UnixNativeDispatcher")]
fn closedir<'s>(cx: &mut Scope<'s>, listing: i64) -> Result<(), UnixException> {
    Ok(Handles::<Listing>::of(cx).remove(listing)?.folder.close(cx)?)
}

natives![opendir0, fdopendir, readdir, closedir];
