//! How a thread is asked to stop, and how it passes between running and blocked.

use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};

use crate::sync::{AtomicBool, AtomicU32, AtomicUsize};

/// The request to block. Its owner gives the other bits their meanings.
pub const STOP: u32 = 1;

/// One thread's side of the protocol. It starts blocked.
#[derive(Default)]
pub struct Gate {
    /// Written only by the thread itself.
    running: AtomicBool,
    /// What other threads have asked of it.
    requests: AtomicU32,
}

impl Gate {
    /// Raises the thread's stack limit, so that its next poll is taken.
    pub fn ask(&self, requests: u32, stack_limit: &AtomicUsize) {
        self.requests.fetch_or(requests, SeqCst);
        stack_limit.store(usize::MAX, SeqCst);
    }

    pub fn withdraw(&self, requests: u32) {
        self.requests.fetch_and(!requests, SeqCst);
    }

    #[inline]
    pub fn is_asked(&self, requests: u32) -> bool {
        self.requests.load(SeqCst) & requests != 0
    }

    /// Lowers the limit again, unless a request is outstanding. One that comes meanwhile is not lost, since
    /// `ask` takes the same two steps in the other order.
    pub fn reset_limit(&self, stack_limit: &AtomicUsize, usual: usize) {
        stack_limit.store(usual, SeqCst);
        if self.is_asked(u32::MAX) {
            stack_limit.store(usize::MAX, SeqCst);
        }
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.running.load(SeqCst)
    }

    /// Says whether a thread that stops the world is waiting to be told. No fence is needed: a request that comes
    /// in the same instant may go unanswered, but its maker looks again.
    #[inline]
    #[must_use]
    pub fn block(&self) -> bool {
        self.running.store(false, Release);
        self.requests.load(Relaxed) & STOP != 0
    }

    /// If it fails, the thread must block again and wait. Whoever stops the world takes these two steps in the
    /// other order, so at least one sees the other's.
    #[inline]
    #[must_use]
    pub fn try_to_run(&self) -> bool {
        self.running.store(true, SeqCst);
        !self.is_asked(STOP)
    }

    /// The same with no fence. Whoever stops the world must put one into this thread, between its own two steps.
    #[inline]
    #[must_use]
    pub fn try_to_run_unfenced(&self) -> bool {
        self.running.store(true, Relaxed);
        std::sync::atomic::compiler_fence(SeqCst);
        !self.is_asked(STOP)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use loom::cell::UnsafeCell;
    use loom::thread::{spawn, yield_now};

    use super::*;

    const USUAL_LIMIT: usize = 0;

    /// Loom fails a test in which two accesses to `heap` are not ordered.
    #[derive(Default)]
    struct World {
        gate: Gate,
        stack_limit: AtomicUsize,
        heap: UnsafeCell<u32>,
    }

    impl World {
        fn touch_heap(&self) -> u32 {
            // SAFETY: loom runs one thread at a time.
            self.heap.with_mut(|count| unsafe { count.replace(*count + 1) })
        }

        fn run(&self) {
            while !self.gate.try_to_run() {
                let _ = self.gate.block();
                while self.gate.is_asked(STOP) {
                    yield_now();
                }
            }
        }

        fn collect(&self) {
            self.gate.ask(STOP, &self.stack_limit);
            while self.gate.is_running() {
                yield_now();
            }
            self.touch_heap();
            self.gate.withdraw(STOP);
        }
    }

    fn beside(other: fn(&World), own: fn(&World), afterwards: fn(&World)) {
        let mut checker = loom::model::Builder::new();
        checker.preemption_bound = Some(3);
        checker.check(move || {
            #[allow(clippy::arc_with_non_send_sync, reason = "loom's threads are not the system's")]
            let world = Arc::new(World::default());
            let shared = Arc::clone(&world);
            let other = spawn(move || other(&shared));
            own(&world);
            other.join().unwrap();
            afterwards(&world);
        });
    }

    #[test]
    fn no_thread_runs_while_the_world_is_stopped() {
        let mutate_twice = |world: &World| {
            for _ in 0..2 {
                world.run();
                world.touch_heap();
                let _ = world.gate.block();
            }
        };
        beside(World::collect, mutate_twice, |world| assert_eq!(world.touch_heap(), 3));
    }

    #[test]
    fn a_request_outlasts_the_lowering_of_the_limit() {
        beside(
            |world| world.gate.ask(STOP, &world.stack_limit),
            |world| world.gate.reset_limit(&world.stack_limit, USUAL_LIMIT),
            |world| assert_eq!(world.stack_limit.load(Relaxed), usize::MAX),
        );
    }
}
