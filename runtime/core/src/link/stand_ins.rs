//! Classes that no file has.

use dalvik_dex::{DexFile, model};

use super::dex::Provenance;
use super::{LinkError, Loader};
use crate::class::{Definition, Origin};
use crate::{Class, Scope, Throws};

impl Class {
    /// Whether it stands for a class of the framework whose place in the hierarchy is unknown: a stand-in, or one of
    /// which the library has only static methods. It adds nothing to `Object`, so it is safe to let any object pass
    /// for it, as for an interface: a `Button` may then be used as a `View`.
    pub fn is_placeless(&self) -> bool {
        let loader = self.loader();
        (self.origin == Origin::StandIn
            || loader.is_boot() && loader.rules.policy.is_of_framework(self.descriptor()))
            && self.superclass().is_some_and(|superclass| superclass.superclass().is_none())
            && self.interfaces().len() == 0
            && self.instance_fields().is_empty()
            && self.methods().iter().all(|method| method.is_static() || method.name() == b"<init>")
    }
}

impl Scope<'_> {
    /// For a class that `loader` has been searched for in vain.
    pub(super) fn define_stand_in<'a>(
        &mut self,
        loader: &'a Loader,
        descriptor: &[u8],
    ) -> Throws<Option<&'a Class>> {
        let policy = &*self.runtime().policy;
        if !policy.is_of_framework(descriptor) {
            return Ok(None);
        }
        let usage = loader.path().iter().find_map(|entry| entry.stand_ins(policy).get(descriptor).copied());
        let model = usage.map(|is_interface| policy.stand_in(descriptor, is_interface));
        model.map(|model| self.define_model(loader, model, "a stand-in")).transpose()
    }

    /// Defines a class that no file has, unless `loader` has one of that name already.
    pub fn define_model<'a>(
        &mut self,
        loader: &'a Loader,
        model: model::Class,
        origin: &str,
    ) -> Throws<&'a Class> {
        let bytes = self.or_throw(dalvik_dex::write::write_file(&[model]).map_err(LinkError::format))?;
        let file = self.or_throw(DexFile::open(bytes, origin))?;
        let lessons = self.runtime().warmup.lessons_of(&file.into(), None);
        let dex =
            self.or_throw(self.runtime().link_dex(lessons, loader, loader.group(), Provenance::Given))?;
        let def = self.or_throw(dex.file.class_def(0))?;
        self.define_named(Definition { dex, def })
    }
}
