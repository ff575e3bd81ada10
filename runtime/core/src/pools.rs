//! The VM's memory as a monitoring tool sees it: how full each pool is, and what collections have done to that.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use dalvik_heap::{Collection, Request};
use parking_lot::Mutex;

use crate::thread::Thread;
use crate::{Runtime, Scope, Throws};

/// A watcher that falls so far behind misses the oldest.
const MOST_UNSEEN: usize = 1024;

/// In bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub used: usize,
    pub committed: usize,
    pub max: Option<usize>,
}

/// Of eden, the survivor space, the rest of the heap, classes and compiled code.
pub type Pools = [Usage; 5];

#[derive(Clone, Copy, Debug)]
pub struct CollectionRecord {
    pub full: bool,
    pub was_explicit: bool,
    /// Among those of its kind, from 1.
    pub number: u64,
    /// What those of its kind have taken so far.
    pub total_pause: std::time::Duration,
    pub started: Instant,
    pub ended: Instant,
    pub before: Pools,
    pub after: Pools,
}

#[derive(Default)]
pub(crate) struct PoolHistory(Mutex<History>);

#[derive(Default)]
struct History {
    /// The last minor collection, and the last full one.
    latest: [Option<CollectionRecord>; 2],
    peaks: Pools,
    watcher: Option<Arc<Thread>>,
    unseen: VecDeque<CollectionRecord>,
}

impl Runtime {
    pub fn pools(&self) -> Pools {
        let heap = self.heap.statistics();
        let eden = heap.eden_used.min(heap.used);
        let survivors = heap.survivors_used.min(heap.used - eden);
        let spare = heap.committed - heap.used;
        let spare_in_eden = heap.eden_size.saturating_sub(eden).min(spare);
        let usage = |used, spare, max: Option<usize>| Usage {
            used,
            committed: used + spare,
            max: max.map(|max| max.max(used + spare)),
        };
        let pools = [
            usage(eden, spare_in_eden, None),
            usage(survivors, 0, None),
            usage(heap.used - eden - survivors, spare - spare_in_eden, Some(heap.max)),
            usage(self.weight(), 0, self.metadata_limit()),
            usage(self.code.bytes_in_use(), 0, Some(self.options.code_size())),
        ];
        for (peak, pool) in self.pool_history.0.lock().peaks.iter_mut().zip(pools) {
            *peak = Usage {
                used: peak.used.max(pool.used),
                committed: peak.committed.max(pool.committed),
                ..pool
            };
        }
        pools
    }

    /// A pool only grows between collections, so no peak is missed.
    pub fn pool_peaks(&self) -> Pools {
        self.pools();
        self.pool_history.0.lock().peaks
    }

    pub fn reset_pool_peak(&self, pool: usize) {
        self.pool_history.0.lock().peaks[pool] = Usage::default();
    }

    pub fn latest_collection(&self, full: bool) -> Option<CollectionRecord> {
        self.pool_history.0.lock().latest[usize::from(full)]
    }

    pub(crate) fn record_collection(&self, request: Request, collection: &Collection, before: Pools) {
        let (after, ended) = (self.pools(), Instant::now());
        let history = &mut *self.pool_history.0.lock();
        let latest = &mut history.latest[usize::from(collection.full)];
        let record = *latest.insert(CollectionRecord {
            full: collection.full,
            was_explicit: request == Request::Explicit,
            number: latest.map_or(0, |last| last.number) + 1,
            total_pause: latest.map(|last| last.total_pause).unwrap_or_default() + collection.pause,
            started: ended - collection.pause,
            ended,
            before,
            after,
        });
        if let Some(watcher) = &history.watcher {
            if history.unseen.len() == MOST_UNSEEN {
                history.unseen.pop_front();
            }
            history.unseen.push_back(record);
            watcher.wake();
        }
    }

    /// Keeps each collection from now on for `watcher`, which takes them with [`Scope::next_collection`].
    pub fn watch_collections(&self, watcher: Arc<Thread>) {
        self.pool_history.0.lock().watcher = Some(watcher);
    }
}

impl Scope<'_> {
    pub fn next_collection(&mut self) -> Throws<CollectionRecord> {
        let history = &self.runtime().pool_history.0;
        loop {
            if let Some(record) = history.lock().unseen.pop_front() {
                return Ok(record);
            }
            self.sleep_until(None, |_| !history.lock().unseen.is_empty())?;
        }
    }
}
