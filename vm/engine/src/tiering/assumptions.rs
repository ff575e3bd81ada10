//! What compiled code takes for granted about the program, and what happens when that stops being true.
//!
//! The hierarchy here has only the classes that have started to be initialized, since only they can have
//! instances. A class that is merely loaded, say by the verifier, invalidates nothing.

use std::sync::{Arc, Weak};

use dalvik_core::code::InstalledCode;
use dalvik_core::{Class, Field, Method, Scope, Unheld};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Compiler;
use super::handles::HandleDependents;

/// It is kept either by a compilation, which holds its classes, or in [`Assumptions`], which is purged.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Assumption {
    /// On every instance of `receiver`, a call of `method` reaches `target`.
    SoleTarget { receiver: Unheld<Class>, method: Unheld<Method>, target: Unheld<Method> },
    /// Every instance of `of` has exactly the class `sole`.
    SoleClass { of: Unheld<Class>, sole: Unheld<Class> },
    /// The program has no way to change this trusted or stable field.
    Unexposed(Unheld<Field>),
}

impl Assumption {
    /// The class under which it is filed.
    fn subject(&self) -> &Class {
        match self {
            Self::SoleTarget { receiver: class, .. } | Self::SoleClass { of: class, .. } => class,
            Self::Unexposed(field) => field.class(),
        }
    }

    fn names_unloading_class(&self) -> bool {
        let other = match self {
            Self::SoleTarget { target, .. } => target.class(),
            Self::SoleClass { sole, .. } => sole,
            Self::Unexposed(field) => field.class(),
        };
        self.subject().group().is_unloading() || other.group().is_unloading()
    }

    /// Whether it is still true with instances of `class`, a subtype of its subject.
    fn allows(&self, class: &Class) -> bool {
        match *self {
            Self::SoleTarget { method, target, .. } => {
                class.select(&method).is_ok_and(|selected| *selected == *target)
            }
            Self::SoleClass { sole, .. } => *class == *sole,
            Self::Unexposed(_) => true,
        }
    }
}

#[derive(Default)]
pub(super) struct Assumptions {
    /// For each class and interface, its subtypes that can have instances, itself included.
    instantiable: FxHashMap<Unheld<Class>, Vec<Unheld<Class>>>,
    /// Any compilation may have relied on any method, so one that overlaps a change of this is dropped.
    pub(super) methods_replaced: u64,
    pub(super) handles: HandleDependents,
    exposed: FxHashSet<Unheld<Field>>,
    dependents: FxHashMap<Unheld<Class>, FxHashMap<Assumption, Vec<Weak<InstalledCode>>>>,
}

impl Assumptions {
    /// The classes of all instances of `class`. `None` for arrays and their supertypes, which are not tracked.
    fn classes_under(&self, class: &Class) -> Option<&[Unheld<Class>]> {
        let covers_arrays = matches!(
            class.descriptor(),
            b"Ljava/lang/Object;" | b"Ljava/lang/Cloneable;" | b"Ljava/io/Serializable;"
        );
        self.instantiable.get(class).filter(|_| !covers_arrays).map(Vec::as_slice)
    }

    pub(super) fn holds(&self, assumption: &Assumption) -> bool {
        match assumption {
            Assumption::Unexposed(field) => !self.exposed.contains(field),
            _ => self
                .classes_under(assumption.subject())
                .is_some_and(|all| all.iter().all(|class| assumption.allows(class))),
        }
    }

    /// # Safety
    /// The caller holds `receiver` and `method`, and comes to hold the target before its next safepoint.
    pub(super) unsafe fn sole_target(&self, receiver: &Class, method: &Method) -> Option<Assumption> {
        let target = self
            .classes_under(receiver)?
            .first()?
            .select(method)
            .ok()
            .filter(|target| !target.is_abstract())?;
        // SAFETY: the caller's promise.
        let (receiver, method, target) =
            unsafe { (Unheld::new(receiver), Unheld::new(method), Unheld::new(target)) };
        Some(Assumption::SoleTarget { receiver, method, target }).filter(|assumption| self.holds(assumption))
    }

