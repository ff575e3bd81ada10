//! Checks the embedded library as a whole.

use std::process::Command;
use std::{fs, thread};

use dalvik_classlib as library;
use dalvik_dex::verify::{self, ClassPath};
use dalvik_dex::{DexFile, disassemble};

fn files() -> Vec<DexFile> {
    library::dex_files().map(|bytes| DexFile::open(bytes, "the class library").unwrap()).collect()
}

fn listing(descriptor: &str) -> String {
    let (file, definition) = library::find_class(descriptor.as_bytes()).unwrap();
    let dex = &files()[file];
    disassemble::class(dex, &dex.class_def(definition).unwrap()).unwrap()
}

#[test]
fn every_method_verifies() {
    let files = files();
    let classes = ClassPath::new(&files).unwrap();
    let verify_file = |dex: &DexFile| {
        verify::structure(dex).unwrap();
        let members = dex.class_defs().map(|class| dex.class_data(&class.unwrap()).unwrap());
        let methods = members.flat_map(|data| data.direct_methods.into_iter().chain(data.virtual_methods));
        methods.map(|method| verify::method(dex, &method, &classes).unwrap()).count()
    };
    let verified: usize = thread::scope(|scope| {
        let threads: Vec<_> = files.iter().map(|dex| scope.spawn(|| verify_file(dex))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    assert!(verified > 80_000, "only {verified} methods");
}

#[test]
fn dexdump_accepts_every_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("classes.dex");
    for bytes in library::dex_files() {
        fs::write(&path, bytes).unwrap();
        // It verifies a file's structure and checksum as it opens it.
        let output = Command::new("dexdump").args(["-o", "/dev/null"]).arg(&path).output();
        let output = output.expect("dexdump is needed: apt-get install dexdump");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn the_index_leads_to_each_class() {
    let files = files();
    for descriptor in library::class_descriptors() {
        let (file, definition) = library::find_class(descriptor).unwrap();
        let class = files[file].class_def(definition).unwrap().class;
        assert_eq!(files[file].type_descriptor(class), Ok(descriptor));
    }
    assert_eq!(library::class_descriptors().count(), files.iter().flat_map(DexFile::class_defs).count());
    assert!(library::dex_files().all(|file| file.as_ptr().addr().is_multiple_of(8)));
    assert_eq!(library::find_class(b"Ljava/lang/Object;").map(|(file, _)| file), Some(0));
    assert!(library::find_class(b"Ljava/beans/Introspector;").is_some());
    assert_eq!(library::find_class(b"Lsun/awt/X11/XToolkit;"), None);
}

#[test]
fn a_package_that_is_left_out_has_its_module_recorded() {
    assert_eq!(library::module_of_absent_package(b"jdk/jfr"), Some("jdk.jfr"));
    assert_eq!(library::module_of_absent_package(b"javax/naming"), None);
    assert_eq!(library::module_of_absent_package(b"org/example"), None);
}

#[test]
fn patches_are_merged_into_their_targets() {
    assert_eq!(library::find_class(b"Ljava/util/List_;"), None);
    let list = listing("Ljava/util/List;");
    assert!(list.contains(" removeLast()") && list.contains(" subList(II)"));
    for dex in files() {
        assert_eq!(dex.find_type(b"Ljava/lang/System_;"), Ok(None));
    }
    assert!(!listing("Ljava/lang/Class;").contains("Ldalvik/run/Define;"));
}

#[test]
fn assertions_are_gone_with_the_initializers_that_they_needed() {
    let sort = listing("Ljava/util/TimSort;");
    assert!(sort.contains("$assertionsDisabled:Z = true"));
    assert!(!sort.contains("AssertionError") && !sort.contains("<clinit>"));
}

#[test]
fn annotations_for_the_compiler_are_kept() {
    assert!(listing("Ljava/lang/String;").contains("Ljdk/internal/vm/annotation/Stable;"));
    assert!(listing("Ljava/lang/Class;").contains("Ljdk/internal/reflect/CallerSensitive;"));
}

#[test]
fn data_files_are_there() {
    let plain = |name| match library::resource(&library::locate_resource(name)?)? {
        library::Stored::Plain(bytes) => Some(bytes),
        library::Stored::Deflated(..) => None,
    };
    assert!(plain("java/util/currency.data").is_some_and(|data| data.starts_with(b"CurD")));
    assert_eq!(library::locate_resource("java/sql/Date.class").unwrap(), "java.sql/java/sql/Date.class");
    for absent in ["java/sql", "java/sql/", "java/sql/Date", "java/sql/Date.class.", "module-info.class"] {
        assert_eq!(library::locate_resource(absent), None, "{absent}");
    }
    assert_eq!(
        plain("META-INF/services/java.nio.file.spi.FileSystemProvider"),
        Some(&b"jdk.internal.jrtfs.JrtFileSystemProvider\njdk.nio.zipfs.ZipFileSystemProvider\n"[..])
    );
    assert!(library::home_file("lib/tzdb.dat").is_some_and(|data| data[3..].starts_with(b"TZDB")));
    assert!(library::jdk_version().starts_with("17"));
    assert!(
        library::notices().any(|(title, text)| title.ends_with("/LICENSE") && text.contains("CLASSPATH"))
    );
}
