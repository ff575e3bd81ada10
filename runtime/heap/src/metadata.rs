//! The allocator of class tables, method cells and profiles.

use parking_lot::Mutex;

use crate::free_list::FreeList;
use crate::layout::{Span, bytes, granules};
use crate::mapping::PAGE;
use crate::memory::Memory;

/// One part in so many, at the end of the space, is for roots alone.
const RESERVE_SHARE: usize = 16;

/// Free metadata is always zero, so allocating touches no page.
#[derive(Debug)]
pub struct Metadata {
    free: Mutex<FreeList>,
    size: usize,
}

impl Metadata {
    pub fn new(size: usize) -> Self {
        Self { free: Mutex::new(FreeList::new(Span::new(granules(PAGE), granules(size)))), size }
    }

    pub fn allocate(&self, size: usize) -> Option<u32> {
        self.allocate_below(self.size - self.size / RESERVE_SHARE, size)
    }

    pub fn allocate_with_reserve(&self, size: usize) -> Option<u32> {
        self.allocate_below(self.size, size)
    }

    fn allocate_below(&self, limit: usize, size: usize) -> Option<u32> {
        let mut free = self.free.lock();
        let span = free.take(granules(size.clamp(1, self.size)))?;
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
        self.free.lock().give_back(span);
    }

    /// The offsets between which all metadata lies.
    pub fn in_use(&self) -> std::ops::Range<usize> {
        PAGE..bytes(self.free.lock().top())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::MIB;

    #[test]
    fn roots_find_room_when_classes_no_longer_do() {
        let metadata = Metadata::new(1024 * MIB);
        while metadata.allocate(MIB).is_some() {}
        assert!(metadata.allocate_with_reserve(64 * MIB).is_some());
        assert_eq!(metadata.allocate_with_reserve(MIB), None);
    }
}
