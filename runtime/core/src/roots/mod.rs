//! The roots that Rust code holds: each thread's handles, and the VM's globals.

mod globals;
mod handles;

pub(crate) use globals::Globals;
pub use globals::{Global, OwnedGlobal};
pub(crate) use handles::HandleStack;

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};

/// Shown each root by the collector, which may change it.
pub(crate) type Visitor<'a> = dyn FnMut(&mut u32) + 'a;

pub(crate) fn visit_cell(slot: &Cell<u32>, visit: &mut Visitor<'_>) {
    let mut reference = slot.get();
    visit(&mut reference);
    slot.set(reference);
}

pub(crate) fn visit_atomic(slot: &AtomicU32, visit: &mut Visitor<'_>) {
    let mut reference = slot.load(Ordering::Relaxed);
    visit(&mut reference);
    slot.store(reference, Ordering::Relaxed);
}
