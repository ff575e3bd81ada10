//! How much a sandboxed program may hold outside its heap. `docs/guide/sandbox.md` states each figure.

use std::os::fd::{AsRawFd, BorrowedFd};

use dalvik_core::{Runtime, Scope, Throws};
use dalvik_known::{self as known, KnownMethod};
use rustix::io::Errno;
use rustix::process::{Resource, getrlimit};

use crate::Settings;

pub const THREADS: usize = 2048;
pub const METADATA_BYTES: usize = 1 << 30;
pub const DESCRIPTORS: usize = 4096;
/// An eighth of what Linux allows a process by default.
const MAPPINGS: usize = 8192;
const STACK_BYTES: usize = 64 << 20;

/// What a descriptor is for, as the eighths of the process's limit that it may reach into.
#[derive(Clone, Copy)]
pub enum Purpose {
    Program = 6,
    /// A program that has all its descriptors must still be able to wait on them.
    Alarm = 7,
}

/// Keeps the last of the process's descriptors for the host, however many VMs there are. The kernel hands out the
/// lowest free number, so a new descriptor's tells how many are taken.
pub fn check_share(cx: &Scope<'_>, new: BorrowedFd<'_>, purpose: Purpose) -> Result<(), Errno> {
    let share = || getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX) / 8 * purpose as u64;
    if Settings::of(cx).sandbox && new.as_raw_fd() as u64 >= share() { Err(Errno::MFILE) } else { Ok(()) }
}

/// Fails as the kernel would if a program is to have that many files mapped. The library then collects, and tries again.
pub fn check_mappings(runtime: &Runtime, count: usize, private_bytes: u64) -> Result<(), Errno> {
    let is_too_much = count > MAPPINGS || private_bytes > runtime.options.max_heap as u64;
    if runtime.extension::<Settings>().sandbox && is_too_much { Err(Errno::NOMEM) } else { Ok(()) }
}

/// The stack for a thread that asks for a size, which Java makes only a hint.
pub fn stack_size(cx: &Scope<'_>, asked: usize) -> usize {
    if Settings::of(cx).sandbox { asked.min(STACK_BYTES.max(cx.runtime().options.stack_size)) } else { asked }
}

/// Counts memory as direct buffers are counted. At the limit, the library collects and waits for the cleaners
/// before it throws `OutOfMemoryError`.
pub fn reserve_buffer(cx: &mut Scope<'_>, bytes: usize) -> Throws<()> {
    account(cx, known::bits::RESERVE_MEMORY, bytes)
}

pub fn release_buffer(cx: &mut Scope<'_>, bytes: usize) -> Throws<()> {
    account(cx, known::bits::UNRESERVE_MEMORY, bytes)
}

fn account(cx: &mut Scope<'_>, method: KnownMethod, bytes: usize) -> Throws<()> {
    if Settings::of(cx).sandbox {
        cx.call_static(method, &[(bytes as i64).into(); 2])?;
    }
    Ok(())
}
