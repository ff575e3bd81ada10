//! Mutexes and read-write locks, and the release of those that a failed call held.
//!
//! A mutex is three words: its kind and state, its owner, and how many more times that has taken it. The kind is
//! where bionic's static initializers put it.

use std::time::Instant;

use dalvik_arm64::Memory;
use rustix::io::Errno;

use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::imports::Table;
use crate::kernel::clock::{self, Clock};
use crate::wait::{Event, Woke};

pub const SIZE: u64 = 40;
const OWNER: u64 = 4;
const DEPTH: u64 = 8;

const LOCKED: u32 = 1;
const CONTENDED: u32 = 2;
const KIND_SHIFT: u32 = 14;
const RECURSIVE: u32 = 1 << KIND_SHIFT;
const CHECKED: u32 = 2 << KIND_SHIFT;
const KIND: u32 = RECURSIVE | CHECKED;

/// A read-write lock's first word counts its readers, or is this.
const WRITER: u32 = u32::MAX;
const READ_WRITE_SIZE: u64 = 56;

/// Only so many of a thread's latest locks are remembered.
const MAX_HELD: usize = 1024;

#[derive(Clone, Copy)]
pub enum Lock {
    Mutex,
    ReadWrite,
    /// A static variable that is being initialized.
    Once,
}

pub struct Held {
    address: u64,
    kind: Lock,
    /// The serial number of the embedder's latest call when it was taken.
    call: u64,
}

/// How long to wait for a lock.
#[derive(Clone, Copy)]
pub enum Patience {
    None,
    Until(Option<Instant>),
}

const FOR_EVER: Patience = Patience::Until(None);

pub fn until(g: &Guest, clock: Clock, time: u64) -> Outcome<Option<Instant>> {
    if time == 0 { Ok(None) } else { clock::read_deadline(g, clock, time) }
}

pub fn register(t: &mut Table) {
    t.add_with_status("pthread_mutex_init", |g: &mut Guest, mutex: u64, attributes: u64| {
        let kind = if attributes == 0 { 0 } else { g.memory.read::<u32>(attributes)? & 3 };
        g.memory.fill(mutex, 0, SIZE)?;
        Ok(g.memory.write(mutex, kind << KIND_SHIFT)?)
    });
    t.add_with_status("pthread_mutex_destroy", |g: &mut Guest, mutex: u64| {
        require(g.memory.read::<u32>(mutex)? & LOCKED == 0, Errno::BUSY)
    });
    t.add_with_status("pthread_mutex_lock", lock);
    t.add_with_status("pthread_mutex_trylock", try_lock);
    t.add_with_status("pthread_mutex_unlock", unlock);
    t.add_with_status("pthread_spin_init", |g: &mut Guest, lock: u64| Ok(g.memory.write(lock, 0u64)?));
    t.add_with_status("pthread_spin_destroy", |g: &mut Guest, lock: u64| {
        require(g.memory.read::<u32>(lock)? == 0, Errno::BUSY)
    });
    // A plain mutex uses only as many bytes as a spin lock has.
    t.add_with_status("pthread_spin_lock", lock);
    t.add_with_status("pthread_spin_trylock", try_lock);
    t.add_with_status("pthread_spin_unlock", unlock);

    t.add_with_status("pthread_rwlock_init", |g: &mut Guest, lock: u64| {
        Ok(g.memory.fill(lock, 0, READ_WRITE_SIZE)?)
    });
    t.add_with_status("pthread_rwlock_destroy", |g: &mut Guest, lock: u64| {
        require(g.memory.read::<u32>(lock)? == 0, Errno::BUSY)
    });
    t.add_with_status("pthread_rwlock_unlock", unlock_read_write);
    for (names, take, patience) in [
        ("pthread_rwlock_rdlock", lock_to_read as Take, FOR_EVER),
        ("pthread_rwlock_tryrdlock", lock_to_read, Patience::None),
        ("pthread_rwlock_wrlock", lock_to_write, FOR_EVER),
        ("pthread_rwlock_trywrlock", lock_to_write, Patience::None),
    ] {
        t.add_with_status(names, move |g: &mut Guest, lock: u64| take(g, lock, patience));
    }
    let timed = [
        (
            ["pthread_mutex_timedlock", "pthread_mutex_timedlock_monotonic_np", "pthread_mutex_clocklock"],
            acquire as Take,
        ),
        (
            [
                "pthread_rwlock_timedrdlock",
                "pthread_rwlock_timedrdlock_monotonic_np",
                "pthread_rwlock_clockrdlock",
            ],
            lock_to_read,
        ),
        (
            [
                "pthread_rwlock_timedwrlock",
                "pthread_rwlock_timedwrlock_monotonic_np",
                "pthread_rwlock_clockwrlock",
            ],
            lock_to_write,
        ),
    ];
    for ([realtime, monotonic, any], take) in timed {
        let by_clock = move |g: &mut Guest, lock: u64, clock: i32, time: u64| {
            take(g, lock, Patience::Until(until(g, Clock(clock), time)?))
        };
        t.add_with_status(any, by_clock);
        for (name, Clock(clock)) in [(realtime, Clock::REALTIME), (monotonic, Clock::MONOTONIC)] {
            t.add_with_status(name, move |g: &mut Guest, lock: u64, time: u64| {
                by_clock(g, lock, clock, time)
            });
        }
    }
}

