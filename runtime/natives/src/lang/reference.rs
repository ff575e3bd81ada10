//! `java.lang.ref`, and the thread that enqueues references.

use std::sync::Arc;
use std::time::{Duration, Instant};

use dalvik_abi::class::REFERENT_OFFSET;
use dalvik_core::thread::Thread;
use dalvik_core::{Handle, Ref, Scope, Throws};
use dalvik_known as known;
use parking_lot::Mutex;

use crate::glue::{native, natives};
use crate::threads;

const THREAD_NAME: &str = "Reference Handler";
const RETRY_DELAY: Duration = Duration::from_millis(20);

/// The thread, once it has started.
#[derive(Default)]
struct Handler(Mutex<Option<Arc<Thread>>>);

/// Has the pending references enqueued, by a thread that starts the first time. It runs no Java itself.
pub fn references_pending(cx: &mut Scope<'_>) {
    let runtime = cx.runtime();
    let handler = &runtime.extension::<Handler>().0;
    cx.blocking(|| {
        let mut handler = handler.lock();
        if let Some(thread) = &*handler {
            thread.wake();
        } else if let Ok(attachment) = runtime.attach(None) {
            // If the system refuses a thread, the references wait for the next collection to try again.
            let thread = Arc::clone(attachment.thread());
            *handler = attachment.spawn(THREAD_NAME.to_owned(), handle_references).ok().map(|_| thread);
        }
    });
}

/// The heap may be full, and others wait for this thread, so it outlasts any lack of memory: it can do its
/// work with no `java.lang.Thread`.
fn handle_references(cx: &mut Scope<'_>) {
    let attached = threads::attach_system_thread(cx, THREAD_NAME);
    threads::discard_exception(cx, attached);
    loop {
        let failed = cx.call_static(known::reference::HANDLE_REFERENCES, &[]).map(drop);
        threads::discard_exception(cx, failed);
        if cx.sleep_until(Some(Instant::now() + RETRY_DELAY), |_| false).is_err() {
            return;
        }
    }
}

#[native("java.lang.ref.Reference")]
fn wait_for_reference_pending_list(cx: &mut Scope<'_>) -> Throws<()> {
    cx.sleep_until(None, Scope::has_pending_references).map(drop)
}

#[native("java.lang.ref.Reference")]
fn has_reference_pending_list(cx: &mut Scope<'_>) -> bool {
    cx.has_pending_references()
}

#[native("java.lang.ref.Reference")]
fn get_and_clear_reference_pending_list<'s>(cx: &mut Scope<'s>) -> Option<Handle<'s>> {
    cx.take_pending_references()
}

#[native("java.lang.ref.Reference")]
fn refers_to0(cx: &mut Scope<'_>, this: Handle<'_>, object: Option<Handle<'_>>) -> bool {
    // SAFETY: the receiver is a `Reference`. `ThreadLocal` calls this too often to find the field by name.
    let referent: Option<Ref<'_>> = unsafe { cx.get(this).read(REFERENT_OFFSET) };
    referent == cx.get_nullable(object)
}

#[native("java.lang.ref.PhantomReference", name = "refersTo0")]
fn phantom_refers_to(cx: &mut Scope<'_>, this: Handle<'_>, object: Option<Handle<'_>>) -> bool {
    refers_to0(cx, this, object)
}

#[native("java.lang.ref.Reference")]
fn clear0(cx: &mut Scope<'_>, this: Handle<'_>) {
    cx.get(this).set(known::reference::REFERENT, None::<Ref<'_>>);
}

natives![
    refers_to0,
    phantom_refers_to,
    clear0,
    wait_for_reference_pending_list,
    has_reference_pending_list,
    get_and_clear_reference_pending_list,
];
