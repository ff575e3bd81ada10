//! The VM's side of a class loader.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use super::{LinkedDex, PathEntry};
use crate::class::identified_by_address;
use crate::{Class, Global, Group, Handle, Method, Runtime, Scope};

const ACCESSOR_LOADER: &[u8] = b"Ljdk/internal/reflect/DelegatingClassLoader;";

pub struct Loader {
    pub group: &'static Group,
    /// Its place among the VM's loaders, which its object holds too. The boot loader's is 0.
    id: u32,
    object: OnceLock<Global>,
    guards_internals: AtomicBool,
    holds_accessor: AtomicBool,
    /// The start of the descriptors of library classes that it pretends not to have.
    pub(super) withheld: OnceLock<&'static [u8]>,
    /// Set if the VM can do what its `loadClass` does: ask this parent, then search the class path.
    pub(super) native_parent: OnceLock<&'static Loader>,
    /// What it has defined, and what it has answered with when the VM asked it.
    classes: RwLock<FxHashMap<&'static [u8], &'static Class>>,
    pub(super) path: RwLock<Vec<&'static PathEntry>>,
    /// What the VM's own reports call its classes and methods, if they were obfuscated.
    pub original_names: OnceLock<Box<dyn OriginalNames>>,
}

/// The names that code had before it was obfuscated. The program never sees them.
pub trait OriginalNames: Send + Sync {
    /// `a.b.C`
    fn class(&self, class: &Class) -> String;
    /// `a.b.C.method`
    fn method(&self, method: &Method) -> String;
}

/// A signature-polymorphic method, and one descriptor for it.
type LinkerKey = (&'static Method, Box<[u8]>);

/// The loaders by their ids, less one.
#[derive(Default)]
struct Table {
    slots: Vec<Option<&'static Loader>>,
    free: Vec<usize>,
}

pub(crate) struct Loaders {
    boot: &'static Loader,
    others: RwLock<Table>,
    binding: Mutex<()>,
    pub(super) library: Box<[OnceLock<&'static LinkedDex>]>,
    pub(super) linkers: Mutex<FxHashMap<LinkerKey, &'static Method>>,
    last_supertype_key: AtomicU32,
}

impl Loaders {
    pub(crate) fn new(permanent: &'static Group) -> Self {
        Self {
            boot: Loader::new(0, permanent),
            others: RwLock::default(),
            binding: Mutex::default(),
            library: dalvik_classlib::dex_files().map(|_| OnceLock::new()).collect(),
            linkers: Mutex::default(),
            last_supertype_key: AtomicU32::new(0),
        }
    }

    fn add(&self, group: &'static Group) -> &'static Loader {
        let Table { slots, free } = &mut *self.others.write();
        let index = free.pop().unwrap_or_else(|| {
            slots.push(None);
            slots.len() - 1
        });
        slots[index].insert(Loader::new(index as u32 + 1, group))
    }

    fn with_id(&self, id: u32) -> Option<&'static Loader> {
        *self.others.read().slots.get((id as usize).checked_sub(1)?)?
    }

    pub(crate) fn forget_unloading(&self) {
        let Table { slots, free } = &mut *self.others.write();
        for (index, slot) in slots.iter_mut().enumerate() {
            free.extend(slot.take_if(|loader| loader.group.is_unloading()).map(|_| index));
        }
    }

    /// Keys are handed out in sequence, so those of one class's supertypes soon differ in their low bits.
    pub(super) fn next_supertype_key(&self) -> u32 {
        self.last_supertype_key.fetch_add(size_of::<dalvik_abi::class::Supertype>() as u32, Ordering::Relaxed)
    }
}

impl Loader {
    fn new(id: u32, group: &'static Group) -> &'static Self {
        group.keep(Self {
            group,
            id,
            object: OnceLock::new(),
            guards_internals: AtomicBool::new(false),
            holds_accessor: AtomicBool::new(false),
            withheld: OnceLock::new(),
            native_parent: OnceLock::new(),
            original_names: OnceLock::new(),
            classes: RwLock::default(),
            path: RwLock::default(),
        })
    }

    /// `group`, which is in use, is this loader's own or that of one of its hidden classes.
    pub(crate) fn reach_dependencies(&self, group: &Group) {
        if std::ptr::eq(group, self.group) {
            self.native_parent.get().inspect(|parent| parent.group.reach());
            self.classes.read().values().for_each(|class| class.group.reach());
        } else {
            self.group.reach();
        }
    }

    #[inline]
    pub fn is_boot(&self) -> bool {
        self.id == 0
    }

    /// Whether its code is the library's, or an accessor that reflection generated. Such code is neither verified
    /// nor checked for access.
    pub fn is_trusted(&self) -> bool {
        self.is_boot() || self.holds_accessor.load(Ordering::Relaxed)
    }

    /// Keeps the classes of other loaders from using this one's internal packages, for the sandbox.
    pub fn guard_internals(&self) {
        self.guards_internals.store(true, Ordering::Relaxed);
    }

    /// Leaves the library's classes whose descriptors start with `prefix` to other loaders.
    pub fn withhold(&self, prefix: &'static [u8]) {
        self.withheld.get_or_init(|| prefix);
    }

    pub(super) fn guards_internals(&self) -> bool {
        self.guards_internals.load(Ordering::Relaxed)
    }

    /// Its `java.lang.ClassLoader`; `None` for the boot loader.
    pub fn object(&self) -> Option<Global> {
        self.object.get().copied()
    }

    /// Lets the VM load through this loader with no call to Java: from `parent`, else from the class path.
    pub fn delegate_natively(&self, parent: &'static Loader) {
        self.native_parent.get_or_init(|| parent);
    }

    pub fn path(&self) -> Vec<&'static PathEntry> {
        self.path.read().clone()
    }

    /// What `ClassLoader.findLoadedClass` answers.
    pub fn recorded_class(&self, descriptor: &[u8]) -> Option<&'static Class> {
        self.classes.read().get(descriptor).copied()
    }

    /// The class that loading `descriptor` would give, if that would need no work.
    pub fn find_loaded(&self, descriptor: &[u8]) -> Option<&'static Class> {
        if let [b'[', component @ ..] = descriptor {
            return self.find_loaded(component)?.existing_array_class();
        }
        self.recorded_class(descriptor).or_else(|| self.native_parent.get()?.find_loaded(descriptor))
    }

    /// Records `class` under its name, unless another got there first, and returns the one that stands.
    pub(super) fn record(&self, class: &'static Class) -> &'static Class {
        self.classes.write().entry(class.descriptor).or_insert(class)
    }
}

identified_by_address!(Loader);

impl fmt::Display for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "loader {}", self.id)
    }
}

