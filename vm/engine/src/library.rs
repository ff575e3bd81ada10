//! The class library that is embedded in the binary, as the linker takes it.

use dalvik_core::link::BootLibrary;
use dalvik_dex::Bytes;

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
        dalvik_classlib::find_class(descriptor)
    }

    fn descriptors(&self) -> Vec<&'static [u8]> {
        dalvik_classlib::class_descriptors().collect()
    }
}
