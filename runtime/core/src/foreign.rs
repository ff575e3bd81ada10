//! What code in another language needs of the runtime: roots of its own, and cheap ways in and out of the VM.

use std::any::Any;
use std::cell::Cell;
use std::ptr::NonNull;
use std::sync::Weak;

use crate::stack::InterpreterFrame;
use crate::thread::Thread;
use crate::{Method, Runtime, Scope, Unheld};

/// References that another crate keeps, for a VM or for one thread.
///
/// # Safety
/// The two methods show every reference that it will use after the collection, and each is up to date.
pub unsafe trait ForeignRoots: Any {
    /// # Safety
    /// The world is stopped.
    unsafe fn visit_strong(&self, visit: &mut dyn FnMut(&mut u32));

    /// The collector clears those whose objects are gone. It asks only a VM's roots.
    ///
    /// # Safety
    /// The world is stopped.
    unsafe fn visit_weak(&self, _visit: &mut dyn FnMut(&mut u32)) {}
}

/// A thread's [`ForeignRoots`], which it owns until it is detached.
#[derive(Default)]
pub(crate) struct ThreadRoots(Cell<Option<NonNull<dyn ForeignRoots>>>);

impl ThreadRoots {
    /// # Safety
    /// The world is stopped.
    pub(crate) unsafe fn visit(&self, visit: &mut dyn FnMut(&mut u32)) {
        // SAFETY: they are freed only by `release`, and the rest is the caller's promise.
        self.0.get().inspect(|roots| unsafe { roots.as_ref().visit_strong(visit) });
    }

    /// # Safety
    /// Their thread is running, and is being detached.
    pub(crate) unsafe fn release(&self) {
        // SAFETY: it came from a box.
        drop(self.0.take().map(|roots| unsafe { Box::from_raw(roots.as_ptr()) }));
    }
}

/// Says that whoever stops the world has the kernel fence every thread, which spares them a fence of their own.
#[derive(Clone, Copy)]
pub struct Barrier(());

const MEMBARRIER_PRIVATE_EXPEDITED: libc::c_int = 1 << 3;
const MEMBARRIER_REGISTER_PRIVATE_EXPEDITED: libc::c_int = 1 << 4;

fn membarrier(command: libc::c_int) -> bool {
    // SAFETY: the call touches no memory.
    unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) == 0 }
}

impl Barrier {
    pub(crate) fn fence_all_threads(self) {
        // A child of `fork` has to register again.
        let is_done = membarrier(MEMBARRIER_PRIVATE_EXPEDITED)
            || membarrier(MEMBARRIER_REGISTER_PRIVATE_EXPEDITED) && membarrier(MEMBARRIER_PRIVATE_EXPEDITED);
        assert!(is_done, "the kernel no longer offers membarrier");
    }
}

impl Runtime {
    /// For foreign code, which may outlive the VM.
    pub fn downgrade(&self) -> Weak<Self> {
        self.this.clone()
    }

    /// Only the first call counts.
    pub fn set_foreign_roots<T: ForeignRoots + Send + Sync + Default>(&self) -> &T {
        let roots = self.extension::<T>();
        // SAFETY: an extension lasts as long as the VM.
        self.threads
            .foreign_roots
            .get_or_init(|| unsafe { Unheld::<dyn ForeignRoots + Send + Sync>::new(roots) });
        roots
    }

    /// What [`Scope::raise_barrier`] has got, if anything.
    pub fn barrier(&self) -> Option<Barrier> {
        self.threads.barrier.get().copied().flatten()
    }
}

impl Thread {
    /// What [`Scope::give_foreign_roots`] was given.
    ///
    /// # Safety
    /// This is the calling thread, and that was a `T`.
    #[inline(always)]
    pub unsafe fn foreign_roots<T: ForeignRoots>(&self) -> Option<&T> {
        // SAFETY: the caller's promise; they last until the thread is detached.
        self.foreign.0.get().map(|roots| unsafe { roots.cast().as_ref() })
    }
}

impl<'s> Scope<'s> {
    /// # Panics
    /// If the thread has some already.
    pub fn give_foreign_roots<T: ForeignRoots>(&self, roots: T) -> &'s T {
        let (slot, roots) = (&self.thread().foreign.0, NonNull::from(Box::leak(Box::new(roots))));
        assert!(slot.replace(Some(roots)).is_none(), "a thread has one set of foreign roots");
        // SAFETY: a thread that has a scope is not detached.
        unsafe { roots.as_ref() }
    }

    /// Makes each stop of the world dearer by a system call, and [`Thread::unblock`] cheaper, if the kernel can.
    pub fn raise_barrier(&mut self) {
        let _turn = self.wait_for_turn();
        let register = || membarrier(MEMBARRIER_REGISTER_PRIVATE_EXPEDITED).then_some(Barrier(()));
        self.runtime().threads.barrier.get_or_init(register);
    }

    /// Runs `body` in a frame of `method`, which is then the caller of any Java that it calls.
    pub fn on_behalf_of<R>(&mut self, method: &Method, body: impl FnOnce(&mut Self) -> R) -> R {
        struct Pushed<'a>(&'a Thread, *mut InterpreterFrame);
        impl Drop for Pushed<'_> {
            fn drop(&mut self) {
                self.0.stack.top.set(self.1);
            }
        }

        self.runtime().assert_owns(method);
        let (thread, caller) = (self.thread(), self.thread().stack.top.get());
        // SAFETY: `top` is a frame, and the slack has room for a header after any frame that fits.
        unsafe { thread.stack.push_bare(caller, (*caller).end, method, 0) };
        let _pushed = Pushed(thread, caller);
        body(self)
    }
}
