//! Whether Rust code may give an object to Java as one of a declared type. Compiled code relies on those types.

use std::sync::atomic::Ordering::Relaxed;

use super::{Class, Field};

impl Class {
    /// Whether an instance of `found` can be in a variable of this class's that has the type `descriptor`. It loads
    /// nothing, so a type that only another loader has met admits nothing.
    pub(crate) fn admits(&self, descriptor: &[u8], found: &Self) -> bool {
        // No loader but the library's has a primitive type, or a class of these packages.
        let is_library = |class: &Self| {
            class.loader().is_boot()
                && (class.package().starts_with(b"java/") || class.innermost_element().is_primitive())
        };
        let is_named = |class: &Self| {
            class.descriptor() == descriptor && (class.loader() == self.loader() || is_library(class))
        };
        // The verifier lets any object pass for the last two, so nothing relies on them.
        let fits = |declared: &Self| {
            found.is_subtype_of(declared) || declared.is_interface() || declared.is_placeless()
        };
        self.base == found.base
            && (found.self_and_superclasses().chain(found.all_interfaces()).any(is_named)
                || self.loader().find_loaded(descriptor).is_some_and(fits))
    }
}

impl Field {
    #[inline]
    pub(crate) fn admits(&self, found: &Class) -> bool {
        self.last_admitted.load(Relaxed) == found.word.0 && found.base == self.class().base
            || self.admits_another(found)
    }

    fn admits_another(&self, found: &Class) -> bool {
        let is_admitted = self.class().admits(self.descriptor(), found);
        // The word of any other class can go to a new one.
        if is_admitted && found.group().is_permanent() {
            self.last_admitted.store(found.word.0, Relaxed);
        }
        is_admitted
    }
}
