//! `java.lang.Class`: names and the hierarchy. Members and annotations are in `reflect`.

use dalvik_abi::Primitive;
use dalvik_core::{Class, Handle, Loader, Scope, Throws};
use dalvik_dex::descriptor;
use dalvik_known::{self as known, Known};

use crate::glue::{native, natives};

#[native("java.lang.Class")]
fn for_name0<'s>(
    cx: &mut Scope<'s>,
    name: Handle<'s>,
    initialize: bool,
    loader: Option<Handle<'s>>,
    _caller: Option<Handle<'s>>,
) -> Throws<&'s Class> {
    let loader = cx.loader_of(loader)?;
    let found = load_by_name(cx, loader, name);
    if !matches!(found, Ok(Some(_))) {
        crate::android::note_class(cx, name);
    }
    let Some(class) = found? else {
        return Err(cx.throw_new(Known::ClassNotFoundException, cx.string_to_rust(name)));
    };
    if initialize {
        cx.initialize(class)?;
    }
    Ok(class)
}

/// The class that `loader` has for a name as `Class.getName` spells it.
pub(crate) fn load_by_name<'a>(
    cx: &mut Scope<'_>,
    loader: &'a Loader,
    name: Handle<'_>,
) -> Throws<Option<&'a Class>> {
    descriptor_for_name(cx, name).map_or(Ok(None), |descriptor| cx.try_load_class(loader, &descriptor))
}

/// `None` if no class could have that name.
pub(crate) fn descriptor_for_name(cx: &Scope<'_>, name: Handle<'_>) -> Option<Vec<u8>> {
    let name = cx.string_to_mutf8(name);
    let is_valid =
        !name.contains(&b'/') && (name.starts_with(b"[") || !name.iter().any(|byte| b";[".contains(byte)));
    is_valid.then(|| descriptor::of_name(&name))
}

#[native("java.lang.Class")]
fn get_primitive_class<'s>(cx: &mut Scope<'s>, name: String) -> Throws<&'s Class> {
    match Primitive::named(&name).map(|primitive| primitive.descriptor).or((name == "void").then_some("V")) {
        Some(descriptor) => cx.primitive_class(descriptor.as_bytes()[0]),
        None => Err(cx.throw_new(Known::ClassNotFoundException, name)),
    }
}

#[native("java.lang.Class", name = "initClassName")]
pub(super) fn name_of<'s>(cx: &mut Scope<'s>, this: &Class) -> Throws<Handle<'s>> {
    let mirror = cx.mirror(this)?;
    if let Some(name) = cx.object_field(mirror, known::class::NAME) {
        return Ok(name);
    }
    let name = cx.interned_string(&this.name())?;
    cx.get(mirror).set(known::class::NAME, Some(cx.get(name)));
    Ok(name)
}

#[native("java.lang.Class")]
fn is_instance(cx: &mut Scope<'_>, this: &Class, object: Option<Handle<'_>>) -> bool {
    object.is_some_and(|object| cx.class_of(object).is_subtype_of(this))
}

#[native("java.lang.Class")]
fn is_assignable_from(this: &Class, other: &Class) -> bool {
    other.is_subtype_of(this)
}

#[native("java.lang.Class")]
fn is_primitive(this: &Class) -> bool {
    this.is_primitive()
}

#[native("java.lang.Class")]
fn read_is_hidden(this: &Class) -> bool {
    this.is_hidden
}

#[native("java.lang.Class")]
fn read_superclass(this: &Class) -> Option<&Class> {
    this.superclass().filter(|_| !this.is_interface())
}

#[native("java.lang.Class")]
fn get_interfaces0(this: &Class) -> Vec<&Class> {
    this.interfaces().collect()
}

natives![
    for_name0,
    get_primitive_class,
    name_of,
    is_instance,
    is_assignable_from,
    is_primitive,
    read_is_hidden,
    read_superclass,
    get_interfaces0,
];
