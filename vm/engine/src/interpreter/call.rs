//! The general way into a method of any kind, from any tier.
//!
//! The caller puts the arguments in the [`argument_area`], which is where the next frame's registers go.

use std::sync::atomic::Ordering::Acquire;

use dalvik_core::class::{Implementation, Linker};
use dalvik_core::stack::{DecodedCode, InterpreterFrame};
use dalvik_core::thread::Thread;
use dalvik_core::{Arguments, Method, Ref, Scope, Throws, Unheld};
use dalvik_dex::AccessFlags;
use dalvik_known::Known;

use super::profile::{Counter, Counters};
use super::{Activation, decode, overflow, run, slow};
use crate::bridge;

const PLAIN_FRAME: usize = InterpreterFrame::size_with(6);

pub enum Entered {
    Returned(u64),
    /// The method is to be interpreted, and its frame is on top.
    Pushed,
}

/// # Safety
/// `thread` is the calling thread, and it is running.
#[inline(always)]
pub unsafe fn argument_area(thread: &Thread) -> *mut u32 {
    // SAFETY: the caller's promise.
    InterpreterFrame::registers(unsafe { Activation::top(thread) }.end())
}

/// Runs `method` to its end.
///
/// # Safety
/// Its arguments have been put in the argument area, with no safepoint since.
#[inline]
pub unsafe fn call_with_placed_arguments(cx: &mut Scope<'_>, method: &Method) -> Throws<u64> {
    // SAFETY: the caller's promise.
    unsafe { finish_call::<true>(cx, method) }
}

/// The same for a method that [passes plainly](Method::passes_plainly), with short cuts for the usual cases.
///
/// # Safety
/// `arguments` start with its arguments, and there has been no safepoint since they were read.
#[inline(always)]
pub unsafe fn call_plainly(cx: &mut Scope<'_>, method: &Method, arguments: [u32; 6]) -> Throws<u64> {
    let thread = cx.thread();
    // SAFETY: the caller's promise. The stack's slack has room for the registers that are no arguments.
    unsafe {
        let (caller, area) = (Activation::top(thread), argument_area(thread));
        let place = |first: u32| area.add(first as usize).cast::<[u32; 6]>().write(arguments);
        match (method.decoded(), method.implementation()) {
            (Some(code), None)
                if is_clear_to_call(thread, caller, code.frame_size) && is_interpreted(thread, method) =>
            {
                place(code.first_argument);
                caller.push(thread, method, code.frame_size as usize, code.instructions.as_ptr());
                if code.profile != 0 && Counter::Invocations.tick(Counters::at(thread.base, code.profile)) {
                    slow::hot_method(cx, method);
                }
                run(cx, caller)
            }
            (_, implementation @ Some(_)) if is_clear_to_call(thread, caller, PLAIN_FRAME as u32) => {
                place(0);
                let frame = caller.push(thread, method, PLAIN_FRAME, InterpreterFrame::AT_ENTRY);
                let result = cx.nested(|cx| call_rust(cx, method, implementation, area));
                frame.pop(thread);
                result
            }
            _ => {
                place(0);
                call_with_placed_arguments(cx, method)
            }
        }
    }
}

/// Whether nothing is asked of the thread, and both its stacks have room for a call.
#[inline(always)]
pub fn is_clear_to_call(thread: &Thread, caller: Activation<'_>, frame_size: u32) -> bool {
    !thread.has_request()
        && !thread.is_out_of_native_stack()
        && caller.end().addr() + frame_size as usize <= thread.side_stack_limit()
}

#[inline(always)]
fn is_interpreted(thread: &Thread, method: &Method) -> bool {
    // SAFETY: a method that is called is this VM's, and the two words are only read.
    unsafe {
        thread.base.cell(method.word).entrypoint.load(Acquire) == thread.context().interpreter_stub.get()
    }
}

