//! Checks a class before it is linked, and a method before it first runs. The library is trusted.

use std::cell::{Cell, RefCell};
use std::sync::OnceLock;

use dalvik_dex::model::{Member, Text};
use dalvik_dex::verify::{self, Ancestry, Classes};

use super::{LinkError, LinkedDex};
use crate::class::Definition;
use crate::{Class, Method, Runtime, Scope, Thrown, Throws};

#[derive(Default)]
struct Distrust(OnceLock<()>);

impl Runtime {
    /// From now on, code that uses an object as an instance of a missing class is refused. Android runs such
    /// code, but it can forge a cast, so a sandbox must not.
    pub fn distrust_missing_classes(&self) {
        self.extension::<Distrust>().0.get_or_init(|| ());
    }
}

impl Scope<'_> {
    /// Throws `VerifyError` unless `method`, which has code, may run. It may load classes, but initializes none.
    pub fn verify(&mut self, method: &'static Method) -> Throws<()> {
        if method.class.loader.is_trusted() {
            return Ok(());
        }
        let dex = method.dex();
        let classes = VisibleClasses { cx: RefCell::new(self), dex, interruption: Cell::new(None) };
        let verdict = verify::analysed_method(&dex.file, &method.encoded(), method.flow(), &classes);
        if let Some(thrown) = classes.interruption.take() {
            return Err(thrown);
        }
        self.linked(verdict.map_err(|fault| LinkError::new("java.lang.VerifyError", fault)))
    }

    pub(super) fn verify_definition(&mut self, Definition { dex, def }: Definition) -> Throws<()> {
        if dex.loader.is_boot() {
            return Ok(());
        }
        self.linked(verify::class(&dex.file, &def).map_err(LinkError::format))
    }

    /// `None` if the class is missing or cannot be linked.
    fn class_if_loadable(
        &mut self,
        dex: &'static LinkedDex,
        descriptor: &[u8],
    ) -> Throws<Option<&'static Class>> {
        self.nested(|cx| {
            // A hidden class and the classes of its lambdas are known only to their own file.
            let own = dex.is_translation.then(|| dex.file.find_class(descriptor).ok().flatten()).flatten();
            let loaded = match own {
                Some(own) => cx.resolve_type(dex, own.class).map(Some),
                None => cx.try_load_class(dex.loader, descriptor),
            };
            loaded
                .or_else(|thrown| cx.catch_only(thrown, "java.lang.LinkageError").map(|_| None))
                .or_else(|thrown| cx.catch_only(thrown, "java.lang.ClassNotFoundException").map(|_| None))
        })
    }
}

/// The classes that the code of one file can name.
struct VisibleClasses<'a, 's> {
    cx: RefCell<&'a mut Scope<'s>>,
    dex: &'static LinkedDex,
    /// An exception that says nothing of the class, such as a stack overflow. It voids the verdict.
    interruption: Cell<Option<Thrown>>,
}

impl VisibleClasses<'_, '_> {
    fn load(&self, descriptor: &[u8]) -> Option<&'static Class> {
        let load = || self.cx.borrow_mut().class_if_loadable(self.dex, descriptor);
        let loaded = self.interruption.take().map_or_else(load, Err);
        loaded.map_err(|thrown| self.interruption.set(Some(thrown))).ok()?
    }
}

impl Classes for VisibleClasses<'_, '_> {
    fn ancestry(&self, descriptor: &[u8]) -> Option<Ancestry> {
        let class = self.load(descriptor)?;
        let superclasses =
            class.self_and_superclasses().skip(1).map(|each| Text::from_mutf8(each.descriptor));
        Some(Ancestry {
            is_interface: class.is_interface() || class.is_placeless(),
            superclasses: superclasses.collect(),
        })
    }

    fn declaring_class(&self, member: &Member) -> Option<Text> {
        let class = match member {
            Member::Field(field) => {
                self.load(&field.class)?.find_field(&field.name, &field.descriptor)?.class
            }
            Member::Method(method) => {
                self.load(&method.class)?.find_method(&method.name, &method.proto.0)?.class
            }
        };
        Some(Text::from_mutf8(class.descriptor))
    }

    fn trusts_missing_classes(&self) -> bool {
        self.cx.borrow().runtime().extension::<Distrust>().0.get().is_none()
    }
}
