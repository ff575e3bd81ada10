//! `FileInputStream`, `FileOutputStream` and `RandomAccessFile`.

use std::io::{self, IoSliceMut};
use std::os::fd::BorrowedFd;
use std::sync::Arc;

use dalvik_core::{Handle, Scope, Throws, without_write_signals};
use dalvik_known::{self as known, Known};
use rustix::fs::{FileType, Mode, OFlags, SeekFrom};
use rustix::io::Errno;
use smallvec::SmallVec;

use crate::glue::{native, natives};
use crate::os::descriptor::{Descriptor, Fd, Kind};
use crate::os::failure::{self, IoException};
use crate::os::{array_range, path};

/// An array can move while a thread waits, so bytes go through a buffer of at most this size.
const LARGEST_BUFFER: usize = 256 << 10;

type Buffer = SmallVec<[u8; 1024]>;

fn descriptor(cx: &Scope<'_>, stream: Handle<'_>) -> io::Result<Arc<Descriptor>> {
    Fd::of_owner(cx, stream).get(cx).map_err(|_| io::Error::other("Stream Closed"))
}

fn call<T>(
    cx: &mut Scope<'_>,
    stream: Handle<'_>,
    call: impl FnOnce(BorrowedFd<'_>) -> Result<T, Errno>,
) -> Result<T, IoException> {
    let descriptor = descriptor(cx, stream)?;
    Ok(cx.blocking(|| call(descriptor.fd()?))?)
}

fn open(cx: &mut Scope<'_>, stream: Handle<'_>, name: &str, flags: OFlags) -> Throws<()> {
    let holder = cx.object_field(stream, known::file_holder::FD).ok_or_else(|| cx.throw_null_pointer())?;
    let opened = path::open(cx, name.as_bytes(), flags, Mode::from_raw_mode(0o666)).and_then(|file| {
        let is_folder = path::file_type(&rustix::fs::fstat(&file)?) == FileType::Directory;
        if is_folder { Err(Errno::ISDIR.into()) } else { Ok(Fd::adopt(cx, file)?) }
    });
    let file = opened.map_err(|error| {
        failure::throw(
            cx,
            Known::FileNotFoundException,
            format_args!("{name} ({})", failure::describe(&error)),
        )
    })?;
    file.store_in(cx, holder);
    cx.get(holder).set(known::file_descriptor::APPEND, flags.contains(OFlags::APPEND));
    Ok(())
}

#[native("java.io.FileInputStream", name = "open0")]
fn open_input<'s>(cx: &mut Scope<'s>, this: Handle<'s>, name: String) -> Throws<()> {
    open(cx, this, &name, OFlags::RDONLY)
}

#[native("java.io.FileOutputStream", name = "open0")]
fn open_output<'s>(cx: &mut Scope<'s>, this: Handle<'s>, name: String, append: bool) -> Throws<()> {
    open(
        cx,
        this,
        &name,
        OFlags::WRONLY | OFlags::CREATE | if append { OFlags::APPEND } else { OFlags::TRUNC },
    )
}

#[native("java.io.RandomAccessFile", name = "open0")]
fn open_random<'s>(cx: &mut Scope<'s>, this: Handle<'s>, name: String, mode: i32) -> Throws<()> {
    let meanings = [(2, OFlags::RDWR | OFlags::CREATE), (4, OFlags::SYNC), (8, OFlags::DSYNC)];
    open(
        cx,
        this,
        &name,
        meanings.into_iter().filter(|(bit, _)| mode & bit != 0).map(|(_, flags)| flags).collect(),
    )
}

#[native("java.io.FileInputStream", name = "read0")]
fn read_byte<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Result<i32, IoException> {
    let mut byte = [0];
    let count = descriptor(cx, this)?.read(cx, &mut [IoSliceMut::new(&mut byte)])?;
    Ok(if count == 0 { -1 } else { byte[0].into() })
}

#[native("java.io.FileInputStream")]
fn read_bytes<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    array: Handle<'s>,
    offset: i32,
    length: i32,
) -> Result<i32, IoException> {
    let range = array_range(cx, array, offset, length)?;
    if range.is_empty() {
        return Ok(0);
    }
    let descriptor = descriptor(cx, this)?;
    let mut buffer = Buffer::from_elem(0, range.len().min(LARGEST_BUFFER));
    let mut total = 0;
    loop {
        let wanted = buffer.len().min(range.len() - total);
        let count = descriptor.read(cx, &mut [IoSliceMut::new(&mut buffer[..wanted])])?;
        cx.get(array).set_elements(range.start + total, &buffer[..count]);
        total += count;
        // Programs count on one read of a file filling their array.
        if count < wanted || total == range.len() || descriptor.kind() != Kind::Storage {
            return Ok(if total == 0 { -1 } else { total as i32 });
        }
    }
}

