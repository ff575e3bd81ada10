//! Linked classes and their members.

mod admit;
mod constancy;
mod field;
mod implementation;
mod initialize;
pub(crate) mod known;
mod lookup;
mod method;
pub(crate) mod method_words;

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

pub use constancy::Constancy;
use dalvik_abi::class::{ClassTable, INITIALIZED, Shape, offsets};
use dalvik_abi::{ClassWord, MethodWord, Storage};
use dalvik_dex::model::Annotation;
use dalvik_dex::read::ClassDef;
use dalvik_dex::{AccessFlags, mutf8};
pub use dalvik_known::Known;
pub use field::Field;
pub use implementation::{Body, Entry, Implementation};
pub(crate) use initialize::Initialization;
pub use method::{Linker, Method};

use crate::link::LinkedDex;
use crate::{Base, Group, Loader, Unheld};

/// How a class came to be. DEX has only the flag `SYNTHETIC` to tell by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Declared,
    /// Our translator, D8 and R8 all make a lambda a final, synthetic class.
    Lambda,
    /// An empty class in place of one of the framework's.
    StandIn,
}

impl Origin {
    pub(crate) fn of(flags: AccessFlags, is_of_framework: impl FnOnce() -> bool) -> Self {
        match flags.contains(AccessFlags::SYNTHETIC) {
            true if flags.contains(AccessFlags::FINAL) => Self::Lambda,
            true if is_of_framework() => Self::StandIn,
            _ => Self::Declared,
        }
    }
}

/// A class, interface, array class or primitive type. Two are equal only if they are the same.
pub struct Class {
    pub word: ClassWord,
    pub flags: AccessFlags,
    pub origin: Origin,
    /// No loader finds it by name.
    pub is_hidden: bool,
    pub(crate) descriptor: Unheld<[u8]>,
    pub(crate) loader: Unheld<Loader>,
    pub(crate) group: Unheld<Group>,
    pub(crate) superclass: Option<Unheld<Class>>,
    pub(crate) interfaces: Box<[Unheld<Class>]>,
    pub(crate) component: Option<Unheld<Class>>,
    pub(crate) definition: Option<(Unheld<LinkedDex>, ClassDef)>,
    pub(crate) base: Base,
    /// The class whose display this one extends: the superclass, but `Number[]` for `Integer[]`.
    pub(crate) display_parent: Option<Unheld<Class>>,
    /// The supertypes that are in no display, itself included if it is one.
    pub(crate) hashed_supertypes: OnceLock<Box<[Unheld<Class>]>>,
    pub(crate) has_hidden_word: bool,
    pub(crate) members: OnceLock<Members>,
    pub(crate) array: OnceLock<Unheld<Class>>,
    pub(crate) nest_host: OnceLock<Box<[u8]>>,
    pub(crate) initialization: Initialization,
}

#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub dex: &'a LinkedDex,
    pub def: ClassDef,
}

/// The parts of a [`ClassTable`] that never change.
#[derive(Clone, Copy)]
pub struct Layout {
    pub instance_size: u32,
    pub shape: Shape,
    pub element: Storage,
    pub slow_allocation: bool,
    pub display_offset: u32,
    pub supertype_key: u32,
}

impl Layout {
    #[inline]
    pub(crate) fn of(table: &ClassTable) -> Self {
        let &ClassTable {
            instance_size, shape, element, slow_allocation, display_offset, supertype_key, ..
        } = table;
        Self { instance_size, shape, element, slow_allocation, display_offset, supertype_key }
    }
}

#[derive(Default)]
pub(crate) struct Members {
    /// Static fields, then instance fields, each in the file's order.
    pub fields: Box<[Field]>,
    pub static_field_count: usize,
    pub statics: StaticLayout,
    /// Where a subclass's fields may start.
    pub end_of_fields: u32,
    pub methods: Option<Unheld<[Method]>>,
    pub vtable: Box<[Unheld<Method>]>,
    /// For an interface, how many of its methods an implementation must select.
    pub interface_slots: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct StaticLayout {
    pub size: u32,
    pub references: u32,
}

impl Class {
    /// `Ljava/lang/String;`, `[I` or `I`, in MUTF-8.
    #[inline]
    pub fn descriptor(&self) -> &[u8] {
        &self.descriptor
    }

    #[inline]
    pub fn loader(&self) -> &Loader {
        &self.loader
    }

