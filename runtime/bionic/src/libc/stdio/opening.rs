//! Opening and closing streams, and making temporary files.

use rustix::fs::SeekFrom;
use rustix::io::Errno;

use super::backing::{Backing, Buffer, Owner};
use super::{Buffering, FILE_SIZE, Stream, install, standard, with};
use crate::Change;
use crate::failure::{Outcome, attempt, fail, require};
use crate::guest::Guest;
use crate::imports::{Pointer, Table, Text, WrittenText};
use crate::kernel::description::{Description, MemoryFile, flag};
use crate::kernel::paths::{self, WORKING_FOLDER};
use crate::kernel::{descriptors, identity};

pub fn register(t: &mut Table) {
    t.add("fopen fopen64", |g: &mut Guest, path: Text, mode: Text| {
        let flags = parse_mode(g, mode)?;
        let number = open(g, path, flags)?;
        over_descriptor(g, number, flags)
    });
    t.add("fdopen", |g: &mut Guest, number: i32, mode: Text| {
        let (flags, description) = (parse_mode(g, mode)?, g.description(number)?);
        require(flags & flag::ACCESS == flag::WRITE_ONLY || description.is_readable(), Errno::INVAL)?;
        require(flags & flag::ACCESS == flag::READ_ONLY || description.is_writable(), Errno::INVAL)?;
        if flags & flag::APPEND != 0 {
            _ = attempt(description.seek(SeekFrom::End(0)))?;
        }
        new_file(g, Backing::Descriptor(number), flags, Buffering::Full)
    });
    t.add("freopen freopen64", freopen);
    t.add("fclose", fclose);
    t.add("fmemopen", fmemopen);
    t.add("open_memstream", |g: &mut Guest, address: u64, size: u64| {
        let mut buffer =
            Buffer { address: 0, capacity: 0, size: 0, position: 0, owner: Owner::Shared(address, size) };
        buffer.write(g, &[])?;
        new_file(g, Backing::Memory(buffer), flag::WRITE_ONLY, Buffering::None)
    });
    t.add("funopen funopen64", |g: &mut Guest, cookie: u64, read: u64, write: u64, seek: u64, close: u64| {
        let flags = match (read, write) {
            (0, 0) => return fail(Errno::INVAL),
            (_, 0) => flag::READ_ONLY,
            (0, _) => flag::WRITE_ONLY,
            _ => flag::READ_WRITE,
        };
        new_file(g, Backing::Functions { cookie, read, write, seek, close }, flags, Buffering::Full)
    });

    t.add("tmpfile tmpfile64", |g: &mut Guest| {
        let object = MemoryFile::open(&g.process.space, Vec::new())?;
        let number = g.add_descriptor(Description::new("/memfd:tmp (deleted)", flag::READ_WRITE, object))?;
        over_descriptor(g, number, flag::READ_WRITE)
    });
    t.add("mkstemp mkstemp64", |g: &mut Guest, pattern: WrittenText| mkostemps(g, pattern, 0, 0));
    t.add("mkstemps mkstemps64", |g: &mut Guest, pattern: WrittenText, suffix: u32| {
        mkostemps(g, pattern, suffix, 0)
    });
    t.add("mkostemp mkostemp64", |g: &mut Guest, pattern: WrittenText, flags: u32| {
        mkostemps(g, pattern, 0, flags)
    });
    t.add("mkostemps mkostemps64", mkostemps);
    t.add("mkdtemp", |g: &mut Guest, WrittenText(pattern): WrittenText| {
        with_new_name(g, pattern, 0, |g| {
            let path = paths::resolve(g, WORKING_FOLDER, Text(pattern))?;
            paths::change(g, &path, Change::MakeFolder(rustix::fs::Mode::RWXU)).map(|()| Pointer(pattern))
        })
    });
}

pub fn parse_mode(g: &Guest, Text(mode): Text) -> Outcome<u32> {
    let mode = g.string(mode)?;
    let flags = match mode.first() {
        Some(b'r') => flag::READ_ONLY,
        Some(b'w') => flag::WRITE_ONLY | flag::CREATE | flag::TRUNCATE,
        Some(b'a') => flag::WRITE_ONLY | flag::CREATE | flag::APPEND,
        _ => return fail(Errno::INVAL),
    };
    Ok(mode.iter().fold(flags, |flags, letter| match letter {
        b'+' => flags & !flag::ACCESS | flag::READ_WRITE,
        b'e' => flags | flag::CLOSE_ON_EXEC,
        b'x' => flags | flag::EXCLUSIVE,
        _ => flags,
    }))
}

