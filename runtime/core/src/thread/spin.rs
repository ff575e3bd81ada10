//! Waiting a moment without sleeping.
//!
//! A minor collection often takes no longer than putting a thread to sleep and waking it.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crossbeam_utils::Backoff;

const LONGEST: Duration = Duration::from_micros(500);

/// Lets threads spin on the cores that the thread they wait for does not need.
#[derive(Default)]
pub(super) struct Spinners {
    count: AtomicUsize,
    cores: OnceLock<usize>,
}

impl Spinners {
    /// Returns once `is_ready`, or sooner if it is better to sleep.
    pub(super) fn wait_until(&self, mut is_ready: impl FnMut() -> bool) {
        if is_ready() {
            return;
        }
        let cores = *self.cores.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        if self.count.fetch_add(1, Relaxed) + 1 < cores {
            spin_until(LONGEST, is_ready);
        }
        self.count.fetch_sub(1, Relaxed);
    }
}

pub(super) fn spin_until(limit: Duration, mut is_ready: impl FnMut() -> bool) {
    let (start, backoff) = (Instant::now(), Backoff::new());
    while !is_ready() && start.elapsed() < limit {
        backoff.snooze();
    }
}
