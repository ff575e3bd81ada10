//! Whether Rust code may give an object to Java as one of a declared type. Compiled code relies on those types.

use std::sync::atomic::Ordering::Relaxed;

use dalvik_dex::descriptor;
use dalvik_known::Known;

use super::{Class, Field, Implementation};
use crate::{Handle, Method, Scope, Throws, Value};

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
        self.base == found.base
            && (found.self_and_superclasses().chain(found.all_interfaces()).any(is_named)
                || self.loader().find_loaded(descriptor).is_some_and(|declared| found.can_pass_for(declared)))
    }

    fn can_pass_for(&self, declared: &Self) -> bool {
        // The verifier lets any object pass for the last two, so nothing relies on them.
        self.is_subtype_of(declared) || declared.is_interface() || declared.is_placeless()
    }

    /// Whether it is that class of the library, or a subclass.
    pub(crate) fn extends(&self, known: Known) -> bool {
        let descriptor = known.descriptor().as_bytes();
        self.self_and_superclasses().any(|class| class.descriptor() == descriptor && class.loader().is_boot())
    }
}

impl Scope<'_> {
    /// Checks what the Rust in a method's place has returned.
    ///
    /// # Panics
    /// If that is not of the method's type.
    #[inline(always)]
    pub(crate) fn check_result(
        &mut self,
        method: &Method,
        from: &Implementation,
        result: Value<'_>,
    ) -> Throws<()> {
        #[cold]
        fn refuse(method: &Method) -> ! {
            panic!("{method} returned another type")
        }
        if method.result_kind().is_some_and(|kind| !result.fits(kind)) {
            refuse(method);
        }
        if let Value::Object(Some(object)) = result
            && !from.gives_any_object
            && from.last_result.load(Relaxed) != self.get(object).class_word().0
        {
            self.admit_result(method, from, object)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn admit_result(&mut self, method: &Method, from: &Implementation, object: Handle<'_>) -> Throws<()> {
        let (holder, found) = (method.class(), self.class_of(object));
        let declared = descriptor::return_type(method.descriptor());
        if !holder.admits(declared, found) {
            let declared = self.load_class(holder.loader(), declared)?;
            assert!(found.can_pass_for(declared), "{method} returned a {found}");
        }
        // The word of any other class can go to a new one.
        if found.group().is_permanent() {
            from.last_result.store(found.word.0, Relaxed);
        }
        Ok(())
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
