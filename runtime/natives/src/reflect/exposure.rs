//! The ways by which reflection and `Unsafe` [expose](Scope::expose_field) a field.

use dalvik_core::class::Constancy;
use dalvik_core::{Class, Field, Handle, Scope};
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

/// The library itself writes a final by its offset only with the compiler's knowledge, or to deserialize. That
/// takes constructors for records, but may show a program its other objects before their fields are set.
#[native("jdk.internal.misc.Unsafe")]
fn offset_given(cx: &mut Scope<'_>, holder: &Class, offset: i64) {
    let is_for_program = callers(cx).nth(2).is_none_or(|caller| {
        !caller.class().loader().is_boot() || caller.class().descriptor() == b"Lsun/misc/Unsafe;"
    });
    let is_deserialized =
        |field: &Field| !holder.loader().is_boot() && field.constancy() == Constancy::Presumed;
    for field in holder.fields().iter().filter(|field| i64::from(field.offset) == offset) {
        if is_for_program || is_deserialized(field) {
            cx.expose_field(field);
        }
    }
}

natives![before_access, offset_given];
