//! Reading and writing by descriptor.

use dalvik_arm64::Access;
use rustix::fs::SeekFrom;
use rustix::io::Errno;

use super::description::{Description, FolderEntry, MemoryFile, Object, flag};
use super::{paths, status};
use crate::failure::{Outcome, attempt, fail, require};
use crate::guest::Guest;
use crate::imports::{Bytes, Table, Text, WrittenBytes};

/// The most that is moved at a time, since it passes through the host's memory.
const CHUNK: u64 = 256 << 10;
const MAX_VECTORS: u32 = 1024;

pub fn register(t: &mut Table) {
    t.add_call(63, "read", read);
    t.add_call(64, "write", write);
    t.add_call(67, "pread pread64", pread);
    t.add_call(68, "pwrite pwrite64", pwrite);
    t.add_call(65, "readv", |g: &mut Guest, number: i32, vectors: u64, count: u32| {
        for_vectors(g, vectors, count, |g, address, length, _| read(g, number, WrittenBytes(address), length))
    });
    t.add_call(66, "writev", |g: &mut Guest, number: i32, vectors: u64, count: u32| {
        for_vectors(g, vectors, count, |g, address, length, _| write(g, number, Bytes(address), length))
    });
    t.add_call(69, "preadv preadv64", |g: &mut Guest, number: i32, vectors: u64, count: u32, offset: i64| {
        for_vectors(g, vectors, count, |g, address, length, done| {
            pread(g, number, WrittenBytes(address), length, offset.wrapping_add_unsigned(done))
        })
    });
    t.add_call(
        70,
        "pwritev pwritev64",
        |g: &mut Guest, number: i32, vectors: u64, count: u32, offset: i64| {
            for_vectors(g, vectors, count, |g, address, length, done| {
                pwrite(g, number, Bytes(address), length, offset.wrapping_add_unsigned(done))
            })
        },
    );
    t.add_call(71, "sendfile sendfile64", sendfile);
    t.add_call(62, "lseek lseek64", lseek);
    t.add_call(46, "ftruncate ftruncate64", |g: &mut Guest, number: i32, size: u64| {
        g.description(number)?.truncate(size)
    });
    t.add_with_status("posix_fallocate posix_fallocate64", extend);
    t.add_call(
        47,
        "fallocate fallocate64",
        |g: &mut Guest, number: i32, mode: i32, offset: i64, length: i64| {
            require(mode == 0, Errno::OPNOTSUPP)?;
            extend(g, number, offset, length)
        },
    );
    t.add_with_status("posix_fadvise posix_fadvise64", |g: &mut Guest, number: i32| {
        g.description(number).map(drop)
    });
    t.add_call(82, "fsync", fsync);
    t.add_call(83, "fdatasync", fsync);
    t.add_call(81, "sync", |g: &mut Guest| {
        g.process.kernel.shared_mappings.write_all_back(g.memory);
        Ok(())
    });
    t.add_bare_call(61, "getdents64", getdents64);
    t.add_call(279, "memfd_create", |g: &mut Guest, Text(name): Text, _: u32| {
        require(g.memory.string_length(name, 250)? < 250, Errno::INVAL)?;
        let path = format!("/memfd:{} (deleted)", g.text(name)?);
        g.add_descriptor(Description::new(
            path,
            flag::READ_WRITE,
            MemoryFile::open(&g.process.space, Vec::new())?,
        ))
    });
}

/// Calls `step` with how much is done and how much to do next, until it does less. An error after some progress is
/// left for the next call to meet.
fn in_chunks(
    g: &mut Guest,
    length: u64,
    mut step: impl FnMut(&mut Guest, u64, u64) -> Outcome<u64>,
) -> Outcome<u64> {
    let mut done = 0;
    loop {
        let wanted = (length - done).min(CHUNK);
        let count = match attempt(step(g, done, wanted))? {
            Err(_) if done > 0 => 0,
            result => result?,
        };
        done += count;
        if count < wanted || done == length {
            return Ok(done);
        }
        g.check_stop()?;
    }
}