/// Runs the method's own code, though it has a hook.
///
/// # Safety
/// As for [`call_with_placed_arguments`].
pub unsafe fn call_past_hook(cx: &mut Scope<'_>, method: &Method) -> Throws<u64> {
    // SAFETY: the caller's promise.
    unsafe { finish_call::<false>(cx, method) }
}

#[inline]
unsafe fn finish_call<const HOOKS: bool>(cx: &mut Scope<'_>, method: &Method) -> Throws<u64> {
    // SAFETY: that frame outlasts the call.
    let caller = unsafe { Activation::top(cx.thread()) };
    // SAFETY: the caller's promise.
    match unsafe { enter::<HOOKS>(cx, method) }? {
        Entered::Returned(result) => Ok(result),
        // SAFETY: the frame above the caller's is ready to run.
        Entered::Pushed => unsafe { run(cx, caller) },
    }
}

/// Starts `method`, and finishes it too unless it is to be interpreted.
///
/// # Safety
/// As for [`call_with_placed_arguments`].
#[inline(never)]
pub unsafe fn enter<const HOOKS: bool>(cx: &mut Scope<'_>, mut method: &Method) -> Throws<Entered> {
    let thread = cx.thread();
    // SAFETY: that frame outlasts the call.
    let (caller, arguments) = unsafe { (Activation::top(thread), argument_area(thread)) };
    while let Some(linker) = method.linker {
        // SAFETY: the caller's promise.
        method = unsafe { follow_linker(cx, method, linker, arguments) }?;
    }
    let size = InterpreterFrame::size_with(method.argument_registers());
    let is_at_limit =
        caller.end().addr() + size > thread.side_stack_limit() || thread.is_out_of_native_stack();
    if is_at_limit {
        overflow::check_reserve(cx, method, size)?;
    }
    // SAFETY: there is room, and the registers are the arguments. This frame makes them roots.
    let frame = unsafe { caller.push(thread, method, size, InterpreterFrame::AT_ENTRY) };
    let implementation = method.implementation().filter(|_| HOOKS);
    if implementation.is_some() || method.is_native() {
        // SAFETY: as above.
        let result = cx.nested(|cx| unsafe { call_rust(cx, method, implementation, arguments) });
        // SAFETY: it is on top again.
        unsafe { frame.pop(thread) };
        return result.map(Entered::Returned);
    }
    let code = prepare(cx, method);
    // SAFETY: it is on top again.
    unsafe { frame.pop(thread) };
    let code = code?;

    // SAFETY: the method is this VM's, and the thread is this scope's.
    let (cell, context) = unsafe { (thread.base.cell(method.word), thread.context()) };
    let entrypoint = cell.entrypoint.load(Acquire);
    // At the limit, compiled code would only come back here.
    if entrypoint != context.interpreter_stub.get()
        && method.replacement_entrypoint().is_none()
        && !is_at_limit
    {
        // SAFETY: there has been no safepoint since the arguments ceased to be roots.
        return unsafe { bridge::call_compiled(thread, method, entrypoint, arguments) }
            .map(Entered::Returned);
    }
    if caller.end().addr() + code.frame_size as usize > thread.side_stack_limit() {
        overflow::check_reserve(cx, method, code.frame_size as usize)?;
    }
    // SAFETY: there is room, and the arguments move up to the frame's last registers.
    unsafe {
        caller.push(thread, method, code.frame_size as usize, code.instructions.as_ptr());
        arguments.copy_to(arguments.add(code.first_argument as usize), method.argument_registers());
    }
    // SAFETY: the profile is the method's own.
    if code.profile != 0 && Counter::Invocations.tick(unsafe { Counters::at(thread.base, code.profile) }) {
        slow::hot_method(cx, method);
    }
    Ok(Entered::Pushed)
}

