//! Libraries for x86-64 Linux, which run as they are. Nothing confines them, so they are trusted as the VM is.

mod calls;
mod direct;
mod entries;
mod invocation;
mod library;
mod memory;
mod stand_ins;
mod utilities;

pub(crate) use calls::call;
use dalvik_core::Scope;
pub(crate) use direct::Opened;
pub use direct::{MOST_WORDS, call_directly};
pub(crate) use entries::table;
pub use invocation::{JavaVm, created_vms, is_supported};
pub(crate) use invocation::{Presence, ThreadState};
pub(crate) use library::{Library, read_header};

use crate::env::Env;
pub use crate::side::Returned;
use crate::{Setup, complain};

/// The status that a shell reports when HotSpot aborts.
const FATAL_STATUS: i32 = 134;

/// The `JNIEnv*` of a thread.
#[inline(always)]
pub(crate) fn address_of(env: &Env) -> u64 {
    std::ptr::from_ref(env).expose_provenance() as u64
}

/// Readies a VM for the host's code.
fn prepare(cx: &mut Scope<'_>) {
    cx.raise_barrier();
    if let Some(exit) = &Setup::of(cx.runtime()).options.exit {
        dalvik_natives::foreign::halt_by(cx.runtime(), exit);
    }
}

/// The `JavaVM*` and this thread's `JNIEnv*`, for a host that has started the VM. They work once the thread has left it.
pub fn open_to_host(cx: &mut Scope<'_>) -> (usize, usize) {
    prepare(cx);
    let env = Env::of(cx);
    (env.host.java_vm() as usize, address_of(env) as usize)
}

/// C cannot be unwound, and would crash if it went on.
#[cold]
pub(crate) fn die(cx: &Scope<'_>, cause: &str) -> ! {
    complain(cx, format_args!("FATAL ERROR in native method: {cause}"));
    // SAFETY: the library's own handlers must not run, but what it has printed should appear.
    unsafe {
        libc::fflush(std::ptr::null_mut());
        libc::_exit(FATAL_STATUS)
    }
}