    #[inline]
    pub fn group(&self) -> &Group {
        &self.group
    }

    /// `Object` for an interface or array; `None` for `Object` and the primitive types.
    #[inline]
    pub fn superclass(&self) -> Option<&Class> {
        self.superclass.as_deref()
    }

    #[inline]
    pub fn interfaces(&self) -> impl DoubleEndedIterator<Item = &Self> + ExactSizeIterator + Clone {
        self.interfaces.iter().map(|interface| &**interface)
    }

    #[inline]
    pub fn component(&self) -> Option<&Class> {
        self.component.as_deref()
    }

    /// `None` for arrays and primitive types.
    #[inline]
    pub fn definition(&self) -> Option<Definition<'_>> {
        self.definition.as_ref().map(|(dex, def)| Definition { dex, def: *def })
    }

    #[inline]
    pub fn base(&self) -> Base {
        self.base
    }

    #[inline]
    pub(crate) fn table(&self) -> &ClassTable {
        // SAFETY: the table is its own.
        unsafe { self.base.table(self.word) }
    }

    #[inline]
    pub fn layout(&self) -> Layout {
        Layout::of(self.table())
    }

    #[inline]
    pub(crate) fn members(&self) -> &Members {
        self.members.get().expect("a class is handed out only when it is linked")
    }

    /// Static fields, then instance fields, each in the file's order.
    pub fn fields(&self) -> &[Field] {
        &self.members().fields
    }

    pub fn static_fields(&self) -> &[Field] {
        &self.fields()[..self.members().static_field_count]
    }

    pub fn instance_fields(&self) -> &[Field] {
        &self.fields()[self.members().static_field_count..]
    }

    /// Direct methods, then virtual methods, each in the file's order.
    pub fn methods(&self) -> &[Method] {
        self.members().methods.as_deref().unwrap_or_default()
    }

    pub(crate) fn static_layout(&self) -> StaticLayout {
        self.members().statics
    }

    /// What `Class.getName` returns, in MUTF-8.
    pub fn name(&self) -> Vec<u8> {
        let name = match self.descriptor() {
            [b'L', name @ .., b';'] | name @ [b'[', ..] => name,
            primitive => return dalvik_dex::descriptor::java_name(primitive).into_bytes(),
        };
        let mut name: Vec<u8> = name.iter().map(|&byte| if byte == b'/' { b'.' } else { byte }).collect();
        if self.is_hidden {
            name.extend(format!("/{:#018x}", self.word.0).bytes());
        }
        name
    }

    /// `java/lang` for `String` and for arrays of it.
    /// As source code spells it: `int[]` for `[I`.
    pub fn type_name(&self) -> String {
        if self.is_array() || self.is_primitive() {
            dalvik_dex::descriptor::java_name(self.descriptor())
        } else {
            self.to_string()
        }
    }

    pub fn package(&self) -> &[u8] {
        dalvik_dex::descriptor::package(self.descriptor())
    }

    pub fn innermost_element(&self) -> &Self {
        std::iter::successors(Some(self), |class| class.component()).last().unwrap_or(self)
    }

    pub fn is_in_package_of(&self, other: &Self) -> bool {
        self.loader() == other.loader() && self.package() == other.package()
    }

    #[inline]
    pub fn is_interface(&self) -> bool {
        self.flags.contains(AccessFlags::INTERFACE)
    }

    #[inline]
    pub fn is_array(&self) -> bool {
        self.component().is_some()
    }

    pub fn is_primitive(&self) -> bool {
        self.descriptor().len() == 1
    }

    pub fn is_instantiable(&self) -> bool {
        !self.flags.intersects(AccessFlags::ABSTRACT | AccessFlags::INTERFACE)
    }

    /// How a variable of this type is stored; `None` for `void`.
    pub fn storage(&self) -> Option<Storage> {
        Storage::from_descriptor(self.descriptor()[0])
    }

    #[inline]
    pub fn is_initialized(&self) -> bool {
        self.table().state.load(Ordering::Acquire) == INITIALIZED
    }

    pub(crate) fn has_finalizer(&self) -> bool {
        self.table().slow_allocation
    }

    pub fn self_and_superclasses(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::successors(Some(self), |class| class.superclass())
    }

    /// Every interface that it implements, directly or not; an interface lists itself.
    pub fn all_interfaces(&self) -> impl Iterator<Item = &Self> + Clone {
        self.hashed_supertypes().filter(|class| class.is_interface())
    }

