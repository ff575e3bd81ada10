//! Turns the errors of the crates that read files into the API's.

use std::fmt::Display;

use dalvik_api::Error;

/// Why a file cannot be used, with the causes of that.
#[derive(Debug)]
pub struct Fault(pub String);

impl Fault {
    /// A fault that ends a reading, with a line for each that was found before it.
    pub fn after(self, earlier: &[String]) -> Self {
        Self([earlier, &[self.0]].concat().join("\n"))
    }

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

#[cfg(test)]
mod tests {
    use super::Fault;

    #[test]
    fn a_fatal_fault_keeps_those_before_it() {
        assert_eq!(
            Fault::at("a.dex", "cut short").after(&["one".into(), "two".into()]).0,
            "one\ntwo\na.dex: cut short"
        );
    }
}
