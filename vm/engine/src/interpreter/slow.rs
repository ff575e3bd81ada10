//! The parts of instructions that are rare or long, kept out of the loop so that it stays small.
//!
//! The frame's position is up to date when one of these is called. Those that take registers are `unsafe`
//! under the contract of [`Activation`].

use dalvik_abi::code::Failure;
use dalvik_abi::{MethodWord, Storage};
use dalvik_core::exception::Fault;
use dalvik_core::stack::DecodedInstruction;
use dalvik_core::{Class, Method, Ref, Scope, Thrown, Throws};

use super::profile;
use super::{Activation, argument_area};
use crate::bridge;
use crate::engine::Engine;

#[cold]
#[inline(never)]
pub fn fail(cx: &mut Scope<'_>, fault: Fault<'_>) -> Thrown {
    // SAFETY: that frame is still there afterwards.
    let frame = unsafe { Activation::top(cx.thread()) };
    profile::record_failure(frame.method(), frame.pc(), Failure::Check(fault.check()));
    cx.nested(|cx| cx.throw_fault(fault))
}

#[inline(never)]
pub fn new_instance(cx: &mut Scope<'_>, class: &Class) -> Throws<u32> {
    cx.nested(|cx| cx.new_object(class).map(|object| cx.get(object).raw()))
}

#[inline(never)]
pub fn new_array(cx: &mut Scope<'_>, class: &Class, length: i32) -> Throws<u32> {
    cx.nested(|cx| cx.new_array(class, length).map(|array| cx.get(array).raw()))
}

#[inline(never)]
pub unsafe fn filled_new_array(
    cx: &mut Scope<'_>,
    frame: Activation<'_>,
    instruction: &DecodedInstruction,
    class: &Class,
) -> Throws<u32> {
    let (base, count) = (cx.base(), instruction.c & !super::opcode::RANGE);
    let (raw, element) = (new_array(cx, class, count.into())?, class.layout().element);
    // SAFETY: the contract above; nothing from here on reaches a safepoint.
    unsafe {
        let (array, values) = (Ref::from_raw(base, raw).unwrap_unchecked(), argument_area(cx.thread()));
        for index in 0..frame.copy_arguments(instruction, values) {
            let value = values.add(index).read();
            // The verifier lets anything pass for an interface.
            if element == Storage::Reference
                && let Some(value) = Ref::from_raw(base, value)
                && !class.component().is_some_and(|component| value.class().is_subtype_of(component))
            {
                return Err(fail(cx, Fault::Store { value: value.class(), array: class }));
            }
            array.write_bits(
                dalvik_abi::object::ARRAY_DATA_OFFSET + index as u32 * element.size(),
                element,
                value.into(),
            );
        }
    }
    Ok(raw)
}

#[inline(never)]
pub fn fill_array_data(cx: &mut Scope<'_>, frame: Activation<'_>, array: Ref<'_>) -> Throws<()> {
    let code = frame.method().code().expect("a method that runs has code");
    let data = code.bytecode.array_data(&frame.source()).expect("a verified payload is whole");
    if data.count as usize > array.length() {
        return Err(fail(cx, Fault::Index { index: data.count as i32 - 1, length: array.length() as i32 }));
    }
    array.fill_from_bytes(data.bytes);
    Ok(())
}

#[inline(never)]
pub fn monitor_enter(cx: &mut Scope<'_>, object: Ref<'_>) -> Throws<()> {
    if cx.try_monitor_enter(object) { Ok(()) } else { cx.nested(|cx| cx.monitor_enter(cx.root(object))) }
}

#[inline(never)]
pub fn monitor_exit(cx: &mut Scope<'_>, object: Ref<'_>) -> Throws<()> {
    if cx.try_monitor_exit(object) { Ok(()) } else { cx.nested(|cx| cx.monitor_exit(cx.root(object))) }
}

#[cold]
#[inline(never)]
pub fn select(cx: &mut Scope<'_>, receiver: &Class, method: &Method) -> Throws<MethodWord> {
    cx.nested(|cx| cx.or_throw(receiver.select(method))).map(|method| method.word)
}

#[cold]
#[inline(never)]
pub fn hot_method(cx: &mut Scope<'_>, method: &Method) {
    Engine::of(cx.runtime()).compiler.on_hot(cx, method, None);
}

/// What became of a frame whose loop was hot.
pub enum Loop {
    /// Compiled code ran the method to its end.
    Returned(u64),
    /// The interpreter goes on with the top frame, which may be another one, or with a pending exception.
    Interpret,
}

/// `frame` is the top one, at the head of a hot loop: runs the rest of the method as compiled code, if there is some.
#[cold]
#[inline(never)]
pub unsafe fn hot_loop(cx: &mut Scope<'_>, frame: Activation<'_>) -> Loop {
    let (thread, method) = (cx.thread(), frame.method());
    let code = Engine::of(cx.runtime()).compiler.on_hot(cx, method, Some(frame.pc()));
    let Some(code) = code.filter(|_| !thread.is_out_of_native_stack()) else { return Loop::Interpret };
    // SAFETY: the code was compiled for this frame's method and pc, and has not been retired since.
    let result = unsafe {
        frame.set_position(std::ptr::null());
        bridge::enter_loop(thread, &code, frame.registers())
    };
    match result {
        // Deoptimization has filled the frame in again.
        _ if !frame.position().is_null() => Loop::Interpret,
        Ok(result) => Loop::Returned(result),
        Err(_) => {
            // SAFETY: it is on top again.
            unsafe { frame.pop(thread) };
            Loop::Interpret
        }
    }
}
