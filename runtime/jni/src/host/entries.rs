//! The table that C calls through. Every slot leads to one stub, which saves the argument registers. So a variadic
//! function is like any other.

use std::arch::naked_asm;
use std::sync::LazyLock;

use dalvik_core::Scope;

use super::memory::HostSide;
use crate::call::Call;
use crate::env::Env;
use crate::functions::{FUNCTIONS, SLOTS};
use crate::side::{Incoming, Machine};

/// The bytes of `mov r11d, slot; jmp`, which are spelt out so that the assembler cannot shorten them.
const ENTRY_SIZE: usize = 11;

#[repr(C)]
struct Saved {
    /// Those after the `JNIEnv*`.
    general: [u64; 5],
    floats: [u64; 8],
}

pub fn table() -> *const usize {
    static TABLE: LazyLock<[usize; SLOTS]> =
        LazyLock::new(|| std::array::from_fn(|slot| entries as *const () as usize + slot * ENTRY_SIZE));
    TABLE.as_ptr()
}

// SAFETY: each entry keeps to the C convention, and Rust never calls this by its name.
#[unsafe(naked)]
unsafe extern "C" fn entries() {
    naked_asm!(
        ".cfi_startproc",
        ".set .Ljni_slot, 0",
        ".rept {slots}",
        ".byte 0x41, 0xbb; .long .Ljni_slot",
        ".byte 0xe9; .long 2f - . - 4",
        ".set .Ljni_slot, .Ljni_slot + 1",
        ".endr",
        "2: sub rsp, {size}",
        ".cfi_adjust_cfa_offset {size}",
        "mov [rsp], rsi; mov [rsp + 8], rdx; mov [rsp + 16], rcx; mov [rsp + 24], r8; mov [rsp + 32], r9",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n movq qword ptr [rsp + 40 + 8 * \\n], xmm\\n\n.endr",
        "mov rsi, rsp; lea rdx, [rsp + {size} + 8]; mov ecx, r11d",
        "call {serve}",
        "movq xmm0, rax",
        "add rsp, {size}",
        ".cfi_adjust_cfa_offset -{size}",
        "ret",
        ".cfi_endproc",
        slots = const SLOTS,
        // With the return address, that keeps the stack aligned.
        size = const size_of::<Saved>(),
        serve = sym serve,
    )
}

/// # Safety
/// C calls it on the thread that `env` is for, with the arguments that the slot's function takes.
unsafe extern "C" fn serve(env: &Env, saved: &Saved, stack: u64, slot: usize) -> u64 {
    let (thread, function) = (env.thread(), &FUNCTIONS[slot]);
    if env.jni().is_strict {
        env.host.require_own_thread(&function.name);
    }
    // SAFETY: the caller's promise. The thread's other scopes wait below the C that called.
    unsafe {
        if !thread.is_running() {
            thread.unblock(env.barrier);
        }
        env.open_direct_call();
        let (mut cx, side) = (Scope::new(thread), HostSide::new(env, stack));
        let arguments = Incoming { general: &saved.general, floats: &saved.floats };
        let outcome = Call::run(&mut cx, env, function, &side, Machine::Host, arguments);
        let bits = outcome.unwrap_or_else(|cause| super::die(&cx, &cause.0));
        if thread.is_terminating() {
            env.host.stay_out_of_halted_vm(&mut cx);
        }
        drop(cx);
        if env.pins.get() == 0 {
            thread.block();
        }
        bits
    }
}
