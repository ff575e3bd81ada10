//! Calls that take a path. Each becomes an absolute path, which goes to [`proc`] or else to the host.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rustix::fs::{FileType, Mode, OFlags, PROC_SUPER_MAGIC, Timespec, Timestamps, UTIME_NOW};
use rustix::io::Errno;

use super::description::{Description, MemoryFile, Object, flag};
use super::{proc, status};
use crate::Change;
use crate::failure::{Outcome, attempt, fail, require};
use crate::guest::Guest;
use crate::imports::{Table, Text, WrittenBytes, WrittenText};

pub const MAX_PATH: u64 = 4096;
const MAX_LINKS: usize = 40;

/// `AT_FDCWD`, and the flags of the calls that take it.
pub const WORKING_FOLDER: i32 = -100;
pub const NO_FOLLOW: u32 = 0x100;
const REMOVE_FOLDER: u32 = 0x200;
const EMPTY_PATH: u32 = 0x1000;

pub fn register(t: &mut Table) {
    const HERE: i32 = WORKING_FOLDER;
    t.add_call(56, "openat openat64 __openat_2", openat);
    t.add("open open64 __open_2", |g: &mut Guest, path: Text, flags: u32, mode: u32| {
        openat(g, HERE, path, flags, mode)
    });
    t.add("creat creat64", |g: &mut Guest, path: Text, mode: u32| {
        openat(g, HERE, path, flag::CREATE | flag::TRUNCATE | flag::WRITE_ONLY, mode)
    });
    t.add_call(45, "truncate truncate64", |g: &mut Guest, path: Text, size: u64| {
        let path = resolve(g, HERE, path)?;
        open_description(g, path, flag::WRITE_ONLY, 0)?.truncate(size)
    });
    t.add_call(78, "readlinkat", readlinkat);
    t.add("readlink", |g: &mut Guest, path: Text, out: WrittenBytes, room: u64| {
        readlinkat(g, HERE, path, out, room)
    });
    t.add("realpath", realpath);

    t.add_call(34, "mkdirat", mkdirat);
    t.add("mkdir", |g: &mut Guest, path: Text, mode: u32| mkdirat(g, HERE, path, mode));
    t.add_call(35, "unlinkat", unlinkat);
    t.add("unlink", |g: &mut Guest, path: Text| unlinkat(g, HERE, path, 0));
    t.add("rmdir", |g: &mut Guest, path: Text| unlinkat(g, HERE, path, REMOVE_FOLDER));
    t.add("remove", |g: &mut Guest, path: Text| match attempt(unlinkat(g, HERE, path, 0))? {
        Err(Errno::ISDIR) => unlinkat(g, HERE, path, REMOVE_FOLDER),
        result => Ok(result?),
    });
    t.add_call(38, "renameat", renameat);
    t.add_call(276, "renameat2", |g: &mut Guest, folder: i32, old: Text, to: i32, new: Text, flags: u32| {
        require(flags == 0, Errno::INVAL)?;
        renameat(g, folder, old, to, new)
    });
    t.add("rename", |g: &mut Guest, old: Text, new: Text| renameat(g, HERE, old, HERE, new));
    t.add_call(36, "symlinkat", symlinkat);
    t.add("symlink", |g: &mut Guest, text: Text, path: Text| symlinkat(g, text, HERE, path));
    t.add_call(37, "linkat", linkat);
    t.add("link", |g: &mut Guest, old: Text, new: Text| linkat(g, HERE, old, HERE, new));
    register_attributes(t);

    t.add_call(49, "chdir", |g: &mut Guest, path: Text| {
        let folder = look_at(g, HERE, path, 0)?;
        enter(g, &folder)
    });
    t.add_call(50, "fchdir", |g: &mut Guest, number: i32| enter(g, &*g.description(number)?));
    t.add("getcwd", getcwd);
    t.add_bare_call(17, "getcwd", |g: &mut Guest, out: WrittenText, room: u64| {
        require(out.0 != 0, Errno::FAULT)?;
        Ok(g.memory.string_length(getcwd(g, out, room)?.0, room)? + 1)
    });
    t.add_call(166, "umask __umask_chk", |g: &mut Guest, mask: u32| {
        Ok(g.process.kernel.umask.swap(mask & 0o777, Ordering::Relaxed))
    });
}

