//! What the fuzzers share.

use std::sync::LazyLock;

use dalvik_dex::flow::{TypeFlow, ValueTypes};
use dalvik_dex::model::Class;
use dalvik_dex::verify::{self, ClassPath};
use dalvik_dex::{AccessFlags, DexFile, write};

/// The top of the class library's hierarchy, without which every class would count as missing.
static LIBRARY: LazyLock<DexFile> = LazyLock::new(|| {
    let descriptor = |name: &str| format!("Ljava/lang/{name};").as_str().into();
    let interface = AccessFlags::PUBLIC | AccessFlags::INTERFACE | AccessFlags::ABSTRACT;
    let subclasses = [
        ("Class", "Object"),
        ("Enum", "Object"),
        ("Error", "Throwable"),
        ("Exception", "Throwable"),
        ("Integer", "Number"),
        ("Number", "Object"),
        ("RuntimeException", "Exception"),
        ("String", "Object"),
        ("StringBuilder", "Object"),
        ("Throwable", "Object"),
    ];
    let mut classes = vec![
        Class::new(descriptor("Object"), AccessFlags::PUBLIC, None),
        Class::new(descriptor("Runnable"), interface, Some(descriptor("Object"))),
    ];
    classes.extend(
        subclasses
            .map(|(name, base)| Class::new(descriptor(name), AccessFlags::PUBLIC, Some(descriptor(base)))),
    );
    DexFile::open(write::write_file(&classes).unwrap(), "library.dex").unwrap()
});

/// The file's classes after the library's, or `None` if its definitions cannot be read.
pub fn class_path(dex: &DexFile) -> Option<ClassPath<'_>> {
    ClassPath::new([&*LIBRARY, dex]).ok()
}

/// Verifies all of the file. What the compiler asks of a verified method must then have an answer.
pub fn verify_all(dex: &DexFile) {
    let Some(classes) = class_path(dex) else { return };
    let _ = verify::structure(dex).map_err(|fault| fault.to_string());
    let _ = classes.missing_from(dex);
    for definition in dex.class_defs().flatten() {
        let _ = verify::class(dex, &definition).map_err(|fault| fault.to_string());
        let data = dex.class_data(&definition).unwrap_or_default();
        for method in data.methods().filter(|method| method.code_offset.is_some()) {
            let flow = TypeFlow::of(dex, method);
            let verdict = verify::analysed_method(dex, method, flow.as_ref(), &classes);
            if verdict.map_err(|fault| fault.to_string()).is_ok() {
                let flow = flow.expect("a verified method has type flow");
                ValueTypes::of(dex, method, &flow).expect("a verified method has value types");
            }
        }
    }
}