type Take = fn(&mut Guest, u64, Patience) -> Outcome;

pub fn make_recursive(memory: &Memory, mutex: u64) -> Outcome {
    Ok(memory.write(mutex, RECURSIVE)?)
}

#[inline]
pub fn lock(g: &mut Guest, mutex: u64) -> Outcome {
    acquire(g, mutex, FOR_EVER)
}

pub fn try_lock(g: &mut Guest, mutex: u64) -> Outcome {
    acquire(g, mutex, Patience::None)
}

/// Holds a mutex during `work`, however that ends.
pub fn with_lock<T>(g: &mut Guest, mutex: u64, work: impl FnOnce(&mut Guest) -> Outcome<T>) -> Outcome<T> {
    lock(g, mutex)?;
    let result = work(g);
    // The guest may have overwritten the mutex, which is its own affair.
    _ = unlock(g, mutex);
    result
}

#[inline]
fn acquire(g: &mut Guest, mutex: u64, patience: Patience) -> Outcome {
    let kind = g.memory.read::<u32>(mutex)? & KIND;
    if g.memory.compare_exchange(mutex, kind, kind | LOCKED)? != kind {
        contend(g, mutex, kind, patience)?;
    }
    g.at(mutex).set(OWNER, g.thread.shared.id)?;
    note_held(g, mutex, Lock::Mutex);
    Ok(())
}

fn contend(g: &mut Guest, mutex: u64, kind: u32, patience: Patience) -> Outcome {
    let is_mine = g.at(mutex).get::<i32>(OWNER)? == g.thread.shared.id;
    if is_mine && kind == RECURSIVE {
        let depth = g.at(mutex).get::<u32>(DEPTH)?.checked_add(1).ok_or(Errno::AGAIN)?;
        return Ok(g.at(mutex).set(DEPTH, depth)?);
    }
    let Patience::Until(deadline) = patience else { return fail(Errno::BUSY) };
    require(!(is_mine && kind == CHECKED), Errno::DEADLK)?;
    let contended = kind | LOCKED | CONTENDED;
    while g.memory.update(mutex, |_: u32| contended)? & LOCKED != 0 {
        require(g.wait_on_word(mutex, contended, deadline)? != Woke::TimedOut, Errno::TIMEDOUT)?;
    }
    Ok(())
}

