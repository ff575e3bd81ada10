//! Files mapped into memory.

use dalvik_core::{Handle, Scope};
use dalvik_known::Known;
use rustix::io::Errno;
use rustix::mm::{Advice, MapFlags, ProtFlags};

use crate::glue::{native, natives};
use crate::os::descriptor::Fd;
use crate::os::failure::IoException;
use crate::os::raw::memory::{Address, Mappings};

/// Returns what the offset of a mapping must be a multiple of.
#[native("sun.nio.ch.FileChannelImpl", name = "initIDs")]
fn granularity() -> i64 {
    rustix::param::page_size() as i64
}

#[native("sun.nio.ch.FileChannelImpl")]
fn map0<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    mode: i32,
    offset: i64,
    length: i64,
    is_sync: bool,
) -> Result<i64, IoException> {
    const READ_ONLY: i32 = 0;
    const PRIVATE: i32 = 2;
    let access = if mode == READ_ONLY { ProtFlags::READ } else { ProtFlags::READ | ProtFlags::WRITE };
    let flags = match mode {
        PRIVATE => MapFlags::PRIVATE,
        _ if is_sync => MapFlags::SHARED_VALIDATE | MapFlags::SYNC,
        _ => MapFlags::SHARED,
    };
    let (runtime, part) = (cx.runtime(), offset as u64..offset as u64 + length as u64);
    let mappings = runtime.extension::<Mappings>();
    match Fd::of_owner(cx, this).call(cx, |file| mappings.map(runtime, file, part.clone(), access, flags)) {
        // The library then collects, which may unmap other files, and tries again.
        Err(Errno::NOMEM) => Err(cx.throw_new(Known::OutOfMemoryError, "Map failed").into()),
        mapped => Ok(mapped? as i64),
    }
}

#[native("sun.nio.ch.FileChannelImpl")]
fn unmap0<'s>(cx: &mut Scope<'s>, address: Address<'s>, _length: i64) -> i32 {
    if cx.runtime().extension::<Mappings>().unmap(address) { 0 } else { -1 }
}

#[native("java.nio.MappedMemoryUtils")]
fn is_loaded0<'s>(address: Address<'s>, length: i64, _pages: i64) -> Result<bool, IoException> {
    Ok(address.is_resident(length as usize)?)
}

#[native("java.nio.MappedMemoryUtils")]
fn load0<'s>(cx: &mut Scope<'s>, address: Address<'s>, length: i64) -> Result<(), IoException> {
    Ok(cx.blocking(|| address.advise(length as usize, Advice::WillNeed))?)
}

#[native("java.nio.MappedMemoryUtils")]
fn unload0<'s>(cx: &mut Scope<'s>, address: Address<'s>, length: i64) -> Result<(), IoException> {
    Ok(cx.blocking(|| address.advise(length as usize, Advice::LinuxDontNeed))?)
}

#[native("java.nio.MappedMemoryUtils")]
fn force0<'s>(cx: &mut Scope<'s>, _file: Fd, address: Address<'s>, length: i64) -> Result<(), IoException> {
    Ok(cx.blocking(|| address.write_back(length as usize))?)
}

natives![granularity, map0, unmap0, is_loaded0, load0, unload0, force0];
