//! `<pthread.h>` and `<semaphore.h>`

mod attributes;
mod keys;
mod lifetime;
mod mutex;
mod waiting;

pub use attributes::LEAST_STACK;
pub use keys::{Keys, run_destructors};
pub use lifetime::{Lifetime, Start, run};
pub use mutex::{lock, make_recursive, release_locks_since, try_lock, unlock, with_lock};
pub use waiting::{begin_once, end_once};

use crate::Process;
use crate::failure::Outcome;
use crate::guest::Guest;
use crate::imports::Table;
use crate::linker::system;

pub const MAX_NAME: usize = 15;

#[derive(Default)]
pub struct Locals {
    held: Vec<mutex::Held>,
    values: Vec<keys::Value>,
    destructors: Vec<keys::Destructor>,
    /// The latest record of `pthread_cleanup_push`.
    cleanup: u64,
}

pub fn register(t: &mut Table) {
    t.add_variable("__dl_mutex", mutex::SIZE);
    attributes::register(t);
    keys::register(t);
    lifetime::register(t);
    mutex::register(t);
    waiting::register(t);
}

pub fn start(process: &Process) -> Outcome {
    make_recursive(process.memory(), system::variable("__dl_mutex"))
}

/// The linker's lock is held while constructors run, so it is one of the guest's, for which a wait can be stopped.
pub fn with_linker_lock<T>(g: &mut Guest, work: impl FnOnce(&mut Guest) -> Outcome<T>) -> Outcome<T> {
    with_lock(g, system::variable("__dl_mutex"), work)
}
