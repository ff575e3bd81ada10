//! Objects, arrays and strings.

mod allocate;
pub(crate) mod intern;
mod members;
mod reference;
mod string;
mod value;

pub use members::FieldName;
pub use reference::{Primitive, Ref, Stored};
pub use value::Value;

pub(crate) use allocate::Space;
pub(crate) use string::Text;