fn register_attributes(t: &mut Table) {
    const HERE: i32 = WORKING_FOLDER;
    let set_mode = |g: &mut Guest, folder: i32, path: Text, mode: u32| {
        change(g, &resolve(g, folder, path)?, Change::SetMode(Mode::from_raw_mode(mode & 0o777)))
    };
    t.add_call(53, "fchmodat", set_mode);
    t.add("chmod", move |g: &mut Guest, path: Text, mode: u32| set_mode(g, HERE, path, mode));
    t.add_call(52, "fchmod", |g: &mut Guest, number: i32, mode: u32| {
        change(g, &g.description(number)?.path, Change::SetMode(Mode::from_raw_mode(mode & 0o777)))
    });

    let keep_owner = |g: &Guest, ids: [u32; 2]| {
        require(ids.iter().all(|&id| id == u32::MAX || id == g.process.config.user_id), Errno::PERM)
    };
    t.add_call(54, "fchownat", move |g: &mut Guest, folder: i32, path: Text, user: u32, group: u32| {
        look_at(g, folder, path, 0).and(keep_owner(g, [user, group]))
    });
    t.add("chown lchown", move |g: &mut Guest, path: Text, user: u32, group: u32| {
        look_at(g, HERE, path, 0).and(keep_owner(g, [user, group]))
    });
    t.add_call(55, "fchown", move |g: &mut Guest, number: i32, user: u32, group: u32| {
        g.description(number).and(keep_owner(g, [user, group]))
    });

    t.add_call(88, "utimensat", |g: &mut Guest, folder: i32, path: Text, times: u64| {
        set_times(g, folder, path, times, Some(1))
    });
    t.add("futimens", |g: &mut Guest, number: i32, times: u64| set_times(g, number, Text(0), times, Some(1)));
    t.add("utimes", |g: &mut Guest, path: Text, times: u64| set_times(g, HERE, path, times, Some(1000)));
    t.add("futimes", |g: &mut Guest, number: i32, times: u64| {
        set_times(g, number, Text(0), times, Some(1000))
    });
    t.add("utime", |g: &mut Guest, path: Text, times: u64| set_times(g, HERE, path, times, None));
}

fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

fn read_path(g: &Guest, Text(address): Text) -> Outcome<Vec<u8>> {
    let length = g.memory.string_length(address, MAX_PATH).map_err(|_| Errno::FAULT)?;
    require(length < MAX_PATH, Errno::NAMETOOLONG)?;
    g.bytes(address, length)
}

pub fn resolve(g: &Guest, folder: i32, path: Text) -> Outcome<Vec<u8>> {
    absolute(g, folder, &read_path(g, path)?)
}

pub fn absolute(g: &Guest, folder: i32, path: &[u8]) -> Outcome<Vec<u8>> {
    let start = match (path.first(), folder) {
        (None, _) => return fail(Errno::NOENT),
        (Some(b'/'), _) => Vec::new(),
        (_, WORKING_FOLDER) => g.process.kernel.working_folder.lock().clone(),
        _ => g.description(folder)?.path.clone(),
    };
    let whole = as_path(&start).join(as_path(path)).into_os_string().into_encoded_bytes();
    require(whole.starts_with(b"/"), Errno::NOTDIR)?;
    require((whole.len() as u64) < MAX_PATH, Errno::NAMETOOLONG)?;
    Ok(whole)
}

