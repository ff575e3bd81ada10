//! Finds the handler for an exception among interpreter frames.

use dalvik_abi::code::Failure;
use dalvik_core::{Class, Scope, Thrown, Throws};
use dalvik_dex::read::TryItem;

use super::{Activation, profile};

/// Pops frames until one above `bottom` catches the pending exception, moves that frame to its handler, and
/// returns the reference to the exception. If none does, the exception stays pending.
///
/// # Safety
/// The frames above `bottom` are interpreted, and nothing else uses them meanwhile.
#[cold]
#[inline(never)]
pub unsafe fn unwind(cx: &mut Scope<'_>, bottom: Activation<'_>) -> Throws<u32> {
    // SAFETY: the caller's promise.
    let caught = cx.nested(|cx| unsafe { find_handler(cx, bottom) });
    if caught.is_err() {
        // SAFETY: the caller's promise.
        unsafe { cx.thread().stack() }.top.set(bottom.address());
    }
    caught
}

unsafe fn find_handler(cx: &mut Scope<'_>, bottom: Activation<'_>) -> Throws<u32> {
    let thread = cx.thread();
    let exception = cx.catch(Thrown::PENDING)?;
    // A handler can be the head of a loop that has no backward branch.
    if thread.has_request() {
        cx.poll()?;
    }
    // SAFETY: the caller's promise, and a handler is a position that the verifier has checked.
    unsafe {
        let mut frame = Activation::top(thread);
        while frame.address() != bottom.address() {
            let pc = frame.pc();
            profile::record_failure(frame.method(), pc, Failure::Exception);
            if let Some(handler) = handler_for(cx, frame, pc, cx.class_of(exception))? {
                frame
                    .set_position(frame.code().at_pc(handler).expect("a verified handler is an instruction"));
                return Ok(cx.get(exception).raw());
            }
            frame = frame.pop(thread);
        }
    }
    Err(cx.rethrow(exception))
}

fn handler_for(cx: &mut Scope<'_>, frame: Activation<'_>, pc: u32, thrown: &Class) -> Throws<Option<u32>> {
    let method = frame.method();
    for handler in TryItem::covering(method.tries(), pc).iter().flat_map(|item| item.handlers.iter()) {
        let Some(index) = handler.exception else { return Ok(Some(handler.target)) };
        match cx.resolve_type(method.dex(), index) {
            Ok(class) if thrown.is_subtype_of(class) => return Ok(Some(handler.target)),
            Ok(_) => {}
            // As on Android, a class that cannot be loaded catches nothing. But a loader that only had no room to
            // run could not have given another class for one of the library's names, or for one that it defined.
            Err(failure) => {
                cx.catch(failure)?;
                let named = method.dex().file.type_descriptor(index).ok();
                let is_certain = |class: &Class| {
                    class.loader() == method.class().loader() || class.descriptor().starts_with(b"Ljava/")
                };
                if thrown
                    .self_and_superclasses()
                    .any(|class| Some(class.descriptor()) == named && is_certain(class))
                {
                    return Ok(Some(handler.target));
                }
            }
        }
    }
    Ok(None)
}
