//! The state behind the heap's lock, and the order of a collection's steps.

use std::time::{Duration, Instant};

use dalvik_abi::object::CLASS_OFFSET;

use crate::bitmap::{Bitmap, SlotMap};
use crate::compact::Compactor;
use crate::crew::Crew;
use crate::eden::Eden;
use crate::large::LargeSpace;
use crate::layout::{KIB, Layout, MIB, Span, bytes, granules};
use crate::mapping::{Populating, ZeroedTable, processor_time};
use crate::memory::{Memory, Reservation, Slot};
use crate::object::Object;
use crate::old::OldSpace;
use crate::policy::{Budget, MinorTime, Policy};
use crate::references::Clearing;
use crate::scavenge::{Outcome, Plan};
use crate::{Collection, HeapConfig, HeapError, Request, Roots, Statistics, mark, scavenge};

/// How far past its limit the heap may go, so that an `OutOfMemoryError` can be made.
const RESERVE: usize = 256 * KIB;
/// The side tables get huge pages for the part of the old space beyond this.
const SMALL_OLD_SPACE: u32 = granules(128 * MIB);

/// When eden grows by this much, another core takes the page faults.
const WORTH_POPULATING: usize = 16 * MIB;
/// Under stress, about one collection in so many is parallel.
const STRESS_PARALLEL: u64 = 16;

/// What threads use without the lock.
#[derive(Debug)]
pub struct Spaces {
    pub reservation: Reservation,
    pub layout: Layout,
    pub eden: Eden,
}

#[derive(Debug)]
pub struct Generations {
    config: HeapConfig,
    policy: Policy,
    crew: Crew,
    pub forces_parallel: bool,
    pub old: OldSpace,
    pub large: LargeSpace,
    /// The objects in the survivor space that is in use, and which one that is.
    pub survivors: Span,
    survivor_space: usize,
    pub slots: SlotMap,
    /// Clear between collections.
    marks: Bitmap,
    destinations: ZeroedTable<u32>,
    /// `direct` is what is left of it.
    budget: Budget,
    /// No page further than this into eden, or into a survivor space, is resident.
    nursery_touched: [usize; 2],
    populating: Option<Populating>,
    /// `allocated_bytes` leaves out what is in eden now.
    totals: Statistics,
    resumed: Instant,
    running_since_full: Duration,
}

impl Generations {
    pub fn new(config: HeapConfig, spaces: &Spaces) -> Result<Self, HeapError> {
        let layout = &spaces.layout;
        let mut generations = Self {
            config,
            policy: Policy::new(config, layout.largest_eden),
            crew: Crew::new(config.threads),
            forces_parallel: false,
            old: OldSpace::new(layout.old, config.stress),
            large: LargeSpace::new(layout.large, config.stress),
            survivors: Span::at(layout.survivors[0].start, 0),
            survivor_space: 0,
            slots: SlotMap::new(layout.large.end)?,
            marks: Bitmap::new(layout.large.end as usize)?,
            destinations: ZeroedTable::new(layout.old.cards().end)?,
            budget: Budget::default(),
            nursery_touched: [0; 2],
            populating: None,
            totals: Statistics { max: config.max_size, ..Statistics::default() },
            resumed: Instant::now(),
            running_since_full: Duration::ZERO,
        };
        generations.totals.initial = generations.policy.target_size();
        if !config.stress {
            spaces.reservation.prefer_huge_pages_later(layout.eden);
            spaces.reservation.prefer_huge_pages_later(layout.large);
        }
        generations.grant(spaces, generations.policy.budget(0, 0));
        Ok(generations)
    }

    fn used_outside_eden(&self) -> usize {
        self.old.used.bytes() + self.large.used_bytes + self.survivors.bytes()
    }

    pub fn statistics(&self, eden: &Eden) -> Statistics {
        let used = (self.used_outside_eden() + eden.allocated_bytes()).min(self.config.max_size);
        Statistics {
            allocated_bytes: self.totals.allocated_bytes + eden.allocated_bytes() as u64,
            used,
            eden_used: eden.allocated_bytes(),
            survivors_used: self.survivors.bytes(),
            eden_size: self.budget.eden,
            committed: self.policy.target_size().max(used),
            ..self.totals
        }
    }

