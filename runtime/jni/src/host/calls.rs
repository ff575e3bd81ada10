//! The general way into the host's code.

use std::arch::naked_asm;

use dalvik_core::Scope;
use smallvec::SmallVec;

use crate::env::Env;
use crate::side::{Outgoing, Returned};

/// # Safety
/// `address` is a function that takes these arguments.
pub unsafe fn call(cx: &mut Scope<'_>, address: u64, arguments: &[Outgoing]) -> Returned {
    let (env, mut general, mut floats, mut stack) =
        (Env::of(cx), [0; 6], [0; 8], SmallVec::<[u64; 16]>::new());
    let (mut free_general, mut free_floats) = (general.iter_mut(), floats.iter_mut());
    for &argument in arguments {
        let (register, word) = match argument {
            Outgoing::General(word) => (free_general.next(), word),
            Outgoing::Floating(word) => (free_floats.next(), word),
        };
        register.map_or_else(|| stack.push(word), |register| *register = word);
    }
    // SAFETY: the caller's promise, and the scope is borrowed until the thread runs again.
    unsafe {
        cx.thread().block();
        let returned = call_with(address, &general, &floats, stack.as_ptr(), stack.len());
        cx.thread().unblock(env.barrier);
        returned
    }
}

// SAFETY: it keeps to the C convention.
#[unsafe(naked)]
unsafe extern "C" fn call_with(
    address: u64,
    general: &[u64; 6],
    floats: &[u64; 8],
    stack: *const u64,
    stack_words: usize,
) -> Returned {
    naked_asm!(
        ".cfi_startproc",
        "push rbp; .cfi_adjust_cfa_offset 8; .cfi_offset rbp, -16",
        "mov rbp, rsp; .cfi_def_cfa_register rbp",
        "test r8b, 1; jz 3f; push rax; jmp 3f",
        "2: push qword ptr [rcx + 8 * r8]",
        "3: sub r8, 1; jae 2b",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n movq xmm\\n, qword ptr [rdx + 8 * \\n]\n.endr",
        "mov r11, rdi; mov rax, rsi",
        "mov rdi, [rax]; mov rsi, [rax + 8]; mov rdx, [rax + 16]; mov rcx, [rax + 24]; mov r8, [rax + 32]; mov r9, [rax + 40]",
        "call r11",
        "leave; .cfi_def_cfa rsp, 8",
        "ret",
        ".cfi_endproc",
    )
}
