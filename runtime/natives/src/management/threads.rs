//! Threads: how many there are, what each has used, and what each is doing.

use dalvik_core::thread::{self, Awaited, CpuClock, ThreadState};
use dalvik_core::{Handle, Scope, Throws, Value};
use dalvik_known::{self as known, Known};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{UNKNOWN, milliseconds};
use crate::glue::{native, natives, object_array};
use crate::lang::stack_trace;
use crate::threads::{counts, running};

/// A bit of the state that `ThreadInfo` is given.
const IN_NATIVE: i32 = 0x40_0000;

#[native("sun.management.VMManagementImpl")]
fn get_total_thread_count(cx: &mut Scope<'_>) -> i64 {
    counts(cx).lock().started as i64
}

#[native("sun.management.VMManagementImpl")]
fn get_live_thread_count(cx: &mut Scope<'_>) -> i32 {
    counts(cx).lock().live as i32
}

#[native("sun.management.VMManagementImpl")]
fn get_daemon_thread_count(cx: &mut Scope<'_>) -> i32 {
    counts(cx).lock().daemons as i32
}

#[native("sun.management.VMManagementImpl")]
fn get_peak_thread_count(cx: &mut Scope<'_>) -> i32 {
    counts(cx).lock().peak as i32
}

#[native("sun.management.ThreadImpl")]
fn reset_peak_thread_count0(cx: &mut Scope<'_>) {
    let mut counts = counts(cx).lock();
    counts.peak = counts.live;
}

#[native("sun.management.ThreadImpl")]
fn get_threads<'s>(cx: &mut Scope<'s>) -> Throws<Handle<'s>> {
    crate::lang::thread::get_threads(cx)
}

#[native("sun.management.ThreadImpl")]
fn set_thread_contention_monitoring_enabled0(cx: &mut Scope<'_>, is_on: bool) {
    cx.time_pauses(is_on);
}

#[native("sun.management.ThreadImpl")]
fn cpu_time(cx: &mut Scope<'_>, object: Option<Handle<'_>>, only_user: bool) -> i64 {
    let time = object.and_then(|object| running(cx, object)).and_then(|thread| {
        let total = thread.cpu_time(CpuClock::Total)?;
        // The kernel counts user time in whole ticks, which may put it ahead.
        Some(if only_user { thread.cpu_time(CpuClock::User)?.min(total) } else { total })
    });
    time.map_or(UNKNOWN, |time| time.as_nanos() as i64)
}

#[native("sun.management.ThreadImpl")]
fn allocated_bytes(cx: &mut Scope<'_>, object: Option<Handle<'_>>) -> i64 {
    object
        .and_then(|object| running(cx, object))
        .map_or(UNKNOWN, |thread| cx.bytes_allocated_by(&thread) as i64)
}

#[native("sun.management.ThreadImpl")]
fn all_allocated_bytes(cx: &mut Scope<'_>) -> i64 {
    cx.exact_heap_statistics().allocated_bytes as i64
}

/// Null if there are none.
#[native("sun.management.ThreadImpl")]
fn deadlocked<'s>(cx: &mut Scope<'s>, with_synchronizers: bool) -> Throws<Option<Handle<'s>>> {
    let states = cx.thread_states();
    let cycles = thread::deadlocks(&states, |awaited| match awaited {
        Awaited::Monitor(_) => true,
        Awaited::Synchronizer(_) => with_synchronizers,
        Awaited::Notification(_) | Awaited::Initialization(_) => false,
    });
    let threads = cycles.iter().flatten();
    (!cycles.is_empty())
        .then(|| object_array(cx, Known::Thread, threads, |_, state| Ok(state.object)))
        .transpose()
}

