//! Makes `Field`, `Method`, `Constructor`, `Parameter` and `RecordComponent` objects.
//!
//! The `slot` of a method or constructor is its method word, and that of a field is its index in its DEX file.

use dalvik_core::{Class, Field, Handle, Method, Scope, Throws};
use dalvik_dex::model::{Annotation, Value, Visibility};
use dalvik_dex::{AccessFlags, descriptor};
use dalvik_known::{self as known, Known, KnownField};

use super::annotations;
use super::metadata::{self, Metadata, as_int, as_string, as_type, items, load_all, load_type};
use crate::glue::{native, natives, object_array};

/// The flags that `getModifiers` may report.
const FIELD_MODIFIERS: u32 = 0x50df;
const METHOD_MODIFIERS: u32 = 0x1dff;

const DECLARED_ORDER: &str = "Ldalvik/run/annotation/DeclaredOrder;";

const NOT_MADE: &str = "this member was not made by reflection";

pub fn method_of<'s>(cx: &Scope<'s>, executable: Handle<'s>) -> &'s Method {
    cx.method_with_word(cx.get(executable).get(known::executable::SLOT)).expect(NOT_MADE)
}

pub fn field_of<'s>(cx: &Scope<'s>, field: Handle<'s>) -> &'s Field {
    let class = cx.object_field(field, known::field::CLAZZ).and_then(|mirror| cx.mirrored_class(mirror));
    let index: u32 = cx.get(field).get(known::field::SLOT);
    class.and_then(|class| class.fields().iter().find(|field| field.index == index)).expect(NOT_MADE)
}

pub(crate) fn field_modifiers(field: &Field) -> i32 {
    (field.flags.bits() & FIELD_MODIFIERS).cast_signed()
}

pub(crate) fn method_modifiers(method: &Method) -> i32 {
    let mut access = method.flags;
    if access.contains(AccessFlags::DECLARED_SYNCHRONIZED) {
        access |= AccessFlags::SYNCHRONIZED;
    }
    (access.bits() & METHOD_MODIFIERS).cast_signed()
}

/// Members in the order of their class file, if the translator recorded that it is not that of DEX.
fn in_declared_order<'a, T>(metadata: &Metadata, kind: &str, members: &'a [T]) -> Vec<&'a T> {
    match metadata.find(DECLARED_ORDER).and_then(|order| order.element(kind)) {
        None => members.iter().collect(),
        order => items(order).iter().filter_map(|position| members.get(as_int(position)? as usize)).collect(),
    }
}

/// An object with no constructor run and these fields set.
fn assemble<'s>(
    cx: &mut Scope<'s>,
    class: Known,
    fields: &[(KnownField, Option<Handle<'s>>)],
) -> Throws<Handle<'s>> {
    let class = cx.known(class)?;
    let object = cx.new_object(class)?;
    fields.iter().for_each(|&(name, value)| cx.get(object).set(name, cx.get_nullable(value)));
    Ok(object)
}

fn mirror_of_type<'s>(cx: &mut Scope<'s>, user: &Class, descriptor: &[u8]) -> Throws<Option<Handle<'s>>> {
    let class = load_type(cx, user, descriptor)?;
    cx.mirror(class).map(Some)
}

fn mirrors_of_types<'s, 'a>(
    cx: &mut Scope<'s>,
    user: &Class,
    descriptors: impl Iterator<Item = &'a [u8]>,
) -> Throws<Option<Handle<'s>>> {
    let classes = load_all(cx, user, descriptors)?;
    object_array(cx, Known::Class, classes, Scope::mirror).map(Some)
}

#[native("java.lang.Class")]
fn get_declared_fields0<'s>(cx: &mut Scope<'s>, this: &Class, only_public: bool) -> Throws<Handle<'s>> {
    let metadata = Metadata::of_class(cx, this)?;
    let mut fields = in_declared_order(&metadata, "fields", this.fields());
    let is_translated =
        this.loader().is_boot() || this.definition().is_some_and(|definition| definition.dex.is_translation);
    if cx.is_android() || !is_translated && metadata.find(DECLARED_ORDER).is_none() {
        // ART's order.
        fields.sort_by_key(|field| (field.is_static(), field.index));
    }
    fields.retain(|field| !only_public || field.flags.contains(AccessFlags::PUBLIC));
    object_array(cx, Known::Field, fields, new_field)
}

pub fn new_field<'s>(cx: &mut Scope<'s>, field: &Field) -> Throws<Handle<'s>> {
    let metadata = Metadata::of_field(cx, field)?;
    let parts = [
        (known::field::CLAZZ, Some(cx.mirror(field.class())?)),
        (known::field::NAME, Some(cx.interned_string(field.name())?)),
        (known::field::TYPE, mirror_of_type(cx, field.class(), field.descriptor())?),
        (known::field::SIGNATURE, metadata.signature(cx)?),
        (known::field::ANNOTATIONS, annotations::of_element(cx, field.class(), &metadata.0)?),
    ];
    let object = assemble(cx, Known::Field, &parts)?;
    cx.get(object).set(known::field::MODIFIERS, field_modifiers(field));
    cx.get(object).set(known::field::TRUSTED_FINAL, field.constancy().is_read_only());
    cx.get(object).set(known::field::SLOT, field.index);
    Ok(object)
}

