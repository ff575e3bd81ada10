//! The life of a `java.lang.Thread`, from its start or attachment to its end.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering, fence};
use std::sync::{Arc, OnceLock};

use dalvik_core::thread::{Thread, ThreadStatus};
use dalvik_core::{Global, Handle, Scope, Thrown, Throws, Value};
use dalvik_known::{self as known, Known, KnownMethod};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

const NORMAL_PRIORITY: i32 = 5;

#[derive(Default)]
struct Threads {
    system_group: OnceLock<Global>,
    main_group: OnceLock<Global>,
    /// The ids of the live threads that are not daemons.
    user_threads: Mutex<FxHashSet<u64>>,
    places_taken: Arc<AtomicUsize>,
    counts: Mutex<ThreadCounts>,
    /// Those that wait for that set to be empty.
    waiters: Mutex<Vec<Arc<Thread>>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ThreadCounts {
    pub(crate) started: usize,
    pub(crate) live: usize,
    pub(crate) daemons: usize,
    pub(crate) peak: usize,
}

pub(crate) fn counts<'s>(cx: &Scope<'s>) -> &'s Mutex<ThreadCounts> {
    &state(cx).counts
}

fn state<'s>(cx: &Scope<'s>) -> &'s Threads {
    cx.runtime().extension()
}

pub(crate) fn create_groups(cx: &mut Scope<'_>) -> Throws<()> {
    let system = cx.construct(known::thread_group::NEW, &[])?;
    let arguments = [Value::NULL, system.into(), cx.new_string("main")?.into()];
    let main = cx.construct(known::thread_group::NEW_CHILD, &arguments)?;
    state(cx).system_group.get_or_init(|| cx.new_global(cx.get(system)));
    state(cx).main_group.get_or_init(|| cx.new_global(cx.get(main)));
    Ok(())
}

/// Gives the calling thread a `java.lang.Thread` in the main group. Unless it is a daemon, the program does
/// not end until it calls [`end_thread`].
pub fn attach_thread(cx: &mut Scope<'_>, name: &str, daemon: bool) -> Throws<()> {
    attach_thread_to(cx, None, name, daemon)
}

/// The same, in another group if one is given.
pub fn attach_thread_to<'s>(
    cx: &mut Scope<'s>,
    group: Option<Handle<'s>>,
    name: &str,
    daemon: bool,
) -> Throws<()> {
    let group = group.unwrap_or_else(|| own_group(cx, &state(cx).main_group));
    let thread = attach_to(cx, group, name, daemon)?;
    let loader = crate::loader::system_loader_object(cx);
    cx.get(thread).set(known::thread::CONTEXT_CLASS_LOADER, Some(cx.get(loader)));
    Ok(())
}

/// As [`attach_thread`], for a daemon of the VM's own.
pub(crate) fn attach_system_thread(cx: &mut Scope<'_>, name: &str) -> Throws<()> {
    attach_to(cx, own_group(cx, &state(cx).system_group), name, true).map(drop)
}

fn own_group<'s>(cx: &Scope<'s>, group: &OnceLock<Global>) -> Handle<'s> {
    cx.root_global(*group.get().expect("boot makes the groups first"))
}

fn attach_to<'s>(cx: &mut Scope<'s>, group: Handle<'s>, name: &str, daemon: bool) -> Throws<Handle<'s>> {
    let class = cx.known(Known::Thread)?;
    let thread = cx.new_object(class)?;
    // The constructor copies this from the current thread, which is the new one itself.
    cx.get(thread).set(known::thread::PRIORITY, NORMAL_PRIORITY);
    cx.set_thread_object(thread);
    let arguments = [group.into(), cx.new_string(name)?.into()];
    cx.call_virtual(thread, known::thread::NEW, &arguments)?;
    cx.get(thread).set(known::thread::DAEMON, daemon);
    cx.call_virtual(group, known::thread_group::ADD, &[thread.into()])?;
    mark_alive(cx, cx.thread(), thread);
    Ok(thread)
}

/// What `Thread.start` does.
pub(crate) fn start<'s>(cx: &mut Scope<'s>, object: Handle<'s>) -> Throws<()> {
    let name =
        cx.object_field(object, known::thread::NAME).map(|name| cx.string_to_rust(name)).unwrap_or_default();
    let stack_size =
        usize::try_from(cx.get(object).get::<i64>(known::thread::STACK_SIZE)).ok().filter(|&size| size != 0);
    let stack_size = stack_size.map(|asked| crate::sandbox::limits::stack_size(cx, asked));
    let prepare = |cx: &Scope<'s>, thread: &Arc<Thread>| {
        mark_alive(cx, thread, object);
        Some(object)
    };
    let Some(place) = Place::take(cx) else {
        return Err(
            cx.throw_out_of_memory("unable to create native thread: the VM's limit on threads is reached")
        );
    };
    cx.spawn(name, stack_size, prepare, |cx| run(cx, place)).inspect_err(|_| mark_dead(cx, object))
}

