//! Monitors and identity hashes.
//!
//! An uncontended lock is one bit of the header and an entry on its owner's lock stack. Threads that must
//! sleep are listed in one table, by the object's hash, so a lock is "inflated" exactly while some do.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Instant;

use dalvik_abi::object::lock_word::{HASH_MASK, HASH_SHIFT};
use dalvik_protocols::monitor::{self, Queue, Wants};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::class::Known;
use crate::thread::{Thread, ThreadStatus};
use crate::{Handle, Ref, Scope, Thrown, Throws};

/// Most locks are held for less time than it takes to sleep and wake.
const SPINS: u32 = 40;

#[derive(Default)]
pub(crate) struct WaitTable(Mutex<FxHashMap<u32, Waiters>>);

type Waiters = Queue<Arc<Thread>>;

fn waits_for(object: Ref<'_>) -> impl Fn(&Arc<Thread>) -> bool {
    move |thread| thread.blocked_on.load(Relaxed) == object.raw()
}

#[inline]
fn try_lock(object: Ref<'_>) -> bool {
    monitor::try_lock(object.lock_word())
}

impl Scope<'_> {
    pub fn identity_hash(&self, object: Ref<'_>) -> i32 {
        let install = |word: u32| (word & HASH_MASK == 0).then(|| word | self.next_hash());
        let _ = object.lock_word().fetch_update(Relaxed, Relaxed, install);
        ((object.lock_word().load(Relaxed) & HASH_MASK) >> HASH_SHIFT) as i32
    }

    /// Non-zero hash bits, from a xorshift generator.
    fn next_hash(&self) -> u32 {
        let mut state = self.thread().hash_state.get();
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        self.thread().hash_state.set(state);
        (state & HASH_MASK).max(1 << HASH_SHIFT)
    }

    /// Runs `body` on the queue that the waiters for `object` are in.
    fn with_queue<R>(&self, object: Ref<'_>, body: impl FnOnce(&mut Waiters) -> R) -> R {
        let hash = self.identity_hash(object) as u32;
        let mut table = self.runtime().waiters.0.lock();
        let queue = table.entry(hash).or_default();
        let result = body(queue);
        if queue.is_empty() {
            table.remove(&hash);
        }
        result
    }

    fn waiter(&self, object: Ref<'_>) -> Arc<Thread> {
        let thread = self.runtime().threads.find(self.thread().id).expect("a running thread is registered");
        thread.blocked_on.store(object.raw(), Relaxed);
        thread.dequeued.store(false, Relaxed);
        thread
    }

    /// Takes this thread out of the queue, and says what it was listed as wanting, if it still was there.
    fn leave_queue(&self, object: Ref<'_>) -> Option<Wants> {
        let left = self.with_queue(object, |queue| queue.leave(|thread| thread.id == self.thread().id));
        self.thread().blocked_on.store(0, Relaxed);
        left
    }

    /// Takes the lock if that needs no waiting.
    #[inline]
    pub fn try_monitor_enter(&self, object: Ref<'_>) -> bool {
        let is_first = try_lock(object);
        let is_held = is_first || self.thread().holds_lock(object.raw());
        if is_held {
            self.thread().push_lock(object.raw(), !is_first);
        }
        is_held
    }

    pub fn monitor_enter(&mut self, object: Handle<'_>) -> Throws<()> {
        if !self.try_monitor_enter(self.get(object)) {
            self.contend(object)?;
            self.thread().push_lock(self.get(object).raw(), false);
        }
        Ok(())
    }

    /// Sets the lock bit, sleeping until that is possible.
    fn contend(&mut self, object: Handle<'_>) -> Throws<()> {
        loop {
            let locked = self.get(object);
            for _ in 0..SPINS {
                if monitor::looks_free(locked.lock_word()) && try_lock(locked) {
                    return Ok(());
                }
                std::hint::spin_loop();
            }
            let waiter = self.waiter(locked);
            let is_queued = self.with_queue(locked, |queue| queue.contend(locked.lock_word(), waiter));
            let slept = if is_queued {
                let is_dequeued = |cx: &Self| cx.thread().dequeued.load(Acquire);
                self.with_status(ThreadStatus::Blocked, |cx| cx.sleep_until(None, is_dequeued))
            } else {
                Ok(true)
            };
            if let Err(terminated) = slept {
                self.abandon_queue(self.get(object));
                return Err(terminated);
            }
            self.thread().blocked_on.store(0, Relaxed);
        }
    }

    /// Leaves the queue for good, passing on a wake-up that may have been meant for this thread.
    fn abandon_queue(&self, object: Ref<'_>) {
        self.leave_queue(object);
        self.wake_contender(object);
    }

    /// Says whether the thread held the lock.
    #[inline]
    pub fn try_monitor_exit(&self, object: Ref<'_>) -> bool {
        let was_last = self.thread().pop_lock(object.raw());
        if was_last == Some(true) {
            self.unlock(object);
        }
        was_last.is_some()
    }

    pub fn monitor_exit(&mut self, object: Handle<'_>) -> Throws<()> {
        if self.try_monitor_exit(self.get(object)) { Ok(()) } else { Err(self.throw_not_owner(None)) }
    }

    /// ART names the method of `Object` that needed the lock.
    fn throw_not_owner(&mut self, method: Option<&str>) -> Thrown {
        let of_art = method.filter(|_| self.is_android());
        let of_art = of_art.map(|name| format!("object not locked by thread before {name}()"));
        let message = of_art.as_deref().unwrap_or("current thread is not owner");
        self.throw_simple(Known::IllegalMonitorStateException, Some(message))
    }

    #[inline]
    fn unlock(&self, object: Ref<'_>) {
        if monitor::unlock(object.lock_word()) {
            self.wake_contender(object);
        }
    }

    /// Lets the thread that has waited longest for the lock try again.
    #[cold]
    pub fn wake_contender(&self, object: Ref<'_>) {
        let first = self.with_queue(object, |queue| {
            let first = queue.take_contender(object.lock_word(), waits_for(object));
            first.inspect(|thread| thread.dequeued.store(true, Release))
        });
        if let Some(thread) = first {
            thread.wake();
        }
    }

    pub fn holds_lock(&self, object: Handle<'_>) -> bool {
        self.thread().holds_lock(self.get(object).raw())
    }

    /// Releases the newest locks until [`Thread::lock_depth`] is `depth`.
    pub fn release_locks_above(&self, depth: usize) {
        while self.thread().lock_depth() > depth {
            // SAFETY: the lock stack's entries are roots, and `self` is borrowed.
            let newest = unsafe { Ref::from_raw(self.base(), self.thread().newest_lock()) };
            self.try_monitor_exit(newest.expect("the lock stack is not empty"));
        }
    }

    /// What `Object.wait` does.
    pub fn monitor_wait(&mut self, object: Handle<'_>, deadline: Option<Instant>) -> Throws<()> {
        if !self.holds_lock(object) {
            return Err(self.throw_not_owner(Some("wait")));
        }
        self.check_interrupt(None)?;
        // The entries stay on the lock stack, in their order, while the lock itself is given up.
        let waiter = self.waiter(self.get(object));
        self.with_queue(self.get(object), |queue| queue.await_notification(waiter));
        let status = if deadline.is_some() { ThreadStatus::TimedWaiting } else { ThreadStatus::Waiting };
        let woken = self.with_status(status, |cx| {
            cx.unlock(cx.get(object));
            cx.sleep_until(deadline, |cx| cx.thread().dequeued.load(Acquire) || cx.is_interrupted())
        });
        let was_notified = self.leave_queue(self.get(object)) != Some(Wants::Notification);
        if let Err(terminated) = woken.and_then(|_| self.contend(object)) {
            self.abandon_queue(self.get(object));
            while self.thread().pop_lock(self.get(object).raw()).is_some() {}
            return Err(terminated);
        }
        // A notification must not be lost to an interrupt, which then stays pending.
        if was_notified { Ok(()) } else { self.check_interrupt(None) }
    }

    /// What `Object.notify` and `notifyAll` do. The waiters sleep on until the lock is free.
    pub fn monitor_notify(&mut self, object: Handle<'_>, all: bool) -> Throws<()> {
        if !self.holds_lock(object) {
            return Err(self.throw_not_owner(Some(if all { "notifyAll" } else { "notify" })));
        }
        let object = self.get(object);
        // Whoever waits has given the object a hash.
        if object.lock_word().load(Relaxed) & HASH_MASK != 0 {
            let (word, count) = (object.lock_word(), if all { usize::MAX } else { 1 });
            let tell = |thread: &Arc<Thread>| self.set_status(thread, ThreadStatus::Blocked);
            self.with_queue(object, |queue| queue.notify(word, count, waits_for(object), tell));
        }
        Ok(())
    }
}