fn declared_methods<'a>(
    cx: &Scope<'_>,
    metadata: &Metadata,
    class: &'a Class,
    only_public: bool,
) -> impl Iterator<Item = &'a Method> + use<'a> {
    let methods = if cx.is_android() {
        class.methods().iter().collect()
    } else {
        in_declared_order(metadata, "methods", class.methods())
    };
    methods.into_iter().filter(move |method| !only_public || method.flags.contains(AccessFlags::PUBLIC))
}

#[native("java.lang.Class")]
fn get_declared_methods0<'s>(cx: &mut Scope<'s>, this: &Class, only_public: bool) -> Throws<Handle<'s>> {
    let metadata = Metadata::of_class(cx, this)?;
    let methods =
        declared_methods(cx, &metadata, this, only_public).filter(|method| !method.name().starts_with(b"<"));
    object_array(cx, Known::Method, methods, |cx, method| new_method(cx, method, &metadata))
}

#[native("java.lang.Class")]
fn get_declared_constructors0<'s>(cx: &mut Scope<'s>, this: &Class, only_public: bool) -> Throws<Handle<'s>> {
    let class = Known::Constructor;
    let metadata = Metadata::of_class(cx, this)?;
    let methods = declared_methods(cx, &metadata, this, only_public);
    object_array(cx, class, methods.filter(|method| method.name() == b"<init>"), |cx, method| {
        new_executable(cx, class, method)
    })
}

/// A `Method` or a `Constructor`.
pub fn reflect_method<'s>(cx: &mut Scope<'s>, method: &Method) -> Throws<Handle<'s>> {
    if method.name() == b"<init>" {
        return new_executable(cx, Known::Constructor, method);
    }
    let metadata = Metadata::of_class(cx, method.class())?;
    new_method(cx, method, &metadata)
}

fn new_method<'s>(cx: &mut Scope<'s>, method: &Method, of_class: &Metadata) -> Throws<Handle<'s>> {
    let default = match of_class.value("AnnotationDefault") {
        Some(Value::Annotation(defaults)) => {
            defaults.elements.iter().find(|(name, _)| **name == *method.name())
        }
        _ => None,
    };
    let object = new_executable(cx, Known::Method, method)?;
    let parts = [
        (known::method::NAME, Some(cx.interned_string(method.name())?)),
        (
            known::method::RETURN_TYPE,
            mirror_of_type(cx, method.class(), descriptor::return_type(method.descriptor()))?,
        ),
        (
            known::method::ANNOTATION_DEFAULT,
            annotations::of_default(cx, method.class(), default.map(|(_, value)| value))?,
        ),
    ];
    parts.iter().for_each(|&(name, value)| cx.get(object).set(name, cx.get_nullable(value)));
    Ok(object)
}

/// With the fields that methods and constructors have in common.
fn new_executable<'s>(cx: &mut Scope<'s>, class: Known, method: &Method) -> Throws<Handle<'s>> {
    let owner = method.class();
    let metadata = Metadata::of_method(cx, method)?;
    let of_parameters = metadata::read(cx, owner, |directory| directory.of_parameters(method.index))?;
    let parts = [
        (known::executable::CLAZZ, Some(cx.mirror(owner)?)),
        (
            known::executable::PARAMETER_TYPES,
            mirrors_of_types(cx, owner, descriptor::parameters(method.descriptor()))?,
        ),
        (known::executable::EXCEPTION_TYPES, mirrors_of_types(cx, owner, metadata.types("Throws"))?),
        (known::executable::SIGNATURE, metadata.signature(cx)?),
        (known::executable::ANNOTATIONS, annotations::of_element(cx, owner, &metadata.0)?),
        (known::executable::PARAMETER_ANNOTATIONS, annotations::of_parameters(cx, owner, &of_parameters)?),
    ];
    let object = assemble(cx, class, &parts)?;
    cx.get(object).set(known::executable::MODIFIERS, method_modifiers(method));
    cx.get(object).set(known::executable::SLOT, method.word.0);
    Ok(object)
}

/// Null if the names were not kept.
#[native("java.lang.reflect.Executable")]
fn get_parameters0<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Throws<Option<Handle<'s>>> {
    let metadata = Metadata::of_method(cx, method_of(cx, this))?;
    let Some(parameters) = metadata.system("MethodParameters") else { return Ok(None) };
    let (names, flags) = (items(parameters.element("names")), items(parameters.element("accessFlags")));
    let class = Known::Parameter;
    let make = |cx: &mut Scope<'s>, (index, (name, flags))| {
        let name = as_string(name).map(|name| cx.interned_string(name)).transpose()?;
        let parameter = assemble(
            cx,
            class,
            &[(known::parameter::NAME, name), (known::parameter::EXECUTABLE, Some(this))],
        )?;
        cx.get(parameter).set(known::parameter::MODIFIERS, as_int(flags).unwrap_or_default());
        cx.get(parameter).set(known::parameter::INDEX, index as i32);
        Ok(parameter)
    };
    object_array(cx, class, names.iter().zip(flags).enumerate(), make).map(Some)
}

