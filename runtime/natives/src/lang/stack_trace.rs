//! Stack traces: `Throwable`, `StackTraceElement` and `StackWalker`.

use dalvik_core::stack::JavaFrame;
use dalvik_core::{Class, Handle, Method, Scope, Throws};
use dalvik_known::{self as known, Known};

use crate::glue::{native, natives, object_array};

const UNKNOWN_LINE: i32 = -1;
const NATIVE_LINE: i32 = -2;
/// A bit of `StackTraceElement.format` that the library has no use for.
const ADDRESS_FORMAT: i8 = 0x40;

#[native("java.lang.Throwable")]
fn fill_in_stack_trace<'s>(cx: &mut Scope<'s>, this: Handle<'s>, _: i32) -> Throws<Handle<'s>> {
    cx.fill_in_stack_trace(this).map(|()| this)
}

#[native("java.lang.StackTraceElement")]
fn init_stack_trace_elements(cx: &mut Scope<'_>, elements: Handle<'_>, exception: Handle<'_>) -> Throws<()> {
    let frames = cx.stack_trace(exception);

    frames.into_iter().take(cx.get(elements).length()).enumerate().try_for_each(|(index, frame)| {
        cx.nested(|cx| {
            let element = cx.root_nullable(cx.get(elements).element(index));
            element.map_or(Ok(()), |element| describe(cx, element, frame))
        })
    })
}

#[native("java.lang.StackTraceElement")]
fn init_stack_trace_element(cx: &mut Scope<'_>, element: Handle<'_>, frame: Handle<'_>) -> Throws<()> {
    let frame = JavaFrame {
        method: method_at(cx, cx.get(frame).get(known::stack_frame_info::METHOD)),
        pc: cx.get(frame).get(known::stack_frame_info::BCI),
    };
    describe(cx, element, frame)
}

#[native("dalvik.system.VMStack")]
fn get_thread_stack_trace<'s>(cx: &mut Scope<'s>, thread: Handle<'s>) -> Throws<Option<Handle<'s>>> {
    if cx.thread_object().is_some_and(|current| cx.get(current) == cx.get(thread)) {
        let frames = cx.java_frames().map(|frame| cx.keep_frame(frame)).collect();
        return elements(cx, frames).map(Some);
    }
    Ok(cx.call_virtual(thread, known::thread::GET_STACK_TRACE, &[])?.object())
}

/// A `StackTraceElement[]` of the frames that are not hidden.
pub(crate) fn elements<'s>(cx: &mut Scope<'s>, mut frames: Vec<JavaFrame<'_>>) -> Throws<Handle<'s>> {
    frames.retain(|frame| cx.shows_frame_of(frame.method));
    object_array(cx, Known::StackTraceElement, frames, |cx, frame| {
        let element = cx.construct(known::stack_trace_element::NEW, &[])?;
        describe(cx, element, frame).map(|()| element)
    })
}

fn describe(cx: &mut Scope<'_>, element: Handle<'_>, JavaFrame { method, pc }: JavaFrame<'_>) -> Throws<()> {
    let class = super::class::name_of(cx, method.class())?;
    let name = cx.interned_string(method.name())?;
    let shows_address = method.shows_address(pc);
    let file = method
        .class()
        .source_file()
        .filter(|_| !shows_address)
        .map(|file| cx.interned_string(file))
        .transpose()?;
    let loader = method
        .class()
        .loader()
        .object()
        .and_then(|loader| cx.object_field(cx.root_global(loader), known::class_loader::NAME));
    let line = if cx.shows_as_native(method) {
        NATIVE_LINE
    } else if shows_address {
        pc.cast_signed()
    } else {
        method.line_at(pc).map_or(UNKNOWN_LINE, u32::cast_signed)
    };
    let element = cx.get(element);
    element.set(known::stack_trace_element::DECLARING_CLASS, Some(cx.get(class)));
    element.set(known::stack_trace_element::METHOD_NAME, Some(cx.get(name)));
    element.set(known::stack_trace_element::FILE_NAME, cx.get_nullable(file));
    element.set(known::stack_trace_element::CLASS_LOADER_NAME, cx.get_nullable(loader));
    element.set(known::stack_trace_element::LINE_NUMBER, line);
    element.set(known::stack_trace_element::FORMAT, if shows_address { ADDRESS_FORMAT } else { 0 });
    Ok(())
}

#[native("java.lang.StackStreamFactory$AbstractStackWalker")]
fn capture(cx: &mut Scope<'_>, with_hidden: bool, later_walks: i32, count: i32) -> Throws<Vec<i32>> {
    let (front, walker) = (cx.known(Known::StackWalker)?, cx.known(Known::AbstractStackWalker)?);
    let begins_walk =
        |frame: &JavaFrame<'_>| frame.method.class() == walker && frame.method.name() == b"callStackWalk";
    let is_walking =
        |frame: &JavaFrame<'_>| frame.method.class() == front || frame.method.class().is_subtype_of(walker);
    let mut frames = cx.java_frames();
    frames.by_ref().filter(begins_walk).nth(later_walks as usize);
    let shown = frames.skip_while(is_walking).filter(|frame| with_hidden || cx.shows_frame_of(frame.method));
    let mut words = Vec::with_capacity(64);
    shown
        .take(count as usize)
        .for_each(|frame| words.extend([frame.method.word.0, frame.pc].map(u32::cast_signed)));
    Ok(words)
}

/// The overlay reads the modes, so there is no second copy of them to disagree.
#[native("java.lang.StackStreamFactory")]
fn check_stack_walk_modes() -> bool {
    true
}

fn method_at<'s>(cx: &Scope<'s>, word: i32) -> &'s Method {
    cx.method_with_word(word.cast_unsigned()).expect("this frame was not made by a stack walker")
}

#[native("java.lang.StackFrameInfo")]
fn class_of<'s>(cx: &mut Scope<'s>, method: i32) -> &'s Class {
    method_at(cx, method).class()
}

#[native("java.lang.StackFrameInfo")]
fn name_of<'s>(cx: &mut Scope<'s>, method: i32) -> Throws<Handle<'s>> {
    cx.interned_string(method_at(cx, method).name())
}

#[native("java.lang.StackFrameInfo")]
fn descriptor_of<'s>(cx: &mut Scope<'s>, method: i32) -> Throws<Handle<'s>> {
    cx.new_string_from_mutf8(method_at(cx, method).descriptor())
}

natives![
    fill_in_stack_trace,
    init_stack_trace_elements,
    init_stack_trace_element,
    get_thread_stack_trace,
    capture,
    check_stack_walk_modes,
    class_of,
    name_of,
    descriptor_of,
];
