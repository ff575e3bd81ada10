//! System calls by number: `svc`, and libc's `syscall`.

use std::time::Instant;

use rustix::io::Errno;

use super::clock::{self, Clock};
use crate::failure::{Outcome, Trap, fail, require};
use crate::guest::Guest;
use crate::imports::{LIBC, Rest, TABLES, Table, trace};
use crate::wait::{Event, Woke};

/// The numbers that Linux had given out when Android 14 was made.
const KNOWN: std::ops::Range<u64> = 0..451;

pub fn register(t: &mut Table) {
    t.add("syscall", |g: &mut Guest, number: u64, _: Rest| {
        let caller = g.regs().x(30);
        let result = perform(g, number, 1, caller)?;
        if (-4095..0).contains(&result) { fail(Errno::from_raw_os_error(-result as i32)) } else { Ok(result) }
    });
    t.add_bare_call(98, "futex", futex);
}

pub fn bare(g: &mut Guest) -> Outcome {
    // A handler that runs within the call must not show in the registers.
    let mut saved = g.regs().clone();
    let result = perform(g, u64::from(saved.x(8) as u32), 0, saved.pc)?;
    saved.set_x(0, result as u64);
    *g.regs() = saved;
    Ok(())
}

/// The result, or a negated errno.
fn perform(g: &mut Guest, number: u64, first_integer: usize, caller: u64) -> Outcome<i64> {
    let Some(call) = TABLES[LIBC].system_calls.get(&number) else { return unknown(g, number) };
    trace(g, call, first_integer, caller, |g| {
        let stub = if g.is_watched { g.host.stub(call.name) } else { None };
        let errno = match stub {
            Some(value) => {
                value.set_as_result(&mut g.regs());
                return Ok(());
            }
            None => match (call.body)(g, first_integer) {
                Err(Trap::Errno(errno)) => errno,
                Err(Trap::Fault(_)) => Errno::FAULT,
                outcome => return outcome,
            },
        };
        g.regs().set_x(0, -i64::from(errno.raw_os_error()) as u64);
        Ok(())
    })?;
    Ok(g.regs().x(0) as i64)
}

fn unknown(g: &mut Guest, number: u64) -> Outcome<i64> {
    let name = format!("syscall_{number}");
    match g.host.stub(&name) {
        Some(crate::Value::Integer(result)) => Ok(result as i64),
        _ if KNOWN.contains(&number) => {
            Err(g.thread.crash(format!("the system call {name} is not supplied")).into())
        }
        _ => Ok(-i64::from(Errno::NOSYS.raw_os_error())),
    }
}

fn futex(
    g: &mut Guest,
    word: u64,
    operation: u32,
    value: u32,
    time: u64,
    _other: u64,
    check: u32,
) -> Outcome<u64> {
    const WAIT: u32 = 0;
    const WAKE: u32 = 1;
    const REQUEUE: u32 = 3;
    const COMPARE_AND_REQUEUE: u32 = 4;
    const WAIT_BITSET: u32 = 9;
    const WAKE_BITSET: u32 = 10;
    const REALTIME: u32 = 256;
    require(word.is_multiple_of(4), Errno::INVAL)?;
    let wake = |most: usize| Ok(g.process.waiters.wake(Event::word(word), most) as u64);
    let deadline = match operation & 0x7f {
        WAIT | WAIT_BITSET if time == 0 => None,
        WAIT => Instant::now().checked_add(clock::read_duration(g, time)?),
        WAIT_BITSET if operation & REALTIME != 0 => clock::read_deadline(g, Clock::REALTIME, time)?,
        WAIT_BITSET => clock::read_deadline(g, Clock::MONOTONIC, time)?,
        WAKE => return wake(value.max(1) as usize),
        WAKE_BITSET if check == u32::MAX => return wake(value.max(1) as usize),
        COMPARE_AND_REQUEUE if g.memory.read::<u32>(word)? != check => return fail(Errno::AGAIN),
        // Every waiter allows for waking early, so those that would be moved or passed over are woken too.
        REQUEUE | COMPARE_AND_REQUEUE | WAKE_BITSET => return wake(usize::MAX),
        _ => return fail(Errno::NOSYS),
    };
    require(g.memory.read::<u32>(word)? == value, Errno::AGAIN)?;
    match g.wait_on_word(word, value, deadline)? {
        Woke::Woken => Ok(0),
        Woke::TimedOut => fail(Errno::TIMEDOUT),
        Woke::Signalled => fail(Errno::INTR),
    }
}