/// Does all that may reach a safepoint before a method with code starts.
#[inline]
fn prepare<'a>(cx: &mut Scope<'_>, method: &'a Method) -> Throws<&'a DecodedCode> {
    if cx.thread().has_request() {
        cx.poll()?;
        cx.check_access_fault()?;
    }
    match method.decoded() {
        Some(code) => Ok(code),
        None => cx.nested(|cx| {
            if method.is_abstract() {
                let quote = if cx.is_android() { '"' } else { '\'' };
                let message = format_args!("abstract method {quote}{method}{quote}");
                return Err(cx.throw_new(Known::AbstractMethodError, message));
            }
            cx.verify(method)?;
            // SAFETY: it has just been verified.
            cx.or_throw(unsafe { decode(cx.runtime(), method) })
        }),
    }
}

/// The method that a linker goes on to. It takes the same arguments, or all but the last.
/// It stays loaded until the next safepoint, and by then it has a frame.
unsafe fn follow_linker<'a>(
    cx: &mut Scope<'_>,
    method: &Method,
    linker: Linker,
    arguments: *mut u32,
) -> Throws<&'a Method> {
    let base = cx.base();
    // SAFETY: the library passes a linker a handle first or a `MemberName` last, and a receiver if needed.
    let object = |index: usize| unsafe { Ref::from_raw(base, arguments.add(index).read()) };
    let target = match linker {
        Linker::InvokeBasic => object(0).and_then(|handle| cx.handle_method(handle)),
        _ => object(method.argument_registers() - 1).and_then(|member| cx.member_method(member)),
    };
    // SAFETY: as said above.
    match target.map(|target| unsafe { Unheld::new(target).get() }) {
        Some(target) if target.is_static() => Ok(target),
        Some(target) if let Some(receiver) = object(0) => match linker {
            Linker::Dispatching => cx.nested(|cx| cx.or_throw(receiver.class().select(target))),
            _ => Ok(target),
        },
        _ => Err(cx.nested(|cx| cx.throw_null_pointer())),
    }
}

/// # Safety
/// The top frame is the method's, and `registers` are its registers.
#[inline(always)]
unsafe fn call_rust(
    cx: &mut Scope<'_>,
    method: &Method,
    implementation: Option<&Implementation>,
    registers: *mut u32,
) -> Throws<u64> {
    let implementation = implementation.map_or_else(|| find_native(cx, method), Ok)?;
    // SAFETY: the caller's promise.
    unsafe {
        match implementation.entrypoint.is_none() && method.flags.contains(AccessFlags::SYNCHRONIZED) {
            true => run_locked(cx, method, implementation, registers),
            false => run_body(cx, method, implementation, registers),
        }
    }
}

/// # Safety
/// As for [`call_rust`].
#[inline(always)]
unsafe fn run_body(
    cx: &mut Scope<'_>,
    method: &Method,
    body: &Implementation,
    registers: *mut u32,
) -> Throws<u64> {
    cx.check_access_fault()?;
    // SAFETY: the caller's promise.
    let result = cx.isolated(|cx| unsafe { body.entry().enter(cx, method, body, registers) })?;
    // That reaches a safepoint only if it throws.
    cx.check_access_fault().map(|()| result)
}

/// # Safety
/// As for [`call_rust`].
#[cold]
unsafe fn run_locked(
    cx: &mut Scope<'_>,
    method: &Method,
    body: &Implementation,
    registers: *mut u32,
) -> Throws<u64> {
    // SAFETY: the caller's promise.
    let receiver = || unsafe { Arguments::at(method, registers) }.object().expect("a receiver is not null");
    let lock = if method.is_static() { cx.mirror(method.class())? } else { receiver() };
    cx.monitor_enter(lock)?;
    // SAFETY: the caller's promise. Unlocking reaches no safepoint.
    let result = unsafe { run_body(cx, method, body, registers) };
    cx.try_monitor_exit(cx.get(lock));
    result
}

#[cold]
fn find_native<'m>(cx: &mut Scope<'_>, method: &'m Method) -> Throws<&'m Implementation> {
    match dalvik_natives::find(method) {
        Some(native) => Ok(method.bind(native.entry)),
        None => dalvik_jni::link(cx, method),
    }
}
