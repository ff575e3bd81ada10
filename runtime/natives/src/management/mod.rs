//! The figures behind the platform's management beans.

mod memory;
mod runtime;
mod system;
mod threads;

use std::time::Duration;

use crate::glue::natives;

/// What the beans give for a figure that there is no way to know.
const UNKNOWN: i64 = -1;

fn milliseconds(time: Duration) -> i64 {
    time.as_millis() as i64
}

natives![mod memory, runtime, system, threads];
