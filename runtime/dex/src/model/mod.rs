//! Classes as owned, editable values that refer to everything by name: what the writer takes.
//!
//! Nothing here has an index, an offset or an order that the format dictates. The writer sorts members,
//! numbers names and picks each instruction's shortest encoding.

mod code;
mod names;
mod value;

pub use code::{Code, Handler, Item, Label, Operand, SymbolicInstruction, Try};
pub use names::{CallSite, FieldRef, HandleKind, Member, MethodHandle, MethodRef, Proto, Text};
pub use value::{Annotation, EncodedAnnotation, Value, Visibility};

use crate::AccessFlags;

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    /// Such as `Ljava/lang/String;`.
    pub descriptor: Text,
    pub access: AccessFlags,
    pub superclass: Option<Text>,
    pub interfaces: Vec<Text>,
    pub source_file: Option<Text>,
    pub annotations: Vec<Annotation>,
    /// Static and instance fields, in any order.
    pub fields: Vec<Field>,
    /// Direct and virtual methods, in any order.
    pub methods: Vec<Method>,
}

impl Class {
    /// A class with no members.
    pub fn new(descriptor: Text, access: AccessFlags, superclass: Option<Text>) -> Class {
        Class {
            descriptor,
            access,
            superclass,
            interfaces: Vec::new(),
            source_file: None,
            annotations: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: Text,
    pub descriptor: Text,
    pub access: AccessFlags,
    /// What a static field holds before the class's initializer runs. It must be of the field's own type.
    pub initial_value: Option<Value>,
    pub annotations: Vec<Annotation>,
}

impl Field {
    pub fn new(name: Text, descriptor: Text, access: AccessFlags) -> Field {
        Field { name, descriptor, access, initial_value: None, annotations: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    pub name: Text,
    pub proto: Proto,
    /// The writer adds `CONSTRUCTOR` to `<init>` and `<clinit>`.
    pub access: AccessFlags,
    /// `None` for abstract and native methods.
    pub code: Option<Code>,
    pub annotations: Vec<Annotation>,
    /// Empty, or a list for each parameter.
    pub parameter_annotations: Vec<Vec<Annotation>>,
}

impl Method {
    pub fn new(name: Text, proto: Proto, access: AccessFlags, code: Option<Code>) -> Method {
        Method { name, proto, access, code, annotations: Vec::new(), parameter_annotations: Vec::new() }
    }

    /// How many registers the arguments take, the receiver included. They are the frame's last.
    pub fn argument_registers(&self) -> u16 {
        self.proto.parameter_registers().saturating_add(u16::from(!self.access.is_static()))
    }
}
