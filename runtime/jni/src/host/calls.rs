//! Calls into the host's code.

use std::arch::naked_asm;
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering::Relaxed;

use dalvik_abi::Storage;
use dalvik_core::{Method, Scope, Throws};
use smallvec::SmallVec;

use super::address_of;
use crate::Binding;
use crate::call::normalized;
use crate::env::Env;
use crate::side::{Machine, Outgoing, Returned};

/// The most integer arguments after the `JNIEnv*` that [`call_directly`] takes.
pub const MOST_WORDS: usize = 13;

type Float = MaybeUninit<f64>;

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

/// Calls a method's function with the arguments that compiled code has passed, and gives the result as that takes it.
/// `general` gives the integer arguments by their places. With the class of a static method they are at most `WORDS`.
///
/// # Safety
/// The method's entrypoint has been made the direct one, and its frame is on top. The arguments are its own, and there has
/// been no safepoint since they were read.
#[inline(always)]
pub unsafe fn call_directly<const IS_STATIC: bool, const WORDS: usize>(
    cx: &mut Scope<'_>,
    method: &Method,
    general: impl Fn(usize) -> u64,
    [f0, f1, f2, f3, f4, f5, f6, f7]: [Float; 8],
) -> Throws<Returned> {
    #[rustfmt::skip]
    type Short = unsafe extern "C" fn(
        u64, u64, u64, u64, u64, u64, Float, Float, Float, Float, Float, Float, Float, Float,
    ) -> Returned;
    #[rustfmt::skip]
    type Long = unsafe extern "C" fn(
        u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64, u64,
        Float, Float, Float, Float, Float, Float, Float, Float,
    ) -> Returned;

    // SAFETY: only a binding makes an entrypoint direct.
    let (binding, env) = (unsafe { method.own_entry::<Binding>() }, Env::of(cx));
    let (mark, skipped) = (env.locals.enter(), usize::from(!IS_STATIC));
    // SAFETY: the class is this VM's, and has its mirror.
    let first = if IS_STATIC {
        unsafe { cx.base().table(binding.holder) }.mirror.load(Relaxed)
    } else {
        general(0) as u32
    };
    let is_given = |place: usize| place < WORDS - 1 && (place < 5 || place + skipped < binding.general_count);
    let mut w: [u64; MOST_WORDS - 1] =
        std::array::from_fn(|place| if is_given(place) { general(place + skipped) } else { 0 });
    let (this, references) = (env.locals.append(first), binding.references >> skipped);
    if references != 0 {
        for (place, word) in w.iter_mut().enumerate().take(WORDS - 1) {
            if references >> place & 1 != 0 {
                *word = env.locals.append(*word as u32);
            }
        }
    }
    let (function, e) = (binding.direct.load(Relaxed) as usize, address_of(env));
    // SAFETY: the library is trusted to have a function of the method's type there, which ignores further arguments.
    #[rustfmt::skip]
    let mut returned = unsafe {
        cx.thread().block();
        let returned = match WORDS {
            ..=5 => std::mem::transmute::<usize, Short>(function)(e, this, w[0], w[1], w[2], w[3], f0, f1, f2, f3, f4, f5, f6, f7),
            _ => std::mem::transmute::<usize, Long>(function)(
                e, this, w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10], w[11], f0, f1, f2, f3, f4, f5, f6, f7,
            ),
        };
        cx.thread().unblock(env.barrier);
        returned
    };
    if env.has_exception() || binding.result_mask == 0 {
        returned.general = convert(cx, method, binding, returned).inspect_err(|_| env.locals.leave(mark))?;
    } else {
        returned.general &= binding.result_mask;
    }
    env.locals.leave(mark);
    Ok(returned)
}

#[inline(never)]
fn convert(cx: &mut Scope<'_>, method: &Method, binding: &Binding, returned: Returned) -> Throws<u64> {
    Env::of(cx).pass_exception_on(cx)?;
    match binding.result {
        Some(kind) if kind != Storage::Reference => Ok(normalized(kind, returned.general)),
        _ => binding.convert(cx, method, Machine::Host, returned),
    }
}
