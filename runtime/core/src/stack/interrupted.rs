//! Reads the stack of a thread that a signal has interrupted between any two instructions.
//!
//! No site describes such a place, so compiled frames are read by their source maps. The walk takes no lock,
//! allocates nothing, and stops at what it cannot make sense of.

use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering::Relaxed;

use super::{ExitRecord, InterpreterFrame, JavaFrame};
use crate::thread::Thread;

/// Rust and C frames are followed this far in search of the compiled code that called them.
const MOST_NATIVE_FRAMES: u32 = 64;

/// The registers of the thread that a signal interrupted.
#[derive(Clone, Copy)]
pub struct Interruption {
    pub instruction: usize,
    pub stack: usize,
}

impl Interruption {
    /// # Safety
    /// `context` is the last argument of a signal's handler.
    pub unsafe fn of(context: *mut c_void) -> Self {
        // SAFETY: the caller's promise.
        let registers = unsafe { &(*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs };
        Self {
            instruction: registers[libc::REG_RIP as usize] as usize,
            stack: registers[libc::REG_RSP as usize] as usize,
        }
    }
}

/// Every method of it asks that the caller be the thread's signal handler, and that the world be neither stopped
/// nor able to stop, so that no code or class is freed.
pub(super) struct InterruptedStack<'a, F> {
    pub thread: &'a Thread,
    pub at: Interruption,
    /// Takes each activation, newest first, until it wants no more.
    pub visit: F,
}

impl<'a, F: FnMut(JavaFrame<'a>) -> Option<()>> InterruptedStack<'a, F> {
    pub unsafe fn walk(mut self) -> Option<()> {
        // SAFETY: as said above. The chain from `top` leads through frames that have been written.
        unsafe {
            let first = Some(self.thread.stack.top.get());
            let frames = std::iter::successors(first, |&frame| Some((*frame).caller));
            let frames = frames.take_while(|&frame| !(*frame).caller.is_null());
            let newest_exit = frames.clone().find(|&frame| (*frame).method.is_none());
            let recorded = newest_exit.map(|exit| (*exit.cast::<ExitRecord>()).first_slot);
            if self.thread.runtime.code.containing(self.at.instruction).is_some() {
                self.running_frame()?;
            } else if let Some(slot) = self.slot_of_compiled_caller().filter(|&slot| Some(slot) != recorded) {
                self.calling_frames(slot)?;
            }
            for frame in frames {
                match *frame {
                    InterpreterFrame { method: None, .. } => {
                        self.calling_frames((*frame.cast::<ExitRecord>()).return_slot)?
                    }
                    InterpreterFrame { position, .. } if position.is_null() => {}
                    InterpreterFrame { method: Some(method), position, .. } => {
                        let pc = method.decoded.get().and_then(|code| code.try_pc_of(position));
                        (self.visit)(JavaFrame { method: method.get(), pc: pc.unwrap_or(0) })?;
                    }
                }
            }
        }
        Some(())
    }

    unsafe fn running_frame(&mut self) -> Option<()> {
        // SAFETY: as said above.
        let code = unsafe { self.thread.runtime.get().code.containing(self.at.instruction) }?;
        let (map, offset) = (&code.source_map, (self.at.instruction - code.start) as u32);
        let next = map.stretch_at(offset)?;
        // The processor takes an interrupt once an instruction is done, so the time went on the one before.
        let follows = next.start == offset && !next.is_jumped_to;
        let spent = offset.checked_sub(1).filter(|_| follows).and_then(|before| map.stretch_at(before));
        map.sources_of(spent.unwrap_or(next)).try_for_each(|source| self.visit_source(source))?;
        let slot = std::ptr::with_exposed_provenance_mut(self.at.stack + next.frame_size as usize);
        // SAFETY: as said above.
        unsafe { self.calling_frames(slot) }
    }

    /// The compiled frames from the one that the address in `slot` returns to.
    unsafe fn calling_frames(&mut self, mut slot: *mut usize) -> Option<()> {
        let (runtime, end) = (&*self.thread.runtime, self.thread.stack_end.load(Relaxed));
        loop {
            (slot.is_aligned() && (self.at.stack..end).contains(&slot.addr())).then_some(())?;
            // SAFETY: it is in the part of the stack that is in use.
            let mut address = unsafe { slot.read() };
            if address == runtime.stubs.deoptimize_on_return {
                address = self.thread.stack.original_return(slot)?;
            }
            // SAFETY: as said above.
            let Some(code) = (unsafe { runtime.code.containing(address) }) else { return Some(()) };
            match code.source_map.stretch_at((address - code.start).checked_sub(1)? as u32) {
                Some(call) => {
                    code.source_map.sources_of(call).try_for_each(|source| self.visit_source(source))?
                }
                // It was compiled before there was a profiler.
                // SAFETY: as said above.
                None => (self.visit)(JavaFrame { method: unsafe { code.method() }, pc: 0 })?,
            }
            slot = slot.wrapping_add(1).wrapping_byte_add(code.frame_size as usize);
        }
    }

    fn visit_source(&mut self, source: dalvik_abi::source_map::Source) -> Option<()> {
        // SAFETY: the source is from the map of code that has a frame.
        (self.visit)(JavaFrame { method: unsafe { self.thread.base.method(source.method) }, pc: source.pc })
    }

    /// Where the native code that was interrupted returns to compiled code. A leaf call makes no exit record, and
    /// nor has a stub at its start or its end.
    unsafe fn slot_of_compiled_caller(&self) -> Option<*mut usize> {
        unsafe extern "C" {
            fn _Unwind_Backtrace(
                step: extern "C" fn(*mut c_void, &mut Search) -> c_int,
                _: &mut Search,
            ) -> c_int;
            fn _Unwind_GetIP(context: *mut c_void) -> usize;
            fn _Unwind_GetCFA(context: *mut c_void) -> usize;
        }
        #[repr(C)]
        struct Search {
            thread: *const c_void,
            frames_left: u32,
            stack_pointer: usize,
        }
        /// Anything but 0 ends the search.
        extern "C" fn step(context: *mut c_void, search: &mut Search) -> c_int {
            // SAFETY: the unwinder gives the context, and the thread outlasts the search.
            unsafe {
                let (runtime, address) = ((*search.thread.cast::<Thread>()).runtime, _Unwind_GetIP(context));
                if address == runtime.stubs.deoptimize_on_return || runtime.code.containing(address).is_some()
                {
                    search.stack_pointer = _Unwind_GetCFA(context);
                }
            }
            search.frames_left -= 1;
            c_int::from(search.stack_pointer != 0 || search.frames_left == 0)
        }

        let thread = std::ptr::from_ref(self.thread).cast();
        let mut search = Search { thread, frames_left: MOST_NATIVE_FRAMES, stack_pointer: 0 };
        // SAFETY: it only reads the stack, by the tables that compilers and our stubs give for every instruction.
        unsafe { _Unwind_Backtrace(step, &mut search) };
        search.stack_pointer.checked_sub(size_of::<usize>()).map(std::ptr::with_exposed_provenance_mut)
    }
}
