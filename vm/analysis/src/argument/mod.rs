//! Data from a script, which becomes a Java value as the type of its parameter directs.

mod containers;
mod generics;

use std::fmt;

use dalvik_abi::Primitive;
use dalvik_api::{Class, Error, Object, Result, Value, Vm};
pub(crate) use generics::parameter_types;
use generics::raw_type;
use serde::Deserialize;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::Text;
use crate::json::{self, Escape};
use crate::read::{boxed_by, is_context, is_primitive, primitive, read_value, unreadable};

const OBJECT: &str = "java.lang.Object";
/// The only key of a JSON object that stands for a kept value.
const REFERENCE: &str = "$ref";
/// Lists and maps are read by recursion.
pub const DEEPEST_ARGUMENT: usize = 255;

/// An argument whose Java type is not yet known. `{}` prints it as JSON would have it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Argument {
    /// A word of a command line, for [`read_value`].
    Word(String),
    /// Null, or the app's `Context`.
    Null,
    /// A `boolean`.
    Boolean(bool),
    /// A number of any type, in decimal. `6.0` will do for an `int`.
    Number(String),
    /// A string, a `char` or a `char[]`. For any other type it is read as a word, so it can hold `hex:00ff` or `NaN`.
    Text(Text),
    /// A `byte[]`.
    Bytes(Vec<u8>),
    /// An array, a list or a set.
    List(Vec<Argument>),
    /// A map.
    Map(Vec<(Argument, Argument)>),
    /// A value that the VM has given.
    Value(Value),
}

/// The members of a JSON object, in order.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

type Kept<'a> = dyn FnMut(&str) -> Option<Value> + 'a;

impl Argument {
    /// `kept` gives the value of each `{"$ref":"name"}`.
    pub(crate) fn from_json(json: &str, kept: &mut Kept<'_>) -> Result<Self, String> {
        Self::nested(serde_json::from_str(json).map_err(|cause| cause.to_string())?, kept, 0)
    }

    fn nested(json: &RawValue, kept: &mut Kept<'_>, depth: usize) -> Result<Self, String> {
        if depth > DEEPEST_ARGUMENT {
            return Err(format!("a value is nested more than {DEEPEST_ARGUMENT} deep"));
        }
        let malformed = |cause: serde_json::Error| cause.to_string();
        Ok(match json.get() {
            "null" => Self::Null,
            "true" | "false" => Self::Boolean(json.get() == "true"),
            text if let Some(units) = json::unquote(text) => Self::Text(Text(units)),
            text if text.starts_with('[') => {
                let elements = Vec::<&RawValue>::deserialize(json).map_err(malformed)?.into_iter();
                Self::List(elements.map(|it| Self::nested(it, kept, depth + 1)).collect::<Result<_, _>>()?)
            }
            text if text.starts_with('{') => {
                let mut read = |json| Self::nested(json, kept, depth + 1);
                let members = Members::deserialize(json).map_err(malformed)?.0.into_iter();
                let members: Vec<_> = members
                    .map(|(key, value)| Ok((read(key)?, read(value)?)))
                    .collect::<Result<_, String>>()?;
                match &members[..] {
                    [(Self::Text(key), Self::Text(name))] if *key == REFERENCE.into() => Self::Value(
                        kept(&name.to_string()).ok_or_else(|| format!("nothing is kept as {name:?}"))?,
                    ),
                    _ => Self::Map(members),
                }
            }
            digits => Self::Number(digits.to_owned()),
        })
    }

    /// Makes a value of a type that is spelt as in Java, such as `int[]` or `java.util.List<java.lang.Long>`. What cannot be
    /// read is an [`Error::Mismatch`].
    pub fn read(&self, vm: &Vm, wanted: &str) -> Result<Value> {
        let raw = &*raw_type(wanted);
        let refuse = |advice| Err(unreadable(&self.to_string(), raw, advice));
        match (self, raw) {
            (Self::Word(text), _) if raw == wanted || !text.starts_with(['[', '{']) => {
                read_value(vm, raw, text)
            }
            (Self::Word(json), _) => {
                Self::from_json(json, &mut |_| None).map_err(Error::Mismatch)?.read(vm, wanted)
            }
            (Self::Null, _) if !is_primitive(raw) && !is_context(vm, raw) => Ok(Value::Null),
            (Self::Text(Text(units)), _) => match (raw, &units[..]) {
                _ if takes_string(raw) => vm.string_from_utf16(units).map(Value::from),
                ("char" | "java.lang.Character", &[unit]) => Ok(Value::Char(unit)),
                ("char[]", _) => vm.array(units).map(Value::from),
                _ => read_value(vm, raw, &String::from_utf16_lossy(units)),
            },
            (Self::Bytes(bytes), "byte[]" | OBJECT) => vm.array(bytes).map(Value::from),
            (Self::Value(Value::Object(object)), _) => read_object(vm, object, raw),
            (Self::Value(value), _) if raw == OBJECT => Ok(value.clone()),
            (Self::Value(value), _) => Self::of_plain(value).read(vm, wanted),
            (_, "java.lang.String" | "java.lang.CharSequence" | "char" | "java.lang.Character") => {
                refuse("; put it in quotes")
            }
            (Self::List(elements), _) => {
                containers::list(vm, wanted, elements)?.map_or_else(|| refuse(""), Ok)
            }
            (Self::Map(members), _) => containers::map(vm, wanted, members)?.map_or_else(|| refuse(""), Ok),
            (Self::Bytes(_), _) => refuse(""),
            (_, OBJECT | "java.lang.Number") => {
                let mut kinds =
                    ["boolean", "int", "long", "double"].into_iter().skip(usize::from(raw != OBJECT));
                kinds.find_map(|kind| primitive(kind, &self.to_string())).map_or_else(|| refuse(""), Ok)
            }
            (Self::Number(digits), _) if takes_integer(raw) => {
                read_value(vm, raw, &whole(digits).unwrap_or(digits.clone()))
            }
            _ => read_value(vm, raw, &self.to_string()),
        }
    }

