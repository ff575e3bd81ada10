//! Looking at what a VM's threads are doing.

use std::ffi::c_void;
use std::fmt;

use dalvik_core::stack::{Interruption, JavaFrame};
use dalvik_core::thread::Attachment;

use super::{Error, Frame, Result, Vm};
use dalvik_engine::Engine;

/// Takes the stacks of a VM's threads, for a profiler. Java does not see it as a thread.
pub struct Sampler(Attachment);

impl Vm {
    /// A sampler, which is to be used on another thread than those that it watches.
    ///
    /// The first one has all code compiled again, with tables that say what each instruction is for. Sampling
    /// installs a handler of `SIGPROF`, which passes the signals of timers on to the handler that was there.
    pub fn sampler(&self) -> Result<Sampler> {
        let mut observer = self.observer()?;
        observer.enter(|cx| Engine::of(cx.runtime()).compiler.keep_source_maps(cx));
        Ok(Sampler(observer))
    }

    /// A place in the VM for a thread that Java does not see.
    pub(super) fn observer(&self) -> Result<Attachment> {
        let attachment = self.shared.runtime.attach(Some(0));
        attachment.map_err(|cause| Error::System(format!("cannot attach the thread: {cause}")))
    }

    /// For the report of a crash: visits the calling thread's frames, innermost first. The innermost has no line
    /// if it is compiled.
    ///
    /// # Safety
    /// The caller is the handler of a fatal signal, and `context` is its last argument. The thread never goes on.
    /// The VM may be damaged, so this may crash or hang, and the caller must end the process then too.
    pub unsafe fn visit_frames_after_crash(&self, context: *mut c_void, mut visit: impl FnMut(Frame)) {
        // SAFETY: the caller's promise.
        let at = unsafe { Interruption::of(context) };
        let runtime = &self.shared.runtime;
        // SAFETY: the caller's promise.
        if let Some(method) = unsafe { runtime.compiled_method_at(at) } {
            visit(Frame { line: None, ..Frame::of(JavaFrame { method, pc: 0 }) });
        }
        // SAFETY: the caller's promise.
        unsafe { runtime.visit_frames_after_crash(at, |frame| visit(Frame::of(frame))) };
    }
}

impl Sampler {
    /// The stack of each thread that is in Java or a method that Java has called, and is not waiting for
    /// anything. Each is interrupted for a moment, just where it is, and gives its innermost 1,024 frames in order.
    pub fn sample(&mut self) -> Vec<Vec<Frame>> {
        self.0.enter(|cx| {
            let all = cx.runtime().threads.all();
            let busy = all.iter().filter(|thread| cx.thread_reference(thread).is_some() && thread.is_busy());
            let stacks = busy.map(|thread| cx.sample(thread)).filter(|frames| !frames.is_empty());
            stacks.map(|frames| frames.into_iter().map(Frame::of).collect()).collect()
        })
    }
}

impl fmt::Debug for Sampler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler").finish_non_exhaustive()
    }
}
