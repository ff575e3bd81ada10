//! Polls, blocking, stopping the world and termination.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use dalvik_protocols::safepoint::STOP;
use parking_lot::MutexGuard;

use super::Thread;
use super::spin::spin_until;
use crate::foreign::Barrier;
use crate::{BROKEN_STATUS, Scope, Thrown, Throws};

pub(super) const TERMINATE: u32 = 2;
const ACCESS_FAULT: u32 = 4;

/// How long a thread that stops the world waits to be told that the others have blocked, before it looks again.
const LOOK_AGAIN: Duration = Duration::from_millis(1);
/// A thread that has a core reaches a poll in about this time, so it is not worth sleeping for less.
const TIME_TO_POLL: Duration = Duration::from_micros(50);

/// The right to stop the world, which one thread has at a time.
pub(crate) struct Turn<'a> {
    _world: MutexGuard<'a, ()>,
}

impl Thread {
    fn request(&self, request: u32) {
        self.gate.ask(request, &self.context.stack_limit);
    }

    /// Lowers the limit again, unless a request is outstanding.
    pub(super) fn reset_stack_limit(&self) {
        self.gate.reset_limit(&self.context.stack_limit, self.native_limit.load(Relaxed));
    }

    /// Whether it is in the VM and not blocked. Unless the world is stopped, that can change at any moment.
    pub fn is_running(&self) -> bool {
        self.gate.is_running()
    }

    /// Whether the thread should call [`Scope::poll`].
    #[inline]
    pub fn has_request(&self) -> bool {
        self.context.stack_limit.load(Relaxed) == usize::MAX
    }

    /// Makes the thread unwind out of Java, whatever it is doing, with no handler run.
    pub fn request_termination(&self) {
        self.request(TERMINATE);
        self.stop_other_work();
        self.wake();
    }

    pub fn is_asked_to_terminate(&self) -> bool {
        self.gate.is_asked(TERMINATE)
    }

    pub(crate) fn note_access_fault(&self) {
        self.request(ACCESS_FAULT);
    }

    /// Whether [`Scope::check_access_fault`] would throw. Until it has, every poll is taken.
    pub fn has_access_fault(&self) -> bool {
        self.gate.is_asked(ACCESS_FAULT)
    }

    pub(crate) fn forget_access_fault(&self) {
        self.gate.withdraw(ACCESS_FAULT);
        self.reset_stack_limit();
    }

    /// Whether it has work in hand: it is running, or is blocked for another reason than to wait.
    pub fn is_busy(&self) -> bool {
        self.is_running() || !self.gate.is_asked(STOP) && !self.is_asleep()
    }

    #[inline]
    pub(super) fn start_blocking(&self) {
        if self.gate.block() {
            self.report_stopped();
        }
    }

    #[cold]
    fn report_stopped(&self) {
        let _list = self.runtime.threads.list.lock();
        self.runtime.threads.stopped.notify_all();
    }

    #[inline]
    pub(super) fn stop_blocking(&self) {
        if !self.gate.try_to_run() {
            self.wait_to_run();
        }
    }

    /// The first half of [`Scope::blocking`], for code that cannot be given as a closure.
    ///
    /// # Safety
    /// This is the calling thread, and it uses no scope or `Ref` until it is unblocked.
    #[inline(always)]
    pub unsafe fn block(&self) {
        self.start_blocking();
    }

    /// The second half. It does no harm if the thread is running, but is a safepoint then too.
    ///
    /// # Safety
    /// This is the calling thread, and `barrier` is its VM's.
    #[inline(always)]
    pub unsafe fn unblock(&self, barrier: Option<Barrier>) {
        if !if barrier.is_some() { self.gate.try_to_run_unfenced() } else { self.gate.try_to_run() } {
            self.wait_to_run();
        }
    }

    #[cold]
    fn wait_to_run(&self) {
        let threads = &self.runtime.threads;
        loop {
            self.start_blocking();
            let may_run = || !self.gate.is_asked(STOP);
            threads.spinners.wait_until(may_run);
            if !may_run() {
                threads.resumed.wait_while(&mut threads.list.lock(), |_| !may_run());
            }
            if self.gate.try_to_run() {
                return;
            }
        }
    }
}