pub fn open_description(g: &mut Guest, path: Vec<u8>, flags: u32, mode: u32) -> Outcome<Arc<Description>> {
    if let Some(description) = proc::open(g, &path, flags)? {
        return Ok(description);
    }
    require(flags & flag::TEMPORARY == 0, Errno::OPNOTSUPP)?;
    // These have the same numbers on every architecture.
    let common = flag::ACCESS | flag::CREATE | flag::EXCLUSIVE | flag::TRUNCATE | flag::APPEND;
    let mut host_flags = match flags & flag::PATH {
        0 => OFlags::from_bits_retain(flags & common) | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC,
        _ => OFlags::PATH | OFlags::CLOEXEC,
    };
    host_flags.set(OFlags::DIRECTORY, flags & flag::DIRECTORY != 0);
    host_flags.set(OFlags::NOFOLLOW, flags & flag::NO_FOLLOW != 0);
    let mode = if host_flags.contains(OFlags::CREATE) { masked(g, mode) } else { Mode::empty() };
    let file = match g.host.open(as_path(&path), host_flags, mode) {
        Ok(file) => file,
        Err(errno) => return open_library(g, &path, flags)?.ok_or(errno.into()),
    };
    // A link could lead to the host's own `/proc`, and so to its memory.
    require(rustix::fs::fstatfs(&file)?.f_type != PROC_SUPER_MAGIC, Errno::ACCESS)?;
    Ok(Description::new(path, flags, Object::Host(file)))
}

/// A library that checks itself opens the path that it was loaded by, where there may be no file.
fn open_library(g: &mut Guest, path: &[u8], flags: u32) -> Outcome<Option<Arc<Description>>> {
    let only_reads = flags & (flag::ACCESS | flag::CREATE | flag::DIRECTORY) == 0;
    let name = g.process.linker.app_library_at(path).filter(|_| only_reads);
    let file = name.and_then(|name| g.host.find_library(&name)).filter(|file| file.path.as_bytes() == path);
    let Some(file) = file else { return Ok(None) };
    Ok(Some(Description::new(path, flags, MemoryFile::open(&g.process.space, file.bytes)?)))
}

fn masked(g: &Guest, mode: u32) -> Mode {
    Mode::from_raw_mode(mode & 0o777 & !g.process.kernel.umask.load(Ordering::Relaxed))
}

pub fn openat(g: &mut Guest, folder: i32, path: Text, flags: u32, mode: u32) -> Outcome<i32> {
    let path = resolve(g, folder, path)?;
    let description = open_description(g, path, flags, mode)?;
    g.add_descriptor(description)
}

/// Opens a file only to examine it.
pub fn look_at(g: &mut Guest, folder: i32, path: Text, flags: u32) -> Outcome<Arc<Description>> {
    let path = read_path(g, path)?;
    if path.is_empty() && flags & EMPTY_PATH != 0 {
        return g.description(folder);
    }
    let path = absolute(g, folder, &path)?;
    open_description(g, path, flag::PATH | if flags & NO_FOLLOW != 0 { flag::NO_FOLLOW } else { 0 }, 0)
}

fn link_text(description: &Description) -> Outcome<Option<Vec<u8>>> {
    Ok(match &description.object {
        Object::Link(text) => Some(text.clone()),
        Object::Host(file) if status::of(description)?.kind() == FileType::Symlink => {
            Some(rustix::fs::readlinkat(file, "", Vec::new())?.into_bytes())
        }
        _ => None,
    })
}

pub fn readlinkat(
    g: &mut Guest,
    folder: i32,
    path: Text,
    WrittenBytes(out): WrittenBytes,
    room: u64,
) -> Outcome<u64> {
    let mut text = link_text(&*look_at(g, folder, path, NO_FOLLOW)?)?.ok_or(Errno::INVAL)?;
    text.truncate(room as usize);
    g.memory.write_bytes(out, &text)?;
    Ok(text.len() as u64)
}

/// The same file's path with no links or dots. A folder above it that the guest may not see is taken for no link.
fn canonical(g: &mut Guest, path: Vec<u8>) -> Outcome<Vec<u8>> {
    let parts = |path: &[u8]| path.rsplit(|&byte| byte == b'/').map(<[u8]>::to_vec).collect::<Vec<_>>();
    let (mut done, mut left, mut links) = (Vec::new(), parts(&path), 0);
    open_description(g, path, flag::PATH, 0)?;
    while let Some(part) = left.pop() {
        match &part[..] {
            b"" | b"." => {}
            b".." => done.truncate(done.iter().rposition(|&byte| byte == b'/').unwrap_or(0)),
            _ => {
                let next = [&done[..], b"/", &part].concat();
                let seen = attempt(open_description(g, next.clone(), flag::PATH | flag::NO_FOLLOW, 0))?;
                let Some(text) = seen.map_or(Ok(None), |description| link_text(&description))? else {
                    done = next;
                    continue;
                };
                links += 1;
                require(links <= MAX_LINKS, Errno::LOOP)?;
                done.truncate(if text.starts_with(b"/") { 0 } else { done.len() });
                left.extend(parts(&text));
            }
        }
    }
    require((done.len() as u64) < MAX_PATH, Errno::NAMETOOLONG)?;
    Ok(if done.is_empty() { b"/".to_vec() } else { done })
}

