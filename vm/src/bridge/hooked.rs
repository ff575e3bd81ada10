//! Calls from compiled code to a method that has a hook.
//!
//! Java's argument registers are System V's with the first moved to the end. So the stub passes a [`Call`] in
//! that one and leaves the others where they are, and a function that is made for the hook's type takes them
//! straight to its body.

use std::arch::naked_asm;
use std::cell::Cell;

use dalvik_abi::MethodWord;
use dalvik_abi::calls::{ARGUMENT_REGISTERS, ArgumentPlace, ArgumentPlacer};
use dalvik_abi::thread::offsets::RESULT;
use dalvik_core::stack::Frame;
use dalvik_core::thread::Thread;
use dalvik_core::{Arguments, Scope};

use super::exit::Exit;
use crate::hooks::{self, Body, Hook};
use crate::interpreter::{Activation, argument_area};

/// What the stub pushes. The arguments that no register takes follow it.
#[repr(C)]
pub struct Call {
    callee: Callee,
    thread: *const Thread,
    last_general: u64,
    return_address: usize,
}

#[repr(C)]
union Callee {
    word: u32,
    hook: *const Hook,
}

#[repr(C)]
pub struct Outcome {
    /// The result; or after an exception, the stack pointer to go on with.
    word: u64,
    /// Where to go on after an exception; else 0.
    handler: usize,
}

pub type HookEntry = unsafe extern "C" fn(
    *mut Call,
    u64,
    u64,
    u64,
    u64,
    u64,
    f64,
    f64,
    f64,
    f64,
    f64,
    f64,
    f64,
    f64,
) -> Outcome;

/// The entrypoint of a method that has a hook.
pub fn hooked_entrypoint() -> usize {
    // SAFETY: it keeps to the conventions of `dalvik_abi::calls`, and Rust never calls it.
    #[unsafe(naked)]
    unsafe extern "C" fn hooked() {
        naked_asm!(
            "push rdi; push r15; push rax",
            "mov rdi, rsp",
            "call {find_hook}",
            "test rdx, rdx",
            "jnz 2f",
            "movq xmm0, rax",
            "add rsp, 24",
            "ret",
            "2: mov rsp, rax",
            "mov rax, [r15 + {result}]",
            "movq xmm0, rax",
            "jmp rdx",
            find_hook = sym find_hook,
            result = const RESULT,
        )
    }
    hooked as *const () as usize
}

/// The hook is read once, since another may take its place at any moment.
#[rustfmt::skip]
unsafe extern "C" fn find_hook(
    call: *mut Call,
    g0: u64, g1: u64, g2: u64, g3: u64, g4: u64,
    f0: f64, f1: f64, f2: f64, f3: f64, f4: f64, f5: f64, f6: f64, f7: f64,
) -> Outcome {
    // SAFETY: the stub has filled in the call. It is a method's entrypoint only once that has a hook, which
    // it then has for as long as any thread runs.
    unsafe {
        let method = (*(*call).thread).base.method(MethodWord((*call).callee.word));
        let hook = hooks::of(method).unwrap_unchecked();
        (*call).callee.hook = hook;
        (hook.entry)(call, g0, g1, g2, g3, g4, f0, f1, f2, f3, f4, f5, f6, f7)
    }
}

/// Runs a hook in a frame of its method, as the interpreter would. It checks neither stack: the caller has
/// checked both, the frame fits in the slack, and any call back into Java checks again.
///
/// # Safety
/// Only `find_hook` calls it, for a hook whose body is a `B`.
#[rustfmt::skip]
pub unsafe extern "C" fn enter_hook<B: Body>(
    call: *mut Call,
    g0: u64, g1: u64, g2: u64, g3: u64, g4: u64,
    f0: f64, f1: f64, f2: f64, f3: f64, f4: f64, f5: f64, f6: f64, f7: f64,
) -> Outcome {
    // SAFETY: the caller's promise.
    unsafe { run::<B>(call, [g0, g1, g2, g3, g4, (*call).last_general], [f0, f1, f2, f3, f4, f5, f6, f7]) }
}

#[inline(always)]
unsafe fn run<B: Body>(call: *mut Call, general: [u64; 6], sse: [f64; 8]) -> Outcome {
    // SAFETY: the thread is running, and its older scopes wait below the compiled code. The arguments are where
    // the placer says, and the frame makes them roots before the body can reach a safepoint.
    unsafe {
        let (thread, hook) = (&*(*call).thread, &*(*call).callee.hook);
        let (body, kinds) = (&*(&raw const *hook.body).cast::<B>(), B::argument_kinds(hook.method));
        let caller = thread.stack.top.get();
        let record = thread.stack.push_exit(&raw mut (*call).return_address, std::ptr::null_mut());

        let (registers, mut count, mut placer) = (argument_area(thread), 0, ArgumentPlacer::default());
        for &kind in kinds {
            let bits = match placer.place(kind) {
                ArgumentPlace::General(register) => general[POSITIONS[usize::from(register)]],
                ArgumentPlace::Sse(register) => sse[usize::from(register)].to_bits(),
                ArgumentPlace::Stack(offset) => call.add(1).byte_add(offset as usize).cast::<u64>().read(),
            };
            if kind.is_wide() {
                registers.add(count).cast::<u64>().write_unaligned(bits);
            } else {
                registers.add(count).write(bits as u32);
            }
            count += 1 + usize::from(kind.is_wide());
        }
        Activation(record.cast()).push(thread, hook.method, Frame::size_with(count), Frame::AT_ENTRY);

        let registers = std::slice::from_raw_parts(registers.cast::<Cell<u32>>(), count);
        let mut cx = Scope::new(thread);
        let result = body.call(&mut cx, Arguments::of_kinds(hook.method, kinds, registers));
        let result = result.map(|result| result.to_bits(&cx));
        drop(cx);
        if let Ok(word) = result {
            thread.stack.top.set(caller);
            return Outcome { word, handler: 0 };
        }
        thread.stack.top.set(record.cast());
        let resume = Exit::unwind_from(thread, record);
        Outcome { word: resume.stack_pointer as u64, handler: resume.address }
    }
}

/// For each register that takes an argument, its position among those.
const POSITIONS: [usize; 16] = {
    let (mut positions, mut position) = ([0; 16], 0);
    while position < ARGUMENT_REGISTERS.len() {
        positions[ARGUMENT_REGISTERS[position] as usize] = position;
        position += 1;
    }
    positions
};
