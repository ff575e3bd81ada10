//! The library classes that the VM itself needs often.

use std::sync::OnceLock;

use dalvik_abi::{PRIMITIVES, Storage};

use crate::{Class, Field, Method, Scope, Throws};

macro_rules! known_classes {
    ($($package:literal: $($name:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Known {
            $($($name,)*)*
        }

        const DESCRIPTORS: &[&str] = &[$($(concat!("L", $package, "/", stringify!($name), ";"),)*)*];
    };
}

known_classes! {
    "java/lang": Object Class String Cloneable Throwable Error
        ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException ClassCastException
        IllegalMonitorStateException InterruptedException NegativeArraySizeException NullPointerException
        OutOfMemoryError StackOverflowError;
    "java/io": Serializable;
}

type FieldPair = OnceLock<(&'static Field, &'static Field)>;

#[derive(Default)]
pub(crate) struct KnownClasses {
    classes: [OnceLock<&'static Class>; DESCRIPTORS.len()],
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
        self.load_once(&self.runtime().known.classes[class as usize], DESCRIPTORS[class as usize].as_bytes())
    }

    #[inline]
    pub fn primitive_array_class(&mut self, element: Storage) -> Throws<&'static Class> {
        let descriptor = [b'[', PRIMITIVES[element as usize].descriptor.as_bytes()[0]];
        self.load_once(&self.runtime().known.primitive_arrays[element as usize], &descriptor)
    }

    /// A class of the library, named as in Java: `java.util.Map$Entry`.
    pub fn library_class(&mut self, name: &str) -> Throws<&'static Class> {
        self.load_class(self.runtime().boot_loader(), &dalvik_dex::descriptor::of_name(name.as_bytes()))
    }
}
