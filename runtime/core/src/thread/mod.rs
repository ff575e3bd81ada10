//! Threads: one OS thread for each Java thread, with no global lock.
//!
//! A thread is *running*, when it may touch objects and must poll, or *blocked*, when it may not and the
//! world can stop without it.

mod accounts;
mod attach;
mod dump;
mod lock_owners;
mod lock_stack;
mod native_stack;
mod registry;
mod safepoint;
mod sleep;
mod solitude;
mod spin;

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU32, AtomicUsize};

pub use accounts::{CpuClock, PauseTotals};
pub use attach::{Attachment, os_stack_size};
use dalvik_abi::thread::ThreadContext;
use dalvik_protocols::safepoint::Gate;
pub use dump::{Awaited, Lock, ThreadState, deadlocks};
pub(crate) use native_stack::calling_id;
pub use registry::Threads;
pub use sleep::{ThreadStatus, Waker};

use crate::foreign::ThreadRoots;
use crate::group::Hold;
use crate::roots::{HandleStack, Visitor, visit_atomic};
use crate::stack::{Cascade, Recent, SideStack};
use crate::{Base, Runtime, Unheld};
use dalvik_abi::{ClassWord, MethodWord};

const MOST_POSED_CALLERS: usize = 8;

/// Its safe methods are for any thread. What only the thread itself may do goes through a [`crate::Scope`].
///
/// It is written all the time, so it shares no cache line with anything else.
#[repr(C, align(64))]
pub struct Thread {
    /// First, so that machine code's pointer to it is a pointer to the thread.
    pub(crate) context: ThreadContext,
    pub base: Base,
    pub(crate) stack: SideStack,
    /// Never 0, and never used twice.
    pub id: u64,
    pub(crate) runtime: Unheld<Runtime>,
    pub(crate) handles: HandleStack,
    pub(crate) foreign: ThreadRoots,
    pub(crate) exception: AtomicU32,
    /// Set while a request to terminate unwinds the stack.
    pub(crate) terminating: AtomicBool,
    /// The object whose lock or notification the thread waits for. A root.
    pub(crate) blocked_on: AtomicU32,
    /// Set by whoever takes the thread out of the table of waiters.
    pub(crate) dequeued: AtomicBool,
    /// The classes that are waiting for their supertypes to load, by loader id and descriptor, to catch cycles.
    pub(crate) loading: RefCell<Vec<(u32, Box<[u8]>)>>,
    /// The frames that stack traces show below the real ones, oldest first, and what keeps their methods loaded.
    pub(crate) posed_callers: [Cell<Option<(MethodWord, u32)>>; MOST_POSED_CALLERS],
    pub(crate) posed_holds: RefCell<Vec<Hold>>,
    /// The class that it waits for, and the thread that is initializing it.
    pub(crate) awaited_class: Cell<Option<(ClassWord, u64)>>,
    pub(crate) cascade: Cell<Option<Cascade>>,
    pub(crate) recent: Recent,
    pub(crate) hash_state: Cell<u32>,
    gate: Gate,
    /// What `context.stack_limit` holds while nothing is asked of the thread.
    native_limit: AtomicUsize,
    /// The OS thread that last ran it, and the highest address of that one's stack.
    pub(crate) os_thread: AtomicI32,
    pub(crate) stack_end: AtomicUsize,
    lock_entries: RefCell<Box<[Cell<u64>]>>,
    sleeper: sleep::Sleeper,
    accounts: accounts::Accounts,
}

// SAFETY: the cells are touched only by the thread itself while it runs, or by one that has stopped the
// world; the changes of `gate` order the two.
unsafe impl Sync for Thread {}
// SAFETY: as for `Sync`.
unsafe impl Send for Thread {}

impl Thread {
    /// What machine code reads and writes.
    ///
    /// # Safety
    /// This is the calling thread, it is running, and what the caller writes keeps to [`dalvik_abi::thread`].
    #[inline(always)]
    pub unsafe fn context(&self) -> &ThreadContext {
        &self.context
    }

    /// # Safety
    /// This is the calling thread, it is running, and the caller leaves the chain of frames fit to be walked.
    #[inline(always)]
    pub unsafe fn stack(&self) -> &SideStack {
        &self.stack
    }

    /// A frame on the side stack must end at or below this address.
    #[inline(always)]
    pub fn side_stack_limit(&self) -> usize {
        self.stack.limit
    }

    /// Whether an exception is pending, or the thread is being terminated.
    #[inline]
    pub fn is_unwinding(&self) -> bool {
        self.exception.load(Relaxed) != 0 || self.terminating.load(Relaxed)
    }

    #[inline]
    pub fn is_terminating(&self) -> bool {
        self.terminating.load(Relaxed)
    }

    /// # Safety
    /// The world is stopped.
    pub(crate) unsafe fn visit_roots(&self, visit: &mut Visitor<'_>) {
        self.handles.visit(visit);
        visit_atomic(&self.exception, visit);
        visit_atomic(&self.context.object, visit);
        visit_atomic(&self.blocked_on, visit);
        self.visit_locks(visit);
        // SAFETY: the caller's promise.
        unsafe { self.foreign.visit(visit) };
        // SAFETY: the caller's promise.
        unsafe { self.frames() }.for_each(|frame| frame.visit_references(visit));
    }
}