#[native("java.io.FileOutputStream", name = "write")]
fn write_byte<'s>(cx: &mut Scope<'s>, this: Handle<'s>, byte: i32, _append: bool) -> Result<(), IoException> {
    Ok(descriptor(cx, this)?.write_all(cx, &[byte as u8])?)
}

#[native("java.io.FileOutputStream")]
fn write_bytes<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    array: Handle<'s>,
    offset: i32,
    length: i32,
    _append: bool,
) -> Result<(), IoException> {
    let range = array_range(cx, array, offset, length)?;
    for start in range.clone().step_by(LARGEST_BUFFER) {
        // SAFETY: the slice is copied at once.
        let buffer = Buffer::from_slice(
            &unsafe { cx.get(array).elements() }[start..range.end.min(start + LARGEST_BUFFER)],
        );
        descriptor(cx, this)?.write_all(cx, &buffer)?;
    }
    Ok(())
}

#[native("java.io.FileInputStream", name = "length0")]
fn length<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Result<i64, IoException> {
    match descriptor(cx, this)?.kind() {
        Kind::Storage => call(cx, this, crate::os::channels::file_size),
        _ => Ok(0),
    }
}

/// `readAllBytes` asks for this and the length, whatever the stream is.
#[native("java.io.FileInputStream", name = "position0")]
fn position<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Result<i64, IoException> {
    match descriptor(cx, this)?.kind() {
        Kind::Storage => random_position(cx, this),
        _ => Ok(0),
    }
}

#[native("java.io.FileInputStream")]
fn skip0<'s>(cx: &mut Scope<'s>, this: Handle<'s>, count: i64) -> Result<i64, IoException> {
    call(cx, this, |file| rustix::fs::seek(file, SeekFrom::Current(count)).map(|_| count))
}

#[native("java.io.FileInputStream")]
fn available0<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Result<i32, IoException> {
    let descriptor = descriptor(cx, this)?;
    let count = match descriptor.kind() {
        Kind::Storage => length(cx, this)? - position(cx, this)?,
        _ => descriptor.fd().and_then(rustix::io::ioctl_fionread).unwrap_or(0) as i64,
    };
    Ok(count.clamp(0, i32::MAX.into()) as i32)
}

#[native("java.io.RandomAccessFile", name = "read0")]
fn random_read_byte<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Result<i32, IoException> {
    read_byte(cx, this)
}

#[native("java.io.RandomAccessFile", name = "readBytes")]
fn random_read<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    array: Handle<'s>,
    offset: i32,
    length: i32,
) -> Result<i32, IoException> {
    read_bytes(cx, this, array, offset, length)
}

#[native("java.io.RandomAccessFile", name = "write0")]
fn random_write_byte<'s>(cx: &mut Scope<'s>, this: Handle<'s>, byte: i32) -> Result<(), IoException> {
    write_byte(cx, this, byte, false)
}

#[native("java.io.RandomAccessFile", name = "writeBytes")]
fn random_write<'s>(
    cx: &mut Scope<'s>,
    this: Handle<'s>,
    array: Handle<'s>,
    offset: i32,
    length: i32,
) -> Result<(), IoException> {
    write_bytes(cx, this, array, offset, length, false)
}

#[native("java.io.RandomAccessFile", name = "getFilePointer")]
fn random_position<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Result<i64, IoException> {
    call(cx, this, |file| rustix::fs::tell(file).map(u64::cast_signed))
}

#[native("java.io.RandomAccessFile")]
fn seek0<'s>(cx: &mut Scope<'s>, this: Handle<'s>, position: i64) -> Result<(), IoException> {
    call(cx, this, |file| rustix::fs::seek(file, SeekFrom::Start(position as u64)).map(drop))
}

#[native("java.io.RandomAccessFile", name = "length")]
fn random_length<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Result<i64, IoException> {
    length(cx, this)
}

#[native("java.io.RandomAccessFile")]
fn set_length<'s>(cx: &mut Scope<'s>, this: Handle<'s>, length: i64) -> Result<(), IoException> {
    call(cx, this, |file| {
        without_write_signals(|| rustix::fs::ftruncate(file, length as u64))?;
        rustix::fs::seek(file, SeekFrom::Start(rustix::fs::tell(file)?.min(length as u64))).map(drop)
    })
}

natives![
    open_input,
    open_output,
    open_random,
    read_byte,
    read_bytes,
    write_byte,
    write_bytes,
    length,
    position,
    skip0,
    available0,
    random_read_byte,
    random_read,
    random_write_byte,
    random_write,
    random_position,
    seek0,
    random_length,
    set_length,
];
