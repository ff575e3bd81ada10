//! Analysis and microbenchmarks as libraries, on the app of `examples/apk`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use dalvik_run::analysis::{App, Datum, Files, Mapping, Outcome, ScanOptions, Verification, show_value};
use dalvik_run::{Config, Error, microbench};
use dalvik_tests::{example, executable, in_repository};

static APK: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("analysis");
    std::fs::create_dir_all(&folder).unwrap();
    let _ = std::fs::remove_file(folder.join("notes.apk"));
    let tools = Path::new(executable()).with_file_name("");
    let path = format!("{}:{}", tools.display(), std::env::var("PATH").unwrap());
    let built =
        Command::new(in_repository("examples/apk/build")).arg(&folder).env("PATH", path).output().unwrap();
    assert!(built.status.success(), "{built:?}");
    folder.join("notes.apk")
});

#[test]
fn the_example_scans_an_apk_and_calls_with_a_context() {
    let output = Command::new(example("analyse")).arg(&*APK).output().unwrap();
    let expected = r#"Lnotes/MainActivity;->server()Ljava/lang/String; gets "https://notes.example/sync"
Lnotes/MainActivity;->title()Ljava/lang/String; gets "My notes"
Lnotes/MainActivity;->show(Ljava/lang/String;)V gets what it is given
Lnotes/MainActivity;->key()Ljava/lang/String; gets "api-key-7"
Lnotes/Vault;->password()Ljava/lang/String; gets "open sesame"
My notes
example.notes, trial edition, signed by CN=Notes
"#;
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{output:?}");
}

#[test]
fn a_scan_gives_typed_sites_until_it_is_told_to_stop() {
    let (app, mut sites) = (App::open(&*APK).unwrap(), Vec::new());
    let take = |site| {
        sites.push(site);
        ControlFlow::Break(())
    };
    app.scan("notes.Strings.unmask", ScanOptions::default(), take).unwrap();
    let [site] = &sites[..] else { panic!("{sites:?}") };
    let bytes = Datum::Bytes(vec![75, 90, 67, 7, 65, 79, 83, 7, 29]);
    assert_eq!(site.arguments, Some(vec![bytes, Datum::Integer(42)]));
    assert_eq!(site.outcome.result(), Some(&Datum::Text("api-key-7".into())));
    assert_eq!(serde_json::to_string(site).unwrap(), site.to_string());
}

#[test]
fn an_opened_app_is_in_the_sandbox_and_says_which_stub_would_help() {
    let app = App::open(&*APK).unwrap();
    let answer = |request| app.batch(None).unwrap().answer(request).unwrap().outcome;
    let outcome = answer(r#"{"call":"notes.Vault.password"}"#);
    let Outcome::Threw { message: Some(message), hint: Some(hint), .. } = &outcome else {
        panic!("{outcome}")
    };
    assert!(message.to_string().contains("has libvault.so only for armeabi-v7a"), "{message}");
    assert!(hint.to_string().contains("--stub java.lang.System.loadLibrary"), "{hint}");
    let outcome = answer(r#"{"call":"java.lang.System.load","args":["/lib/libnone.so"]}"#);
    assert!(outcome.to_string().contains("the sandbox denies"), "{outcome}");
}

#[test]
fn a_mapping_gives_members_their_original_names() {
    let mapping =
        Mapping::parse("shop.Till -> notes.MainActivity:\n    java.lang.String greet() -> welcome\n");
    let (files, mapping) = (Files::open(&*APK).unwrap(), mapping.unwrap());
    let listing = files.list(&mapping).unwrap();
    let till = listing.classes().iter().find(|class| class.name() == "shop.Till").unwrap();
    assert!(till.method_names().unwrap().contains(&"shop.Till.greet()".to_owned()));
    let verdict = files.verify(Verification::FaultsAndMissing).unwrap();
    assert!(verdict.faults.is_empty() && verdict.missing.contains(&"Landroid/app/Activity;".to_owned()));

    let app = App::new(files, Config::new().android(true), mapping).unwrap();
    let greeting = app.target("shop.Till.greet").unwrap().call(&[], None).unwrap();
    assert_eq!(show_value(app.vm(), &greeting).unwrap(), "launch 1");
}

#[test]
fn a_dropped_app_ends_its_vm_and_lets_go_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("dropped.apk");
    std::fs::copy(&*APK, &copy).unwrap();
    // A small archive is read whole, and so is never held.
    std::fs::write(folder.path().join("padding"), vec![0; 1 << 20]).unwrap();
    let padded = Command::new("jar").current_dir(&folder).args(["-u0Mf", "dropped.apk", "padding"]).status();
    assert!(padded.unwrap().success());
    let is_in_use = || {
        let open = std::fs::read_dir("/proc/self/fd").unwrap().flatten();
        open.flat_map(|entry| std::fs::read_link(entry.path())).any(|file| file == copy)
            || std::fs::read_to_string("/proc/self/maps").unwrap().contains("dropped.apk")
    };
    let (app, token) = (App::open(&copy).unwrap(), Arc::new(()));
    let held = Arc::clone(&token);
    app.on_remark(move |_| _ = Arc::strong_count(&held));
    app.stub(&["java.lang.System.loadLibrary", "notes.Vault.key=5"]).unwrap();
    app.scan("notes.Strings.unmask", ScanOptions::default(), |_| ControlFlow::Continue(())).unwrap();
    let welcome = app.method("notes.MainActivity.welcome").unwrap();
    assert!(is_in_use());
    drop(app);
    assert!(matches!(welcome.call(&[]), Err(Error::Exit(_))));
    drop(welcome);
    assert_eq!((Arc::strong_count(&token), is_in_use()), (1, false));
}

#[test]
fn an_empty_class_path_is_an_error_where_a_file_is_needed() {
    let files = Files::with_class_path(None, &[]).unwrap();
    assert!(matches!(files.verify(Verification::Faults), Err(Error::Input(_))));
    let app = App::new(files, Config::new(), Mapping::default()).unwrap();
    let scanned = app.scan("java.lang.Math.sqrt", ScanOptions::default(), |_| ControlFlow::Continue(()));
    assert!(matches!((scanned, app.context()), (Err(Error::Input(_)), Err(Error::Mismatch(_)))));
}

#[test]
fn a_benchmark_has_typed_results() {
    let mut options = microbench::Options::default();
    options.arguments = vec!["hex:00ff".to_owned(), "3".to_owned()];
    (options.forks, options.warmup_iterations, options.iterations) = (Some(2), Some(0), Some(3));
    options.iteration_time = Some(Duration::from_millis(1));
    let report =
        microbench::run(&*APK, "Strings.unmask", &Config::new().sandbox(), &options, &mut ()).unwrap();
    let [measured] = report.measurements().collect::<Vec<_>>()[..] else { panic!("{report:?}") };
    let iterations: Vec<_> = measured.forks().iter().map(|fork| fork.iterations.len()).collect();
    assert_eq!((measured.name(), iterations), ("notes.Strings.unmask", vec![3, 3]));
    // It makes a string.
    assert!(measured.bytes().mean() >= 16.0);
}
