//! Takes another thread's stack just where it is, by having a signal's handler read it.
//!
//! A stack that is taken at a safepoint would show where the next poll is, and not where the time goes.

use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicI32, AtomicPtr};

use parking_lot::Mutex;

use super::JavaFrame;
use super::interrupted::{InterruptedStack, Interruption};
use crate::Scope;
use crate::signal::Handler;
use crate::thread::{Thread, calling_id};

const MOST_FRAMES: usize = 1024;
/// A thread that has not answered by then has no core, or has blocked the signal.
const PATIENCE: libc::timespec = libc::timespec { tv_sec: 0, tv_nsec: 100_000_000 };

/// What [`ASKED`] holds when it is not the id of an OS thread.
const NOBODY: i32 = 0;
const ANSWERING: i32 = -1;

static HANDLER: Handler = Handler::new(libc::SIGPROF, libc::SA_RESTART);
/// A handler can reach only what is global, so the samplers of all VMs take turns.
static TURN: Mutex<()> = Mutex::new(());
static ASKED: AtomicI32 = AtomicI32::new(NOBODY);
static QUESTION: AtomicPtr<Question<'static>> = AtomicPtr::new(std::ptr::null_mut());

struct Question<'a> {
    thread: &'a Thread,
    /// The handler fills it no further than its capacity.
    frames: Vec<JavaFrame<'a>>,
}

impl Scope<'_> {
    /// The newest activations of another thread, innermost first; none if it is not in Java, or does not answer.
    /// This thread reaches no safepoint meanwhile, so no code or class can be freed.
    pub fn sample<'a>(&'a self, thread: &'a Thread) -> Vec<JavaFrame<'a>> {
        assert!(thread.base == self.base(), "a thread of another VM was sampled");
        let id = thread.os_thread.load(Relaxed);
        if id == NOBODY {
            return Vec::new();
        }
        let mut question = Question { thread, frames: Vec::with_capacity(MOST_FRAMES) };
        let _turn = TURN.lock();
        QUESTION.store((&raw mut question).cast(), Relaxed);
        ASKED.store(id, Release);
        // SAFETY: the handler does nothing unless its thread has been asked, and the kernel checks the id.
        let was_sent = unsafe {
            HANDLER.install(on_signal);
            libc::syscall(libc::SYS_tgkill, libc::getpid(), id, libc::SIGPROF) == 0
        };
        if was_sent {
            futex(libc::FUTEX_WAIT, id);
        }
        while ASKED.compare_exchange(id, NOBODY, AcqRel, Acquire) == Err(ANSWERING) {
            futex(libc::FUTEX_WAIT, ANSWERING);
        }
        question.frames
    }
}

/// Sleeps while [`ASKED`] holds `value`, or wakes that many sleepers.
fn futex(operation: c_int, value: i32) {
    // SAFETY: both addresses are valid for the call.
    unsafe {
        libc::syscall(libc::SYS_futex, ASKED.as_ptr(), operation | libc::FUTEX_PRIVATE_FLAG, value, &PATIENCE)
    };
}

extern "C" fn on_signal(_: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes these. Once the answer has begun, the sampler waits for it as a running thread.
    unsafe {
        if (*info).si_code != libc::SI_TKILL {
            HANDLER.pass_on(info, context);
        } else if ASKED.compare_exchange(calling_id(), ANSWERING, AcqRel, Relaxed).is_ok() {
            let Question { thread, frames } = &mut *QUESTION.load(Relaxed);
            let visit = |frame| (frames.len() < MOST_FRAMES).then(|| frames.push(frame));
            if thread.stack.in_use() != 0 || thread.is_running() {
                InterruptedStack { thread, at: Interruption::of(context), visit }.walk();
            }
            ASKED.store(NOBODY, Release);
            futex(libc::FUTEX_WAKE, 1);
        }
    }
}
