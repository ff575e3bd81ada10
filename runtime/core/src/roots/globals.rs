//! Roots that outlive a scope. Their slots are in the metadata space, where the interpreter reads them.

use std::sync::atomic::Ordering;

use parking_lot::Mutex;

use super::{Visitor, visit_atomic};
use crate::link::LinkError;
use crate::{Handle, Ref, Runtime, Scope};

const CHUNK_BYTES: u32 = 4096;

/// Keeps one object alive until it is given to [`Scope::release`], or the VM ends. One that belongs to a group
/// or to compiled code goes with its owner instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Global(u32);

impl Global {
    /// The metadata offset of the word that holds the reference.
    pub fn slot(self) -> u32 {
        self.0
    }
}

#[derive(Default)]
pub(crate) struct Globals(Mutex<Slots>);

#[derive(Default)]
struct Slots {
    chunks: Vec<u32>,
    free: Vec<u32>,
    /// How many slots have come from the metadata space's reserve.
    borrowed: usize,
    /// The slots that may refer to the nursery: all that a minor collection needs to see.
    young: Vec<u32>,
}

impl Slots {
    fn add_chunk(&mut self, chunk: u32) {
        self.chunks.push(chunk);
        self.free.extend((chunk..chunk + CHUNK_BYTES).step_by(4).rev());
    }

    /// Whether a slot can be had without drawing on the reserve.
    fn make_room(&mut self, runtime: &Runtime) -> bool {
        while self.free.len() <= self.borrowed {
            let Some(chunk) = runtime.heap.allocate_metadata(CHUNK_BYTES as usize) else { return false };
            self.add_chunk(chunk);
        }
        true
    }

    fn take(&mut self, runtime: &Runtime, object: Ref<'_>) -> Global {
        let slot = self.free.pop().expect("the caller has made room");
        runtime.base().word(slot).store(object.raw(), Ordering::Release);
        if runtime.heap.is_young(object.raw()) {
            self.young.push(slot);
        }
        Global(slot)
    }
}

impl Globals {
    /// For a root of which a program or a host can ask for any number.
    pub(crate) fn try_add(&self, runtime: &Runtime, object: Ref<'_>) -> Result<Global, LinkError> {
        let mut slots = self.0.lock();
        slots.make_room(runtime).then(|| slots.take(runtime, object)).ok_or_else(LinkError::out_of_metadata)
    }

    /// For a root of which there are few, or one for each class: the reserve has room for all of those.
    pub(crate) fn add(&self, runtime: &Runtime, object: Ref<'_>) -> Global {
        let mut slots = self.0.lock();
        slots.make_room(runtime);
        if slots.free.is_empty() {
            slots.add_chunk(runtime.heap.allocate_roots(CHUNK_BYTES as usize).expect("roots have a reserve"));
            slots.borrowed += CHUNK_BYTES as usize / 4;
        }
        slots.take(runtime, object)
    }

    pub(crate) fn visit(&self, runtime: &Runtime, full: bool, visit: &mut Visitor<'_>) {
        let mut slots = self.0.lock();
        let mut visit = |slot| visit_atomic(runtime.base().word(slot), visit);
        if full {
            slots.chunks.iter().flat_map(|&chunk| (chunk..chunk + CHUNK_BYTES).step_by(4)).for_each(visit);
        } else {
            // A slot that was released and taken again is listed twice.
            slots.young.sort_unstable();
            slots.young.dedup();
            slots.young.iter().for_each(|&slot| visit(slot));
        }
    }

    pub(crate) fn after_collection(&self, runtime: &Runtime) {
        let base = runtime.base();
        self.0.lock().young.retain(|&slot| runtime.heap.is_young(base.word(slot).load(Ordering::Relaxed)));
    }

    /// Only for a running thread, or one that has stopped the world.
    pub(crate) fn release(&self, runtime: &Runtime, global: Global) {
        runtime.base().word(global.0).store(0, Ordering::Relaxed);
        self.0.lock().free.push(global.0);
    }
}

impl<'s> Scope<'s> {
    /// Fails if the metadata space is full.
    pub fn try_new_global(&self, object: Ref<'_>) -> Result<Global, LinkError> {
        self.runtime().globals.try_add(self.runtime(), object)
    }

    /// Only for a root of which no program or host can ask for many.
    pub fn new_global(&self, object: Ref<'_>) -> Global {
        self.runtime().globals.add(self.runtime(), object)
    }

    pub fn global(&self, global: Global) -> Ref<'_> {
        // SAFETY: the slot is a root, and the result borrows `self`.
        unsafe { Ref::from_raw(self.base(), self.base().word(global.0).load(Ordering::Acquire)) }
            .expect("a global is not used after its release")
    }

    pub fn root_global(&self, global: Global) -> Handle<'s> {
        self.root(self.global(global))
    }

    pub fn release(&self, global: Global) {
        self.runtime().globals.release(self.runtime(), global);
    }
}
