//! Forgets the classes that are being unloaded.

use std::sync::Arc;

use dalvik_core::Runtime;
use dalvik_core::code::Code;

use super::Compiler;
use crate::interpreter::profile;

impl Compiler {
    /// `dead_code` names such classes, and has no frame. Some of it belongs to methods that stay.
    pub(crate) fn before_unloading(&self, runtime: &Runtime, dead_code: &[Arc<Code>]) {
        if !self.is_profiling() {
            return;
        }
        let base = runtime.base();
        dead_code.iter().for_each(|code| self.retire(base, code));
        self.assumptions.lock().forget_unloading();
        self.methods.lock().retain(|method, _| !method.class().group().is_unloading());
        self.queue.lock().forget_unloading(base);
        self.settings_by_loader.write().retain(|loader, _| !loader.group().is_unloading());
        for class in runtime.linked_classes() {
            class.methods().iter().for_each(|method| profile::forget_unloading(base, method));
        }
    }
}
