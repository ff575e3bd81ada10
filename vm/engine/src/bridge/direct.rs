//! Calls from compiled code straight to a hook that takes and gives only primitives.
//!
//! Java's argument registers are System V's with the first moved to the end. So a stub puts the thread in that
//! one, and two more words in the last two SSE registers, and jumps to a function that is made for the hook's
//! type. That finds the arguments where they are, and returns to the compiled code itself.

use std::arch::{asm, naked_asm};
use std::mem::{ManuallyDrop, offset_of};

use dalvik_abi::Storage;
use dalvik_abi::calls::MethodCell;
use dalvik_core::stack::InterpreterFrame;
use dalvik_core::thread::Thread;
use dalvik_core::{Method, Scope, Unheld, Value};

use super::exit::Exit;
use super::stubs::Results;
use crate::hooks::Direct;
use crate::interpreter::Activation;

/// How many registers of each kind the stub leaves to the arguments.
const GENERAL: usize = 5;
const SSE: usize = 6;

/// The entrypoint of a method whose hook has a body of this type, if that can be called directly.
pub fn direct_entrypoint<B: Direct>() -> Option<usize> {
    let floats = B::KINDS.iter().filter(|kind| kind.is_floating()).count();
    let fits = floats <= SSE && B::KINDS.len() - floats <= GENERAL;
    let has_objects = B::GIVES_OBJECT || B::KINDS.contains(&Storage::Reference);
    (fits && !has_objects).then_some(stub::<B> as *const () as usize)
}

// SAFETY: it keeps to the conventions of `dalvik_abi::calls`, and Rust never calls it.
#[unsafe(naked)]
unsafe extern "C" fn stub<B: Direct>() {
    naked_asm!(
        "mov rdi, r15",
        "movq xmm6, qword ptr [r14 + rax + {method}]",
        "movq xmm7, rsp",
        "jmp {enter}",
        method = const offset_of!(MethodCell, runtime_method),
        enter = sym enter::<B>,
    )
}

/// Runs a hook in a frame of its method, which needs no registers since it has no roots. It checks neither
/// stack: the caller has checked both, the frame fits in the slack, and any call back into Java checks again.
#[rustfmt::skip]
unsafe extern "C" fn enter<B: Direct>(
    thread: &Thread,
    g0: u64, g1: u64, g2: u64, g3: u64, g4: u64,
    f0: f64, f1: f64, f2: f64, f3: f64, f4: f64, f5: f64,
    method: f64, return_slot: f64,
) -> Results {
    let (general, sse): ([_; GENERAL], [_; SSE]) = ([g0, g1, g2, g3, g4], [f0, f1, f2, f3, f4, f5]);
    let arguments = Primitives { kinds: B::KINDS, general: &general, sse: &sse };
    // SAFETY: it is the running thread, and its top frame is put back below.
    let stack = unsafe { thread.stack() };
    let caller = stack.top.get();
    // SAFETY: only the stub comes here, for a method that has had such a body. The thread is running, and its
    // older scopes wait below the compiled code. This scope is given no handle to release.
    let (body, mut cx) = unsafe {
        let method: &Method = &*address_in(method);
        let record = stack.push_exit(address_in(return_slot), std::ptr::null_mut());
        let (frame, position) = (record.add(1).cast::<InterpreterFrame>(), InterpreterFrame::AT_ENTRY);
        frame.write(InterpreterFrame { caller: record.cast(), method: Some(Unheld::new(method)), position, end: frame.add(1) });
        stack.publish(frame);
        (method.latest_body::<B>(), ManuallyDrop::new(Scope::new(thread)))
    };
    let Ok(result) = body.call_with(&mut cx, arguments) else {
        // SAFETY: the hook's frame is on top again, and nothing here is left to drop.
        unsafe { unwind(thread) }
    };
    stack.top.set(caller);
    let bits = result.to_bits(&cx);
    Results { general: bits, sse: f64::from_bits(bits) }
}

#[inline(always)]
fn address_in<T>(register: f64) -> *mut T {
    std::ptr::with_exposed_provenance_mut(register.to_bits() as usize)
}

/// Goes to whatever takes the pending exception, and leaves the frames of Rust above that behind.
#[cold]
pub(super) unsafe fn unwind(thread: &Thread) -> ! {
    // SAFETY: the callee's frame lies on the exit record. Compiled code expects no registers but these.
    unsafe {
        let resume = Exit::unwind_from(thread, Activation::top(thread).pop(thread).address().cast());
        let result = thread.context().result.get();
        asm!(
            ".cfi_remember_state",
            ".cfi_undefined rip",
            "mov rsp, {stack_pointer}",
            "jmp {address}",
            ".cfi_restore_state",
            stack_pointer = in(reg) resume.stack_pointer,
            address = in(reg) resume.address,
            in("rax") result,
            in("xmm0") result,
            in("r14") thread.base.address(),
            in("r15") thread,
            options(noreturn),
        )
    }
}

/// The arguments that are left. For constant `kinds`, nothing remains of it in the code.
struct Primitives<'a> {
    kinds: &'a [Storage],
    general: &'a [u64],
    sse: &'a [f64],
}

impl<'a> Iterator for Primitives<'a> {
    type Item = Value<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Value<'a>> {
        Some(match self.kinds.split_off_first()? {
            Storage::Float => Value::Float(f32::from_bits(self.sse.split_off_first()?.to_bits() as u32)),
            Storage::Double => Value::Double(*self.sse.split_off_first()?),
            Storage::Long => Value::Long(*self.general.split_off_first()? as i64),
            _ => Value::Int(*self.general.split_off_first()? as i32),
        })
    }
}
