//! `java.lang.Runtime` and `Shutdown`.

use std::time::{Duration, Instant};

use dalvik_core::{Runtime, Scope, Throws};
use parking_lot::Mutex;

use crate::Settings;
use crate::glue::{native, natives};

#[native("java.lang.Runtime")]
fn available_processors(cx: &mut Scope<'_>) -> i32 {
    processors(cx.runtime()).try_into().unwrap_or(i32::MAX)
}

/// How many the program is told that it has.
pub fn processors(runtime: &Runtime) -> usize {
    /// Counting reads several files of the control group.
    struct Processors(usize);
    let count = || {
        let count =
            runtime.extension::<Settings>().processors.or_else(|| std::thread::available_parallelism().ok());
        Processors(count.map_or(1, std::num::NonZero::get))
    };
    runtime.extension_or(count).0
}

#[native("java.lang.Runtime")]
fn free_memory(cx: &mut Scope<'_>) -> i64 {
    let heap = cx.runtime().heap.statistics();
    heap.committed.saturating_sub(heap.used) as i64
}

#[native("java.lang.Runtime")]
fn total_memory(cx: &mut Scope<'_>) -> i64 {
    cx.runtime().heap.statistics().committed as i64
}

#[native("java.lang.Runtime")]
fn max_memory(cx: &mut Scope<'_>) -> i64 {
    cx.runtime().heap.statistics().max as i64
}

/// A loop that asks for collections would stop the other threads again before they had woken. So once such
/// collections have taken more than their half of the time, by `ALLOWANCE`, the caller waits.
#[native("java.lang.Runtime")]
fn gc(cx: &mut Scope<'_>) -> Throws<()> {
    const ALLOWANCE: Duration = Duration::from_secs(1);
    /// When the last collection ended, and when all so far will have had no more than their half.
    #[derive(Default)]
    struct Even(Mutex<Option<(Instant, Instant)>>);

    let (even, started) = (cx.runtime().extension::<Even>(), Instant::now());
    cx.collect_garbage();
    let resume_at = {
        let mut even = even.0.lock();
        let (last_end, even_at) = even.unwrap_or((started, started));
        // The wait for other threads' collections has been counted by them.
        let (started, ended) = (started.max(last_end), Instant::now());
        let even_at = even_at.max(started) + 2 * (ended - started);
        *even = Some((ended, even_at));
        even_at.checked_sub(ALLOWANCE)
    };
    resume_at.map_or(Ok(()), |time| cx.sleep_until(Some(time), |_| false).map(drop))
}

/// HotSpot tells its debugging agents here, and we have none.
#[native("java.lang.Shutdown")]
fn before_halt() {}

#[native("java.lang.Shutdown")]
fn halt0(cx: &mut Scope<'_>, status: i32) -> Throws<()> {
    crate::foreign::exit_process(cx, status);
    cx.runtime().halt(status);
    cx.check_termination()
}

natives![available_processors, free_memory, total_memory, max_memory, gc, before_halt, halt0];
