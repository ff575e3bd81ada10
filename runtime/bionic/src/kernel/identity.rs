//! What the guest learns of its process and its machine. It never learns the host's name, user or kernel.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicI32, Ordering};

use dalvik_arm64::{HWCAP, HWCAP2, PAGE_SIZE};
use rustix::io::Errno;

use super::clock::Clock;
use crate::failure::{Outcome, fail, require};
use crate::guest::Guest;
use crate::imports::{Table, WrittenBytes, WrittenText};
use crate::libc::pthread;
use crate::linker::system;
use crate::space::page_range;

/// The zygote's id.
pub const PARENT: i32 = 812;
pub const RELEASE: &str = "5.15.137-android14-11";
pub const VERSION: &str = "#1 SMP PREEMPT Mon Jan 8 12:00:00 UTC 2024";
const HOST_NAME: &str = "localhost";

/// What the guest may set and read back, with no other effect.
#[derive(Default)]
pub struct Settings {
    is_dumpable: AtomicI32,
    has_no_new_privileges: AtomicI32,
    niceness: AtomicI32,
}

pub fn processors() -> u64 {
    static COUNT: LazyLock<u64> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, |count| count.get().min(8) as u64));
    *COUNT
}

/// The total and the free bytes of the device.
pub fn memory(g: &Guest) -> (u64, u64) {
    (g.process.space.limit, g.process.space.limit.saturating_sub(g.process.space.used()))
}

pub fn fill_randomly(buffer: &mut [u8]) -> Outcome {
    getrandom::fill(buffer).map_err(|_| Errno::IO.into())
}

pub fn getrandom(g: &mut Guest, WrittenBytes(out): WrittenBytes, length: u64) -> Outcome<u64> {
    let mut buffer = [0; 1024];
    for done in (0..length).step_by(buffer.len()) {
        let piece = &mut buffer[..(length - done).min(1024) as usize];
        fill_randomly(piece)?;
        g.memory.write_bytes(out + done, piece)?;
        g.check_stop()?;
    }
    Ok(length)
}

pub fn auxiliary_vector(g: &Guest) -> Outcome<Vec<(u64, u64)>> {
    let user = g.process.config.user_id.into();
    let strings = [(15, g.constant("aarch64")?), (31, g.constant("/system/bin/app_process64")?)];
    let ids = [(11, user), (12, user), (13, user), (14, user), (23, 0)];
    let machine = [(6, PAGE_SIZE), (16, HWCAP), (26, HWCAP2), (17, 100), (51, 4720)];
    let addresses = [(7, system::ADDRESSES.start), (25, system::variable("__at_random"))];
    Ok([&strings[..], &ids, &machine, &addresses].concat())
}

pub fn register(t: &mut Table) {
    t.add_call(172, "getpid", |g: &mut Guest| Ok(g.process.config.process_id));
    t.add_call(178, "gettid", |g: &mut Guest| Ok(g.thread.shared.id));
    t.add_call(173, "getppid getpgrp getpgid getsid", |_: &mut Guest| Ok(PARENT));
    for (number, name) in (174..).zip(["getuid", "geteuid", "getgid", "getegid"]) {
        t.add_call(number, name, |g: &mut Guest| Ok(g.process.config.user_id));
    }
    t.add_call(158, "getgroups", |_: &mut Guest| Ok(0));
    t.add_call(160, "uname", uname);
    t.add("gethostname", |g: &mut Guest, WrittenText(out): WrittenText, room: u64| {
        require(room > HOST_NAME.len() as u64, Errno::NAMETOOLONG)?;
        g.put_string(out, HOST_NAME.as_bytes()).map(drop)
    });
    t.add_call(179, "sysinfo", sysinfo);
    t.add_variable("__at_random", 16);
    t.add("getauxval", |g: &mut Guest, key: u64| {
        match auxiliary_vector(g)?.iter().find(|pair| pair.0 == key) {
            Some(pair) => Ok(pair.1),
            None => g.set_errno(Errno::NOENT).map(|()| 0),
        }
    });
    t.add_call(278, "getrandom", getrandom);
    t.add("getentropy", |g: &mut Guest, out: u64, length: u64| {
        require(length <= 256, Errno::IO)?;
        getrandom(g, WrittenBytes(out), length).map(drop)
    });
    t.add_call(167, "prctl", prctl);
    t.add_call(163, "getrlimit getrlimit64", getrlimit);
    t.add_call(164, "setrlimit setrlimit64", setrlimit);
    t.add_call(261, "prlimit prlimit64", |g: &mut Guest, _: i32, resource: u32, new: u64, old: u64| {
        if new != 0 {
            setrlimit(g, resource, new)?;
        }
        if old != 0 { getrlimit(g, resource, old) } else { Ok(()) }
    });
    register_scheduling(t);
}

