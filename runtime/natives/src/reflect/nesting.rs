//! How classes lie in one another: inner and enclosing classes, nests and sealed hierarchies.

use dalvik_core::{Class, Handle, Scope, Throws};
use dalvik_dex::AccessFlags;
use dalvik_dex::model::Value;
use dalvik_known::Known;

use super::metadata::{Metadata, as_int, as_string, as_type, load_all, load_type};
use crate::glue::{native, natives, object_array};

/// The flags that `Class.getModifiers` may report.
const CLASS_MODIFIERS: u32 = 0x761f;

/// A nested class has the modifiers of its declaration, which may be more than a class can have.
#[native("java.lang.Class")]
fn read_modifiers(cx: &mut Scope<'_>, this: &Class) -> Throws<i32> {
    let sealed_off = (AccessFlags::ABSTRACT | AccessFlags::FINAL).bits().cast_signed();
    let visibility =
        (AccessFlags::PUBLIC | AccessFlags::PROTECTED | AccessFlags::PRIVATE).bits().cast_signed();
    if let Some(component) = this.component() {
        return Ok(read_modifiers(cx, component)? & visibility | sealed_off);
    }
    let metadata = Metadata::of_class(cx, this)?;
    let declared = metadata.system("InnerClass").and_then(|inner| as_int(inner.element("accessFlags")?));
    Ok(declared.map_or_else(|| get_class_access_flags(this), |flags| flags & CLASS_MODIFIERS.cast_signed()))
}

#[native("jdk.internal.reflect.Reflection")]
fn get_class_access_flags(class: &Class) -> i32 {
    (class.flags.bits() & CLASS_MODIFIERS).cast_signed()
}

/// `None` for a top-level or anonymous class.
fn simple_name(metadata: &Metadata) -> Option<&[u8]> {
    as_string(metadata.system("InnerClass")?.element("name")?)
}

/// The class around one that is in no method, and whether this is a member of it.
///
/// DEX does not tell a member from a local class of an initializer, but the compiler numbers the latter.
fn enclosing_class<'a>(class: &Class, metadata: &'a Metadata) -> Option<(&'a [u8], bool)> {
    let outer = as_type(metadata.value("EnclosingClass")?)?;
    let is_numbered = |name: &[u8]| {
        let number = class.descriptor().strip_prefix(outer.strip_suffix(b";")?)?.strip_prefix(b"$")?;
        let number = number.strip_suffix(b";")?.strip_suffix(name)?;
        Some(!number.is_empty() && number.iter().all(u8::is_ascii_digit))
    };
    Some((outer, simple_name(metadata).is_some_and(|name| is_numbered(name) != Some(true))))
}

#[native("java.lang.Class")]
fn read_simple_binary_name<'s>(cx: &mut Scope<'s>, this: &Class) -> Throws<Option<Handle<'s>>> {
    simple_name(&Metadata::of_class(cx, this)?).map(|name| cx.interned_string(name)).transpose()
}

#[native("java.lang.Class")]
fn read_declaring_class<'s>(cx: &mut Scope<'s>, this: &'s Class) -> Throws<Option<&'s Class>> {
    match enclosing_class(this, &Metadata::of_class(cx, this)?) {
        Some((outer, true)) => load_type(cx, this, outer).map(Some),
        _ => Ok(None),
    }
}

/// For a local or anonymous class: the class around it, and the name and descriptor of the method, if any.
#[native("java.lang.Class")]
fn read_enclosing_method<'s>(cx: &mut Scope<'s>, this: &Class) -> Throws<Option<Handle<'s>>> {
    let metadata = Metadata::of_class(cx, this)?;
    let (outer, method) = match (metadata.value("EnclosingMethod"), enclosing_class(this, &metadata)) {
        (Some(Value::Method(method)), _) => (&*method.class, Some(method)),
        (_, Some((outer, false))) => (outer, None),
        _ => return Ok(None),
    };
    let outer = load_type(cx, this, outer)?;
    let parts = [
        Some(cx.mirror(outer)?),
        method.map(|method| cx.interned_string(&method.name)).transpose()?,
        method.map(|method| cx.new_string_from_mutf8(&method.proto.0)).transpose()?,
    ];
    object_array(cx, Known::Object, parts, |_, part| Ok(part)).map(Some)
}

#[native("java.lang.Class")]
fn read_declared_classes<'s>(cx: &mut Scope<'s>, this: &'s Class) -> Throws<Vec<&'s Class>> {
    let metadata = Metadata::of_class(cx, this)?;
    load_all(cx, this, metadata.types("MemberClasses"))
}

/// A class whose host cannot be loaded, or is in another package, is its own.
#[native("java.lang.Class", name = "readNestHost")]
fn nest_host<'s>(cx: &mut Scope<'s>, this: &'s Class) -> Throws<&'s Class> {
    let host = try_load(cx, this, this.nest_host_descriptor())?;
    Ok(host.filter(|host| host.is_in_package_of(this)).unwrap_or(this))
}

#[native("java.lang.Class")]
fn get_nest_members0<'s>(cx: &mut Scope<'s>, this: &'s Class) -> Throws<Vec<&'s Class>> {
    let host = nest_host(cx, this)?;
    Ok([vec![host], loadable(cx, host, "NestMembers")?.unwrap_or_default()].concat())
}

#[native("jdk.internal.reflect.Reflection")]
fn are_nest_mates(first: &Class, second: &Class) -> bool {
    first.is_nestmate_of(second)
}

#[native("java.lang.Class")]
fn read_permitted_subclasses<'s>(cx: &mut Scope<'s>, this: &'s Class) -> Throws<Option<Vec<&'s Class>>> {
    loadable(cx, this, "PermittedSubclasses")
}

/// The classes that an annotation lists, less those that cannot be loaded.
fn loadable<'a>(cx: &mut Scope<'_>, class: &'a Class, annotation: &str) -> Throws<Option<Vec<&'a Class>>> {
    let metadata = Metadata::of_class(cx, class)?;
    let mut loaded = Vec::new();
    for descriptor in metadata.types(annotation) {
        loaded.extend(try_load(cx, class, descriptor)?);
    }
    Ok(metadata.system(annotation).map(|_| loaded))
}

fn try_load<'a>(cx: &mut Scope<'_>, user: &'a Class, descriptor: &[u8]) -> Throws<Option<&'a Class>> {
    load_type(cx, user, descriptor)
        .map(Some)
        .or_else(|thrown| cx.catch_only(thrown, Known::LinkageError).map(|_| None))
}

natives![
    read_modifiers,
    get_class_access_flags,
    read_simple_binary_name,
    read_declaring_class,
    read_enclosing_method,
    read_declared_classes,
    nest_host,
    get_nest_members0,
    are_nest_mates,
    read_permitted_subclasses,
];
