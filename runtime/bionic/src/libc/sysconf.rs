//! `sysconf` and `pathconf`, by bionic's numbers.

use dalvik_arm64::PAGE_SIZE;
use rustix::io::Errno;

use super::pthread::LEAST_STACK;
use crate::failure::{Outcome, fail};
use crate::guest::Guest;
use crate::imports::Table;
use crate::kernel::{identity, paths};

const POSIX_VERSION: u64 = 200_809;

pub fn register(t: &mut Table) {
    t.add("sysconf", sysconf);
    t.add_pure("getpagesize", || PAGE_SIZE);
    t.add_pure("get_nprocs get_nprocs_conf", identity::processors);
    t.add("get_phys_pages", |g: &mut Guest| Ok(identity::memory(g).0 / PAGE_SIZE));
    t.add("get_avphys_pages", |g: &mut Guest| Ok(identity::memory(g).1 / PAGE_SIZE));
    t.add("getdtablesize", |g: &mut Guest| Ok(g.process.kernel.descriptors.limit as u64));
    t.add("pathconf fpathconf", |_: &mut Guest, _: u64, name: i32| match name {
        4 => Ok(255),             // NAME_MAX
        5 => Ok(paths::MAX_PATH), // PATH_MAX
        6 => Ok(4096),            // PIPE_BUF
        _ => fail(Errno::INVAL),
    });
}

fn sysconf(g: &mut Guest, name: i32) -> Outcome<u64> {
    Ok(match name {
        0x00 => 2 << 20,                                          // ARG_MAX
        0x05 | 0x4d => g.process.config.max_threads as u64,       // CHILD_MAX, THREAD_THREADS_MAX
        0x06 => 100,                                              // CLK_TCK
        0x09 => 2048,                                             // LINE_MAX
        0x0a => 65_536,                                           // NGROUPS_MAX
        0x0b | 0x1b => g.process.kernel.descriptors.limit as u64, // OPEN_MAX, STREAM_MAX
        0x19 | 0x4f | 0x55 | 0x64 => POSIX_VERSION, // VERSION, THREADS, …_FUNCTIONS, MONOTONIC_CLOCK
        0x26 => 1024,                               // IOV_MAX
        0x27 | 0x28 => PAGE_SIZE,                   // PAGESIZE, PAGE_SIZE
        0x36 => 0x3fff_ffff,                        // SEM_VALUE_MAX
        0x3b | 0x42 | 0x43 | 0x46 | 0x6c..=0x6e => POSIX_VERSION, // mapped files, signals, semaphores, timers, clocks
        0x47 | 0x48 => 1024,                                      // GETGR_R_SIZE_MAX, GETPW_R_SIZE_MAX
        0x49 => 256,                                              // LOGIN_NAME_MAX
        0x4a => 4,                                                // THREAD_DESTRUCTOR_ITERATIONS
        0x4b => 128,                                              // THREAD_KEYS_MAX
        0x4c => LEAST_STACK,                                      // THREAD_STACK_MIN
        0x60 | 0x61 => identity::processors(),                    // NPROCESSORS_CONF, NPROCESSORS_ONLN
        0x62 => identity::memory(g).0 / PAGE_SIZE,                // PHYS_PAGES
        0x63 => identity::memory(g).1 / PAGE_SIZE,                // AVPHYS_PAGES
        0x6f => 255,                                              // HOST_NAME_MAX
        0x79 => 8,                                                // SYMLOOP_MAX
        0x91 | 0x94 => 64,                                        // the lines of the first caches
        0x8f..=0x9d => 0,                                         // the rest about caches, which is not known
        _ => return fail(Errno::INVAL),
    })
}
