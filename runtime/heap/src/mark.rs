//! The first half of a full collection: finds the live objects. The nursery is empty by now.
//!
//! Every granule of a live old object gets its mark bit, and the first granule of a live large one.
//!
//! An atomic operation for each object would cost as much as a second thread gains. So workers that share keep
//! their marks to themselves for a while, and two may scan the same object. Only for a `Reference` would that matter.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use dalvik_abi::class::Shape;

use crate::Roots;
use crate::bitmap::{Bitmap, DelayedBits};
use crate::crew::Crew;
use crate::memory::{Memory, Slot};
use crate::object::Object;
use crate::references::{self, Clearing, Discovered, Tracer};
use crate::stealing::{self, Worker, older_half};

/// Objects wait in a queue of this length between their prefetch and their scan.
const PREFETCH_DISTANCE: usize = 8;
/// A longer array is scanned in pieces of so many slots, which keeps the stack short and lets workers share it.
const PIECE: usize = 256;

/// `pending` is a root, and gains the references to enqueue.
pub fn run(
    (memory, large_start, marks): (Memory, u32, &Bitmap),
    crew: &Crew,
    clearing: Clearing,
    roots: &mut dyn Roots,
    pending: &mut Vec<u32>,
) {
    let mut marker = Marker {
        memory,
        marks,
        delayed: DelayedBits::default(),
        large_start,
        work: Work::default(),
        discovered: Discovered::new(clearing),
        marks_mirrors: roots.objects_keep_mirrors(),
    };
    pending.iter().for_each(|&reference| marker.push(reference));
    roots.visit_strong(true, &mut |root| marker.push(*root));
    let mut leader = Leader { marker, crew, roots };
    leader.finish_tracing();
    references::process(memory, &mut leader, pending);
}

#[derive(Default)]
struct Work {
    /// Objects that were not marked when they were found.
    objects: Vec<u32>,
    /// The numbers of the slots that are left of long arrays.
    runs: Vec<Range<usize>>,
}

struct Marker<'h> {
    memory: Memory<'h>,
    marks: &'h Bitmap,
    delayed: DelayedBits,
    large_start: u32,
    work: Work,
    discovered: Discovered,
    marks_mirrors: bool,
}

impl Marker<'_> {
    #[inline(always)]
    fn push(&mut self, reference: u32) {
        if reference != 0 && !self.marks.get(reference as usize) {
            self.work.objects.push(reference);
        }
    }

    #[inline(always)]
    fn push_slot(&mut self, slot: Slot) {
        self.push(self.memory.load(slot));
    }

    #[inline(always)]
    fn scan<const SHARED: bool>(&mut self, reference: u32) {
        if self.marks.get(reference as usize) || SHARED && self.delayed.get(reference as usize) {
            return;
        }
        let object = Object::at(self.memory, reference);
        if self.marks_mirrors {
            let mirror = object.class.mirror.load(Relaxed);
            if !(SHARED && self.delayed.get(mirror as usize)) {
                self.push(mirror);
            }
        }
        if object.is_plain() {
            self.mark::<SHARED>(reference, object.class.instance_size / 8);
            object.near_slots().for_each(|slot| self.push_slot(slot));
        } else if object.class.shape == Shape::PrimitiveArray {
            self.mark::<SHARED>(reference, object.granules());
        } else {
            self.scan_unusual::<SHARED>(object);
        }
    }

    #[inline(always)]
    fn mark<const SHARED: bool>(&mut self, reference: u32, granules: u32) {
        let marked = if reference < self.large_start { granules } else { 1 };
        let bits = reference as usize..reference as usize + marked as usize;
        if SHARED { self.delayed.insert_range(self.marks, bits) } else { self.marks.insert_range(bits) }
    }

    #[inline(never)]
    fn scan_unusual<const SHARED: bool>(&mut self, object: Object) {
        let (run, referent) = (object.slot_run(), object.referent_slot());
        if SHARED && (referent.is_some() || run.len() > PIECE) && !self.marks.claim(object.reference as usize)
        {
            return;
        }
        self.mark::<SHARED>(object.reference, object.granules());
        object.near_slots().chain(object.far_slots()).for_each(|slot| self.push_slot(slot));
        self.scan_piece(run);
        if let Some(slot) = referent
            && self.memory.load(slot) != 0
            && !self.discovered.defer(self.memory, object)
        {
            self.push_slot(slot);
        }
    }

    /// Scans the end of a run, and leaves the rest for later.
    fn scan_piece(&mut self, mut run: Range<usize>) {
        if run.len() > PIECE {
            self.work.runs.push(run.start..run.end - PIECE);
            run.start = run.end - PIECE;
        }
        run.for_each(|slot| self.push_slot(Slot(slot)));
    }
}

