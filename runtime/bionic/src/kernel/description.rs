//! An open file of any kind, which one or more descriptors name.

use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rustix::fs::{FileType, SeekFrom};
use rustix::io::Errno;

use super::pipes::{Counter, Ends};
use super::poll::Interests;
use crate::StandardStream;
use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::space::{Charge, Space};

/// The flags of `open`, as arm64 numbers them.
pub mod flag {
    pub const ACCESS: u32 = 3;
    pub const READ_ONLY: u32 = 0;
    pub const WRITE_ONLY: u32 = 1;
    pub const READ_WRITE: u32 = 2;
    pub const CREATE: u32 = 0o100;
    pub const EXCLUSIVE: u32 = 0o200;
    pub const TRUNCATE: u32 = 0o1000;
    pub const APPEND: u32 = 0o2000;
    pub const NONBLOCKING: u32 = 0o4000;
    pub const DIRECTORY: u32 = 0o40000;
    pub const NO_FOLLOW: u32 = 0o100000;
    pub const CLOSE_ON_EXEC: u32 = 0o2000000;
    pub const PATH: u32 = 0o10000000;
    pub const TEMPORARY: u32 = 0o20000000;
}

pub enum Object {
    /// What the host has opened. It never blocks.
    Host(OwnedFd),
    Input,
    Output(StandardStream),
    /// With the position in it.
    Memory(Arc<MemoryFile>, AtomicU64),
    Folder(Vec<FolderEntry>),
    /// With its text.
    Link(Vec<u8>),
    Null,
    Zero,
    Random,
    Pipe(Ends),
    Counter(Counter),
    Epoll(Interests),
}

#[derive(Clone)]
pub struct FolderEntry {
    pub name: Vec<u8>,
    pub inode: u64,
    pub kind: FileType,
}

/// A folder's entries as they were when it was first read, and how many have been taken.
struct Listing {
    entries: Vec<FolderEntry>,
    taken: usize,
    _charge: Charge,
}

/// A file that the host keeps in memory, against the guest's limit.
pub struct MemoryFile {
    contents: Mutex<(Vec<u8>, Charge)>,
}

impl MemoryFile {
    pub fn open(space: &Arc<Space>, bytes: Vec<u8>) -> Outcome<Object> {
        let charge = space.charge(bytes.len() as u64)?;
        let file = MemoryFile { contents: Mutex::new((bytes, charge)) };
        Ok(Object::Memory(Arc::new(file), AtomicU64::new(0)))
    }

    pub fn size(&self) -> u64 {
        self.contents.lock().0.len() as u64
    }

    /// Changes its size, and then its bytes.
    fn change(&self, size: impl FnOnce(u64) -> u64, change: impl FnOnce(&mut [u8])) -> Outcome {
        let (bytes, charge) = &mut *self.contents.lock();
        let size = size(bytes.len() as u64);
        charge.grow_to(size).map_err(|_| Errno::NOSPC)?;
        bytes.resize(size as usize, 0);
        change(bytes);
        Ok(())
    }
}

pub struct Description {
    /// Absolute, or what `/proc/self/fd` shows for something that has no path.
    pub path: Vec<u8>,
    pub flags: AtomicU32,
    pub object: Object,
    listing: Mutex<Option<Listing>>,
}

impl Description {
    pub fn new(path: impl Into<Vec<u8>>, flags: u32, object: Object) -> Arc<Description> {
        Arc::new(Description {
            path: path.into(),
            flags: AtomicU32::new(flags),
            object,
            listing: Mutex::default(),
        })
    }

    pub fn has(&self, flag: u32) -> bool {
        self.flags.load(Ordering::Relaxed) & flag != 0
    }

    pub fn is_readable(&self) -> bool {
        !self.has(flag::WRITE_ONLY | flag::PATH)
    }

    pub fn is_writable(&self) -> bool {
        self.has(flag::ACCESS) && !self.has(flag::PATH)
    }

    pub fn is_socket(&self) -> bool {
        matches!(&self.object, Object::Pipe(ends) if ends.is_socket())
    }

    /// Reads at the file's position, and waits if there is nothing yet.
    pub fn read(&self, g: &mut Guest, buffer: &mut [u8]) -> Outcome<usize> {
        require(self.is_readable(), Errno::BADF)?;
        g.process.kernel.shared_mappings.before_read(g.memory, self);
        match &self.object {
            Object::Host(file) => self.patiently(g, || rustix::io::read(file, &mut *buffer)),
            Object::Input => Ok(g.host.read_input(buffer)?.min(buffer.len())),
            Object::Memory(_, position) => {
                let count = self.read_at(buffer, position.load(Ordering::Relaxed))?;
                position.fetch_add(count as u64, Ordering::Relaxed);
                Ok(count)
            }
            Object::Pipe(ends) => ends.read(g, buffer, self.has(flag::NONBLOCKING)),
            Object::Counter(counter) => counter.read(g, buffer, self.has(flag::NONBLOCKING)),
            _ => self.read_at(buffer, 0),
        }
    }

    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> Outcome<usize> {
        require(self.is_readable(), Errno::BADF)?;
        match &self.object {
            Object::Host(file) => Ok(rustix::io::pread(file, buffer, offset)?),
            Object::Memory(file, _) => {
                let contents = file.contents.lock();
                let rest = contents.0.get(offset as usize..).unwrap_or_default();
                let count = rest.len().min(buffer.len());
                buffer[..count].copy_from_slice(&rest[..count]);
                Ok(count)
            }
            Object::Null => Ok(0),
            Object::Zero => {
                buffer.fill(0);
                Ok(buffer.len())
            }
            Object::Random => super::identity::fill_randomly(buffer).map(|()| buffer.len()),
            Object::Folder(_) => fail(Errno::ISDIR),
            _ => fail(Errno::SPIPE),
        }
    }