fn fill_guest(
    g: &mut Guest,
    address: u64,
    length: u64,
    mut source: impl FnMut(&mut Guest, &mut [u8], u64) -> Outcome<usize>,
) -> Outcome<u64> {
    let mut buffer = vec![0; length.min(CHUNK) as usize];
    in_chunks(g, length, |g, done, wanted| {
        g.memory.check(address + done, wanted.min(1), Access::Write).map_err(|_| Errno::FAULT)?;
        let count = source(g, &mut buffer[..wanted as usize], done)?;
        g.memory.write_bytes(address + done, &buffer[..count]).map_err(|_| Errno::FAULT)?;
        Ok(count as u64)
    })
}

fn drain_guest(
    g: &mut Guest,
    address: u64,
    length: u64,
    mut sink: impl FnMut(&mut Guest, &[u8], u64) -> Outcome<usize>,
) -> Outcome<u64> {
    in_chunks(g, length, |g, done, wanted| {
        let bytes = g.bytes(address + done, wanted).map_err(|_| Errno::FAULT)?;
        Ok(sink(g, &bytes, done)? as u64)
    })
}

pub fn read(g: &mut Guest, number: i32, WrittenBytes(address): WrittenBytes, length: u64) -> Outcome<u64> {
    let description = g.description(number)?;
    fill_guest(g, address, length, |g, buffer, _| description.read(g, buffer))
}

pub fn write(g: &mut Guest, number: i32, Bytes(address): Bytes<2>, length: u64) -> Outcome<u64> {
    let description = g.description(number)?;
    drain_guest(g, address, length, |g, bytes, _| description.write(g, bytes))
}

pub fn pread(
    g: &mut Guest,
    number: i32,
    WrittenBytes(address): WrittenBytes,
    length: u64,
    offset: i64,
) -> Outcome<u64> {
    let description = g.description(number)?;
    require(offset >= 0, Errno::INVAL)?;
    copy_to_guest(g, &description, offset as u64, address, length)
}

pub fn copy_to_guest(
    g: &mut Guest,
    description: &Description,
    offset: u64,
    address: u64,
    length: u64,
) -> Outcome<u64> {
    g.process.kernel.shared_mappings.before_read(g.memory, description);
    fill_guest(g, address, length, |_, buffer, done| description.read_at(buffer, offset + done))
}

pub fn pwrite(
    g: &mut Guest,
    number: i32,
    Bytes(address): Bytes<2>,
    length: u64,
    offset: i64,
) -> Outcome<u64> {
    let description = g.description(number)?;
    require(offset >= 0, Errno::INVAL)?;
    drain_guest(g, address, length, |g, bytes, done| {
        let start = offset as u64 + done;
        let count = description.write_at(bytes, start)?;
        g.process.kernel.shared_mappings.after_write(g.memory, &description, || Some(start), &bytes[..count]);
        Ok(count)
    })
}

fn for_vectors(
    g: &mut Guest,
    vectors: u64,
    count: u32,
    mut transfer: impl FnMut(&mut Guest, u64, u64, u64) -> Outcome<u64>,
) -> Outcome<u64> {
    require(count <= MAX_VECTORS, Errno::INVAL)?;
    let (vectors, mut done) = (g.at(vectors), 0);
    for index in 0..u64::from(count) {
        let length = vectors.get(16 * index + 8)?;
        let moved = match attempt(transfer(g, vectors.get(16 * index)?, length, done))? {
            Err(_) if done > 0 => break,
            result => result?,
        };
        done += moved;
        if moved < length {
            break;
        }
    }
    Ok(done)
}

