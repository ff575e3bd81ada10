//! Soft, weak, final and phantom references, for both kinds of collection.

use dalvik_abi::class::{REFERENT_OFFSET, Shape};

use crate::memory::{Memory, Slot};
use crate::object::Object;

/// `Reference.next`. A final reference is inactive, and so strong, once this is not null.
const NEXT_OFFSET: u32 = REFERENT_OFFSET + 8;

/// Which references a collection may clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clearing {
    Nothing,
    AllButSoft,
    All,
}

/// The live `Reference` objects whose referents tracing has not followed.
#[derive(Debug)]
pub struct Discovered {
    clearing: Clearing,
    weak: Vec<u32>,
    finals: Vec<u32>,
    phantoms: Vec<u32>,
}

impl Discovered {
    pub fn new(clearing: Clearing) -> Self {
        Self { clearing, weak: Vec::new(), finals: Vec::new(), phantoms: Vec::new() }
    }

    pub fn for_helper(&self) -> Self {
        Self::new(self.clearing)
    }

    pub fn absorb(&mut self, other: Self) {
        self.weak.extend(other.weak);
        self.finals.extend(other.finals);
        self.phantoms.extend(other.phantoms);
    }

    /// Takes on a `Reference` whose referent is not null, or returns false if the caller must trace that.
    pub fn defer(&mut self, memory: Memory, reference: Object) -> bool {
        let is_active = || memory.load(Slot::of(reference.reference, NEXT_OFFSET)) == 0;
        let list = match (reference.class.shape, self.clearing) {
            (_, Clearing::Nothing) => return false,
            (Shape::SoftReference, Clearing::All) | (Shape::WeakReference, _) => &mut self.weak,
            (Shape::FinalReference, _) if is_active() => &mut self.finals,
            (Shape::PhantomReference, _) => &mut self.phantoms,
            _ => return false,
        };
        list.push(reference.reference);
        true
    }
}

/// A collection that has traced everything that is strongly reachable.
pub trait Tracer {
    fn discovered(&mut self) -> &mut Discovered;
    fn has_reached(&self, object: u32) -> bool;
    /// Keeps the object in `slot` alive, from the next `finish_tracing` on, and the slot up to date.
    fn trace_slot(&mut self, slot: Slot);
    fn finish_tracing(&mut self);
}

/// Settles every discovered reference, strongest kind first, and adds those to enqueue to `pending`.
pub fn process(memory: Memory, tracer: &mut impl Tracer, pending: &mut Vec<u32>) {
    // What is revived for its finalizer may hold more references.
    loop {
        let weak = std::mem::take(&mut tracer.discovered().weak);
        clear_unreached(memory, tracer, &weak, pending);

        let finals = std::mem::take(&mut tracer.discovered().finals);
        if finals.is_empty() {
            break;
        }
        // All are judged before any is revived, so that objects that die together are finalized together.
        for &reference in &finals {
            if !tracer.has_reached(memory.load(Slot::of(reference, REFERENT_OFFSET))) {
                memory.store(Slot::of(reference, NEXT_OFFSET), reference);
                pending.push(reference);
            }
        }
        for &reference in &finals {
            tracer.trace_slot(Slot::of(reference, REFERENT_OFFSET));
        }
        tracer.finish_tracing();
    }
    let phantoms = std::mem::take(&mut tracer.discovered().phantoms);
    clear_unreached(memory, tracer, &phantoms, pending);
}

fn clear_unreached(memory: Memory, tracer: &mut impl Tracer, references: &[u32], pending: &mut Vec<u32>) {
    for &reference in references {
        let slot = Slot::of(reference, REFERENT_OFFSET);
        if tracer.has_reached(memory.load(slot)) {
            tracer.trace_slot(slot);
        } else {
            memory.store(slot, 0);
            pending.push(reference);
        }
    }
    tracer.finish_tracing();
}
