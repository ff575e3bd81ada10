//! Every decision about sizes: of eden, of an object's stay in the nursery, and of the heap. Sizes are bytes.

use std::time::Duration;

use crate::HeapConfig;
use crate::layout::{KIB, MIB, bytes};
use crate::scavenge::{AGES, Outcome};

/// Eden starts at a size that fits in a last-level cache, and returns to it while little survives.
const SMALLEST_EDEN: usize = 4 * MIB;
/// Eden doubles when minor collections take more than this share of the time, …
const GROW_ABOVE: f64 = 0.03;
/// … and have cost as much as the kernel takes to supply the new memory, which is about this for each MiB.
const COST_OF_FRESH_MEMORY: Duration = Duration::from_micros(400);
/// Past this size eden leaves the cache, and each MiB that is allocated takes about so much longer. That must be
/// less than collecting it does.
const CACHED_EDEN: usize = 8 * MIB;
const COST_OF_CACHE_MISSES: Duration = Duration::from_micros(100);
/// From this size, eden is much of a program's memory, and only the cost beyond `GROW_ABOVE` counts towards more,
/// as an average over about so long.
const LARGE_EDEN: usize = 16 * MIB;
const LATELY: Duration = Duration::from_secs(2);
/// It halves after so many collections in a row that take less than this share.
const SHRINK_BELOW: f64 = 0.005;
const SHRINK_AFTER: u32 = 8;

const OLDEST_TENURING_AGE: u32 = 4;
/// Collections to wait, once copying at some age has proved futile, before trying it again.
const RETRY_AGEING_AFTER: u32 = 6;

/// The least that the heap grows by between full collections, if its limit allows.
const SMALLEST_GROWTH: usize = 32 * MIB;

/// Pages stay resident once they are touched, so what a full collection leaves free is divided among the spaces until
/// the next. These are the twentieths that eden and each survivor space may have; the rest is for tenured objects.
const EDEN_SHARE: usize = 4;
const SURVIVOR_SHARE: usize = 1;
const TENURED_SHARE: usize = 20 - EDEN_SHARE - 2 * SURVIVOR_SHARE;

/// So many full collections in a row that free almost nothing, and leave the program almost no time, count as
/// running out of memory.
const FUTILE_COLLECTIONS: u32 = 5;

/// Under stress, what eden and the other spaces may take between collections: 64 KiB together.
const STRESS_EDEN: usize = 48 * KIB;
const STRESS_DIRECT: usize = 16 * KIB;
const STRESS_TENURING_AGE: u32 = 2;

/// What may be allocated until the next collection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    pub eden: usize,
    /// In the large and old spaces.
    pub direct: usize,
}

/// What a minor collection has cost.
#[derive(Clone, Copy, Debug)]
pub struct MinorTime {
    pub pause: Duration,
    /// How long the program ran before it.
    pub running: Duration,
    /// How many threads it held up. Each loses the whole pause, but they share the cost of a larger eden.
    pub threads: u32,
}

#[derive(Debug)]
pub struct Policy {
    config: HeapConfig,
    largest_eden: usize,
    eden: usize,
    cheap_collections: u32,
    /// The time of the recent dear minor collections, since eden last changed.
    dear_time: Duration,
    /// The share of the time that they have taken lately, and how long a time that covers.
    usual_share: f64,
    observed: Duration,
    tenuring_age: u32,
    ageing_pause: u32,
    /// Granules that the last minor collection left in the survivor space, by their age before it.
    cohorts: [u32; AGES],
    /// A full collection is due when a minor one leaves more than this in use.
    full_threshold: usize,
    live_after_full: usize,
    /// Whether the last full collection found hardly more alive than the one before.
    is_steady: bool,
    minors_since_full: usize,
    futile_collections: u32,
}