/// A `ThreadInfo` for each thread, or null for one that is null or not alive.
#[native("sun.management.ThreadImpl")]
fn describe<'s>(
    cx: &mut Scope<'s>,
    objects: Handle<'s>,
    most_frames: i32,
    with_monitors: bool,
    with_synchronizers: bool,
) -> Throws<Handle<'s>> {
    let id_at =
        |index| running(cx, cx.root_nullable(cx.get(objects).element(index))?).map(|thread| thread.id);
    let ids: Vec<_> = (0..cx.get(objects).length()).map(id_at).collect();
    let chosen: FxHashSet<_> = ids.iter().flatten().collect();
    let states = cx.states_of_threads(|id| chosen.contains(&id));
    let states: FxHashMap<_, _> = states.iter().map(|state| (state.id, state)).collect();
    let owned = if with_synchronizers { cx.owned_synchronizers() } else { Ok(Vec::new()) };
    let owned = owned.map_err(|cause| cx.throw_out_of_memory(&cause.to_string()))?;
    object_array(cx, Known::ThreadInfo, &ids, |cx, id| {
        let Some(state) = id.and_then(|id| states.get(&id)) else { return Ok(None) };
        let synchronizers = owned.iter().filter(|(owner, _)| *owner == state.id);
        let synchronizers = object_array(cx, Known::Object, synchronizers, |_, &(_, object)| Ok(object))?;
        // A negative number means no limit.
        thread_info(cx, state, most_frames as usize, with_monitors, synchronizers).map(Some)
    })
}

fn thread_info<'s>(
    cx: &mut Scope<'s>,
    state: &ThreadState<'s>,
    most_frames: usize,
    with_monitors: bool,
    synchronizers: Handle<'s>,
) -> Throws<Handle<'s>> {
    let shown = state.frames.iter().copied().filter(|frame| !frame.method.is_hidden());
    let stack = stack_trace::elements(cx, shown.take(most_frames).collect())?;
    let (monitors, depths): (Vec<_>, Vec<_>) =
        if with_monitors { held_monitors(cx, state, most_frames) } else { Vec::new() }.into_iter().unzip();
    let lock = state.awaited.and_then(|(awaited, _)| match awaited {
        Awaited::Monitor(lock) | Awaited::Notification(lock) | Awaited::Synchronizer(lock) => {
            Some(lock.object)
        }
        Awaited::Initialization(_) => None,
    });
    let owner = lock.and(state.awaited).and_then(|(_, owner)| cx.runtime().threads.find(owner?));
    let owner = owner.and_then(|thread| cx.root_nullable(cx.thread_reference(&thread)));
    let is_in_native = state.status == thread::ThreadStatus::Runnable
        && state.id != cx.thread().id
        && state.frames.first().is_some_and(|frame| frame.method.is_native());
    let [blocked, waited] = state.pauses.map(|pauses| {
        [pauses.count as i64, if cx.times_pauses() { milliseconds(pauses.time) } else { UNKNOWN }]
            .map(Value::from)
    });
    let nullable = |object: Option<Handle<'s>>| object.map_or(Value::NULL, Value::from);
    let status = state.status as i32 | if is_in_native { IN_NATIVE } else { 0 };
    let monitors = object_array(cx, Known::Object, monitors, |_, monitor| Ok(monitor))?;
    let arrays = [stack, monitors, cx.new_primitive_array(&depths)?, synchronizers].map(Value::from);
    let head = [state.object.into(), status.into(), nullable(lock), nullable(owner)];
    cx.construct(known::thread_info::NEW, &[&head[..], &blocked, &waited, &arrays].concat())
}

/// The newest first, each with the depth of its frame in the stack as it is shown, or -1.
fn held_monitors<'s>(cx: &Scope<'s>, state: &ThreadState<'s>, most_frames: usize) -> Vec<(Handle<'s>, i32)> {
    let frames = state.frames_of_locks();
    let depth_of = |entry: usize| {
        let newer = &state.frames[..frames.as_ref()?[entry]];
        let depth = newer.iter().filter(|frame| !frame.method.is_hidden()).count();
        (depth < most_frames && !state.frames[newer.len()].method.is_hidden()).then_some(depth as i32)
    };
    let is_held = |object| state.locks.iter().any(|lock| cx.get(lock.object) == cx.get(object));
    let entries = state.lock_entries.iter().enumerate().rev().filter(|&(_, &object)| is_held(object));
    entries.map(|(entry, &object)| (object, depth_of(entry).unwrap_or(-1))).collect()
}

natives![
    get_total_thread_count,
    get_live_thread_count,
    get_daemon_thread_count,
    get_peak_thread_count,
    reset_peak_thread_count0,
    get_threads,
    set_thread_contention_monitoring_enabled0,
    cpu_time,
    allocated_bytes,
    all_allocated_bytes,
    deadlocked,
    describe,
];
