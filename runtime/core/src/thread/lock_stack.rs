//! The locks that a thread holds, oldest first. Compiled code pushes and pops entries too.

use std::cell::{Cell, Ref};

use dalvik_abi::thread::LOCK_REENTERED;

use super::Thread;
use crate::roots::Visitor;

const ENTRY_SIZE: usize = size_of::<u64>();
/// The unused entries at each end, which keep the rest out of the cache lines of other threads' data.
const MARGIN: usize = 8;

impl crate::Scope<'_> {
    /// How many locks the thread holds: each counts once for each time that it was entered.
    #[inline]
    pub fn lock_depth(&self) -> usize {
        self.thread().lock_depth()
    }
}

impl Thread {
    #[inline]
    pub(crate) fn lock_depth(&self) -> usize {
        (self.context.lock_top.get() - self.lock_entries.borrow().as_ptr().addr()) / ENTRY_SIZE - MARGIN
    }

    /// The entries, without the zeros that lie under them.
    #[inline]
    fn held(&self) -> Ref<'_, [Cell<u64>]> {
        Ref::map(self.lock_entries.borrow(), |entries| &entries[MARGIN..][..self.lock_depth()])
    }

    #[cold]
    pub(super) fn grow_lock_stack(&self) {
        let mut entries = self.lock_entries.borrow_mut();
        let used = entries.len().saturating_sub(MARGIN).max(MARGIN);
        let mut grown = entries.to_vec();
        grown.resize(used * 2 + MARGIN, Cell::new(0));
        *entries = grown.into();
        let start = entries.as_ptr().expose_provenance();
        self.context.lock_top.set(start + used * ENTRY_SIZE);
        self.context.lock_end.set(start + (entries.len() - MARGIN) * ENTRY_SIZE);
    }

    #[inline]
    pub(crate) fn push_lock(&self, object: u32, reentered: bool) {
        if self.context.lock_top.get() == self.context.lock_end.get() {
            self.grow_lock_stack();
        }
        self.context.lock_top.update(|top| top + ENTRY_SIZE);
        let entry = u64::from(object) | if reentered { LOCK_REENTERED } else { 0 };
        self.lock_entries.borrow()[MARGIN + self.lock_depth() - 1].set(entry);
    }

    /// Removes the newest entry for `object`, and says whether that was the last; `None` if there is none.
    #[inline]
    pub(crate) fn pop_lock(&self, object: u32) -> Option<bool> {
        let held = self.held();
        let index = held.iter().rposition(|entry| entry.get() as u32 == object)?;
        let was_last = held[index].get() & LOCK_REENTERED == 0;
        held[index..].windows(2).for_each(|pair| pair[0].set(pair[1].get()));
        self.context.lock_top.update(|top| top - ENTRY_SIZE);
        Some(was_last)
    }

    pub(crate) fn holds_lock(&self, object: u32) -> bool {
        self.held().iter().rev().any(|entry| entry.get() as u32 == object)
    }

    /// Each once, the oldest first.
    pub(super) fn locks(&self) -> Vec<u32> {
        self.held().iter().filter_map(|entry| u32::try_from(entry.get()).ok()).collect()
    }

    /// Each as often as it was entered, the oldest first.
    pub(super) fn lock_entries(&self) -> Vec<u32> {
        self.held().iter().map(|entry| entry.get() as u32).collect()
    }

    pub(crate) fn newest_lock(&self) -> u32 {
        self.held().last().map_or(0, |entry| entry.get() as u32)
    }

    pub(super) fn visit_locks(&self, visit: &mut Visitor<'_>) {
        for entry in self.held().iter() {
            let mut object = entry.get() as u32;
            visit(&mut object);
            entry.set(entry.get() & LOCK_REENTERED | u64::from(object));
        }
    }
}
