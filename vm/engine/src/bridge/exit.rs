//! Calls from compiled code into Rust, and the ways back: returning, or unwinding to a handler.

use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};

use dalvik_abi::MethodWord;
use dalvik_abi::calls::{ARGUMENT_REGISTERS, ArgumentPlace, ArgumentPlacer, RuntimeCall};
use dalvik_abi::code::{Failure, OnThrow};
use dalvik_core::stack::{CompiledFrame, ExitRecord, JavaFrame, SavedRegisters, SideStack};
use dalvik_core::thread::Thread;
use dalvik_core::{Method, Scope, Thrown, Throws};

use super::deoptimize::{Continuation, Deoptimized, deoptimize};
use super::runtime_calls::{self, Served};
use super::stubs::{self, Resume, SAVE_AREA};
use crate::interpreter::{argument_area, call_plainly, call_with_placed_arguments, profile};
use dalvik_abi::thread::ThreadContext;

/// A thread that has left compiled code through a stub, with the exit record that shows its frames.
pub(super) struct Exit<'a> {
    pub cx: Scope<'a>,
    record: *mut ExitRecord,
    /// The slot of the stub's own return address.
    first_slot: *mut usize,
}

/// The handlers are called only by their stubs, on a running thread whose older scopes wait below the
/// compiled code. `saved` is the stub's save area.
impl<'a> Exit<'a> {
    /// Runs a handler. A panic cannot cross compiled frames, so it ends the VM, and they unwind for that reason.
    #[inline]
    unsafe fn handle(
        thread: &'a Thread,
        saved: *mut SavedRegisters,
        all_are_saved: bool,
        handler: impl FnOnce(Self) -> Resume,
    ) -> Resume {
        // SAFETY: as said above; every way out of an `Exit` pops the record.
        unsafe {
            let first_slot = saved.byte_add(SAVE_AREA).cast();
            let record = thread
                .stack()
                .push_exit(first_slot, if all_are_saved { saved } else { std::ptr::null_mut() });
            let exit = Self { cx: Scope::new(thread), record, first_slot };
            catch_unwind(AssertUnwindSafe(|| handler(exit))).unwrap_or_else(|_| {
                let _ = thread.break_down();
                thread.stack().top.set(record.cast());
                Self::unwind_from(thread, record)
            })
        }
    }

    /// Ends a call that has thrown, for a stub that has pushed `record` itself. It never asks to return.
    ///
    /// # Safety
    /// As above, and `record` is on top of the thread's stack.
    #[cold]
    pub unsafe fn unwind_from(thread: &'a Thread, record: *mut ExitRecord) -> Resume {
        // SAFETY: the caller's promise.
        unsafe { Self { cx: Scope::new(thread), record, first_slot: std::ptr::null_mut() } }.unwind()
    }

