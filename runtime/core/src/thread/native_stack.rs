//! The bounds of the OS thread's stack.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering;

use super::Thread;
use crate::Scope;

/// What is kept free under the limit for the runtime itself: loading classes, collecting, throwing.
pub(super) const RESERVE: usize = 256 << 10;

#[inline(always)]
fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe { std::arch::asm!("mov {}, rsp", out(reg) pointer, options(nomem, nostack, preserves_flags)) };
    pointer
}

/// The calling OS thread, whichever VM asks.
#[derive(Clone, Copy)]
pub(super) struct OsThread {
    pub id: libc::pid_t,
    /// The ends of its stack, which are 0 if the system does not say.
    lowest: usize,
    pub highest: usize,
}

impl OsThread {
    #[inline]
    pub fn calling() -> Self {
        thread_local! {
            /// Finding it out can mean reading `/proc`.
            static KNOWN: Cell<Option<OsThread>> = const { Cell::new(None) };
        }
        KNOWN.get().unwrap_or_else(|| {
            let found = Self::find();
            KNOWN.set(Some(found));
            found
        })
    }

    #[cold]
    fn find() -> Self {
        let (mut attributes, mut address, mut size) = (MaybeUninit::uninit(), std::ptr::null_mut(), 0);
        // SAFETY: the attributes are used only after the first call has filled them in.
        unsafe {
            if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0 {
                libc::pthread_attr_getstack(attributes.as_ptr(), &mut address, &mut size);
                libc::pthread_attr_destroy(attributes.as_mut_ptr());
            }
        }
        Self { id: calling_id(), lowest: address.addr(), highest: address.addr() + size }
    }

    /// The limit that lets Java use up to `size` bytes from here down.
    #[inline]
    pub fn limit(self, size: usize) -> usize {
        stack_pointer().saturating_sub(size).max(self.lowest + RESERVE)
    }
}

/// The kernel's id of the calling thread. A signal handler may ask.
pub(crate) fn calling_id() -> libc::pid_t {
    // SAFETY: it has no precondition.
    unsafe { libc::gettid() }
}

impl Thread {
    /// Whether the calling thread, which is this one, has used up its native stack.
    #[inline]
    pub fn is_out_of_native_stack(&self) -> bool {
        stack_pointer() < self.native_limit.load(Ordering::Relaxed)
    }

    /// Whether it has used up the part of the reserve that is for taking and releasing locks, too.
    pub fn is_out_of_reserved_stack(&self) -> bool {
        stack_pointer() < self.native_limit.load(Ordering::Relaxed) - RESERVE / 4
    }

    /// The bytes of both stacks that the calling thread, which is this one, is using.
    pub(crate) fn stack_in_use(&self) -> usize {
        self.stack_end.load(Ordering::Relaxed).saturating_sub(stack_pointer()) + self.stack.in_use()
    }
}

impl Scope<'_> {
    /// Lets `body` call a little Java even though the stack may be used up.
    pub fn with_stack_reserve<R>(&mut self, body: impl FnOnce(&mut Self) -> R) -> R {
        let thread = self.thread();
        let set_limit = |limit| {
            thread.native_limit.store(limit, Ordering::Relaxed);
            thread.reset_stack_limit();
        };
        let limit = thread.native_limit.load(Ordering::Relaxed);
        set_limit(limit - RESERVE / 8);
        let result = body(self);
        set_limit(limit);
        result
    }
}
