//! Waiting, on which every lock, sleep and blocking read is built. A stop or a signal ends any wait.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use dalvik_arm64::Interrupter;
use parking_lot::{Condvar, Mutex};
use rustc_hash::FxHashMap;

use crate::failure::Outcome;
use crate::guest::Guest;
use crate::kernel::signals;
use crate::space::untagged;
use crate::thread::Shared;

/// What a thread waits for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Event {
    /// A change to the word at this address, as with a futex.
    Word(u64),
    /// The end of the thread with this id.
    ThreadEnd(i32),
    /// Any change to a pipe, or the like.
    Descriptors,
    Nothing,
}

impl Event {
    pub fn word(address: u64) -> Event {
        Event::Word(untagged(address))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Woke {
    /// It was woken, or had no need to wait.
    Woken,
    TimedOut,
    /// A signal's handler has run.
    Signalled,
}

/// Gets a thread's attention.
pub struct Bell {
    interrupter: Interrupter,
    has_rung: Mutex<bool>,
    ringing: Condvar,
}

impl Bell {
    pub fn new(interrupter: Interrupter) -> Bell {
        Bell { interrupter, has_rung: Mutex::new(false), ringing: Condvar::new() }
    }

    /// Makes it look for a stop or a signal, whether it runs or waits.
    pub fn alert(&self) {
        self.interrupter.interrupt();
        self.ring();
    }

    fn ring(&self) {
        *self.has_rung.lock() = true;
        self.ringing.notify_one();
    }

    fn wait(&self, deadline: Option<Instant>) {
        let mut has_rung = self.has_rung.lock();
        match deadline {
            _ if *has_rung => {}
            Some(deadline) => _ = self.ringing.wait_until(&mut has_rung, deadline),
            None => self.ringing.wait(&mut has_rung),
        }
        *has_rung = false;
    }
}

#[derive(Default)]
pub struct Waiters(Mutex<FxHashMap<Event, VecDeque<Arc<Shared>>>>);

impl Waiters {
    /// Wakes those that have waited longest, and says how many.
    pub fn wake(&self, event: Event, most: usize) -> usize {
        let mut queues = self.0.lock();
        let Some(queue) = queues.get_mut(&event) else { return 0 };
        let count = most.min(queue.len());
        queue.drain(..count).for_each(|thread| thread.bell.ring());
        if queue.is_empty() {
            queues.remove(&event);
        }
        count
    }

    pub fn wake_all(&self, event: Event) {
        self.wake(event, usize::MAX);
    }
}

impl Guest<'_> {
    /// Waits for an event if `must_wait`, which is asked at a moment when no wake-up can be missed.
    pub fn wait(
        &mut self,
        event: Event,
        deadline: Option<Instant>,
        must_wait: impl FnOnce() -> Outcome<bool>,
    ) -> Outcome<Woke> {
        let (me, queues) = (&self.thread.shared, &self.process.waiters.0);
        {
            let mut queues = queues.lock();
            if !must_wait()? {
                return Ok(Woke::Woken);
            }
            queues.entry(event).or_default().push_back(Arc::clone(me));
        }
        loop {
            let stop = self.check_stop();
            let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let mut queues = queues.lock();
            let queue = queues.get_mut(&event);
            let place = queue.and_then(|queue| Some((queue.iter().position(|t| t.id == me.id)?, queue)));
            let Some((place, queue)) = place else { return Ok(Woke::Woken) };
            if stop.is_ok() && !is_late && !me.signals.has_deliverable() {
                drop(queues);
                me.bell.wait(deadline);
                continue;
            }
            queue.remove(place);
            if queue.is_empty() {
                queues.remove(&event);
            }
            drop(queues);
            stop?;
            if is_late {
                return Ok(Woke::TimedOut);
            }
            return signals::run_pending_handlers(self).map(|()| Woke::Signalled);
        }
    }

    /// Waits while the word at `address` holds `value`.
    pub fn wait_on_word(&mut self, address: u64, value: u32, deadline: Option<Instant>) -> Outcome<Woke> {
        let memory = self.memory;
        self.wait(Event::word(address), deadline, || Ok(memory.read::<u32>(address)? == value))
    }

    pub fn sleep_until(&mut self, deadline: Option<Instant>) -> Outcome<Woke> {
        self.wait(Event::Nothing, deadline, || Ok(true))
    }
}
