//! Hands signals to the thread that supervises the command.

use std::ffi::c_int;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::Thread;

/// A bit for each signal that has come, and has not been taken.
static PENDING: AtomicU32 = AtomicU32::new(0);
static LISTENER: OnceLock<Thread> = OnceLock::new();

/// From now on, the signal unparks the calling thread. It is the only one that ever listens.
pub fn listen_to(signal: c_int) {
    LISTENER.get_or_init(std::thread::current);
    // SAFETY: the handler only sets a bit and wakes a futex.
    unsafe { libc::signal(signal, note as *const () as libc::sighandler_t) };
}

/// A command that was started under `nohup`, or in the background, must stay deaf to what would end it.
pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid action, and with no new one the call only reports.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

pub fn take() -> impl Iterator<Item = c_int> {
    let pending = PENDING.swap(0, Ordering::SeqCst);
    (0..32).filter(move |signal| pending >> signal & 1 != 0)
}

extern "C" fn note(signal: c_int) {
    PENDING.fetch_or(1 << signal, Ordering::SeqCst);
    LISTENER.get().inspect(|listener| listener.unpark());
}
