//! The way into a VM from the host's threads, and out to the host's functions and back.
//!
//! A host thread is attached by its first call, and stays the same Java thread until it or the VM ends. While
//! the host's code runs, the thread is blocked, so that no collection waits for it.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Weak};

use dalvik_core::thread::{Attachment, Thread};
use dalvik_core::{Scope, Thrown};
use parking_lot::Mutex;

use super::vm::Shared;
use super::{Error, Exception, Result};

pub(super) struct HostThread {
    pub id: u64,
    /// Locked during a call; `None` once the VM has been dropped.
    attachment: Mutex<Option<Attachment>>,
}

/// A host function that is in progress on this OS thread.
struct Callout {
    thread: *const Thread,
    outer: *const Callout,
}

thread_local! {
    static ATTACHED: RefCell<Vec<(Weak<Shared>, Arc<HostThread>)>> = const { RefCell::new(Vec::new()) };
    static CALLOUT: Cell<*const Callout> = const { Cell::new(std::ptr::null()) };
}

/// Why work inside the VM did not finish.
pub enum Stop {
    /// Java threw, or the thread is being terminated.
    Thrown,
    Refused(Error),
}

impl From<Thrown> for Stop {
    fn from(_: Thrown) -> Self {
        Self::Thrown
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

pub type Attempt<T> = std::result::Result<T, Stop>;

impl Drop for HostThread {
    fn drop(&mut self) {
        if let Some(attachment) = self.attachment.get_mut() {
            attachment.enter(|cx| {
                // What was meant to stop its last call must not keep the thread from leaving its group.
                cx.cancel_termination();
                dalvik_natives::end_thread(cx);
            });
        }
    }
}

/// Runs the host's code, which may call back into this VM or into another.
#[inline(always)]
pub(super) fn call_out<T>(cx: &mut Scope<'_>, body: impl FnOnce() -> T) -> T {
    struct Restore(*const Callout);
    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            CALLOUT.set(self.0);
        }
    }

    let callout = Callout { thread: cx.thread(), outer: CALLOUT.get() };
    cx.blocking(|| {
        let _restore = Restore(CALLOUT.replace(&callout));
        body()
    })
}

impl Shared {
    /// This VM's thread, if a host function that it called is in progress on this OS thread.
    #[inline]
    fn calling_out(&self) -> Option<&Thread> {
        // SAFETY: each record, and its thread, lives until the `call_out` that made it returns, which is
        // after anything that its body calls.
        unsafe {
            let records = std::iter::successors(CALLOUT.get().as_ref(), |callout| callout.outer.as_ref());
            records.map(|callout| &*callout.thread).find(|thread| thread.base == self.runtime.base())
        }
    }

    pub(super) fn is_in_host_function(&self) -> bool {
        self.calling_out().is_some()
    }

    pub(super) fn adopt_this_thread(self: &Arc<Self>, attachment: Attachment) -> Arc<HostThread> {
        let host =
            Arc::new(HostThread { id: attachment.thread().id, attachment: Mutex::new(Some(attachment)) });
        let mut hosts = self.hosts.lock();
        hosts.retain(|host| host.strong_count() != 0);
        hosts.push(Arc::downgrade(&host));
        drop(hosts);
        // A thread whose locals are being destroyed is attached afresh for each call.
        let _ = ATTACHED.try_with(|attached| {
            attached.borrow_mut().retain(|(vm, _)| vm.strong_count() != 0);
            attached.borrow_mut().push((Arc::downgrade(self), Arc::clone(&host)));
        });
        host
    }

    #[inline]
    fn this_thread(self: &Arc<Self>) -> Result<Arc<HostThread>> {
        let is_ours = |vm: &Weak<Self>| std::ptr::eq(vm.as_ptr(), Arc::as_ptr(self));
        let known = ATTACHED.try_with(|attached| {
            attached.borrow().iter().find(|(vm, _)| is_ours(vm)).map(|(_, host)| Arc::clone(host))
        });
        known.ok().flatten().map_or_else(|| self.attach_this_thread(), Ok)
    }

