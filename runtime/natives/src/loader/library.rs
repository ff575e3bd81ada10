//! The resources and packages of the embedded class library.

use crate::glue::{native, natives};

#[native("dalvik.run.LibraryResources")]
fn contains(name: String) -> bool {
    read(name).is_some()
}

#[native("dalvik.run.LibraryResources")]
fn read(name: String) -> Option<&'static [u8]> {
    dalvik_classlib::resource(&name)
}

fn package_of(descriptor: &[u8]) -> Option<&[u8]> {
    descriptor.get(1..descriptor.iter().rposition(|&byte| byte == b'/')?)
}

#[native("java.lang.LibraryPackages")]
fn exists(name: String) -> bool {
    let slashed = name.replace('.', "/");
    !name.contains('/')
        && dalvik_classlib::class_descriptors()
            .filter_map(package_of)
            .any(|package| package == slashed.as_bytes())
}

#[native("jdk.internal.loader.BootLoader")]
fn get_system_package_names() -> Vec<String> {
    let packages: std::collections::BTreeSet<_> =
        dalvik_classlib::class_descriptors().filter_map(package_of).collect();
    packages.into_iter().map(|package| String::from_utf8_lossy(package).into_owned()).collect()
}

natives![contains, read, exists, get_system_package_names];