    pub(crate) fn hashed_supertypes(&self) -> impl Iterator<Item = &Self> + Clone {
        self.hashed_supertypes.get().into_iter().flatten().map(|class| &**class)
    }

    /// The array class of this component, if it has been made.
    pub fn existing_array_class(&self) -> Option<&Self> {
        self.array.get().map(|array| &**array)
    }

    #[inline]
    pub fn is_subtype_of(&self, other: &Self) -> bool {
        // SAFETY: both are loaded, in that VM.
        self.base == other.base && unsafe { self.base.is_subtype(self.word, other.word) }
    }

    /// Its annotations of every visibility, as far as they can be read.
    pub fn annotations(&self) -> Vec<Annotation> {
        let directory = |Definition { dex, def }| dex.file.annotations(&def).ok();
        self.definition().and_then(directory).map(|all| all.salvaged().of_class()).unwrap_or_default()
    }

    /// The descriptor of the class whose nest it claims to be in, which may be its own.
    pub fn nest_host_descriptor(&self) -> &[u8] {
        self.nest_host.get_or_init(|| {
            let annotations = self.annotations();
            let claim =
                annotations.iter().find(|each| each.value.descriptor == "Ldalvik/annotation/NestHost;");
            match claim.and_then(|claim| claim.value.element("host")) {
                Some(dalvik_dex::model::Value::Type(host)) => host.as_bytes().into(),
                _ => self.descriptor().into(),
            }
        })
    }

    pub fn is_nestmate_of(&self, other: &Self) -> bool {
        self == other
            || self.is_in_package_of(other) && self.nest_host_descriptor() == other.nest_host_descriptor()
    }

    /// The name of its source file, in MUTF-8.
    pub fn source_file(&self) -> Option<&[u8]> {
        let Definition { dex, def } = self.definition()?;
        dex.file.string(def.source_file?).ok()
    }
}

/// The same table lookups that compiled code makes, under the same contract as [`Base::class`].
#[expect(clippy::missing_safety_doc, reason = "they share that contract")]
impl Base {
    #[inline]
    pub unsafe fn is_subtype(self, class: ClassWord, of: ClassWord) -> bool {
        // SAFETY: the caller's promise, and every table has a whole display.
        unsafe {
            match self.table(of).display_offset {
                0 => self.hashed_entry(class, of).is_some(),
                offset => self.word(class.0 + offset).load(Ordering::Relaxed) == of.0,
            }
        }
    }

    /// The metadata offset of the entry for `supertype`, which is in no display, if `class` has one.
    #[inline]
    unsafe fn hashed_entry(self, class: ClassWord, supertype: ClassWord) -> Option<u32> {
        // SAFETY: the caller's promise, and the mask keeps the entry inside the hash table.
        unsafe {
            let table = self.table(class);
            let entry = table.supertypes + (table.supertype_mask & self.table(supertype).supertype_key);
            (self.word(entry).load(Ordering::Relaxed) == supertype.0).then_some(entry)
        }
    }

    /// `slot` is that of a method which `class` declares or inherits.
    #[inline]
    pub unsafe fn vtable_entry(self, class: ClassWord, slot: u32) -> MethodWord {
        // SAFETY: the caller's promise.
        MethodWord(unsafe { self.word(class.0 + offsets::VTABLE as u32 + slot * 4) }.load(Ordering::Relaxed))
    }

    /// Where `class` keeps its implementation of an interface's virtual method, which is 0 until first selected.
    #[inline]
    pub unsafe fn interface_entry<'a>(self, class: ClassWord, method: &Method) -> Option<&'a AtomicU32> {
        // SAFETY: the caller's promise, and an interface's entry has a slot for each such method.
        unsafe {
            let entry = self.hashed_entry(class, method.class().word)?;
            let methods = self.word(entry + offsets::SUPERTYPE_METHODS as u32).load(Ordering::Relaxed);
            Some(self.word(methods + method.slot * 4))
        }
    }
}

/// Gives a type of metadata identity for equality and hashing, and its `Display` for `Debug`.
macro_rules! identified_by_address {
    ($type:ty) => {
        impl PartialEq for $type {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $type {}

        impl std::hash::Hash for $type {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use identified_by_address;

identified_by_address!(Class);

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&mutf8::decode_lossy(&self.name()))
    }
}
