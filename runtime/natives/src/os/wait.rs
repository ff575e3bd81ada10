//! The one place where a native sleeps in the kernel: in `poll`, beside an alarm that wakes it.
//!
//! The alarm rings when the thread is to terminate, and when another thread closes the channel under it,
//! for which HotSpot sends a signal.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use dalvik_core::Scope;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec};
use rustix::io::Errno;

use super::descriptor::{Descriptor, Source, off_standard_numbers};
use super::failure::pending;
use crate::sandbox::limits::{self, Purpose};

/// Between tries at what the kernel cannot report through `poll`.
const RETRY_INTERVAL: Duration = Duration::from_millis(10);

struct Alarm {
    bell: OwnedFd,
    is_signalled: AtomicBool,
}

impl Alarm {
    fn ring(&self) {
        // It fails only when the count is full, and then it is ringing already.
        _ = rustix::io::write(&self.bell, &1u64.to_ne_bytes());
    }
}

/// The alarms of the threads that are waiting now.
#[derive(Default)]
struct Waiters(Mutex<FxHashMap<i64, Arc<Alarm>>>);

/// Names this thread for [`signal`]. Never 0 or -1.
pub fn thread_id(cx: &Scope<'_>) -> i64 {
    std::ptr::from_ref(cx.thread()).addr() as i64
}

/// If that thread is waiting, makes it fail with `EINTR`.
pub fn signal(cx: &Scope<'_>, thread_id: i64) {
    if let Some(alarm) = cx.runtime().extension::<Waiters>().0.lock().get(&thread_id) {
        alarm.is_signalled.store(true, Ordering::SeqCst);
        alarm.ring();
    }
}

/// The deadline for a timeout as `poll` takes it, where a negative one means none.
pub fn deadline_in(milliseconds: i64) -> Option<Instant> {
    Instant::now().checked_add(Duration::from_millis(u64::try_from(milliseconds).ok()?))
}

/// Returns the events of each descriptor, which are all empty if the deadline came first.
pub fn until_any_ready(
    cx: &mut Scope<'_>,
    wanted: &[(&Descriptor, PollFlags)],
    deadline: Option<Instant>,
) -> io::Result<Vec<PollFlags>> {
    let bell =
        off_standard_numbers(rustix::event::eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?)?;
    limits::check_share(cx, bell.as_fd(), Purpose::Alarm)?;
    let alarm = Arc::new(Alarm { bell, is_signalled: false.into() });
    let (waiters, ringer) = (cx.runtime().extension::<Waiters>(), Arc::clone(&alarm));
    waiters.0.lock().insert(thread_id(cx), Arc::clone(&alarm));
    cx.thread().set_waker(Some(Arc::new(move || ringer.ring())));
    let result = poll_beside(cx, &alarm, wanted, deadline);
    cx.thread().set_waker(None);
    waiters.0.lock().remove(&thread_id(cx));
    result
}

fn poll_beside(
    cx: &mut Scope<'_>,
    alarm: &Alarm,
    wanted: &[(&Descriptor, PollFlags)],
    deadline: Option<Instant>,
) -> io::Result<Vec<PollFlags>> {
    let mut polled = vec![PollFd::new(&alarm.bell, PollFlags::IN)];
    for &(descriptor, events) in wanted {
        polled.push(PollFd::from_borrowed_fd(descriptor.fd()?, events));
    }
    loop {
        cx.check_termination().map_err(pending)?;
        if alarm.is_signalled.load(Ordering::SeqCst) || matches!(wanted, [(only, _)] if only.is_closing()) {
            return Err(Errno::INTR.into());
        }
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let timeout = left.and_then(|left| Timespec::try_from(left).ok());
        match cx.blocking(|| rustix::event::poll(&mut polled, timeout.as_ref())) {
            Ok(_) if !polled[0].revents().is_empty() => _ = rustix::io::read(&alarm.bell, &mut [0; 8])?,
            Ok(_) => return Ok(polled[1..].iter().map(PollFd::revents).collect()),
            Err(Errno::INTR) => {}
            Err(errno) => return Err(errno.into()),
        }
    }
}

pub fn until_ready(
    cx: &mut Scope<'_>,
    descriptor: &Descriptor,
    events: PollFlags,
    deadline: Option<Instant>,
) -> io::Result<PollFlags> {
    Ok(until_any_ready(cx, &[(descriptor, events)], deadline)?[0])
}

/// Sleeps for a moment, before another try.
pub fn pause(cx: &mut Scope<'_>) -> io::Result<()> {
    until_any_ready(cx, &[], Some(Instant::now() + RETRY_INTERVAL)).map(drop)
}

/// Runs a call that cannot be woken on a thread of its own, which is abandoned if this one must stop.
pub fn in_background<T: Send + 'static>(
    cx: &mut Scope<'_>,
    call: impl FnOnce() -> T + Send + 'static,
) -> io::Result<T> {
    let (done, held_until_done) = io::pipe()?;
    let worker = std::thread::Builder::new().spawn(move || {
        let _held = held_until_done;
        call()
    })?;
    until_ready(cx, &Descriptor::new(Source::Owned(done.into())), PollFlags::IN, None)?;
    worker.join().map_err(|_| Errno::IO.into())
}
