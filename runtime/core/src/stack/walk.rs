//! The one stack walker, which collection, traces, exceptions and deoptimization share.

use dalvik_abi::code::Site;

use super::{ExitRecord, InterpreterFrame, SavedRegisters};
use crate::code::InstalledCode;
use crate::roots::Visitor;
use crate::thread::Thread;
use crate::{Group, Method, Scope};

/// One method activation, whether interpreted, compiled or inlined.
#[derive(Clone, Copy, Debug)]
pub struct JavaFrame<'a> {
    pub method: &'a Method,
    /// In code units; 0 in a native method.
    pub pc: u32,
}

#[derive(Clone, Copy)]
pub enum PhysicalFrame<'a> {
    /// A frame of an interpreted or native method.
    Interpreted(*mut InterpreterFrame),
    Compiled(CompiledFrame<'a>),
}

#[derive(Clone, Copy)]
pub struct CompiledFrame<'a> {
    pub(crate) code: &'a InstalledCode,
    pub(crate) site: &'a Site,
    /// Holds the address at which this frame goes on. The frame itself starts just above.
    pub return_slot: *mut usize,
    /// Null unless the frame is in a runtime call.
    pub saved: *mut SavedRegisters,
}

impl<'a> CompiledFrame<'a> {
    #[inline]
    pub fn code(&self) -> &'a InstalledCode {
        self.code
    }

    #[inline]
    pub fn site(&self) -> &'a Site {
        self.site
    }

    /// The method that was compiled.
    pub fn method(&self) -> &'a Method {
        // SAFETY: this is a frame of it.
        unsafe { self.code.method() }
    }

    /// What the frame keeps loaded.
    pub fn groups(&self) -> impl Iterator<Item = &'a Group> + use<'a> {
        self.code.groups.iter().map(|group| &**group)
    }

    /// The activations of [`Self::states`].
    pub fn java_frames(&self) -> impl Iterator<Item = JavaFrame<'a>> + use<'a> {
        let base = self.method().class().base();
        // SAFETY: the frame keeps every method that its code has inlined.
        let method = move |word| unsafe { base.method(word) };
        self.states().map(move |state| JavaFrame { method: method(state.method), pc: state.pc })
    }

    #[inline]
    pub fn stack_pointer(&self) -> *mut u8 {
        self.return_slot.wrapping_add(1).cast()
    }

    /// Holds the address at which this frame's caller goes on.
    #[inline]
    pub fn caller_slot(&self) -> *mut usize {
        self.stack_pointer().wrapping_add(self.code.frame_size as usize).cast()
    }

    /// The interpreter frames that this one stands for, innermost first.
    pub fn states(&self) -> impl Iterator<Item = &'a dalvik_abi::code::FrameMap> + use<'a> {
        let frames = &self.code.frames;
        let innermost = &frames[self.site.state as usize];
        std::iter::successors(Some(innermost), |frame| frame.caller.map(|caller| &frames[caller as usize]))
    }
}

/// The compiled frames between an exit and the entry into compiled code before it.
pub struct CompiledFrames<'a> {
    pub(super) thread: &'a Thread,
    /// Once the iteration has ended, it holds the address in the entry stub.
    pub return_slot: *mut usize,
    pub(super) saved: *mut SavedRegisters,
}

impl<'a> Iterator for CompiledFrames<'a> {
    type Item = CompiledFrame<'a>;

    #[inline]
    fn next(&mut self) -> Option<CompiledFrame<'a>> {
        let runtime = &*self.thread.runtime;
        // SAFETY: the slot is that of an exit record, or was found from a frame's size.
        let mut address = unsafe { self.return_slot.read() };
        if address == runtime.stubs.deoptimize_on_return {
            address = self.thread.stack.original_return(self.return_slot).expect("a patch is recorded");
        }
        // SAFETY: code is not freed while it has a frame.
        let code = unsafe { runtime.code.containing(address) }?;
        let frame = CompiledFrame {
            code,
            site: code.site_at(address),
            return_slot: self.return_slot,
            saved: self.saved,
        };
        (self.return_slot, self.saved) = (frame.caller_slot(), std::ptr::null_mut());
        Some(frame)
    }
}

impl Thread {
    /// # Safety
    /// `exit` is on this thread's stack, which is the caller's own or is stopped.
    pub unsafe fn compiled_frames(&self, exit: *const ExitRecord) -> CompiledFrames<'_> {
        // SAFETY: the caller's promise.
        unsafe { CompiledFrames { thread: self, return_slot: (*exit).return_slot, saved: (*exit).saved } }
    }

    /// Every frame, newest first.
    ///
    /// # Safety
    /// The thread is the caller's own, or is stopped, while the frames are in use.
    pub unsafe fn frames(&self) -> impl Iterator<Item = PhysicalFrame<'_>> {
        let (mut next, mut compiled) = (self.stack.top.get(), None::<CompiledFrames<'_>>);
        std::iter::from_fn(move || {
            loop {
                if let Some(frame) = compiled.as_mut().and_then(Iterator::next) {
                    return Some(PhysicalFrame::Compiled(frame));
                }
                let address = next;
                // SAFETY: the chain from `top` leads through live frames to the bottom one.
                let frame = unsafe { &*address };
                if frame.caller.is_null() {
                    return None;
                }
                (next, compiled) = (frame.caller, None);
                match frame.method {
                    // SAFETY: above the bottom, a frame with no method is an exit record.
                    None => compiled = Some(unsafe { self.compiled_frames(address.cast()) }),
                    Some(_) if frame.position.is_null() => {}
                    Some(_) => return Some(PhysicalFrame::Interpreted(address)),
                }
            }
        })
    }

    /// Every method activation, newest first.
    ///
    /// # Safety
    /// As for [`Self::frames`].
    pub unsafe fn java_frames(&self) -> impl Iterator<Item = JavaFrame<'_>> {
        // SAFETY: the caller's promise.
        let real = unsafe { self.frames() }.flat_map(|frame| {
            let (interpreted, compiled) = match frame {
                // SAFETY: the walker found it.
                PhysicalFrame::Interpreted(frame) => (Some(unsafe { java_frame(frame) }), None),
                PhysicalFrame::Compiled(frame) => (None, Some(frame.java_frames())),
            };
            interpreted.into_iter().chain(compiled.into_iter().flatten())
        });
        // SAFETY: the thread holds that method, and only it can pose as another.
        let posed = |(word, pc)| JavaFrame { method: unsafe { self.base.method(word) }, pc };
        real.chain(self.posed_callers.iter().rev().filter_map(|caller| caller.get()).map(posed))
    }
}

