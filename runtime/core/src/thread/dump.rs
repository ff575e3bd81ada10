//! What every thread is doing at one moment, and whom it waits for.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use dalvik_known::{self as known, Known};

use super::{Thread, ThreadStatus};
use crate::stack::JavaFrame;
use crate::{Class, Ref, Scope};

const OWNABLE: &[u8] = Known::AbstractOwnableSynchronizer.descriptor().as_bytes();

pub struct ThreadState<'a> {
    pub id: u64,
    pub name: String,
    pub is_daemon: bool,
    pub status: ThreadStatus,
    pub frames: Vec<JavaFrame<'a>>,
    /// The monitors that it holds, the oldest first.
    pub locks: Vec<Lock<'a>>,
    /// What it waits for, and the id of the thread that has that.
    pub awaited: Option<(Awaited<'a>, Option<u64>)>,
}

#[derive(Clone, Copy)]
pub struct Lock<'a> {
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
        Lock { class: self.keep(object.class()), mirrored, identity: object.raw() }
    }

    /// Of the threads that Java knows, the oldest first. It runs no Java, and needs no room in the heap.
    pub fn thread_states(&mut self) -> Vec<ThreadState<'s>> {
        self.stop_the_world(|cx, threads| {
            // SAFETY: the world is stopped.
            let mut states: Vec<_> =
                threads.iter().filter_map(|it| unsafe { cx.state_of(it, threads) }).collect();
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
            name: name.map(|name| self.string_to_rust(name)).unwrap_or_default(),
            is_daemon: object.get(known::thread::DAEMON),
            status,
            // SAFETY: the caller's promise.
            frames: unsafe { self.kept_frames_of(thread) },
            locks: locks.filter_map(root).map(|lock| self.lock_of(lock)).collect(),
            awaited,
        })
    }
}

fn owner_of_synchronizer(blocker: Ref<'_>) -> Option<u64> {
    blocker.class().self_and_superclasses().find(|class| class.descriptor() == OWNABLE)?;
    Some(
        blocker
            .get::<Option<Ref<'_>>>(known::abstract_ownable_synchronizer::EXCLUSIVE_OWNER_THREAD)?
            .get(known::thread::EETOP),
    )
}
