//! `jdk.internal.misc.Signal`. Signals belong to the process, so only a VM whose host allows it may have them.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use dalvik_core::{Scope, Throws};
use dalvik_known as known;
use libc::{c_int, sighandler_t};

use crate::glue::{native, natives};
use crate::{Settings, threads};

const THREAD_NAME: &str = "Signal Dispatcher";

/// How Java names a disposition.
const DEFAULT: i64 = 0;
const IGNORED: i64 = 1;
const HANDLED: i64 = 2;
const REFUSED: i64 = -1;

/// The signals that a program may handle.
const SIGNALS: &[(&str, c_int)] = &[
    ("HUP", libc::SIGHUP),
    ("INT", libc::SIGINT),
    ("QUIT", libc::SIGQUIT),
    ("USR1", libc::SIGUSR1),
    ("USR2", libc::SIGUSR2),
    ("ALRM", libc::SIGALRM),
    ("TERM", libc::SIGTERM),
    ("CONT", libc::SIGCONT),
    ("TSTP", libc::SIGTSTP),
    ("TTIN", libc::SIGTTIN),
    ("TTOU", libc::SIGTTOU),
    ("WINCH", libc::SIGWINCH),
];

/// Where the handler writes each signal's number. A handler has no way to reach state that is not global.
static PIPE: AtomicI32 = AtomicI32::new(-1);
/// By signal: what Java has replaced, and takes for the default.
static HOSTS_HANDLERS: [AtomicUsize; 32] = [const { AtomicUsize::new(libc::SIG_DFL) }; 32];

#[native("jdk.internal.misc.Signal")]
fn find_signal0(name: String) -> i32 {
    SIGNALS.iter().find(|&&(known, _)| known == name).map_or(-1, |&(_, number)| number)
}

/// Sets a signal's disposition and returns the old one.
#[native("jdk.internal.misc.Signal")]
fn handle0(cx: &mut Scope<'_>, number: i32, disposition: i64) -> Throws<i64> {
    let Some(hosts_handler) = HOSTS_HANDLERS.get(number as usize) else { return Ok(REFUSED) };
    let handler = match disposition {
        _ if !may_use_signals(cx) => return Ok(REFUSED),
        DEFAULT => hosts_handler.load(Ordering::Relaxed),
        IGNORED => libc::SIG_IGN,
        HANDLED if start_dispatcher(cx)? => forward as *const () as sighandler_t,
        _ => return Ok(REFUSED),
    };
    // SAFETY: each of the handlers is safe to run at any moment.
    let install = |handler| unsafe { libc::signal(number, handler) };
    Ok(match install(handler) {
        libc::SIG_ERR => REFUSED,
        libc::SIG_IGN => {
            // A program that was started under `nohup`, or in the background, must stay deaf.
            if matches!(number, libc::SIGHUP | libc::SIGINT | libc::SIGTERM) {
                install(libc::SIG_IGN);
            }
            IGNORED
        }
        old if old == forward as *const () as sighandler_t => HANDLED,
        old => {
            hosts_handler.store(old, Ordering::Relaxed);
            DEFAULT
        }
    })
}

#[native("jdk.internal.misc.Signal", needs = Processes)]
fn raise0(number: i32) {
    // SAFETY: Java raises only a signal that it has installed a handler for.
    unsafe { libc::raise(number) };
}

fn may_use_signals(cx: &Scope<'_>) -> bool {
    Settings::of(cx).handle_signals
}

extern "C" fn forward(number: c_int) {
    // SAFETY: `write` may be called from a handler, and the interrupted code gets its `errno` back.
    unsafe {
        let errno = *libc::__errno_location();
        libc::write(PIPE.load(Ordering::Relaxed), [number as u8].as_ptr().cast(), 1);
        *libc::__errno_location() = errno;
    }
}

/// Says whether the dispatcher is running. Java calls this under a lock.
fn start_dispatcher(cx: &mut Scope<'_>) -> Throws<bool> {
    #[derive(Default)]
    struct Dispatcher(OnceLock<Arc<File>>);

    let started = &cx.runtime().extension::<Dispatcher>().0;
    if started.get().is_none() {
        let Ok((reader, writer)) = std::io::pipe() else { return Ok(false) };
        let writer = Arc::new(File::from(OwnedFd::from(writer)));
        let alarm = Arc::clone(&writer);
        // No signal has the number 0.
        let waker = Arc::new(move || _ = (&*alarm).write(&[0]));
        cx.spawn(
            THREAD_NAME.to_owned(),
            None,
            |_, thread| {
                thread.set_waker(Some(waker));
                None
            },
            move |cx| {
                let outcome = dispatch(cx, reader);
                threads::discard_exception(cx, outcome);
            },
        )?;
        PIPE.store(started.get_or_init(|| writer).as_raw_fd(), Ordering::Relaxed);
    }
    Ok(true)
}

fn dispatch(cx: &mut Scope<'_>, mut pipe: impl Read) -> Throws<()> {
    threads::attach_system_thread(cx, THREAD_NAME)?;
    let mut number = [0];
    while cx.blocking(|| pipe.read_exact(&mut number)).is_ok() {
        cx.check_termination()?;
        if number[0] != 0 {
            cx.call_static(known::signal::DISPATCH, &[i32::from(number[0]).into()])?;
        }
    }
    Ok(())
}

natives![find_signal0, handle0, raise0];
