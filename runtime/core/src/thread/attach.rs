//! Gives an OS thread a place in a VM.

use std::cell::{Cell, RefCell};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU32, AtomicUsize, Ordering};

use dalvik_abi::thread::ThreadContext;
use dalvik_known::Known;

use super::Thread;
use super::native_stack::{self, OsThread};
use crate::stack::SideStack;
use crate::{Handle, Ref, Runtime, Scope, Throws, Unheld};

const MIN_STACK_SIZE: usize = 128 << 10;
const MAX_STACK_SIZE: usize = 1 << 30;

/// The stack that an OS thread needs for Java to have `stack_size` bytes of it.
pub fn os_stack_size(stack_size: usize) -> usize {
    stack_size.clamp(MIN_STACK_SIZE, MAX_STACK_SIZE) + native_stack::RESERVE
}

/// A registered thread, which is blocked except inside [`Self::enter`]. Dropping it releases its locks.
pub struct Attachment {
    thread: Arc<Thread>,
    stack_size: usize,
    /// Its first entry is to end the first thread's solitude.
    is_newcomer: bool,
    runtime: Arc<Runtime>,
}

impl Runtime {
    /// Registers a thread that may use `stack_size` bytes of stack, or by default what the options say.
    pub fn attach(&self, stack_size: Option<usize>) -> io::Result<Attachment> {
        let stack_size = stack_size.unwrap_or(self.options.stack_size).clamp(MIN_STACK_SIZE, MAX_STACK_SIZE);
        let runtime = self.this.upgrade().ok_or_else(|| io::Error::other("the VM has ended"))?;
        let id = self.threads.next_id();
        let is_first = id == 1;
        let thread = Arc::new(Thread {
            context: ThreadContext {
                runtime_stub: Cell::new(self.stubs.runtime_call),
                interpreter_stub: Cell::new(self.stubs.interpreter),
                is_alone: AtomicBool::new(is_first),
                ..ThreadContext::default()
            },
            base: self.base(),
            stack: SideStack::new(stack_size)?,
            id,
            // SAFETY: it is followed only by the thread itself while that is attached, or through a scope.
            runtime: unsafe { Unheld::new(self) },
            handles: Default::default(),
            foreign: Default::default(),
            exception: AtomicU32::new(0),
            terminating: AtomicBool::new(false),
            blocked_on: AtomicU32::new(0),
            dequeued: AtomicBool::new(false),
            loading: RefCell::default(),
            posed_callers: Default::default(),
            posed_holds: Default::default(),
            awaited_class: Cell::new(None),
            cascade: Cell::default(),
            recent: Default::default(),
            hash_state: Cell::new((id as u32).wrapping_mul(0x9e37_79b9) | 1),
            gate: Default::default(),
            native_limit: AtomicUsize::new(0),
            os_thread: AtomicI32::new(0),
            stack_end: AtomicUsize::new(0),
            lock_entries: RefCell::default(),
            sleeper: Default::default(),
            accounts: Default::default(),
        });
        thread.grow_lock_stack();
        self.threads.register(&thread);
        Ok(Attachment { thread, stack_size, is_newcomer: !is_first, runtime })
    }
}

impl Thread {
    /// Runs `body` in the VM.
    ///
    /// # Safety
    /// This is the calling thread, and it is blocked: any scope that it has is inside [`Scope::blocking`]. `body`
    /// uses no scope, handle or `Ref` of another VM.
    #[inline]
    pub unsafe fn reenter<R>(&self, body: impl FnOnce(&mut Scope<'_>) -> R) -> R {
        struct Running<'a>(&'a Thread);
        impl Drop for Running<'_> {
            #[inline]
            fn drop(&mut self) {
                self.0.start_blocking();
            }
        }

        self.stop_blocking();
        let _running = Running(self);
        // SAFETY: the thread is running, and its other scopes are borrowed until it blocks again.
        body(&mut unsafe { Scope::new(self) })
    }
}

impl Attachment {
    pub fn runtime(&self) -> &Arc<Runtime> {
        &self.runtime
    }

    pub fn thread(&self) -> &Arc<Thread> {
        &self.thread
    }

    /// For a thread that runs no Java, and calls [`Scope::end_solitude`] itself if it has to.
    pub fn into_bystander(mut self) -> Self {
        self.is_newcomer = false;
        self
    }

