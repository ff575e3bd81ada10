//! The machine code at the crossings. It holds no state, so all VMs share it.

use std::arch::naked_asm;
use std::mem::offset_of;

use dalvik_abi::thread::offsets::RESULT;
use dalvik_core::Stubs;
use dalvik_core::stack::SavedRegisters;
use dalvik_core::thread::Thread;

use super::exit;

/// The saved registers, and 8 bytes that align the stack. The return address is just above.
pub const SAVE_AREA: usize = size_of::<SavedRegisters>() + 8;
const SSE: usize = offset_of!(SavedRegisters, sse);

/// Where a stub goes when its handler has returned.
#[repr(C)]
pub struct Resume {
    pub stack_pointer: usize,
    pub address: usize,
}

impl Resume {
    /// To the stub's caller.
    pub const RETURN: Self = Self { stack_pointer: 0, address: 0 };
}

pub fn stubs() -> Stubs {
    Stubs {
        interpreter: interpreter as *const () as usize,
        runtime_call: runtime_call as *const () as usize,
        deoptimize_on_return: deoptimize_on_return as *const () as usize,
    }
}

/// A stub describes its frame, so that a profiler can find the compiled code that called it.
macro_rules! open_area {
    () => {
        ".cfi_startproc
         sub rsp, {area}
         .cfi_adjust_cfa_offset {area}"
    };
}

macro_rules! close_area_and_return {
    () => {
        "add rsp, {area}
         .cfi_adjust_cfa_offset -{area}
         ret
         .cfi_endproc"
    };
}

/// Calls the handler, and goes where it says, with the thread's result in both result registers. If it says
/// nowhere, falls through.
macro_rules! call_handler {
    () => {
        "mov rdi, r15
         mov rsi, rsp
         call {handler}
         test rax, rax
         jz 2f
         .cfi_remember_state
         .cfi_undefined rip
         mov rsp, rax
         mov rax, [r15 + {result}]
         movq xmm0, rax
         jmp rdx
         .cfi_restore_state
         2:"
    };
}

/// Repeats `$instruction` for each general register but `rsp`, `r14` and `r15`, which is named `\r` there.
macro_rules! for_general_registers {
    ($instruction:literal) => {
        concat!(
            ".set offset_in_area, 0\n.irp r, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13\n",
            ".ifnc \\r, rsp\n",
            $instruction,
            "\n.endif\n.set offset_in_area, offset_in_area + 8\n.endr"
        )
    };
}

// SAFETY: this and the stubs below keep to the conventions of `dalvik_abi::calls`; Rust never calls the
// first three.
#[unsafe(naked)]
unsafe extern "C" fn interpreter() {
    naked_asm!(
        open_area!(),
        "mov [rsp], rax; mov [rsp + 8], rcx; mov [rsp + 16], rdx; mov [rsp + 48], rsi",
        "mov [rsp + 56], rdi; mov [rsp + 64], r8; mov [rsp + 72], r9",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n movq qword ptr [rsp + {sse} + 8 * \\n], xmm\\n\n.endr",
        call_handler!(),
        "mov rax, [r15 + {result}]",
        "movq xmm0, rax",
        close_area_and_return!(),
        area = const SAVE_AREA,
        sse = const SSE,
        result = const RESULT,
        handler = sym exit::on_call,
    )
}

/// The entrypoint of a method whose hook has no direct one. It differs from the interpreter's only in its address.
pub fn hooked_entrypoint() -> usize {
    #[unsafe(naked)]
    unsafe extern "C" fn hooked() {
        naked_asm!("jmp {}", sym interpreter)
    }
    hooked as *const () as usize
}

