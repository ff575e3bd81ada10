//! Waiting for descriptors: `poll`, `select` and `epoll`. Only the guest's own pipes and counters are ever not ready.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rustix::io::Errno;

use super::clock;
use super::description::{Description, Object, flag};
use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::imports::Table;
use crate::wait::{Event, Woke};

pub mod ready {
    pub const IN: u32 = 1;
    pub const OUT: u32 = 4;
    pub const ERROR: u32 = 8;
    pub const HUNG_UP: u32 = 0x10;
    pub const INVALID: u32 = 0x20;
    /// What is reported whether or not it was asked for.
    pub const ALWAYS: u32 = ERROR | HUNG_UP | INVALID;
}

const MAX_WATCHED: u64 = 32_768;

/// The descriptors of an `epoll`.
#[derive(Default)]
pub struct Interests(Mutex<BTreeMap<i32, Interest>>);

struct Interest {
    events: u32,
    data: u64,
    is_disabled: bool,
}

pub fn register(t: &mut Table) {
    t.add("poll __poll_chk", |g: &mut Guest, list: u64, count: u64, millis: i32| {
        poll(g, list, count, after(millis))
    });
    t.add_call(73, "ppoll ppoll64 __ppoll_chk", |g: &mut Guest, list: u64, count: u64, timeout: u64| {
        poll(g, list, count, deadline(g, timeout)?)
    });
    t.add("select", |g: &mut Guest, count: i32, reading: u64, writing: u64, failing: u64, timeout: u64| {
        let deadline =
            if timeout == 0 { None } else { Instant::now().checked_add(clock::read_timeval(g, timeout)?) };
        select(g, count, [reading, writing, failing], deadline)
    });
    t.add_call(
        72,
        "pselect",
        |g: &mut Guest, count: i32, reading: u64, writing: u64, failing: u64, timeout: u64| {
            select(g, count, [reading, writing, failing], deadline(g, timeout)?)
        },
    );
    t.add_call(20, "epoll_create1 epoll_create", |g: &mut Guest| {
        g.add_descriptor(Description::new(
            "anon_inode:[eventpoll]",
            flag::READ_WRITE,
            Object::Epoll(Interests::default()),
        ))
    });
    t.add_call(21, "epoll_ctl", epoll_ctl);
    t.add_call(22, "epoll_pwait epoll_wait", epoll_wait);
}

fn after(millis: i32) -> Option<Instant> {
    Some(Instant::now() + Duration::from_millis(u64::try_from(millis).ok()?))
}

fn deadline(g: &Guest, timeout: u64) -> Outcome<Option<Instant>> {
    Ok(if timeout == 0 { None } else { Instant::now().checked_add(clock::read_duration(g, timeout)?) })
}

/// The events of a descriptor, of those that are wanted.
fn readiness(process: &crate::Process, number: i32, wanted: u32) -> u32 {
    let events = match process.kernel.descriptors.get(number).as_ref().map(|it| &it.object) {
        Ok(Object::Pipe(ends)) => ends.readiness(),
        Ok(Object::Counter(counter)) => counter.readiness(),
        Ok(Object::Epoll(_)) => 0,
        Ok(_) => ready::IN | ready::OUT,
        Err(_) => ready::INVALID,
    };
    events & (wanted | ready::ALWAYS)
}

/// Waits until `count_ready` gives more than none.
fn wait_for_any(
    g: &mut Guest,
    deadline: Option<Instant>,
    mut count_ready: impl FnMut() -> Outcome<i32>,
) -> Outcome<i32> {
    loop {
        let mut count = 0;
        let woke = g.wait(Event::Descriptors, deadline, || {
            count = count_ready()?;
            Ok(count == 0)
        })?;
        require(woke != Woke::Signalled, Errno::INTR)?;
        if count > 0 || woke == Woke::TimedOut {
            return Ok(count);
        }
    }
}

