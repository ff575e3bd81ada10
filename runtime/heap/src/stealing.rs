//! Traces a graph on several threads, once it has proved too large for one.
//!
//! Each worker has a private stack, which costs no synchronization. Now and then, if its deque is empty, it moves
//! the older half of that stack there as a packet, for an idle worker to steal.

use std::panic::resume_unwind;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_deque::{Stealer, Worker as Deque};

use crate::crew::{Alarm, Crew};
use crate::mapping::processor_time;

/// A step is about one object. Each further thread is started after so many, which take several times as long as
/// starting it does.
const STEPS_PER_THREAD: usize = 24_000;
const STEPS_PER_OFFER: usize = 256;
const FORCED_STEPS: usize = 2;

pub trait Worker: Send + Sized {
    type Packet: Send;

    /// Takes about so many steps, and says whether work may be left. Others run meanwhile only if `SHARED`.
    fn work<const SHARED: bool>(&mut self, steps: usize) -> bool;
    /// Gives up about half of its work, if it has enough.
    fn split(&mut self) -> Option<Self::Packet>;
    fn accept(&mut self, packet: Self::Packet);
    /// Another worker for the same collection, with nothing to do.
    fn helper(&self) -> Self;
    /// Takes over what a helper has found.
    fn absorb(&mut self, helper: Self);
    /// Returns false if it must stay alone.
    fn start_sharing(&mut self, _threads: usize) -> bool {
        true
    }
    fn stop_sharing(&mut self) {}
}

/// Does all the work that `leader` has, and that this leads to.
pub fn finish<W: Worker>(crew: &Crew, leader: &mut W) {
    let mut rounds = 0;
    while leader.work::<false>(if crew.is_forced { FORCED_STEPS } else { STEPS_PER_THREAD }) {
        rounds += 1;
        if (crew.is_forced || rounds >= crew.wariness())
            && crew.size() > 1
            && let Some(packet) = leader.split()
        {
            if leader.start_sharing(crew.size()) {
                let (started, used_before) = (Instant::now(), processor_time());
                let used = share(crew, leader, packet) + processor_time() - used_before;
                crew.record_phase(Some(used.div_duration_f64(started.elapsed())));
                return leader.stop_sharing();
            }
            leader.accept(packet);
            while leader.work::<false>(usize::MAX) {}
        }
    }
    if rounds > 0 {
        crew.record_phase(None);
    }
}

/// Returns the processor time of the helpers.
fn share<W: Worker>(crew: &Crew, leader: &mut W, first: W::Packet) -> Duration {
    let mut deques = Vec::from_iter((0..crew.size()).map(|_| Deque::new_lifo()));
    let market = &Market {
        stealers: deques.iter().map(Deque::stealer).collect(),
        busy: AtomicUsize::new(1),
        steps: if crew.is_forced { FORCED_STEPS } else { STEPS_PER_OFFER },
        alarm: Alarm::default(),
    };
    let own = deques.pop().expect("a crew has a leader");
    own.push(first);
    thread::scope(|scope| {
        let _watch = market.alarm.watch();
        let (mut helpers, mut offers_to_wait) = (Vec::new(), 0);
        let mut recruit = |leader: &W| {
            if offers_to_wait > 0 {
                offers_to_wait -= 1;
            } else if let Some(deque) = deques.pop() {
                let helper = leader.helper();
                helpers.extend(crew.start(scope, move || (market.help(helper, &deque), processor_time())));
                offers_to_wait = if crew.is_forced { 0 } else { STEPS_PER_THREAD / STEPS_PER_OFFER };
            }
            !helpers.is_empty()
        };
        if recruit(leader) && crew.is_forced {
            // There may be so little work that the leader would finish before a helper runs.
            market.alarm.wait_until(|| own.is_empty());
        }
        market.work(leader, &own, |leader| _ = recruit(leader));
        let absorb = |(helper, used)| {
            leader.absorb(helper);
            used
        };
        helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .map(absorb)
            .sum()
    })
}

struct Market<P> {
    stealers: Vec<Stealer<P>>,
    /// The workers that have work, or are about to steal some. An idle one's deque is empty, so at 0 all is done.
    busy: AtomicUsize,
    steps: usize,
    alarm: Alarm,
}

impl<P> Market<P> {
    fn help<W: Worker<Packet = P>>(&self, mut worker: W, own: &Deque<P>) -> W {
        let _watch = self.alarm.watch();
        if let Some(packet) = self.steal() {
            worker.accept(packet);
            self.work(&mut worker, own, |_| ());
        }
        worker
    }

    /// For a worker that counts as busy. `on_surplus` is called whenever its last offer has found no taker yet.
    fn work<W: Worker<Packet = P>>(&self, worker: &mut W, own: &Deque<P>, mut on_surplus: impl FnMut(&W)) {
        loop {
            while worker.work::<true>(self.steps) {
                if !own.is_empty() {
                    on_surplus(worker);
                } else if let Some(packet) = worker.split() {
                    own.push(packet);
                }
            }
            let next = own.pop().or_else(|| {
                self.busy.fetch_sub(1, SeqCst);
                self.steal()
            });
            let Some(packet) = next else { return };
            worker.accept(packet);
        }
    }

    /// For an idle worker, which is busy again if it gets a packet. `None` is the end.
    fn steal(&self) -> Option<P> {
        let mut stolen = None;
        self.alarm.wait_until(|| {
            stolen = self.stealers.iter().filter(|stealer| !stealer.is_empty()).find_map(|stealer| {
                self.busy.fetch_add(1, SeqCst);
                stealer.steal().success().or_else(|| {
                    self.busy.fetch_sub(1, SeqCst);
                    None
                })
            });
            stolen.is_some() || self.busy.load(SeqCst) == 0
        });
        stolen
    }
}

/// Takes the older half of a stack. In a tree, that is what lies nearest to the root, and so leads to most.
pub fn older_half<T>(stack: &mut Vec<T>) -> Vec<T> {
    /// So that a very deep stack is not copied again and again.
    const MOST: usize = 4096;
    match stack.len() / 2 {
        half @ ..=MOST => stack.drain(..half).collect(),
        _ => stack.split_off(stack.len() - MOST),
    }
}
