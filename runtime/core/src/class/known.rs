//! The library classes that the VM itself needs often.

use std::sync::OnceLock;

use dalvik_abi::{PRIMITIVES, Storage};
use dalvik_known::Known;

use crate::{Class, Field, Method, Scope, Throws};

type FieldPair = OnceLock<(&'static Field, &'static Field)>;

struct ClassSlots([OnceLock<&'static Class>; Known::ALL.len()]);

impl Default for ClassSlots {
    fn default() -> Self {
        Self([const { OnceLock::new() }; Known::ALL.len()])
    }
}

#[derive(Default)]
pub(crate) struct KnownClasses {
    classes: ClassSlots,
    primitive_arrays: [OnceLock<&'static Class>; Storage::Reference as usize],
    pub(crate) boxing_methods: [OnceLock<&'static Method>; Storage::Reference as usize],
    pub(crate) string_fields: FieldPair,
    pub(crate) throwable_fields: OnceLock<crate::exception::ThrowableFields>,
    pub(crate) handle_fields: FieldPair,
}

impl Scope<'_> {
    #[inline]
    fn load_once(&mut self, cache: &OnceLock<&'static Class>, descriptor: &[u8]) -> Throws<&'static Class> {
        if let Some(class) = cache.get() {
            return Ok(class);
        }
        let class = self.load_class(self.runtime().boot_loader(), descriptor)?;
        Ok(cache.get_or_init(|| class))
    }

    #[inline]
    pub fn known(&mut self, class: Known) -> Throws<&'static Class> {
        self.load_once(&self.runtime().known.classes.0[class as usize], class.descriptor().as_bytes())
    }

    #[inline]
    pub fn primitive_array_class(&mut self, element: Storage) -> Throws<&'static Class> {
        let descriptor = [b'[', PRIMITIVES[element as usize].descriptor.as_bytes()[0]];
        self.load_once(&self.runtime().known.primitive_arrays[element as usize], &descriptor)
    }
}
