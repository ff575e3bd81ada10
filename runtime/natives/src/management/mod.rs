//! The figures behind the platform's management beans.

mod memory;
mod runtime;
mod system;
mod threads;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use dalvik_core::{Scope, Throws};

use crate::Settings;
use crate::glue::natives;

/// What the beans give for a figure that there is no way to know.
const UNKNOWN: i64 = -1;

fn milliseconds(time: Duration) -> i64 {
    time.as_millis() as i64
}

/// The VM's logs go to the process's own output, which a host may be keeping from the program.
fn switch_log(cx: &mut Scope<'_>, log: &AtomicBool, is_on: bool) -> Throws<()> {
    if Settings::of(cx).sandbox {
        return Err(cx.throw_denial("switching the VM's logs"));
    }
    log.store(is_on, Ordering::Relaxed);
    Ok(())
}

natives![mod memory, runtime, system, threads];
