//! Turns the errors of the crates that read files into the API's.

use std::fmt::Display;

use dalvik_api::Error;

/// Why a file cannot be used, with the causes of that.
#[derive(Debug)]
pub struct Fault(pub String);

impl Fault {
    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self(format!("{place}: {cause}"))
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self(dalvik_engine::with_causes(&cause))
    }
}

impl From<Fault> for Error {
    fn from(Fault(message): Fault) -> Self {
        Self::Input(message)
    }
}