    #[cold]
    fn attach_this_thread(self: &Arc<Self>) -> Result<Arc<HostThread>> {
        self.check_running()?;
        let attachment = self
            .runtime
            .attach(None)
            .map_err(|cause| Error::System(format!("cannot attach the thread: {cause}")))?;
        // Listed before it runs any Java: either the VM's end finds it, or it finds that the VM has halted.
        let host = self.adopt_this_thread(attachment);
        let mut attachment = host.attachment.lock();
        let name = std::thread::current().name().map_or_else(|| format!("host-{}", host.id), str::to_owned);
        let named = self.check_running().and_then(|()| {
            let attachment = attachment.as_mut().expect("only a halted VM detaches a thread");
            attachment.enter(|cx| self.conclude(cx, |cx| Ok(dalvik_natives::attach_thread(cx, &name, true)?)))
        });
        if named.is_err() {
            *attachment = None;
            let _ = ATTACHED
                .try_with(|attached| attached.borrow_mut().retain(|(_, other)| !Arc::ptr_eq(other, &host)));
        }
        drop(attachment);
        named.map(|()| host)
    }

    pub(super) fn detach_host_threads(&self) {
        let hosts = std::mem::take(&mut *self.hosts.lock());
        hosts.iter().filter_map(Weak::upgrade).for_each(|host| drop(host.attachment.lock().take()));
    }

    #[inline]
    fn check_running(&self) -> Result<()> {
        self.runtime.exit_status().map_or(Ok(()), |status| Err(Error::Exit(status)))
    }

    /// Runs `body` in the VM. It must run no Java.
    #[inline]
    pub(super) fn enter_even_if_halted<T>(
        self: &Arc<Self>,
        body: impl FnOnce(&mut Scope<'_>) -> T + Send,
    ) -> Result<T> {
        if let Some(thread) = self.calling_out() {
            // SAFETY: it is this OS thread's, and `call_out` has blocked it. No scope or object is `Send`.
            return Ok(unsafe { thread.reenter(body) });
        }
        let host = self.this_thread()?;
        let mut attachment = host.attachment.lock();
        attachment
            .as_mut()
            .map(|attachment| attachment.enter(body))
            .ok_or(Error::Exit(self.runtime.exit_status().unwrap_or(0)))
    }

    /// Runs `body` in the VM, and turns what Java throws into an error.
    #[inline]
    pub(super) fn enter<T>(
        self: &Arc<Self>,
        body: impl FnOnce(&mut Scope<'_>) -> Attempt<T> + Send,
    ) -> Result<T> {
        self.enter_even_if_halted(|cx| {
            if cx.thread().is_asked_to_terminate() {
                self.refuse_or_carry_on(cx)?;
            }
            self.release_dropped(cx);
            self.conclude(cx, body)
        })?
    }

    /// A request to terminate that was meant for an earlier call does not stop this one.
    #[cold]
    fn refuse_or_carry_on(&self, cx: &mut Scope<'_>) -> Result<()> {
        if !self.is_in_host_function() {
            self.alarms.cancel_unless_expired(cx);
        }
        if cx.thread().is_asked_to_terminate() { Err(self.reason_to_stop(cx.thread())) } else { Ok(()) }
    }

    fn reason_to_stop(&self, thread: &Thread) -> Error {
        match self.runtime.exit_status() {
            Some(status) => Error::Exit(status),
            None if self.alarms.has_expired(thread) => Error::Timeout,
            None => Error::Interrupted,
        }
    }

    #[inline]
    fn conclude<T>(
        self: &Arc<Self>,
        cx: &mut Scope<'_>,
        body: impl FnOnce(&mut Scope<'_>) -> Attempt<T>,
    ) -> Result<T> {
        let locks = cx.lock_depth();
        cx.isolated(body).map_err(|stop| match stop {
            Stop::Refused(error) => error,
            Stop::Thrown => self.take_thrown(cx, locks),
        })
    }

    #[cold]
    fn take_thrown(self: &Arc<Self>, cx: &mut Scope<'_>, locks: usize) -> Error {
        let exception = cx.contained(|cx| Exception::capture(self, cx, cx.catch(Thrown::PENDING)?));
        exception.map(Error::Exception).unwrap_or_else(|_| {
            cx.release_locks_above(locks);
            self.reason_to_stop(cx.thread())
        })
    }
}
