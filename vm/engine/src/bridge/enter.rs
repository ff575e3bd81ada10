//! Calls from Rust into compiled code.

use std::mem::MaybeUninit;

use dalvik_abi::Storage;
use dalvik_abi::calls::{ARGUMENT_REGISTERS, ArgumentPlace, ArgumentPlacer};
use dalvik_core::code::InstalledCode;
use dalvik_core::stack::SavedRegisters;
use dalvik_core::thread::Thread;
use dalvik_core::{Method, Thrown, Throws};

use super::stubs::{self, Results};

/// # Safety
/// `entrypoint` is compiled code for `method`, `arguments` are DEX registers that fit it, and there has been
/// no safepoint since either was read.
#[inline]
pub unsafe fn call_compiled(
    thread: &Thread,
    method: &Method,
    entrypoint: usize,
    arguments: *const u32,
) -> Throws<u64> {
    if method.passes_plainly() {
        // SAFETY: the caller's promise.
        return unsafe { call_compiled_plainly(thread, method, entrypoint, arguments) };
    }
    // SAFETY: the caller's promise, and each form has room for the arguments that no register takes.
    let results = unsafe {
        match method.argument_kinds().len().saturating_sub(ARGUMENT_REGISTERS.len()) {
            0 => place_and_call::<0>(thread, method, entrypoint, arguments),
            1..=8 => place_and_call::<8>(thread, method, entrypoint, arguments),
            _ => place_and_call::<256>(thread, method, entrypoint, arguments),
        }
    };
    outcome(thread, method, results)
}

/// # Safety
/// As for [`call_compiled`], of a method that [passes plainly](Method::passes_plainly). Six registers can be read.
#[inline(always)]
pub unsafe fn call_compiled_plainly(
    thread: &Thread,
    method: &Method,
    entrypoint: usize,
    arguments: *const u32,
) -> Throws<u64> {
    // SAFETY: the caller's promise.
    let result =
        unsafe { stubs::call_plainly(thread, thread.base.address(), entrypoint, method.word.0, arguments) };
    if thread.is_unwinding() { Err(Thrown::PENDING) } else { Ok(result) }
}

#[inline(never)]
unsafe fn place_and_call<const WORDS: usize>(
    thread: &Thread,
    method: &Method,
    entrypoint: usize,
    mut arguments: *const u32,
) -> Results {
    let (mut registers, mut stack) = (MaybeUninit::<SavedRegisters>::uninit(), [0; WORDS]);
    let (registers, mut placer) = (registers.as_mut_ptr(), ArgumentPlacer::default());
    // SAFETY: as for `call_compiled`. The stub loads registers that were not written, and nothing uses them.
    unsafe {
        (*registers).general[0] = method.word.0.into();
        for &kind in method.argument_kinds() {
            let bits = if kind.is_wide() {
                arguments.cast::<u64>().read_unaligned()
            } else {
                arguments.read().into()
            };
            arguments = arguments.add(1 + usize::from(kind.is_wide()));
            match placer.place(kind) {
                ArgumentPlace::General(register) => (*registers).general[usize::from(register)] = bits,
                ArgumentPlace::Sse(register) => (*registers).sse[usize::from(register)] = bits,
                ArgumentPlace::Stack(offset) => stack[offset as usize / 8] = bits,
            }
        }
        stubs::call(thread, thread.base.address(), entrypoint, registers, &stack)
    }
}

/// # Safety
/// `code` is entered at a loop, and `frame_registers` are those of a frame that is there.
pub unsafe fn enter_loop(thread: &Thread, code: &InstalledCode, frame_registers: *mut u32) -> Throws<u64> {
    let mut registers = SavedRegisters { general: [0; 16], sse: [0; 16] };
    registers.general[usize::from(ARGUMENT_REGISTERS[0])] = frame_registers.expose_provenance() as u64;
    // SAFETY: the caller's promise.
    unsafe {
        outcome(
            thread,
            code.method(),
            stubs::call(thread, thread.base.address(), code.start, &registers, &[]),
        )
    }
}

#[inline]
fn outcome(thread: &Thread, method: &Method, results: Results) -> Throws<u64> {
    if thread.is_unwinding() {
        Err(Thrown::PENDING)
    } else {
        Ok(result_bits(method.result_kind(), results.general, results.sse.to_bits()))
    }
}

/// A result as DEX registers hold it, from the two registers that it may be in.
#[inline]
pub(super) fn result_bits(kind: Option<Storage>, general: u64, sse: u64) -> u64 {
    match kind {
        Some(Storage::Double) => sse,
        Some(Storage::Float) => (sse as u32).into(),
        _ => general,
    }
}
