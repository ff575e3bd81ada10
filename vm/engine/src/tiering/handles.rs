//! Code that has gone straight into the form of a constant method handle.
//!
//! A handle starts with a form that is slow on purpose: one that initializes a class, counts, or is interpreted
//! by the library. That form replaces itself when it is no longer needed, and goes on trying to for as long as
//! it is run. So code that runs it is invalidated then.

use std::sync::{Arc, Weak};

use dalvik_core::code::InstalledCode;
use dalvik_core::{Global, Handle, Ref, Scope};
use dalvik_known as known;
use rustc_hash::FxHashMap;

use super::Compiler;
use dalvik_abi::MethodWord;

/// A handle, and the method that a compilation has found it to run.
pub(super) struct LinkedHandle {
    pub handle: Global,
    pub entry: MethodWord,
}

impl LinkedHandle {
    pub(super) fn holds(&self, cx: &Scope<'_>) -> bool {
        cx.handle_method(cx.global(self.handle)).map(|method| method.word) == Some(self.entry)
    }
}

/// Filed by the identity hashes of each handle and of its form. A collision costs only a compilation.
#[derive(Default)]
pub(super) struct HandleDependents(FxHashMap<i32, Vec<Weak<InstalledCode>>>);

impl HandleDependents {
    pub(super) fn add(&mut self, cx: &Scope<'_>, linked: &LinkedHandle, code: &Arc<InstalledCode>) {
        let is_live = |code: &Weak<InstalledCode>| code.strong_count() != 0;
        if self.0.len() + 2 > self.0.capacity() {
            self.0.retain(|_, dependents| dependents.iter().any(is_live));
            self.0.reserve(self.0.len());
        }
        let handle = cx.global(linked.handle);
        for object in handle.get::<Option<Ref<'_>>>(known::method_handle::FORM).into_iter().chain([handle]) {
            let dependents = self.0.entry(cx.identity_hash(object)).or_default();
            if dependents.len() == dependents.capacity() {
                dependents.retain(is_live);
            }
            dependents.push(Arc::downgrade(code));
        }
    }

    fn valid_code(&self, hash: i32) -> Vec<Arc<InstalledCode>> {
        let dependents = self.0.get(&hash).into_iter().flatten();
        dependents.filter_map(Weak::upgrade).filter(|code| !code.is_invalidated()).collect()
    }
}

impl Compiler {
    /// A compilation that has not been installed yet finds the change for itself.
    pub(crate) fn after_entry_change(&self, cx: &mut Scope<'_>, handle_or_form: Handle<'_>) {
        let hash = cx.identity_hash(cx.get(handle_or_form));
        let broken = self.assumptions.lock().handles.valid_code(hash);
        self.invalidate(cx, &broken);
    }
}
