//! Files that are mapped with `MAP_SHARED`.
//!
//! The guest's pages are a copy. They are written back when the file is read, synced or unmapped, and a write to the
//! file is made to them too. So the guest sees one file, but for two mappings of the same bytes.

use std::ops::Range;
use std::sync::Arc;

use dalvik_arm64::{Memory, PAGE_SIZE, Protection};
use parking_lot::Mutex;
use rangemap::RangeMap;

use super::description::Description;
use super::status;
use crate::failure::{Outcome, require};
use crate::space::intersection;

/// Each keeps a file open, even when its descriptor has been closed.
const MAX_MAPPINGS: usize = 256;

#[derive(Clone)]
struct Mapped {
    file: Arc<Description>,
    identity: (u64, u64),
    /// Where the file's first byte would be.
    origin: u64,
}

impl PartialEq for Mapped {
    fn eq(&self, other: &Mapped) -> bool {
        Arc::ptr_eq(&self.file, &other.file) && self.origin == other.origin
    }
}

impl Eq for Mapped {}

#[derive(Default)]
pub struct SharedMappings(Mutex<RangeMap<u64, Mapped>>);

fn identity(file: &Description) -> Option<(u64, u64)> {
    status::of(file).ok().map(|status| (status.device, status.inode))
}

impl SharedMappings {
    pub fn add(&self, pages: Range<u64>, file: Arc<Description>, offset: u64) -> Outcome {
        let mut mappings = self.0.lock();
        require(mappings.len() < MAX_MAPPINGS, rustix::io::Errno::NOMEM)?;
        let (identity, origin) = (identity(&file).unwrap_or_default(), pages.start.wrapping_sub(offset));
        mappings.insert(pages, Mapped { file, identity, origin });
        Ok(())
    }

    /// The file that is mapped at an address, and the offset there.
    pub fn file_at(&self, address: u64) -> Option<(Arc<Description>, u64)> {
        self.0.lock().get(&address).map(|it| (Arc::clone(&it.file), address.wrapping_sub(it.origin)))
    }

    pub fn remove(&self, memory: &Memory, pages: &Range<u64>) {
        self.write_back(memory, pages);
        self.0.lock().remove(pages.clone());
    }

    pub fn write_back(&self, memory: &Memory, pages: &Range<u64>) {
        for (range, mapped) in self.0.lock().overlapping(pages) {
            mapped.write_back(memory, intersection(range, pages));
        }
    }

    pub fn write_all_back(&self, memory: &Memory) {
        self.write_back(memory, &(0..u64::MAX));
    }

    pub fn before_read(&self, memory: &Memory, file: &Description) {
        self.for_each_of(file, |range, mapped| mapped.write_back(memory, range.clone()));
    }

    /// `bytes` have been written to the file, at the offset that `start` gives.
    pub fn after_write(
        &self,
        memory: &Memory,
        file: &Description,
        start: impl Fn() -> Option<u64>,
        bytes: &[u8],
    ) {
        self.for_each_of(file, |range, mapped| {
            let Some(start) = start() else { return };
            let offsets = range.start.wrapping_sub(mapped.origin)..range.end.wrapping_sub(mapped.origin);
            let mut changed = intersection(&offsets, &(start..start + bytes.len() as u64));
            while !changed.is_empty() {
                let length = (PAGE_SIZE - changed.start % PAGE_SIZE).min(changed.end - changed.start);
                let piece = &bytes[(changed.start - start) as usize..][..length as usize];
                write_regardless(memory, mapped.origin.wrapping_add(changed.start), piece);
                changed.start += length;
            }
        });
    }

    fn for_each_of(&self, file: &Description, visit: impl Fn(&Range<u64>, &Mapped)) {
        let mappings = self.0.lock();
        if !mappings.is_empty()
            && let Some(identity) = identity(file)
        {
            mappings
                .iter()
                .filter(|(_, it)| it.identity == identity)
                .for_each(|(range, it)| visit(range, it));
        }
    }
}

impl Mapped {
    /// Writes the pages that differ from the file. As with a kernel's own writing back, nobody hears of an error.
    fn write_back(&self, memory: &Memory, pages: Range<u64>) {
        let (mut ours, mut theirs) = ([0; PAGE_SIZE as usize], [0; PAGE_SIZE as usize]);
        for page in pages.step_by(PAGE_SIZE as usize).take_while(|_| self.file.is_writable()) {
            let offset = page.wrapping_sub(self.origin);
            let Ok(length @ 1..) = self.file.read_at(&mut theirs, offset) else { return };
            if memory.read_into(page, &mut ours).is_ok() && ours[..length] != theirs[..length] {
                _ = self.file.write_at(&ours[..length], offset);
            }
        }
    }
}

/// Writes within one page, whatever its protection.
fn write_regardless(memory: &Memory, address: u64, bytes: &[u8]) {
    let page = address / PAGE_SIZE * PAGE_SIZE;
    if memory.write_bytes(address, bytes).is_err()
        && let Some(protection) = memory.protection(page)
        && memory.protect(page, PAGE_SIZE, protection | Protection::WRITE).is_ok()
    {
        _ = memory.write_bytes(address, bytes);
        _ = memory.protect(page, PAGE_SIZE, protection);
    }
}
