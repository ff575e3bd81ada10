//! The minor collection: copies the live young objects to the other survivor space or to the old space.
//!
//! It works depth first from a stack of slots, which keeps parents next to their children. Promotion cannot
//! fail, since the old space has addresses for the whole heap.
//!
//! Each slot comes to one worker, once. So all that workers race for is an object's header, and whoever swaps it
//! for a forwarding word makes the copy. The loser needs only the copy's address.

use std::collections::VecDeque;

use dalvik_abi::class::Shape;
use dalvik_abi::object::lock_word::{AGE_MASK, AGE_SHIFT};

use crate::Roots;
use crate::bitmap::{SlotMap, ones};
use crate::crew::Crew;
use crate::large::Status;
use crate::layout::{Layout, Span};
use crate::memory::{Memory, Slot};
use crate::object::Object;
use crate::references::{self, Clearing, Discovered, Tracer};
use crate::room::{Room, SharedTop};
use crate::stealing::{self, Worker, older_half};

pub const AGES: usize = (AGE_MASK >> AGE_SHIFT) as usize + 1;

/// Set in the header of an object that has been copied; the upper half is then its new reference.
const FORWARDED: u64 = 1;
/// One year, in a header read as 8 bytes.
const ONE_YEAR: u64 = 1 << (32 + AGE_SHIFT);
/// Dirty cards are prefetched and scanned this many at a time, so that their cache misses overlap.
const CARD_BATCH: usize = 16;
/// An atomic swap waits for all earlier stores, so the places of later copies are fetched so many granules ahead.
const COPY_PREFETCH: u32 = 32;

/// What a minor collection reads, and where it puts what it copies.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The survivor space to empty: 0 or 1.
    pub from: usize,
    /// Granules in that and in eden.
    pub young: u32,
    /// What is free of the other survivor space.
    pub survivor_room: Span,
    /// The parts of these spaces that hold objects.
    pub old: Span,
    pub large: Span,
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

/// `pending` is a root, and gains the references to enqueue.
pub fn run(
    (memory, layout, slots): (Memory, &Layout, &SlotMap),
    crew: &Crew,
    plan: Plan,
    roots: &mut dyn Roots,
    pending: &mut Vec<u32>,
) -> Outcome {
    let (from, eden, tops) = (layout.survivors[plan.from], layout.eden, <[SharedTop; 2]>::default());
    let mut scavenger = Scavenger {
        memory,
        slots,
        condemned: Span::new(from.start.min(eden.start), from.end.max(eden.end)),
        young: plan.young,
        large: layout.large,
        survivors: Room::new(plan.survivor_room, &tops[0]),
        old: Room::new(Span::new(plan.old.end, layout.old.end), &tops[1]),
        tenuring_age: plan.tenuring_age,
        promoted: [0; AGES],
        kept_young: [0; AGES],
        work: Work::default(),
        discovered: Discovered::new(plan.clearing),
    };
    scavenger.take_dirty_cards(plan.old, plan.large);
    let mut visit = |root: &mut u32| scavenger.trace_root(root);
    pending.iter_mut().for_each(&mut visit);
    roots.visit_strong(false, &mut visit);

    let mut leader = Leader { scavenger, crew };
    leader.finish_tracing();
    references::process(memory, &mut leader, pending);
    let scavenger = leader.scavenger;
    roots.visit_weak(false, &mut |root| *root = scavenger.survivor(*root).unwrap_or(0));
    Outcome {
        survivor_top: scavenger.survivors.top(),
        old_top: scavenger.old.top(),
        copied: std::array::from_fn(|age| scavenger.promoted[age] + scavenger.kept_young[age]),
        kept_young: scavenger.kept_young,
    }
}

#[derive(Default)]
struct Work {
    /// Slots that have yet to be updated, and the objects in them, which may be young.
    slots: Vec<(Slot, u32)>,
    /// Those that were dirty, and those of large objects that were just tenured.
    cards: VecDeque<u32>,
}

struct Scavenger<'h> {
    memory: Memory<'h>,
    slots: &'h SlotMap,
    /// Eden and the survivor space that is being emptied, and the granules in use there.
    condemned: Span,
    young: u32,
    large: Span,
    survivors: Room<'h>,
    old: Room<'h>,
    tenuring_age: u32,
    promoted: [u32; AGES],
    kept_young: [u32; AGES],
    work: Work,
    discovered: Discovered,
}

