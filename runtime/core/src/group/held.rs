//! How Rust code keeps classes loaded.
//!
//! A `&'a Class`, or such a reference to anything else that is [in a group](InGroup), says that its group stays
//! loaded and its VM alive for all of `'a`. It has the lifetime of whatever keeps it: a handle, a scope, a
//! [`Held`], or the class or loader that it was found through. So a class cannot outlive its scope:
//!
//! ```compile_fail
//! # use dalvik_core::{Class, Scope};
//! fn escape<'s>(cx: &mut Scope<'s>) -> &'s Class {
//!     cx.nested(|cx| {
//!         let object = cx.new_string("only this scope keeps it").unwrap();
//!         cx.class_of(object)
//!     })
//! }
//! ```
//!
//! Nor can a method be stored for later:
//!
//! ```compile_fail,E0521
//! # use dalvik_core::{Class, Method};
//! fn remember(class: &Class, methods: &mut Vec<&'static Method>) {
//!     methods.extend(class.methods());
//! }
//! ```
//!
//! Unless it is held:
//!
//! ```
//! # use dalvik_core::{Class, Held, Method, Runtime};
//! fn remember(runtime: &Runtime, class: &Class, methods: &mut Vec<Held<Method>>) {
//!     methods.extend(class.methods().iter().map(|method| runtime.hold(method)));
//! }
//! ```
//!
//! And what was found through a hold goes with it:
//!
//! ```compile_fail,E0505
//! # use dalvik_core::{Class, Held};
//! fn too_late(class: Held<Class>) {
//!     let superclass = class.superclass();
//!     drop(class);
//!     superclass.map(Class::is_initialized);
//! }
//! ```
//!
//! The class of a bare address lasts only until the next safepoint:
//!
//! ```compile_fail,E0502
//! # use dalvik_core::{Global, Scope};
//! fn stale(cx: &mut Scope<'_>, object: Global) {
//!     let class = cx.global(object).class();
//!     cx.collect_garbage();
//!     class.is_initialized();
//! }
//! ```

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::{Group, Unheld};
use crate::{Class, Field, Loader, Method, Runtime, Scope};

/// What is freed when a group is unloaded.
///
/// # Safety
/// The value stays where it is for as long as its group does.
pub unsafe trait InGroup: Sync {
    fn group(&self) -> &Group;
}

macro_rules! in_group {
    ($($type:ty: |$item:ident| $group:expr;)*) => {$(
        // SAFETY: outside this crate it is found only in its group's arena, or in the list of groups.
        unsafe impl InGroup for $type {
            #[inline]
            fn group(&self) -> &Group {
                let $item = self;
                $group
            }
        }
    )*};
}

in_group! {
    Group: |group| group;
    Loader: |loader| loader.group();
    Class: |class| class.group();
    Method: |method| method.class().group();
    Field: |field| field.class().group();
}

/// A class, member or loader that can be stored. It keeps its group loaded and its VM's memory mapped, until it
/// and its clones are dropped, which any thread may do at any time.
pub struct Held<T> {
    item: Unheld<T>,
    hold: Hold,
    runtime: Arc<Runtime>,
}

/// Keeps one group loaded, but not its VM.
#[derive(Clone, Default)]
pub(crate) struct Hold {
    _token: Option<Arc<Unheld<Group>>>,
}

/// One list under one lock, so that a collection sees all holds as they were at one moment: a thread outside
/// the VM may go from a class to its superclass, and drop the hold on the first.
#[derive(Default)]
pub(super) struct Holds(Mutex<Vec<Weak<Unheld<Group>>>>);

impl Holds {
    pub(super) fn reach_all(&self) {
        self.0.lock().iter().filter_map(Weak::upgrade).for_each(|group| group.reach());
    }

    fn add(&self, group: &Group) -> Arc<Unheld<Group>> {
        // SAFETY: only a collection follows it, and that then keeps the group.
        let (token, mut holds) = (Arc::new(unsafe { Unheld::new(group) }), self.0.lock());
        // Pruned only when the list would grow, which keeps the cost per hold constant.
        if holds.len() == holds.capacity() {
            holds.retain(|hold| hold.strong_count() != 0);
            let live = holds.len();
            holds.reserve(live);
        }
        holds.push(Arc::downgrade(&token));
        token
    }
}

impl Runtime {
    /// # Panics
    /// If `item` is another VM's.
    #[inline]
    pub fn hold<T: InGroup>(&self, item: &T) -> Held<T> {
        let (hold, runtime) = (self.hold_group(item.group()), self.this.upgrade().expect("the VM is in use"));
        // SAFETY: the other two fields keep it.
        Held { item: unsafe { Unheld::new(item) }, hold, runtime }
    }

    /// Keeps `item` loaded for as long as this VM lasts. A [`Held`] that the VM itself owned would make that for ever.
    pub fn hold_for_good<T: InGroup>(&self, item: &T) -> &T {
        self.groups.permanent.keep(self.hold_group(item.group()));
        // SAFETY: that hold is dropped only with `self`.
        unsafe { Unheld::new(item).get() }
    }

    #[inline]
    pub(crate) fn hold_group(&self, group: &Group) -> Hold {
        self.assert_owns(group);
        Hold { _token: (!group.is_permanent).then(|| self.groups.holds.add(group)) }
    }

    #[inline]
    pub(crate) fn assert_owns(&self, item: &impl InGroup) {
        assert!(item.group().vm == self.id, "a class or loader of another VM was used");
    }
}

impl<'s> Scope<'s> {
    /// Keeps `item` loaded until this scope ends. It reaches no safepoint.
    #[inline]
    pub fn keep<T: InGroup>(&self, item: &T) -> &'s T {
        self.runtime().assert_owns(item);
        if let Some(anchor) = item.group().anchor() {
            self.root_global(anchor);
        }
        // SAFETY: the group is permanent, or this scope has a handle of its anchor.
        unsafe { Unheld::new(item).get() }
    }
}

impl<T> Deref for Held<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.item
    }
}

impl<T> Borrow<T> for Held<T> {
    fn borrow(&self) -> &T {
        self
    }
}

impl<T> Clone for Held<T> {
    fn clone(&self) -> Self {
        Self { item: self.item, hold: self.hold.clone(), runtime: Arc::clone(&self.runtime) }
    }
}

impl<T: PartialEq> PartialEq for Held<T> {
    fn eq(&self, other: &Self) -> bool {
        self.item == other.item
    }
}

impl<T: Eq> Eq for Held<T> {}

impl<T: Hash> Hash for Held<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.item.hash(state);
    }
}

impl<T: fmt::Display> fmt::Display for Held<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.item.fmt(f)
    }
}

impl<T: fmt::Debug> fmt::Debug for Held<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}
