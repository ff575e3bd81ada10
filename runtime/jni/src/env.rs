//! What JNI keeps for one thread. A host library's `JNIEnv*` points at it.

use std::cell::{Cell, OnceCell, RefCell};

use dalvik_core::foreign::{Barrier, ForeignRoots};
use dalvik_core::thread::Thread;
use dalvik_core::{Handle, Scope, Thrown, Throws, Unheld};
use dalvik_known::{self as known, Known};

use crate::functions::Critical;
use crate::references::{Kind, Locals, Reference, SharedReferences};
use crate::{Jni, guest, host, shared_references};

#[repr(C)]
pub struct Env {
    /// First, where C looks for it.
    table: *const usize,
    /// What native code has pending. It is not left in the thread, since C may go on calling Java.
    exception: Cell<u32>,
    pub(crate) barrier: Option<Barrier>,
    pub(crate) opened: host::Opened,
    pub(crate) locals: Locals,
    thread: Unheld<Thread>,
    jni: Unheld<Jni>,
    shared: Unheld<SharedReferences>,
    pub(crate) criticals: RefCell<Vec<Critical>>,
    /// How many arrays C has the addresses of. The thread is not blocked meanwhile, so nothing is collected.
    pub(crate) pins: Cell<usize>,
    pub(crate) host: host::ThreadState,
    pub(crate) guest: OnceCell<guest::ThreadState>,
}

// SAFETY: these are all its references. Its thread changes them only while it runs.
unsafe impl ForeignRoots for Env {
    unsafe fn visit_strong(&self, visit: &mut dyn FnMut(&mut u32)) {
        self.locals.visit(visit);
        self.criticals.borrow_mut().iter_mut().for_each(|critical| visit(&mut critical.array));
        let mut exception = self.exception.get();
        visit(&mut exception);
        self.exception.set(exception);
    }
}

impl Env {
    /// This thread's. Making it reaches no safepoint.
    #[inline(always)]
    pub(crate) fn of<'s>(cx: &Scope<'s>) -> &'s Self {
        // SAFETY: it has a scope.
        unsafe { Self::of_thread(cx.thread()) }
    }

    /// # Safety
    /// It is the calling thread, and it is running.
    #[inline(always)]
    pub(crate) unsafe fn of_thread(thread: &Thread) -> &Self {
        // SAFETY: the caller's promise, and nothing else gives a thread foreign roots.
        unsafe { thread.foreign_roots().unwrap_or_else(|| Self::create(thread)) }
    }

    /// # Safety
    /// As for [`Self::of_thread`].
    #[cold]
    unsafe fn create(thread: &Thread) -> &Self {
        // SAFETY: the caller's promise. This scope makes no handle, and so disturbs no other.
        let cx = unsafe { Scope::new(thread) };
        let runtime = cx.runtime();
        // SAFETY: the thread owns the result, and drops it while it is still attached to its VM.
        let (thread, jni, shared) = unsafe {
            (Unheld::new(cx.thread()), Unheld::new(Jni::of(runtime)), Unheld::new(shared_references(runtime)))
        };
        let env = cx.give_foreign_roots(Self {
            table: host::table(),
            exception: Cell::new(0),
            barrier: runtime.barrier(),
            opened: Default::default(),
            locals: Locals::default(),
            thread,
            jni,
            shared,
            criticals: RefCell::default(),
            pins: Cell::new(0),
            host: host::ThreadState::new(runtime),
            guest: OnceCell::new(),
        });
        env.host.announce(env);
        env
    }

    #[inline(always)]
    pub(crate) fn thread(&self) -> &Thread {
        &self.thread
    }

    #[inline(always)]
    pub(crate) fn jni(&self) -> &Jni {
        &self.jni
    }

    #[inline(always)]
    pub(crate) fn shared(&self) -> &SharedReferences {
        &self.shared
    }

    /// The object of a `jobject`, which is 0 for null and for a cleared reference; `None` if it is no reference.
    #[inline(always)]
    pub(crate) fn decode(&self, bits: u64, is_exact: bool) -> Option<u32> {
        let Some(reference) = Reference::decode(bits) else {
            return if bits == 0 {
                Some(0)
            } else {
                (!is_exact).then(|| self.direct_argument(bits, false))?
            };
        };
        match reference.kind {
            Kind::Local => self.locals.get(reference, is_exact),
            Kind::Global => self.shared.global.get(reference),
            Kind::Weak => self.shared.weak.get(reference),
        }
    }

    #[inline]
    pub(crate) fn new_local(&self, cx: &Scope<'_>, object: Option<Handle<'_>>) -> u64 {
        object.map_or(0, |object| self.locals.add(cx.get(object).raw()))
    }

    #[inline(always)]
    pub(crate) fn has_exception(&self) -> bool {
        self.exception.get() != 0
    }

    #[inline]
    pub(crate) fn take_exception<'s>(&self, cx: &Scope<'s>) -> Option<Handle<'s>> {
        // SAFETY: it was a root until now.
        unsafe { cx.root_raw(self.exception.take()) }
    }

    /// `exception` is a `Throwable`.
    pub(crate) fn set_exception(&self, cx: &Scope<'_>, exception: Handle<'_>) {
        self.exception.set(cx.get(exception).raw());
    }

    /// Moves what Java has thrown to where native code sees it. To that, termination looks like a bare `Error`.
    #[cold]
    pub(crate) fn hold_exception(&self, cx: &mut Scope<'_>, thrown: Thrown) {
        let caught =
            cx.catch(thrown).or_else(|_| cx.known(Known::Error).and_then(|class| cx.new_object(class)));
        if let Ok(exception) = caught {
            self.set_exception(cx, exception);
        }
    }

    /// What detaching does to a thread, which has no call of a native method in progress.
    pub(crate) fn let_go(&self, cx: &mut Scope<'_>) {
        self.locals.clear();
        cx.release_locks_above(0);
        if let Some((exception, thread)) = self.take_exception(cx).zip(cx.thread_object()) {
            let told =
                cx.call_virtual(thread, known::thread::DISPATCH_UNCAUGHT_EXCEPTION, &[exception.into()]);
            let _ = told.map_err(|thrown| cx.catch(thrown));
        }
    }

    /// Throws whatever native code has left pending on its return.
    #[inline(always)]
    pub(crate) fn pass_exception_on(&self, cx: &Scope<'_>) -> Throws<()> {
        #[cold]
        fn throw(env: &Env, cx: &Scope<'_>) -> Thrown {
            env.take_exception(cx).map_or(Thrown::PENDING, |exception| cx.rethrow(exception))
        }
        if self.has_exception() || cx.thread().is_terminating() { Err(throw(self, cx)) } else { Ok(()) }
    }
}
