//! Until a second thread comes, compiled code locks and updates objects without the processor's bus lock.

use std::sync::atomic::Ordering;

use crate::Scope;

impl Scope<'_> {
    /// Must come before any thread but the first writes to an object that others can reach, be it only its hash.
    pub fn end_solitude(&mut self) {
        let is_over = &self.runtime().threads.has_company;
        if !is_over.load(Ordering::Acquire) {
            // The first thread may be between its test of the flag and its update.
            self.stop_the_world(|_, all| {
                all.iter().for_each(|thread| thread.context.is_alone.store(false, Ordering::Relaxed));
                is_over.store(true, Ordering::Release);
            });
        }
    }
}
