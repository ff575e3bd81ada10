//! The ways by which reflection and `Unsafe` [expose](Scope::expose_field) a field.

use dalvik_core::{Class, Handle, Scope};
use dalvik_dex::AccessFlags;

use super::{callers, field_of};
use crate::glue::{native, natives};

#[native("jdk.internal.reflect.UnsafeFieldAccessorFactory")]
fn before_access(cx: &mut Scope<'_>, field: Handle<'_>, is_read_only: bool) {
    let field = field_of(cx, field);
    if !is_read_only || field.class().loader().is_boot() && !field.flags.contains(AccessFlags::PUBLIC) {
        cx.expose_field(field);
    }
}

/// The library itself writes a final by its offset only to fill in a new object, or with the compiler's knowledge.
#[native("jdk.internal.misc.Unsafe")]
fn offset_given(cx: &mut Scope<'_>, holder: &Class, offset: i64) {
    let is_for_program = callers(cx).nth(2).is_none_or(|caller| {
        !caller.class().loader().is_boot() || caller.class().descriptor() == b"Lsun/misc/Unsafe;"
    });
    if is_for_program {
        let there = holder.fields().iter().filter(|field| i64::from(field.offset) == offset);
        there.for_each(|field| cx.expose_field(field));
    }
}

natives![before_access, offset_given];
