//! Classes that are unloaded together, and all that is freed with them.
//!
//! A program's loader has one [`Group`], and so has each hidden class. The library and the class path share
//! a permanent one. Any other lives while its *anchor* does: the `ClassLoader`, or an object made for the
//! purpose. Instances lead to their mirrors, and mirrors to the anchor. See [`reach`] for what else does.

mod budget;
mod held;
mod reach;
mod unheld;
mod unload;

use std::any::Any;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};

pub(crate) use held::Hold;
pub use held::{Held, InGroup};
use parking_lot::Mutex;
pub(crate) use reach::Reach;
use rustc_hash::FxHashMap;
pub use unheld::Unheld;

use crate::arena::Arena;
use crate::link::LinkError;
use crate::runtime::VmId;
use crate::{Class, Global, Handle, Loader, Ref, Runtime, Scope};

pub struct Group {
    vm: VmId,
    is_permanent: bool,
    anchor: OnceLock<Global>,
    /// The loader whose classes these are; not set for a permanent group.
    loader: OnceLock<Unheld<Loader>>,
    contents: Mutex<Contents>,
    /// An estimate of the bytes that it takes outside the heap.
    weight: AtomicUsize,
    /// False from the start of a full collection until that finds the group to be in use.
    is_reached: AtomicBool,
    arena: Arena,
}

#[derive(Default)]
struct Contents {
    classes: Vec<Unheld<Class>>,
    extensions: Vec<Unheld<dyn Any + Send + Sync>>,
    /// These three stay empty in a permanent group.
    objects: Vec<Global>,
    literals: FxHashMap<Box<[u8]>, Global>,
    metadata: Vec<(u32, usize)>,
}

pub(crate) struct Groups {
    pub(crate) permanent: Arc<Group>,
    unloadable: Mutex<Vec<Arc<Group>>>,
    holds: held::Holds,
    /// The weight of the unloadable groups, and that of the survivors of the last full collection.
    weight: AtomicUsize,
    surviving_weight: AtomicUsize,
    /// The most that all groups may weigh, if the host has chosen that.
    limit: OnceLock<usize>,
}

impl Group {
    fn new(vm: VmId) -> Self {
        let (anchor, loader, contents, weight, is_reached, arena) = Default::default();
        Self { vm, is_permanent: false, anchor, loader, contents, weight, is_reached, arena }
    }

    #[inline]
    pub fn is_permanent(&self) -> bool {
        self.is_permanent
    }

    /// Whether it is about to be freed. The answer means something only inside a full collection, as in
    /// [`crate::Engine::classes_unloading`].
    pub fn is_unloading(&self) -> bool {
        !self.is_reached.load(Relaxed)
    }

    /// The object that keeps the group loaded; `None` if it is permanent.
    #[inline]
    pub(crate) fn anchor(&self) -> Option<Global> {
        self.anchor.get().copied()
    }

    /// Keeps `value` at one address until the group is unloaded.
    pub(crate) fn keep<T: Any + Send + Sync>(&self, value: T) -> &T {
        self.arena.keep(value)
    }

    pub(crate) fn keep_bytes(&self, bytes: &[u8]) -> &[u8] {
        self.arena.keep_bytes(bytes)
    }

    /// This group's value of a type that another crate defines. What is kept about a class belongs here,
    /// since its word and address go to another class once it has been unloaded.
    pub fn extension<T: Any + Send + Sync + Default>(&self) -> &T {
        let mut contents = self.contents.lock();
        let known = contents.extensions.iter().copied().find(|value| value.is::<T>());
        // SAFETY: each is in this group's arena.
        let value = unsafe {
            let value = known.unwrap_or_else(|| {
                let made = Unheld::<dyn Any + Send + Sync>::new(self.keep(T::default()));
                contents.extensions.push(made);
                made
            });
            value.get()
        };
        value.downcast_ref().expect("it is of that type")
    }

