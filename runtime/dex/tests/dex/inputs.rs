use std::io::Write;

use dalvik_dex::input::{ClassPath, Input, InputError, InputKind};
use dalvik_dex::write::write_file;

use crate::{class, folder_with};

const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// An archive whose entries are deflated.
fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for &(name, contents) in entries {
        let method = rawzip::CompressionMethod::DEFLATE;
        let (mut entry, config) = archive.new_file(name).compression_method(method).start().unwrap();
        let mut deflater = flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast());
        deflater.write_all(contents).unwrap();
        deflater.finish().unwrap();
        let mut measured = config.wrap(std::io::sink());
        measured.write_all(contents).unwrap();
        entry.finish(measured.finish().unwrap().1).unwrap();
    }
    archive.finish().unwrap()
}

/// Overwrites part of each record of the central directory.
fn patch_directory(archive: &mut [u8], field: usize, patch: &[u8]) {
    for at in 0..archive.len() {
        if archive[at..].starts_with(b"PK\x01\x02") {
            archive[at + field..][..patch.len()].copy_from_slice(patch);
        }
    }
}

fn dex() -> Vec<u8> {
    write_file(&[class("LA;")]).unwrap()
}

fn dex_origins(input: &Input) -> Vec<&str> {
    input.dex_files().iter().map(|dex| dex.origin().as_str()).collect()
}