fn realpath(g: &mut Guest, path: Text, out: u64) -> Outcome<Text> {
    let path = canonical(g, resolve(g, WORKING_FOLDER, path)?)?;
    Ok(Text(if out == 0 { g.new_string(&path)? } else { g.put_string(out, &path)? }))
}

fn enter(g: &mut Guest, folder: &Description) -> Outcome {
    require(status::of(folder)?.kind() == FileType::Directory, Errno::NOTDIR)?;
    let path = canonical(g, folder.path.clone())?;
    *g.process.kernel.working_folder.lock() = path;
    Ok(())
}

pub fn getcwd(g: &mut Guest, WrittenText(out): WrittenText, room: u64) -> Outcome<Text> {
    let path = g.process.kernel.working_folder.lock().clone();
    require(room > path.len() as u64 || out == 0 && room == 0, Errno::RANGE)?;
    let out = if out == 0 { g.allocate(room.max(path.len() as u64 + 1))? } else { out };
    g.put_string(out, &path).map(Text)
}

pub fn change(g: &mut Guest, path: &[u8], change: Change) -> Outcome {
    require(path.starts_with(b"/") && !proc::is_virtual(path), Errno::ACCESS)?;
    Ok(g.host.change(as_path(path), change)?)
}

pub fn mkdirat(g: &mut Guest, folder: i32, path: Text, mode: u32) -> Outcome {
    change(g, &resolve(g, folder, path)?, Change::MakeFolder(masked(g, mode)))
}

fn unlinkat(g: &mut Guest, folder: i32, path: Text, flags: u32) -> Outcome {
    let removal = if flags & REMOVE_FOLDER != 0 { Change::RemoveFolder } else { Change::RemoveFile };
    change(g, &resolve(g, folder, path)?, removal)
}

fn renameat(g: &mut Guest, old_folder: i32, old: Text, new_folder: i32, new: Text) -> Outcome {
    let new = resolve(g, new_folder, new)?;
    change(g, &resolve(g, old_folder, old)?, Change::RenameTo(as_path(&new)))
}

fn symlinkat(g: &mut Guest, text: Text, folder: i32, path: Text) -> Outcome {
    let text = read_path(g, text)?;
    change(g, &resolve(g, folder, path)?, Change::MakeSymbolicLink(as_path(&text)))
}

fn linkat(g: &mut Guest, old_folder: i32, old: Text, new_folder: i32, new: Text) -> Outcome {
    let old = resolve(g, old_folder, old)?;
    change(g, &resolve(g, new_folder, new)?, Change::MakeHardLink(as_path(&old)))
}

/// The two times each have a fraction, in units of so many nanoseconds, or else are whole seconds.
fn set_times(g: &mut Guest, folder: i32, path: Text, times: u64, fraction: Option<i64>) -> Outcome {
    let times = g.at(times);
    let read = |index: u64| -> Outcome<Timespec> {
        Ok(match fraction {
            _ if times.address == 0 => Timespec { tv_sec: 0, tv_nsec: UTIME_NOW },
            Some(unit) => Timespec {
                tv_sec: times.get(16 * index)?,
                tv_nsec: unit.saturating_mul(times.get(16 * index + 8)?),
            },
            None => Timespec { tv_sec: times.get(8 * index)?, tv_nsec: 0 },
        })
    };
    let times = Timestamps { last_access: read(0)?, last_modification: read(1)? };
    let path = if path.0 == 0 { g.description(folder)?.path.clone() } else { resolve(g, folder, path)? };
    change(g, &path, Change::SetTimes(&times))
}
