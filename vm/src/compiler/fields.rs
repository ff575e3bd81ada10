//! Which final fields the compiler may treat as never changing.

use dalvik_core::{Class, Field, Method};
use dalvik_dex::AccessFlags;

/// Whether a store by `method`, or with `None` by the host, in the static `field` is one that Java source could not make.
pub(super) fn rewrites_final(method: Option<&Method>, field: &Field) -> bool {
    field.flags.contains(AccessFlags::FINAL)
        && !method.is_some_and(|method| method.class == field.class && method.name == b"<clinit>")
}

/// Natives set the standard streams, final though they are.
pub(super) fn is_standard_stream(field: &Field) -> bool {
    field.class.loader.is_boot()
        && field.class.descriptor == b"Ljava/lang/System;"
        && matches!(field.name, b"in" | b"out" | b"err")
}

/// Reflection and deserialization can set the final fields of most objects, but not of these.
pub(super) fn has_trusted_finals(class: &Class) -> bool {
    let is_record = class.superclass.is_some_and(|superclass| superclass.descriptor == b"Ljava/lang/Record;");
    // Both our translator and D8 make a lambda a final, synthetic class.
    let is_lambda = class.flags.contains(AccessFlags::SYNTHETIC | AccessFlags::FINAL);
    class.is_hidden || is_record || is_lambda || class.loader.is_boot() && is_trusted_in_library(class)
}

fn is_trusted_in_library(class: &Class) -> bool {
    match class.package() {
        // A native sets the target of a mutable call site, final though it is.
        b"java/lang/invoke" | b"sun/invoke" => class.descriptor != b"Ljava/lang/invoke/CallSite;",
        b"java/util/concurrent/atomic" => {
            class.descriptor.ends_with(b"FieldUpdaterImpl;") || class.descriptor.ends_with(b"$CASUpdater;")
        }
        b"java/lang" => {
            let name = &class.descriptor[b"Ljava/lang/".len()..];
            matches!(
                name,
                b"String;"
                    | b"Enum;"
                    | b"Boolean;"
                    | b"Byte;"
                    | b"Character;"
                    | b"Short;"
                    | b"Integer;"
                    | b"Long;"
                    | b"Float;"
                    | b"Double;"
            )
        }
        _ => false,
    }
}

pub(super) fn is_stable(field: &Field) -> bool {
    let is_the_mark = |annotation: &dalvik_dex::model::Annotation| {
        annotation.value.descriptor == "Ljdk/internal/vm/annotation/Stable;"
    };
    field.class.loader.is_boot() && field.annotations().iter().any(is_the_mark)
}

/// Whether the host may store in `field`.
pub(crate) fn may_be_rewritten(field: &Field) -> bool {
    let is_trusted = field.class.loader.is_boot() || !field.is_static() && has_trusted_finals(field.class);
    !(field.flags.contains(AccessFlags::FINAL) && is_trusted)
}
