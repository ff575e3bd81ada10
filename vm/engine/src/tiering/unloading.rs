//! Forgets the classes that are being unloaded.

use std::sync::Arc;

use dalvik_core::code::InstalledCode;
use dalvik_core::{Class, Runtime};

use super::Compiler;
use crate::interpreter::profile;

impl Compiler {
    /// `dead_code` names such classes, and has no frame. Some of it belongs to methods that stay.
    ///
    /// # Safety
    /// The world is stopped, and those classes have not been freed yet.
    pub(crate) unsafe fn before_unloading(&self, runtime: &Runtime, dead_code: &[Arc<InstalledCode>]) {
        if !self.is_profiling() {
            return;
        }
        dead_code.iter().for_each(|code| self.retire(code));
        self.assumptions.lock().forget_unloading();
        self.queue.lock().forget_unloading();
        self.settings_by_loader.write().retain(|loader, _| !loader.group().is_unloading());
        let mut states = self.methods.lock();
        // SAFETY: the caller's promise.
        unsafe {
            for method in runtime.linked_classes().into_iter().flat_map(Class::methods) {
                profile::forget_unloading(method);
                if method.class().group().is_unloading() {
                    states.remove(&method.word);
                }
            }
        }
    }
}
