//! The services that compiled code asks of the runtime.

use dalvik_abi::calls::RuntimeCall;
use dalvik_abi::{ClassWord, MethodWord, RuntimeCheck};
use dalvik_core::exception::Fault;
use dalvik_core::thread::Thread;
use dalvik_core::{Handle, Ref, Throws};

use super::exit::Exit;
use crate::engine::Engine;
use crate::interpreter::profile::{Counter, Counters};
use dalvik_core::stack::JavaFrame;

pub(super) enum Served {
    Result(u64),
    /// The frame must go on in the interpreter.
    Deoptimize,
}

/// # Safety
/// The thread's arguments are those that `call` is documented to take.
#[inline]
pub(super) unsafe fn serve(exit: &mut Exit<'_>, call: RuntimeCall) -> Throws<Served> {
    if call == RuntimeCall::Hot && wants_loop_entry(exit) {
        return Ok(Served::Deoptimize);
    }
    let (context, base, cx) = (exit.context(), exit.cx.base(), &mut exit.cx);
    let [first, second, third] = context.arguments.each_ref().map(|argument| argument.get() as u32);
    // SAFETY: the caller's promise; each use below comes before any safepoint.
    let object = || unsafe { Ref::from_raw(base, first).unwrap_unchecked() };
    // SAFETY: the caller's promise, and the frame that made the call keeps what its code names.
    let (class, method) =
        unsafe { (|word| base.class(ClassWord(word)), |word| base.method(MethodWord(word))) };
    let mut locked = None;
    let result: Option<Handle<'_>> = match call {
        RuntimeCall::MonitorExit => return Ok(Served::Result(cx.try_monitor_exit(object()).into())),
        RuntimeCall::WakeContender => {
            cx.wake_contender(object());
            return Ok(Served::Result(0));
        }
        RuntimeCall::MonitorEnter if cx.try_monitor_enter(object()) => return Ok(Served::Result(0)),
        RuntimeCall::SelectInterfaceMethod => {
            let selected = cx.or_throw(object().class().select(method(second)))?;
            return Ok(Served::Result(selected.word.0.into()));
        }
        // SAFETY: the verifier has seen that it is a `Throwable`.
        RuntimeCall::Throw => return Err(unsafe { cx.throw_unchecked(object()) }),
        RuntimeCall::Deoptimize => return Ok(Served::Deoptimize),
        RuntimeCall::Hot => None,
        // Nothing can be thrown from a poll, so the interpreter does that at its next call.
        RuntimeCall::Poll if cx.thread().has_access_fault() => return Ok(Served::Deoptimize),
        RuntimeCall::Poll => cx.poll().map(|()| None)?,
        RuntimeCall::InitializeClass => cx.initialize(class(first)).map(|()| None)?,
        RuntimeCall::MonitorEnter => cx.monitor_enter(*locked.insert(cx.root(object()))).map(|()| None)?,
        RuntimeCall::NewInstance => Some(cx.new_object(class(first))?),
        RuntimeCall::NewArray => Some(cx.new_array(class(first), second as i32)?),
        RuntimeCall::NewException => Some(cx.exception_for(match RuntimeCheck::ALL[third as usize] {
            RuntimeCheck::Null => Fault::NullPointer,
            RuntimeCheck::Bounds => Fault::Index { index: first as i32, length: second as i32 },
            RuntimeCheck::Zero => Fault::DivisionByZero,
            RuntimeCheck::Cast => Fault::Cast { from: object().class(), to: class(second) },
            RuntimeCheck::Store => Fault::Store { value: object().class(), array: class(second) },
        })?),
    };
    let cx = &exit.cx;
    if exit.frame().is_some_and(|frame| frame.code().is_invalidated()) {
        if let Some(locked) = locked {
            cx.try_monitor_exit(cx.get(locked));
        }
        return Ok(Served::Deoptimize);
    }
    Ok(Served::Result(result.map_or(0, |object| cx.get(object).raw().into())))
}

/// The [operands](Fault::operands) of the check that a `NewException` is for.
///
/// # Safety
/// That is the call that the thread is making.
#[inline(always)]
pub(super) unsafe fn failed_check(thread: &Thread) -> [u32; 3] {
    // SAFETY: the caller's promise.
    unsafe {
        let [first, second, check] =
            thread.context().arguments.each_ref().map(|argument| argument.get() as u32);
        let is_of_object = check == RuntimeCheck::Cast as u32 || check == RuntimeCheck::Store as u32;
        let object = Ref::from_raw(thread.base, first).filter(|_| is_of_object);
        [object.map_or(first, |object| object.class_word().0), second, check]
    }
}

/// Reports a counter of profiling code that has passed its limit, and says whether better code for the
/// frame's loop is ready. The way into that leads through the interpreter.
fn wants_loop_entry(exit: &mut Exit<'_>) -> bool {
    let frame = exit.frame().expect("compiled code made the call");
    let JavaFrame { method, pc } = frame.java_frames().next().expect("a site has a state");
    let (counters, compiler) = (Counters::of(method), &Engine::of(exit.cx.runtime()).compiler);
    if Counter::Invocations.is_over_limit(counters) {
        compiler.on_hot(&mut exit.cx, method, None);
        return false;
    }
    let is_ready = compiler.on_hot(&mut exit.cx, method, Some(pc)).is_some();
    if is_ready {
        Counter::BackEdges.raise_limit(counters, 0);
    }
    is_ready
}
