//! The minor collection: copies the live young objects to the other survivor space or to the old space.
//!
//! It works depth first from a stack of slots, which keeps parents next to their children. Promotion cannot
//! fail, since the old space has addresses for the whole heap.

use dalvik_abi::class::Shape;
use dalvik_abi::object::lock_word::{AGE_MASK, AGE_SHIFT};

use crate::Roots;
use crate::bitmap::{SlotMap, ones};
use crate::large::Status;
use crate::layout::{Layout, Span};
use crate::memory::{Memory, Slot};
use crate::object::Object;
use crate::references::{self, Clearing, Discovered, Tracer};

pub const AGES: usize = (AGE_MASK >> AGE_SHIFT) as usize + 1;

/// Set in the header of an object that has been copied; the upper half is then its new reference.
const FORWARDED: u64 = 1;
/// One year, in a header read as 8 bytes.
const ONE_YEAR: u64 = 1 << (32 + AGE_SHIFT);
/// Dirty cards are prefetched and scanned this many at a time, so that their cache misses overlap.
const CARD_BATCH: usize = 16;

/// Where a minor collection puts what it copies.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The survivor space to empty: 0 or 1.
    pub from: usize,
    /// What is free of the other survivor space, and the top of the old space.
    pub survivor_room: Span,
    pub old_top: u32,
    /// Objects of this age or more are promoted.
    pub tenuring_age: u32,
    pub clearing: Clearing,
}

/// What a minor collection copied.
#[derive(Debug)]
pub struct Outcome {
    pub survivor_top: u32,
    pub old_top: u32,
    /// Granules, by the age that they had before.
    pub copied: [u32; AGES],
    /// The part of those that stayed young.
    pub kept_young: [u32; AGES],
}

pub struct Scavenger<'h> {
    memory: Memory<'h>,
    slots: &'h mut SlotMap,
    /// Eden and the survivor space that is being emptied.
    condemned: Span,
    large: Span,
    survivor_room: Span,
    old_top: u32,
    tenuring_age: u32,
    promoted: [u32; AGES],
    kept_young: [u32; AGES],
    /// Slots that have yet to be updated, and the objects in them, which may be young.
    work: Vec<(Slot, u32)>,
    /// Large objects that were just tenured and have yet to be scanned.
    large_work: Vec<Span>,
    discovered: Discovered,
}

impl<'h> Scavenger<'h> {
    pub fn new(memory: Memory<'h>, layout: &Layout, slots: &'h mut SlotMap, plan: Plan) -> Self {
        let (from, eden) = (layout.survivors[plan.from], layout.eden);
        Self {
            memory,
            slots,
            condemned: Span::new(from.start.min(eden.start), from.end.max(eden.end)),
            large: layout.large,
            survivor_room: plan.survivor_room,
            old_top: plan.old_top,
            tenuring_age: plan.tenuring_age,
            promoted: [0; AGES],
            kept_young: [0; AGES],
            work: Vec::new(),
            large_work: Vec::new(),
            discovered: Discovered::new(plan.clearing),
        }
    }

    /// `tenured` covers every tenured object. `pending` is a root, and gains the references to enqueue.
    pub fn run(mut self, tenured: [Span; 2], roots: &mut dyn Roots, pending: &mut Vec<u32>) -> Outcome {
        let mut visit = |root: &mut u32| self.trace_root(root);
        pending.iter_mut().for_each(&mut visit);
        roots.visit_strong(false, &mut visit);
        for span in tenured {
            self.scan_dirty_cards(span);
        }
        self.finish_tracing();
        references::process(self.memory, &mut self, pending);
        roots.visit_weak(false, &mut |root| *root = self.survivor(*root).unwrap_or(0));
        Outcome {
            survivor_top: self.survivor_room.start,
            old_top: self.old_top,
            copied: std::array::from_fn(|age| self.promoted[age] + self.kept_young[age]),
            kept_young: self.kept_young,
        }
    }

    fn trace_root(&mut self, root: &mut u32) {
        if self.condemned.contains(*root) {
            *root = self.evacuate(*root);
            self.drain();
        } else if self.large.contains(*root) {
            self.reach_large(*root);
        }
    }

    fn scan_dirty_cards(&mut self, span: Span) {
        let mut batch = Vec::with_capacity(CARD_BATCH);
        let cards = span.cards();
        for first in (cards.start / 64 * 64..cards.end).step_by(64) {
            for index in ones(self.memory.take_dirty_cards(first)) {
                self.memory.prefetch_card(first + index);
                batch.push(first + index);
                if batch.len() == CARD_BATCH {
                    self.scan_cards(batch.drain(..));
                }
            }
        }
        self.scan_cards(batch.drain(..));
    }

    fn scan_cards(&mut self, cards: impl Iterator<Item = usize>) {
        for card in cards {
            for (first, references) in self.slots.halves(card) {
                if references != 0 {
                    for index in ones(references & self.memory.slots_at_least(first, self.large.start)) {
                        self.push(Slot(first.0 + index));
                    }
                }
            }
        }
        self.drain();
    }