#[native("java.lang.Class")]
fn read_is_record(cx: &mut Scope<'_>, this: &Class) -> Throws<bool> {
    Ok(Metadata::of_class(cx, this)?.system("Record").is_some())
}

#[native("java.lang.Class")]
fn get_record_components0<'s>(cx: &mut Scope<'s>, this: &Class) -> Throws<Option<Handle<'s>>> {
    let metadata = Metadata::of_class(cx, this)?;
    let Some(record) = metadata.system("Record") else { return Ok(None) };
    let column = |name| items(record.element(name));
    let names = column("componentNames").iter().filter_map(as_string);
    let types = column("componentTypes").iter().filter_map(as_type);
    let class = Known::RecordComponent;
    let make = |cx: &mut Scope<'s>, (index, (name, descriptor)): (usize, (&[u8], &[u8]))| {
        let accessor = this.find_method(name, &[b"()", descriptor].concat());
        let signature = match column("componentSignatures").get(index) {
            Some(Value::Annotation(signature)) => Some(metadata::joined(cx, signature)?),
            _ => None,
        };
        let shown = of_component(
            column("componentAnnotationVisibilities").get(index),
            column("componentAnnotations").get(index),
        );
        let parts = [
            (known::record_component::CLAZZ, Some(cx.mirror(this)?)),
            (known::record_component::NAME, Some(cx.interned_string(name)?)),
            (known::record_component::TYPE, mirror_of_type(cx, this, descriptor)?),
            (
                known::record_component::ACCESSOR,
                accessor.map(|method| new_method(cx, method, &metadata)).transpose()?,
            ),
            (known::record_component::SIGNATURE, signature),
            (known::record_component::ANNOTATIONS, annotations::of_element(cx, this, &shown)?),
            (known::record_component::TYPE_ANNOTATIONS, annotations::of_types(cx, this, &shown)?),
        ];
        assemble(cx, class, &parts)
    };
    object_array(cx, class, names.zip(types).enumerate(), make).map(Some)
}

/// The annotations of a record's component that are kept for run time.
fn of_component(visibilities: Option<&Value>, annotations: Option<&Value>) -> Vec<Annotation> {
    let mut kept = Vec::new();
    for (visibility, annotation) in items(visibilities).iter().zip(items(annotations)) {
        if let (&Value::Byte(code), Value::Annotation(value)) = (visibility, annotation)
            && let Some(visibility) =
                [Visibility::Runtime, Visibility::System].into_iter().find(|&each| each as i8 == code)
        {
            kept.push(Annotation { visibility, value: value.clone() });
        }
    }
    kept
}

#[native("java.lang.Class")]
fn get_generic_signature0<'s>(cx: &mut Scope<'s>, this: &Class) -> Throws<Option<Handle<'s>>> {
    Metadata::of_class(cx, this)?.signature(cx)
}

#[native("java.lang.Class")]
fn get_raw_annotations<'s>(cx: &mut Scope<'s>, this: &Class) -> Throws<Option<Handle<'s>>> {
    let metadata = Metadata::of_class(cx, this)?;
    annotations::of_element(cx, this, &metadata.0)
}

#[native("java.lang.Class")]
fn get_raw_type_annotations<'s>(cx: &mut Scope<'s>, this: &Class) -> Throws<Option<Handle<'s>>> {
    let metadata = Metadata::of_class(cx, this)?;
    annotations::of_types(cx, this, &metadata.0)
}

#[native("java.lang.reflect.Executable")]
fn get_type_annotation_bytes0<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Throws<Option<Handle<'s>>> {
    let method = method_of(cx, this);
    let metadata = Metadata::of_method(cx, method)?;
    annotations::of_types(cx, method.class(), &metadata.0)
}

#[native("java.lang.reflect.Field", name = "getTypeAnnotationBytes0")]
fn field_type_annotations<'s>(cx: &mut Scope<'s>, this: Handle<'s>) -> Throws<Option<Handle<'s>>> {
    let field = field_of(cx, this);
    let metadata = Metadata::of_field(cx, field)?;
    annotations::of_types(cx, field.class(), &metadata.0)
}

#[native("java.io.ObjectStreamClass")]
fn has_static_initializer(cx: &mut Scope<'_>, class: &Class) -> Throws<bool> {
    // As in HotSpot, so that a class that cannot be initialized has no serial form either.
    cx.initialize(class)?;
    Ok(class.methods().iter().any(|method| method.name() == b"<clinit>"))
}

natives![
    get_declared_fields0,
    get_declared_methods0,
    get_declared_constructors0,
    get_parameters0,
    read_is_record,
    get_record_components0,
    get_generic_signature0,
    get_raw_annotations,
    get_raw_type_annotations,
    get_type_annotation_bytes0,
    field_type_annotations,
    has_static_initializer,
];
