//! Storage for what lives as long as the runtime, or as a group of classes.

use std::any::Any;
use std::sync::Arc;

use parking_lot::Mutex;

#[derive(Default)]
pub(crate) struct Arena {
    values: Mutex<Vec<Arc<dyn Any + Send + Sync>>>,
}

impl Arena {
    /// Keeps `value` at one address until the arena is dropped.
    pub(crate) fn keep<T: Any + Send + Sync>(&self, value: T) -> &'static T {
        let value = Arc::new(value);
        let address = Arc::as_ptr(&value);
        self.values.lock().push(value);
        // SAFETY: the crate's contract is that no reference to metadata outlives its runtime or its
        // group. Nothing in the arena follows such a reference while it is being dropped.
        unsafe { &*address }
    }

    pub(crate) fn keep_bytes(&self, bytes: &[u8]) -> &'static [u8] {
        self.keep(Box::<[u8]>::from(bytes))
    }
}
