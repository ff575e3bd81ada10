//! Code that has gone straight into the form of a constant method handle, or the target of a constant call site.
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

/// A site whose changes have cost this many compilations is read at each call from then on.
const MOST_INVALIDATIONS: u32 = 8;

/// What a compilation has found an object to lead to.
pub(super) enum Link {
    Entry { handle: Global, entry: MethodWord },
    Target { site: Global, target: Global },
}

impl Link {
    pub(super) fn holds(&self, cx: &Scope<'_>) -> bool {
        match *self {
            Self::Entry { handle, entry } => {
                cx.handle_method(cx.global(handle)).map(|method| method.word) == Some(entry)
            }
            Self::Target { site, target } => target_of(cx.global(site)) == Some(cx.global(target)),
        }
    }
}

pub(super) fn target_of(site: Ref<'_>) -> Option<Ref<'_>> {
    site.get(known::call_site::TARGET)
}

#[derive(Default)]
struct Dependents {
    code: Vec<Weak<InstalledCode>>,
    invalidations: u32,
}

/// Filed by the identity hashes of each site, each handle and its form. A collision costs only a compilation.
#[derive(Default)]
pub(super) struct HandleDependents(FxHashMap<i32, Dependents>);

impl HandleDependents {
    pub(super) fn add(&mut self, cx: &Scope<'_>, link: &Link, code: &Arc<InstalledCode>) {
        let is_live = |code: &Weak<InstalledCode>| code.strong_count() != 0;
        if self.0.len() + 2 > self.0.capacity() {
            self.0.retain(|_, it| it.invalidations > 1 || it.code.iter().any(is_live));
            self.0.reserve(self.0.len());
        }
        let (subject, form) = match *link {
            Link::Entry { handle, .. } => (handle, cx.global(handle).get(known::method_handle::FORM)),
            Link::Target { site, .. } => (site, None),
        };
        for object in form.into_iter().chain([cx.global(subject)]) {
            let dependents = &mut self.0.entry(cx.identity_hash(object)).or_default().code;
            if dependents.len() == dependents.capacity() {
                dependents.retain(is_live);
            }
            dependents.push(Arc::downgrade(code));
        }
    }

    pub(super) fn changes_often(&self, hash: i32) -> bool {
        self.0.get(&hash).is_some_and(|dependents| dependents.invalidations >= MOST_INVALIDATIONS)
    }

    /// Counts a change, and returns the valid code that it breaks.
    fn broken_by_change(&mut self, hash: i32) -> Vec<Arc<InstalledCode>> {
        let Some(dependents) = self.0.get_mut(&hash) else { return Vec::new() };
        let valid = |code: &Weak<InstalledCode>| code.upgrade().filter(|code| !code.is_invalidated());
        dependents.code.retain(|code| valid(code).is_some());
        dependents.invalidations += u32::from(!dependents.code.is_empty());
        dependents.code.iter().filter_map(valid).collect()
    }
}

impl Compiler {
    /// A compilation that has not been installed yet finds the change for itself.
    pub(crate) fn after_entry_change(&self, cx: &mut Scope<'_>, changed: Handle<'_>) {
        let hash = cx.identity_hash(cx.get(changed));
        let broken = self.assumptions.lock().handles.broken_by_change(hash);
        self.invalidate(cx, &broken);
    }
}
