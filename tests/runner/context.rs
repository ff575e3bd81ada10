//! What an app learns through its `Context`. The app is in `sources/shop`, where each check says what Android gives.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use dalvik_tests::in_repository;
use libtest_mimic::Trial;

use crate::command_line::{Case, trial};
use crate::process::{self, dalvik_run};

/// From Debian's `android-framework-res`.
const FRAMEWORK: &str = "/usr/share/android-framework-res/framework-res.apk";

const PROFILE: &str = "persist.sys.locale=fi-FI
app.granted=*
telephony.imei=490154203237518
settings.secure.android_id=ab12
";

static FILES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("context");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    std::os::unix::fs::symlink(in_repository("tests/runner/sources/shop"), folder.join("shop")).unwrap();
    let run =
        |line: &str| process::succeed(Command::new("sh").current_dir(&folder).args(["-ec", line])).unwrap();
    let translate = |line: &str| {
        let output = dalvik_run(&folder, &line.split(' ').collect::<Vec<_>>(), "");
        assert_eq!(output.status, Some(0), "{}", output.stderr);
    };
    let compile = |classes: &str, sources: &[&str]| {
        process::succeed(process::javac_into(&folder.join(classes)).current_dir(&folder).args(sources))
            .unwrap();
    };
    run(&format!(
        "aapt2 compile --dir shop/res -o compiled.zip
        link='aapt2 link compiled.zip -I {FRAMEWORK} --manifest shop/AndroidManifest.xml -A shop/assets --no-resource-deduping'
        $link -o shop.apk --java .
        $link -o sparse.apk --enable-sparse-encoding
        $link -o base.apk --split config.fi.apk:fi
        $link -o module.zip --proto-format
        mkdir -p base/manifest base/dex added/assets; cp {FRAMEWORK} ."
    ));
    let sources = ["Checks", "Expect", "Parts", "Price", "Shell", "Values"]
        .map(|name| format!("shop/java/shop/{name}.java"));
    compile("classes", &[&sources.each_ref().map(String::as_str)[..], &["test/shop/R.java"]].concat());
    compile("plug-in", &["shop/plug-in/shop/Price.java"]);
    translate("--write-dex added/classes.dex classes");
    translate("--write-dex added/assets/plug-in.dex plug-in");
    run("for apk in shop sparse base; do jar -uMf $apk.apk -C added .; done
        jar -cMf shop.apks base.apk config.fi.apk
        (cd base; jar -xf ../module.zip; mv AndroidManifest.xml manifest; cp ../added/classes.dex dex)
        touch BundleConfig.pb; jar -cMf shop.aab BundleConfig.pb base
        jar -xf shop.apk AndroidManifest.xml resources.arsc");

    let [manifest, table] =
        ["AndroidManifest.xml", "resources.arsc"].map(|name| std::fs::read(folder.join(name)).unwrap());
    let variant = |name: &str, entry: &str, bytes: &[u8]| {
        std::fs::write(folder.join(entry), bytes).unwrap();
        run(&format!("cp shop.apk {name}; jar -uMf {name} {entry}"));
    };
    variant("obfuscated.apk", "AndroidManifest.xml", &obfuscated(&manifest));
    variant("cut-manifest.apk", "AndroidManifest.xml", &manifest[..manifest.len() / 2]);
    variant("cut-table.apk", "resources.arsc", &table[..table.len() / 2]);
    variant("compact.apk", "resources.arsc", &compact_table());
    std::fs::write(folder.join("phone.prop"), PROFILE).unwrap();
    std::fs::write(folder.join("whole.prop"), "framework.resources=framework-res.apk").unwrap();
    folder
});

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn chunk(kind: u32, header: &[u8], body: &[u8]) -> Vec<u8> {
    let header_size = 8 + header.len() as u32;
    [&words(&[kind | header_size << 16, header_size + body.len() as u32]), header, body].concat()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The file has no type, an unknown chunk comes first, an attribute is renamed, and junk follows.
fn obfuscated(manifest: &[u8]) -> Vec<u8> {
    let (mut body, name) = (manifest[8..].to_vec(), utf16("versionCode\0"));
    let at = body.windows(name.len()).position(|text| text == name).unwrap();
    body[at..][..8].copy_from_slice(&utf16("????"));
    [chunk(0, &[], &[chunk(0x999, &[], &[0; 4]), body].concat()), b"junk".to_vec()].concat()
}

/// One string in Android 14's forms, which this aapt cannot write: offsets of 16 bits, and an entry that holds its value.
/// A chunk with a false size follows, which Android ignores.
fn compact_table() -> Vec<u8> {
    let pool = |text: &str| {
        let mut body = [&words(&[0])[..], &[text.len() as u8; 2], text.as_bytes()].concat();
        body.resize(32, 0);
        chunk(1, &words(&[1, 0, 0x100, 32, 0]), &body)
    };
    let mut name = utf16("test.shop");
    name.resize(256, 0);
    let entries = chunk(0x201, &words(&[1 | 2 << 8, 2, 32, 8, 0]), &words(&[0xffff, 0x0308 << 16, 0]));
    let (types, keys) = (pool("string"), pool("greeting"));
    let header = [words(&[0x7f]), name, words(&[288, 0, 288 + types.len() as u32, 0, 0])].concat();
    chunk(
        2,
        &words(&[1]),
        &[pool("packed"), chunk(0x200, &header, &[types, keys, entries, words(&[0x201, !0])].concat())]
            .concat(),
    )
}

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("an app starts when asked for, and a packer can replace it", "--call shop.Checks.start shop.apk", 0, "", ""),
    ("a parameter may be the application", "--call shop.Checks.given shop.apk", 0, "shop.Shell$Real\n", ""),
    ("a failed start is reported", "--stub shop.Shell.get --call shop.Checks.given shop.apk", 0, "shop.Shell\n", "only in part: shop.Shell.onCreate threw java.lang.NullPointerException"),
    ("packages are as the manifest says", "--call shop.Checks.packages shop.apk", 0, "", ""),
    ("an obfuscated manifest is read", "--call shop.Checks.packages obfuscated.apk", 0, "", ""),
    ("an App Bundle's manifest is read", "--call shop.Checks.components shop.aab", 0, "", "resources.arsc"),
    ("an App Bundle's resources are refused", "--call shop.Values.named shop.aab title", 1, "", "the resources of an App Bundle or a library are not read"),
    ("components reach each other", "--call shop.Checks.components shop.apk", 0, "", ""),
    ("services answer from the profile", "--call shop.Checks.services shop.apk", 0, "", ""),
    ("a profile changes the answers", "--device phone.prop --call shop.Checks.profile shop.apk", 0, "hei 0 490154203237518 ab12\n", ""),
    ("a service that we lack is named", "--call shop.Checks.service shop.apk camera", 1, "", "android.hardware.camera2.CameraManager"),
    ("a service can be stubbed", "--stub android.hardware.camera2.CameraManager.<init> --call shop.Checks.service shop.apk camera", 0, "true\n", ""),
    ("a loader's elements take effect", "--call shop.Checks.loaders shop.apk", 0, "", ""),
    ("elements take effect outside the sandbox", "--no-sandbox --call shop.Checks.loaders shop.apk", 0, "", ""),
    ("the framework opens no internals", "--call shop.Checks.confinement shop.apk", 0, "", ""),
    ("resources are chosen by configuration", "--call shop.Values.choices shop.apk", 0, "", ""),
    ("a sparse table is read", "--call shop.Values.choices sparse.apk", 0, "", ""),
    ("a bundle's resources are in its splits", "--call shop.Values.choices shop.apks", 0, "", ""),
    ("a compact table is read", "--call shop.Values.named compact.apk greeting", 0, "packed\n", ""),
    ("each kind of resource is read", "--call shop.Values.kinds shop.apk", 0, "", ""),
    ("themes give attributes their values", "--call shop.Values.themes shop.apk", 0, "", ""),
    ("a resource of Android's is named", "--call shop.Values.named shop.apk cancel", 1, "", "android.R.0x01040000 is one of Android's own resources"),
    ("Android's resources can be given", "--grant . --device whole.prop --call shop.Values.named shop.apk cancel", 0, "Cancel\n", ""),
    ("a damaged table is named", "--call shop.Values.named cut-table.apk title", 1, "", "cut-table.apk!resources.arsc is damaged: the chunk at byte 0"),
    ("a damaged table spoils nothing else", "--call shop.Checks.visit cut-table.apk", 0, "{}\n", ""),
    ("a damaged manifest is named", "--call shop.Checks.start cut-manifest.apk", 1, "", "cut-manifest.apk!AndroidManifest.xml is damaged"),
];