fn poll(g: &mut Guest, list: u64, count: u64, deadline: Option<Instant>) -> Outcome<i32> {
    require(count <= MAX_WATCHED, Errno::INVAL)?;
    let (process, list) = (g.process, g.at(list));
    wait_for_any(g, deadline, || {
        (0..count).try_fold(0, |ready, index| {
            let (number, wanted): (i32, u16) = (list.get(8 * index)?, list.get(8 * index + 4)?);
            let events = if number < 0 { 0 } else { readiness(process, number, wanted.into()) };
            list.set(8 * index + 6, events as u16)?;
            Ok(ready + i32::from(events != 0))
        })
    })
}

fn select(g: &mut Guest, count: i32, sets: [u64; 3], deadline: Option<Instant>) -> Outcome<i32> {
    require((0..=1024).contains(&count), Errno::INVAL)?;
    let (process, size) = (g.process, (count as u64).div_ceil(8));
    let kinds = [ready::IN | ready::HUNG_UP | ready::ERROR, ready::OUT | ready::ERROR, 0];
    let mut watched = Vec::new();
    for (address, events) in sets.into_iter().zip(kinds).filter(|(address, _)| *address != 0) {
        watched.push((address, events, g.bytes(address, size)?, vec![0u8; size as usize]));
    }
    let total = wait_for_any(g, deadline, || {
        let mut total = 0;
        for (_, events, asked, answer) in &mut watched {
            for number in (0..count as usize).filter(|number| asked[number / 8] >> (number % 8) & 1 != 0) {
                let found = readiness(process, number as i32, *events);
                require(found != ready::INVALID, Errno::BADF)?;
                answer[number / 8] |= u8::from(found & *events != 0) << (number % 8);
                total += i32::from(found & *events != 0);
            }
        }
        Ok(total)
    })?;
    watched.iter().try_for_each(|(address, _, _, answer)| g.memory.write_bytes(*address, answer))?;
    Ok(total)
}

fn epoll_ctl(g: &mut Guest, epoll: i32, operation: i32, number: i32, event: u64) -> Outcome {
    const ADD: i32 = 1;
    const DELETE: i32 = 2;
    const MODIFY: i32 = 3;
    let Object::Epoll(interests) = &g.description(epoll)?.object else { return fail(Errno::INVAL) };
    require(matches!(g.description(number)?.object, Object::Pipe(_) | Object::Counter(_)), Errno::PERM)?;
    {
        let mut interests = interests.0.lock();
        match (operation, interests.contains_key(&number)) {
            (ADD, false) | (MODIFY, true) => {
                let (events, data) = (g.at(event).get(0)?, g.at(event).get(8)?);
                interests.insert(number, Interest { events, data, is_disabled: false });
            }
            (DELETE, true) => _ = interests.remove(&number),
            (ADD, true) => return fail(Errno::EXIST),
            (DELETE | MODIFY, false) => return fail(Errno::NOENT),
            _ => return fail(Errno::INVAL),
        }
    }
    g.process.waiters.wake_all(Event::Descriptors);
    Ok(())
}

/// An interest in edges is told of levels, which are a superset.
fn epoll_wait(g: &mut Guest, epoll: i32, out: u64, most: i32, millis: i32) -> Outcome<i32> {
    const ONE_SHOT: u32 = 1 << 30;
    let Object::Epoll(interests) = &g.description(epoll)?.object else { return fail(Errno::INVAL) };
    require(most > 0, Errno::INVAL)?;
    let (process, out) = (g.process, g.at(out));
    wait_for_any(g, after(millis), || {
        let (mut interests, mut count) = (interests.0.lock(), 0);
        interests.retain(|&number, _| readiness(process, number, 0) != ready::INVALID);
        for (&number, interest) in interests.iter_mut().filter(|(_, interest)| !interest.is_disabled) {
            let events = readiness(process, number, interest.events);
            if events != 0 && count < most {
                out.set_all(16 * count as u64, &[events.into(), interest.data])?;
                interest.is_disabled = interest.events & ONE_SHOT != 0;
                count += 1;
            }
        }
        Ok(count)
    })
}