impl Policy {
    pub fn new(config: HeapConfig, largest_eden: usize) -> Self {
        let mut policy = Self {
            config,
            largest_eden,
            eden: SMALLEST_EDEN,
            cheap_collections: 0,
            dear_time: Duration::ZERO,
            usual_share: 0.0,
            observed: Duration::ZERO,
            tenuring_age: if config.stress { STRESS_TENURING_AGE } else { 1 },
            ageing_pause: 0,
            cohorts: [0; AGES],
            full_threshold: 0,
            live_after_full: 0,
            is_steady: false,
            minors_since_full: 0,
            futile_collections: 0,
        };
        policy.set_full_threshold(0);
        policy
    }

    pub fn tenuring_age(&self) -> u32 {
        self.tenuring_age
    }

    fn share(&self, twentieths: usize) -> usize {
        self.free(self.live_after_full) / 20 * twentieths
    }

    /// The most of eden, and of each survivor space, that may be resident.
    pub fn nursery_limits(&self) -> [usize; 2] {
        [EDEN_SHARE, SURVIVOR_SHARE].map(|share| self.share(share).min(self.largest_eden))
    }

    /// The same for the old and large spaces together.
    pub fn tenured_limit(&self) -> usize {
        self.live_after_full + self.share(TENURED_SHARE)
    }

    /// While the tenured objects are far from their limit.
    pub fn eden(&self) -> usize {
        self.eden.min(self.nursery_limits()[0])
    }

    pub fn survivor_capacity(&self) -> usize {
        (self.eden / 2).min(self.nursery_limits()[1])
    }

    pub fn free(&self, used: usize) -> usize {
        self.config.max_size.saturating_sub(used)
    }

    /// What the heap may fill before it next grows.
    pub fn target_size(&self) -> usize {
        (self.full_threshold + self.eden()).min(self.config.max_size)
    }

    /// The free memory that a space keeps after a full collection, since it will soon be used. A program
    /// that asks for the collection wants memory back, so less is kept.
    pub fn spare_memory(&self, is_explicit: bool) -> usize {
        let expected = self.target_size().saturating_sub(self.live_after_full);
        if is_explicit { expected.min(self.live_after_full.max(SMALLEST_GROWTH)) } else { expected }
    }

    /// Divides the free memory so that `needed` fits in either part, if it can. Eden shrinks as the tenured objects
    /// near their limit, since all that is in it may join them.
    pub fn budget(&self, used: usize, needed: usize) -> Budget {
        let free = self.free(used);
        let needed = if needed <= free { needed } else { 0 };
        let usual = self.eden().min(self.tenured_limit().saturating_sub(used).max(self.share(1)));
        let (eden, direct) = if self.config.stress { (STRESS_EDEN, STRESS_DIRECT) } else { (usual, usual) };
        let small = if needed < crate::large::LARGE_OBJECT + KIB { needed } else { 0 };
        let eden = eden.min((free - needed) / 2).max(small.min(free - needed));
        // Under stress nothing else may slip in with the object that was waiting.
        let direct = if self.config.stress { direct.max(needed) } else { direct + needed };
        Budget { eden, direct: direct.min(free - eden) }
    }

    pub fn wants_full(&self, used: usize, needed: usize) -> bool {
        // Under stress, as often as keeps their cost in proportion to what is allocated.
        let stress_is_due = self.config.stress && self.minors_since_full * 128 * KIB > 2 * MIB + used;
        // An object that could never fit is not worth it.
        let lacks_room = needed > self.free(used) / 2 && needed <= self.config.max_size;
        used > self.full_threshold || lacks_room || stress_is_due
    }

    /// Whether the last full collection found the heap nearly full.
    pub fn memory_is_short(&self) -> bool {
        self.free(self.live_after_full) < self.config.max_size / 8
    }

    /// The dead bytes that a compaction of `old` bytes may leave in place.
    pub fn tolerated_waste(&self, old: usize, used: usize) -> usize {
        if self.config.stress { 0 } else { (old / 32).min(self.free(used) / 8) }
    }

