//! Loading, linking and the resolution of symbolic references, by Android's rules.

mod array;
mod class_path;
mod confinement;
mod constraints;
mod define;
mod dex;
mod dynamic;
mod environment;
mod layout;
mod load;
mod loader;
mod missing;
mod resolve;
mod stand_ins;
mod supertypes;
mod verify;
mod vtable;

pub use class_path::PathEntry;
use dalvik_dex::DexError;
use dalvik_known::Known;
use dalvik_warmup::TranslationError;
pub use define::Hidden;
pub use dex::LinkedDex;
pub use dynamic::Dynamic;
pub use environment::{BootLibrary, LinkPolicy, StandIns};
pub(crate) use loader::Loaders;
pub use loader::{Loader, OriginalNames, Privilege};
pub use resolve::{Call, Dispatch};

use crate::{Scope, Thrown, Throws};

const OUT_OF_MEMORY: Known = Known::OutOfMemoryError;
const DENIAL: Known = Known::SecurityException;

/// A `LinkageError` that has not been thrown yet.
#[derive(Debug)]
pub struct LinkError {
    class: Known,
    message: String,
    /// Where ART words it otherwise.
    on_android: Option<Box<str>>,
}

impl LinkError {
    pub fn new(class: Known, message: impl ToString) -> Self {
        Self { class, message: message.to_string(), on_android: None }
    }

    pub(crate) fn on_android(self, message: String) -> Self {
        Self { on_android: Some(message.into()), ..self }
    }

    pub(crate) fn incompatible(message: String) -> Self {
        Self::new(Known::IncompatibleClassChangeError, message)
    }

    pub(crate) fn access(message: String) -> Self {
        Self::new(Known::IllegalAccessError, message)
    }

    pub(crate) fn format(message: impl ToString) -> Self {
        Self::new(Known::ClassFormatError, message)
    }

    pub(crate) fn out_of_metadata() -> Self {
        Self::new(OUT_OF_MEMORY, "Metaspace")
    }
}

impl From<DexError> for LinkError {
    fn from(cause: DexError) -> Self {
        Self::format(cause)
    }
}

impl From<TranslationError> for LinkError {
    fn from(cause: TranslationError) -> Self {
        let class = match cause {
            TranslationError::ClassFile(_, dalvik_dexer::Error::Version(_)) => {
                Known::UnsupportedClassVersionError
            }
            TranslationError::ClassFile(_, dalvik_dexer::Error::Code { .. }) => Known::VerifyError,
            _ => Known::ClassFormatError,
        };
        Self::new(class, cause)
    }
}

impl Scope<'_> {
    #[cold]
    pub fn throw_link_error(&mut self, error: LinkError) -> Thrown {
        match error.class {
            // There may be no room to decode its constructor.
            OUT_OF_MEMORY => self.throw_out_of_memory(&error.message),
            DENIAL => self.throw_new(DENIAL, error.message + self.runtime().denial_advice()),
            class => {
                let of_art = error.on_android.as_deref().filter(|_| self.is_android());
                self.throw_new(class, of_art.unwrap_or(&error.message))
            }
        }
    }

    /// Throws the error, if `result` is one.
    #[inline]
    pub fn or_throw<T>(&mut self, result: Result<T, impl Into<LinkError>>) -> Throws<T> {
        result.map_err(|error| self.throw_link_error(error.into()))
    }
}
