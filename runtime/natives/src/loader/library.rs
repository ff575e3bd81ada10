//! The resources and packages of the embedded class library.

use std::io::Read;

use dalvik_classlib::Stored;
use dalvik_dex::descriptor;
use flate2::bufread::ZlibDecoder;

use crate::glue::{native, natives};

#[native("dalvik.run.LibraryResources")]
fn locate(name: String) -> Option<String> {
    dalvik_classlib::locate_resource(&name)
}

#[native("dalvik.run.LibraryResources")]
fn read(path: String) -> Option<Vec<u8>> {
    Some(match dalvik_classlib::resource(&path)? {
        Stored::Plain(bytes) => bytes.to_vec(),
        Stored::Deflated(stream, size) => {
            let mut bytes = Vec::with_capacity(size);
            ZlibDecoder::new(stream).read_to_end(&mut bytes).expect("the build has deflated it");
            bytes
        }
    })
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

natives![locate, read, exists, get_system_package_names];