#[unsafe(naked)]
unsafe extern "C" fn runtime_call() {
    naked_asm!(
        open_area!(),
        for_general_registers!("mov [rsp + offset_in_area], \\r"),
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
        "movq qword ptr [rsp + {sse} + 8 * \\n], xmm\\n\n.endr",
        call_handler!(),
        for_general_registers!("mov \\r, [rsp + offset_in_area]"),
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
        "movq xmm\\n, qword ptr [rsp + {sse} + 8 * \\n]\n.endr",
        close_area_and_return!(),
        area = const SAVE_AREA,
        sse = const SSE,
        result = const RESULT,
        handler = sym exit::on_runtime_call,
    )
}

/// Reached by `ret`, so it first takes back the slot that led here, which still holds this address.
#[unsafe(naked)]
unsafe extern "C" fn deoptimize_on_return() {
    naked_asm!(
        "lea r11, [rip + {this}]",
        "push r11",
        open_area!(),
        "mov [rsp], rax",
        "movq qword ptr [rsp + {sse}], xmm0",
        call_handler!(),
        "ud2\n.cfi_endproc",
        this = sym deoptimize_on_return,
        area = const SAVE_AREA,
        sse = const SSE,
        result = const RESULT,
        handler = sym exit::on_return_to_invalid_code,
    )
}

/// Where to go, with an exception pending and the stack pointer at a return address, to unwind from there.
pub fn rethrow_address() -> usize {
    #[unsafe(naked)]
    unsafe extern "C" fn rethrow() {
        naked_asm!(
            open_area!(),
            call_handler!(),
            "ud2\n.cfi_endproc",
            area = const SAVE_AREA,
            result = const RESULT,
            handler = sym exit::on_rethrow,
        )
    }
    rethrow as *const () as usize
}

/// Both result registers.
#[repr(C)]
pub struct Results {
    pub general: u64,
    pub sse: f64,
}

/// Calls compiled code with the argument registers in `registers`, and `WORDS` words of stack arguments.
///
/// Compiled code preserves no register to keep a frame pointer in, so the frame's size must be a constant.
#[unsafe(naked)]
pub unsafe extern "C" fn call<const WORDS: usize>(
    thread: &Thread,
    base: *mut u8,
    entrypoint: usize,
    registers: *const SavedRegisters,
    stack: *const [u64; WORDS],
) -> Results {
    naked_asm!(
        "push rbx; push rbp; push r12; push r13; push r14; push r15",
        "sub rsp, 8 * {words} + 8",
        "mov r15, rdi; mov r14, rsi; mov r11, rdx; mov r10, rcx",
        ".if {words}",
        "xor eax, eax",
        "2: movups xmm0, [r8 + rax]; movups [rsp + rax], xmm0",
        "add eax, 16; cmp eax, 8 * {words}; jb 2b",
        ".endif",
        "mov rax, [r10]; mov rcx, [r10 + 8]; mov rdx, [r10 + 16]; mov rsi, [r10 + 48]",
        "mov rdi, [r10 + 56]; mov r8, [r10 + 64]; mov r9, [r10 + 72]",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n movq xmm\\n, qword ptr [r10 + {sse} + 8 * \\n]\n.endr",
        "call r11",
        "add rsp, 8 * {words} + 8",
        "pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx",
        "ret",
        words = const WORDS,
        sse = const SSE,
    )
}

/// Calls compiled code with six DEX registers in the general argument registers.
#[unsafe(naked)]
pub unsafe extern "C" fn call_plainly(
    thread: &Thread,
    base: *mut u8,
    entrypoint: usize,
    method: u32,
    arguments: *const u32,
) -> u64 {
    naked_asm!(
        "push rbx; push rbp; push r12; push r13; push r14; push r15; push rax",
        "mov r15, rdi; mov r14, rsi; mov r11, rdx; mov eax, ecx",
        "mov esi, [r8]; mov edx, [r8 + 4]; mov ecx, [r8 + 8]; mov r9d, [r8 + 16]; mov edi, [r8 + 20]; mov r8d, [r8 + 12]",
        "call r11",
        "pop rcx; pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx",
        "ret",
    )
}