    /// Counts an object that does not go to eden, and takes `footprint` bytes, if the budget has room.
    fn charge(&mut self, size: usize, footprint: usize) -> Option<()> {
        self.budget.direct = self.budget.direct.checked_sub(footprint)?;
        self.totals.allocated_bytes += size as u64;
        Some(())
    }

    pub fn allocate_old(&mut self, memory: Memory, size: usize) -> Option<u32> {
        self.charge(size, size)?;
        Some(self.old.allocate(memory, granules(size)))
    }

    /// Returns the object, and the span that is still to be zeroed. If the large space has only holes that are too
    /// small, an object that `may_move` goes among the old ones.
    pub fn allocate_large(
        &mut self,
        memory: Memory,
        spaces: &Spaces,
        size: usize,
        may_move: bool,
    ) -> Option<(u32, Span)> {
        self.charge(size, LargeSpace::footprint(size))?;
        let placed = self.large.allocate(size);
        if let Some(spare) = self.tenured_spare(0) {
            self.trim_old(spaces, spare);
        }
        placed.or_else(|| may_move.then(|| (self.old.allocate(memory, granules(size)), Span::default())))
    }

    pub fn open_reserve(&mut self, eden: &Eden) {
        let promised = self.used_outside_eden() + self.budget.eden + self.budget.direct;
        self.budget.eden += (self.config.max_size + RESERVE).saturating_sub(promised).min(RESERVE);
        self.budget.eden = self.budget.eden.min(eden.used().bytes() + RESERVE);
        eden.extend_to(granules(self.budget.eden));
    }

    pub fn collect(
        &mut self,
        memory: Memory,
        spaces: &Spaces,
        request: Request,
        roots: &mut dyn Roots,
    ) -> Collection {
        let started = Instant::now();
        let (running, used_so_far) = (started - self.resumed, processor_time());
        self.running_since_full += running;
        let used_before = self.used_outside_eden() + spaces.eden.allocated_bytes();
        self.totals.allocated_bytes += spaces.eden.allocated_bytes() as u64;
        if self.totals.collections == 0 && !self.config.stress {
            self.prefer_huge_pages(spaces);
        }
        self.populating = None;
        self.describe_newcomers(memory);
        // The top of a multiplicative hash, which falls into step with no period of the program's.
        let is_drawn = self.totals.collections.wrapping_mul(0x9e37_79b9_7f4a_7c15)
            > u64::MAX - u64::MAX / STRESS_PARALLEL;
        self.crew.is_forced = self.forces_parallel || (self.config.stress && is_drawn);

        let needed = match request {
            Request::Allocation { needed } | Request::LastResort { needed } => {
                // No space takes more for an object than the large one.
                LargeSpace::footprint(needed.min(self.config.max_size))
            }
            Request::Explicit => 0,
        };
        let mut pending = Vec::new();
        let mut full = true;
        if let Request::Allocation { .. } = request {
            let outcome = self.scavenge(memory, spaces, false, roots, &mut pending);
            // A larger eden would not mend the time spent waiting for a core.
            let time = MinorTime {
                pause: processor_time() - used_so_far,
                running,
                threads: spaces.eden.busy_threads(),
            };
            self.policy.record_minor(&outcome, self.used_outside_eden(), time);
            full = self.policy.wants_full(self.used_outside_eden(), needed);
        }
        if full {
            self.collect_fully(memory, spaces, request, roots, &mut pending);
        }
        self.make_room(spaces, request, needed);

        self.resumed = Instant::now();
        let pause = self.resumed - started;
        self.totals.collections += 1;
        self.totals.full_collections += u64::from(full);
        self.totals.parallel_collections += u64::from(self.crew.take_has_helped());
        self.totals.total_pause += pause;
        self.totals.max_pause = self.totals.max_pause.max(pause);
        Collection { full, pending, used_before, used_after: self.used_outside_eden(), pause }
    }

    /// A program that has filled eden once is worth them.
    fn prefer_huge_pages(&self, Spaces { reservation, layout, .. }: &Spaces) {
        for space in [layout.old, layout.survivors[0], layout.survivors[1]] {
            reservation.prefer_huge_pages_later(space);
        }
        let cards =
            Span::new((layout.old.start + SMALL_OLD_SPACE).min(layout.old.end), layout.old.end).cards();
        self.slots.0.words.prefer_huge_pages(2 * cards.start..2 * cards.end);
        self.marks.words.prefer_huge_pages(cards.clone());
        self.destinations.prefer_huge_pages(cards);
    }

