//! The first half of a full collection: finds the live objects. The nursery is empty by now.
//!
//! Every granule of a live old object gets its mark bit, and the first granule of a live large one.

use std::sync::atomic::Ordering::Relaxed;

use dalvik_abi::class::Shape;

use crate::Roots;
use crate::bitmap::Bitmap;
use crate::memory::{Memory, Slot};
use crate::object::Object;
use crate::references::{self, Clearing, Discovered, Tracer};

/// Objects wait in a queue of this length between their prefetch and their scan.
const PREFETCH_DISTANCE: usize = 8;

pub struct Marker<'h> {
    memory: Memory<'h>,
    marks: &'h mut Bitmap,
    roots: &'h mut dyn Roots,
    large_start: u32,
    /// Objects that were not marked when they were found.
    work: Vec<u32>,
    discovered: Discovered,
    marks_mirrors: bool,
}

impl<'h> Marker<'h> {
    pub fn new(
        memory: Memory<'h>,
        marks: &'h mut Bitmap,
        roots: &'h mut dyn Roots,
        large_start: u32,
        clearing: Clearing,
    ) -> Self {
        let (discovered, marks_mirrors) = (Discovered::new(clearing), roots.objects_keep_mirrors());
        Self { memory, marks, roots, large_start, work: Vec::new(), discovered, marks_mirrors }
    }

    /// `pending` is a root, and gains the references to enqueue.
    pub fn run(mut self, pending: &mut Vec<u32>) {
        pending.iter().for_each(|&reference| self.mark(reference));
        self.roots.visit_strong(true, &mut |root| self.work.extend((*root != 0).then_some(*root)));
        self.finish_tracing();
        references::process(self.memory, &mut self, pending);
    }

    #[cold]
    fn add_dependent_roots(&mut self) -> bool {
        let is_marked = |object| self.marks.get(object as usize);
        self.roots.visit_dependent(&is_marked, &mut |root| self.work.extend((*root != 0).then_some(*root)))
    }

    #[inline(always)]
    fn mark(&mut self, reference: u32) {
        if reference != 0 && !self.has_reached(reference) {
            self.work.push(reference);
        }
    }

    #[inline(always)]
    fn scan(&mut self, reference: u32) {
        if self.has_reached(reference) {
            return;
        }
        let object = Object::at(self.memory, reference);
        if self.marks_mirrors {
            self.mark(object.class.mirror.load(Relaxed));
        }
        if object.is_plain() {
            self.mark_extent(reference, object.class.instance_size / 8);
            object.near_slots().for_each(|slot| self.trace_slot(slot));
        } else {
            self.mark_extent(reference, object.granules());
            if object.class.shape != Shape::PrimitiveArray {
                self.scan_unusual(object);
            }
        }
    }

    #[inline(always)]
    fn mark_extent(&mut self, reference: u32, granules: u32) {
        let marked = if reference < self.large_start { granules } else { 1 };
        self.marks.insert_range(reference as usize..reference as usize + marked as usize);
    }

    #[inline(never)]
    fn scan_unusual(&mut self, object: Object) {
        object.for_each_slot(|slot| self.trace_slot(slot));
        if let Some(slot) = object.referent_slot()
            && self.memory.load(slot) != 0
            && !self.discovered.defer(self.memory, object)
        {
            self.trace_slot(slot);
        }
    }
}

impl Tracer for Marker<'_> {
    fn discovered(&mut self) -> &mut Discovered {
        &mut self.discovered
    }

    #[inline(always)]
    fn has_reached(&self, object: u32) -> bool {
        self.marks.get(object as usize)
    }

    #[inline(always)]
    fn trace_slot(&mut self, slot: Slot) {
        self.mark(self.memory.load(slot));
    }

    fn finish_tracing(&mut self) {
        let mut queue = [0; PREFETCH_DISTANCE];
        let (mut entered, mut left) = (0, 0);
        loop {
            while entered - left < PREFETCH_DISTANCE
                && let Some(reference) = self.work.pop()
            {
                self.memory.prefetch(reference);
                queue[entered % PREFETCH_DISTANCE] = reference;
                entered += 1;
            }
            if left != entered {
                self.scan(queue[left % PREFETCH_DISTANCE]);
                left += 1;
            } else if !self.add_dependent_roots() {
                return;
            }
        }
    }
}
