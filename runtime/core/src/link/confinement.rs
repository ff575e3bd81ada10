//! What Android lets a program define and link, but the sandbox cannot, since it would forge references or reach raw
//! memory.

use std::fmt::Display;

use dalvik_dex::read::Table;
use dalvik_dex::{DexError, DexFile, descriptor};

use super::{DENIAL, LinkError, Loader, Privilege};
use crate::{Class, Runtime, Scope, Thrown};

#[derive(Default)]
struct DenialAdvice(&'static str);

fn denial(descriptor: &[u8], reason: &str) -> LinkError {
    LinkError::denial(format_args!("defining {}: {reason}", descriptor::java_name(descriptor)))
}

impl LinkError {
    pub(super) fn denial(what: impl Display) -> Self {
        Self::new(DENIAL, format_args!("the sandbox denies {what}"))
    }

    pub fn guarded(class: &Class) -> Self {
        Self::denial(format_args!("access to {class}"))
    }
}

impl Scope<'_> {
    /// Throws the `SecurityException` that says "the sandbox denies" `what`.
    pub fn throw_denial(&mut self, what: impl Display) -> Thrown {
        self.throw_link_error(LinkError::denial(what))
    }
}

impl Runtime {
    /// Lets the host name its ways out. Only a call before the first denial counts.
    pub fn end_denials_with(&self, advice: &'static str) {
        self.extension_or(|| DenialAdvice(advice));
    }

    pub fn denial_advice(&self) -> &'static str {
        self.extension::<DenialAdvice>().0
    }

    /// Keeps each name of the library, but those that it yields, to one class in the whole VM.
    pub(super) fn check_package(&self, loader: &Loader, descriptor: &[u8]) -> Result<(), LinkError> {
        if !loader.is_confined() || self.policy.yields(descriptor) {
            return Ok(());
        }
        let is_reserved = if self.policy.is_of_framework(descriptor) {
            // The library has only a few classes of each of these packages, and apps bring others.
            self.library.find_class(descriptor).is_some()
        } else {
            descriptor.starts_with(b"Ljava/")
                || !self.policy.hides(descriptor) && self.library.has_package_of(descriptor)
        };
        if is_reserved { Err(denial(descriptor, "its package is the class library's")) } else { Ok(()) }
    }
}

/// The classes of a class file's lambdas are known only to its translation. If the class file itself named
/// one, other files would take that name for another class.
pub(super) fn check_lambda_names(
    file: &DexFile,
    descriptor: &[u8],
    class_file: &[u8],
) -> Result<(), LinkError> {
    let prefix = [descriptor::internal_name(descriptor), b"$$Lambda$"].concat();
    if file.count(Table::Classes) > 1 && memchr::memmem::find(class_file, &prefix).is_some() {
        return Err(denial(descriptor, "it uses a name that is kept for its lambdas"));
    }
    Ok(())
}

/// The same for a hidden class, whose name another class may have too.
pub(super) fn check_hidden_name(file: &DexFile, own: u32) -> Result<(), LinkError> {
    let mut declared = Vec::new();
    for index in 0..file.count(Table::Protos) {
        let proto = file.proto_id(index)?;
        declared.extend(proto.parameters.iter().chain([proto.return_type]));
    }
    for index in 0..file.count(Table::Fields) {
        declared.push(file.field_id(index)?.field_type);
    }
    let descriptor = file.type_descriptor(own)?;
    let array_of_own = |index| -> Result<_, DexError> {
        let name = file.type_descriptor(index)?;
        Ok(name.strip_suffix(descriptor).is_some_and(|start| start.ends_with(b"[")))
    };
    if declared.contains(&own) || (0..file.count(Table::Types)).any(|index| array_of_own(index) != Ok(false))
    {
        return Err(denial(descriptor, "a hidden class cannot be named in a descriptor"));
    }
    Ok(())
}

impl Class {
    /// Whether it is one of the library's internals, and the sandbox keeps programs from those.
    pub fn is_guarded(&self) -> bool {
        const INTERNAL: [&[u8]; 8] = [
            b"Ljdk/internal/",
            b"Lsun/",
            b"Lcom/sun/",
            b"Lorg/jcp/",
            b"Ldalvik/run/",
            // The overlay makes these public for its own use.
            b"Ljava/lang/LibraryPackages;",
            b"Ljava/lang/ref/ReferenceAccess;",
            b"Ljava/lang/reflect/ReflectAccess;",
        ];
        /// The packages among those that the JDK's modules export.
        const EXPORTED: &[&[u8]] = &[
            b"com/sun/jarsigner",
            b"com/sun/management",
            b"com/sun/net/httpserver",
            b"com/sun/net/httpserver/spi",
            b"com/sun/security/auth",
            b"com/sun/security/auth/callback",
            b"com/sun/security/auth/login",
            b"com/sun/security/auth/module",
            b"com/sun/security/jgss",
            b"com/sun/source/doctree",
            b"com/sun/source/tree",
            b"com/sun/source/util",
            b"com/sun/tools/javac",
        ];
        self.loader().has(Privilege::Guarded)
            && self.loader().is_in_sandbox()
            && INTERNAL.iter().any(|prefix| self.descriptor().starts_with(prefix))
            && !EXPORTED.contains(&descriptor::package(self.descriptor()))
            // The overlay checks what each of its methods is given.
            && self.descriptor() != b"Lsun/misc/Unsafe;"
    }

    /// Whether a constructor of `ancestor` runs one of the nearest class of the library above this class.
    /// Natives rely on what those set up.
    pub(super) fn is_constructed_by(&self, ancestor: &Class) -> bool {
        let nearest = self.self_and_superclasses().find(|class| class.loader().is_boot());
        nearest.is_none_or(|nearest| ancestor.is_subtype_of(nearest))
    }

    /// Whether a descriptor may stand for it. That of a hidden class, or of a lambda's, can mean another.
    pub fn is_nameable(&self) -> bool {
        let class = self.innermost_element();
        !class.loader().is_confined() || class.loader().recorded_class(class.descriptor()) == Some(class)
    }
}
