//! A thread's stack of handle slots, which grows without moving them.

use std::cell::{Cell, RefCell};

use super::{Visitor, visit_cell};

const CHUNK: usize = 256;

#[derive(Default)]
pub(crate) struct HandleStack {
    chunks: RefCell<Vec<Box<[Cell<u32>]>>>,
    len: Cell<usize>,
}

impl HandleStack {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len.get()
    }

    #[inline]
    pub(crate) fn truncate(&self, len: usize) {
        self.len.set(len);
    }

    #[inline]
    pub(crate) fn push(&self, reference: u32) -> &Cell<u32> {
        let index = self.len.replace(self.len.get() + 1);
        let mut chunks = self.chunks.borrow_mut();
        if index / CHUNK == chunks.len() {
            chunks.push(vec![Cell::new(0); CHUNK].into());
        }
        let slot: *const Cell<u32> = &chunks[index / CHUNK][index % CHUNK];
        // SAFETY: a chunk is neither moved nor freed until the stack is dropped.
        let slot = unsafe { &*slot };
        slot.set(reference);
        slot
    }

    pub(crate) fn visit(&self, visit: &mut Visitor<'_>) {
        self.chunks.borrow().iter().flatten().take(self.len()).for_each(|slot| visit_cell(slot, visit));
    }
}
