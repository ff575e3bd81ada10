//! Prints constants as smali spells them.

use std::fmt::{self, Display, Formatter, Write};

use crate::model::{EncodedAnnotation, HandleKind, Member, MethodHandle, Value};
use crate::mutf8;

pub(super) struct Indented<T>(pub usize, pub T);

impl<T: Display> Display for Indented<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", "    ".repeat(self.0), self.1)
    }
}

/// A string literal, in printable ASCII.
pub(super) struct Quoted<'a>(pub &'a [u8]);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        mutf8::units(self.0).try_for_each(|unit| escape(f, unit))?;
        f.write_char('"')
    }
}

fn escape(f: &mut Formatter<'_>, unit: u16) -> fmt::Result {
    match u8::try_from(unit) {
        Ok(byte @ (b' '..=b'~' | b'\n' | b'\r' | b'\t')) => byte.escape_ascii().fmt(f),
        _ => write!(f, "\\u{unit:04x}"),
    }
}

pub(super) fn separated<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub(super) fn annotation_lines(annotation: &EncodedAnnotation) -> impl Iterator<Item = String> {
    annotation.elements.iter().map(|(name, value)| format!("{name} = {value}"))
}

/// Rust's shortest form reads back exactly; only infinity is spelt otherwise.
fn float(value: impl fmt::Debug) -> String {
    format!("{value:?}").replace("inf", "Infinity")
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Value::Null => f.write_str("null"),
            Value::Boolean(value) => write!(f, "{value}"),
            Value::Byte(value) => write!(f, "{value}t"),
            Value::Short(value) => write!(f, "{value}s"),
            Value::Char(unit) => f.write_char('\'').and(escape(f, *unit)).and(f.write_char('\'')),
            Value::Int(value) => write!(f, "{value}"),
            Value::Long(value) => write!(f, "{value}L"),
            Value::Float(bits) => write!(f, "{}f", float(f32::from_bits(*bits))),
            Value::Double(bits) => f.write_str(&float(f64::from_bits(*bits))),
            Value::String(string) => Quoted(string).fmt(f),
            Value::Type(descriptor) => descriptor.fmt(f),
            Value::Field(field) => field.fmt(f),
            Value::Enum(field) => write!(f, ".enum {field}"),
            Value::Method(method) => method.fmt(f),
            Value::MethodType(proto) => proto.fmt(f),
            Value::MethodHandle(handle) => handle.fmt(f),
            Value::Array(values) => write!(f, "{{{}}}", separated(values)),
            Value::Annotation(annotation) => {
                write!(f, ".subannotation {} ", annotation.descriptor)?;
                annotation_lines(annotation).try_for_each(|element| write!(f, "{element} "))?;
                f.write_str(".end subannotation")
            }
        }
    }
}

impl Display for Member {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Member::Field(field) => field.fmt(f),
            Member::Method(method) => method.fmt(f),
        }
    }
}

impl Display for MethodHandle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            HandleKind::StaticPut => "static-put",
            HandleKind::StaticGet => "static-get",
            HandleKind::InstancePut => "instance-put",
            HandleKind::InstanceGet => "instance-get",
            HandleKind::InvokeStatic => "invoke-static",
            HandleKind::InvokeInstance => "invoke-instance",
            HandleKind::InvokeConstructor => "invoke-constructor",
            HandleKind::InvokeDirect => "invoke-direct",
            HandleKind::InvokeInterface => "invoke-interface",
        };
        write!(f, "{kind}@{}", self.member)
    }
}
