//! `libstdc++.so`, which on Android is only the little that C++ needs with no library and no exceptions.

use super::{malloc, pthread};
use crate::failure::{Trap, attempt};
use crate::guest::Guest;
use crate::imports::{Pointer, Table};

pub fn register(t: &mut Table) {
    t.add("_Znwm _Znam", |g: &mut Guest, size: u64| {
        attempt(g.allocate(size))?.map_err(|_| Trap::Abort(format!("new failed to allocate {size} bytes")))
    });
    t.add("_ZnwmRKSt9nothrow_t _ZnamRKSt9nothrow_t", |g: &mut Guest, size: u64| malloc::realloc(g, 0, size));
    t.add(
        "_ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvRKSt9nothrow_t _ZdaPvRKSt9nothrow_t",
        |g: &mut Guest, block: u64| g.free(block),
    );
    t.add_variable("_ZSt7nothrow", 1);
    t.add("__cxa_guard_acquire", pthread::begin_once);
    t.add("__cxa_guard_release", |g: &mut Guest, guard: u64| pthread::end_once(g, guard, true));
    t.add("__cxa_guard_abort", |g: &mut Guest, guard: u64| pthread::end_once(g, guard, false));
    t.add("__cxa_pure_virtual", |_: &mut Guest| {
        Err::<Pointer, _>(Trap::Abort("a pure virtual function was called".into()))
    });
}
