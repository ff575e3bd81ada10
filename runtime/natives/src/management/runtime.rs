//! The VM as a whole: its start, options, classes and compiler.

use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

use dalvik_core::{Scope, Throws};

use super::{UNKNOWN, milliseconds, switch_log};
use crate::Settings;
use crate::glue::{native, natives};

#[native("sun.management.VMManagementImpl")]
fn get_startup_time(cx: &mut Scope<'_>) -> i64 {
    milliseconds(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()) - get_uptime0(cx)
}

#[native("sun.management.VMManagementImpl")]
fn get_uptime0(cx: &mut Scope<'_>) -> i64 {
    milliseconds(cx.runtime().started.elapsed())
}

#[native("sun.management.VMManagementImpl")]
fn get_process_id() -> i32 {
    std::process::id().cast_signed()
}

#[native("sun.management.VMManagementImpl")]
fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

#[native("sun.management.VMManagementImpl")]
fn get_vm_arguments0(cx: &mut Scope<'_>) -> Vec<String> {
    Settings::of(cx).input_arguments.clone()
}

#[native("sun.management.VMManagementImpl")]
fn get_total_class_count(cx: &mut Scope<'_>) -> i64 {
    cx.runtime().classes_loaded() as i64
}

#[native("sun.management.VMManagementImpl")]
fn get_unloaded_class_count(cx: &mut Scope<'_>) -> i64 {
    cx.runtime().classes_unloaded() as i64
}

#[native("sun.management.VMManagementImpl")]
fn get_verbose_class(cx: &mut Scope<'_>) -> bool {
    cx.runtime().verbose_class.load(Relaxed)
}

#[native("sun.management.ClassLoadingImpl")]
fn set_verbose_class(cx: &mut Scope<'_>, is_on: bool) -> Throws<()> {
    switch_log(cx, &cx.runtime().verbose_class, is_on)
}

#[native("sun.management.VMManagementImpl")]
fn get_total_compile_time(cx: &mut Scope<'_>) -> i64 {
    cx.runtime().engine().compile_time().map_or(UNKNOWN, milliseconds)
}

#[native("com.sun.management.internal.Flag")]
fn stack_size(cx: &mut Scope<'_>) -> i64 {
    cx.runtime().options.stack_size as i64
}

natives![
    get_startup_time,
    get_uptime0,
    get_process_id,
    host_name,
    get_vm_arguments0,
    get_total_class_count,
    get_unloaded_class_count,
    get_verbose_class,
    set_verbose_class,
    get_total_compile_time,
    stack_size,
];
