//! Constants and annotations.

use super::{FieldRef, MethodHandle, MethodRef, Proto, Text};

/// The value of a static field, an annotation's element or a bootstrap argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Null,
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Char(u16),
    Int(i32),
    Long(i64),
    /// The bits, so that every NaN survives.
    Float(u32),
    /// The bits, so that every NaN survives.
    Double(u64),
    String(Text),
    Type(Text),
    Field(FieldRef),
    Enum(FieldRef),
    Method(MethodRef),
    MethodType(Proto),
    MethodHandle(MethodHandle),
    Array(Vec<Value>),
    Annotation(EncodedAnnotation),
}

impl Value {
    /// What a field of this type holds until it is set.
    pub fn default_of(descriptor: &[u8]) -> Value {
        match descriptor {
            b"Z" => Value::Boolean(false),
            b"B" => Value::Byte(0),
            b"S" => Value::Short(0),
            b"C" => Value::Char(0),
            b"I" => Value::Int(0),
            b"J" => Value::Long(0),
            b"F" => Value::Float(0),
            b"D" => Value::Double(0),
            _ => Value::Null,
        }
    }
}

/// An annotation's type and its elements, in any order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EncodedAnnotation {
    pub descriptor: Text,
    pub elements: Vec<(Text, Value)>,
}

const VERBATIM: &str = "Ldalvik/run/annotation/Verbatim;";
const AS_WRITTEN: &str = "Ldalvik/run/annotation/AsWritten;";
const OF_TYPES: &str = "Ldalvik/run/annotation/TypeAnnotations;";

impl EncodedAnnotation {
    /// Stands for annotations that DEX has no form for, or that are damaged. `tokens` spell them as a class file
    /// would: a `Byte` is itself, and anything else is the index of that constant, with `Null` for a bad index.
    pub fn verbatim(tokens: Vec<Value>) -> Self {
        Self::spelling(VERBATIM, tokens)
    }

    /// The tokens, if it is [verbatim](Self::verbatim).
    pub fn as_verbatim(&self) -> Option<&[Value]> {
        self.tokens_of(VERBATIM)
    }

    /// The tokens, if it is from [`Annotation::written`].
    pub fn as_written(&self) -> Option<&[Value]> {
        self.tokens_of(AS_WRITTEN)
    }

    /// The tokens, if it is from [`Annotation::of_types`].
    pub fn as_of_types(&self) -> Option<&[Value]> {
        self.tokens_of(OF_TYPES)
    }

    fn spelling(descriptor: &str, tokens: Vec<Value>) -> Self {
        Self { descriptor: descriptor.into(), elements: vec![("value".into(), Value::Array(tokens))] }
    }

    fn tokens_of(&self, descriptor: &str) -> Option<&[Value]> {
        match &self.elements[..] {
            [(_, Value::Array(tokens))] if self.descriptor == descriptor => Some(tokens),
            _ => None,
        }
    }

    pub fn element(&self, name: &str) -> Option<&Value> {
        self.elements.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }
}

/// Who may see an annotation. The value is the format's code for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visibility {
    Build = 0,
    Runtime = 1,
    /// For the VM alone: `dalvik.annotation.*`.
    System = 2,
}

/// An annotation on a class, member or parameter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Annotation {
    pub visibility: Visibility,
    pub value: EncodedAnnotation,
}

impl Annotation {
    /// See [`EncodedAnnotation::verbatim`].
    pub fn verbatim(tokens: Vec<Value>) -> Self {
        Self { visibility: Visibility::Runtime, value: EncodedAnnotation::verbatim(tokens) }
    }

    /// Spells out the rest of its set [verbatim](EncodedAnnotation::verbatim), in the order that DEX's sorting loses.
    pub fn written(tokens: Vec<Value>) -> Self {
        Self { visibility: Visibility::System, value: EncodedAnnotation::spelling(AS_WRITTEN, tokens) }
    }

    /// Spells out the annotations on uses of types [verbatim](EncodedAnnotation::verbatim).
    pub fn of_types(tokens: Vec<Value>) -> Self {
        Self { visibility: Visibility::System, value: EncodedAnnotation::spelling(OF_TYPES, tokens) }
    }
}
