//! What can still be told of a thread's Java stack once it has crashed.

use super::{CompiledFrames, Interruption, JavaFrame};
use crate::{Method, Runtime};

impl Runtime {
    /// The method whose compiled code was interrupted, if any was.
    ///
    /// # Safety
    /// The calling thread was interrupted `at` that point, and will not go on.
    pub unsafe fn compiled_method_at(&self, at: Interruption) -> Option<&Method> {
        // SAFETY: code is not freed while a thread is running it.
        unsafe { self.code.containing(at.instruction).map(|code| code.method()) }
    }

    /// Visits the calling thread's activations, newest first, from below [`Self::compiled_method_at`].
    ///
    /// # Safety
    /// The thread was interrupted `at` that point and will not go on. Its stack may be damaged, so the
    /// caller is ready for a second crash.
    pub unsafe fn visit_frames_after_crash(&self, at: Interruption, mut visit: impl FnMut(JavaFrame<'_>)) {
        let Some(thread) = self.threads.of_calling_os_thread() else { return };
        // SAFETY: as in `compiled_method_at`.
        if let Some(code) = unsafe { self.code.containing(at.instruction) } {
            // No exit record leads to these frames. The return address is above the method's frame, or at the
            // stack pointer if it has made none.
            let top = std::ptr::with_exposed_provenance_mut::<usize>(at.stack);
            // SAFETY: the stack pointer of compiled code is in its stack, and so is its frame.
            let has_frame = unsafe { self.code.containing(top.read()) }.is_none();
            let return_slot = if has_frame { top.wrapping_byte_add(code.frame_size as usize) } else { top };
            let callers = CompiledFrames { thread: &thread, return_slot, saved: std::ptr::null_mut() };
            callers.flat_map(|frame| frame.java_frames()).for_each(&mut visit);
        }
        // SAFETY: it is the caller's own thread.
        unsafe { thread.java_frames() }.for_each(visit);
    }
}
