//! The VM's side of a class loader.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Arc, OnceLock};

use dalvik_known as known;
use dalvik_warmup::SearchPath;
use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use super::constraints::Constraints;
use super::supertypes::SupertypeKeys;
use super::{BootLibrary, LinkError, LinkPolicy, LinkedDex, PathEntry};
use crate::class::identified_by_address;
use crate::class::known::KnownFields;
use crate::{Class, Global, Group, Handle, Method, Runtime, Scope, Throws, Unheld};
use dalvik_abi::MethodWord;

const ACCESSOR_LOADER: &[u8] = b"Ljdk/internal/reflect/DelegatingClassLoader;";

pub struct Loader {
    group: Unheld<Group>,
    /// Its place among the VM's loaders, which its object holds too. The boot loader's is 0.
    pub(super) id: u32,
    object: OnceLock<Global>,
    /// A bit for each [`Privilege`].
    privileges: AtomicU8,
    pub(super) rules: Arc<Rules>,
    /// Set if the VM can do what its `loadClass` does: ask this parent, then search the class path.
    pub(super) native_parent: OnceLock<Unheld<Loader>>,
    pub(super) element_search: OnceLock<Unheld<Method>>,
    /// What it has defined, and what it has answered with when the VM asked it.
    classes: RwLock<FxHashMap<Unheld<[u8]>, Unheld<Class>>>,
    pub(super) path: RwLock<Vec<Unheld<PathEntry>>>,
    pub(super) search_path: Arc<SearchPath>,
    /// In the order of their first calls. The library's are left out, and those of hidden classes.
    methods_run: RwLock<Vec<Unheld<Method>>>,
    /// What the VM's own reports call its classes and methods, if they were obfuscated.
    pub original_names: OnceLock<Box<dyn OriginalNames>>,
}

/// What sets a loader's classes apart from a program's. The boot loader has them all.
#[derive(Clone, Copy)]
pub enum Privilege {
    /// Its code is neither verified nor checked for access.
    Trust,
    /// Its `native` methods are found in the VM.
    Natives,
    /// The compiler knows its members by name, and believes their annotations.
    Intrinsics,
    /// Some of its classes have words or shapes that the VM gives them.
    SpecialLayouts,
    /// The sandbox keeps programs from its internals.
    Guarded,
}

/// The names that code had before it was obfuscated. The program never sees them.
pub trait OriginalNames: Send + Sync {
    /// `a.b.C`
    fn class(&self, class: &Class) -> String;
    /// `a.b.C.method`
    fn method(&self, method: &Method) -> String;
}

/// What binds all the loaders of a VM.
pub(super) struct Rules {
    pub(super) policy: Arc<dyn LinkPolicy>,
    pub(super) constraints: Constraints,
    is_sandboxed: AtomicBool,
    known_fields: KnownFields,
}

/// A signature-polymorphic method, and one descriptor for it.
type LinkerKey = (MethodWord, Box<[u8]>);

/// The loaders by their ids, less one.
#[derive(Default)]
struct ClassesByName {
    slots: Vec<Option<Unheld<Loader>>>,
    free: Vec<usize>,
}

pub(crate) struct Loaders {
    boot: Unheld<Loader>,
    others: RwLock<ClassesByName>,
    binding: Mutex<()>,
    pub(super) library: Box<[OnceLock<Unheld<LinkedDex>>]>,
    pub(super) linkers: Mutex<FxHashMap<LinkerKey, Unheld<Method>>>,
    pub(crate) supertype_keys: SupertypeKeys,
}

impl Loaders {
    pub(crate) fn new(permanent: &Group, library: &dyn BootLibrary, policy: Arc<dyn LinkPolicy>) -> Self {
        let (constraints, is_sandboxed, known_fields) = Default::default();
        let rules = Arc::new(Rules { policy, constraints, is_sandboxed, known_fields });
        Self {
            // SAFETY: the runtime drops its permanent group last.
            boot: unsafe { Unheld::new(Loader::new(0, permanent, rules)) },
            others: RwLock::default(),
            binding: Mutex::default(),
            library: (0..library.file_count()).map(|_| OnceLock::new()).collect(),
            linkers: Mutex::default(),
            supertype_keys: SupertypeKeys::default(),
        }
    }

