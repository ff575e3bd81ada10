//! Clocks and sleeping.

use std::time::{Duration, Instant};

use rustix::io::Errno;
use rustix::time::{ClockId, clock_gettime};

use crate::failure::{Outcome, attempt, fail, require};
use crate::guest::Guest;
use crate::imports::Table;
use crate::wait::Woke;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Clock(pub i32);

impl Clock {
    pub const REALTIME: Clock = Clock(0);
    pub const MONOTONIC: Clock = Clock(1);
    pub const PROCESS: Clock = Clock(2);
    pub const THREAD: Clock = Clock(3);
    pub const BOOT: Clock = Clock(7);

    pub fn now(self) -> Outcome<Duration> {
        let time = clock_gettime(match self.0 {
            0 | 5 | 8 => ClockId::Realtime,
            1 | 4 | 6 => ClockId::Monotonic,
            2 => ClockId::ProcessCPUTime,
            3 => ClockId::ThreadCPUTime,
            7 | 9 => ClockId::Boottime,
            _ => return fail(Errno::INVAL),
        });
        Ok(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

/// Clock ticks, of which there are 100 in a second.
pub fn ticks(time: Duration) -> u64 {
    time.as_millis() as u64 / 10
}

pub fn register(t: &mut Table) {
    t.add_call(113, "clock_gettime", |g: &mut Guest, clock: i32, time: u64| {
        write_duration(g, time, Clock(clock).now()?)
    });
    t.add_call(114, "clock_getres", |g: &mut Guest, clock: i32, resolution: u64| {
        Clock(clock).now()?;
        g.put_optional(resolution, 1u128 << 64)
    });
    t.add_call(169, "gettimeofday", |g: &mut Guest, time: u64, zone: u64| {
        g.put_optional(time, timeval(Clock::REALTIME.now()?))?;
        g.put_optional(zone, 0u64)
    });
    t.add("time", |g: &mut Guest, copy: u64| {
        let seconds = Clock::REALTIME.now()?.as_secs() as i64;
        g.put_optional(copy, seconds).map(|()| seconds)
    });
    t.add("timespec_get", |g: &mut Guest, time: u64, base: i32| {
        match attempt(Clock(base.wrapping_sub(1)).now())? {
            Ok(now) => write_duration(g, time, now).map(|()| base),
            Err(_) => Ok(0),
        }
    });
    t.add("clock", |_: &mut Guest| Ok(Clock::PROCESS.now()?.as_micros() as i64));
    t.add_call(153, "times", |g: &mut Guest, times: u64| {
        if times != 0 {
            g.at(times).set_all(0, &[ticks(Clock::PROCESS.now()?), 0, 0, 0])?;
        }
        Ok(ticks(Clock::BOOT.now()?))
    });
    t.add_call(165, "getrusage", getrusage);

    t.add_call(101, "nanosleep", |g: &mut Guest, time: u64, left: u64| clock_nanosleep(g, 1, 0, time, left));
    t.add_with_status("clock_nanosleep", clock_nanosleep);
    t.add_bare_call(115, "clock_nanosleep", clock_nanosleep);
    t.add("usleep", |g: &mut Guest, micros: u32| {
        require(sleep(g, Duration::from_micros(micros.into()))?.is_none(), Errno::INTR)
    });
    t.add("sleep", |g: &mut Guest, seconds: u32| {
        Ok(sleep(g, Duration::from_secs(seconds.into()))?.map_or(0, |left| left.as_secs() as u32))
    });
    t.add_call(124, "sched_yield", |g: &mut Guest| {
        std::thread::yield_now();
        g.check_stop()
    });
}

/// A `struct timespec` that is not negative.
pub fn read_duration(g: &Guest, address: u64) -> Outcome<Duration> {
    let (seconds, nanos): (i64, u64) = (g.at(address).get(0)?, g.at(address).get(8)?);
    require(seconds >= 0 && nanos < 1_000_000_000, Errno::INVAL)?;
    Ok(Duration::new(seconds as u64, nanos as u32))
}

/// When `clock` will show the `struct timespec` at an address, if ever.
pub fn read_deadline(g: &Guest, clock: Clock, address: u64) -> Outcome<Option<Instant>> {
    if g.memory.read::<i64>(address)? < 0 {
        return Ok(Some(Instant::now()));
    }
    let wait = read_duration(g, address)?.saturating_sub(clock.now()?);
    Ok(Instant::now().checked_add(wait))
}

fn write_duration(g: &Guest, address: u64, time: Duration) -> Outcome {
    Ok(g.at(address).set_all(0, &[time.as_secs(), time.subsec_nanos().into()])?)
}

pub fn read_timeval(g: &Guest, address: u64) -> Outcome<Duration> {
    let (seconds, micros): (i64, i64) = (g.at(address).get(0)?, g.at(address).get(8)?);
    require(seconds >= 0 && micros >= 0, Errno::INVAL)?;
    Ok(Duration::from_secs(seconds as u64) + Duration::from_micros(micros as u64))
}

pub fn timeval(time: Duration) -> u128 {
    u128::from(time.as_secs()) | u128::from(time.subsec_micros()) << 64
}

fn getrusage(g: &mut Guest, who: i32, usage: u64) -> Outcome {
    let time = match who {
        -1 => Duration::ZERO,
        0 => Clock::PROCESS.now()?,
        1 => Clock::THREAD.now()?,
        _ => return fail(Errno::INVAL),
    };
    g.memory.fill(usage, 0, 144)?;
    g.at(usage).set(0, timeval(time))?;
    Ok(g.at(usage).set(32, g.process.space.used() >> 10)?)
}

/// Returns the time that was left, if a signal came.
fn sleep(g: &mut Guest, time: Duration) -> Outcome<Option<Duration>> {
    let start = Instant::now();
    let woke = g.sleep_until(start.checked_add(time))?;
    Ok((woke == Woke::Signalled).then(|| time.saturating_sub(start.elapsed())))
}

fn clock_nanosleep(g: &mut Guest, clock: i32, flags: u32, time: u64, remainder: u64) -> Outcome {
    const ABSOLUTE: u32 = 1;
    let (now, time, is_absolute) = (Clock(clock).now()?, read_duration(g, time)?, flags & ABSOLUTE != 0);
    let Some(left) = sleep(g, if is_absolute { time.saturating_sub(now) } else { time })? else {
        return Ok(());
    };
    if remainder != 0 && !is_absolute {
        write_duration(g, remainder, left)?;
    }
    fail(Errno::INTR)
}