/// One of the threads that the settings allow.
struct Place(Arc<AtomicUsize>);

impl Place {
    fn take(cx: &Scope<'_>) -> Option<Self> {
        let limit = cx.runtime().extension::<crate::Settings>().max_threads.unwrap_or(usize::MAX);
        let taken = &state(cx).places_taken;
        taken
            .fetch_update(Ordering::SeqCst, Ordering::SeqCst, |count| (count < limit).then_some(count + 1))
            .ok()?;
        Some(Self(Arc::clone(taken)))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::SeqCst);
    }
}

fn run(cx: &mut Scope<'_>, place: Place) {
    let thread = cx.thread_object().expect("it was set before the start");
    if let Err(thrown) = cx.call_virtual(thread, known::thread::RUN, &[]) {
        report_uncaught(cx, thrown);
    }
    // Whoever joins this thread may start another at once.
    drop(place);
    end_thread(cx);
}

pub(crate) fn report_uncaught(cx: &mut Scope<'_>, thrown: Thrown) {
    let Ok(exception) = cx.catch(thrown) else { return };
    let reported = call_own_thread(cx, known::thread::DISPATCH_UNCAUGHT_EXCEPTION, &[exception.into()]);
    if let Err(Ok(second)) = reported.map_err(|thrown| cx.catch(thrown)) {
        let name = cx.thread_object().and_then(|thread| cx.object_field(thread, known::thread::NAME));
        let name = name.map(|name| cx.string_to_rust(name)).unwrap_or_default();
        let class = cx.class_of(second);
        let text =
            format!("\nException: {class} thrown from the UncaughtExceptionHandler in thread \"{name}\"\n");
        let _ = dalvik_core::without_write_signals(|| std::io::stderr().write_all(text.as_bytes()));
    }
}

fn call_own_thread(cx: &mut Scope<'_>, method: KnownMethod, arguments: &[Value<'_>]) -> Throws<()> {
    let thread = cx.thread_object().expect("only a thread that Java knows runs Java");
    cx.call_virtual(thread, method, arguments).map(drop)
}

/// For an exception that there is nobody to tell of.
pub(crate) fn discard_exception<T>(cx: &Scope<'_>, outcome: Throws<T>) {
    let _ = outcome.map_err(|thrown| cx.catch(thrown));
}

/// Ends the calling thread's `java.lang.Thread`, and wakes the threads that are joining it.
pub fn end_thread(cx: &mut Scope<'_>) {
    let Some(object) = cx.thread_object() else { return };
    if !cx.thread().is_terminating() {
        let exited = call_own_thread(cx, known::thread::EXIT, &[]);
        discard_exception(cx, exited);
    }
    let locked = cx.monitor_enter(object);
    cx.set_status(cx.thread(), ThreadStatus::Terminated);
    mark_dead(cx, object);
    let notified =
        locked.and_then(|()| cx.monitor_notify(object, true)).and_then(|()| cx.monitor_exit(object));
    discard_exception(cx, notified);
}

fn mark_alive(cx: &Scope<'_>, thread: &Thread, object: Handle<'_>) {
    cx.get(object).set(known::thread::EETOP, thread.id);
    cx.get(object).set(known::thread::THREAD_STATUS, ThreadStatus::Runnable as i32);
    let is_daemon = cx.get(object).get::<bool>(known::thread::DAEMON);
    if !is_daemon {
        state(cx).user_threads.lock().insert(thread.id);
    }
    let mut counts = counts(cx).lock();
    counts.started += 1;
    counts.live += 1;
    counts.daemons += usize::from(is_daemon);
    counts.peak = counts.peak.max(counts.live);
}

fn mark_dead(cx: &Scope<'_>, object: Handle<'_>) {
    let id = cx.get(object).get(known::thread::EETOP);
    let mut user_threads = state(cx).user_threads.lock();
    if id != 0 {
        let mut counts = counts(cx).lock();
        counts.live -= 1;
        counts.daemons -= usize::from(!user_threads.contains(&id));
    }
    cx.get(object).set(known::thread::EETOP, 0u64);
    fence(Ordering::SeqCst);
    if user_threads.remove(&id) && user_threads.is_empty() {
        state(cx).waiters.lock().iter().for_each(|waiter| waiter.wake());
    }
}

pub(crate) fn wait_for_user_threads(cx: &mut Scope<'_>) -> Throws<()> {
    let state = state(cx);
    state.waiters.lock().extend(cx.runtime().threads.find(cx.thread().id));
    cx.sleep_until(None, |_| state.user_threads.lock().is_empty()).map(drop)
}

/// The VM's thread for a `java.lang.Thread` that is alive.
pub(crate) fn running(cx: &Scope<'_>, object: Handle<'_>) -> Option<Arc<Thread>> {
    cx.runtime().threads.find(cx.get(object).get(known::thread::EETOP))
}
