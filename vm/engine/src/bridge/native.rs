//! Calls from compiled code straight to a function of a JNI library.
//!
//! As for a [hook](super::direct), a stub jumps to a function that finds the arguments where they are, and returns to the
//! compiled code itself. There is one for each shape of signature, so that it looks at no descriptor.

use std::arch::naked_asm;
use std::mem::{MaybeUninit, offset_of};

use dalvik_abi::calls::{ARGUMENT_REGISTERS, FLOAT_ARGUMENT_REGISTERS, MethodCell};
use dalvik_abi::thread::offsets::ARGUMENTS;
use dalvik_core::Method;
use dalvik_core::thread::Thread;
use dalvik_jni::host::{MOST_WORDS, Returned, call_directly};

/// That many fit in C's registers, after the `JNIEnv*`.
const FEW_WORDS: usize = 5;

type Float = MaybeUninit<f64>;

/// `None` if the method has too many arguments.
pub fn native_entrypoint(method: &Method) -> Option<usize> {
    fn of_shape<const IS_STATIC: bool, const WORDS: usize>(floats: usize) -> Option<usize> {
        match floats {
            0 => Some(stub::<IS_STATIC, WORDS, false> as *const () as usize),
            _ if floats <= FLOAT_ARGUMENT_REGISTERS.into() => {
                Some(stub::<IS_STATIC, WORDS, true> as *const () as usize)
            }
            _ => None,
        }
    }
    let floats = method.argument_kinds().iter().filter(|kind| kind.is_floating()).count();
    match (method.is_static(), usize::from(method.is_static()) + method.argument_kinds().len() - floats) {
        (true, ..=FEW_WORDS) => of_shape::<true, FEW_WORDS>(floats),
        (false, ..=FEW_WORDS) => of_shape::<false, FEW_WORDS>(floats),
        (true, ..=MOST_WORDS) => of_shape::<true, MOST_WORDS>(floats),
        (false, ..=MOST_WORDS) => of_shape::<false, MOST_WORDS>(floats),
        _ => None,
    }
}

/// It passes what C has no register for in the words of a runtime call, none of which is in progress.
// SAFETY: it keeps to the conventions of `dalvik_abi::calls`, and Rust never calls it.
#[unsafe(naked)]
unsafe extern "C" fn stub<const IS_STATIC: bool, const WORDS: usize, const HAS_FLOATS: bool>() {
    naked_asm!(
        "mov rax, [r14 + rax + {method}]",
        "mov [r15 + {words}], rax",
        "mov [r15 + {words} + 8], rsp",
        ".if {has_sixth}\n mov [r15 + {words} + 16], rdi\n.endif",
        "mov rdi, r15",
        "jmp {enter}",
        method = const offset_of!(MethodCell, runtime_method),
        words = const ARGUMENTS,
        has_sixth = const (WORDS > FEW_WORDS) as u8,
        enter = sym enter::<IS_STATIC, WORDS, HAS_FLOATS>,
    )
}

/// It checks neither stack: the caller has, the frame fits in the slack, and any call back into Java checks again.
#[rustfmt::skip]
unsafe extern "C" fn enter<const IS_STATIC: bool, const WORDS: usize, const HAS_FLOATS: bool>(
    thread: &Thread,
    g0: u64, g1: u64, g2: u64, g3: u64, g4: u64,
    f0: Float, f1: Float, f2: Float, f3: Float, f4: Float, f5: Float, f6: Float, f7: Float,
) -> Returned {
    let floats = if HAS_FLOATS { [f0, f1, f2, f3, f4, f5, f6, f7] } else { [Float::uninit(); 8] };
    // SAFETY: only the stub comes here, on the running thread, whose older scopes wait below the compiled code. The
    // arguments that no register takes lie above the return address.
    unsafe {
        let ([method, return_slot, sixth], stack) = (&thread.context().arguments, thread.stack());
        let method: &Method = &*std::ptr::with_exposed_provenance(method.get() as usize);
        let return_slot = std::ptr::with_exposed_provenance_mut::<usize>(return_slot.get() as usize);
        let registers: [_; ARGUMENT_REGISTERS.len()] = [g0, g1, g2, g3, g4, sixth.get()];
        let general = |place: usize| match place.checked_sub(registers.len()) {
            Some(on_stack) => return_slot.add(1 + on_stack).read() as u64,
            None => registers[place],
        };
        let caller = stack.top.get();
        let record = stack.push_exit(return_slot, std::ptr::null_mut());
        let frames = [record.cast(), record.add(1).cast()];
        let Ok(returned) = call_directly::<IS_STATIC, WORDS>(thread, frames, method, general, floats) else {
            super::direct::unwind(thread)
        };
        stack.top.set(caller);
        returned
    }
}
