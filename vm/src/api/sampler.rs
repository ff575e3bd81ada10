//! Looking at what a VM's threads are doing.

use std::fmt;

use dalvik_core::stack::{Interruption, JavaFrame};
use dalvik_core::thread::Attachment;

use super::{Error, Frame, Result, Vm};

/// Takes the stacks of a VM's threads, for a profiler. Java does not see it as a thread.
pub struct Sampler(Attachment);

impl Vm {
    /// A sampler, which is to be used on another thread than those that it watches.
    pub fn sampler(&self) -> Result<Sampler> {
        let attachment = self.shared.runtime.attach(None);
        attachment.map(Sampler).map_err(|cause| Error::System(format!("cannot attach a sampler: {cause}")))
    }

    /// Visits the calling thread's frames, innermost first. The innermost has no line if it is compiled.
    ///
    /// # Safety
    /// As for [`dalvik_core::Runtime::visit_frames_after_crash`].
    #[doc(hidden)]
    pub unsafe fn visit_frames_after_crash(&self, at: Interruption, mut visit: impl FnMut(Frame)) {
        let runtime = &self.shared.runtime;
        if let Some(method) = runtime.compiled_method_at(at) {
            visit(Frame { line: None, ..Frame::of(JavaFrame { method, pc: 0 }) });
        }
        // SAFETY: the caller's promise.
        unsafe { runtime.visit_frames_after_crash(at, |frame| visit(Frame::of(frame))) };
    }
}

impl Sampler {
    /// The stack, innermost frame first, of each thread that is running Java and not waiting for anything.
    /// Each is paused for a moment at its next safepoint.
    pub fn sample(&mut self) -> Vec<Vec<Frame>> {
        self.0.enter(|cx| {
            let all = cx.runtime().threads.all();
            let running: Vec<_> = all
                .iter()
                .filter(|thread| thread.id != cx.thread().id && thread.is_running())
                .map(|thread| &**thread)
                .collect();
            let stacks = if running.is_empty() { Vec::new() } else { cx.java_frames_of(&running) };
            stacks
                .into_iter()
                .filter(|frames| !frames.is_empty())
                .map(|frames| frames.into_iter().map(Frame::of).collect())
                .collect()
        })
    }
}

impl fmt::Debug for Sampler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler").finish_non_exhaustive()
    }
}
