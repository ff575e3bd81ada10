//! The library classes and fields that the VM itself needs often.

use std::sync::OnceLock;

use dalvik_abi::{PRIMITIVES, Storage};
use dalvik_known::{FIELDS, Known, KnownField};

use crate::{Class, Field, Method, Scope, Throws, Unheld};

type FieldPair = OnceLock<(Unheld<Field>, Unheld<Field>)>;

struct ClassSlots([OnceLock<Unheld<Class>>; Known::ALL.len()]);

impl Default for ClassSlots {
    fn default() -> Self {
        Self([const { OnceLock::new() }; Known::ALL.len()])
    }
}

#[derive(Default)]
pub(crate) struct KnownClasses {
    classes: ClassSlots,
    primitive_arrays: [OnceLock<Unheld<Class>>; Storage::Reference as usize],
    pub(crate) boxing_methods: [OnceLock<Unheld<Method>>; Storage::Reference as usize],
    pub(crate) handle_fields: FieldPair,
}

pub(crate) struct KnownFields([OnceLock<Unheld<Field>>; FIELDS.len()]);

impl Default for KnownFields {
    fn default() -> Self {
        Self([const { OnceLock::new() }; FIELDS.len()])
    }
}

impl Class {
    /// The library's build has checked that the field is there.
    ///
    /// # Panics
    /// If this is not its class, nor a subclass of that.
    #[inline(always)]
    pub fn known_field(&self, field: KnownField) -> &Field {
        match self.loader().known_fields().0[field.index].get() {
            Some(first) if self.is_subtype_of(first.class()) => first,
            _ => self.find_known_field(field.index),
        }
    }

    #[cold]
    fn find_known_field(&self, index: usize) -> &Field {
        let field = FIELDS[index];
        // A program's class may have the name of one of the library's.
        let is_holder = |class: &&Self| {
            class.loader().is_boot()
                && field.holders.iter().any(|holder| holder.descriptor().as_bytes() == class.descriptor())
        };
        let mut declared = self.self_and_superclasses().find(is_holder).into_iter().flat_map(Self::fields);
        let found = declared.find(|each| each.name() == field.name.as_bytes());
        let found = found.unwrap_or_else(|| panic!("{self} has no field {}", field.name));
        // SAFETY: the library's fields are permanent.
        self.loader().known_fields().0[field.index].get_or_init(|| unsafe { Unheld::new(found) });
        found
    }
}

impl<'s> Scope<'s> {
    #[inline]
    fn load_once(&mut self, cache: &'s OnceLock<Unheld<Class>>, descriptor: &[u8]) -> Throws<&'s Class> {
        if let Some(class) = cache.get() {
            return Ok(class);
        }
        let class = self.load_class(self.runtime().boot_loader(), descriptor)?;
        // SAFETY: the library's classes are permanent.
        Ok(cache.get_or_init(|| unsafe { Unheld::new(class) }))
    }

    #[inline]
    pub fn known(&mut self, class: Known) -> Throws<&'s Class> {
        self.load_once(&self.runtime().known.classes.0[class as usize], class.descriptor().as_bytes())
    }

    #[inline]
    pub fn primitive_array_class(&mut self, element: Storage) -> Throws<&'s Class> {
        let descriptor = [b'[', PRIMITIVES[element as usize].descriptor.as_bytes()[0]];
        self.load_once(&self.runtime().known.primitive_arrays[element as usize], &descriptor)
    }
}
