//! Merges a patch, `X_`, into its target, `X`. `docs/internals/class-library.md` has the rules.

use dalvik_dex::AccessFlags;
use dalvik_dex::model::{Annotation, Class, Field, Text, Value};
use dalvik_dexer::{ClassFile, Method};

use crate::Result;

const DEFINE: &str = "Ldalvik/run/Define;";
const KEEP_INITIALIZER: &str = "Ldalvik/run/KeepInitializer;";
const ORIGINAL: &[u8] = b"original$";
const SIGNATURE: &str = "Ldalvik/annotation/Signature;";
const MEMBER_CLASSES: &str = "Ldalvik/annotation/MemberClasses;";

pub fn merge(target: &mut ClassFile, mut patch: ClassFile) -> Result<()> {
    if patch.class.annotations.iter().any(|annotation| annotation.value.descriptor == KEEP_INITIALIZER) {
        extend_initializer(target, &mut patch.methods)?;
    }
    add_interfaces(&mut target.class, &patch.class)?;
    add_member_classes(&mut target.class, &patch.class);
    // These come first, while the bodies that they name are still there.
    let (originals, methods): (Vec<_>, Vec<_>) =
        patch.methods.into_iter().partition(|method| method.declaration.name.starts_with(ORIGINAL));
    originals.into_iter().try_for_each(|original| keep_original(target, &original))?;
    methods.into_iter().try_for_each(|method| merge_method(target, method))?;
    patch.class.fields.into_iter().try_for_each(|field| merge_field(&mut target.class.fields, field))?;
    if target.nest_host.is_none() {
        target.nest_members.extend(patch.nest_members);
    }
    Ok(())
}

fn extend_initializer(target: &mut ClassFile, patch: &mut Vec<Method>) -> Result<()> {
    let is_initializer = |method: &mut Method| method.declaration.name == "<clinit>";
    let added = patch.extract_if(.., is_initializer).next().ok_or("the patch has no initializer")?;
    let kept = target.methods.iter_mut().find(|method| method.declaration.name == "<clinit>");
    kept.ok_or("it has no initializer")?.continue_with(added);
    Ok(())
}

fn add_interfaces(target: &mut Class, patch: &Class) -> Result<()> {
    for interface in &patch.interfaces {
        if *interface == target.descriptor || target.interfaces.contains(interface) {
            continue;
        }
        target.interfaces.push(interface.clone());
        let generic = match items(patch, SIGNATURE) {
            [Value::String(signature)] => with_arguments(signature, interface).to_vec(),
            _ => interface.to_vec(),
        };
        match items_mut(target, SIGNATURE) {
            // Reflection joins the pieces.
            Some(pieces) => pieces.push(Value::String(Text::from_mutf8(&generic))),
            None if generic == **interface => {}
            None => return Err(format!("{interface} has type arguments, but it has no signature").into()),
        }
    }
    Ok(())
}

/// A supertype as a class's signature spells it.
fn with_arguments<'a>(signature: &'a [u8], supertype: &'a [u8]) -> &'a [u8] {
    let mut depth = 0;
    let mut parts = signature.split_inclusive(|&byte| {
        depth += i32::from(byte == b'<') - i32::from(byte == b'>');
        depth == 0 && byte == b';'
    });
    let opening = [&supertype[..supertype.len() - 1], b"<"].concat();
    parts.find(|part| part.starts_with(&opening)).unwrap_or(supertype)
}

fn add_member_classes(target: &mut Class, patch: &Class) {
    match items_mut(target, MEMBER_CLASSES) {
        Some(members) => members.extend_from_slice(items(patch, MEMBER_CLASSES)),
        None => {
            let listed = patch.annotations.iter().find(|each| each.value.descriptor == MEMBER_CLASSES);
            target.annotations.extend(listed.cloned());
        }
    }
}

/// Of the array that one of the class's system annotations holds.
fn items<'a>(class: &'a Class, descriptor: &str) -> &'a [Value] {
    let found = class.annotations.iter().find(|annotation| annotation.value.descriptor == descriptor);
    match found.and_then(|annotation| annotation.value.element("value")) {
        Some(Value::Array(items)) => items,
        _ => &[],
    }
}

fn items_mut<'a>(class: &'a mut Class, descriptor: &str) -> Option<&'a mut Vec<Value>> {
    let found = class.annotations.iter_mut().find(|annotation| annotation.value.descriptor == descriptor)?;
    match &mut found.value.elements[..] {
        [(_, Value::Array(items))] => Some(items),
        _ => None,
    }
}

fn keep_original(target: &mut ClassFile, original: &Method) -> Result<()> {
    let (name, proto) = (&original.declaration.name, &original.declaration.proto);
    let replaced = Text::from_mutf8(&name[ORIGINAL.len()..]);
    let found = target.methods.iter().find(|method| method.is(&replaced, proto) && method.has_body());
    let mut copy = found.ok_or_else(|| format!("it has no method {replaced}{proto} with a body"))?.clone();
    check_static(name, copy.declaration.access, original.declaration.access)?;
    copy.make_private(name.clone());
    target.methods.push(copy);
    Ok(())
}

fn merge_method(target: &mut ClassFile, mut method: Method) -> Result<()> {
    let is_defined = take_marker(&mut method.declaration.annotations);
    let declaration = &method.declaration;
    let (name, proto) = (&declaration.name, &declaration.proto);
    if *name == "<init>" && !is_defined {
        return Ok(());
    }
    let goes_in = is_defined || method.has_body();
    match target.methods.iter_mut().find(|old| old.is(name, proto)) {
        Some(old) => {
            check_static(name, old.declaration.access, declaration.access)?;
            if goes_in {
                let added = std::mem::take(&mut method.declaration.annotations);
                method.declaration.annotations =
                    combined(std::mem::take(&mut old.declaration.annotations), added);
                *old = method;
            }
        }
        None if goes_in => target.methods.push(method),
        None => return Err(format!("it has no method {name}{proto}").into()),
    }
    Ok(())
}

fn merge_field(fields: &mut Vec<Field>, mut field: Field) -> Result<()> {
    let is_defined = take_marker(&mut field.annotations) || field.access.contains(AccessFlags::SYNTHETIC);
    if !field.access.is_static() {
        // It is public only so that javac lets other packages of the overlay use it. The VM trusts them anyway.
        field.access -= AccessFlags::PUBLIC;
    }
    match fields.iter_mut().find(|old| old.name == field.name && old.descriptor == field.descriptor) {
        Some(old) if is_defined => *old = field,
        Some(old) => check_static(&field.name, old.access, field.access)?,
        None if is_defined => fields.push(field),
        None => return Err(format!("it has no field {}:{}", field.name, field.descriptor).into()),
    }
    Ok(())
}

fn check_static(name: &Text, target: AccessFlags, patch: AccessFlags) -> Result<()> {
    if target.is_static() == patch.is_static() {
        Ok(())
    } else {
        Err(format!("{name} is static in only one of the two").into())
    }
}

/// Whether `@Define` was there.
fn take_marker(annotations: &mut Vec<Annotation>) -> bool {
    // The copy that keeps their order would still have it.
    annotations.retain(|annotation| annotation.value.as_written().is_none());
    annotations.extract_if(.., |annotation| annotation.value.descriptor == DEFINE).count() > 0
}

fn combined(mut kept: Vec<Annotation>, mut added: Vec<Annotation>) -> Vec<Annotation> {
    added.retain(|new| kept.iter().all(|old| old.value.descriptor != new.value.descriptor));
    kept.retain(|old| added.is_empty() || old.value.as_written().is_none());
    kept.extend(added);
    kept
}
