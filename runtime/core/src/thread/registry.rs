//! The list of a VM's threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use dalvik_protocols::safepoint::STOP;
use parking_lot::{Condvar, Mutex};
use rustc_hash::FxHashMap;

use super::safepoint::TERMINATE;
use super::spin::Spinners;
use super::{Thread, calling_id};
use crate::Unheld;
use crate::foreign::{Barrier, ForeignRoots};

#[derive(Default)]
pub struct Threads {
    last_id: AtomicU64,
    /// The OS threads that the VM has started, less some that have ended.
    started: Mutex<Vec<JoinHandle<()>>>,
    pub(super) list: Mutex<List>,
    /// Held by the thread that stops the world.
    pub(super) world: Mutex<()>,
    /// Signalled, under `list`, when a thread that was asked to stop has done so, or has left.
    pub(super) stopped: Condvar,
    /// Signalled, under `list`, when the world starts again.
    pub(super) resumed: Condvar,
    /// Those that wait for the world to start again, or for their turn to stop it.
    pub(super) spinners: Spinners,
    pub(super) times_pauses: AtomicBool,
    /// Whether the first thread has ceased to be alone.
    pub(super) has_company: AtomicBool,
    /// Set under `world`.
    pub(crate) barrier: OnceLock<Option<Barrier>>,
    pub(crate) foreign_roots: OnceLock<Unheld<dyn ForeignRoots + Send + Sync>>,
}

#[derive(Default)]
pub(super) struct List {
    pub(super) threads: FxHashMap<u64, Arc<Thread>>,
    /// What is being asked of every thread, new ones included.
    pub(super) requests: u32,
}

impl Threads {
    pub(super) fn next_id(&self) -> u64 {
        self.last_id.fetch_add(1, Ordering::Relaxed) + 1
    }

    pub(super) fn register(&self, thread: &Arc<Thread>) {
        let mut list = self.list.lock();
        thread.gate.ask(list.requests, &thread.context.stack_limit);
        list.threads.insert(thread.id, Arc::clone(thread));
    }

    pub(super) fn unregister(&self, thread: &Thread) {
        thread.context.object.store(0, Ordering::Relaxed);
        let mut list = self.list.lock();
        list.threads.remove(&thread.id);
        thread.gate.withdraw(STOP);
        self.stopped.notify_all();
    }

    pub fn find(&self, id: u64) -> Option<Arc<Thread>> {
        self.list.lock().threads.get(&id).cloned()
    }

    /// For a thread that a signal has interrupted, perhaps with the list locked.
    pub(crate) fn of_calling_os_thread(&self) -> Option<Arc<Thread>> {
        let list = self.list.try_lock_for(std::time::Duration::from_secs(1))?;
        let id = calling_id();
        list.threads.values().find(|thread| thread.os_thread.load(Ordering::Relaxed) == id).cloned()
    }

    /// Every attached thread, oldest first.
    pub fn all(&self) -> Vec<Arc<Thread>> {
        let mut all: Vec<_> = self.list.lock().threads.values().cloned().collect();
        all.sort_unstable_by_key(|thread| thread.id);
        all
    }

    pub(crate) fn terminate_all(&self) {
        self.list.lock().requests |= TERMINATE;
        self.all().iter().for_each(|thread| thread.request_termination());
    }

    /// Takes charge of an OS thread that ends when the VM halts.
    pub fn adopt(&self, thread: JoinHandle<()>) {
        let mut started = self.started.lock();
        started.retain(|thread| !thread.is_finished());
        started.push(thread);
    }

    /// Waits for the end of every OS thread that the VM has started. The caller is none of them.
    pub fn join_all(&self) {
        while let Some(thread) = { self.started.lock().pop() } {
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }
}
