//! What every thread is doing at one moment, and whom it waits for.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use dalvik_known::{self as known, Known};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{PauseTotals, Thread, ThreadStatus};
use crate::stack::JavaFrame;
use crate::{Class, Handle, Ref, Scope};

const OWNABLE: &[u8] = Known::AbstractOwnableSynchronizer.descriptor().as_bytes();

pub struct ThreadState<'a> {
    pub id: u64,
    pub object: Handle<'a>,
    pub name: String,
    pub is_daemon: bool,
    pub status: ThreadStatus,
    pub frames: Vec<JavaFrame<'a>>,
    /// The monitors that it holds, the oldest first.
    pub locks: Vec<Lock<'a>>,
    /// The same as often as each was entered, with the one that it has given up to wait.
    pub lock_entries: Vec<Handle<'a>>,
    /// Its waits for monitors, and for anything else.
    pub pauses: [PauseTotals; 2],
    /// What it waits for, and the id of the thread that has that.
    pub awaited: Option<(Awaited<'a>, Option<u64>)>,
}

#[derive(Clone, Copy)]
pub struct Lock<'a> {
    pub object: Handle<'a>,
    pub class: &'a Class,
    /// If the object is a `Class`, which one.
    pub mirrored: Option<&'a Class>,
    /// The object's address at that moment, which tells it from others.
    pub identity: u32,
}

#[derive(Clone, Copy)]
pub enum Awaited<'a> {
    Monitor(Lock<'a>),
    Notification(Lock<'a>),
    /// The blocker that was given to `LockSupport.park`.
    Synchronizer(Lock<'a>),
    Initialization(&'a Class),
}

impl<'s> Scope<'s> {
    fn lock_of(&self, object: Ref<'_>) -> Lock<'s> {
        let mirrored = object.mirrored_class().map(|class| self.keep(class));
        Lock { object: self.root(object), class: self.keep(object.class()), mirrored, identity: object.raw() }
    }

    /// Of the threads that Java knows, the oldest first. It runs no Java, and needs no room in the heap.
    pub fn thread_states(&mut self) -> Vec<ThreadState<'s>> {
        self.states_of_threads(|_| true)
    }

    /// The same, of those whose ids are chosen.
    pub fn states_of_threads(&mut self, is_chosen: impl Fn(u64) -> bool) -> Vec<ThreadState<'s>> {
        self.stop_the_world(|cx, threads| {
            let chosen = threads.iter().filter(|thread| is_chosen(thread.id));
            // SAFETY: the world is stopped.
            let mut states: Vec<_> = chosen.filter_map(|it| unsafe { cx.state_of(it, threads) }).collect();
            states.sort_by_key(|state| state.id);
            states
        })
    }

    /// # Safety
    /// The world is stopped.
    unsafe fn state_of(&self, thread: &Thread, all: &[Arc<Thread>]) -> Option<ThreadState<'s>> {
        let object = self.thread_reference(thread)?;
        let status = ThreadStatus::from_bits(object.get(known::thread::THREAD_STATUS))?;
        // SAFETY: each is one of a thread's roots.
        let root = |reference| unsafe { Ref::from_raw(self.base(), reference) };
        // A thread that waits has given up that lock, though its entry stays.
        let holds =
            |thread: &Thread, lock| thread.blocked_on.load(Relaxed) != lock && thread.holds_lock(lock);
        let blocker = object.get::<Option<Ref<'_>>>(known::thread::PARK_BLOCKER);
        let awaited = match (status, root(thread.blocked_on.load(Relaxed)), blocker) {
            (ThreadStatus::Blocked, Some(lock), _) => {
                let owner = all.iter().find(|other| holds(other, lock.raw()));
                Some((Awaited::Monitor(self.lock_of(lock)), owner.map(|owner| owner.id)))
            }
            (_, Some(lock), _) => Some((Awaited::Notification(self.lock_of(lock)), None)),
            (ThreadStatus::Parked | ThreadStatus::TimedParked, _, Some(blocker)) => {
                Some((Awaited::Synchronizer(self.lock_of(blocker)), owner_of_synchronizer(blocker)))
            }
            _ => {
                thread.awaited_class.get().map(|(class, owner)| {
                    // SAFETY: the thread has a reference to that class while it waits.
                    (Awaited::Initialization(self.keep(unsafe { self.base().class(class) })), Some(owner))
                })
            }
        };
        let name = self.root_nullable(object.get(known::thread::NAME));
        let locks = thread.locks().into_iter().filter(|&lock| thread.blocked_on.load(Relaxed) != lock);
        Some(ThreadState {
            id: thread.id,
            object: self.root(object),
            name: name.map(|name| self.string_to_rust(name)).unwrap_or_default(),
            is_daemon: object.get(known::thread::DAEMON),
            status,
            // SAFETY: the caller's promise.
            frames: unsafe { self.kept_frames_of(thread) },
            locks: locks.filter_map(root).map(|lock| self.lock_of(lock)).collect(),
            lock_entries: thread
                .lock_entries()
                .into_iter()
                .filter_map(root)
                .map(|it| self.root(it))
                .collect(),
            pauses: thread.pause_totals(),
            awaited,
        })
    }
}

/// The cycles of threads that wait for each other, in the ways that count.
pub fn deadlocks<'a, 's>(
    states: &'a [ThreadState<'s>],
    counts: impl Fn(Awaited<'s>) -> bool,
) -> Vec<Vec<&'a ThreadState<'s>>> {
    let by_id: FxHashMap<_, _> = states.iter().map(|state| (state.id, state)).collect();
    let awaited_by =
        |state: &ThreadState<'s>| by_id.get(&state.awaited.filter(|&(what, _)| counts(what))?.1?).copied();
    let mut seen = FxHashSet::default();
    let cycle_from = |start: &'a ThreadState<'s>| {
        let chain = std::iter::successors(Some(start), |state| awaited_by(state));
        let mut chain: Vec<_> = chain.take_while(|state| seen.insert(state.id)).collect();
        let next = awaited_by(chain.last()?)?;
        Some(chain.split_off(chain.iter().position(|state| state.id == next.id)?))
    };
    states.iter().filter_map(cycle_from).collect()
}

pub(super) fn owner_of_synchronizer(blocker: Ref<'_>) -> Option<u64> {
    blocker.class().self_and_superclasses().find(|class| class.descriptor() == OWNABLE)?;
    Some(
        blocker
            .get::<Option<Ref<'_>>>(known::abstract_ownable_synchronizer::EXCLUSIVE_OWNER_THREAD)?
            .get(known::thread::EETOP),
    )
}
