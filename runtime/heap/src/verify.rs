//! A check of the whole object graph, for finding the missing root or barrier behind a crash.

use std::collections::HashSet;
use std::ops::Range;

use dalvik_abi::class::{ClassTable, Shape};
use dalvik_abi::object::CLASS_OFFSET;

use crate::Roots;
use crate::generations::{Generations, Spaces};
use crate::layout::Span;
use crate::memory::{Memory, Slot};
use crate::object::Object;

/// A `holder` of 0 is a root.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Corruption {
    #[error("{holder:#x} refers to {reference:#x}, which is in no space's objects")]
    Dangling { holder: u32, reference: u32 },
    #[error("{holder:#x} refers to {reference:#x}, whose class word {class:#x} names no class")]
    BadClass { holder: u32, reference: u32, class: u32 },
    #[error("{reference:#x} of class {class:#x} is empty, or runs past the end of its space")]
    BadSize { reference: u32, class: u32 },
    #[error("{holder:#x} refers to the young {reference:#x} at offset {offset}, but its card is clean")]
    MissedBarrier { holder: u32, offset: usize, reference: u32 },
    #[error("the slot map is wrong about offset {offset} of {holder:#x}")]
    WrongSlotMap { holder: u32, offset: usize },
}

pub struct Verifier<'h> {
    memory: Memory<'h>,
    spaces: &'h Spaces,
    generations: &'h Generations,
    metadata: Range<usize>,
    large_objects: HashSet<u32>,
    newcomers: HashSet<u32>,
}

impl<'h> Verifier<'h> {
    pub fn new(
        memory: Memory<'h>,
        spaces: &'h Spaces,
        generations: &'h Generations,
        metadata: Range<usize>,
    ) -> Self {
        Self {
            memory,
            spaces,
            generations,
            metadata,
            large_objects: generations.large.objects().collect(),
            newcomers: generations.old.newcomers.iter().map(|span| span.start).collect(),
        }
    }

    pub fn run(&self, roots: &mut dyn Roots) -> Result<usize, Corruption> {
        let mut edges = Vec::new();
        roots.visit_strong(true, &mut |root| edges.push((0, *root)));
        roots.visit_weak(true, &mut |root| edges.push((0, *root)));
        let mut seen = HashSet::new();
        while let Some((holder, reference)) = edges.pop() {
            if reference == 0 || !seen.insert(reference) {
                continue;
            }
            let object = self.check_object(holder, reference)?;
            let mut slots = Vec::from_iter(object.referent_slot());
            object.for_each_slot(|slot| slots.push(slot));
            if !self.spaces.is_young(reference) && !self.newcomers.contains(&reference) {
                self.check_tenured(object, &mut slots)?;
            }
            edges.extend(slots.iter().map(|&slot| (reference, self.memory.load(slot))));
        }
        Ok(seen.len())
    }

    fn space_of(&self, reference: u32) -> Option<Span> {
        let large = self.large_objects.contains(&reference).then(|| self.generations.large.extent());
        [self.generations.old.used, self.generations.survivors, self.spaces.eden.used()]
            .into_iter()
            .chain(large)
            .find(|span| span.contains(reference))
    }

    fn check_object(&self, holder: u32, reference: u32) -> Result<Object<'h>, Corruption> {
        let space = self.space_of(reference).ok_or(Corruption::Dangling { holder, reference })?;
        let class = self.memory.load(Slot::of(reference, CLASS_OFFSET));
        if !self.could_be_class(class as usize) {
            return Err(Corruption::BadClass { holder, reference, class });
        }
        let object = Object::at(self.memory, reference);
        let fits = (1..=space.end - reference).contains(&object.granules())
            && object.slot_run().end <= Slot::of(reference + object.granules(), 0).0;
        if fits { Ok(object) } else { Err(Corruption::BadSize { reference, class }) }
    }

    fn could_be_class(&self, class: usize) -> bool {
        let byte = |at: usize| self.memory.load(Slot(at / 4)).to_le_bytes()[at % 4];
        class.is_multiple_of(8)
            && class >= self.metadata.start
            && class + size_of::<ClassTable>() <= self.metadata.end
            && byte(class + std::mem::offset_of!(ClassTable, shape)) <= Shape::PhantomReference as u8
            && byte(class + std::mem::offset_of!(ClassTable, element)) <= dalvik_abi::Storage::Reference as u8
    }

    fn check_tenured(&self, object: Object, slots: &mut [Slot]) -> Result<(), Corruption> {
        let holder = object.reference;
        let first = Slot::of(holder, 0).0;
        slots.sort_unstable_by_key(|slot| slot.0);
        let mut references = slots.iter().peekable();
        for slot in (first..Slot::of(holder + object.granules(), 0).0).map(Slot) {
            let offset = 4 * (slot.0 - first);
            let is_reference = references.next_if_eq(&&slot).is_some();
            if is_reference != self.generations.slots.0.get(slot.0) {
                return Err(Corruption::WrongSlotMap { holder, offset });
            }
            let reference = self.memory.load(slot);
            if is_reference && self.spaces.is_young(reference) && !self.memory.is_dirty(slot.card()) {
                return Err(Corruption::MissedBarrier { holder, offset, reference });
            }
        }
        Ok(())
    }
}
