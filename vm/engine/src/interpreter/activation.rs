//! An interpreter frame, and unchecked access to its registers.

use dalvik_core::stack::{DecodedCode, DecodedInstruction, InterpreterFrame};
use dalvik_core::thread::Thread;
use dalvik_core::{Base, Method, Ref, Unheld};
use dalvik_dex::code as dex;

use super::opcode::RANGE;
use std::marker::PhantomData;

/// A frame on the running thread's side stack.
///
/// Register numbers and positions are not checked here: the verifier has checked those in the code, and that each
/// register holds what an instruction takes from it. That is the contract of every `unsafe fn` below.
#[derive(Clone, Copy, PartialEq)]
pub struct Activation<'a>(*mut InterpreterFrame, PhantomData<&'a Thread>);

impl<'a> Activation<'a> {
    /// # Safety
    /// `thread` is the calling thread, and it is running. Neither the result nor what it lends is used once its frame
    /// has been popped, and the same goes for those of [`Self::push`] and [`Self::pop`].
    #[inline(always)]
    pub unsafe fn top(thread: &'a Thread) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { thread.stack() }.top.get(), PhantomData)
    }

    pub fn address(self) -> *mut InterpreterFrame {
        self.0
    }

    /// Pushes a frame of `size` bytes, for which there is room, and leaves its registers as they are.
    #[inline(always)]
    pub unsafe fn push(
        self,
        thread: &Thread,
        method: &Method,
        size: usize,
        position: *const DecodedInstruction,
    ) -> Self {
        // SAFETY: `self` is the top frame, and the caller has checked the room after it.
        unsafe {
            let frame = (*self.0).end;
            frame.write(InterpreterFrame {
                caller: self.0,
                method: Some(Unheld::new(method)),
                position,
                end: frame.byte_add(size),
            });
            thread.stack().publish(frame);
            Self(frame, PhantomData)
        }
    }

    /// Pops this frame, which is the top one, and returns its caller.
    #[inline(always)]
    pub unsafe fn pop(self, thread: &Thread) -> Self {
        let caller = self.header().caller;
        // SAFETY: the contract above.
        unsafe { thread.stack() }.top.set(caller);
        Self(caller, PhantomData)
    }

    #[inline(always)]
    fn header(self) -> &'a InterpreterFrame {
        // SAFETY: the promise made to `top`, and this is read at once.
        unsafe { &*self.0 }
    }

    /// Where the next frame would go.
    #[inline(always)]
    pub fn end(self) -> *mut InterpreterFrame {
        self.header().end
    }

    pub fn method(self) -> &'a Method {
        let method = self.header().method.expect("an activation is no exit record");
        // SAFETY: a frame keeps its method.
        unsafe { method.get() }
    }

    pub fn code(self) -> &'a DecodedCode {
        self.method().decoded().expect("a method is decoded before it runs")
    }

    #[inline(always)]
    pub fn position(self) -> *const DecodedInstruction {
        self.header().position
    }

    #[inline(always)]
    pub unsafe fn set_position(self, position: *const DecodedInstruction) {
        // SAFETY: as in `header`.
        unsafe { (*self.0).position = position }
    }

    pub fn pc(self) -> u32 {
        self.code().pc_of(self.position())
    }

    /// The DEX instruction that the frame is at.
    pub fn source(self) -> dex::Instruction {
        let code = self.method().code().expect("a method that runs has code");
        code.bytecode.decode(self.pc()).expect("it has been decoded before")
    }

    #[inline(always)]
    pub fn registers(self) -> *mut u32 {
        InterpreterFrame::registers(self.0)
    }

    /// A register, or for a type of 8 bytes a pair.
    #[inline(always)]
    pub unsafe fn get<T>(self, register: u16) -> T {
        // SAFETY: the contract above.
        unsafe { self.registers().add(register.into()).cast::<T>().read_unaligned() }
    }

    #[inline(always)]
    pub unsafe fn set<T>(self, register: u16, value: T) {
        const { assert!(size_of::<T>() == 4 || size_of::<T>() == 8) };
        // SAFETY: the contract above.
        unsafe { self.registers().add(register.into()).cast::<T>().write_unaligned(value) }
    }

    /// The object in a register. It must not be kept across a safepoint.
    #[inline(always)]
    pub unsafe fn object<'r>(self, base: Base, register: u16) -> Option<Ref<'r>> {
        // SAFETY: the contract above; a live register is a root.
        unsafe { Ref::from_raw(base, self.get(register)) }
    }

    /// Copies the arguments of a call to `target`, which has room for at least five, and returns their count.
    #[inline(always)]
    pub unsafe fn copy_arguments(self, call: &DecodedInstruction, target: *mut u32) -> usize {
        let count = usize::from(call.c & !RANGE);
        // SAFETY: the contract above. An unused nibble names a register that may be past the frame's end,
        // but not past the stack's.
        unsafe {
            if call.c & RANGE == 0 {
                // Five copies cost less than a branch on how many are needed.
                let (first, others) = (call.a, call.b);
                target.write(self.get(first));
                for nibble in 0..4 {
                    target.add(1 + nibble).write(self.get(others >> (4 * nibble) & 15));
                }
            } else {
                target.copy_from_nonoverlapping(self.registers().add(call.a.into()), count);
            }
        }
        count
    }
}