pub fn open(g: &mut Guest, path: Text, flags: u32) -> Outcome<i32> {
    let number = paths::openat(g, WORKING_FOLDER, path, flags, 0o666)?;
    if flags & flag::APPEND != 0 {
        _ = attempt(g.description(number)?.seek(SeekFrom::End(0)))?;
    }
    Ok(number)
}

pub fn new_file(g: &Guest, backing: Backing, flags: u32, buffering: Buffering) -> Outcome<Pointer> {
    let (stream, file) = (Stream::new(g.process, backing, flags, buffering)?, g.allocate(FILE_SIZE)?);
    install(g.process, file, stream).map(|()| Pointer(file))
}

/// The descriptor is closed if that fails.
fn over_descriptor(g: &mut Guest, number: i32, flags: u32) -> Outcome<Pointer> {
    new_file(g, Backing::Descriptor(number), flags, Buffering::Full)
        .inspect_err(|_| _ = descriptors::close(g, number))
}

fn freopen(g: &mut Guest, path: Text, mode: Text, file: u64) -> Outcome<Pointer> {
    let flags = parse_mode(g, mode)?;
    with(g, file, |g, stream| {
        _ = attempt(stream.flush(g))?;
        let Backing::Descriptor(number) = stream.backing else { return fail(Errno::BADF) };
        let path = if path.0 == 0 { Text(g.constant(&format!("/proc/self/fd/{number}"))?) } else { path };
        let opened = open(g, path, flags)?;
        if opened != number {
            descriptors::dup3(g, opened, number, flags)?;
            descriptors::close(g, opened)?;
        }
        *stream = Stream::new(g.process, Backing::Descriptor(number), flags, stream.buffering)?;
        Ok(Pointer(file))
    })
}

pub fn fclose(g: &mut Guest, file: u64) -> Outcome {
    let closed = with(g, file, |g, stream| {
        let flushed = attempt(stream.flush(g))?;
        g.process.libc.streams.0.lock().remove(&crate::space::untagged(file));
        Ok(flushed.and(attempt(stream.backing.close(g))?))
    })?;
    if !(standard(0)..standard(3)).contains(&file) {
        g.free(file)?;
    }
    Ok(closed?)
}

fn fmemopen(g: &mut Guest, given: u64, capacity: u64, mode: Text) -> Outcome<Pointer> {
    let flags = parse_mode(g, mode)?;
    let (address, owner) = match given {
        0 => {
            (g.process.heap.allocate_zeroed(&mut g.thread.free_blocks.borrow_mut(), capacity)?, Owner::Stream)
        }
        _ => (given, Owner::Caller),
    };
    let position = if flags & flag::APPEND != 0 { g.memory.string_length(address, capacity)? } else { 0 };
    let size = if flags & flag::CREATE != 0 { position } else { capacity };
    let mut buffer = Buffer { address, capacity, size, position, owner };
    if flags & flag::TRUNCATE != 0 {
        buffer.write(g, &[])?;
    }
    new_file(g, Backing::Memory(buffer), flags, Buffering::None)
}

fn mkostemps(g: &mut Guest, WrittenText(pattern): WrittenText, suffix: u32, flags: u32) -> Outcome<i32> {
    let flags = flags & !flag::ACCESS | flag::READ_WRITE | flag::CREATE | flag::EXCLUSIVE;
    with_new_name(g, pattern, suffix, |g| paths::openat(g, WORKING_FOLDER, Text(pattern), flags, 0o600))
}

/// Replaces the six `X`s before a path's suffix, until `create` finds nothing there.
fn with_new_name<T>(
    g: &mut Guest,
    pattern: u64,
    suffix: u32,
    create: impl Fn(&mut Guest) -> Outcome<T>,
) -> Outcome<T> {
    const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    let path = g.string(pattern)?;
    let start =
        path.len().checked_sub(6 + suffix as usize).filter(|&start| path[start..].starts_with(b"XXXXXX"));
    let start = start.ok_or(Errno::INVAL)?;
    for _ in 0..100 {
        let mut noise = [0; 6];
        identity::fill_randomly(&mut noise)?;
        g.memory.write_bytes(
            pattern + start as u64,
            &noise.map(|byte| LETTERS[usize::from(byte) % LETTERS.len()]),
        )?;
        match attempt(create(g))? {
            Err(Errno::EXIST) => {}
            result => return Ok(result?),
        }
    }
    fail(Errno::EXIST)
}
