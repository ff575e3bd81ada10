//! Sleeping so that other threads can wake the sleeper: under `wait`, `sleep`, `park` and blocking I/O.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use dalvik_known as known;
use dalvik_protocols::sleep::Alarm;
use parking_lot::Mutex;

use super::Thread;
use crate::{Scope, Throws};

/// Gets a thread out of a system call.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

#[derive(Default)]
pub(super) struct Sleeper {
    alarm: Alarm,
    waker: Mutex<Option<Waker>>,
    stopper: Mutex<Option<Waker>>,
    permit: AtomicBool,
    is_asleep: AtomicBool,
}

impl Thread {
    /// Makes the thread look again at what it is waiting for, and at its interrupt flag.
    pub fn wake(&self) {
        self.sleeper.alarm.ring();
        if let Some(waker) = &*self.sleeper.waker.lock() {
            waker();
        }
    }

    /// Sets what [`Self::wake`] also calls from now on.
    pub fn set_waker(&self, waker: Option<Waker>) {
        *self.sleeper.waker.lock() = waker;
    }

    /// Sets what a request to terminate also calls, for work that the thread does while it is blocked.
    pub fn on_termination(&self, stop: Waker) {
        *self.sleeper.stopper.lock() = Some(stop);
    }

    pub(super) fn stop_other_work(&self) {
        self.sleeper.stopper.lock().as_ref().inspect(|stop| stop());
    }

    /// Whether it waits to be woken, in the VM or in the kernel.
    pub(super) fn is_asleep(&self) -> bool {
        self.sleeper.is_asleep.load(Ordering::Relaxed) || self.sleeper.waker.lock().is_some()
    }

    pub fn unpark(&self) {
        if !self.sleeper.permit.swap(true, Ordering::SeqCst) {
            self.wake();
        }
    }
}

impl<'s> Scope<'s> {
    /// Sleeps until `done` holds, and returns true, or until `deadline`, and returns false. Whoever makes it
    /// hold then calls [`Thread::wake`]. Only termination makes this fail.
    pub fn sleep_until(
        &mut self,
        deadline: Option<Instant>,
        mut done: impl FnMut(&Self) -> bool,
    ) -> Throws<bool> {
        let sleeper = &self.thread().sleeper;
        loop {
            self.check_termination()?;
            if done(self) {
                return Ok(true);
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(false);
            }
            sleeper.is_asleep.store(true, Ordering::Relaxed);
            self.blocking(|| sleeper.alarm.sleep(deadline));
            sleeper.is_asleep.store(false, Ordering::Relaxed);
        }
    }

    /// What `LockSupport.park` does.
    pub fn park(&mut self, deadline: Option<Instant>) -> Throws<()> {
        let permit = &self.thread().sleeper.permit;
        let status = if deadline.is_some() { ThreadStatus::TimedParked } else { ThreadStatus::Parked };
        self.with_status(status, |cx| {
            cx.sleep_until(deadline, |cx| permit.swap(false, Ordering::SeqCst) || cx.is_interrupted())
                .map(drop)
        })
    }

    /// The interrupt flag, which the `java.lang.Thread` holds.
    pub fn is_interrupted(&self) -> bool {
        self.current_thread().is_some_and(|thread| thread.get(known::thread::INTERRUPTED))
    }

    /// If the interrupt flag is set, clears it and throws `InterruptedException`.
    pub fn check_interrupt(&mut self, message: Option<&str>) -> Throws<()> {
        let Some(thread) = self.current_thread().filter(|thread| thread.get(known::thread::INTERRUPTED))
        else {
            return Ok(());
        };
        thread.set(known::thread::INTERRUPTED, false);
        Err(self.throw_simple(crate::class::Known::InterruptedException, message))
    }

    /// Runs `body` with `Thread.getState` reporting `status`.
    pub fn with_status<R>(&mut self, status: ThreadStatus, body: impl FnOnce(&mut Self) -> R) -> R {
        self.set_status(self.thread(), status);
        let pauses = self.thread().pauses_in(status);
        pauses.begin(self.times_pauses());
        let result = body(self);
        pauses.end();
        self.set_status(self.thread(), ThreadStatus::Runnable);
        result
    }

    pub fn set_status(&self, thread: &Thread, status: ThreadStatus) {
        if let Some(object) = self.thread_reference(thread) {
            object.set(known::thread::THREAD_STATUS, status as i32);
        }
    }

    fn current_thread(&self) -> Option<crate::Ref<'_>> {
        self.thread_reference(self.thread())
    }
}

/// The values of `Thread.threadStatus`, which are made of JVMTI's state bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreadStatus {
    Terminated = 0x2,
    Runnable = 0x5,
    Sleeping = 0xe1,
    Waiting = 0x191,
    TimedWaiting = 0x1a1,
    Parked = 0x291,
    TimedParked = 0x2a1,
    Blocked = 0x401,
}

impl ThreadStatus {
    pub(super) fn from_bits(bits: i32) -> Option<Self> {
        use ThreadStatus::*;
        let all = [Terminated, Runnable, Sleeping, Waiting, TimedWaiting, Parked, TimedParked, Blocked];
        all.into_iter().find(|&status| status as i32 == bits)
    }
}
