//! Finding classes, and loading more code.

use std::fmt;
use std::sync::Arc;

use dalvik_core::{Held, Scope, Throws};
use dalvik_dex::descriptor;
use dalvik_dex::input::Input;
use dalvik_known::{self as known, Known};

use super::config::{self, Source};
use super::vm::Shared;
use super::{Class, Error, Result};
use dalvik_engine::names;

/// A class loader: the class path's, or a plug-in's. A plug-in is unloaded once neither Java nor the host
/// has its loader or any of its classes, members or objects.
#[derive(Clone)]
pub struct Loader {
    pub(super) shared: Arc<Shared>,
    pub(super) loader: Held<dalvik_core::Loader>,
}

impl Shared {
    pub(super) fn loader(self: &Arc<Self>, loader: &dalvik_core::Loader) -> Loader {
        Loader { shared: Arc::clone(self), loader: self.runtime.hold(loader) }
    }
}

impl Loader {
    /// The class that this loader, or its parent, has under a name such as `a.b.C`, `a/b/C`, `La/b/C;`,
    /// `a.b.Outer$Inner`, `int` or `byte[]`. It is initialized when it is first used.
    pub fn class(&self, name: &str) -> Result<Class> {
        let wanted = names::descriptor_for(name);
        let found = self.shared.enter(|cx| {
            let found = cx.try_load_class(&self.loader, &wanted);
            Ok(found.or_else(|thrown| cx.catch_only(thrown, Known::ClassNotFoundException).map(|_| None))?)
        })?;
        found.map(|class| self.shared.class(class)).ok_or_else(|| {
            let name = descriptor::java_name(&wanted);
            let library = dalvik_classlib::class_descriptors()
                .filter(|_| name.starts_with("java"))
                .map(descriptor::java_name);
            Error::NotFound(format!(
                "there is no class {name}{}",
                names::suggestion(&name, self.class_names().into_iter().chain(library))
            ))
        })
    }

    /// The names of the classes in this loader's own files, in order.
    pub fn class_names(&self) -> Vec<String> {
        let all = names::all_classes(self.loader.path().iter().map(|entry| &*entry.input));
        all.iter().map(|class| descriptor::java_name(class)).collect()
    }

    pub(super) fn child(&self, source: Source) -> Result<Self> {
        let inputs = config::open(vec![source])?;
        self.shared.enter(|cx| Ok(self.shared.loader(new_loader(cx, &self.loader, inputs)?)))
    }
}

pub(super) fn new_loader<'s>(
    cx: &mut Scope<'s>,
    parent: &dalvik_core::Loader,
    inputs: Vec<Input>,
) -> Throws<&'s dalvik_core::Loader> {
    // The application loader's object is constructed when it is first asked for.
    cx.call_static(known::application_loader::GET, &[])?;
    let parent_object = parent.object().map(|object| cx.root_global(object));
    let object = cx.construct(known::base_dex_class_loader::NEW, &[parent_object.into()])?;
    let loader = cx.loader_of(Some(object))?;
    loader.delegate_natively(parent);
    inputs.into_iter().try_for_each(|input| cx.or_throw(cx.add_to_path(loader, input)))?;
    Ok(loader)
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.loader.path().iter().map(|entry| entry.input.origin().as_str())).finish()
    }
}
