//! The table of native methods, and the conversions that `#[native]` puts round each.

mod convert;
mod declared;

use std::fmt;

pub(crate) use convert::{FromJava, IntoJava, object_array, skip_receiver};
use dalvik_core::class::Entry;
use dalvik_dex::{descriptor, mutf8};
pub(crate) use dalvik_natives_macro::native;
pub use declared::for_each_declared;

/// The implementation of one native method, or of several that differ only in name.
pub struct Native {
    pub(crate) class: &'static str,
    pub(crate) names: &'static [&'static str],
    /// The result's letter, then those of the parameters.
    pub(crate) shorty: &'static [u8],
    /// Tells apart overloads that have the same shorty.
    pub(crate) descriptor: Option<&'static str>,
    pub(crate) has_receiver: bool,
    pub entry: &'static dyn Entry,
    pub(crate) leaf: Option<fn() -> usize>,
}

impl Native {
    /// For a clock or a pure function of numbers, its address: it follows the C convention, and never collects or throws.
    pub fn leaf_address(&self) -> Option<usize> {
        self.leaf.map(|address| address())
    }

    fn implements(&self, method: &Signature<'_>) -> bool {
        let types = || {
            std::iter::once(descriptor::return_type(method.descriptor))
                .chain(descriptor::parameters(method.descriptor))
        };
        self.class.as_bytes() == method.class
            && self.names.iter().any(|name| name.as_bytes() == method.name)
            && !(self.has_receiver && method.is_static)
            && self.descriptor.is_none_or(|descriptor| descriptor.as_bytes() == method.descriptor)
            && types().map(descriptor::shorty_letter).eq(self.shorty.iter().copied())
    }
}

/// A method of the class library, in MUTF-8.
#[derive(Clone, Copy)]
pub struct Signature<'a> {
    /// As in `Ljava/lang/Object;`.
    pub class: &'a [u8],
    pub name: &'a [u8],
    /// As in `(J)V`.
    pub descriptor: &'a [u8],
    pub is_static: bool,
}

impl fmt::Display for Signature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, signature) = (mutf8::decode_lossy(self.name), mutf8::decode_lossy(self.descriptor));
        write!(f, "{}.{name}{signature}", descriptor::java_name(self.class))
    }
}

/// A module's natives, and the tables of its submodules. It is constant data, searched once for each method.
pub(crate) struct NativeTable {
    pub(crate) natives: &'static [Native],
    pub(crate) modules: &'static [&'static NativeTable],
}

impl NativeTable {
    pub(crate) fn find(&'static self, method: &Signature<'_>) -> Option<&'static Native> {
        let own = self.natives.iter().find(|native| native.implements(method));
        own.or_else(|| self.modules.iter().find_map(|module| module.find(method)))
    }
}

/// Defines a module's `NATIVES`: `natives![open, close]`, `natives![mod file, socket]`, or
/// `natives![open, close; mod file, socket]`. A native that is left out is reported as dead code.
macro_rules! natives {
    (mod $($module:ident),+ $(,)?) => { $crate::glue::natives![; mod $($module),+]; };
    ($($function:ident),* $(,)? $(; mod $($module:ident),+ $(,)?)?) => {
        pub(crate) static NATIVES: $crate::glue::NativeTable = $crate::glue::NativeTable {
            natives: &[$($function::NATIVE),*],
            modules: &[$($(&$module::NATIVES),+)?],
        };
    };
}
pub(crate) use natives;
