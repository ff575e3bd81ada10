//! The threads of a collection: how many, and when they are worth starting.
//!
//! Helpers are started for one phase and end with it. That costs a few hundredths of the shortest phase that gets
//! any, and a heap between collections has no thread at all.

use std::cell::{Cell, OnceCell};
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use crossbeam_utils::Backoff;

/// Unless more are asked for. Beyond this many, memory is the limit.
const MOST_THREADS: usize = 16;
const MOST_WANTED: usize = 256;
/// When sharing is forced, there are so many even on one core.
const FORCED_THREADS: usize = 3;
/// A helper that must wait for a core holds up a short phase more than it helps. So when that happens, phases must be
/// up to so many times longer to get one. A VM starts out wary, since its compiler has the other cores then.
const MOST_WARINESS: usize = 64;
const FIRST_WARINESS: usize = 8;
/// Helpers paid off if a phase kept this many cores busy.
const WORTHWHILE_CORES: f64 = 1.4;
const HELPER_STACK: usize = 256 << 10;
/// A thread that has spun and yielded in vain sleeps so long, in case the one that it waits for needs its core.
const NAP: Duration = Duration::from_micros(20);

#[derive(Debug)]
pub struct Crew {
    wanted: Option<NonZeroUsize>,
    /// Counting reads several files, so it waits for the first long collection.
    cores: OnceCell<usize>,
    /// For testing: share all work at once and in the smallest pieces, however little there is.
    pub is_forced: bool,
    has_helped: Cell<bool>,
    wariness: Cell<usize>,
}

impl Crew {
    pub fn new(wanted: Option<NonZeroUsize>) -> Self {
        Self {
            wanted,
            cores: OnceCell::new(),
            is_forced: false,
            has_helped: Cell::new(false),
            wariness: Cell::new(FIRST_WARINESS),
        }
    }

    /// The collecting thread included.
    pub fn size(&self) -> usize {
        let count = || thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        match self.wanted {
            Some(wanted) => wanted.get().min(MOST_WANTED),
            None if self.is_forced => FORCED_THREADS,
            None => *self.cores.get_or_init(count),
        }
    }

    /// How many times the usual work a phase must have done before it is shared.
    pub fn wariness(&self) -> usize {
        self.wariness.get()
    }

    /// `cores` is how many a long phase kept busy, if it was shared.
    pub fn record_phase(&self, cores: Option<f64>) {
        self.wariness.update(|wariness| match cores {
            Some(..WORTHWHILE_CORES) => (4 * wariness).min(MOST_WARINESS),
            Some(_) => wariness.div_ceil(2),
            None => (wariness - 1).max(1),
        });
    }

    /// Whether a helper has been started since this was last asked.
    pub fn take_has_helped(&self) -> bool {
        self.has_helped.take()
    }

    /// `None` if the system has no thread to spare, and then the others do the work.
    pub fn start<'scope, T: Send + 'scope>(
        &self,
        scope: &'scope Scope<'scope, '_>,
        work: impl FnOnce() -> T + Send + 'scope,
    ) -> Option<ScopedJoinHandle<'scope, T>> {
        let builder = thread::Builder::new().name("collector".to_owned()).stack_size(HELPER_STACK);
        builder.spawn_scoped(scope, work).ok().inspect(|_| self.has_helped.set(true))
    }

    /// Runs `job` on each number below `count`, with a thread for every `jobs_per_thread`. Jobs start in order, so
    /// one may wait for an earlier one.
    pub fn for_each(&self, count: usize, jobs_per_thread: usize, job: impl Fn(usize, &Alarm) + Sync) {
        let threads = if self.is_forced { count } else { count / jobs_per_thread / self.wariness() };
        let helpers = if threads > 1 { threads.min(self.size()) - 1 } else { 0 };
        let (next, alarm) = (AtomicUsize::new(0), Alarm::default());
        let work = || {
            let _watch = alarm.watch();
            let jobs = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            jobs.take_while(|&index| index < count).for_each(|index| job(index, &alarm));
        };
        thread::scope(|scope| {
            (0..helpers).for_each(|_| drop(self.start(scope, work)));
            work();
        });
    }
}

/// Lets the threads of a phase wait for each other, and not for ever if one of them panics.
#[derive(Default)]
pub struct Alarm(AtomicBool);

pub struct Watch<'a>(&'a Alarm);

impl Alarm {
    /// Raises the alarm if this thread panics while it holds the result.
    pub fn watch(&self) -> Watch<'_> {
        Watch(self)
    }

    pub fn wait_until(&self, mut is_ready: impl FnMut() -> bool) {
        let backoff = Backoff::new();
        let mut yields = 0;
        while !is_ready() {
            assert!(!self.0.load(Relaxed), "another thread of the collection has failed");
            yields += u32::from(backoff.is_completed());
            if yields < 100 { backoff.snooze() } else { thread::sleep(NAP) }
        }
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.0.store(true, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    #[test]
    fn a_few_jobs_start_no_thread_and_many_do() {
        let (crew, sum) = (Crew::new(NonZeroUsize::new(2)), AtomicUsize::new(0));
        for (count, is_shared) in [(20 * FIRST_WARINESS - 1, false), (20 * FIRST_WARINESS, true)] {
            crew.for_each(count, 10, |index, _| _ = sum.fetch_add(index + 1, Relaxed));
            assert_eq!((sum.swap(0, Relaxed), crew.take_has_helped()), (count * (count + 1) / 2, is_shared));
        }
    }

    #[test]
    fn helpers_that_get_no_core_are_called_later_until_that_is_forgotten() {
        let crew = Crew::new(None);
        (0..3).for_each(|_| crew.record_phase(Some(1.9)));
        assert_eq!(crew.wariness(), 1);
        (0..2).for_each(|_| crew.record_phase(Some(1.0)));
        assert_eq!(crew.wariness(), 16);
        (0..20).for_each(|_| crew.record_phase(None));
        assert_eq!(crew.wariness(), 1);
    }

    #[test]
    fn a_job_that_panics_ends_those_that_wait_for_it() {
        let crew = Crew::new(NonZeroUsize::new(2));
        let job =
            |index, alarm: &Alarm| if index == 0 { panic!("broken") } else { alarm.wait_until(|| false) };
        assert!(catch_unwind(AssertUnwindSafe(|| crew.for_each(2, 1, job))).is_err());
    }
}
