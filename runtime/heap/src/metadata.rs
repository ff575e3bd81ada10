//! The allocator of class tables, method cells and profiles.

use dalvik_abi::METADATA_SIZE;
use parking_lot::Mutex;

use crate::free_list::FreeList;
use crate::layout::{MIB, Span, bytes, granules};
use crate::mapping::PAGE;
use crate::memory::Memory;

/// The end of the space, which only roots may take.
const RESERVE: usize = 64 * MIB;

/// Free metadata is always zero, so allocating touches no page.
#[derive(Debug)]
pub struct Metadata(Mutex<FreeList>);

impl Metadata {
    pub fn new() -> Self {
        Self(Mutex::new(FreeList::new(Span::new(granules(PAGE), granules(METADATA_SIZE)))))
    }

    pub fn allocate(&self, size: usize) -> Option<u32> {
        self.allocate_below(METADATA_SIZE - RESERVE, size)
    }

    pub fn allocate_with_reserve(&self, size: usize) -> Option<u32> {
        self.allocate_below(METADATA_SIZE, size)
    }

    fn allocate_below(&self, limit: usize, size: usize) -> Option<u32> {
        let mut free = self.0.lock();
        let span = free.take(granules(size.clamp(1, METADATA_SIZE)))?;
        if bytes(span.end) > limit {
            free.give_back(span);
            return None;
        }
        Some(bytes(span.start) as u32)
    }

    pub fn free(&self, memory: Memory, offset: u32, size: usize) {
        let end = (offset as usize).saturating_add(size);
        assert!(
            self.in_use().contains(&(offset as usize)) && end <= self.in_use().end,
            "not metadata: {offset}"
        );
        let span = Span::at(granules(offset as usize), granules(size.max(1)));
        memory.zero(span);
        self.0.lock().give_back(span);
    }

    /// The offsets between which all metadata lies.
    pub fn in_use(&self) -> std::ops::Range<usize> {
        PAGE..bytes(self.0.lock().top())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_find_room_when_classes_no_longer_do() {
        let metadata = Metadata::new();
        while metadata.allocate(MIB).is_some() {}
        assert!(metadata.allocate_with_reserve(RESERVE).is_some());
        assert_eq!(metadata.allocate_with_reserve(MIB), None);
    }
}
