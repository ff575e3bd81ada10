//! Conditions, `pthread_once`, barriers and semaphores. Each is a word to wait on.

use rustix::io::Errno;

use super::mutex::{self, Lock, until};
use crate::failure::{Outcome, require};
use crate::guest::Guest;
use crate::imports::Table;
use crate::kernel::clock::Clock;
use crate::wait::{Event, Woke};

/// A condition's word has this flag, as its attributes do, below a count of its signals.
pub const MONOTONIC: u32 = 2;
const SIGNAL: u32 = 4;

/// The states of a once after zero. Compiled C++ tests the lowest bit of a guard itself.
const DONE: u32 = 1;
const UNDER_WAY: u32 = 0x100;

const MAX_SEMAPHORE: u32 = 0x3fff_ffff;

pub fn register(t: &mut Table) {
    t.add_with_status("pthread_cond_init", |g: &mut Guest, condition: u64, attributes: u64| {
        let flags = if attributes == 0 { 0 } else { g.memory.read::<u32>(attributes)? & MONOTONIC };
        Ok(g.memory.write(condition, flags)?)
    });
    t.add_with_status("pthread_cond_destroy pthread_cond_broadcast", |g: &mut Guest, it: u64| {
        signal(g, it, usize::MAX)
    });
    t.add_with_status("pthread_cond_signal", |g: &mut Guest, condition: u64| signal(g, condition, 1));
    t.add_with_status("pthread_cond_wait", |g: &mut Guest, condition: u64, mutex: u64| {
        wait(g, condition, mutex, 0, 0)
    });
    t.add_with_status("pthread_cond_clockwait", wait);
    t.add_with_status("pthread_cond_timedwait", |g: &mut Guest, condition: u64, mutex: u64, time: u64| {
        let clock = if g.memory.read::<u32>(condition)? & MONOTONIC != 0 {
            Clock::MONOTONIC
        } else {
            Clock::REALTIME
        };
        wait(g, condition, mutex, clock.0, time)
    });
    t.add_with_status(
        "pthread_cond_timedwait_monotonic_np",
        |g: &mut Guest, it: u64, mutex: u64, time: u64| wait(g, it, mutex, Clock::MONOTONIC.0, time),
    );

    t.add_with_status("pthread_once", |g: &mut Guest, once: u64, function: u64| {
        if !begin_once(g, once)? {
            return Ok(());
        }
        let result = g.call(function, &[]);
        end_once(g, once, result.is_ok()).and(result.map(drop))
    });

    t.add_with_status("pthread_barrier_init", |g: &mut Guest, barrier: u64, _: u64, count: u32| {
        require(count > 0, Errno::INVAL)?;
        Ok(g.at(barrier).set_all(0, &[0, 0, count])?)
    });
    t.add_with_status("pthread_barrier_destroy", |g: &mut Guest, barrier: u64| {
        require(g.at(barrier).get::<u32>(4)? == 0, Errno::BUSY)
    });
    t.add("pthread_barrier_wait", wait_at_barrier);

    t.add("sem_init", |g: &mut Guest, semaphore: u64, _: i32, value: u32| {
        require(value <= MAX_SEMAPHORE, Errno::INVAL)?;
        Ok(g.memory.write(semaphore, value)?)
    });
    t.add("sem_destroy", |g: &mut Guest, semaphore: u64| Ok(g.memory.read::<u32>(semaphore).map(drop)?));
    t.add("sem_getvalue", |g: &mut Guest, semaphore: u64, out: u64| {
        Ok(g.memory.write(out, g.memory.read::<u32>(semaphore)?)?)
    });
    t.add("sem_post", |g: &mut Guest, semaphore: u64| {
        let old = g.memory.update(semaphore, |value: u32| value.saturating_add(1).min(MAX_SEMAPHORE))?;
        g.process.waiters.wake_all(Event::word(semaphore));
        require(old < MAX_SEMAPHORE, Errno::OVERFLOW)
    });
    t.add("sem_trywait", |g: &mut Guest, semaphore: u64| require(take_one(g, semaphore)?, Errno::AGAIN));
    t.add("sem_wait", |g: &mut Guest, semaphore: u64| wait_for_one(g, semaphore, 0, 0));
    t.add("sem_clockwait", wait_for_one);
    for (name, Clock(clock)) in
        [("sem_timedwait", Clock::REALTIME), ("sem_timedwait_monotonic_np", Clock::MONOTONIC)]
    {
        t.add(name, move |g: &mut Guest, semaphore: u64, time: u64| wait_for_one(g, semaphore, clock, time));
    }
}

fn signal(g: &mut Guest, condition: u64, most: usize) -> Outcome {
    g.memory.update(condition, |word: u32| word.wrapping_add(SIGNAL))?;
    g.process.waiters.wake(Event::word(condition), most);
    Ok(())
}

fn wait(g: &mut Guest, condition: u64, mutex: u64, clock: i32, time: u64) -> Outcome {
    let (deadline, word) = (until(g, Clock(clock), time)?, g.memory.read(condition)?);
    mutex::unlock(g, mutex)?;
    let woke = g.wait_on_word(condition, word, deadline)?;
    mutex::lock(g, mutex)?;
    require(woke != Woke::TimedOut, Errno::TIMEDOUT)
}

/// Whether this thread is to do what must be done once. If another is doing it, this waits.
pub fn begin_once(g: &mut Guest, once: u64) -> Outcome<bool> {
    while g.memory.read::<u32>(once)? & DONE == 0 {
        match g.memory.compare_exchange(once, 0, UNDER_WAY)? {
            0 => {
                mutex::note_held(g, once, Lock::Once);
                return Ok(true);
            }
            state if state & DONE == 0 => _ = g.wait_on_word(once, state, None)?,
            _ => {}
        }
    }
    Ok(false)
}

/// Unless it is done, the next to come tries again.
pub fn end_once(g: &mut Guest, once: u64, is_done: bool) -> Outcome {
    mutex::note_released(g, once);
    g.memory.write(once, if is_done { DONE } else { 0 })?;
    g.process.waiters.wake_all(Event::word(once));
    Ok(())
}

/// A barrier is its round, how many have come in that, and how many must. The last to come gets -1.
fn wait_at_barrier(g: &mut Guest, barrier: u64) -> Outcome<i32> {
    let (fields, round) = (g.at(barrier), g.memory.read::<u32>(barrier)?);
    if g.memory.update(fields.field(4), |come: u32| come.wrapping_add(1))?.wrapping_add(1) == fields.get(8)? {
        fields.set(4, 0u32)?;
        fields.set(0, round.wrapping_add(1))?;
        g.process.waiters.wake_all(Event::word(barrier));
        return Ok(-1);
    }
    // Once woken it must not look again, for the barrier may have been destroyed.
    while g.wait_on_word(barrier, round, None)? != Woke::Woken {}
    Ok(0)
}

fn take_one(g: &Guest, semaphore: u64) -> Outcome<bool> {
    Ok(g.memory.update(semaphore, |value: u32| value.saturating_sub(1))? > 0)
}

fn wait_for_one(g: &mut Guest, semaphore: u64, clock: i32, time: u64) -> Outcome {
    while !take_one(g, semaphore)? {
        let woke = g.wait_on_word(semaphore, 0, until(g, Clock(clock), time)?)?;
        require(woke != Woke::TimedOut, Errno::TIMEDOUT)?;
        require(woke != Woke::Signalled, Errno::INTR)?;
    }
    Ok(())
}
