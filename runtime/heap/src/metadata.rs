//! The allocator of class tables, method cells and profiles.

use dalvik_abi::METADATA_SIZE;
use parking_lot::Mutex;

use crate::free_list::FreeList;
use crate::layout::{Span, bytes, granules};
use crate::mapping::PAGE;
use crate::memory::Memory;

/// Free metadata is always zero, so allocating touches no page.
#[derive(Debug)]
pub struct Metadata(Mutex<FreeList>);

impl Metadata {
    pub fn new() -> Self {
        Self(Mutex::new(FreeList::new(Span::new(granules(PAGE), granules(METADATA_SIZE)))))
    }

    pub fn allocate(&self, size: usize) -> Option<u32> {
        if size > METADATA_SIZE {
            return None;
        }
        self.0.lock().take(granules(size.max(1))).map(|span| bytes(span.start) as u32)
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
