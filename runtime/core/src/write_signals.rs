//! Keeps a failed write from ending the process.
//!
//! The kernel sends `SIGPIPE` or `SIGXFSZ` to the thread that wrote. A library must leave the host's dispositions
//! alone, so it blocks the two for the length of the call, and takes back what that has raised.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use libc::sigset_t;

const SIGNALS: [c_int; 2] = [libc::SIGPIPE, libc::SIGXFSZ];

/// A fact about the process, whichever VM asks.
static ARE_DISARMED: AtomicBool = AtomicBool::new(false);

/// For the owner of the process: makes both signals harmless for good, so that a write needs no other system call.
pub fn disarm_write_signals() {
    // A child process would inherit `SIG_IGN`, but not a handler.
    extern "C" fn ignore(_: c_int) {}
    for signal in SIGNALS {
        // SAFETY: the handler does nothing.
        unsafe { libc::signal(signal, ignore as *const () as libc::sighandler_t) };
    }
    ARE_DISARMED.store(true, Ordering::Relaxed);
}

/// Runs `write`, in which a broken pipe or the limit on a file's size is only an error.
pub fn without_write_signals<T>(write: impl FnOnce() -> T) -> T {
    let _blocked = (!ARE_DISARMED.load(Ordering::Relaxed)).then(Blocked::new);
    write()
}

struct Blocked {
    earlier_mask: sigset_t,
    /// The signals that were not pending already. Any other is the host's to take.
    ours: sigset_t,
}

impl Blocked {
    fn new() -> Self {
        let (mut earlier_mask, mut pending) = (set_of([]), set_of([]));
        // SAFETY: all the sets are initialized.
        unsafe {
            libc::pthread_sigmask(libc::SIG_BLOCK, &set_of(SIGNALS), &mut earlier_mask);
            if SIGNALS.iter().any(|&signal| libc::sigismember(&earlier_mask, signal) == 1) {
                libc::sigpending(&mut pending);
            }
            let ours = set_of(SIGNALS.into_iter().filter(|&signal| libc::sigismember(&pending, signal) == 0));
            Self { earlier_mask, ours }
        }
    }
}

impl Drop for Blocked {
    fn drop(&mut self) {
        let at_once = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the sets are initialized, and neither call needs a place for its result.
        unsafe {
            while libc::sigtimedwait(&self.ours, null_mut(), &at_once) > 0 {}
            libc::pthread_sigmask(libc::SIG_SETMASK, &self.earlier_mask, null_mut());
        }
    }
}

fn set_of(signals: impl IntoIterator<Item = c_int>) -> sigset_t {
    let mut set = MaybeUninit::zeroed();
    // SAFETY: `sigemptyset` initializes the set.
    unsafe {
        libc::sigemptyset(set.as_mut_ptr());
        signals.into_iter().for_each(|signal| _ = libc::sigaddset(set.as_mut_ptr(), signal));
        set.assume_init()
    }
}
