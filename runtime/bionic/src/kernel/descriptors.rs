//! The guest's descriptors, whose numbers have nothing to do with the host's.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use parking_lot::Mutex;
use rustix::io::Errno;

use super::description::{Description, Object, flag};
use crate::StandardStream;
use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::imports::Table;
use crate::wait::Event;

#[derive(Clone)]
struct Slot {
    description: Arc<Description>,
    closes_on_exec: bool,
}

pub struct Descriptors {
    slots: Mutex<Vec<Option<Slot>>>,
    pub limit: usize,
}

impl Descriptors {
    pub fn new(limit: usize) -> Descriptors {
        let standard = [
            (flag::READ_ONLY, Object::Input),
            (flag::WRITE_ONLY, Object::Output(StandardStream::Output)),
            (flag::WRITE_ONLY, Object::Output(StandardStream::Error)),
        ];
        let slot = |(flags, object)| {
            Some(Slot { description: Description::new("/dev/null", flags, object), closes_on_exec: false })
        };
        Descriptors { slots: Mutex::new(standard.map(slot).into()), limit }
    }

    /// Gives a description the lowest free number from `least` on.
    pub fn add(&self, description: Arc<Description>, least: usize, closes_on_exec: bool) -> Outcome<i32> {
        let mut slots = self.slots.lock();
        let free = (least..self.limit).find(|&number| slots.get(number).is_none_or(Option::is_none));
        let number = free.ok_or(Errno::MFILE)?;
        *slot_at(&mut slots, number) = Some(Slot { description, closes_on_exec });
        Ok(number as i32)
    }

    pub fn get(&self, number: i32) -> Outcome<Arc<Description>> {
        self.with(number, |slot| Arc::clone(&slot.description))
    }

    pub fn numbers(&self) -> Vec<usize> {
        self.slots
            .lock()
            .iter()
            .enumerate()
            .filter(|(_, slot)| slot.is_some())
            .map(|(number, _)| number)
            .collect()
    }

    fn with<T>(&self, number: i32, work: impl FnOnce(&mut Slot) -> T) -> Outcome<T> {
        Ok(work(self.slots.lock().get_mut(number as usize).and_then(Option::as_mut).ok_or(Errno::BADF)?))
    }
}

fn slot_at(slots: &mut Vec<Option<Slot>>, number: usize) -> &mut Option<Slot> {
    slots.resize(slots.len().max(number + 1), None);
    &mut slots[number]
}

impl Guest<'_> {
    pub fn description(&self, number: i32) -> Outcome<Arc<Description>> {
        self.process.kernel.descriptors.get(number)
    }

    pub fn add_descriptor(&self, description: Arc<Description>) -> Outcome<i32> {
        let closes_on_exec = description.has(flag::CLOSE_ON_EXEC);
        self.process.kernel.descriptors.add(description, 0, closes_on_exec)
    }
}

pub fn register(t: &mut Table) {
    t.add_call(57, "close android_fdsan_close_with_tag", close);
    t.add_call(23, "dup", |g: &mut Guest, old: i32| {
        g.process.kernel.descriptors.add(g.description(old)?, 0, false)
    });
    t.add(
        "dup2",
        |g: &mut Guest, old: i32, new: i32| {
            if old == new { g.description(old).map(|_| new) } else { dup3(g, old, new, 0) }
        },
    );
    t.add_call(24, "dup3", dup3);
    t.add_call(25, "fcntl", fcntl);
    t.add_call(29, "ioctl", ioctl);
    // No other process shares the guest's locks, and a process's own never conflict.
    t.add_call(32, "flock lockf lockf64", |g: &mut Guest, number: i32| g.description(number).map(drop));
    t.add("isatty", |g: &mut Guest, number: i32| {
        g.set_errno(if g.description(number).is_ok() { Errno::NOTTY } else { Errno::BADF })
    });
    t.add("tcgetattr tcsetattr", |g: &mut Guest, number: i32| {
        g.description(number).and(fail::<()>(Errno::NOTTY))
    });
}

pub fn close(g: &mut Guest, number: i32) -> Outcome {
    let slot = g.process.kernel.descriptors.slots.lock().get_mut(number as usize).and_then(Option::take);
    drop(slot.ok_or(Errno::BADF)?);
    g.process.waiters.wake_all(Event::Descriptors);
    Ok(())
}

