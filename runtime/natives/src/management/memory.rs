//! Memory pools and collections, as arrays of numbers that the overlay's `Pools` and `Collected` read.

use std::sync::atomic::Ordering::Relaxed;

use dalvik_core::pools::{CollectionRecord, Pools};
use dalvik_core::{Handle, Scope, Throws};

use super::{UNKNOWN, milliseconds, switch_log};
use crate::glue::{native, natives};

fn figures(pools: Pools) -> impl Iterator<Item = i64> {
    pools.into_iter().flat_map(|pool| {
        [pool.used as i64, pool.committed as i64, pool.max.map_or(UNKNOWN, |max| max as i64)]
    })
}

fn collection_figures(cx: &Scope<'_>, record: CollectionRecord) -> Vec<i64> {
    let CollectionRecord { full, was_explicit, number, total_pause, started, ended, before, after } = record;
    let [started, ended] = [started, ended].map(|time| milliseconds(time - cx.runtime().started));
    let head = [full.into(), was_explicit.into(), number as i64, milliseconds(total_pause), started, ended];
    head.into_iter().chain(figures(before)).chain(figures(after)).collect()
}

#[native("sun.management.Pools")]
fn present_figures(cx: &mut Scope<'_>) -> Vec<i64> {
    figures(cx.runtime().pools()).collect()
}

#[native("sun.management.Pools")]
fn peak_figures(cx: &mut Scope<'_>) -> Vec<i64> {
    figures(cx.runtime().pool_peaks()).collect()
}

#[native("sun.management.Pools")]
fn initial_heap(cx: &mut Scope<'_>) -> i64 {
    cx.runtime().heap.statistics().initial as i64
}

#[native("sun.management.Pools")]
fn reset_peak(cx: &mut Scope<'_>, pool: i32) {
    cx.runtime().reset_pool_peak(pool as usize);
}

#[native("sun.management.Collected")]
fn latest_figures(cx: &mut Scope<'_>, full: bool) -> Option<Vec<i64>> {
    cx.runtime().latest_collection(full).map(|record| collection_figures(cx, record))
}

#[native("sun.management.CollectionWatcher")]
fn keep_collections_for(cx: &mut Scope<'_>, watcher: Handle<'_>) {
    crate::threads::running(cx, watcher)
        .into_iter()
        .for_each(|thread| cx.runtime().watch_collections(thread));
}

#[native("sun.management.CollectionWatcher")]
fn next_figures(cx: &mut Scope<'_>) -> Throws<Vec<i64>> {
    cx.next_collection().map(|record| collection_figures(cx, record))
}

/// RMI asks for a full collection when it has been too long since the last.
#[native("sun.rmi.transport.GC")]
fn max_object_inspection_age(cx: &mut Scope<'_>) -> i64 {
    milliseconds(
        cx.runtime().latest_collection(true).map_or(cx.runtime().started, |last| last.ended).elapsed(),
    )
}

#[native("sun.management.VMManagementImpl", name = "getVerboseGC")]
fn get_verbose_gc(cx: &mut Scope<'_>) -> bool {
    cx.runtime().verbose_gc.load(Relaxed)
}

#[native("sun.management.MemoryImpl", name = "setVerboseGC")]
fn set_verbose_gc(cx: &mut Scope<'_>, is_on: bool) -> Throws<()> {
    switch_log(cx, &cx.runtime().verbose_gc, is_on)
}

natives![
    present_figures,
    peak_figures,
    initial_heap,
    reset_peak,
    latest_figures,
    keep_collections_for,
    next_figures,
    max_object_inspection_age,
    get_verbose_gc,
    set_verbose_gc,
];
