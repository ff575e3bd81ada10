//! Merges a patch, `X_`, into its target, `X`. `docs/internals/class-library.md` has the rules.

use dalvik_dex::AccessFlags;
use dalvik_dex::model::{Annotation, Field, Text};
use dalvik_dexer::{ClassFile, Method};

use crate::Result;

const DEFINE: &str = "Ldalvik/run/Define;";
const ORIGINAL: &[u8] = b"original$";

pub fn merge(target: &mut ClassFile, patch: ClassFile) -> Result<()> {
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
    annotations.extract_if(.., |annotation| annotation.value.descriptor == DEFINE).count() > 0
}

fn combined(mut kept: Vec<Annotation>, mut added: Vec<Annotation>) -> Vec<Annotation> {
    added.retain(|new| kept.iter().all(|old| old.value.descriptor != new.value.descriptor));
    kept.extend(added);
    kept
}