impl Runtime {
    #[inline]
    pub fn boot_loader(&self) -> &'static Loader {
        self.loaders.boot
    }

    /// A loader with an empty class path, which is never unloaded. It needs [`Scope::bind_loader`] before any
    /// of its classes is used.
    pub fn new_loader(&self) -> &'static Loader {
        self.loaders.add(self.groups.permanent)
    }
}

impl Scope<'_> {
    /// Makes `object`, a `ClassLoader` that has no loader yet, the Java side of `loader`.
    pub fn bind_loader(&self, loader: &'static Loader, object: Handle<'_>) {
        loader.object.get_or_init(|| self.keep_object(loader.group, self.get(object)));
        self.get(object).set_hidden_word(loader.id);
    }

    /// The loader that a `ClassLoader` stands for, null being the boot loader.
    pub fn loader_of(&self, object: Option<Handle<'_>>) -> &'static Loader {
        let runtime = self.runtime();
        let Some(object) = object else { return runtime.boot_loader() };
        // A clone has the id of its original, which may have gone to another loader since.
        let is_its_own =
            |loader: &&Loader| loader.object().is_some_and(|own| self.global(own) == self.get(object));
        let bound = || runtime.loaders.with_id(self.get(object).hidden_word()).filter(is_its_own);
        bound().unwrap_or_else(|| {
            // An accessor must see the very classes that its member does, whatever that loader would answer now.
            let class = self.class_of(object);
            let accessed = (class.loader.is_boot() && class.descriptor == ACCESSOR_LOADER)
                .then(|| self.loader_of(self.object_field(object, "parent")));
            let _binding = runtime.loaders.binding.lock();
            bound().unwrap_or_else(|| {
                let loader = runtime.loaders.add(self.new_group(object));
                loader.group.set_loader(loader);
                if let Some(accessed) = accessed {
                    loader.holds_accessor.store(true, Ordering::Relaxed);
                    loader.delegate_natively(accessed);
                }
                self.bind_loader(loader, object);
                loader
            })
        })
    }
}
