//! What becomes of a panic inside a VM. It never leaves the VM, and never crosses compiled code.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::Relaxed;

use dalvik_known::Known;

use crate::thread::Thread;
use crate::{Runtime, Scope, Thrown, Throws};

/// The exit status of a VM that has met a fault of its own. It is `EX_SOFTWARE`.
pub const BROKEN_STATUS: i32 = 70;

pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let literal = panic.downcast_ref::<&str>().copied();
    literal.or_else(|| panic.downcast_ref::<String>().map(String::as_str)).unwrap_or("no message")
}

impl Runtime {
    /// For the whole of a thread's work: a panic halts the VM, whose other threads might wait for this one.
    pub fn halting_on_panic<R>(&self, work: impl FnOnce() -> R) -> R {
        catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            self.halt(BROKEN_STATUS);
            resume_unwind(panic)
        })
    }
}

impl Thread {
    /// Halts the VM after a panic on this thread, and starts to unwind.
    ///
    /// # Safety
    /// This is the calling thread, and it is running.
    #[cold]
    pub unsafe fn break_down(&self) -> Thrown {
        self.runtime.halt(BROKEN_STATUS);
        self.exception.store(0, Relaxed);
        self.terminating.store(true, Relaxed);
        Thrown::PENDING
    }
}

impl Scope<'_> {
    /// For code that runs Java or changes the VM's own state: a panic ends this VM.
    #[inline]
    pub fn contained<T>(&mut self, body: impl FnOnce(&mut Self) -> Throws<T>) -> Throws<T> {
        let (thread, top) = (self.thread(), self.thread().stack.top.get());
        catch_unwind(AssertUnwindSafe(|| body(self))).unwrap_or_else(|_| {
            thread.stack.top.set(top);
            // SAFETY: it is this scope's.
            Err(unsafe { thread.break_down() })
        })
    }

    /// For a native or a host's request, which panics when it finds an object wanting: only that call fails,
    /// with an `InternalError`.
    #[inline]
    pub fn isolated<T, E: From<Thrown>>(
        &mut self,
        body: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        catch_unwind(AssertUnwindSafe(|| body(self)))
            .unwrap_or_else(|panic| Err(self.throw_panic(&*panic).into()))
    }

    #[cold]
    fn throw_panic(&mut self, panic: &(dyn Any + Send)) -> Thrown {
        let (Ok(thrown) | Err(thrown)) = self.contained(|cx| {
            cx.check_termination()?;
            cx.thread().exception.store(0, Relaxed);
            Ok(cx.throw_new(Known::InternalError, panic_message(panic)))
        });
        thrown
    }
}