    /// `used` is what the heap holds now.
    pub fn record_minor(&mut self, outcome: &Outcome, used: usize, time: MinorTime) {
        self.minors_since_full += 1;
        if self.config.stress {
            return;
        }
        self.adjust_tenuring_age(outcome);
        let period = (time.pause + time.running).max(Duration::from_nanos(1));
        let share_of_time = time.pause.div_duration_f64(period);
        self.observed = self.observed.min(LATELY) + period;
        self.usual_share += (share_of_time - self.usual_share) * period.div_duration_f64(self.observed);
        self.cheap_collections = if share_of_time < SHRINK_BELOW { self.cheap_collections + 1 } else { 0 };
        let (mebibytes, lost) = ((self.eden / MIB) as u32, time.pause * time.threads);
        let cache_is_worth_more = self.eden == CACHED_EDEN && lost < COST_OF_CACHE_MISSES * mebibytes;
        let is_dear = share_of_time > GROW_ABOVE && !cache_is_worth_more;
        let tolerated =
            if self.eden >= LARGE_EDEN { GROW_ABOVE / self.usual_share.max(GROW_ABOVE) } else { 0.0 };
        self.dear_time =
            if is_dear { self.dear_time + lost.mul_f64(1.0 - tolerated) } else { self.dear_time / 2 };
        // While nearly everything survives, a larger eden is a gamble, so it stays a small part of the heap.
        // But if the live data does not grow, the survivors die later, as in a cache.
        let is_building =
            !self.is_steady && bytes(outcome.copied[0]) > self.eden / 4 * 3 && self.eden > used / 8;
        if is_dear && !is_building && self.dear_time >= COST_OF_FRESH_MEMORY * mebibytes {
            self.resize_eden(2 * self.eden);
        } else if self.cheap_collections == SHRINK_AFTER {
            self.resize_eden(self.eden.next_power_of_two() / 2);
        }
    }

    fn resize_eden(&mut self, size: usize) {
        self.eden = size.min(self.nursery_limits()[0]).max(SMALLEST_EDEN);
        (self.cheap_collections, self.dear_time) = (0, Duration::ZERO);
    }

    /// Keeping a cohort young was futile if most of it survives again, and it is big enough to matter.
    fn adjust_tenuring_age(&mut self, outcome: &Outcome) {
        let futile_age = (0..AGES - 1).find(|&age| {
            bytes(self.cohorts[age]) > self.eden / 128 && outcome.copied[age + 1] > self.cohorts[age] / 4 * 3
        });
        self.cohorts = outcome.kept_young;
        if let Some(age) = futile_age {
            self.tenuring_age = age as u32;
            self.ageing_pause = RETRY_AGEING_AFTER;
        } else if self.ageing_pause > 0 {
            self.ageing_pause -= 1;
        } else {
            self.tenuring_age = (self.tenuring_age + 1).min(OLDEST_TENURING_AGE);
        }
    }

    /// `running` is how long the program ran since the last full collection.
    pub fn record_full(&mut self, live: usize, pause: Duration, running: Duration) {
        let is_futile = self.free(live) < self.config.max_size / 50 && running < pause / 10;
        self.futile_collections = if is_futile { self.futile_collections + 1 } else { 0 };
        self.cohorts = [0; AGES];
        self.minors_since_full = 0;
        self.is_steady = live < self.live_after_full / 4 * 5;
        self.set_full_threshold(live);
    }

    fn set_full_threshold(&mut self, live: usize) {
        // While the live data is still growing fast, full collections find little, so they are put off.
        let growth = if live > self.live_after_full / 2 * 3 { 2 * live } else { live };
        let wanted =
            (live + growth.max(SMALLEST_GROWTH).max(self.eden)).max(self.config.initial_size.unwrap_or(0));
        self.live_after_full = live;
        self.full_threshold = wanted.min(self.tenured_limit() - self.share(1));
    }

    /// Whether to refuse the allocation, rather than spend all the time collecting.
    pub fn is_thrashing(&self) -> bool {
        self.futile_collections >= FUTILE_COLLECTIONS && !self.config.stress
    }

