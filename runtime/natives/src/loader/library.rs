//! The resources and packages of the embedded class library.

use std::io::Read;

use dalvik_classlib::Stored;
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
    !name.contains('/') && dalvik_classlib::has_package(name.replace('.', "/").as_bytes())
}

#[native("jdk.internal.loader.BootLoader")]
fn get_system_package_names() -> Vec<String> {
    dalvik_classlib::packages().map(str::to_owned).collect()
}

natives![locate, read, exists, get_system_package_names];