    /// Stores into an object that is new need no barrier, so all its cards count as dirty.
    fn describe_newcomers(&mut self, memory: Memory) {
        for span in self.old.newcomers.drain(..) {
            // The runtime may have given it up before it had a class.
            if memory.load(Slot::of(span.start, CLASS_OFFSET)) != 0 {
                self.slots.describe(Object::at(memory, span.start));
                span.cards().for_each(|card| memory.dirty_card(card));
            }
        }
    }

    /// Empties eden and, with `tenure_all`, the rest of the young generation too.
    fn scavenge(
        &mut self,
        memory: Memory,
        spaces: &Spaces,
        tenure_all: bool,
        roots: &mut dyn Roots,
        pending: &mut Vec<u32>,
    ) -> Outcome {
        let to = spaces.layout.survivors[1 - self.survivor_space].start;
        let capacity = self.policy.survivor_capacity();
        let plan = Plan {
            from: self.survivor_space,
            survivor_room: Span::at(to, granules(capacity)),
            young: spaces.eden.used().len() + self.survivors.len(),
            old: self.old.used,
            large: self.large.extent(),
            tenuring_age: if tenure_all { 0 } else { self.policy.tenuring_age() },
            // Marking will judge all references at once, and so in the right order.
            clearing: if tenure_all { Clearing::Nothing } else { Clearing::AllButSoft },
        };
        let outcome = scavenge::run((memory, &spaces.layout, &self.slots), &self.crew, plan, roots, pending);

        self.large.sweep_young(memory, tenure_all);
        if self.config.stress {
            memory.poison(spaces.eden.used());
            memory.poison(self.survivors);
        }
        self.old.used.end = outcome.old_top;
        self.survivors = Span::new(to, outcome.survivor_top);
        self.survivor_space = 1 - self.survivor_space;
        outcome
    }

    fn collect_fully(
        &mut self,
        memory: Memory,
        spaces: &Spaces,
        request: Request,
        roots: &mut dyn Roots,
        pending: &mut Vec<u32>,
    ) {
        let started = Instant::now();

        self.scavenge(memory, spaces, true, roots, pending);

        let clearing = match request {
            Request::LastResort { .. } => Clearing::All,
            Request::Allocation { .. } if self.policy.memory_is_short() => Clearing::All,
            _ => Clearing::AllButSoft,
        };
        mark::run((memory, spaces.layout.large.start, &self.marks), &self.crew, clearing, roots, pending);
        let waste = match request {
            Request::Allocation { .. } => {
                self.policy.tolerated_waste(self.old.used.bytes(), self.used_outside_eden())
            }
            _ => 0,
        };
        self.compact(memory, granules(waste), roots, pending);

        let live = self.used_outside_eden();
        self.policy.record_full(live, started.elapsed(), std::mem::take(&mut self.running_since_full));
        let spare = self.policy.spare_memory(request == Request::Explicit);
        self.large.trim(&spaces.reservation, spare);
        self.trim_old(spaces, spare);
    }

    fn trim_old(&mut self, spaces: &Spaces, spare: usize) {
        let cards = self.old.trim(&spaces.reservation, spare).cards();
        // The first card may still be partly in use.
        self.slots.0.words.discard(2 * (cards.start + 1)..2 * cards.end);
        self.marks.words.discard(cards.clone());
        self.destinations.discard(cards);
    }

