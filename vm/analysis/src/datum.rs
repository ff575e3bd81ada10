//! Java's values, copied out of the VM and written as text.

use std::fmt::{self, Write};

use dalvik_api::{Error, Object, Result, Value, Vm};
use serde::{Serialize, Serializer};

use crate::json::{self, Escape};
use crate::read::boxed_by;

/// No array type has more dimensions, but an `Object[]` can hold itself.
const MAX_DEPTH: usize = 255;

/// A Java value as it was at one moment, with no tie to its VM. `{}` prints it as JSON.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Datum {
    /// Null, or the result of a `void` method.
    Null,
    /// A `boolean`, or its box.
    Boolean(bool),
    /// A `byte`, `short`, `int` or `long`, or its box.
    Integer(i64),
    /// A `float` or `double`, or its box, as `String.valueOf` writes it. [`str::parse`] reads that.
    Real(String),
    /// A string, a `char`, or what the `toString` of any other object gives.
    Text(Text),
    /// A `byte[]`.
    Bytes(Vec<u8>),
    /// Any other array.
    Array(Vec<Datum>),
}

/// A string as Java has it: UTF-16, perhaps with lone surrogates. `{}` prints those as U+FFFD, and its JSON keeps
/// them, with everything outside printable ASCII as `\uXXXX`.
#[derive(Clone, PartialEq, Eq)]
pub struct Text(pub Vec<u16>);

/// A value as `--call` prints it: `hex:…` for a `byte[]`, JSON for another array, and otherwise what
/// `String.valueOf` gives.
pub fn show_value(vm: &Vm, value: &Value) -> Result<String> {
    let is_array = |object: &Object| object.class().component().is_some();
    if let Value::Object(object) = value
        && !is_array(object)
    {
        return object.to_text();
    }
    Ok(match Datum::of(vm, value)? {
        Datum::Real(text) => text,
        Datum::Text(text) => text.to_string(),
        Datum::Bytes(bytes) => hex(&bytes),
        other => json::write(&Escaped(&other, Escape::Least))
            .map_err(|_| Error::Mismatch("a number has text that is not JSON".to_owned()))?,
    })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold("hex:".to_owned(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}

impl Datum {
    /// Copies a value of this VM's.
    pub fn of(vm: &Vm, value: &Value) -> Result<Self> {
        Self::nested(vm, value, 0)
    }

    fn nested(vm: &Vm, value: &Value, depth: usize) -> Result<Self> {
        if depth > MAX_DEPTH {
            return Err(Error::Mismatch(
                "the result is an array that holds itself, or is nested too deeply".to_owned(),
            ));
        }
        let real = |spelling| {
            let text = vm.class("java.lang.String")?.method(spelling)?.call(std::slice::from_ref(value))?;
            show_value(vm, &text).map(Self::Real)
        };
        Ok(match value {
            &Value::Boolean(value) => Self::Boolean(value),
            &Value::Byte(value) => Self::Integer(value.into()),
            &Value::Char(unit) => Self::Text(Text(vec![unit])),
            &Value::Short(value) => Self::Integer(value.into()),
            &Value::Int(value) => Self::Integer(value.into()),
            &Value::Long(value) => Self::Integer(value),
            Value::Float(_) => real("valueOf(float)")?,
            Value::Double(_) => real("valueOf(double)")?,
            Value::Text(text) => Self::Text(text.as_str().into()),
            Value::Object(object) => match &*object.class().name() {
                "byte[]" => Self::Bytes(object.to_vec()?),
                name if name.ends_with("[]") => {
                    let element = |index| Self::nested(vm, &object.get(index)?, depth + 1);
                    Self::Array((0..object.length()?).map(element).collect::<Result<_>>()?)
                }
                name if boxed_by(name).is_some() => {
                    Self::nested(vm, &object.class().field("value")?.get(Some(object))?, depth)?
                }
                _ => Self::Text(Text(object.to_utf16()?)),
            },
            _ => Self::Null,
        })
    }
}

/// A datum, with its strings written in this way.
struct Escaped<'a>(&'a Datum, Escape);

impl Serialize for Escaped<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(datum, escape) = *self;
        match datum {
            Datum::Null => to.serialize_unit(),
            Datum::Boolean(value) => to.serialize_bool(*value),
            Datum::Integer(value) => to.serialize_i64(*value),
            Datum::Real(text) if text == "NaN" || text.ends_with("Infinity") => to.serialize_str(text),
            Datum::Real(text) => json::verbatim(text.clone(), to),
            Datum::Text(Text(units)) => json::verbatim(json::quote(units.iter().copied(), escape), to),
            Datum::Bytes(bytes) => to.serialize_str(&hex(bytes)),
            Datum::Array(elements) => to.collect_seq(elements.iter().map(|element| Self(element, escape))),
        }
    }
}

impl Serialize for Datum {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Escaped(self, Escape::NonAscii).serialize(to)
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json::write(self)?)
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        json::verbatim(json::quote(self.0.iter().copied(), Escape::NonAscii), to)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.encode_utf16().collect())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf16_lossy(&self.0))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json::quote(self.0.iter().copied(), Escape::Least))
    }
}