/// # Safety
/// The walker found `frame`, which stays on its stack for `'a`.
unsafe fn java_frame<'a>(frame: *mut InterpreterFrame) -> JavaFrame<'a> {
    // SAFETY: the caller's promise.
    let frame = unsafe { &*frame };
    let method = frame.method.as_deref().expect("the walker skips exit records");
    let code = method.decoded.get().filter(|_| !InterpreterFrame::is_outside_code(frame.position));
    JavaFrame { method, pc: code.map_or(0, |code| code.pc_of(frame.position)) }
}

impl PhysicalFrame<'_> {
    pub(crate) fn visit_references(self, visit: &mut Visitor<'_>) {
        // SAFETY: each slot below lies in this frame, whose thread is stopped.
        let mut visit = |slot: *mut u32| visit(unsafe { &mut *slot });
        match self {
            Self::Interpreted(frame) => {
                // SAFETY: the walker found it.
                let JavaFrame { method, pc } = unsafe { java_frame(frame) };
                let mut visit =
                    |register: usize| visit(InterpreterFrame::registers(frame).wrapping_add(register));
                // SAFETY: the walker found it.
                let InterpreterFrame { position, end, .. } = *unsafe { &*frame };
                if position == InterpreterFrame::AT_ENTRY {
                    method.reference_arguments().for_each(visit);
                } else if position == InterpreterFrame::BARE {
                    (0..(end.addr() - InterpreterFrame::registers(frame).addr()) / size_of::<u32>())
                        .for_each(visit);
                } else {
                    let flow = method.flow().expect("a method that runs has been analysed");
                    flow.before(pc).references().for_each(|register| visit(register.into()));
                }
            }
            Self::Compiled(frame) => {
                for &offset in &frame.site.reference_slots {
                    visit(frame.stack_pointer().wrapping_add(offset as usize).cast());
                }
                for register in (0..16).filter(|register| frame.site.reference_registers >> register & 1 != 0)
                {
                    visit(frame.saved.cast::<u64>().wrapping_add(register).cast());
                }
            }
        }
    }
}

impl<'s> Scope<'s> {
    /// This thread's method activations, newest first, hidden ones included.
    pub fn java_frames(&self) -> impl Iterator<Item = JavaFrame<'_>> {
        // SAFETY: it is this thread, and its frames cannot change while `self` is borrowed.
        unsafe { self.thread().java_frames() }
    }

    /// Makes this thread's calls from the host seem to come from `caller`, and that from any earlier one, to
    /// whatever looks at the stack. Returns whether there was room for it.
    pub fn pose_as(&mut self, caller: JavaFrame<'_>) -> bool {
        let thread = self.thread();
        let Some(free) = thread.posed_callers.iter().find(|caller| caller.get().is_none()) else {
            return false;
        };
        let hold = self.runtime().hold_group(caller.method.class().group());
        thread.posed_holds.borrow_mut().push(hold);
        free.set(Some((caller.method.word, caller.pc)));
        true
    }

    /// Undoes the last [`Self::pose_as`].
    pub fn end_pose(&mut self) {
        let thread = self.thread();
        if let Some(newest) = thread.posed_callers.iter().rfind(|caller| caller.get().is_some()) {
            newest.set(None);
            thread.posed_holds.borrow_mut().pop();
        }
    }

    /// The method activations of any threads, at one moment.
    pub fn java_frames_of(&mut self, threads: &[&Thread]) -> Vec<Vec<JavaFrame<'s>>> {
        assert!(threads.iter().all(|thread| thread.base == self.base()), "a thread of another VM was walked");
        // SAFETY: the world is stopped.
        self.stop_the_world(|cx, _| unsafe {
            threads.iter().map(|thread| cx.kept_frames_of(thread)).collect()
        })
    }

    /// The thread runs on afterwards, and may be the last to use a class.
    ///
    /// # Safety
    /// The world is stopped.
    pub(crate) unsafe fn kept_frames_of(&self, thread: &Thread) -> Vec<JavaFrame<'s>> {
        // SAFETY: the caller's promise.
        unsafe { thread.java_frames() }.map(|frame| self.keep_frame(frame)).collect()
    }

    /// As [`Self::keep`].
    pub fn keep_frame(&self, JavaFrame { method, pc }: JavaFrame<'_>) -> JavaFrame<'s> {
        JavaFrame { method: self.keep(method), pc }
    }
}
