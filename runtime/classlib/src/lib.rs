//! The embedded class library: OpenJDK 17's classes as DEX, with their resources and data files.
//!
//! The build script makes one image of it all. Nothing here reads ahead, so a page of the
//! image that no lookup needs is never touched.

mod embedded;
mod resources;

use dalvik_classlib_image::{Entry, HOME_KEY, JDK_VERSION, MODULE_NAMES, NameTable, TableId};
pub use resources::{Stored, locate_resource, resource};

const CLASS_TABLES: [TableId; 2] = [TableId::CommonClasses, TableId::OtherClasses];

/// The DEX files, each aligned to at least 8 bytes, in the order that [`find_class`] numbers them.
pub fn dex_files() -> impl ExactSizeIterator<Item = &'static [u8]> {
    table(TableId::DexFiles).entries().map(Entry::contents)
}

/// Where the class with a descriptor such as `Ljava/lang/String;` is: its file, and its definition there.
pub fn find_class(descriptor: &[u8]) -> Option<(usize, u32)> {
    let [file, definition] = CLASS_TABLES.into_iter().find_map(|id| table(id).find(descriptor))?.values;
    Some((file, definition as u32))
}

/// The descriptor of every class.
pub fn class_descriptors() -> impl Iterator<Item = &'static [u8]> {
    CLASS_TABLES.into_iter().flat_map(|id| table(id).entries()).map(|entry| entry.key)
}

/// Each package that has a class, such as `java/lang`, in order.
pub fn packages() -> impl Iterator<Item = &'static str> {
    table(TableId::ClassPackages).entries().map(|entry| text(entry.key))
}

pub fn has_package(package: &[u8]) -> bool {
    table(TableId::ClassPackages).find(package).is_some()
}

/// The JDK's module that has one of the library's packages, such as `java/lang`. None has the overlay's own.
pub fn module_of_package(package: &[u8]) -> Option<&'static str> {
    table(TableId::Packages).find(package).map(Entry::contents).map(text)
}

/// The JDK's module that has a package such as `jdk/jfr`, if the library leaves that package out.
pub fn module_of_absent_package(package: &[u8]) -> Option<&'static str> {
    table(TableId::AbsentPackages).find(package).map(Entry::contents).map(text)
}

/// A file of the JDK's home, such as `lib/tzdb.dat`.
pub fn home_file(relative_path: &str) -> Option<&'static [u8]> {
    contents(TableId::HomeFiles, relative_path)
}

/// The path and contents of each such file.
pub fn home_files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    table(TableId::HomeFiles).entries().map(|entry| (text(entry.key), entry.contents()))
}

/// A short text that changes with them.
pub fn home_key() -> &'static str {
    fact(HOME_KEY)
}

/// The names of the JDK's modules that the library is made of.
pub fn modules() -> impl Iterator<Item = &'static str> {
    fact(MODULE_NAMES).split(' ')
}

/// The version of the JDK that the library was made from, such as `17.0.21`.
pub fn jdk_version() -> &'static str {
    fact(JDK_VERSION)
}

/// The title and text of each licence and notice that must go with a copy of the library.
pub fn notices() -> impl Iterator<Item = (&'static str, &'static str)> {
    table(TableId::Notices).entries().map(|entry| (text(entry.key), text(entry.contents())))
}

fn fact(key: &str) -> &'static str {
    contents(TableId::Facts, key).map(text).expect("the build records each fact")
}

fn table(id: TableId) -> NameTable<'static> {
    NameTable::open(embedded::image(), id)
}

fn contents(id: TableId, name: &str) -> Option<&'static [u8]> {
    table(id).find(name.as_bytes()).map(Entry::contents)
}

fn text(bytes: &'static [u8]) -> &'static str {
    str::from_utf8(bytes).expect("the build script writes text as UTF-8")
}