#[inline]
pub fn unlock(g: &mut Guest, mutex: u64) -> Outcome {
    let (fields, kind) = (g.at(mutex), g.memory.read::<u32>(mutex)? & KIND);
    require(kind == 0 || fields.get::<i32>(OWNER)? == g.thread.shared.id, Errno::PERM)?;
    note_released(g, mutex);
    if kind == RECURSIVE
        && let depth @ 1.. = fields.get::<u32>(DEPTH)?
    {
        return Ok(fields.set(DEPTH, depth - 1)?);
    }
    fields.set(OWNER, 0u32)?;
    if g.memory.update(mutex, |_: u32| kind)? & CONTENDED != 0 {
        // All of them, since one that is woken may be stopped before it passes the turn on.
        g.process.waiters.wake_all(Event::word(mutex));
    }
    Ok(())
}

fn lock_to_read(g: &mut Guest, lock: u64, patience: Patience) -> Outcome {
    take_read_write(g, lock, patience, |state| (state < WRITER - 1).then(|| state + 1))
}

fn lock_to_write(g: &mut Guest, lock: u64, patience: Patience) -> Outcome {
    take_read_write(g, lock, patience, |state| (state == 0).then_some(WRITER))?;
    Ok(g.at(lock).set(OWNER, g.thread.shared.id)?)
}

/// `next` gives the state that follows one in which the lock can be taken.
fn take_read_write(g: &mut Guest, lock: u64, patience: Patience, next: fn(u32) -> Option<u32>) -> Outcome {
    loop {
        let state = g.memory.update(lock, |state| next(state).unwrap_or(state))?;
        if next(state).is_some() {
            note_held(g, lock, Lock::ReadWrite);
            return Ok(());
        }
        let Patience::Until(deadline) = patience else { return fail(Errno::BUSY) };
        require(g.at(lock).get::<i32>(OWNER)? != g.thread.shared.id, Errno::DEADLK)?;
        require(g.wait_on_word(lock, state, deadline)? != Woke::TimedOut, Errno::TIMEDOUT)?;
    }
}

fn unlock_read_write(g: &mut Guest, lock: u64) -> Outcome {
    if g.memory.read::<u32>(lock)? == WRITER {
        require(g.at(lock).get::<i32>(OWNER)? == g.thread.shared.id, Errno::PERM)?;
        g.at(lock).set(OWNER, 0u32)?;
    }
    let state =
        g.memory.update(lock, |state: u32| if state == WRITER { 0 } else { state.saturating_sub(1) })?;
    note_released(g, lock);
    if matches!(state, 1 | WRITER) {
        g.process.waiters.wake_all(Event::word(lock));
    }
    require(state != 0, Errno::PERM)
}

#[inline]
pub fn note_held(g: &Guest, address: u64, kind: Lock) {
    let held = &mut g.thread.locals.threading.borrow_mut().held;
    if held.len() == MAX_HELD {
        held.drain(..MAX_HELD / 2);
    }
    held.push(Held { address, kind, call: g.thread.calls.serial.get() });
}

#[inline]
pub fn note_released(g: &Guest, address: u64) {
    let held = &mut g.thread.locals.threading.borrow_mut().held;
    if held.pop_if(|last| last.address == address).is_none()
        && let Some(place) = held.iter().rposition(|lock| lock.address == address)
    {
        held.remove(place);
    }
}

/// Releases what the thread has locked in the embedder's call with this serial number, and in later ones.
pub fn release_locks_since(g: &mut Guest, call: u64) {
    let abandoned: Vec<_> =
        g.thread.locals.threading.borrow_mut().held.extract_if(.., |it| it.call >= call).collect();
    // So that a release below does not forget a hold from before the call.
    let kept = std::mem::take(&mut g.thread.locals.threading.borrow_mut().held);
    for Held { address, kind, .. } in abandoned.into_iter().rev() {
        // Its memory may be gone.
        _ = match kind {
            Lock::Mutex if g.at(address).get(OWNER) == Ok(g.thread.shared.id) => unlock(g, address),
            Lock::Mutex => Ok(()),
            Lock::ReadWrite => unlock_read_write(g, address),
            Lock::Once => super::end_once(g, address, false),
        };
    }
    g.thread.locals.threading.borrow_mut().held = kept;
}