    #[inline]
    pub fn context(&self) -> &'a ThreadContext {
        // SAFETY: as said above.
        unsafe { self.cx.thread().context() }
    }

    #[inline]
    fn stack(&self) -> &'a SideStack {
        // SAFETY: as said above.
        unsafe { self.cx.thread().stack() }
    }

    /// The newest compiled frame, unless Rust made the call that this exit would return from.
    #[inline]
    pub fn frame(&self) -> Option<CompiledFrame<'a>> {
        // SAFETY: the record is on this thread's stack.
        unsafe { self.cx.thread().compiled_frames(self.record) }.next()
    }

    /// Takes `frame`, which is the newest, off the stack as the walker sees it. Its code may now be freed.
    pub fn drop_frame(&mut self, frame: CompiledFrame<'_>) {
        self.drop_frames_below(frame.caller_slot());
    }

    fn drop_frames_below(&mut self, return_slot: *mut usize) {
        self.stack().forget_patches_through(return_slot.wrapping_sub(1));
        // SAFETY: the record is on this thread's stack.
        unsafe { ((*self.record).return_slot, (*self.record).saved) = (return_slot, std::ptr::null_mut()) };
    }

    /// Pops the exit record, and returns the slot of the address that the newest frame left goes on at.
    #[inline]
    pub fn pop_record(&mut self) -> *mut usize {
        // SAFETY: the record is on this thread's stack.
        let record = unsafe { &*self.record };
        self.stack().top.set(record.frame.caller);
        record.return_slot
    }

    /// Goes on in the newest frame left, as if the call that it made had ended in `outcome`.
    #[inline]
    fn finish(mut self, outcome: Throws<u64>) -> Resume {
        match outcome {
            Ok(result) => {
                self.context().result.set(result);
                let slot = self.pop_record();
                if slot == self.first_slot { Resume::RETURN } else { return_through(slot) }
            }
            Err(_) => self.unwind(),
        }
    }

    /// Drops the frames that have no handler, and returns the next.
    fn frame_to_unwind(&mut self) -> Option<CompiledFrame<'a>> {
        // The return addresses of the last few, and their sizes. Deep recursion has no others.
        let mut passed = [(0, 0); 4];
        loop {
            let frame = self.frame()?;
            if frame.site().on_throw != OnThrow::Unwind {
                return Some(frame);
            }
            for JavaFrame { method, pc } in frame.java_frames() {
                profile::record_failure(method, pc, Failure::Exception);
            }
            let (mut slot, address) =
                (frame.caller_slot(), frame.code().start + frame.site().return_offset as usize);
            passed = [(address, slot.addr() - frame.return_slot.addr()), passed[0], passed[1], passed[2]];
            // SAFETY: above a compiled frame is its return address.
            let return_address = |slot: *mut usize| unsafe { slot.read() };
            while let Some(&(_, size)) = passed.iter().find(|known| known.0 == return_address(slot)) {
                slot = slot.wrapping_byte_add(size);
            }
            self.drop_frames_below(slot);
        }
    }

    /// Pops compiled frames until one takes the pending exception, or else returns to Rust with it.
    #[cold]
    fn unwind(mut self) -> Resume {
        let thread = self.cx.thread();
        while let Some(frame) = self.frame_to_unwind() {
            if thread.is_terminating() {
                self.drop_frame(frame);
                continue;
            }
            match frame.site().on_throw {
                OnThrow::LandingPad(offset) if !frame.code().is_invalidated() => {
                    let exception = self.cx.catch(Thrown::PENDING).expect("the thread is not terminating");
                    self.context().result.set(self.cx.get(exception).raw().into());
                    self.pop_record();
                    return Resume {
                        stack_pointer: frame.stack_pointer().addr(),
                        address: frame.code().start + offset as usize,
                    };
                }
                // The interpreter would run below the popped frames, and after an overflow that is no room at all.
                _ if frame.return_slot != self.first_slot => {
                    return Resume {
                        stack_pointer: self.pop_record().addr(),
                        address: stubs::rethrow_address(),
                    };
                }
                _ => match deoptimize(&mut self, frame, Continuation::Throw) {
                    Deoptimized::Finished(Err(_)) => {}
                    other => return self.after_deoptimization(other),
                },
            }
        }
        return_through(self.pop_record())
    }

    fn leave_for_interpreter(mut self, continuation: Continuation) -> Resume {
        let frame = self.frame().expect("compiled code made the call");
        let deoptimized = deoptimize(&mut self, frame, continuation);
        self.after_deoptimization(deoptimized)
    }

    fn after_deoptimization(self, deoptimized: Deoptimized) -> Resume {
        match deoptimized {
            Deoptimized::Finished(outcome) => self.finish(outcome),
            Deoptimized::Refilled { return_slot } => return_through(return_slot),
        }
    }
}

/// What `ret` would do with the stack pointer at `slot`.
fn return_through(slot: *mut usize) -> Resume {
    // SAFETY: the slot holds the return address of a call that is in progress.
    Resume { stack_pointer: slot.wrapping_add(1).addr(), address: unsafe { slot.read() } }
}

