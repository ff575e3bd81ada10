//! The attributes of threads, mutexes and the rest, in bionic's layouts.

use rustix::io::Errno;

use super::waiting::MONOTONIC;
use crate::failure::{Outcome, require};
use crate::guest::Guest;
use crate::imports::Table;
use crate::thread::DEFAULT_STACK;

/// Offsets in a `pthread_attr_t`. Its first word is flags.
pub const STACK_BASE: u64 = 8;
pub const STACK_SIZE: u64 = 16;
const GUARD_SIZE: u64 = 24;
const POLICY: u64 = 32;
const PRIORITY: u64 = 36;

pub const DETACHED: u32 = 1;
pub const LEAST_STACK: u64 = 16 << 10;

pub fn register(t: &mut Table) {
    t.add_with_status("pthread_attr_init", |g: &mut Guest, it: u64| write(g, it, 0, 0, DEFAULT_STACK));
    t.add_with_status("pthread_attr_destroy", |g: &mut Guest, it: u64| Ok(g.memory.fill(it, 0x42, 56)?));
    t.add_with_status("pthread_getattr_np", |g: &mut Guest, handle: u64, it: u64| {
        let thread = g.process.threads.get(handle).ok_or(Errno::SRCH)?;
        write(
            g,
            it,
            thread.lifetime.is_detached().into(),
            thread.stack.start,
            thread.stack.end - thread.stack.start,
        )
    });
    t.add_with_status("pthread_attr_setstacksize", set_stack_size);
    t.add_with_status("pthread_attr_setstack", |g: &mut Guest, it: u64, base: u64, size: u64| {
        set_stack_size(g, it, size)?;
        Ok(g.at(it).set(STACK_BASE, base)?)
    });
    t.add_with_status("pthread_attr_getstack", |g: &mut Guest, it: u64, base: u64, size: u64| {
        g.memory.copy(base, g.at(it).field(STACK_BASE), 8)?;
        Ok(g.memory.copy(size, g.at(it).field(STACK_SIZE), 8)?)
    });
    t.add_with_status("pthread_attr_setguardsize", |g: &mut Guest, it: u64, size: u64| {
        Ok(g.at(it).set(GUARD_SIZE, size)?)
    });
    t.add_with_status("pthread_attr_setschedpolicy", |g: &mut Guest, it: u64, policy: i32| {
        Ok(g.at(it).set(POLICY, policy)?)
    });
    t.add_with_status("pthread_attr_setschedparam", |g: &mut Guest, it: u64, from: u64| {
        Ok(g.memory.copy(g.at(it).field(PRIORITY), from, 4)?)
    });
    for (name, offset, size) in [
        ("pthread_attr_getstacksize", STACK_SIZE, 8),
        ("pthread_attr_getguardsize", GUARD_SIZE, 8),
        ("pthread_attr_getschedpolicy", POLICY, 4),
        ("pthread_attr_getschedparam", PRIORITY, 4),
    ] {
        t.add_with_status(name, move |g: &mut Guest, it: u64, out: u64| {
            Ok(g.memory.copy(out, g.at(it).field(offset), size)?)
        });
    }
    t.add_with_status("pthread_attr_setscope", |_: &mut Guest, _: u64, scope: i32| {
        require(scope == 0, Errno::OPNOTSUPP)
    });
    t.add_with_status("pthread_attr_getscope", |g: &mut Guest, _: u64, out: u64| {
        Ok(g.memory.write(out, 0u32)?)
    });

    let small_ones = "pthread_mutexattr_init pthread_condattr_init pthread_rwlockattr_init pthread_barrierattr_init \
        pthread_mutexattr_destroy pthread_condattr_destroy pthread_rwlockattr_destroy pthread_barrierattr_destroy";
    t.add_with_status(small_ones, |g: &mut Guest, it: u64| Ok(g.memory.write(it, 0u32)?));
    // Each is some bits of the first word: the lowest of them, and the greatest value.
    for (getter, setter, lowest, most) in [
        ("pthread_attr_getdetachstate", "pthread_attr_setdetachstate", DETACHED, 1u32),
        ("pthread_attr_getinheritsched", "pthread_attr_setinheritsched", 4, 1),
        ("pthread_mutexattr_gettype", "pthread_mutexattr_settype", 1, 2),
        ("pthread_mutexattr_getpshared", "pthread_mutexattr_setpshared", 0x10, 1),
        ("pthread_mutexattr_getprotocol", "pthread_mutexattr_setprotocol", 0x20, 1),
        ("pthread_condattr_getclock", "pthread_condattr_setclock", MONOTONIC, 1),
        ("pthread_condattr_getpshared", "pthread_condattr_setpshared", 1, 1),
        ("pthread_rwlockattr_getpshared", "pthread_rwlockattr_setpshared", 1, 1),
        ("pthread_rwlockattr_getkind_np", "pthread_rwlockattr_setkind_np", 2, 1),
        ("pthread_barrierattr_getpshared", "pthread_barrierattr_setpshared", 1, 1),
    ] {
        let mask = ((most + 1).next_power_of_two() - 1) * lowest;
        t.add_with_status(getter, move |g: &mut Guest, it: u64, out: u64| {
            Ok(g.memory.write(out, (g.memory.read::<u32>(it)? & mask) / lowest)?)
        });
        t.add_with_status(setter, move |g: &mut Guest, it: u64, value: u32| {
            require(value <= most, Errno::INVAL)?;
            Ok(g.memory.write(it, g.memory.read::<u32>(it)? & !mask | (value * lowest))?)
        });
    }
}

fn write(g: &Guest, attributes: u64, flags: u64, stack_base: u64, stack_size: u64) -> Outcome {
    Ok(g.at(attributes).set_all(0, &[flags, stack_base, stack_size, 4096, 0])?)
}

fn set_stack_size(g: &mut Guest, attributes: u64, size: u64) -> Outcome {
    require(size >= LEAST_STACK, Errno::INVAL)?;
    Ok(g.at(attributes).set(STACK_SIZE, size)?)
}
