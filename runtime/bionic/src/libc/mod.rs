//! `libc.so`, but for the functions that are system calls, which are the [`crate::kernel`]'s.

mod calendar;
mod characters;
pub mod cxx;
pub mod environment;
pub mod errors;
pub mod exit;
mod folders;
mod format;
mod format_float;
mod fortify;
mod jump;
mod locale;
mod malloc;
mod multibyte;
mod network;
pub mod numbers;
mod patterns;
pub mod printf;
mod properties;
pub mod pthread;
mod random;
mod scan;
mod search;
pub mod stdio;
mod strftime;
mod string;
mod sysconf;
mod wide;

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, AtomicU64};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::Process;
use crate::failure::Outcome;
use crate::guest::Guest;
use crate::imports::Table;
use crate::kernel::identity;
use crate::linker::system;

/// The library's state, on the host's side.
#[derive(Default)]
pub struct Libc {
    constants: Mutex<FxHashMap<String, u64>>,
    streams: stdio::Streams,
    keys: pthread::Keys,
    exit_handlers: exit::Handlers,
    abort_message: Mutex<Option<String>>,
    generators: Mutex<random::Generators>,
    is_locale_plain: AtomicBool,
    /// Where `strtok` goes on.
    next_token: AtomicU64,
}

/// The same, for each thread.
#[derive(Default)]
pub struct Locals {
    pub has_linker_error: Cell<bool>,
    locale: Cell<u64>,
    threading: RefCell<pthread::Locals>,
    /// For the conversions that are given no `mbstate_t`.
    shift_state: Cell<u32>,
}

pub fn register(t: &mut Table) {
    t.add_variable("__stack_chk_guard", 8);
    calendar::register(t);
    characters::register(t);
    environment::register(t);
    errors::register(t);
    exit::register(t);
    folders::register(t);
    fortify::register(t);
    jump::register(t);
    locale::register(t);
    malloc::register(t);
    multibyte::register(t);
    network::register(t);
    numbers::register(t);
    patterns::register(t);
    printf::register(t);
    properties::register(t);
    pthread::register(t);
    random::register(t);
    scan::register(t);
    search::register(t);
    stdio::register(t);
    strftime::register(t);
    string::register(t);
    sysconf::register(t);
    wide::register(t);
}

/// Gives the library's variables their first values.
pub fn start(process: &Process) -> Outcome {
    let mut noise = [0; 24];
    identity::fill_randomly(&mut noise)?;
    process.memory().write_bytes(system::variable("__stack_chk_guard"), &noise[..8])?;
    process.memory().write_bytes(system::variable("__at_random"), &noise[8..])?;
    calendar::start(process)?;
    characters::start(process)?;
    environment::start(process)?;
    pthread::start(process)?;
    stdio::start(process)
}

impl Process {
    /// A block that is never freed, with these bytes.
    fn permanent(&self, bytes: &[u8]) -> Outcome<u64> {
        let mut cache = Default::default();
        let address = self.heap.allocate(&mut cache, bytes.len() as u64);
        self.heap.take_back(&mut cache);
        let address = address?;
        self.memory().write_bytes(address, bytes)?;
        Ok(address)
    }

    /// A C string that lasts, and has one address however often it is asked for.
    fn constant(&self, text: &str) -> Outcome<u64> {
        let mut constants = self.libc.constants.lock();
        if let Some(&address) = constants.get(text) {
            return Ok(address);
        }
        let address = self.permanent(&[text.as_bytes(), &[0]].concat())?;
        constants.insert(text.into(), address);
        Ok(address)
    }
}

impl Guest<'_> {
    pub fn constant(&self, text: &str) -> Outcome<u64> {
        self.process.constant(text)
    }
}
