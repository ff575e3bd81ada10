//! The bounds of the OS thread's stack.

use std::cell::Cell;
use std::mem::MaybeUninit;

use super::Thread;

/// What is kept free under the limit for the runtime itself: loading classes, collecting, throwing.
pub(super) const RESERVE: usize = 256 << 10;

#[inline(always)]
fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe { std::arch::asm!("mov {}, rsp", out(reg) pointer, options(nomem, nostack, preserves_flags)) };
    pointer
}

pub(super) fn os_thread() -> libc::pthread_t {
    // SAFETY: it has no precondition.
    unsafe { libc::pthread_self() }
}

/// The lowest address of the calling thread's stack, or 0 if the system does not say.
fn lowest_address() -> usize {
    let (mut attributes, mut address, mut size) = (MaybeUninit::uninit(), std::ptr::null_mut(), 0);
    // SAFETY: the attributes are used only after the first call has filled them in.
    unsafe {
        if libc::pthread_getattr_np(os_thread(), attributes.as_mut_ptr()) == 0 {
            libc::pthread_attr_getstack(attributes.as_ptr(), &mut address, &mut size);
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
    }
    address.addr()
}

/// The limit that lets Java use up to `size` bytes from here down.
#[inline]
pub(super) fn limit(size: usize) -> usize {
    thread_local! {
        /// A fact about the OS thread, whichever VM asks; finding it out can mean reading `/proc`.
        static LOWEST: Cell<usize> = const { Cell::new(0) };
    }
    if LOWEST.get() == 0 {
        LOWEST.set(lowest_address());
    }
    stack_pointer().saturating_sub(size).max(LOWEST.get() + RESERVE)
}

impl Thread {
    /// Whether the calling thread, which is this one, has used up its native stack.
    #[inline]
    pub fn is_out_of_native_stack(&self) -> bool {
        stack_pointer() < self.native_limit.get()
    }

    /// Lets `body`, which runs on this thread, call a little Java even though the stack may be used up.
    pub fn with_stack_reserve<R>(&self, body: impl FnOnce() -> R) -> R {
        let limit = self.native_limit.get();
        self.native_limit.set(limit - RESERVE / 4);
        self.reset_stack_limit();
        let result = body();
        self.native_limit.set(limit);
        self.reset_stack_limit();
        result
    }
}