    fn add<'a>(&self, group: &'a Group) -> &'a Loader {
        let ClassesByName { slots, free } = &mut *self.others.write();
        let index = free.pop().unwrap_or_else(|| {
            slots.push(None);
            slots.len() - 1
        });
        let loader = Loader::new(index as u32 + 1, group, Arc::clone(&self.boot.rules));
        // SAFETY: `forget_unloading` takes it out.
        slots[index] = Some(unsafe { Unheld::new(loader) });
        loader
    }

    fn with_id(&self, id: u32) -> Option<Unheld<Loader>> {
        *self.others.read().slots.get((id as usize).checked_sub(1)?)?
    }

    /// A permanent loader is always in use, and an agreement can give it a class that is not permanent.
    pub(crate) fn reach_from_permanent(&self) {
        let others = self.others.read();
        let permanent = others.slots.iter().flatten().filter(|loader| loader.group().is_permanent());
        permanent.for_each(|loader| loader.reach_dependencies(loader.group()));
    }

    pub(crate) fn forget_unloading(&self) {
        self.boot.rules.constraints.forget_unloading();
        let ClassesByName { slots, free } = &mut *self.others.write();
        for (index, slot) in slots.iter_mut().enumerate() {
            free.extend(slot.take_if(|loader| loader.group().is_unloading()).map(|_| index));
        }
    }
}

impl Loader {
    #[inline]
    pub fn group(&self) -> &Group {
        &self.group
    }

    fn new(id: u32, group: &Group, rules: Arc<Rules>) -> &Self {
        group.keep(Self {
            // SAFETY: the loader is freed with it.
            group: unsafe { Unheld::new(group) },
            id,
            object: OnceLock::new(),
            privileges: AtomicU8::new(if id == 0 { u8::MAX } else { 0 }),
            rules,
            native_parent: OnceLock::new(),
            element_search: OnceLock::new(),
            original_names: OnceLock::new(),
            classes: RwLock::default(),
            path: RwLock::default(),
            search_path: Arc::default(),
            methods_run: RwLock::default(),
        })
    }

    /// `group`, which is in use, is this loader's own or that of one of its hidden classes.
    pub(crate) fn reach_dependencies(&self, group: &Group) {
        if std::ptr::eq(group, self.group()) {
            self.native_parent.get().inspect(|parent| parent.group().reach());
            self.classes.read().values().for_each(|class| class.group().reach());
        } else {
            self.group().reach();
        }
    }

    #[inline]
    pub fn is_boot(&self) -> bool {
        self.id == 0
    }

    /// Whether its code is the library's, or an accessor that reflection generated. Such code is neither verified
    /// nor checked for access.
    pub fn is_trusted(&self) -> bool {
        self.has(Privilege::Trust)
    }

    #[inline]
    pub fn has(&self, privilege: Privilege) -> bool {
        self.privileges.load(Ordering::Relaxed) & 1 << privilege as u8 != 0
    }

    #[inline]
    pub(crate) fn known_fields(&self) -> &KnownFields {
        &self.rules.known_fields
    }

    pub(super) fn is_in_sandbox(&self) -> bool {
        self.rules.is_sandboxed.load(Ordering::Relaxed)
    }

    /// Whether its classes are held to the sandbox's rules, as all but the library's are.
    pub(super) fn is_confined(&self) -> bool {
        !self.is_boot() && self.is_in_sandbox()
    }

    /// Its `java.lang.ClassLoader`; `None` for the boot loader.
    pub fn object(&self) -> Option<Global> {
        self.object.get().copied()
    }

    /// Lets the VM load through this loader with no call to Java: from `parent`, else from the class path.
    pub fn delegate_natively(&self, parent: &Loader) {
        assert!(Arc::ptr_eq(&self.rules, &parent.rules), "the parent is of another VM");
        // SAFETY: a loader that is in use keeps its parent.
        self.native_parent.get_or_init(|| unsafe { Unheld::new(parent) });
    }

    pub fn path(&self) -> Vec<&PathEntry> {
        // SAFETY: each is in this loader's group.
        self.path.read().iter().map(|entry| unsafe { entry.get() }).collect()
    }

    /// What `ClassLoader.findLoadedClass` answers.
    pub fn recorded_class(&self, descriptor: &[u8]) -> Option<&Class> {
        // SAFETY: a loader keeps the classes that it has recorded.
        self.classes.read().get(descriptor).map(|class| unsafe { class.get() })
    }

    /// The methods of its classes that have been called, after the first `known` of them.
    pub fn methods_run(&self, known: usize) -> Vec<&Method> {
        // SAFETY: they are of its own group.
        self.methods_run.read().iter().skip(known).map(|method| unsafe { method.get() }).collect()
    }

