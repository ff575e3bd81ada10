//! The guest reaches only its own memory, so an app that has arm64 libraries gets its direct buffers from there.

use dalvik_arm64::Access;
use dalvik_core::{Scope, Throws};

use super::ThreadState;
use crate::Jni;

/// Whether the program has loaded an arm64 library, or has one in its APK.
pub fn is_expected(cx: &mut Scope<'_>) -> bool {
    let guests = &Jni::of(cx.runtime()).guests;
    let app = cx.runtime().options.android.then(|| dalvik_natives::app_input(cx)).flatten();
    let has_libraries =
        || app.is_some_and(|app| app.entry_names().any(|name| name.starts_with("lib/arm64-v8a/")));
    guests.process.get().map_or_else(|| *guests.is_expected.get_or_init(has_libraries), Result::is_ok)
}

/// The host's address of that many zeros, or 0 if there is no room.
pub fn allocate_buffer(cx: &mut Scope<'_>, size: u64) -> Throws<u64> {
    let thread = &ThreadState::of(cx)?.thread;
    let memory = thread.process().memory();
    let address = thread.allocate(size.max(1)).filter(|&address| memory.fill(address, 0, size).is_ok());
    let pointer = address.and_then(|address| memory.host_pointer(address, size, Access::Write).ok());
    Ok(pointer.map_or(0, |pointer| pointer.expose_provenance() as u64))
}

pub fn free_buffer(cx: &mut Scope<'_>, pointer: u64) -> Throws<()> {
    let thread = &ThreadState::of(cx)?.thread;
    let address = thread.process().memory().guest_address(std::ptr::without_provenance(pointer as usize), 0);
    // It fails only if the guest has freed it.
    let _ = address.map(|address| thread.free(address));
    Ok(())
}
