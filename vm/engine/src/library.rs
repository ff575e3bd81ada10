//! The class library that is embedded in the binary, as the linker takes it.

use dalvik_core::link::BootLibrary;
use dalvik_dex::{Bytes, descriptor};

/// Every package of the library is below one of these.
const ROOTS: &[&str] = &[
    "Landroid/",
    "Lcom/android/",
    "Lcom/sun/",
    "Ldalvik/",
    "Ljava/",
    "Ljavax/",
    "Ljdk/",
    "Llibcore/",
    "Lorg/apache/harmony/",
    "Lorg/apache/http/",
    "Lorg/ietf/",
    "Lorg/jcp/",
    "Lorg/json/",
    "Lorg/kxml2/",
    "Lorg/w3c/",
    "Lorg/xml/",
    "Lorg/xmlpull/",
    "Lsun/",
];

pub struct Embedded;

// SAFETY: the library's tests verify all of it, and its build checks the known members.
unsafe impl BootLibrary for Embedded {
    fn file_count(&self) -> usize {
        dalvik_classlib::dex_files().len()
    }

    fn file(&self, number: usize) -> Bytes {
        dalvik_classlib::dex_files().nth(number).expect("the index names a file").into()
    }

    fn find_class(&self, descriptor: &[u8]) -> Option<(usize, u32)> {
        // A search for one of the program's classes would touch pages of the index for nothing.
        is_below_roots(descriptor).then(|| dalvik_classlib::find_class(descriptor)).flatten()
    }

    fn has_package_of(&self, descriptor: &[u8]) -> bool {
        is_below_roots(descriptor) && dalvik_classlib::has_package(descriptor::package(descriptor))
    }

    fn absent_module_of(&self, descriptor: &[u8]) -> Option<&'static str> {
        dalvik_classlib::module_of_absent_package(descriptor::package(descriptor))
    }
}

fn is_below_roots(descriptor: &[u8]) -> bool {
    ROOTS.iter().any(|root| descriptor.starts_with(root.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_library_is_below_the_roots() {
        let stray = dalvik_classlib::class_descriptors().find(|class| !is_below_roots(class));
        assert_eq!(stray.map(String::from_utf8_lossy), None);
    }
}
