//! `java.lang.Runtime` and `Shutdown`.

use dalvik_core::{Scope, Throws};

use crate::glue::{native, natives};

#[native("java.lang.Runtime")]
fn available_processors(cx: &mut Scope<'_>) -> i32 {
    /// Counting reads several files of the control group.
    struct Processors(i32);
    let count = || Processors(std::thread::available_parallelism().map_or(1, |count| count.get() as i32));
    cx.runtime().extension_or(count).0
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

#[native("java.lang.Runtime")]
fn gc(cx: &mut Scope<'_>) {
    cx.collect_garbage();
}

/// HotSpot tells its debugging agents here, and we have none.
#[native("java.lang.Shutdown")]
fn before_halt() {}

#[native("java.lang.Shutdown")]
fn halt0(cx: &mut Scope<'_>, status: i32) -> Throws<()> {
    cx.runtime().halt(status);
    cx.check_termination()
}

natives![available_processors, free_memory, total_memory, max_memory, gc, before_halt, halt0];