pub fn dup3(g: &mut Guest, old: i32, new: i32, flags: u32) -> Outcome<i32> {
    let (descriptors, description) = (&g.process.kernel.descriptors, g.description(old)?);
    require(old != new, Errno::INVAL)?;
    require((new as usize) < descriptors.limit, Errno::BADF)?;
    let slot = Slot { description, closes_on_exec: flags & flag::CLOSE_ON_EXEC != 0 };
    *slot_at(&mut descriptors.slots.lock(), new as usize) = Some(slot);
    g.process.waiters.wake_all(Event::Descriptors);
    Ok(new)
}

fn fcntl(g: &mut Guest, number: i32, command: i32, argument: u64) -> Outcome<i32> {
    const DUPLICATE: i32 = 0;
    const GET_DESCRIPTOR_FLAGS: i32 = 1;
    const SET_DESCRIPTOR_FLAGS: i32 = 2;
    const GET_FLAGS: i32 = 3;
    const SET_FLAGS: i32 = 4;
    const GET_LOCK: i32 = 5;
    const SET_LOCK: i32 = 6;
    const WAIT_FOR_LOCK: i32 = 7;
    const DUPLICATE_CLOSING_ON_EXEC: i32 = 1030;
    const UNLOCKED: u16 = 2;
    const OF_OPENING: u32 = flag::CREATE | flag::EXCLUSIVE | flag::TRUNCATE | flag::CLOSE_ON_EXEC;
    let (descriptors, description) = (&g.process.kernel.descriptors, g.description(number)?);
    match command {
        DUPLICATE | DUPLICATE_CLOSING_ON_EXEC => {
            descriptors.add(description, argument as u32 as usize, command != DUPLICATE)
        }
        GET_DESCRIPTOR_FLAGS => descriptors.with(number, |slot| slot.closes_on_exec.into()),
        SET_DESCRIPTOR_FLAGS => {
            descriptors.with(number, |slot| slot.closes_on_exec = argument & 1 != 0).map(|()| 0)
        }
        GET_FLAGS => Ok((description.flags.load(Ordering::Relaxed) & !OF_OPENING) as i32),
        SET_FLAGS => set_flags(&description, flag::APPEND | flag::NONBLOCKING, argument as u32).map(|()| 0),
        GET_LOCK => Ok(g.memory.write(argument, UNLOCKED).map(|()| 0)?),
        SET_LOCK | WAIT_FOR_LOCK => Ok(0),
        _ => fail(Errno::INVAL),
    }
}

fn set_flags(description: &Description, which: u32, values: u32) -> Outcome {
    let flags = description.flags.load(Ordering::Relaxed) & !which | values & which;
    if let Object::Host(file) = &description.object {
        let append = rustix::fs::OFlags::from_bits_retain(flags & flag::APPEND);
        rustix::fs::fcntl_setfl(file, append | rustix::fs::OFlags::NONBLOCK)?;
    }
    description.flags.store(flags, Ordering::Relaxed);
    Ok(())
}

fn ioctl(g: &mut Guest, number: i32, request: u32, argument: u64) -> Outcome {
    const BYTES_READY: u32 = 0x541b;
    const SET_NONBLOCKING: u32 = 0x5421;
    const KEEP_ON_EXEC: u32 = 0x5450;
    const CLOSE_ON_EXEC: u32 = 0x5451;
    let description = g.description(number)?;
    match (request, &description.object) {
        (BYTES_READY, Object::Pipe(ends)) => Ok(g.memory.write(argument, ends.bytes_ready() as u32)?),
        (BYTES_READY, Object::Host(file)) => {
            Ok(g.memory.write(argument, rustix::io::ioctl_fionread(file)? as u32)?)
        }
        (SET_NONBLOCKING, _) => {
            let values = if g.memory.read::<u32>(argument)? != 0 { flag::NONBLOCKING } else { 0 };
            set_flags(&description, flag::NONBLOCKING, values)
        }
        (KEEP_ON_EXEC | CLOSE_ON_EXEC, _) => {
            g.process.kernel.descriptors.with(number, |slot| slot.closes_on_exec = request == CLOSE_ON_EXEC)
        }
        _ => fail(Errno::NOTTY),
    }
}
