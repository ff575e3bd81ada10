//! The fields that `sun.misc.Unsafe` may reach in the sandbox: those that the program's classes declare.

use dalvik_abi::Storage;
use dalvik_core::{Class, Field, Scope, Throws};

use crate::glue::{native, natives};

/// The bits that `dalvik.run.OwnFields` has beside a primitive's size.
const BOOLEAN: u8 = 0x10;
const REFERENCE: u8 = 0x20;
const CONSTANT: u8 = 0x40;

fn own_fields(class: &Class, are_static: bool) -> impl Iterator<Item = &Field> {
    let holders = class.self_and_superclasses().take(if are_static { 1 } else { usize::MAX });
    let fields = holders.filter(|holder| !holder.loader().is_trusted()).flat_map(Class::fields);
    fields.filter(move |field| field.is_static() == are_static)
}

/// For each offset, what field starts there, or 0.
#[native("dalvik.run.OwnFields")]
fn kinds(class: &Class, are_static: bool) -> Vec<u8> {
    let end = own_fields(class, are_static).map(|field| field.offset + 1).max();
    let mut kinds = vec![0; end.unwrap_or(0) as usize];
    for field in own_fields(class, are_static) {
        let kind = match field.storage {
            Storage::Reference => REFERENCE,
            Storage::Boolean => BOOLEAN | 1,
            other => other.size() as u8,
        };
        kinds[field.offset as usize] = kind | if field.constancy().is_trusted() { CONSTANT } else { 0 };
    }
    kinds
}

#[native("dalvik.run.OwnFields")]
fn type_at<'s>(cx: &mut Scope<'s>, class: &'s Class, is_static: bool, offset: i32) -> Throws<&'s Class> {
    let field = own_fields(class, is_static).find(|field| field.offset == offset as u32);
    let field = field.expect("the library asks only where it was told of a field");
    let dex = field.class().definition().expect("only classes from a file declare fields").dex;
    let id = cx.or_throw(dex.file.field_id(field.index))?;
    cx.resolve_type(dex, id.field_type)
}

natives![kinds, type_at];
