//! What the API's types hold, for this project's own libraries.
//!
//! The traits are declared here and implemented by the API, so a crate can use them only if it depends on this
//! one. No host does, and nor does the command line.

use std::sync::Arc;

use dalvik_core::{Class, Field, Loader, Method, Scope, Throws};
use dalvik_dex::input::Input;
use dalvik_dex::model;

use crate::machine::MachineOptions;

pub trait InsideConfig {
    fn options(&self) -> &MachineOptions;

    /// Puts files that are open already at the start of the class path.
    #[must_use]
    fn with_first(self, inputs: Vec<Arc<Input>>) -> Self;
}

pub trait InsideVm {
    type Error;
    type Class;
    type Method;

    /// The same VM, but dropping this does not end it. So a host function may hold it.
    #[must_use]
    fn unowned(&self) -> Self;

    /// The loader of the class path.
    fn runtime_loader(&self) -> &Loader;

    fn with_scope<T>(
        &self,
        body: impl FnOnce(&mut Scope<'_>, &Loader) -> Throws<T> + Send,
    ) -> Result<T, Self::Error>;

    /// This thread's calls in `body` seem to come from an instruction of a method. Such calls of it nest.
    fn posing_as<T>(
        &self,
        method: &Self::Method,
        pc: u32,
        body: impl FnOnce() -> Result<T, Self::Error>,
    ) -> Result<T, Self::Error>;

    /// The class that the class path's code means by a descriptor, if there is one.
    fn find_class(&self, descriptor: &[u8]) -> Result<Option<Self::Class>, Self::Error>;

    /// Defines a class in a loader of its own, which is never unloaded. Messages call its file `origin`.
    fn define_apart(&self, class: model::Class, origin: &str) -> Result<Self::Class, Self::Error>;
}

pub trait InsideClass {
    type Method;
    type Field;

    fn runtime_class(&self) -> &Class;

    /// The method that an instruction with these names reaches.
    fn find_method(&self, name: &[u8], descriptor: &[u8]) -> Option<Self::Method>;

    /// The same for a field.
    fn find_field(&self, name: &[u8], descriptor: &[u8]) -> Option<Self::Field>;

    /// The first that it declares and that fits.
    fn declared_method(&self, fits: impl Fn(&Method) -> bool) -> Option<Self::Method>;
}

pub trait InsideMethod {
    fn runtime_method(&self) -> &Method;
}

pub trait InsideField {
    fn runtime_field(&self) -> &Field;
}