    pub(crate) fn note_first_call(&self, method: &Method) {
        if !self.is_boot() && std::ptr::eq(method.class().group(), self.group()) {
            // SAFETY: the list is freed with it.
            self.methods_run.write().push(unsafe { Unheld::new(method) });
        }
    }

    /// The classes that it has defined itself, but for hidden ones.
    pub fn defined_classes(&self) -> Vec<&Class> {
        let is_own = |class: &&Class| class.loader() == self && class.definition().is_some();
        // SAFETY: as in `recorded_class`.
        self.classes.read().values().map(|class| unsafe { class.get() }).filter(is_own).collect()
    }

    /// The class that loading `descriptor` would give, if that would need no work.
    pub fn find_loaded(&self, descriptor: &[u8]) -> Option<&Class> {
        if let [b'[', component @ ..] = descriptor {
            return self.find_loaded(component)?.existing_array_class();
        }
        // Any other class of the parent's might break a constraint, which only loading it would find.
        let is_shared = |class: &&Class| class.loader().is_boot() && !self.rules.policy.yields(descriptor);
        let from_library = || self.native_parent.get()?.find_loaded(descriptor).filter(is_shared);
        self.recorded_class(descriptor).or_else(from_library)
    }

    /// Records `class` under its name, unless another got there first, and returns the one that stands.
    pub(super) fn record(&self, class: &Class) -> Result<&Class, LinkError> {
        // SAFETY: from now on this loader keeps the class, and with it its descriptor.
        let record = || unsafe {
            self.classes.write().entry(Unheld::new(class.descriptor())).or_insert(Unheld::new(class)).get()
        };
        if self.is_boot() { Ok(record()) } else { self.rules.constraints.admit(self, class, record) }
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
    pub fn boot_loader(&self) -> &Loader {
        &self.loaders.boot
    }

    /// Closes the library's internals to other loaders, and refuses what could forge a reference.
    pub fn enter_sandbox(&self) {
        self.loaders.boot.rules.is_sandboxed.store(true, Ordering::Relaxed);
    }

    /// A loader with an empty class path, which is never unloaded. It needs [`Scope::bind_loader`] before any
    /// of its classes is used.
    pub fn new_loader(&self) -> &Loader {
        self.loaders.add(&self.groups.permanent)
    }
}

impl<'s> Scope<'s> {
    /// Makes `object`, a `ClassLoader` that has no loader yet, the Java side of `loader`.
    pub fn bind_loader(&self, loader: &Loader, object: Handle<'_>) {
        self.runtime().assert_owns(loader);
        loader.object.get_or_init(|| self.keep_object(loader.group(), self.get(object)));
        self.get(object).set_hidden_word(loader.id);
    }

    /// The loader that a `ClassLoader` stands for, if it has one yet.
    pub fn existing_loader(&self, object: Handle<'_>) -> Option<&'s Loader> {
        // A clone has the id of its original, which may have gone to another loader since.
        let is_its_own =
            |loader: &Unheld<Loader>| loader.object().is_some_and(|own| self.global(own) == self.get(object));
        let loader = self.runtime().loaders.with_id(self.get(object).hidden_word()).filter(is_its_own)?;
        Some(self.keep(&*loader))
    }

    /// The loader that a `ClassLoader` stands for, null being the boot loader.
    pub fn loader_of(&mut self, object: Option<Handle<'_>>) -> Throws<&'s Loader> {
        let runtime = self.runtime();
        let Some(object) = object else { return Ok(runtime.boot_loader()) };
        if let Some(loader) = self.existing_loader(object) {
            return Ok(loader);
        }
        self.make_room_for_classes()?;
        // An accessor must see the very classes that its member does, whatever that loader would answer now.
        let class = self.class_of(object);
        let accessed = (class.loader().is_boot() && class.descriptor() == ACCESSOR_LOADER)
            .then(|| self.loader_of(self.object_field(object, known::class_loader::PARENT)))
            .transpose()?;
        let _binding = runtime.loaders.binding.lock();
        Ok(self.existing_loader(object).unwrap_or_else(|| {
            let loader = runtime.loaders.add(self.new_group(object));
            loader.group().set_loader(loader);
            if let Some(accessed) = accessed {
                loader.privileges.fetch_or(1 << Privilege::Trust as u8, Ordering::Relaxed);
                loader.delegate_natively(accessed);
            }
            self.bind_loader(loader, object);
            loader
        }))
    }
}