impl Worker for Marker<'_> {
    type Packet = Work;

    #[inline(never)]
    fn work<const SHARED: bool>(&mut self, steps: usize) -> bool {
        let mut queue = [0; PREFETCH_DISTANCE];
        let (mut entered, mut left, mut steps) = (0, 0, steps);
        while left < steps {
            while entered - left < PREFETCH_DISTANCE
                && let Some(reference) = self.work.objects.pop()
            {
                self.memory.prefetch(reference);
                queue[entered % PREFETCH_DISTANCE] = reference;
                entered += 1;
            }
            if left != entered {
                self.scan::<SHARED>(queue[left % PREFETCH_DISTANCE]);
                left += 1;
            } else if let Some(run) = self.work.runs.pop() {
                self.scan_piece(run);
                steps = steps.saturating_sub(PIECE / 8);
            } else {
                if SHARED {
                    self.delayed.flush(self.marks);
                }
                return false;
            }
        }
        self.work.objects.extend((left..entered).rev().map(|index| queue[index % PREFETCH_DISTANCE]));
        true
    }

    fn split(&mut self) -> Option<Work> {
        let Work { objects, runs } = &mut self.work;
        match &mut runs[..] {
            [] => (objects.len() > 1).then(|| Work { objects: older_half(objects), runs: Vec::new() }),
            [only] if only.len() > 2 * PIECE => {
                let given = only.start..only.start.midpoint(only.end);
                only.start = given.end;
                Some(Work { objects: Vec::new(), runs: Vec::from([given]) })
            }
            [_] => Some(Work { objects: Vec::new(), runs: std::mem::take(runs) }),
            _ => Some(Work { objects: Vec::new(), runs: older_half(runs) }),
        }
    }

    fn accept(&mut self, mut packet: Work) {
        self.work.objects.append(&mut packet.objects);
        self.work.runs.append(&mut packet.runs);
    }

    fn helper(&self) -> Self {
        let discovered = self.discovered.for_helper();
        Self { delayed: DelayedBits::default(), work: Work::default(), discovered, ..*self }
    }

    fn absorb(&mut self, helper: Self) {
        self.discovered.absorb(helper.discovered);
    }
}

struct Leader<'h> {
    marker: Marker<'h>,
    crew: &'h Crew,
    roots: &'h mut dyn Roots,
}

impl Tracer for Leader<'_> {
    fn discovered(&mut self) -> &mut Discovered {
        &mut self.marker.discovered
    }

    fn has_reached(&self, object: u32) -> bool {
        self.marker.marks.get(object as usize)
    }

    fn trace_slot(&mut self, slot: Slot) {
        self.marker.push_slot(slot);
    }

    fn finish_tracing(&mut self) {
        let marks = self.marker.marks;
        let is_marked = |object| marks.get(object as usize);
        loop {
            stealing::finish(self.crew, &mut self.marker);
            let may_find_more = self.roots.visit_dependent(&is_marked, &mut |root| self.marker.push(*root));
            if !may_find_more {
                return;
            }
        }
    }
}