fn sendfile(g: &mut Guest, to: i32, from: i32, offset: u64, length: u64) -> Outcome<u64> {
    let (to, from) = (g.description(to)?, g.description(from)?);
    let start = if offset == 0 { from.seek(SeekFrom::Current(0))? } else { g.memory.read(offset)? };
    let mut buffer = vec![0; length.min(CHUNK) as usize];
    let read = from.read_at(&mut buffer, start)?;
    let count = to.write(g, &buffer[..read])? as u64;
    let end = start.wrapping_add(count);
    if offset == 0 {
        from.seek(SeekFrom::Start(end)).map(drop)?
    } else {
        g.memory.write(offset, end)?
    }
    Ok(count)
}

pub fn seek_target(offset: i64, whence: i32) -> Outcome<SeekFrom> {
    match whence {
        0 if offset >= 0 => Ok(SeekFrom::Start(offset as u64)),
        1 => Ok(SeekFrom::Current(offset)),
        2 => Ok(SeekFrom::End(offset)),
        _ => fail(Errno::INVAL),
    }
}

pub fn lseek(g: &mut Guest, number: i32, offset: i64, whence: i32) -> Outcome<i64> {
    Ok(g.description(number)?.seek(seek_target(offset, whence)?)? as i64)
}

fn extend(g: &mut Guest, number: i32, offset: i64, length: i64) -> Outcome {
    let description = g.description(number)?;
    let end = offset.checked_add(length).filter(|_| offset >= 0 && length > 0).ok_or(Errno::INVAL)? as u64;
    if status::of(&description)?.size < end { description.truncate(end) } else { Ok(()) }
}

fn fsync(g: &mut Guest, number: i32) -> Outcome {
    let description = g.description(number)?;
    g.process.kernel.shared_mappings.before_read(g.memory, &description);
    match &description.object {
        Object::Host(file) => Ok(rustix::fs::fsync(file)?),
        Object::Memory(..) => Ok(()),
        _ => fail(Errno::INVAL),
    }
}

/// The size of an entry's `struct dirent`.
fn entry_size(entry: &FolderEntry) -> u64 {
    (20 + entry.name.len() as u64).next_multiple_of(8)
}

pub fn write_entry(g: &Guest, address: u64, entry: &FolderEntry, position: u64) -> Outcome {
    let record = g.at(address);
    record.set_all(0, &[entry.inode, position])?;
    record.set(16, entry_size(entry) as u16)?;
    record.set(18, (entry.kind.as_raw_mode() >> 12) as u8)?;
    g.put_string(record.field(19), &entry.name).map(drop)
}

fn getdents64(g: &mut Guest, number: i32, address: u64, room: u32) -> Outcome<u64> {
    let (description, mut used) = (g.description(number)?, 0);
    while let Some((entry, position)) =
        description.next_entry(g, |entry| used + entry_size(entry) <= room.into())?
    {
        write_entry(g, address + used, &entry, position)?;
        used += entry_size(&entry);
    }
    Ok(used)
}

pub fn read_whole(g: &mut Guest, path: &[u8]) -> Outcome<Vec<u8>> {
    let path = paths::absolute(g, paths::WORKING_FOLDER, path)?;
    let description = paths::open_description(g, path, flag::READ_ONLY, 0)?;
    read_from(g, &description, 0)
}

pub fn read_descriptor_from(g: &mut Guest, number: i32, offset: u64) -> Outcome<Vec<u8>> {
    let description = g.description(number)?;
    read_from(g, &description, offset)
}

fn read_from(g: &mut Guest, description: &Description, offset: u64) -> Outcome<Vec<u8>> {
    g.process.kernel.shared_mappings.before_read(g.memory, description);
    let length = status::of(description)?.size.saturating_sub(offset);
    let _charge = g.process.space.charge(length)?;
    let mut bytes = vec![0; length as usize];
    let count = in_chunks(g, length, |_, done, wanted| {
        Ok(description.read_at(&mut bytes[done as usize..][..wanted as usize], offset + done)? as u64)
    })?;
    bytes.truncate(count as usize);
    Ok(bytes)
}