    /// Frees all that is not marked, and clears the marks.
    fn compact(&mut self, memory: Memory, tolerated_waste: u32, roots: &mut dyn Roots, pending: &mut [u32]) {
        let (before, start) = (self.old.used, self.old.next_start());
        let marks = &self.marks;
        self.large.sweep_tenured(memory, &self.slots, |object| marks.get(object as usize));
        let compactor =
            Compactor::plan(memory, marks, &mut self.destinations, before, start, tolerated_waste);
        compactor.run(&self.crew, &self.slots, self.large.spans_with_references());

        let mut forward = |root: &mut u32| *root = compactor.forward(*root);
        pending.iter_mut().for_each(&mut forward);
        roots.visit_strong(true, &mut forward);
        roots.visit_weak(true, &mut |root| {
            *root = if *root != 0 && marks.get(*root as usize) { compactor.forward(*root) } else { 0 };
        });

        let after = compactor.after;
        self.old.shrink_to(after);
        self.marks.words[before.cards()].fill_with(Default::default);
        for object in self.large.objects() {
            self.marks.remove_range(object as usize..object as usize + 1);
        }
        if self.config.stress {
            memory.poison(Span::new(after.end, before.end));
        }
    }

    fn make_room(&mut self, spaces: &Spaces, request: Request, needed: usize) {
        let mut budget = self.policy.budget(self.used_outside_eden(), needed);
        if self.policy.is_thrashing() && request != Request::Explicit {
            budget = Budget::default();
        }
        if let Request::LastResort { .. } = request {
            self.policy.forgive_thrashing();
        }
        if self.totals.collections == 0 && !self.config.stress {
            spaces.reservation.prefer_huge_pages_now(spaces.layout.eden);
        }
        self.populate_growth(spaces, budget.eden);
        self.trim_nursery(spaces, budget.eden);
        let promotable = budget.eden + self.survivors.bytes();
        if let Some(spare) = self.tenured_spare(promotable) {
            self.large.trim(&spaces.reservation, spare);
        }
        self.grant(spaces, budget);
    }

    /// Expects the program to use eden, and large objects, in the proportions that it just has.
    fn populate_growth(&mut self, Spaces { reservation, layout, eden }: &Spaces, size: usize) {
        let (touched, large) = (self.nursery_touched[0], self.large.take_allocated_bytes());
        if size >= touched + WORTH_POPULATING && self.crew.size() > 1 {
            let (used, growth) = (eden.used().bytes(), size - touched);
            let part =
                |bytes: usize| (growth as f64 * bytes as f64 / used.max(large).max(touched) as f64) as usize;
            let spans = [
                Span::at(layout.eden.start + granules(touched), granules(part(used))),
                self.large.expect(part(large)),
            ];
            self.populating = reservation.populate_in_background(spans);
        }
    }

    /// Gives back the pages of a nursery that has shrunk by half, or is beyond its share of the heap.
    fn trim_nursery(&mut self, Spaces { reservation, layout, .. }: &Spaces, eden: usize) {
        let spaces = [&[layout.eden][..], &layout.survivors];
        let in_use = [eden, self.survivors.bytes()];
        let wanted = [self.policy.eden(), self.policy.survivor_capacity()];
        for (kind, limit) in self.policy.nursery_limits().into_iter().enumerate() {
            let (keep, touched) =
                (wanted[kind].max(in_use[kind]).max(2 * MIB), &mut self.nursery_touched[kind]);
            if *touched >= 2 * keep || *touched > keep.max(limit) + 2 * MIB {
                for space in spaces[kind] {
                    reservation.discard(Span::new(space.start + granules(keep), space.end));
                }
                *touched = keep;
            }
            *touched = in_use[kind].max(*touched);
        }
    }

    /// The old and large spaces each keep free memory, but what one comes to need the other must give up. If that
    /// time has come, or will once `promotable` bytes are promoted, this is what it may keep.
    fn tenured_spare(&self, promotable: usize) -> Option<usize> {
        let (old, limit) = (self.old.used.bytes() + promotable, self.policy.tenured_limit());
        let resident = self.old.resident_bytes().max(old) + self.large.resident_bytes();
        let used = old + self.large.used_bytes;
        (resident > limit.max(used) + 2 * MIB).then(|| limit.saturating_sub(used) / 2)
    }

    fn grant(&mut self, Spaces { layout, eden, .. }: &Spaces, budget: Budget) {
        // Under stress eden wanders through its space, so that stale references meet poison for longer.
        let next = eden.used().end;
        let wanders =
            self.config.stress && layout.eden.contains(next) && bytes(next - layout.eden.start) < 2 * MIB;
        eden.reset(Span::at(if wanders { next } else { layout.eden.start }, granules(budget.eden)));
        self.budget = budget;
    }
}