fn preferences_last_in_a_named_folder() {
    let storage = tempfile::tempdir().unwrap();
    let arguments =
        ["--app-storage", storage.path().to_str().unwrap(), "--call", "shop.Checks.visit", "shop.apk"];
    let visits = [(); 2].map(|()| dalvik_run(&FILES, &arguments, "").stdout);
    assert_eq!(visits, ["{}\n", "{a&b=<\u{1}>, count=1, tags=[x]}\n"]);
    let file =
        std::fs::read_to_string(storage.path().join("data/data/test.shop/shared_prefs/visits.xml")).unwrap();
    assert!(file.contains("\n    <long name=\"count\" value=\"2\" />\n"), "{file}");
    assert!(file.contains("\n    <string name=\"a&amp;b\">&lt;&#1;&gt;</string>\n"), "{file}");
}

fn a_start_that_ran_out_of_time_leaves_an_application() {
    let requests = r#"{"set":"shop.Shell.hangs","value":true}
        {"call":"android.app.ActivityThread.currentProcessName"}
        {"call":"shop.Checks.start","timeout":2}
        {"set":"shop.Shell.hangs","value":false}
        {"call":"shop.Checks.given"}"#;
    let output = dalvik_run(&FILES, &["--batch", "shop.apk"], requests);
    assert!(output.stdout.ends_with("{\"result\":\"android.app.Application\"}\n"), "{}", output.stdout);
    assert!(output.stderr.contains("stopped before its application was attached"), "{}", output.stderr);
}

pub fn trials() -> Vec<Trial> {
    let longer = process::trials(
        "context",
        &[
            ("preferences last in a named folder", preferences_last_in_a_named_folder),
            (
                "a start that ran out of time leaves an application",
                a_start_that_ran_out_of_time_leaves_an_application,
            ),
        ],
    );
    CASES.iter().map(|case| trial(&FILES, case)).chain(longer).collect()
}
