//! What Android lets a program define and link, but the sandbox cannot, since it would forge references.

use std::sync::OnceLock;

use dalvik_dex::read::Table;
use dalvik_dex::{DexError, DexFile, descriptor};
use rustc_hash::FxHashSet;

use super::{LinkError, Loader, internal_name};
use crate::{Class, Runtime};

#[derive(Default)]
struct LibraryPackages(OnceLock<FxHashSet<&'static [u8]>>);

fn package_of(descriptor: &[u8]) -> &[u8] {
    &descriptor[..descriptor.iter().rposition(|&byte| byte == b'/').unwrap_or(0)]
}

fn denial(descriptor: &[u8], reason: &str) -> LinkError {
    let message = format!("the sandbox denies defining {}: {reason}", descriptor::java_name(descriptor));
    LinkError::new("java.lang.SecurityException", message)
}

impl Runtime {
    /// Keeps each name of the library to one class in the whole VM.
    pub(super) fn check_package(&self, loader: &Loader, descriptor: &[u8]) -> Result<(), LinkError> {
        let withheld = self.boot_loader().withheld.get();
        if !loader.is_confined() || withheld.is_some_and(|prefix| descriptor.starts_with(prefix)) {
            return Ok(());
        }
        let is_reserved = if descriptor.starts_with(b"Landroid/") {
            // The library has only a few classes of each of these packages, and apps bring others.
            dalvik_classlib::find_class(descriptor).is_some()
        } else {
            let list = || dalvik_classlib::class_descriptors().map(package_of).collect();
            descriptor.starts_with(b"Ljava/")
                || self.extension::<LibraryPackages>().0.get_or_init(list).contains(package_of(descriptor))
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
    let prefix = [internal_name(descriptor), b"$$Lambda$"].concat();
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
    /// Whether a constructor of `ancestor` runs one of the nearest class of the library above this class.
    /// Natives rely on what those set up.
    pub(super) fn is_constructed_by(&'static self, ancestor: &Class) -> bool {
        let nearest = self.self_and_superclasses().find(|class| class.loader.is_boot());
        nearest.is_none_or(|nearest| ancestor.is_subtype_of(nearest))
    }

    /// Whether a descriptor may stand for it. That of a hidden class, or of a lambda's, can mean another.
    pub fn is_nameable(&'static self) -> bool {
        let class = self.innermost_element();
        !class.loader.is_confined() || class.loader.recorded_class(class.descriptor) == Some(class)
    }
}