fn register_scheduling(t: &mut Table) {
    let affinity = |g: &mut Guest, _: i32, size: u64, out: u64| {
        require(size >= 8, Errno::INVAL)?;
        g.memory.fill(out, 0, size)?;
        Ok(g.memory.write(out, (1u64 << processors()) - 1)?)
    };
    t.add("sched_getaffinity", affinity);
    t.add_bare_call(123, "sched_getaffinity", move |g: &mut Guest, id: i32, size: u64, out: u64| {
        affinity(g, id, size.min(8), out).map(|()| 8)
    });
    t.add_call(122, "sched_setaffinity", |g: &mut Guest, _: i32, _: u64, set: u64| {
        require(g.memory.read::<u8>(set)? != 0, Errno::INVAL)
    });
    t.add("__sched_cpucount", |g: &mut Guest, size: u64, set: u64| {
        Ok(g.bytes(set, size.min(1 << 16))?.iter().map(|byte| byte.count_ones()).sum::<u32>())
    });
    t.add("sched_getcpu", |g: &mut Guest| Ok(g.thread.shared.id as u64 % processors()));
    t.add_call(168, "getcpu", |g: &mut Guest, processor: u64, node: u64| {
        g.put_optional(processor, (g.thread.shared.id as u64 % processors()) as u32)?;
        g.put_optional(node, 0u32)
    });
    // Only the ordinary policy, 0, is open to an app, and its only priority is 0.
    t.add_call(120, "sched_getscheduler", |_: &mut Guest| Ok(0));
    t.add_call(119, "sched_setscheduler", |_: &mut Guest, _: i32, policy: i32| {
        require(policy == 0, Errno::PERM)
    });
    t.add_call(121, "sched_getparam", |g: &mut Guest, _: i32, out: u64| Ok(g.memory.write(out, 0u32)?));
    t.add_pure("sched_get_priority_min", |policy: i32| i32::from(matches!(policy, 1 | 2)));
    t.add_pure("sched_get_priority_max", |policy: i32| if matches!(policy, 1 | 2) { 99 } else { 0 });
    let niceness = |g: &Guest| g.process.kernel.settings.niceness.load(Ordering::Relaxed);
    let set_niceness = |g: &Guest, value: i32| {
        g.process.kernel.settings.niceness.store(value.clamp(-20, 19), Ordering::Relaxed);
    };
    t.add("getpriority", move |g: &mut Guest| Ok(niceness(g)));
    t.add_bare_call(141, "getpriority", move |g: &mut Guest| Ok(20 - niceness(g)));
    t.add_call(140, "setpriority", move |g: &mut Guest, _: i32, _: i32, value: i32| {
        set_niceness(g, value);
        Ok(())
    });
    t.add("nice", move |g: &mut Guest, step: i32| {
        set_niceness(g, niceness(g).saturating_add(step));
        Ok(niceness(g))
    });
}

fn uname(g: &mut Guest, out: u64) -> Outcome {
    const FIELD: u64 = 65;
    g.memory.fill(out, 0, 6 * FIELD)?;
    for (index, text) in (0..).zip(["Linux", HOST_NAME, RELEASE, VERSION, "aarch64", "localdomain"]) {
        g.put_string(out + index * FIELD, text.as_bytes())?;
    }
    Ok(())
}

fn sysinfo(g: &mut Guest, out: u64) -> Outcome {
    let (total, free) = memory(g);
    let threads = g.process.threads.list().len() as u64;
    Ok(g.at(out)
        .set_all(0, &[Clock::BOOT.now()?.as_secs(), 0, 0, 0, total, free, 0, 0, 0, 0, threads, 0, 0, 1])?)
}

fn limit(g: &Guest, resource: u32) -> Outcome<u64> {
    const STACK: u32 = 3;
    const CORE: u32 = 4;
    const OPEN_FILES: u32 = 7;
    match resource {
        STACK => Ok(8 << 20),
        CORE => Ok(0),
        OPEN_FILES => Ok(g.process.kernel.descriptors.limit as u64),
        0..16 => Ok(u64::MAX),
        _ => fail(Errno::INVAL),
    }
}

fn getrlimit(g: &mut Guest, resource: u32, out: u64) -> Outcome {
    Ok(g.at(out).set_all(0, &[limit(g, resource)?; 2])?)
}

/// No limit can be changed.
fn setrlimit(g: &mut Guest, resource: u32, new: u64) -> Outcome {
    require(g.memory.read::<u64>(new)? == limit(g, resource)?, Errno::PERM)
}

fn prctl(g: &mut Guest, option: i32, first: u64, second: u64, third: u64, fourth: u64) -> Outcome<i32> {
    const GET_DUMPABLE: i32 = 3;
    const SET_DUMPABLE: i32 = 4;
    const SET_NAME: i32 = 15;
    const GET_NAME: i32 = 16;
    const GET_SECCOMP: i32 = 21;
    const SET_NO_NEW_PRIVILEGES: i32 = 38;
    const GET_NO_NEW_PRIVILEGES: i32 = 39;
    const NAME_MAPPING: i32 = 0x5356_4d41;
    let (settings, name) = (&g.process.kernel.settings, &g.thread.shared.name);
    match option {
        GET_DUMPABLE => return Ok(settings.is_dumpable.load(Ordering::Relaxed)),
        GET_NO_NEW_PRIVILEGES => return Ok(settings.has_no_new_privileges.load(Ordering::Relaxed)),
        GET_SECCOMP => return Ok(2),
        SET_DUMPABLE => settings.is_dumpable.store((first != 0).into(), Ordering::Relaxed),
        SET_NO_NEW_PRIVILEGES => settings.has_no_new_privileges.store(1, Ordering::Relaxed),
        SET_NAME => {
            *name.lock() = g.bytes(first, g.memory.string_length(first, pthread::MAX_NAME as u64)?)?;
        }
        GET_NAME => _ = g.put_string(first, &name.lock())?,
        NAME_MAPPING if fourth != 0 && g.memory.string_length(fourth, 80)? < 80 => {
            let name = format!("[anon:{}]", g.text(fourth)?);
            for part in g.process.space.anonymous_parts(&page_range(second, third)?) {
                g.process.space.name(part, &name, None);
            }
        }
        _ => return fail(Errno::INVAL),
    }
    Ok(0)
}
