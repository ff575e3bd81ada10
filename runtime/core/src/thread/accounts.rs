//! What a thread has used: the processor, the heap, and time spent waiting.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use dalvik_abi::object::GRANULE;
use dalvik_abi::thread::AllocationBuffer;

use super::{Thread, ThreadStatus};
use crate::Scope;

/// Only the thread itself writes these, or one that has stopped the world.
#[derive(Default)]
pub(super) struct Accounts {
    /// The bytes that it has allocated, and those that are left in its buffer.
    taken: Cell<u64>,
    /// For monitors, and for anything else.
    blocked: Pauses,
    waited: Pauses,
}

#[derive(Default)]
pub(super) struct Pauses {
    count: Cell<u64>,
    time: Cell<Duration>,
    since: Cell<Option<Instant>>,
}

/// How often a thread has paused, and for how long while [timing](Scope::time_pauses) was on.
#[derive(Clone, Copy)]
pub struct PauseTotals {
    pub count: u64,
    pub time: Duration,
}

#[derive(Clone, Copy)]
pub enum CpuClock {
    User = 1,
    Total = 2,
}

impl Pauses {
    pub(super) fn begin(&self, is_timed: bool) {
        self.count.update(|count| count + 1);
        self.since.set(is_timed.then(Instant::now));
    }

    pub(super) fn end(&self) {
        self.time.set(self.totals().time);
        self.since.set(None);
    }

    fn totals(&self) -> PauseTotals {
        let current = self.since.get().map(|since| since.elapsed()).unwrap_or_default();
        PauseTotals { count: self.count.get(), time: self.time.get() + current }
    }
}

impl Thread {
    pub(super) fn pauses_in(&self, status: ThreadStatus) -> &Pauses {
        if status == ThreadStatus::Blocked { &self.accounts.blocked } else { &self.accounts.waited }
    }

    /// For monitors, and for anything else. The world is stopped.
    pub(super) fn pause_totals(&self) -> [PauseTotals; 2] {
        [self.accounts.blocked.totals(), self.accounts.waited.totals()]
    }

    fn room_in_buffer(&self) -> u64 {
        (self.context.allocation.end.get() - self.context.allocation.top.get()) * GRANULE as u64
    }

    /// Whatever refills or retires the buffer goes through here, so that allocating from it needs no counting.
    pub(crate) fn with_buffer<R>(&self, change: impl FnOnce(&AllocationBuffer) -> R) -> R {
        let allocated = self.allocated_bytes();
        let result = change(&self.context.allocation);
        self.accounts.taken.set(allocated + self.room_in_buffer());
        result
    }

    pub(crate) fn count_allocation(
        &self,
        bytes: usize,
        allocate: impl FnOnce(&AllocationBuffer) -> Option<u32>,
    ) -> Option<u32> {
        self.with_buffer(allocate).inspect(|_| self.accounts.taken.update(|taken| taken + bytes as u64))
    }

    fn allocated_bytes(&self) -> u64 {
        self.accounts.taken.get() - self.room_in_buffer()
    }

    /// Of the OS thread that last ran it; `None` if that has ended.
    pub fn cpu_time(&self, clock: CpuClock) -> Option<Duration> {
        // Linux numbers a thread's clocks by its id.
        const OF_A_THREAD: i32 = 4;
        let id = self.os_thread.load(Relaxed);
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the place is valid, and the kernel checks the clock's number.
        let failed = id != 0
            && unsafe { libc::clock_gettime(!id << 3 | OF_A_THREAD | clock as i32, &raw mut time) } != 0;
        (!failed).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

impl Scope<'_> {
    /// All that `thread` has ever allocated.
    pub fn bytes_allocated_by(&mut self, thread: &Thread) -> u64 {
        if thread.id == self.thread().id {
            thread.allocated_bytes()
        } else {
            self.stop_the_world(|_, _| thread.allocated_bytes())
        }
    }

    /// Starts or stops the timing of pauses. It starts from nothing.
    pub fn time_pauses(&mut self, is_on: bool) {
        self.stop_the_world(|cx, threads| {
            cx.runtime().threads.times_pauses.store(is_on, Relaxed);
            for pauses in
                threads.iter().flat_map(|thread| [&thread.accounts.blocked, &thread.accounts.waited])
            {
                pauses.time.take();
                pauses.since.take();
            }
        });
    }

    pub fn times_pauses(&self) -> bool {
        self.runtime().threads.times_pauses.load(Relaxed)
    }
}
