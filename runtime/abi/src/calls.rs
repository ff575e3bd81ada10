//! How compiled code calls Java methods and the runtime.
//!
//! **Java calls.** `r14` holds the base and `r15` the [`crate::thread::ThreadContext`]; a call preserves no
//! other register. The caller puts the callee's method word in `eax` and does `call [r14 + rax]`, with `rsp`
//! a multiple of 16. Arguments go where [`ArgumentPlacer`] says, and the result comes back in `rax` or
//! `xmm0`. An `int` or a reference in a general register has its upper half zero; on the stack only its
//! low 4 bytes count. Stack arguments belong to the callee: they are in no stack map of the caller's.
//!
//! **The prologue** is `cmp rsp, [r15 + STACK_LIMIT]`, `jb` to a `jmp [r15 + INTERPRETER_STUB]`, then
//! `sub rsp, frame_size`. The stub finds the arguments and `eax` untouched, and deals with the overflow or
//! the safepoint. A method that calls nothing and has a small frame may leave the check out.
//!
//! **A loop entry** has no check. Its one argument is the address of the interpreter's registers, 4 bytes
//! each, which it must read before its first safepoint. It returns what the method returns.
//!
//! **Runtime calls** store a [`RuntimeCall`] and its arguments in the thread (as 8 bytes each), and do
//! `call [r15 + RUNTIME_STUB]`. That preserves every general register and the low 8 bytes of every SSE
//! register, but not the flags, so slow paths cost the register allocator nothing.
//!
//! **Leaf calls** to Rust functions that cannot collect or throw follow the System V convention.

use std::sync::atomic::AtomicUsize;

use crate::Storage;

/// Hardware numbers of general registers.
pub const BASE_REGISTER: u8 = 14;
pub const THREAD_REGISTER: u8 = 15;
/// `rsi`, `rdx`, `rcx`, `r8`, `r9`, `rdi`.
pub const ARGUMENT_REGISTERS: [u8; 6] = [6, 2, 1, 8, 9, 7];
pub const FLOAT_ARGUMENT_REGISTERS: u8 = 8;

/// What a method word points at.
#[derive(Debug)]
#[repr(C)]
pub struct MethodCell {
    pub entrypoint: AtomicUsize,
    /// The address of the runtime's own description of the method.
    pub runtime_method: AtomicUsize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentPlace {
    General(u8),
    Sse(u8),
    /// Bytes above the caller's `rsp`, before the call pushes its return address.
    Stack(u32),
}

/// Hands out the places of a call's arguments, from left to right, the receiver first.
#[derive(Debug, Default)]
pub struct ArgumentPlacer {
    general: usize,
    sse: u8,
    stack: u32,
}

impl ArgumentPlacer {
    #[inline]
    pub fn place(&mut self, argument: Storage) -> ArgumentPlace {
        if argument.is_floating() && self.sse < FLOAT_ARGUMENT_REGISTERS {
            self.sse += 1;
            ArgumentPlace::Sse(self.sse - 1)
        } else if !argument.is_floating() && self.general < ARGUMENT_REGISTERS.len() {
            self.general += 1;
            ArgumentPlace::General(ARGUMENT_REGISTERS[self.general - 1])
        } else {
            self.stack += 8;
            ArgumentPlace::Stack(self.stack - 8)
        }
    }

    /// Bytes of stack that the arguments so far take.
    pub fn stack_size(&self) -> u32 {
        self.stack
    }
}

/// A service of the runtime. Unless it says otherwise, each needs a [`crate::code::Site`] at its return
/// address, and may collect and throw. If the code is invalidated meanwhile, the runtime undoes the call
/// and the interpreter executes the instruction of the site's frame state again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u64)]
pub enum RuntimeCall {
    /// Stops for a safepoint.
    Poll,
    /// Leaves for the interpreter, for the reason in [`crate::code::SiteKind::Exit`]. Does not return.
    Deoptimize,
    /// `(class word) -> object`
    NewInstance,
    /// `(array class word, length) -> array`; throws if the length is negative.
    NewArray,
    /// `(class word)`: returns once the class is initialized, or is being initialized by this thread.
    InitializeClass,
    /// `(object)`, not null.
    MonitorEnter,
    /// `(object) -> 1`, or 0 with nothing done if the thread does not hold the lock. Needs no site.
    MonitorExit,
    /// `(object)`: follows an inline unlock that found `CONTENDED`. Needs no site.
    WakeContender,
    /// `(receiver, interface method word) -> method word`; throws if the receiver has no such method.
    SelectInterfaceMethod,
    /// `(exception)`, not null: goes on as if a callee had thrown it. Does not return.
    Throw,
    /// `(a, b, check) -> exception`, for a [`crate::RuntimeCheck`] that has failed, which says what `a` and `b` are.
    NewException,
    /// A counter of profiling code has passed its limit: see [`crate::profile`].
    Hot,
}