#[test]
fn a_file_of_the_wrong_kind_is_named_as_what_it_is() {
    let cases: [(&[u8], &str); 10] = [
        (b"", "empty"),
        (b"dey\n036\0", "ODEX"),
        (b"vdex027\0", "VDEX"),
        (b"cdex001\0", "compact DEX"),
        (b"\x7fELF\x02", "ELF"),
        (b"\n<!DOCTYPE HTML>", "HTML"),
        (b"class Main {}\n", "text"),
        (b"\0\x01\x02", "not a DEX"),
        (b"dex\n035\0", "truncated"),
        (b"PK\x03\x04", "ZIP archive is truncated"),
    ];
    for (bytes, cause) in cases {
        let message = Input::from_bytes(bytes, "app").unwrap_err().to_string();
        assert!(message.starts_with("app: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn dex_files_are_taken_in_order_up_to_a_gap_whatever_the_encryption_flag_says() {
    let dex = dex();
    let mut apk = zip(&[("classes4.dex", &dex), ("classes2.dex", &dex), ("classes.dex", &dex)]);
    patch_directory(&mut apk, 8, &[1]);
    assert_eq!(dex_origins(&Input::from_bytes(apk, "a").unwrap()), ["a!classes.dex", "a!classes2.dex"]);
}

#[test]
fn a_bundle_gives_its_base_first_and_nests_no_deeper() {
    let apk = zip(&[("AndroidManifest.xml", b""), ("classes.dex", &dex())]);
    let bundle = zip(&[("a.apk", &apk), ("base.apk", &apk)]);
    let input = Input::from_bytes(bundle.clone(), "b").unwrap();
    assert_eq!(input.kind(), InputKind::Bundle);
    assert_eq!(dex_origins(&input), ["b!base.apk!classes.dex", "b!a.apk!classes.dex"]);

    let nested = Input::from_bytes(zip(&[("inner.apk", &bundle)]), "n").unwrap();
    assert!(matches!(nested.require_code(), Err(InputError::NoCode { .. })));
}

#[test]
fn an_unknown_method_means_deflated_for_code_and_stored_for_an_asset() {
    let mut apk = zip(&[("AndroidManifest.xml", b"x"), ("classes.dex", &dex())]);
    patch_directory(&mut apk, 10, &[0x21, 0x4d]);
    let start_of_data = 30 + "AndroidManifest.xml".len() + usize::from(apk[28]);
    apk[start_of_data] = b'y';
    let input = Input::from_bytes(apk, "a").unwrap();
    assert_eq!(dex_origins(&input), ["a!classes.dex"]);
    assert_eq!(input.asset(0, "AndroidManifest.xml").unwrap().as_deref(), Some(&b"y"[..]));
}

#[test]
fn the_modules_of_an_app_bundle_are_laid_out_as_apks() {
    let (dex, none) = (dex(), &[][..]);
    let bundle = zip(&[
        ("BundleConfig.pb", none),
        ("a/manifest/AndroidManifest.xml", none),
        ("a/dex/classes.dex", &dex),
        ("base/manifest/AndroidManifest.xml", none),
        ("base/dex/classes.dex", &dex),
        ("base/assets/key", none),
        ("base/root/notes", none),
    ]);
    let input = Input::from_bytes(bundle, "b").unwrap();
    assert_eq!(dex_origins(&input), ["b!base!classes.dex", "b!a!classes.dex"]);
    let names: Vec<_> = input.part_entry_names(0).collect();
    assert_eq!(names, ["AndroidManifest.xml", "assets/key", "classes.dex", "notes"]);
}

#[test]
fn a_false_size_is_refused_before_anything_is_expanded() {
    let claiming = |size: u32| {
        let mut apk = zip(&[("classes.dex", &dex())]);
        patch_directory(&mut apk, 24, &size.to_le_bytes());
        Input::from_bytes(apk, "a").unwrap_err()
    };
    assert!(matches!(claiming(2 << 30), InputError::TooLarge { .. }));
    assert!(matches!(claiming(1 << 29), InputError::BadEntry { .. }));
    assert!(matches!(claiming(8), InputError::BadEntry { .. }));
}

#[test]
fn classes_that_overlap_or_are_too_large_together_are_refused_at_once() {
    let claiming = |field: usize, size: u32| {
        let names = ["A.class", "B.class", "C.class", "D.class", "E.class"];
        let mut jar = zip(&names.map(|name| (name, &b"class"[..])));
        patch_directory(&mut jar, field, &size.to_le_bytes());
        Input::from_bytes(jar, "a").unwrap_err().to_string()
    };
    assert!(claiming(20, 400).contains("its entries overlap"));
    assert!(claiming(24, 1 << 30).contains("more than the limit of 4096 MiB"));
}

#[test]
fn a_huge_manifest_is_refused() {
    let mut jar = zip(&[(MANIFEST, b"Main-Class: A\n")]);
    patch_directory(&mut jar, 24, &(65u32 << 20).to_le_bytes());
    assert!(Input::from_bytes(jar, "a").unwrap_err().to_string().contains("more than the limit of 64 MiB"));
}

#[test]
fn a_multi_release_jar_gives_the_newest_version_up_to_17() {
    let jar = |manifest: &str| {
        let entries: [(&str, &[u8]); 5] = [
            (MANIFEST, manifest.as_bytes()),
            ("A.class", b"base"),
            ("META-INF/versions/9/B.class", b"9"),
            ("META-INF/versions/11/A.class", b"11"),
            ("META-INF/versions/21/A.class", b"21"),
        ];
        let input = Input::from_bytes(zip(&entries), "a.jar").unwrap();
        (input.class_file("A").unwrap().unwrap().bytes.to_vec(), input.class_file_names())
    };
    assert_eq!(jar("Multi-Release: true\r\n"), (b"11".into(), vec!["A".into(), "B".into()]));
    assert_eq!(jar("\nMulti-Release: true\n"), (b"base".into(), vec!["A".into()]));
}

#[test]
fn a_manifest_leads_to_other_files_once_each() {
    let manifest = b"Main-Class: a.Ma\r\n in\r\nClass-Path: absent.jar my%20lib.jar\r\n  c.dex\r\n";
    let folder = folder_with("app.jar", &zip(&[(MANIFEST, manifest)]));
    std::fs::write(folder.path().join("my lib.jar"), zip(&[(MANIFEST, b"Class-Path: app.jar b.dex\n")]))
        .unwrap();
    for name in ["b.dex", "c.dex"] {
        std::fs::write(folder.path().join(name), dex()).unwrap();
    }
    let mut class_path = ClassPath::default();
    class_path.add_program(&folder.path().join("app.jar")).unwrap();
    let inputs = class_path.into_inputs();
    assert_eq!(inputs[0].manifest().main_class(), Some("a.Main"));
    let names = inputs.iter().map(|input| input.path().unwrap().file_name().unwrap());
    assert_eq!(Vec::from_iter(names), ["app.jar", "my lib.jar", "b.dex", "c.dex"]);
}

#[test]
fn a_folder_gives_its_own_files_and_no_others() {
    let outer = folder_with("outside.txt", b"outside");
    let root = outer.path().join("classes");
    std::fs::create_dir_all(root.join("a")).unwrap();
    std::fs::write(root.join("a/B.class"), b"B").unwrap();
    let input = Input::open(&root).unwrap();
    assert_eq!(input.class_file_names(), ["a/B"]);
    assert_eq!(*input.class_file("a/B").unwrap().unwrap().bytes, *b"B");
    assert!(input.resource("../outside.txt").unwrap().is_none());
    assert!(input.resource(outer.path().join("outside.txt").to_str().unwrap()).unwrap().is_none());
    assert!(matches!(input.require_code(), Err(InputError::Folder { .. })));
}

#[test]
fn code_outlasts_its_file_and_what_was_not_read_fails_by_name() {
    // Noise, so that the archive is large enough to stay open.
    let noise = std::iter::successors(Some(1u64), |n| Some(n.wrapping_mul(0x5851_f42d_4c95_7f2d) + 1));
    let noise: Vec<u8> = noise.map(|n| (n >> 56) as u8).take(3 << 20).collect();
    let folder = folder_with("app.apk", &zip(&[("classes.dex", &dex()), ("noise", &noise)]));
    let path = folder.path().join("app.apk");
    let input = Input::open(&path).unwrap();
    assert!(*input.resource("noise").unwrap().unwrap().bytes == *noise);

    std::fs::write(&path, b"").unwrap();
    assert!(input.dex_files()[0].checksum_is_right());
    let error = input.resource("noise").unwrap_err().to_string();
    assert!(
        error.ends_with("app.apk!noise: cannot be read: the file has been cut short since it was opened")
    );
}
