//! The resources and packages of the embedded class library.

use dalvik_dex::descriptor;

use crate::glue::{native, natives};

#[native("dalvik.run.LibraryResources")]
fn contains(name: String) -> bool {
    read(name).is_some()
}

#[native("dalvik.run.LibraryResources")]
fn read(name: String) -> Option<&'static [u8]> {
    dalvik_classlib::resource(&name)
}

#[native("java.lang.LibraryPackages")]
fn exists(name: String) -> bool {
    let slashed = name.replace('.', "/");
    !name.contains('/')
        && dalvik_classlib::class_descriptors()
            .map(descriptor::package)
            .any(|package| package == slashed.as_bytes())
}

#[native("jdk.internal.loader.BootLoader")]
fn get_system_package_names() -> Vec<String> {
    let packages: std::collections::BTreeSet<_> =
        dalvik_classlib::class_descriptors().map(descriptor::package).collect();
    packages.into_iter().map(|package| String::from_utf8_lossy(package).into_owned()).collect()
}

natives![contains, read, exists, get_system_package_names];