    /// Runs `body` in the VM, on the calling OS thread. It is `Send` so that it can bring in no object of another VM:
    ///
    /// ```compile_fail,E0277
    /// # use dalvik_core::{Handle, thread::Attachment};
    /// fn mix(foreign: Handle<'_>, other: &mut Attachment) {
    ///     other.enter(|cx| cx.get(foreign).length());
    /// }
    /// ```
    #[inline]
    pub fn enter<R>(&mut self, body: impl FnOnce(&mut Scope<'_>) -> R + Send) -> R {
        // SAFETY: no scope, handle or `Ref` is `Send`.
        unsafe { self.enter_unchecked(body) }
    }

    /// # Safety
    /// `body` uses no scope, handle or `Ref` of another VM.
    #[inline]
    pub unsafe fn enter_unchecked<R>(&mut self, body: impl FnOnce(&mut Scope<'_>) -> R) -> R {
        let os_thread = OsThread::calling();
        let limit = os_thread.limit(self.stack_size);
        if self.thread.native_limit.load(Ordering::Relaxed) != limit {
            self.thread.native_limit.store(limit, Ordering::Relaxed);
            self.thread.reset_stack_limit();
            self.thread.os_thread.store(os_thread.id, Ordering::Relaxed);
            self.thread.stack_end.store(os_thread.highest, Ordering::Relaxed);
            if std::mem::take(&mut self.is_newcomer) {
                // SAFETY: as below.
                unsafe { self.thread.reenter(|cx| cx.end_solitude()) };
            }
        }
        // SAFETY: `&mut self` rules out another scope, so the thread is blocked. The rest is the caller's promise.
        unsafe { self.thread.reenter(body) }
    }

    /// Runs `body` on a new OS thread with a stack of the right size.
    pub fn spawn<R: Send + 'static>(
        mut self,
        name: String,
        body: impl FnOnce(&mut Scope<'_>) -> R + Send + 'static,
    ) -> io::Result<std::thread::JoinHandle<R>> {
        std::thread::Builder::new()
            .name(name.replace('\0', " "))
            .stack_size(os_stack_size(self.stack_size))
            .spawn(move || Arc::clone(&self.runtime).halting_on_panic(|| self.enter(body)))
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        self.thread.stop_blocking();
        // SAFETY: the thread is running, and `&mut self` rules out another scope.
        unsafe { Scope::new(&self.thread) }.release_locks_above(0);
        // SAFETY: as above.
        unsafe { self.thread.foreign.release() };
        self.thread.with_buffer(|buffer| self.runtime.heap.retire(buffer));
        self.runtime.threads.unregister(&self.thread);
        self.thread.start_blocking();
    }
}

impl<'s> Scope<'s> {
    /// The `java.lang.Thread` of this thread, once it has one.
    #[inline]
    pub fn thread_object(&self) -> Option<Handle<'s>> {
        self.root_nullable(self.thread_reference(self.thread()))
    }

    /// The `java.lang.Thread` of any thread.
    #[inline]
    pub fn thread_reference(&self, thread: &Thread) -> Option<Ref<'_>> {
        assert!(thread.base == self.base(), "a thread of another VM was used");
        // SAFETY: it is a root while the thread is registered, and null afterwards.
        unsafe { Ref::from_raw(self.base(), thread.context.object.load(Ordering::Relaxed)) }
    }

    /// Makes `object` the `java.lang.Thread` of this thread.
    pub fn set_thread_object(&self, object: Handle<'_>) {
        self.give_object(self.thread(), object);
    }

    /// `thread` is registered.
    fn give_object(&self, thread: &Thread, object: Handle<'_>) {
        assert!(self.class_of(object).extends(Known::Thread), "a thread's object is no Thread");
        thread.context.object.store(self.get(object).raw(), Ordering::Relaxed);
    }

    /// Starts a thread, with `prepare` run first on this one, which may give it its `java.lang.Thread`. Throws
    /// `OutOfMemoryError` if the system refuses.
    pub fn spawn(
        &mut self,
        name: String,
        stack_size: Option<usize>,
        prepare: impl FnOnce(&Scope<'s>, &Arc<Thread>) -> Option<Handle<'s>>,
        body: impl FnOnce(&mut Scope<'_>) + Send + 'static,
    ) -> Throws<()> {
        let started = self.runtime().attach(stack_size).and_then(|attachment| {
            if let Some(object) = prepare(self, attachment.thread()) {
                self.give_object(attachment.thread(), object);
            }
            // A failure drops the attachment, which has to wait for a collection that is under way.
            self.blocking(|| attachment.spawn(name, body))
        });
        started
            .map(|handle| self.runtime().threads.adopt(handle))
            .map_err(|cause| self.throw_out_of_memory(&format!("unable to create native thread: {cause}")))
    }
}