impl<'s> Scope<'s> {
    /// Does what other threads have asked: waits out a collection, or starts to terminate.
    #[cold]
    pub fn poll(&mut self) -> Throws<()> {
        let thread = self.thread();
        if thread.gate.is_asked(STOP) {
            self.blocking(|| ());
        }
        thread.reset_stack_limit();
        self.check_termination()
    }

    pub fn check_termination(&mut self) -> Throws<()> {
        if !self.thread().is_asked_to_terminate() {
            return Ok(());
        }
        self.thread().exception.store(0, Relaxed);
        self.thread().terminating.store(true, Relaxed);
        Err(Thrown::PENDING)
    }

    /// Lets the thread run Java again after a termination that was meant for it alone.
    pub fn cancel_termination(&mut self) {
        let thread = self.thread();
        thread.terminating.store(false, Relaxed);
        let list = self.runtime().threads.list.lock();
        if list.requests & TERMINATE == 0 {
            thread.gate.withdraw(TERMINATE);
        }
        thread.reset_stack_limit();
    }

    /// Runs `body`, which touches no object, while other threads are free to collect.
    #[inline]
    pub fn blocking<R>(&mut self, body: impl FnOnce() -> R) -> R {
        struct Blocked<'a>(&'a Thread);
        impl Drop for Blocked<'_> {
            #[inline]
            fn drop(&mut self) {
                self.0.stop_blocking();
            }
        }

        self.thread().start_blocking();
        let _blocked = Blocked(self.thread());
        body()
    }

    /// Runs `body` while every other thread is blocked. It is given all threads, this one included.
    pub fn stop_the_world<R>(&mut self, body: impl FnOnce(&Scope<'s>, &[Arc<Thread>]) -> R) -> R {
        let turn = self.wait_for_turn();
        self.stop_the_world_in(turn, body)
    }

    /// Waits until no other thread is stopping the world.
    pub(crate) fn wait_for_turn(&mut self) -> Turn<'s> {
        let registry = &self.runtime().threads;
        let _world = registry.world.try_lock().unwrap_or_else(|| {
            self.blocking(|| {
                registry.spinners.wait_until(|| !registry.world.is_locked());
                registry.world.lock()
            })
        });
        Turn { _world }
    }

    pub(crate) fn stop_the_world_in<R>(
        &mut self,
        _turn: Turn<'_>,
        body: impl FnOnce(&Scope<'s>, &[Arc<Thread>]) -> R,
    ) -> R {
        let (registry, this) = (&self.runtime().threads, self.thread().id);
        let mut list = registry.list.lock();
        list.requests |= STOP;
        list.threads.values().filter(|thread| thread.id != this).for_each(|thread| thread.request(STOP));
        if let Some(barrier) = self.runtime().barrier().filter(|_| list.threads.len() > 1) {
            barrier.fence_all_threads();
        }
        let is_running = |thread: &Arc<Thread>| thread.id != this && thread.is_running();
        let running: Vec<_> = list.threads.values().filter(|thread| is_running(thread)).cloned().collect();
        MutexGuard::unlocked(&mut list, || spin_until(TIME_TO_POLL, || !running.iter().any(is_running)));
        while list.threads.values().any(is_running) {
            registry.stopped.wait_for(&mut list, LOOK_AGAIN);
        }
        let threads: Vec<_> = list.threads.values().cloned().collect();
        drop(list);

        // SAFETY: the world is stopped.
        threads.iter().for_each(|thread| unsafe { thread.recent.forget() });
        let result = catch_unwind(AssertUnwindSafe(|| body(self, &threads)));
        if result.is_err() {
            // Objects may be half moved, so the threads must end without touching even their own.
            threads.iter().for_each(|thread| thread.context.object.store(0, Relaxed));
            self.runtime().halt(BROKEN_STATUS);
        }

        let mut list = registry.list.lock();
        list.requests &= !STOP;
        list.threads.values().for_each(|thread| thread.gate.withdraw(STOP));
        registry.resumed.notify_all();
        drop(list);
        result.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
