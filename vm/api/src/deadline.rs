//! Stopping a call from outside: when its time is up, or when another thread says so.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use dalvik_core::Scope;
use dalvik_core::thread::Thread;
use parking_lot::{Condvar, Mutex};

use super::vm::Shared;
use super::{Error, Result};

/// Stops the calls that a VM's host threads have in progress. It does not keep the VM alive.
#[derive(Clone, Debug)]
pub struct Interrupter(pub(super) Weak<Shared>);

impl Interrupter {
    /// Makes those calls fail with [`Error::Interrupted`], just as [`Vm::timeout`](super::Vm::timeout) stops
    /// one. Later calls, and threads that Java has started, are not affected.
    pub fn interrupt(&self) {
        let Some(shared) = self.0.upgrade() else { return };
        shared.interrupts.fetch_add(1, Ordering::SeqCst);
        let hosts: Vec<_> = shared.hosts.lock().iter().filter_map(Weak::upgrade).collect();
        hosts
            .iter()
            .filter_map(|host| shared.runtime.threads.find(host.id))
            .for_each(|thread| thread.request_termination());
    }
}

#[derive(Default)]
pub(super) struct Alarms {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// A thread's alarms nest, so its newest is the first to be taken away.
    set: Vec<Alarm>,
    /// Started by the first alarm.
    watcher: Option<JoinHandle<()>>,
    /// When the watcher will next look, if it is not waiting to be told.
    next_look: Option<Instant>,
    is_stopped: bool,
}

struct Alarm {
    thread: Arc<Thread>,
    /// `None` if it is too far off to matter.
    due: Option<Instant>,
    has_expired: bool,
}

impl State {
    fn has_expired(&self, thread: &Thread) -> bool {
        self.set.iter().any(|alarm| alarm.has_expired && alarm.thread.id == thread.id)
    }
}

impl Alarms {
    fn watch(&self) {
        let mut state = self.state.lock();
        while !state.is_stopped {
            let now = Instant::now();
            for alarm in state.set.iter_mut().filter(|alarm| alarm.due.is_some_and(|due| due <= now)) {
                (alarm.due, alarm.has_expired) = (None, true);
                alarm.thread.request_termination();
            }
            state.next_look = state.set.iter().filter_map(|alarm| alarm.due).min();
            match state.next_look {
                Some(next) => _ = self.changed.wait_until(&mut state, next),
                None => self.changed.wait(&mut state),
            }
        }
    }

    pub(super) fn has_expired(&self, thread: &Thread) -> bool {
        self.state.lock().has_expired(thread)
    }

    /// Withdraws the request that this thread terminate, unless one of its alarms stands behind that.
    pub(super) fn cancel_unless_expired(&self, cx: &mut Scope<'_>) {
        let state = self.state.lock();
        if !state.has_expired(cx.thread()) {
            cx.cancel_termination();
        }
    }

    pub(super) fn stop(&self) {
        let mut state = self.state.lock();
        state.is_stopped = true;
        let watcher = state.watcher.take();
        drop(state);
        self.changed.notify_one();
        if let Some(watcher) = watcher {
            let _ = watcher.join();
        }
    }
}

/// Takes its alarm away when dropped.
pub(super) struct SetAlarm<'a> {
    shared: &'a Arc<Shared>,
    thread: u64,
}

impl Shared {
    pub(super) fn set_alarm(self: &Arc<Self>, limit: Duration) -> Result<SetAlarm<'_>> {
        let thread =
            self.enter(|cx| Ok(self.runtime.threads.find(cx.thread().id).expect("it is attached")))?;
        let (id, mut state) = (thread.id, self.alarms.state.lock());
        if state.watcher.is_none() && !state.is_stopped {
            let alarms = Arc::clone(&self.alarms);
            let watcher =
                std::thread::Builder::new().name("deadlines".to_owned()).spawn(move || alarms.watch());
            state.watcher =
                Some(watcher.map_err(|cause| Error::System(format!("cannot start a timer: {cause}")))?);
        }
        let due = Instant::now().checked_add(limit);
        state.set.push(Alarm { thread, due, has_expired: false });
        // Waking the watcher would cost more than a short call does.
        if due.is_some_and(|due| state.next_look.is_none_or(|next| due < next)) {
            state.next_look = due;
            self.alarms.changed.notify_one();
        }
        Ok(SetAlarm { shared: self, thread: id })
    }
}

impl Drop for SetAlarm<'_> {
    fn drop(&mut self) {
        let alarms = &self.shared.alarms;
        let mut state = alarms.state.lock();
        let newest = state.set.iter().rposition(|alarm| alarm.thread.id == self.thread);
        let alarm = state.set.remove(newest.expect("only this takes it away"));
        drop(state);
        // Inside a host function, the Java that called it is to go on.
        if alarm.has_expired {
            let _ = self.shared.enter_even_if_halted(|cx| alarms.cancel_unless_expired(cx));
        }
    }
}