/// A call of a method that has no compiled code, or whose prologue found the stack limit raised.
pub(super) unsafe extern "C" fn on_call(thread: &Thread, saved: *mut SavedRegisters) -> Resume {
    // SAFETY: the stub has saved the method word and the argument registers, and the other arguments lie
    // above the return address.
    unsafe {
        Exit::handle(thread, saved, false, |mut exit| {
            let method = thread.base.method(MethodWord((*saved).general[0] as u32));
            let outcome = if method.passes_plainly() {
                let arguments =
                    ARGUMENT_REGISTERS.map(|register| (*saved).general[usize::from(register)] as u32);
                call_plainly(&mut exit.cx, method, arguments)
            } else {
                place_arguments(method, &*saved, exit.first_slot.add(1), argument_area(thread));
                call_with_placed_arguments(&mut exit.cx, method)
            };
            exit.finish(outcome)
        })
    }
}

/// Copies a call's arguments from the machine's registers and `stack` to DEX registers.
///
/// # Safety
/// They are those of `method`, and `target` has room for them and one more.
unsafe fn place_arguments(
    method: &Method,
    saved: &SavedRegisters,
    stack: *const usize,
    mut target: *mut u32,
) {
    let mut placer = ArgumentPlacer::default();
    for &kind in method.argument_kinds() {
        // SAFETY: the caller's promise.
        unsafe {
            let bits = match placer.place(kind) {
                ArgumentPlace::General(register) => saved.general[usize::from(register)],
                ArgumentPlace::Sse(register) => saved.sse[usize::from(register)],
                ArgumentPlace::Stack(offset) => stack.byte_add(offset as usize).cast::<u64>().read(),
            };
            target.cast::<u64>().write_unaligned(bits);
            target = target.add(1 + usize::from(kind.is_wide()));
        }
    }
}

pub(super) unsafe extern "C" fn on_runtime_call(thread: &Thread, saved: *mut SavedRegisters) -> Resume {
    // SAFETY: the stub has saved every register, and compiled code has stored a `RuntimeCall` and what that is
    // documented to take.
    unsafe {
        let call = std::mem::transmute::<u64, RuntimeCall>(thread.context().call.get());
        if call == RuntimeCall::NewException && repeat_exception(thread, saved) {
            return Resume::RETURN;
        }
        serve_runtime_call(thread, saved, call)
    }
}

/// Makes the exception of a failed check the thread's result, if that needs no more than a copy.
#[inline(always)]
unsafe fn repeat_exception(thread: &Thread, saved: *mut SavedRegisters) -> bool {
    // SAFETY: as for the handler. Nothing here reaches a safepoint, or makes a handle.
    unsafe {
        let (stack, cx) = (thread.stack(), ManuallyDrop::new(Scope::new(thread)));
        let caller = stack.top.get();
        stack.push_exit(saved.byte_add(SAVE_AREA).cast(), saved);
        let copy = cx.repeat_exception(runtime_calls::failed_check(thread));
        stack.top.set(caller);
        copy.inspect(|copy| thread.context().result.set(copy.raw().into())).is_some()
    }
}

#[inline(never)]
unsafe fn serve_runtime_call(thread: &Thread, saved: *mut SavedRegisters, call: RuntimeCall) -> Resume {
    // SAFETY: as for the handler.
    unsafe {
        Exit::handle(thread, saved, true, |mut exit| match runtime_calls::serve(&mut exit, call) {
            Ok(Served::Result(result)) => exit.finish(Ok(result)),
            Ok(Served::Deoptimize) => exit.leave_for_interpreter(Continuation::Execute),
            Err(_) => exit.unwind(),
        })
    }
}

/// Goes on unwinding, now that the native stack has been cut back to the newest frame left.
pub(super) unsafe extern "C" fn on_rethrow(thread: &Thread, saved: *mut SavedRegisters) -> Resume {
    // SAFETY: the frame is in an invoke, across which no register is live.
    unsafe { Exit::handle(thread, saved, false, Exit::unwind) }
}

pub(super) unsafe extern "C" fn on_return_to_invalid_code(
    thread: &Thread,
    saved: *mut SavedRegisters,
) -> Resume {
    // SAFETY: the stub has saved both result registers.
    unsafe {
        let returned = Continuation::Return { general: (*saved).general[0], sse: (*saved).sse[0] };
        Exit::handle(thread, saved, false, |exit| exit.leave_for_interpreter(returned))
    }
}
