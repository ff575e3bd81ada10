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
    pub(crate) fn keep<T: Any + Send + Sync>(&self, value: T) -> &T {
        let value = Arc::new(value);
        let address = Arc::as_ptr(&value);
        self.values.lock().push(value);
        // SAFETY: nothing leaves the list until the arena is dropped.
        unsafe { &*address }
    }

    pub(crate) fn keep_bytes(&self, bytes: &[u8]) -> &[u8] {
        self.keep(Box::<[u8]>::from(bytes))
    }
}