impl<'h> Scavenger<'h> {
    /// All are cleaned before any is made dirty again.
    fn take_dirty_cards(&mut self, old: Span, large: Span) {
        let memory = self.memory;
        let dirty = |span: Span| {
            let groups = (span.cards().start / 64 * 64..span.cards().end).step_by(64);
            groups.flat_map(move |first| ones(memory.take_dirty_cards(first)).map(move |index| first + index))
        };
        dirty(old).for_each(|card| self.work.cards.push_back(card as u32));
        // The last card may be about to get promoted objects, whose slots would then come up twice.
        if let Some(last) = self.work.cards.pop_back() {
            self.scan_card(last as usize);
        }
        // So would those of a large object that is young, and so not yet in the slot map.
        let is_described = |&card: &usize| self.slots.halves(card).iter().any(|&(_, bits)| bits != 0);
        dirty(large).filter(is_described).for_each(|card| self.work.cards.push_back(card as u32));
    }

    fn trace_root(&mut self, root: &mut u32) {
        if self.condemned.contains(*root) {
            *root = self.evacuate::<false>(*root);
        } else if self.large.contains(*root) {
            self.reach_large(*root);
        }
    }

    /// Returns how many there were.
    #[inline(never)]
    fn scan_some_cards(&mut self) -> usize {
        let count = self.work.cards.len().min(CARD_BATCH);
        self.work.cards.range(..count).for_each(|&card| self.memory.prefetch_card(card as usize));
        for _ in 0..count {
            if let Some(card) = self.work.cards.pop_front() {
                self.scan_card(card as usize);
            }
        }
        count
    }

