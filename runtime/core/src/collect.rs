//! Stops the world and shows the collector its roots.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use dalvik_abi::class::REFERENT_OFFSET;
use dalvik_heap::{Collection, Request, Roots, Statistics};

use crate::group::Reach;
use crate::roots::{Visitor, visit_atomic};
use crate::thread::Thread;
use crate::{Handle, Ref, Runtime, Scope};

/// `Reference.discovered`, which links the pending list.
const DISCOVERED_OFFSET: u32 = REFERENT_OFFSET + 12;

struct World<'a> {
    runtime: &'a Runtime,
    threads: &'a [Arc<Thread>],
    /// Made when a full collection first needs it.
    reach: Option<Reach>,
}

impl World<'_> {
    fn reach(&mut self) -> &mut Reach {
        // SAFETY: the world is stopped.
        self.reach.get_or_insert_with(|| unsafe { Reach::new(self.runtime, self.threads) })
    }
}

impl Roots for World<'_> {
    fn visit_strong(&mut self, full: bool, visit: &mut Visitor<'_>) {
        for thread in self.threads {
            // SAFETY: the world is stopped.
            unsafe { thread.visit_roots(visit) };
        }
        self.runtime.globals.visit(self.runtime, full, visit);
        // SAFETY: the world is stopped.
        self.runtime.threads.foreign_roots.get().inspect(|roots| unsafe { roots.visit_strong(visit) });
        visit_atomic(&self.runtime.pending_references, visit);
        if full {
            self.reach().visit_live(visit);
        } else {
            // Mirrors need no visit, as they are allocated in the old space.
            self.runtime.dependent_globals.visit(self.runtime, false, visit);
        }
    }

    fn visit_dependent(&mut self, is_marked: &dyn Fn(u32) -> bool, visit: &mut Visitor<'_>) -> bool {
        self.reach().advance(is_marked, visit)
    }

    fn objects_keep_mirrors(&self) -> bool {
        self.runtime.groups.any_unloadable()
    }

    fn visit_weak(&mut self, full: bool, visit: &mut Visitor<'_>) {
        self.runtime.interned.visit(full, visit);
        // SAFETY: the world is stopped.
        self.runtime.threads.foreign_roots.get().inspect(|roots| unsafe { roots.visit_weak(visit) });
    }
}

impl<'s> Scope<'s> {
    /// Runs a full collection, as `System.gc()` asks.
    pub fn collect_garbage(&mut self) {
        self.collect_then(Request::Explicit, |_| None::<()>);
    }

    /// Collects, and runs `allocate` before any other thread can take the room that was made.
    pub(crate) fn collect_then<T>(
        &mut self,
        request: Request,
        allocate: impl Fn(&Scope<'s>) -> Option<T>,
    ) -> Option<T> {
        let runtime = self.runtime();
        let collections_before = runtime.heap.statistics().collections;
        let turn = self.wait_for_turn();
        // Threads run out of room together, and the first to have its turn makes room for all.
        if runtime.heap.statistics().collections != collections_before
            && let Some(allocated) = allocate(self)
        {
            return Some(allocated);
        }
        let (allocated, found_references) = self.stop_the_world_in(turn, |cx, threads| {
            let collection = cx.collect_stopped(request, threads);
            (allocate(cx), !collection.pending.is_empty())
        });
        if found_references {
            runtime.engine.references_pending(self);
        }
        allocated
    }

    fn collect_stopped(&self, request: Request, threads: &[Arc<Thread>]) -> Collection {
        let runtime = self.runtime();
        for thread in threads {
            // SAFETY: the buffer is of this heap, and its thread is stopped.
            thread.with_buffer(|buffer| unsafe { runtime.heap.retire_for_collection(buffer) });
        }
        let before = runtime.pools();
        let mut world = World { runtime, threads, reach: None };
        // SAFETY: the world is stopped, and every buffer has just been retired.
        let collection = unsafe { runtime.heap.collect(request, &mut world) };
        for &reference in &collection.pending {
            let head = runtime.pending_references.swap(reference, Ordering::Relaxed);
            // SAFETY: both are present references to `Reference` objects, or the head is null.
            unsafe {
                let reference = Ref::from_raw(self.base(), reference).unwrap_unchecked();
                reference.write(DISCOVERED_OFFSET, Ref::from_raw(self.base(), head));
            }
        }
        runtime.globals.after_collection(runtime);
        runtime.interned.after_collection(runtime);
        world.reach.iter().for_each(|reach| runtime.start_unloading(reach));
        // SAFETY: the world is stopped.
        unsafe { runtime.code.after_collection(runtime, threads, collection.full) };
        world.reach.into_iter().for_each(|reach| runtime.finish_unloading(reach));
        runtime.dependent_globals.after_collection(runtime);
        runtime.record_collection(request, &collection, before);
        if runtime.verbose_gc.load(Ordering::Relaxed) {
            crate::report(format_args!(
                "[gc] {} {}K->{}K({}K) {:.3}ms",
                if collection.full { "Pause Full" } else { "Pause Young" },
                collection.used_before / 1024,
                collection.used_after / 1024,
                runtime.heap.statistics().committed / 1024,
                collection.pause.as_secs_f64() * 1000.0
            ));
        }
        collection
    }

    /// The heap's figures, with what every thread has allocated so far counted exactly.
    pub fn exact_heap_statistics(&mut self) -> Statistics {
        let heap = &self.runtime().heap;
        self.stop_the_world(|_, threads| {
            threads.iter().for_each(|thread| thread.with_buffer(|buffer| heap.retire(buffer)));
            heap.statistics()
        })
    }

    /// For testing: the next collection comes once this thread has allocated about `bytes` more.
    pub fn collect_after(&self, bytes: usize) {
        self.thread().with_buffer(|buffer| self.runtime().heap.collect_after(buffer, bytes));
    }

    pub fn has_pending_references(&self) -> bool {
        self.runtime().pending_references.load(Ordering::Relaxed) != 0
    }

    /// Takes the references that wait to be enqueued, as a list linked by their `discovered` fields.
    pub fn take_pending_references(&self) -> Option<Handle<'s>> {
        // SAFETY: it was a root until now.
        unsafe { self.root_raw(self.runtime().pending_references.swap(0, Ordering::Relaxed)) }
    }
}
