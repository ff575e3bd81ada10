//! `java.lang.Thread`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dalvik_core::thread::ThreadStatus;
use dalvik_core::{Handle, Scope, Throws};
use dalvik_known::{self as known, Known};

use super::stack_trace;
use crate::glue::{native, natives, object_array};
use crate::threads;

#[native("java.lang.Thread")]
fn current_thread<'s>(cx: &mut Scope<'s>) -> Option<Handle<'s>> {
    cx.thread_object()
}

#[native("java.lang.Thread")]
fn start0<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Throws<()> {
    threads::start(cx, this)
}

/// It is native only in early updates of JDK 17.
#[native("java.lang.Thread")]
fn is_alive(cx: &mut Scope<'_>, this: Handle<'_>) -> bool {
    cx.get(this).get::<u64>(known::thread::EETOP) != 0
}

#[native("java.lang.Thread", name = "yield")]
fn yield_processor(cx: &mut Scope<'_>) {
    cx.blocking(std::thread::yield_now);
}

/// `None` if it is too far off for the clock.
pub(super) fn deadline_after(cx: &mut Scope<'_>, milliseconds: i64) -> Throws<Option<Instant>> {
    let milliseconds = u64::try_from(milliseconds)
        .map_err(|_| cx.throw_new(Known::IllegalArgumentException, "timeout value is negative"))?;
    Ok(Instant::now().checked_add(Duration::from_millis(milliseconds)))
}

#[native("java.lang.Thread")]
fn sleep(cx: &mut Scope<'_>, milliseconds: i64) -> Throws<()> {
    let deadline = deadline_after(cx, milliseconds)?;
    cx.with_status(ThreadStatus::Sleeping, |cx| cx.sleep_until(deadline, Scope::is_interrupted))?;
    cx.check_interrupt(Some("sleep interrupted"))
}

/// The flag is already set.
#[native("java.lang.Thread")]
fn interrupt0(cx: &mut Scope<'_>, this: Handle<'_>) {
    if let Some(thread) = threads::running(cx, this) {
        thread.wake();
    }
}

#[native("java.lang.Thread")]
fn holds_lock(cx: &mut Scope<'_>, object: Handle<'_>) -> bool {
    cx.holds_lock(object)
}

#[native("java.lang.Thread")]
pub(crate) fn get_threads<'s>(cx: &mut Scope<'s>) -> Throws<Handle<'s>> {
    let all = cx.runtime().threads.all();
    let objects = all.iter().filter_map(|thread| cx.thread_reference(thread));
    let alive: Vec<_> = objects
        .filter(|object| object.get::<u64>(known::thread::EETOP) != 0)
        .map(|object| cx.root(object))
        .collect();
    object_array(cx, Known::Thread, alive, |_, thread| Ok(thread))
}

/// The stack of each thread, or null for one that is not alive.
#[native("java.lang.Thread")]
fn dump_threads<'s>(cx: &mut Scope<'s>, objects: Handle<'s>) -> Throws<Handle<'s>> {
    let running = |index| threads::running(cx, cx.root_nullable(cx.get(objects).element(index))?);
    let threads: Vec<_> = (0..cx.get(objects).length()).map(running).collect();
    let alive: Vec<_> = threads.iter().flatten().map(Arc::as_ref).collect();
    let stacks = cx.java_frames_of(&alive);

    let (mut stacks, mut traces) = (stacks.into_iter(), Vec::new());
    for thread in &threads {
        let frames = thread.as_ref().and_then(|_| stacks.next());
        traces.push(frames.map(|frames| stack_trace::elements(cx, frames)).transpose()?);
    }
    let element = cx.known(Known::StackTraceElement)?;
    let trace = cx.array_class(element)?;
    cx.new_object_array(trace, &traces)
}

/// Priorities are hints, which HotSpot on Linux ignores too.
#[native("java.lang.Thread")]
fn set_priority0(_priority: i32) {}

/// The operating system's thread keeps the name that it was started with.
#[native("java.lang.Thread")]
fn set_native_name(_name: Handle<'_>) {}

/// Only Windows has such an event.
#[native("java.lang.Thread")]
fn clear_interrupt_event() {}

#[native("java.lang.Thread")]
fn stop0(cx: &mut Scope<'_>, _exception: Handle<'_>) -> Throws<()> {
    suspend_or_resume(cx)
}

#[native("java.lang.Thread", name = "suspend0", name = "resume0")]
fn suspend_or_resume(cx: &mut Scope<'_>) -> Throws<()> {
    let message = "as on Android, a thread cannot be stopped, suspended or resumed";
    Err(cx.throw_new(Known::UnsupportedOperationException, message))
}

natives![
    current_thread,
    start0,
    is_alive,
    yield_processor,
    sleep,
    interrupt0,
    holds_lock,
    get_threads,
    dump_threads,
    set_priority0,
    set_native_name,
    clear_interrupt_event,
    stop0,
    suspend_or_resume,
];
