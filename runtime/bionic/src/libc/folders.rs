//! `<dirent.h>` and `<libgen.h>`. A `DIR` is a descriptor, and room for one entry.

use rustix::fs::{FileType, SeekFrom};
use rustix::io::Errno;

use super::search;
use crate::failure::{Outcome, require};
use crate::guest::Guest;
use crate::imports::{Pointer, Table, Text};
use crate::kernel::description::flag;
use crate::kernel::paths::{self, MAX_PATH, WORKING_FOLDER};
use crate::kernel::{descriptors, files, status};
use crate::thread::block;

const ENTRY: u64 = 8;
const ENTRY_SIZE: u64 = 280;
const ENTRY_POSITION: u64 = 8;
const ENTRY_NAME: u64 = 19;

pub fn register(t: &mut Table) {
    t.add("opendir", opendir);
    t.add("fdopendir", fdopendir);
    t.add("closedir", closedir);
    t.add("dirfd", |g: &mut Guest, folder: u64| Ok(g.memory.read::<i32>(folder)?));
    t.add("readdir readdir64", |g: &mut Guest, folder: u64| {
        read_entry(g, folder, folder.wrapping_add(ENTRY)).map(Pointer)
    });
    t.add_with_status("readdir_r readdir64_r", |g: &mut Guest, folder: u64, entry: u64, result: u64| {
        Ok(g.memory.write(result, read_entry(g, folder, entry)?)?)
    });
    t.add("rewinddir", |g: &mut Guest, folder: u64| seekdir(g, folder, 0));
    t.add("seekdir", seekdir);
    t.add("telldir", |g: &mut Guest, folder: u64| Ok(g.at(folder).get::<i64>(ENTRY + ENTRY_POSITION)?));
    t.add("scandir scandir64", scandir);
    t.add("alphasort alphasort64", |g: &mut Guest, left: u64, right: u64| {
        let name = |entry: u64| g.string(g.memory.read::<u64>(entry)?.wrapping_add(ENTRY_NAME));
        Ok(name(left)?.cmp(&name(right)?) as i32)
    });

    t.add("basename", |g: &mut Guest, path: Text| put_part(g, block::BASE_NAME, &split(g, path)?.1));
    t.add("dirname", |g: &mut Guest, path: Text| put_part(g, block::FOLDER_NAME, &split(g, path)?.0));
    t.add("__gnu_basename", |g: &mut Guest, Text(path): Text| {
        Ok(Text(memchr::memrchr(b'/', &g.string(path)?).map_or(path, |slash| path + slash as u64 + 1)))
    });
}

fn opendir(g: &mut Guest, path: Text) -> Outcome<Pointer> {
    let number = paths::openat(g, WORKING_FOLDER, path, flag::DIRECTORY | flag::CLOSE_ON_EXEC, 0)?;
    fdopendir(g, number).inspect_err(|_| _ = descriptors::close(g, number))
}

fn fdopendir(g: &mut Guest, number: i32) -> Outcome<Pointer> {
    require(status::of(&*g.description(number)?)?.kind() == FileType::Directory, Errno::NOTDIR)?;
    let folder = g.allocate(ENTRY + ENTRY_SIZE)?;
    g.at(folder).set_all(0, &[number as u64, 0, 0])?;
    Ok(Pointer(folder))
}

fn closedir(g: &mut Guest, folder: u64) -> Outcome {
    require(folder != 0, Errno::INVAL)?;
    let number = g.memory.read(folder)?;
    g.free(folder)?;
    descriptors::close(g, number)
}

/// Returns `entry`, or null at the end.
fn read_entry(g: &Guest, folder: u64, entry: u64) -> Outcome<u64> {
    let Some((found, position)) = g.description(g.memory.read(folder)?)?.next_entry(g, |_| true)? else {
        return Ok(0);
    };
    g.at(folder).set(ENTRY + ENTRY_POSITION, position)?;
    files::write_entry(g, entry, &found, position).map(|()| entry)
}

fn seekdir(g: &mut Guest, folder: u64, position: u64) -> Outcome {
    g.description(g.memory.read(folder)?)?.seek(SeekFrom::Start(position))?;
    Ok(g.at(folder).set(ENTRY + ENTRY_POSITION, position)?)
}

fn scandir(g: &mut Guest, path: Text, out: u64, filter: u64, order: u64) -> Outcome<i32> {
    let (Pointer(folder), mut entries) = (opendir(g, path)?, Vec::new());
    let mut gather = || loop {
        let entry = g.allocate(ENTRY_SIZE)?;
        if read_entry(g, folder, entry)? == 0 {
            return g.free(entry);
        }
        if filter == 0 || g.call(filter, &[entry])? as i32 != 0 {
            entries.push(entry)
        } else {
            g.free(entry)?
        }
    };
    gather().and(closedir(g, folder))?;
    let list = g.allocate(8 * entries.len() as u64)?;
    g.at(list).set_all(0, &entries)?;
    if order != 0 {
        search::qsort_r(g, list, entries.len() as u64, 8, order, 0)?;
    }
    g.memory.write(out, list)?;
    Ok(entries.len() as i32)
}

/// A path's folder and its last part, as POSIX has them.
fn split(g: &Guest, Text(path): Text) -> Outcome<(Vec<u8>, Vec<u8>)> {
    /// With no slashes at its end, unless it is the root.
    fn trimmed(path: &[u8]) -> &[u8] {
        &path[..path.iter().rposition(|&byte| byte != b'/').map_or(path.len().min(1), |last| last + 1)]
    }
    let path = if path == 0 { Vec::new() } else { g.string(path)? };
    let (folder, name): (&[u8], &[u8]) = match trimmed(&path) {
        b"" => (b".", b"."),
        b"/" => (b"/", b"/"),
        path => {
            memchr::memrchr(b'/', path).map_or((b".", path), |at| (trimmed(&path[..=at]), &path[at + 1..]))
        }
    };
    Ok((folder.to_vec(), name.to_vec()))
}

fn put_part(g: &Guest, buffer: u64, part: &[u8]) -> Outcome<Text> {
    require((part.len() as u64) < MAX_PATH, Errno::NAMETOOLONG)?;
    g.put_string(g.own(buffer), part).map(Text)
}