    /// The program has been told that memory ran out, and gets another chance.
    pub fn forgive_thrashing(&mut self) {
        self.futile_collections = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    fn policy() -> Policy {
        Policy::new(HeapConfig::new(300 * MIB), 100 * MIB)
    }

    fn alone(pause: Duration, running: Duration) -> MinorTime {
        MinorTime { pause, running, threads: 1 }
    }

    fn outcome(copied: [u32; 2], kept_young: u32) -> Outcome {
        let mut outcome = Outcome { survivor_top: 0, old_top: 0, copied: [0; AGES], kept_young: [0; AGES] };
        outcome.copied[..2].copy_from_slice(&copied);
        outcome.kept_young[0] = kept_young;
        outcome
    }

    #[test]
    fn eden_grows_while_collections_are_dear_and_shrinks_when_they_are_cheap() {
        let mut policy = policy();
        for _ in 0..8 {
            policy.record_minor(&outcome([0, 0], 0), 0, alone(20 * MILLISECOND, MILLISECOND));
        }
        assert_eq!(policy.budget(0, 0).eden, 60 * MIB);
        for _ in 0..5 * SHRINK_AFTER {
            policy.record_minor(&outcome([0, 0], 0), 0, alone(MILLISECOND, 1000 * MILLISECOND));
        }
        assert_eq!(policy.budget(0, 0).eden, SMALLEST_EDEN);
    }

    #[test]
    fn a_burst_of_allocation_in_a_long_run_leaves_eden_small() {
        let mut policy = policy();
        policy.record_minor(&outcome([0, 0], 0), 0, alone(MILLISECOND, 2000 * MILLISECOND));
        for _ in 0..8 {
            policy.record_minor(&outcome([0, 0], 0), 0, alone(5 * MILLISECOND, 20 * MILLISECOND));
        }
        assert_eq!(policy.budget(0, 0).eden, LARGE_EDEN);
    }

    #[test]
    fn eden_stays_in_the_cache_while_collecting_is_cheaper_than_missing_it() {
        let mut policy = policy();
        for _ in 0..100 {
            policy.record_minor(&outcome([0, 0], 0), 0, alone(MILLISECOND / 2, 5 * MILLISECOND));
        }
        assert_eq!(policy.budget(0, 0).eden, CACHED_EDEN);
    }

    #[test]
    fn eden_leaves_the_cache_when_the_same_pause_holds_up_many_threads() {
        let mut policy = policy();
        let time = MinorTime { threads: 8, ..alone(MILLISECOND / 2, 5 * MILLISECOND) };
        for _ in 0..100 {
            policy.record_minor(&outcome([0, 0], 0), 0, time);
        }
        assert!(policy.budget(0, 0).eden > CACHED_EDEN);
    }

    #[test]
    fn eden_outgrows_the_heap_only_if_its_survivors_die_later() {
        let eden_after = |live: [usize; 2]| {
            let mut policy = policy();
            live.into_iter().for_each(|live| policy.record_full(live, MILLISECOND, MILLISECOND));
            for _ in 0..8 {
                policy.record_minor(
                    &outcome([500_000, 0], 0),
                    16 * MIB,
                    alone(20 * MILLISECOND, MILLISECOND),
                );
            }
            policy.budget(0, 0).eden
        };
        assert_eq!(eden_after([4 * MIB, 8 * MIB]), SMALLEST_EDEN);
        assert!(eden_after([8 * MIB, 8 * MIB]) > 16 * MIB);
    }

    #[test]
    fn objects_that_all_survive_twice_are_promoted_at_once() {
        let mut policy = policy();
        policy.record_minor(&outcome([100_000, 0], 100_000), 0, alone(MILLISECOND, 100 * MILLISECOND));
        assert_eq!(policy.tenuring_age(), 2);
        policy.record_minor(&outcome([100_000, 99_000], 100_000), 0, alone(MILLISECOND, 100 * MILLISECOND));
        assert_eq!(policy.tenuring_age(), 0);
    }

    #[test]
    fn only_a_run_of_futile_full_collections_is_thrashing() {
        let mut policy = policy();
        for _ in 0..FUTILE_COLLECTIONS {
            assert!(!policy.is_thrashing());
            policy.record_full(299 * MIB, 100 * MILLISECOND, MILLISECOND);
        }
        assert!(policy.is_thrashing());
        policy.record_full(200 * MIB, 100 * MILLISECOND, MILLISECOND);
        assert!(!policy.is_thrashing());
    }
}
