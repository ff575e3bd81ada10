//! Loading libraries.

use dalvik_bionic::{LibraryFile, LoadError, Value};

use crate::support::App;

#[test]
fn each_format_of_relocations_is_bound_with_no_section_headers() {
    let formats =
        ["none", "android", "relr", "android+relr -Wl,--use-android-relr-tags -Wl,--hash-style=sysv"];
    let builder = App::new();
    let (base, plugin) = (builder.build("base", &[]), builder.build("plugin", &[]));
    for format in formats {
        let flags = format!("-Wl,--pack-dyn-relocs={format}");
        let mut linked = builder.build("linked", &flags.split(' ').collect::<Vec<_>>());
        linked[0x28..0x30].fill(0xff);
        linked[0x3a..0x40].fill(0xff);
        let mut app = App::new();
        for (name, bytes) in [("libbase.so", &base), ("libplugin.so", &plugin), ("liblinked.so", &linked)] {
            std::fs::write(app.folder.path().join(name), bytes).unwrap();
        }
        app.load("liblinked.so").unwrap();
        app.check(include_str!("c/linked.c"));
        for by_path in [0, 1] {
            let arguments = [app.put(&plugin), Value::Integer(plugin.len() as u64), Value::Integer(by_path)];
            assert_eq!(app.call("load_from_memory", &arguments).unwrap().integer as i32, 1);
        }
    }
}

#[test]
fn a_library_that_cannot_be_loaded_is_named_with_the_cause_and_leaves_nothing_behind() {
    let mut app = App::new();
    let (base, plugin) = (app.build("base", &[]), app.build("plugin", &[]));
    app.build("broken", &[]);
    std::fs::remove_file(app.folder.path().join("libbase.so")).unwrap();
    let mapped = app.thread.process().memory().mapped_bytes();
    let changed = |offset: usize, byte: u8| [&base[..offset], &[byte], &base[offset + 1..]].concat();
    for (bytes, message) in [
        (b"PK\x03\x04".to_vec(), "\"/x.so\" is not an ELF file"),
        (changed(4, 1), "\"/x.so\" is 32-bit instead of 64-bit"),
        (changed(18, 62), "\"/x.so\" is for x86-64 instead of arm64"),
        (base[..100].to_vec(), "\"/x.so\" is cut short, in its program headers"),
        (base[..900].to_vec(), "\"/x.so\" is cut short, in its segments"),
        (plugin, "library \"libbase.so\" not found: needed by /x.so"),
    ] {
        let error =
            app.thread.load_file(&mut app.world, LibraryFile { path: "/x.so".into(), bytes }).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
    for _ in 0..2 {
        let error = app.load("libbroken.so").unwrap_err();
        assert!(
            matches!(error, LoadError::Failed(_)) && error.to_string().contains("libbroken.so+0x"),
            "{error}"
        );
    }
    assert_eq!(app.thread.process().memory().mapped_bytes(), mapped);
}

#[test]
fn the_archive_that_a_library_came_from_is_among_the_mappings() {
    let mut app = App::new();
    let archive = app.folder.path().canonicalize().unwrap().join("files/base.apk");
    std::fs::write(&archive, b"PK").unwrap();
    let file = LibraryFile {
        path: format!("{}!/lib/libfiles.so", archive.display()),
        bytes: app.build("files", &[]),
    };
    app.world.library = Some(app.thread.load_file(&mut app.world, file).unwrap());
    let line = app.call("mapping_of", &[app.put(b"base.apk\n\0")]).unwrap().integer;
    let memory = app.thread.process().memory();
    let line = String::from_utf8(memory.c_string(line).unwrap()).unwrap();
    let start = u64::from_str_radix(line.split_once('-').unwrap().0, 16).unwrap();
    assert_eq!(memory.c_string(start).unwrap(), b"PK");
}
