//! Checks a class before it is linked, and a method before it first runs. The library is trusted.

use std::cell::{Cell, RefCell};

use dalvik_dex::model::{Member, Text};
use dalvik_dex::verify::{self, Ancestry, Classes};
use dalvik_known::Known;

use super::{LinkError, LinkedDex, Loader};
use crate::class::Definition;
use crate::{Class, Method, Scope, Thrown, Throws};

impl Scope<'_> {
    /// Throws `VerifyError` unless `method`, which has code, may run. It may load classes, but initializes none.
    pub fn verify(&mut self, method: &Method) -> Throws<()> {
        if method.class().loader().is_trusted() {
            return Ok(());
        }
        let dex = method.dex();
        let encoded = method.encoded();
        encoded.code_offset.inspect(|&code| self.runtime().warmup.expect_operands(&dex.lessons, code));
        let classes = VisibleClasses { cx: RefCell::new(self), dex, interruption: Cell::new(None) };
        // Its type flow is not kept, since that is several times the method's size and most never need it again.
        let verify = |classes: &dyn Classes| verify::method(&dex.file, &encoded, classes);
        let verdict = match dex.loader().is_confined() {
            true => verify(&classes),
            false => dex.lessons.verify(method.index, &classes, verify),
        };
        if let Some(thrown) = classes.interruption.take() {
            return Err(thrown);
        }
        self.or_throw(verdict.map_err(|fault| LinkError::new(Known::VerifyError, fault)))
    }

    pub(super) fn verify_definition(&mut self, Definition { dex, def }: Definition<'_>) -> Throws<()> {
        if dex.is_sound {
            return Ok(());
        }
        self.or_throw(verify::class(&dex.file, &def).map_err(LinkError::format))
    }

    /// `None` if the class is missing or cannot be linked.
    fn class_if_loadable<'a>(&mut self, dex: &'a LinkedDex, descriptor: &[u8]) -> Throws<Option<&'a Class>> {
        self.nested(|cx| {
            // A hidden class and the classes of its lambdas are known only to their own file.
            let own = dex.is_translation.then(|| dex.file.find_class(descriptor).ok().flatten()).flatten();
            let loaded = match own {
                Some(own) => cx.resolve_type(dex, own.class).map(Some),
                None => cx.try_load_class(dex.loader(), descriptor),
            };
            let loaded = loaded
                .or_else(|thrown| cx.catch_only(thrown, Known::LinkageError).map(|_| None))
                .or_else(|thrown| cx.catch_only(thrown, Known::ClassNotFoundException).map(|_| None))?;
            if loaded.is_none() && dex.loader().is_confined() {
                cx.confirm_missing(dex.loader(), descriptor)
            } else {
                Ok(loaded)
            }
        })
    }

    /// The verifier takes a missing class to have no instances, so a loader must not be able to hide one.
    fn confirm_missing<'a>(&mut self, loader: &'a Loader, descriptor: &[u8]) -> Throws<Option<&'a Class>> {
        if let [b'[', component @ ..] = descriptor {
            return self.confirm_missing(loader, component)?.map(|class| self.array_class(class)).transpose();
        }
        let in_library = self.try_load_class(self.runtime().boot_loader(), descriptor)?;
        let known =
            in_library.or_else(|| loader.settle_missing(self, descriptor).map(|class| self.keep(class)));
        self.or_throw(known.map(|class| loader.record(class)).transpose())
    }
}

/// The classes that the code of one file can name.
struct VisibleClasses<'a, 's> {
    cx: RefCell<&'a mut Scope<'s>>,
    dex: &'a LinkedDex,
    /// An exception that says nothing of the class, such as a stack overflow. It voids the verdict.
    interruption: Cell<Option<Thrown>>,
}

impl<'a> VisibleClasses<'a, '_> {
    fn load(&self, descriptor: &[u8]) -> Option<&'a Class> {
        let load = || self.cx.borrow_mut().class_if_loadable(self.dex, descriptor);
        let loaded = self.interruption.take().map_or_else(load, Err);
        loaded.map_err(|thrown| self.interruption.set(Some(thrown))).ok()?
    }

    /// The descriptor of `class`, unless that means another class here, or none.
    fn name_of(&self, class: &Class) -> Option<Text> {
        let is_shared = class.loader().is_boot() && !class.loader().rules.policy.yields(class.descriptor());
        let is_named = is_shared || self.load(class.descriptor()) == Some(class);
        is_named.then(|| Text::from_mutf8(class.descriptor()))
    }
}

impl Classes for VisibleClasses<'_, '_> {
    fn ancestry(&self, descriptor: &[u8]) -> Option<Ancestry> {
        let class = self.load(descriptor)?;
        let superclasses = class.self_and_superclasses().skip(1).filter_map(|each| self.name_of(each));
        Some(Ancestry {
            is_interface: class.is_interface() || class.is_placeless(),
            superclasses: superclasses.collect(),
        })
    }

    fn declaring_class(&self, member: &Member) -> Option<Text> {
        let (named, class) = match member {
            Member::Field(field) => {
                (&field.class, self.load(&field.class)?.find_field(&field.name, &field.descriptor)?.class())
            }
            Member::Method(method) => {
                (&method.class, self.load(&method.class)?.find_method(&method.name, &method.proto.0)?.class())
            }
        };
        Some(self.name_of(class).unwrap_or_else(|| named.clone()))
    }

    fn trusts_missing_classes(&self) -> bool {
        !self.dex.loader().is_confined()
    }

    fn may_construct(&self, class: &[u8], constructor: u32) -> bool {
        if !self.dex.loader().is_confined() {
            return true;
        }
        let file = &self.dex.file;
        let Ok(named) = file.method_id(constructor).and_then(|id| file.type_descriptor(id.class)) else {
            return false;
        };
        named == class
            || self
                .load(class)
                .zip(self.load(named))
                .is_none_or(|(class, named)| class.is_constructed_by(named))
    }
}
