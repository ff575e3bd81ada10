//! Looking into an app, and having its own code answer questions. `docs/guide/analysing-apps.md` is the guide.
//!
//! [`Files`] are listed, verified and translated with no VM. An [`App`] runs them in one: it calls methods by the
//! names of a [`Mapping`], as a [`Caller`], with a `Context` and with stubs, finds the [`Site`]s of a method or of
//! whatever decodes, and has its code [`Rewritten`] with their strings.

#![warn(missing_docs)]

mod advice;
mod app;
mod argument;
mod batch;
mod caller;
mod datum;
mod fault;
mod files;
mod json;
mod mapping;
mod missing;
mod outcome;
mod profile;
mod read;
mod rewrite;
mod scan;
mod session;
mod stubs;
mod target;

pub use app::App;
pub use argument::{Argument, DEEPEST_ARGUMENT};
pub use batch::{Answer, Batch};
pub use caller::Caller;
pub use datum::{Datum, Text, show_value};
pub use files::{Detail, Files, ListedClass, Listing, Skipped, Verdict, Verification};
pub use mapping::Mapping;
pub use outcome::Outcome;
pub use profile::Profile;
pub use read::{enum_constants, read_arguments, read_value};
pub use rewrite::Rewritten;
pub use scan::{ScanOptions, Site};
pub use stubs::StubFunction;
pub use target::Target;

/// `; did you mean …?` with up to three of `names` that look like `wanted`, or nothing if none does. It is how the
/// messages of [`Error::NotFound`](dalvik_api::Error::NotFound) end.
pub fn suggestion(wanted: &str, names: impl Iterator<Item = String>) -> String {
    dalvik_engine::names::suggestion(wanted, names)
}
