//! Roots that outlive a scope. Their slots are in the metadata space, where the interpreter reads them.

use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::Mutex;

use super::{Visitor, visit_atomic};
use crate::link::LinkError;
use crate::runtime::VmId;
use crate::{Handle, Ref, Runtime, Scope};

const CHUNK_BYTES: u32 = 4096;

/// Names a root, and does not own it. The root lasts as long as its owner: the VM, a group, compiled code or an
/// [`OwnedGlobal`]. Using the name after that is a bug, which panics or gives another object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Global {
    slot: u32,
    vm: VmId,
}

impl Global {
    /// The metadata offset of the word that holds the reference.
    pub fn slot(self) -> u32 {
        self.slot
    }
}

/// Keeps one object alive until it is given to [`Scope::release`], which can happen only once:
///
/// ```compile_fail,E0382
/// # use dalvik_core::{OwnedGlobal, Scope};
/// fn twice(cx: &Scope<'_>, root: OwnedGlobal) {
///     cx.release(root);
///     cx.release(root);
/// }
/// ```
#[derive(Debug)]
#[must_use]
pub struct OwnedGlobal(Global);

impl OwnedGlobal {
    #[inline]
    pub fn global(&self) -> Global {
        self.0
    }
}

impl Runtime {
    #[inline]
    pub(crate) fn slot_of(&self, global: Global) -> &AtomicU32 {
        assert!(global.vm == self.id, "a root of another VM was used");
        // SAFETY: this VM made it, and never frees a chunk of roots.
        unsafe { self.base().word(global.slot) }
    }

    fn slot_at(&self, slot: u32) -> &AtomicU32 {
        self.slot_of(Global { slot, vm: self.id })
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
        runtime.slot_at(slot).store(object.raw(), Ordering::Release);
        if runtime.heap.is_young(object.raw()) {
            self.young.push(slot);
        }
        Global { slot, vm: runtime.id }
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
        let mut visit = |slot| visit_atomic(runtime.slot_at(slot), visit);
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
        self.0
            .lock()
            .young
            .retain(|&slot| runtime.heap.is_young(runtime.slot_at(slot).load(Ordering::Relaxed)));
    }

    /// Only for a running thread, or one that has stopped the world.
    pub(crate) fn release(&self, runtime: &Runtime, global: Global) {
        runtime.slot_of(global).store(0, Ordering::Relaxed);
        self.0.lock().free.push(global.slot);
    }
}

impl<'s> Scope<'s> {
    /// A root for good. Fails if the metadata space is full.
    pub fn try_new_global(&self, object: Ref<'_>) -> Result<Global, LinkError> {
        self.runtime().globals.try_add(self.runtime(), object)
    }

    /// The same, only for a root of which no program or host can ask for many.
    pub fn new_global(&self, object: Ref<'_>) -> Global {
        self.runtime().globals.add(self.runtime(), object)
    }

    pub fn try_new_owned_global(&self, object: Ref<'_>) -> Result<OwnedGlobal, LinkError> {
        self.try_new_global(object).map(OwnedGlobal)
    }

    pub fn new_owned_global(&self, object: Ref<'_>) -> OwnedGlobal {
        OwnedGlobal(self.new_global(object))
    }

    pub fn global(&self, global: Global) -> Ref<'_> {
        // SAFETY: the slot is a root, and the result borrows `self`.
        unsafe { Ref::from_raw(self.base(), self.runtime().slot_of(global).load(Ordering::Acquire)) }
            .expect("a global is not used after its release")
    }

    pub fn root_global(&self, global: Global) -> Handle<'s> {
        self.root(self.global(global))
    }

    pub fn release(&self, OwnedGlobal(global): OwnedGlobal) {
        self.runtime().globals.release(self.runtime(), global);
    }
}
