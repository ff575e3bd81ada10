//! A lock that is one bit of a word, with a queue only while threads sleep for it.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};

use dalvik_abi::object::lock_word::{CONTENDED, LOCKED};

use crate::sync::AtomicU32;

#[inline]
pub fn try_lock(word: &AtomicU32) -> bool {
    word.fetch_or(LOCKED, Acquire) & LOCKED == 0
}

#[inline]
pub fn looks_free(word: &AtomicU32) -> bool {
    word.load(Relaxed) & LOCKED == 0
}

/// Says whether the caller must now [take a contender](Queue::take_contender), and wake it.
#[inline]
#[must_use]
pub fn unlock(word: &AtomicU32) -> bool {
    word.fetch_and(!LOCKED, Release) & CONTENDED != 0
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wants {
    Lock,
    Notification,
}

/// Sleeping threads, the earliest first. Several locks may share one, so `is_for` tells whose a thread is.
pub struct Queue<T>(VecDeque<(T, Wants)>);

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Queue<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Lists `thread` if the lock is still held, and says whether it was. The holder then finds out as it unlocks.
    pub fn contend(&mut self, word: &AtomicU32, thread: T) -> bool {
        let mark = |word: u32| (word & LOCKED != 0).then_some(word | CONTENDED);
        word.fetch_update(SeqCst, SeqCst, mark).map(|_| self.0.push_back((thread, Wants::Lock))).is_ok()
    }

    /// For a thread that holds the lock, and is about to unlock it.
    pub fn await_notification(&mut self, thread: T) {
        self.0.push_back((thread, Wants::Notification));
    }

    /// The thread that has waited longest for the lock, which is to try again.
    pub fn take_contender(&mut self, word: &AtomicU32, is_for: impl Fn(&T) -> bool) -> Option<T> {
        let is_contender = |(thread, wants): &(T, Wants)| *wants == Wants::Lock && is_for(thread);
        let first = self.0.iter().position(is_contender).and_then(|index| self.0.remove(index));
        if !self.0.iter().any(is_contender) {
            word.fetch_and(!CONTENDED, SeqCst);
        }
        first.map(|(thread, _)| thread)
    }

    /// Makes contenders of up to `count` threads that await a notification. The caller holds the lock, so they
    /// sleep on.
    pub fn notify(&mut self, word: &AtomicU32, count: usize, is_for: impl Fn(&T) -> bool, tell: impl Fn(&T)) {
        let waiting =
            self.0.iter_mut().filter(|(thread, wants)| *wants == Wants::Notification && is_for(thread));
        for (thread, wants) in waiting.take(count) {
            *wants = Wants::Lock;
            tell(thread);
            word.fetch_or(CONTENDED, SeqCst);
        }
    }

    /// Takes a thread out, and says what it was listed as wanting, if it still was there.
    pub fn leave(&mut self, is_it: impl Fn(&T) -> bool) -> Option<Wants> {
        self.0.remove(self.0.iter().position(|(thread, _)| is_it(thread))?).map(|(_, wants)| wants)
    }
}

/// Loom fails a test in which every thread sleeps, or two accesses to `count` are not ordered.
#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::time::Instant;

    use loom::cell::UnsafeCell;

    use super::*;
    use crate::sleep::Alarm;
    use crate::sync::{AtomicBool, Mutex};

    /// A thread is its number.
    #[derive(Default)]
    struct Monitor {
        word: AtomicU32,
        queue: Mutex<Queue<usize>>,
        dequeued: [AtomicBool; 3],
        alarms: [Alarm; 3],
        count: UnsafeCell<u32>,
    }

    impl Monitor {
        fn add(&self, amount: u32) -> u32 {
            // SAFETY: loom runs one thread at a time.
            self.count.with_mut(|count| unsafe { count.replace(*count + amount) + amount })
        }

        fn sleep(&self, thread: usize) {
            while !self.dequeued[thread].load(Acquire) {
                self.alarms[thread].sleep(None);
            }
        }

        /// Says whether the thread has been listed.
        fn contend(&self, thread: usize) -> bool {
            self.dequeued[thread].store(false, Relaxed);
            self.queue.lock().contend(&self.word, thread)
        }

        fn enter(&self, thread: usize) {
            while !try_lock(&self.word) {
                if self.contend(thread) {
                    self.sleep(thread);
                }
            }
        }

        fn exit(&self) {
            if unlock(&self.word) {
                self.wake_contender();
            }
        }

        fn wake_contender(&self) {
            let mut queue = self.queue.lock();
            let first = queue.take_contender(&self.word, |_| true);
            first.inspect(|&thread| self.dequeued[thread].store(true, Release));
            drop(queue);
            first.inspect(|&thread| self.alarms[thread].ring());
        }

        fn count_in(&self, thread: usize) {
            self.enter(thread);
            self.add(1);
            self.exit();
        }

        fn wait(&self, thread: usize, deadline: Option<Instant>) {
            self.dequeued[thread].store(false, Relaxed);
            self.queue.lock().await_notification(thread);
            self.exit();
            deadline.map_or_else(|| self.sleep(thread), |_| self.alarms[thread].sleep(deadline));
            self.queue.lock().leave(|&other| other == thread);
            self.enter(thread);
        }

        fn count_in_and_notify(&self, thread: usize) {
            self.enter(thread);
            self.add(1);
            self.queue.lock().notify(&self.word, 1, |_| true, |_| ());
            self.exit();
        }
    }

    fn check(threads: &'static [fn(&Monitor, usize)], count: u32) {
        let mut checker = loom::model::Builder::new();
        checker.preemption_bound = Some(if threads.len() > 2 { 2 } else { 4 });
        checker.check(move || {
            #[allow(clippy::arc_with_non_send_sync, reason = "loom's threads are not the system's")]
            let monitor = Arc::new(Monitor::default());
            let start = |number: usize| {
                let monitor = Arc::clone(&monitor);
                loom::thread::spawn(move || threads[number](&monitor, number))
            };
            let others: Vec<_> = (1..threads.len()).map(start).collect();
            threads[0](&monitor, 0);
            others.into_iter().for_each(|other| other.join().unwrap());
            assert!(monitor.add(0) == count && looks_free(&monitor.word) && monitor.queue.lock().is_empty());
        });
    }

    #[test]
    fn contenders_take_turns_and_none_sleeps_for_ever() {
        check(&[Monitor::count_in, Monitor::count_in, Monitor::count_in], 3);
    }

    #[test]
    fn a_notification_is_not_lost() {
        fn await_count(monitor: &Monitor, thread: usize) {
            monitor.enter(thread);
            while monitor.add(0) == 0 {
                monitor.wait(thread, None);
            }
            monitor.exit();
        }
        check(&[await_count, Monitor::count_in_and_notify], 1);
    }

    #[test]
    fn a_wait_that_times_out_takes_no_wake_up_from_a_contender() {
        fn wait_briefly(monitor: &Monitor, thread: usize) {
            monitor.enter(thread);
            monitor.wait(thread, Some(Instant::now()));
            monitor.exit();
        }
        check(&[wait_briefly, Monitor::count_in_and_notify, Monitor::count_in], 2);
    }

    #[test]
    fn a_contender_that_is_terminated_passes_its_wake_up_on() {
        fn give_up(monitor: &Monitor, thread: usize) {
            if monitor.contend(thread) {
                monitor.queue.lock().leave(|&other| other == thread);
                monitor.wake_contender();
            }
        }
        check(&[Monitor::count_in, give_up, Monitor::count_in], 2);
    }
}