    /// Lists a class, which is linked now, in its own group.
    pub(crate) fn add_class(class: &Class) {
        // SAFETY: it is freed with that list.
        class.group().contents.lock().classes.push(unsafe { Unheld::new(class) });
    }

    pub(crate) fn set_loader(&self, loader: &Loader) {
        // SAFETY: a group that is in use keeps its loader's.
        self.loader.get_or_init(|| unsafe { Unheld::new(loader) });
    }
}

impl Groups {
    pub(crate) fn new(vm: VmId) -> Self {
        Self {
            permanent: Arc::new(Group { is_permanent: true, is_reached: true.into(), ..Group::new(vm) }),
            unloadable: Mutex::default(),
            holds: held::Holds::default(),
            weight: AtomicUsize::new(0),
            surviving_weight: AtomicUsize::new(0),
            limit: OnceLock::new(),
        }
    }

    pub(crate) fn any_unloadable(&self) -> bool {
        !self.unloadable.lock().is_empty()
    }

    fn all(&self) -> Vec<Arc<Group>> {
        [&self.permanent].into_iter().chain(self.unloadable.lock().iter()).cloned().collect()
    }
}

impl Runtime {
    /// Every class that is linked, hidden ones too.
    ///
    /// # Safety
    /// No group is freed while the result is in use.
    pub unsafe fn linked_classes(&self) -> Vec<&Class> {
        let all = self.groups.all().into_iter().flat_map(|group| group.contents.lock().classes.clone());
        // SAFETY: the caller's promise.
        all.map(|class| unsafe { class.get() }).collect()
    }
}

impl<'s> Scope<'s> {
    /// An empty group that lives as long as `anchor`.
    pub(crate) fn new_group(&self, anchor: Handle<'_>) -> &'s Group {
        let group = Arc::new(Group::new(self.runtime().id));
        group.anchor.get_or_init(|| self.keep_object(&group, self.get(anchor)));
        self.runtime().add_weight(&group, budget::EMPTY_GROUP);
        let lent = self.keep(&*group);
        self.runtime().groups.unloadable.lock().push(group);
        lent
    }

    /// A root for `object` that lasts as long as `group`, and does not keep the group itself.
    pub(crate) fn keep_object(&self, group: &Group, object: Ref<'_>) -> Global {
        if group.is_permanent {
            return self.new_global(object);
        }
        let global = self.runtime().dependent_globals.add(self.runtime(), object);
        group.contents.lock().objects.push(global);
        global
    }

    /// As [`Self::keep_object`], for what a class can have any number of.
    pub(crate) fn try_keep_object(&self, group: &Group, object: Ref<'_>) -> Result<Global, LinkError> {
        if group.is_permanent {
            return self.try_new_global(object);
        }
        let global = self.runtime().dependent_globals.try_add(self.runtime(), object)?;
        group.contents.lock().objects.push(global);
        Ok(global)
    }

    /// The interned string for a literal in the code of `class`. Runs no Java and throws nothing once the VM
    /// has booted, so the compiler thread may call it; `None` if the heap or the metadata space is full.
    pub fn try_literal(&mut self, class: &Class, mutf8: &[u8]) -> Option<Global> {
        self.runtime().assert_owns(class);
        let group = class.group();
        if group.is_permanent {
            return self.permanent_literal(mutf8);
        }
        let known = group.contents.lock().literals.get(mutf8).copied();
        known.or_else(|| {
            self.nested(|cx| {
                let string = cx.try_interned_string(mutf8)?;
                let literal = cx.try_keep_object(group, cx.get(string)).ok()?;
                Some(*group.contents.lock().literals.entry(mutf8.into()).or_insert(literal))
            })
        })
    }

    pub fn literal(&mut self, class: &Class, mutf8: &[u8]) -> crate::Throws<Global> {
        self.try_literal(class, mutf8).ok_or_else(|| self.heap_exhausted())
    }
}
