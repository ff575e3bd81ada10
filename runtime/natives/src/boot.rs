//! Brings the class library up, runs `main`, and brings it down again.

use dalvik_core::{Loader, Scope, Throws};
use dalvik_known::{self as known, Known};

use crate::{MainMethod, Settings, loader, properties, threads};

/// Makes the calling thread Java's main thread, with `application` as the system class loader.
///
/// It runs as little Java as it can: the overlay puts off all else until first use.
pub fn boot(cx: &mut Scope<'_>, settings: Settings, application: &Loader) -> Throws<()> {
    let settings = cx.runtime().extension_or(|| settings);
    if settings.sandbox {
        cx.runtime().enter_sandbox();
    }
    cx.prepare_errors()?;
    loader::adopt_application_loader(cx, application)?;
    threads::create_groups(cx)?;
    threads::attach_thread(cx, "main", false)?;

    let property = |key| properties::fixed(settings, key);
    let separator = property("line.separator").unwrap_or_default();
    let encodings = ["file.encoding", "sun.stdout.encoding", "sun.stderr.encoding"].map(property);
    let is_plain =
        separator == "\n" && encodings.iter().flatten().all(|name| name.eq_ignore_ascii_case("UTF-8"));
    let arguments = [cx.new_string(separator)?.into(), is_plain.into()];
    cx.call_static(known::system::BOOT, &arguments).map(drop)
}

/// Runs a program as `java` does, to the end of its last shutdown hook, and returns its exit status.
pub fn run_main(cx: &mut Scope<'_>, main: MainMethod<'_>, arguments: &[String]) -> i32 {
    let outcome = main.call(cx, arguments);
    let status = i32::from(outcome.is_err());
    if let Err(thrown) = outcome {
        threads::report_uncaught(cx, thrown);
    }
    shut_down(cx, status)
}

/// Ends this Java thread, waits for the others that are not daemons, runs the shutdown hooks, and halts.
/// Returns `status`, unless the program has chosen another.
pub fn shut_down(cx: &mut Scope<'_>, status: i32) -> i32 {
    threads::end_thread(cx);
    let outcome = threads::wait_for_user_threads(cx).and_then(|()| run_hooks(cx));
    threads::discard_exception(cx, outcome);
    cx.runtime().halt(status);
    cx.runtime().exit_status().unwrap_or(status)
}

fn run_hooks(cx: &mut Scope<'_>) -> Throws<()> {
    // Adding a hook initializes the class.
    if cx.known(Known::Shutdown)?.is_initialized() {
        threads::attach_thread(cx, "DestroyJavaVM", false)?;
        cx.call_static(known::shutdown::SHUTDOWN, &[])?;
    }
    Ok(())
}
