//! `stat`, `statfs` and `access`.

use std::sync::Arc;

use rustix::fs::FileType;
use rustix::io::Errno;

use super::description::{Description, Object};
use super::paths::{self, NO_FOLLOW, WORKING_FOLDER};
use crate::failure::{Outcome, require};
use crate::guest::Guest;
use crate::imports::{Table, Text};

#[derive(Default)]
pub struct Status {
    pub device: u64,
    pub inode: u64,
    pub mode: u32,
    links: u32,
    pub size: u64,
    blocks: u64,
    /// Seconds and nanoseconds of the last access, write and change.
    times: [i64; 6],
}

impl Status {
    pub fn kind(&self) -> FileType {
        FileType::from_raw_mode(self.mode)
    }
}

pub fn register(t: &mut Table) {
    t.add_call(79, "fstatat fstatat64", fstatat);
    t.add("stat stat64", |g: &mut Guest, path: Text, out: u64| fstatat(g, WORKING_FOLDER, path, out, 0));
    t.add("lstat lstat64", |g: &mut Guest, path: Text, out: u64| {
        fstatat(g, WORKING_FOLDER, path, out, NO_FOLLOW)
    });
    t.add_call(80, "fstat fstat64", |g: &mut Guest, number: i32, out: u64| {
        write(g, &*g.description(number)?, out)
    });
    t.add_call(48, "faccessat", faccessat);
    t.add("access", |g: &mut Guest, path: Text, wanted: u32| faccessat(g, WORKING_FOLDER, path, wanted));
    for (number, by_path, by_descriptor, layout) in [
        (Some(43), "statfs statfs64", "fstatfs fstatfs64", Layout::Kernel),
        (None, "statvfs statvfs64", "fstatvfs fstatvfs64", Layout::Posix),
    ] {
        let of_path = move |g: &mut Guest, path: Text, out: u64| {
            let description = paths::look_at(g, WORKING_FOLDER, path, 0)?;
            write_file_system(g, &description, out, layout)
        };
        let of_descriptor = move |g: &mut Guest, number: i32, out: u64| {
            write_file_system(g, &*g.description(number)?, out, layout)
        };
        t.add(by_path, of_path);
        t.add(by_descriptor, of_descriptor);
        if let Some(number) = number {
            t.add_bare_call(number, "statfs", of_path);
            t.add_bare_call(number + 1, "fstatfs", of_descriptor);
        }
    }
}

pub fn of(description: &Description) -> Outcome<Status> {
    let own = |kind: FileType, permissions, size| {
        let inode = crc32fast::hash(&description.path).into();
        Status { inode, mode: kind.as_raw_mode() | permissions, links: 1, size, ..Status::default() }
    };
    Ok(match &description.object {
        Object::Host(file) => {
            let it = rustix::fs::fstat(file)?;
            let nanos = [it.st_atime_nsec, it.st_mtime_nsec, it.st_ctime_nsec].map(|nanos| nanos as i64);
            Status {
                device: it.st_dev,
                inode: it.st_ino,
                mode: it.st_mode,
                links: it.st_nlink as u32,
                size: it.st_size as u64,
                blocks: it.st_blocks as u64,
                times: [it.st_atime, nanos[0], it.st_mtime, nanos[1], it.st_ctime, nanos[2]],
            }
        }
        Object::Memory(file, _) => {
            let permissions = if description.is_writable() { 0o666 } else { 0o444 };
            // Two may have one name. This tells them apart, and does not show where the host keeps them.
            let inode = crc32fast::hash(&Arc::as_ptr(file).addr().to_le_bytes()[..3]).into();
            Status { inode, ..own(FileType::RegularFile, permissions, file.size()) }
        }
        Object::Folder(_) => own(FileType::Directory, 0o555, 0),
        Object::Link(text) => own(FileType::Symlink, 0o777, text.len() as u64),
        Object::Pipe(ends) if ends.is_socket() => own(FileType::Socket, 0o777, 0),
        Object::Pipe(_) | Object::Input | Object::Output(_) => own(FileType::Fifo, 0o600, 0),
        _ => own(FileType::CharacterDevice, 0o666, 0),
    })
}

/// Every file is shown as the app's own.
fn write(g: &Guest, description: &Description, out: u64) -> Outcome {
    let (it, out, user) = (of(description)?, g.at(out), g.process.config.user_id);
    out.set_all(0, &[it.device, it.inode])?;
    out.set_all(16, &[it.mode, it.links, user, user])?;
    out.set_all(32, &[0, 0, it.size, 4096, it.blocks])?;
    out.set_all(72, &it.times)?;
    Ok(out.set(120, 0u64)?)
}

fn fstatat(g: &mut Guest, folder: i32, path: Text, out: u64, flags: u32) -> Outcome {
    let description = paths::look_at(g, folder, path, flags)?;
    write(g, &description, out)
}

fn faccessat(g: &mut Guest, folder: i32, path: Text, wanted: u32) -> Outcome {
    require(wanted < 8, Errno::INVAL)?;
    let owners_rights = of(&*paths::look_at(g, folder, path, 0)?)?.mode >> 6;
    require(owners_rights & wanted == wanted, Errno::ACCESS)
}

#[derive(Clone, Copy)]
enum Layout {
    Kernel,
    Posix,
}

fn write_file_system(g: &Guest, description: &Description, out: u64, layout: Layout) -> Outcome {
    const NAME_LENGTH: u64 = 255;
    const IN_MEMORY: u64 = 0x0102_1994;
    let (kind, block, counts) = match &description.object {
        Object::Host(file) => {
            let it = rustix::fs::fstatfs(file)?;
            (
                it.f_type as u64,
                it.f_bsize as u64,
                [it.f_blocks, it.f_bfree, it.f_bavail, it.f_files, it.f_ffree],
            )
        }
        _ => (IN_MEMORY, 4096, [0; 5]),
    };
    let fields = match layout {
        Layout::Kernel => [&[kind, block][..], &counts, &[0, NAME_LENGTH, block, 0, 0, 0, 0, 0]].concat(),
        Layout::Posix => [&[block, block][..], &counts, &[counts[4], 0, 0, NAME_LENGTH, 0, 0, 0]].concat(),
    };
    Ok(g.at(out).set_all(0, &fields)?)
}