    /// For a value that is no object.
    fn of_plain(value: &Value) -> Self {
        match *value {
            Value::Boolean(value) => Self::Boolean(value),
            Value::Char(unit) => Self::Text(Text(vec![unit])),
            Value::Text(ref text) => Self::Text(text.as_str().into()),
            Value::Byte(value) => Self::Number(value.to_string()),
            Value::Short(value) => Self::Number(value.to_string()),
            Value::Int(value) => Self::Number(value.to_string()),
            Value::Long(value) => Self::Number(value.to_string()),
            Value::Float(value) => Self::Number(format!("{:?}", f64::from(value))),
            Value::Double(value) => Self::Number(format!("{value:?}")),
            _ => Self::Null,
        }
    }

    /// How far it must be converted to be of this type. Of the overloads that fit, the nearest is called.
    pub(crate) fn distance_to(&self, wanted: &str) -> usize {
        const FAR: usize = 1000;
        let rank = |nearest: &[&str]| nearest.iter().position(|&name| name == wanted).unwrap_or(FAR);
        match self {
            Self::Word(_) => usize::from(containers::is_container(wanted)),
            Self::Null => 0,
            Self::Text(_) => rank(&["java.lang.String", "java.lang.CharSequence", OBJECT]),
            Self::Value(value) if !matches!(value, Value::Object(_)) => {
                Self::of_plain(value).distance_to(wanted)
            }
            _ if wanted == OBJECT => FAR + 1,
            Self::Boolean(_) => rank(&["boolean"]),
            Self::Number(digits) if is_whole_in_form(digits) => rank(&["int", "long", "double"]),
            Self::Number(_) if takes_integer(wanted) => FAR + 2,
            Self::Number(_) => rank(&["double", "float"]),
            Self::List(_) if wanted.ends_with("[]") => 0,
            Self::List(_) | Self::Map(_) => 1 + rank(&["java.util.List", "java.util.Map"]).min(1),
            Self::Value(Value::Object(object)) => {
                let mut classes = std::iter::successors(Some(object.class()), Class::superclass);
                classes.position(|class| class.name() == wanted).unwrap_or(FAR)
            }
            _ => 0,
        }
    }
}

fn read_object(vm: &Vm, object: &Object, wanted: &str) -> Result<Value> {
    let class = object.class();
    if boxed_by(&class.name()).is_some() && (is_primitive(wanted) || boxed_by(wanted).is_some()) {
        return Argument::of_plain(&class.field("value")?.get(Some(object))?).read(vm, wanted);
    }
    // A class that the app has loaded for itself is not found by name, and the call checks it in the end.
    match vm.class(wanted) {
        Ok(wanted) if !class.is_subtype_of(&wanted) => {
            Err(Error::Mismatch(format!("a {} cannot be used as {}", class.name(), wanted.name())))
        }
        _ => Ok(object.clone().into()),
    }
}

fn takes_string(wanted: &str) -> bool {
    matches!(wanted, "java.lang.String" | "java.lang.CharSequence" | OBJECT)
}

fn takes_integer(wanted: &str) -> bool {
    let kind = Primitive::named(wanted).or_else(|| boxed_by(wanted));
    kind.is_some_and(|kind| matches!(kind.name, "byte" | "short" | "int" | "long"))
}

fn is_whole_in_form(digits: &str) -> bool {
    digits.bytes().all(|digit| digit.is_ascii_digit() || digit == b'-')
}

/// `6` for `6.0`, as long as a `double` cannot have lost digits of it.
fn whole(digits: &str) -> Option<String> {
    let value = digits.parse::<f64>().ok().filter(|_| !is_whole_in_form(digits))?;
    (value.fract() == 0.0 && value.abs() < 2_f64.powi(f64::MANTISSA_DIGITS as i32))
        .then(|| (value as i64).to_string())
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: Vec<String>| parts.join(",");
        match self {
            Self::Word(text) | Self::Number(text) => f.write_str(text),
            Self::Null => f.write_str("null"),
            Self::Boolean(value) => write!(f, "{value}"),
            Self::Text(Text(units)) => f.write_str(&json::quote(units.iter().copied(), Escape::Least)),
            Self::Bytes(bytes) => write!(f, "{} bytes", bytes.len()),
            Self::List(elements) => write!(f, "[{}]", joined(elements.iter().map(Self::to_string).collect())),
            Self::Map(members) => {
                write!(
                    f,
                    "{{{}}}",
                    joined(members.iter().map(|(key, value)| format!("{key}:{value}")).collect())
                )
            }
            Self::Value(value) => write!(f, "{value:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_whole_only_if_no_digit_can_have_been_lost() {
        let found = ["6.0", "-1e3", "6.5", "1e16", "NaN", "9007199254740993"].map(whole);
        assert_eq!(found, [Some("6".to_owned()), Some("-1000".to_owned()), None, None, None, None]);
    }

    #[test]
    fn json_keeps_its_order_and_its_digits() {
        let json = r#"{"b":[1.50,null,true],"a":"\ud800"}"#;
        assert_eq!(Argument::from_json(json, &mut |_| None).unwrap().to_string(), json);
        assert_eq!(
            Argument::from_json(r#"[{"$ref":"k"}]"#, &mut |_| None).unwrap_err(),
            r#"nothing is kept as "k""#
        );
    }
}
