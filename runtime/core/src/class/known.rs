//! The library classes that the VM itself needs often.

use std::sync::OnceLock;

use dalvik_abi::{PRIMITIVES, Storage};
use dalvik_known::Known;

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
    pub(crate) string_fields: FieldPair,
    pub(crate) throwable_fields: OnceLock<crate::exception::ThrowableFields>,
    pub(crate) handle_fields: FieldPair,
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
