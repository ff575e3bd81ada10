//! Strings, and the symbolic references that are made of them.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::Value;
use crate::{descriptor, mutf8};

/// A shared MUTF-8 string: a literal, a name or a type descriptor. Cloning is cheap.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Text(Arc<[u8]>);

impl Text {
    pub fn from_mutf8(bytes: &[u8]) -> Text {
        Text(bytes.into())
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        Text::from_mutf8(&mutf8::encode(text))
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        text.as_str().into()
    }
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl std::borrow::Borrow<[u8]> for Text {
    fn borrow(&self) -> &[u8] {
        self
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        *self.0 == *mutf8::encode(other)
    }
}

impl Ord for Text {
    fn cmp(&self, other: &Text) -> Ordering {
        mutf8::compare(self, other)
    }
}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Text) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&mutf8::decode_lossy(self))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&mutf8::decode_lossy(self), f)
    }
}

/// A prototype, held as a method descriptor such as `(I[J)V`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Proto(pub Text);

impl Proto {
    pub fn new<'a>(parameters: impl IntoIterator<Item = &'a [u8]>, return_type: &[u8]) -> Proto {
        let mut bytes = vec![b'('];
        parameters.into_iter().for_each(|parameter| bytes.extend(parameter));
        bytes.push(b')');
        bytes.extend(return_type);
        Proto(Text::from_mutf8(&bytes))
    }

    pub fn parameters(&self) -> impl Iterator<Item = &[u8]> + Clone {
        descriptor::parameters(&self.0)
    }

    pub fn return_type(&self) -> &[u8] {
        descriptor::return_type(&self.0)
    }

    /// How many registers the parameters take, with no receiver.
    pub fn parameter_registers(&self) -> u16 {
        self.parameters().filter_map(descriptor::kind).fold(0, |sum, kind| sum.saturating_add(kind.width()))
    }
}

impl From<&str> for Proto {
    fn from(descriptor: &str) -> Proto {
        Proto(descriptor.into())
    }
}

impl fmt::Display for Proto {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FieldRef {
    pub class: Text,
    pub name: Text,
    pub descriptor: Text,
}

impl FieldRef {
    pub fn new(class: impl Into<Text>, name: impl Into<Text>, descriptor: impl Into<Text>) -> FieldRef {
        FieldRef { class: class.into(), name: name.into(), descriptor: descriptor.into() }
    }
}

impl fmt::Display for FieldRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}->{}:{}", self.class, self.name, self.descriptor)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodRef {
    pub class: Text,
    pub name: Text,
    pub proto: Proto,
}

impl MethodRef {
    pub fn new(class: impl Into<Text>, name: impl Into<Text>, proto: impl Into<Proto>) -> MethodRef {
        MethodRef { class: class.into(), name: name.into(), proto: proto.into() }
    }
}

impl fmt::Display for MethodRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}->{}{}", self.class, self.name, self.proto)
    }
}

/// What a method handle does with its member. The value is the format's code for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HandleKind {
    StaticPut = 0,
    StaticGet = 1,
    InstancePut = 2,
    InstanceGet = 3,
    InvokeStatic = 4,
    InvokeInstance = 5,
    InvokeConstructor = 6,
    InvokeDirect = 7,
    InvokeInterface = 8,
}

impl HandleKind {
    pub fn from_code(code: u16) -> Option<HandleKind> {
        use HandleKind::*;
        let accessors = [StaticPut, StaticGet, InstancePut, InstanceGet];
        let invokers = [InvokeStatic, InvokeInstance, InvokeConstructor, InvokeDirect, InvokeInterface];
        accessors.into_iter().chain(invokers).find(|&kind| kind as u16 == code)
    }

    /// Whether the member is a field rather than a method.
    pub fn is_accessor(self) -> bool {
        self as u16 <= HandleKind::InstanceGet as u16
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    Field(FieldRef),
    Method(MethodRef),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodHandle {
    pub kind: HandleKind,
    pub member: Member,
}

/// The operand of `invoke-custom`. Each instruction gets a call site of its own in the file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CallSite {
    pub bootstrap: MethodHandle,
    pub name: Text,
    pub proto: Proto,
    pub arguments: Vec<Value>,
}