    #[inline(always)]
    fn scan_card(&mut self, card: usize) {
        for (first, references) in self.slots.halves(card) {
            if references != 0 {
                for index in ones(references & self.memory.slots_at_least(first, self.large.start)) {
                    self.push(Slot(first.0 + index));
                }
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, slot: Slot) {
        self.push_holding(slot, self.memory.load(slot));
    }

    #[inline(always)]
    fn push_holding(&mut self, slot: Slot, target: u32) {
        if target >= self.large.start {
            self.memory.prefetch(target);
            self.work.slots.push((slot, target));
        }
    }

    #[inline(always)]
    fn update<const SHARED: bool>(&mut self, slot: Slot, target: u32) {
        let nursery = self.large.end;
        let stays_young = if self.condemned.contains(target) {
            let moved = self.evacuate::<SHARED>(target);
            self.memory.store(slot, moved);
            moved >= nursery
        } else {
            target >= nursery || self.reach_large(target)
        };
        if stays_young && slot.0 < Slot::of(nursery, 0).0 {
            self.memory.dirty_card(slot.card());
        }
    }

    /// Returns the new reference of a condemned object, copying it if this is the first visit.
    #[inline(always)]
    fn evacuate<const SHARED: bool>(&mut self, reference: u32) -> u32 {
        let header = self.memory.load_shared_granule(reference);
        if header & FORWARDED != 0 {
            return (header >> 32) as u32;
        }
        let object = Object::with_class(self.memory, reference, header as u32);
        if object.is_plain() {
            let copy = match self.copy::<SHARED>(object, header, object.class.instance_size / 8) {
                Ok(copy) => copy,
                Err(theirs) => return theirs,
            };
            if copy.reference < self.large.start {
                self.slots.describe_plain(copy);
            }
            // Reading the original does not have to wait for the copy to be written.
            let (from, to) = (Slot::of(reference, 0).0, Slot::of(copy.reference, 0).0);
            for index in ones(object.class.reference_bits) {
                self.push_holding(Slot(to + index), self.memory.load(Slot(from + index)));
            }
            copy.reference
        } else if object.class.shape == Shape::PrimitiveArray {
            let copy = self.copy::<SHARED>(object, header, object.granules());
            copy.map_or_else(|theirs| theirs, |copy| copy.reference)
        } else {
            self.evacuate_unusual::<SHARED>(object, header)
        }
    }

    #[inline(never)]
    fn evacuate_unusual<const SHARED: bool>(&mut self, object: Object<'h>, header: u64) -> u32 {
        let copy = match self.copy::<SHARED>(object, header, object.granules()) {
            Ok(copy) => copy,
            Err(theirs) => return theirs,
        };
        if copy.reference < self.large.start {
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

    /// Fails with the reference of another worker's copy, if that one was quicker.
    #[inline(always)]
    fn copy<const SHARED: bool>(
        &mut self,
        mut object: Object<'h>,
        header: u64,
        size: u32,
    ) -> Result<Object<'h>, u32> {
        let (from, age) = (object.reference, (header / ONE_YEAR) as usize % AGES);
        if (age as u32) < self.tenuring_age
            && let Some(to) = self.survivors.take::<SHARED>(size)
        {
            forward::<SHARED>(self.memory, from, header, Span::at(to, size), &mut self.survivors)?;
            self.memory.store_granule(to, header + ONE_YEAR);
            self.kept_young[age] += size;
            object.reference = to;
        } else {
            let to = self.old.take::<SHARED>(size).expect("the old space has addresses for the whole heap");
            forward::<SHARED>(self.memory, from, header, Span::at(to, size), &mut self.old)?;
            self.memory.store_granule(to, header);
            self.promoted[age] += size;
            object.reference = to;
        }
        Ok(object)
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
            Status::Reached.replace_young(self.memory, reference);
            return true;
        }
        if Status::Tenured.replace_young(self.memory, reference) {
            self.slots.describe(object);
            self.work.cards.extend(Span::at(reference, object.granules()).cards().map(|card| card as u32));
        }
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

/// Copies all of an object but its header to `to`, which was just taken from `room`, and leaves the way there.
#[inline(always)]
fn forward<const SHARED: bool>(
    memory: Memory,
    from: u32,
    header: u64,
    to: Span,
    room: &mut Room,
) -> Result<(), u32> {
    let forwarding = u64::from(to.start) << 32 | FORWARDED;
    if SHARED {
        memory.prefetch(to.end.wrapping_add(COPY_PREFETCH));
        if let Err(theirs) = memory.replace_granule(from, header, forwarding) {
            room.give_back(to);
            return Err((theirs >> 32) as u32);
        }
    } else {
        memory.store_granule(from, forwarding);
    }
    memory.copy_body(from, to.start, to.len());
    Ok(())
}

impl Worker for Scavenger<'_> {
    type Packet = Work;

    #[inline(never)]
    fn work<const SHARED: bool>(&mut self, mut steps: usize) -> bool {
        while steps > 0 {
            if let Some((slot, target)) = self.work.slots.pop() {
                self.update::<SHARED>(slot, target);
                steps -= 1;
            } else if self.work.cards.is_empty() {
                return false;
            } else {
                steps = steps.saturating_sub(2 * self.scan_some_cards());
            }
        }
        true
    }

    fn split(&mut self) -> Option<Work> {
        let Work { slots, cards } = &mut self.work;
        if !cards.is_empty() {
            return Some(Work { cards: cards.split_off(cards.len() / 2), slots: Vec::new() });
        }
        (slots.len() > 1).then(|| Work { slots: older_half(slots), cards: VecDeque::new() })
    }

    fn accept(&mut self, mut packet: Work) {
        self.work.slots.append(&mut packet.slots);
        self.work.cards.append(&mut packet.cards);
    }

    fn helper(&self) -> Self {
        Self {
            survivors: self.survivors.for_helper(),
            old: self.old.for_helper(),
            promoted: [0; AGES],
            kept_young: [0; AGES],
            work: Work::default(),
            discovered: self.discovered.for_helper(),
            ..*self
        }
    }

    fn absorb(&mut self, helper: Self) {
        for age in 0..AGES {
            self.promoted[age] += helper.promoted[age];
            self.kept_young[age] += helper.kept_young[age];
        }
        self.discovered.absorb(helper.discovered);
    }

    fn start_sharing(&mut self, threads: usize) -> bool {
        let uncopied = self.young.saturating_sub(self.promoted.iter().chain(&self.kept_young).sum());
        let has_room = self.old.can_share(uncopied, threads);
        if has_room {
            self.survivors.start_sharing();
            self.old.start_sharing();
        }
        has_room
    }

    fn stop_sharing(&mut self) {
        self.survivors.stop_sharing();
        self.old.stop_sharing();
    }
}

struct Leader<'h> {
    scavenger: Scavenger<'h>,
    crew: &'h Crew,
}

impl Tracer for Leader<'_> {
    fn discovered(&mut self) -> &mut Discovered {
        &mut self.scavenger.discovered
    }

    fn has_reached(&self, object: u32) -> bool {
        self.scavenger.survivor(object).is_some()
    }

    fn trace_slot(&mut self, slot: Slot) {
        self.scavenger.push(slot);
    }

    fn finish_tracing(&mut self) {
        stealing::finish(self.crew, &mut self.scavenger);
    }
}