    /// Writes some of the bytes at the file's position.
    pub fn write(&self, g: &mut Guest, bytes: &[u8]) -> Outcome<usize> {
        require(self.is_writable(), Errno::BADF)?;
        let count = match &self.object {
            Object::Host(file) => self.patiently(g, || rustix::io::write(file, bytes))?,
            Object::Output(stream) => g.host.write_output(*stream, bytes).map(|()| bytes.len())?,
            Object::Memory(file, position) => {
                let start =
                    if self.has(flag::APPEND) { file.size() } else { position.load(Ordering::Relaxed) };
                position.store(start + self.write_at(bytes, start)? as u64, Ordering::Relaxed);
                bytes.len()
            }
            Object::Pipe(ends) => ends.write(g, bytes, self.has(flag::NONBLOCKING))?,
            Object::Counter(counter) => counter.write(g, bytes)?,
            _ => self.write_at(bytes, 0)?,
        };
        let start = || Some(self.seek(SeekFrom::Current(0)).ok()?.saturating_sub(count as u64));
        g.process.kernel.shared_mappings.after_write(g.memory, self, start, &bytes[..count]);
        Ok(count)
    }

    pub fn write_at(&self, bytes: &[u8], offset: u64) -> Outcome<usize> {
        require(self.is_writable(), Errno::BADF)?;
        match &self.object {
            Object::Host(file) => return Ok(rustix::io::pwrite(file, bytes, offset)?),
            Object::Memory(file, _) => {
                let end = offset.saturating_add(bytes.len() as u64);
                file.change(
                    |size| size.max(end),
                    |all| all[offset as usize..end as usize].copy_from_slice(bytes),
                )?;
            }
            Object::Null | Object::Zero | Object::Random => {}
            _ => return fail(Errno::SPIPE),
        }
        Ok(bytes.len())
    }

    pub fn seek(&self, to: SeekFrom) -> Outcome<u64> {
        if let (Some(listing), SeekFrom::Start(taken @ 1..)) = (&mut *self.listing.lock(), to) {
            listing.taken = taken as usize;
            return Ok(taken);
        }
        if matches!(to, SeekFrom::Start(0)) {
            *self.listing.lock() = None;
        }
        match &self.object {
            Object::Host(file) => Ok(rustix::fs::seek(file, to)?),
            Object::Memory(file, position) => {
                let target = match to {
                    SeekFrom::Start(offset) => Some(offset),
                    SeekFrom::Current(step) => position.load(Ordering::Relaxed).checked_add_signed(step),
                    SeekFrom::End(step) => file.size().checked_add_signed(step),
                    _ => None,
                };
                let target = target.filter(|&target| target as i64 >= 0).ok_or(Errno::INVAL)?;
                position.store(target, Ordering::Relaxed);
                Ok(target)
            }
            Object::Folder(_) | Object::Null | Object::Zero | Object::Random => Ok(0),
            _ => fail(Errno::SPIPE),
        }
    }

    pub fn truncate(&self, size: u64) -> Outcome {
        require(self.is_writable() && size as i64 >= 0, Errno::INVAL)?;
        match &self.object {
            Object::Host(file) => Ok(rustix::fs::ftruncate(file, size)?),
            Object::Memory(file, _) => file.change(|_| size, |_| ()),
            _ => fail(Errno::INVAL),
        }
    }

    /// Takes a folder's next entry if it is `wanted`, with the count of those taken.
    pub fn next_entry(
        &self,
        g: &Guest,
        wanted: impl FnOnce(&FolderEntry) -> bool,
    ) -> Outcome<Option<(FolderEntry, u64)>> {
        let mut slot = self.listing.lock();
        let listing = match &mut *slot {
            Some(listing) => listing,
            empty => empty.insert(self.list(&g.process.space)?),
        };
        let entry = listing.entries.get(listing.taken).filter(|entry| wanted(entry)).cloned();
        listing.taken += usize::from(entry.is_some());
        Ok(entry.map(|entry| (entry, listing.taken as u64)))
    }

    fn list(&self, space: &Arc<Space>) -> Outcome<Listing> {
        const MAX_ENTRY_SIZE: u64 = 320;
        let (mut entries, mut charge) = (Vec::new(), space.charge(0)?);
        match &self.object {
            Object::Folder(known) => entries.clone_from(known),
            Object::Host(folder) => {
                for entry in rustix::fs::Dir::new(rustix::io::dup(folder)?)? {
                    let entry = entry?;
                    let name = entry.file_name().to_bytes().to_vec();
                    charge.grow_to((entries.len() as u64 + 1) * MAX_ENTRY_SIZE)?;
                    entries.push(FolderEntry { name, inode: entry.ino(), kind: entry.file_type() });
                }
            }
            _ => return fail(Errno::NOTDIR),
        }
        Ok(Listing { entries, taken: 0, _charge: charge })
    }

    /// Outside the sandbox a path may lead to a terminal or a FIFO, and a wait for one must end at a stop.
    fn patiently(&self, g: &mut Guest, mut call: impl FnMut() -> Result<usize, Errno>) -> Outcome<usize> {
        loop {
            match call() {
                Err(Errno::INTR) => {}
                Err(Errno::AGAIN) if !self.has(flag::NONBLOCKING) => {
                    g.sleep_until(Some(Instant::now() + Duration::from_millis(5)))?;
                }
                result => return Ok(result?),
            }
        }
    }
}
