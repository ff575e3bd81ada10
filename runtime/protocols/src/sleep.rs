//! Sleeping so that no wake-up is lost.

use std::time::Instant;

use crate::sync::{Condvar, Mutex};

/// One thread sleeps on it, and looks again at what it waits for each time that it wakes.
#[derive(Default)]
pub struct Alarm {
    /// Set by `ring`, and cleared by the sleep that it ends.
    has_rung: Mutex<bool>,
    bell: Condvar,
}

impl Alarm {
    pub fn ring(&self) {
        *self.has_rung.lock() = true;
        self.bell.notify_one();
    }

    pub fn sleep(&self, deadline: Option<Instant>) {
        let mut has_rung = self.has_rung.lock();
        match deadline {
            Some(deadline) => _ = self.bell.wait_while_until(&mut has_rung, |has_rung| !*has_rung, deadline),
            None => self.bell.wait_while(&mut has_rung, |has_rung| !*has_rung),
        }
        *has_rung = false;
    }
}
