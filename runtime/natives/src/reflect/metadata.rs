//! What DEX keeps in annotations and a class file in attributes.

use dalvik_core::class::Definition;
use dalvik_core::{Class, Field, Handle, Method, Scope, Throws};
use dalvik_dex::model::{Annotation, EncodedAnnotation, Value};
use dalvik_dex::read::SalvagedAnnotations;

/// The annotations of a class or member, those meant for the VM included.
#[derive(Default)]
pub(super) struct Metadata(pub(super) Vec<Annotation>);

/// An array or primitive class has no annotations.
pub(super) fn read<T: Default>(
    cx: &mut Scope<'_>,
    class: &Class,
    select: impl FnOnce(SalvagedAnnotations<'_>) -> T,
) -> Throws<T> {
    let Some(Definition { dex, def }) = class.definition() else { return Ok(T::default()) };
    cx.or_throw(dex.file.annotations(&def).map(|directory| select(directory.salvaged())))
}

impl Metadata {
    pub(super) fn of_class(cx: &mut Scope<'_>, class: &Class) -> Throws<Self> {
        read(cx, class, |directory| directory.of_class()).map(Self)
    }

    pub(super) fn of_field(cx: &mut Scope<'_>, field: &Field) -> Throws<Self> {
        read(cx, field.class(), |directory| directory.of_field(field.index)).map(Self)
    }

    pub(super) fn of_method(cx: &mut Scope<'_>, method: &Method) -> Throws<Self> {
        read(cx, method.class(), |directory| directory.of_method(method.index)).map(Self)
    }

    pub(super) fn find(&self, descriptor: &str) -> Option<&EncodedAnnotation> {
        self.0
            .iter()
            .map(|annotation| &annotation.value)
            .find(|annotation| annotation.descriptor == descriptor)
    }

    /// An annotation in `dalvik.annotation`.
    pub(super) fn system(&self, name: &str) -> Option<&EncodedAnnotation> {
        self.0.iter().map(|annotation| &annotation.value).find(|annotation| {
            let simple_name = annotation.descriptor.strip_prefix(b"Ldalvik/annotation/");
            simple_name.and_then(|rest| rest.strip_suffix(b";")) == Some(name.as_bytes())
        })
    }

    /// The value of such an annotation that has one element.
    pub(super) fn value(&self, name: &str) -> Option<&Value> {
        self.system(name)?.elements.first().map(|(_, value)| value)
    }

    /// The descriptors that such an annotation lists.
    pub(super) fn types(&self, name: &str) -> impl Iterator<Item = &[u8]> {
        items(self.value(name)).iter().filter_map(as_type)
    }

    pub(super) fn signature<'s>(&self, cx: &mut Scope<'s>) -> Throws<Option<Handle<'s>>> {
        self.system("Signature").map(|signature| joined(cx, signature)).transpose()
    }
}

/// A `Signature` annotation's text, which DEX keeps in pieces.
pub(super) fn joined<'s>(cx: &mut Scope<'s>, signature: &EncodedAnnotation) -> Throws<Handle<'s>> {
    let pieces: Vec<_> = items(signature.element("value")).iter().filter_map(as_string).collect();
    cx.new_string_from_mutf8(&pieces.concat())
}

pub(super) fn items(array: Option<&Value>) -> &[Value] {
    if let Some(Value::Array(items)) = array { items } else { &[] }
}

pub(super) fn as_string(value: &Value) -> Option<&[u8]> {
    if let Value::String(text) = value { Some(text) } else { None }
}

pub(super) fn as_type(value: &Value) -> Option<&[u8]> {
    if let Value::Type(descriptor) = value { Some(descriptor) } else { None }
}

pub(super) fn as_int(value: &Value) -> Option<i32> {
    if let &Value::Int(number) = value { Some(number) } else { None }
}

/// The class that a descriptor means in `user`, which no loader knows by name if it is hidden.
pub(super) fn load_type<'a>(cx: &mut Scope<'_>, user: &'a Class, descriptor: &[u8]) -> Throws<&'a Class> {
    if descriptor == user.descriptor() { Ok(user) } else { cx.load_class(user.loader(), descriptor) }
}

/// The classes with these descriptors, as `user` sees them.
pub(super) fn load_all<'c, 'a>(
    cx: &mut Scope<'_>,
    user: &'c Class,
    descriptors: impl Iterator<Item = &'a [u8]>,
) -> Throws<Vec<&'c Class>> {
    descriptors.map(|descriptor| load_type(cx, user, descriptor)).collect()
}