    #[inline(always)]
    fn push(&mut self, slot: Slot) {
        self.push_holding(slot, self.memory.load(slot));
    }

    #[inline(always)]
    fn push_holding(&mut self, slot: Slot, target: u32) {
        if target >= self.large.start {
            self.memory.prefetch(target);
            self.work.push((slot, target));
        }
    }

    /// The copying loop. A slot may come up twice, so its object may already be in the other survivor space.
    #[inline(never)]
    fn drain(&mut self) {
        let memory = self.memory;
        let nursery = self.large.end;
        while let Some((slot, target)) = self.work.pop() {
            let stays_young = if self.condemned.contains(target) {
                let moved = self.evacuate(target);
                memory.store(slot, moved);
                moved >= nursery
            } else {
                target >= nursery || (self.large.contains(target) && self.reach_large(target))
            };
            if stays_young && slot.0 < Slot::of(nursery, 0).0 {
                memory.dirty_card(slot.card());
            }
        }
    }

    /// Returns the new reference of a condemned object, copying it if this is the first visit.
    #[inline(always)]
    fn evacuate(&mut self, reference: u32) -> u32 {
        let header = self.memory.load_granule(reference);
        if header & FORWARDED != 0 {
            return (header >> 32) as u32;
        }
        let object = Object::with_class(self.memory, reference, header as u32);
        if object.is_plain() {
            let (copy, promoted) = self.copy(object, header, object.class.instance_size / 8);
            if promoted {
                self.slots.describe_plain(copy);
            }
            // Reading the original does not have to wait for the copy to be written.
            let (from, to) = (Slot::of(reference, 0).0, Slot::of(copy.reference, 0).0);
            for index in ones(object.class.reference_bits) {
                self.push_holding(Slot(to + index), self.memory.load(Slot(from + index)));
            }
            copy.reference
        } else if object.class.shape == Shape::PrimitiveArray {
            self.copy(object, header, object.granules()).0.reference
        } else {
            self.evacuate_unusual(object, header)
        }
    }

    #[inline(never)]
    fn evacuate_unusual(&mut self, object: Object<'h>, header: u64) -> u32 {
        let (copy, promoted) = self.copy(object, header, object.granules());
        if promoted {
            self.slots.describe(copy);
        }
        copy.for_each_slot(|slot| self.push(slot));
        if let Some(slot) = copy.referent_slot()
            && self.memory.load(slot) >= self.large.start
            && !self.discovered.defer(self.memory, copy)
        {
            self.push(slot);
        }
        copy.reference
    }

    /// Returns the copy, and whether it is in the old space.
    #[inline(always)]
    fn copy(&mut self, mut object: Object<'h>, header: u64, size: u32) -> (Object<'h>, bool) {
        let age = (header / ONE_YEAR) as usize % AGES;
        let promoted = age as u32 >= self.tenuring_age || size > self.survivor_room.len();
        let from = object.reference;
        if promoted {
            object.reference = self.old_top;
            self.old_top += size;
            self.promoted[age] += size;
            self.memory.copy_object(from, object.reference, size);
        } else {
            object.reference = self.survivor_room.start;
            self.survivor_room.start += size;
            self.kept_young[age] += size;
            self.memory.copy_object(from, object.reference, size);
            self.memory.store_granule(object.reference, header + ONE_YEAR);
        }
        self.memory.store_granule(from, u64::from(object.reference) << 32 | FORWARDED);
        (object, promoted)
    }

    /// Keeps a large object alive, and returns whether it stays young. One with references is tenured at
    /// once, so that from now on only its dirty cards are scanned.
    #[inline(never)]
    fn reach_large(&mut self, reference: u32) -> bool {
        let status = Status::of(self.memory, reference);
        if status != Status::Young {
            return status == Status::Reached;
        }
        let object = Object::at(self.memory, reference);
        if object.class.shape == Shape::PrimitiveArray {
            Status::Reached.set(self.memory, reference);
            return true;
        }
        Status::Tenured.set(self.memory, reference);
        self.slots.describe(object);
        self.large_work.push(Span::at(reference, object.granules()));
        false
    }

    /// Where an object is now, unless it has not been reached.
    fn survivor(&self, reference: u32) -> Option<u32> {
        if self.condemned.contains(reference) {
            let header = self.memory.load_granule(reference);
            return (header & FORWARDED != 0).then_some((header >> 32) as u32);
        }
        let is_dead = self.large.contains(reference) && Status::of(self.memory, reference) == Status::Young;
        (!is_dead).then_some(reference)
    }
}

impl Tracer for Scavenger<'_> {
    fn discovered(&mut self) -> &mut Discovered {
        &mut self.discovered
    }

    fn has_reached(&self, object: u32) -> bool {
        self.survivor(object).is_some()
    }

    fn trace_slot(&mut self, slot: Slot) {
        self.push(slot);
    }

    fn finish_tracing(&mut self) {
        self.drain();
        while let Some(span) = self.large_work.pop() {
            let cards = span.cards();
            for first in cards.clone().step_by(CARD_BATCH) {
                self.scan_cards(first..cards.end.min(first + CARD_BATCH));
            }
        }
    }
}