    /// # Safety
    /// As for [`Self::sole_target`].
    pub(super) unsafe fn sole_class(&self, of: &Class) -> Option<Assumption> {
        let &[sole] = self.classes_under(of)? else { return None };
        // SAFETY: the caller's promise.
        Some(Assumption::SoleClass { of: unsafe { Unheld::new(of) }, sole })
    }

    pub(super) fn add_dependent(&mut self, assumption: Assumption, code: &Arc<InstalledCode>) {
        // SAFETY: `forget_unloading` takes it out of the table.
        let subject = unsafe { Unheld::new(assumption.subject()) };
        let dependents = self.dependents.entry(subject).or_default().entry(assumption).or_default();
        // Pruned only when the list would grow, which keeps the cost per entry constant.
        if dependents.len() == dependents.capacity() {
            dependents.retain(|code| code.strong_count() != 0);
        }
        dependents.push(Arc::downgrade(code));
    }

    pub(super) fn forget_unloading(&mut self) {
        self.instantiable.retain(|_, subtypes| {
            subtypes.retain(|class| !class.group().is_unloading());
            !subtypes.is_empty()
        });
        self.exposed.retain(|field| !field.class().group().is_unloading());
        self.dependents.retain(|_, filed| {
            filed.retain(|assumption, _| !assumption.names_unloading_class());
            !filed.is_empty()
        });
    }

    /// Adds to `broken` the valid code that depends on an assumption about `subject` for which `fails` holds.
    ///
    /// Code stays listed until it has been invalidated: another thread that breaks the same assumption
    /// meanwhile must wait for that too.
    fn collect_broken(
        &mut self,
        subject: &Class,
        fails: impl Fn(&Assumption) -> bool,
        broken: &mut Vec<Arc<InstalledCode>>,
    ) {
        let Some(filed) = self.dependents.get_mut(subject) else { return };
        filed.retain(|assumption, dependents| {
            if !fails(assumption) {
                return true;
            }
            let before = broken.len();
            broken.extend(dependents.iter().filter_map(Weak::upgrade).filter(|code| !code.is_invalidated()));
            broken.len() != before
        });
    }
}

impl Compiler {
    pub(crate) fn before_first_instance(&self, cx: &mut Scope<'_>, class: &Class) {
        if !self.is_profiling() || !class.is_instantiable() {
            return;
        }
        let (mut assumptions, mut broken) = (self.assumptions.lock(), Vec::new());
        for supertype in class.self_and_superclasses().chain(class.all_interfaces()) {
            // SAFETY: `forget_unloading` takes them out of the table.
            unsafe {
                assumptions.instantiable.entry(Unheld::new(supertype)).or_default().push(Unheld::new(class))
            };
            assumptions.collect_broken(supertype, |assumption| !assumption.allows(class), &mut broken);
        }
        drop(assumptions);
        self.invalidate(cx, &broken);
    }

    /// `field` has been exposed, perhaps not for the first time.
    pub(crate) fn distrust(&self, cx: &mut Scope<'_>, field: &Field) {
        if !self.is_profiling() {
            return;
        }
        let (mut assumptions, mut broken) = (self.assumptions.lock(), Vec::new());
        // SAFETY: `forget_unloading` takes it out of the table.
        let field = unsafe { Unheld::new(field) };
        assumptions.exposed.insert(field);
        assumptions.collect_broken(field.class(), |&each| each == Assumption::Unexposed(field), &mut broken);
        drop(assumptions);
        self.invalidate(cx, &broken);
    }

    /// `method` has been given a hook. `may_be_inlined` is false if no code can rely on what it does.
    pub(crate) fn after_hooking(&self, cx: &mut Scope<'_>, method: &Method, may_be_inlined: bool) {
        self.publish_hook(method);
        if may_be_inlined {
            self.discard_all_code(cx);
        }
    }

    /// What is being compiled goes too.
    pub(super) fn discard_all_code(&self, cx: &mut Scope<'_>) {
        self.assumptions.lock().methods_replaced += 1;
        self.invalidate(cx, &cx.runtime().code.all());
    }

    pub(super) fn invalidate(&self, cx: &mut Scope<'_>, broken: &[Arc<InstalledCode>]) {
        if !broken.is_empty() {
            broken.iter().for_each(|code| self.retire(code));
            cx.invalidate_code(broken);
        }
    }
}
