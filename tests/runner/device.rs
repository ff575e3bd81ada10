//! Android mode: when it is on, the device profile, private folders, and what is missing, supplied or overridden.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use dalvik_tests::executable;
use libtest_mimic::Trial;

use crate::command_line::{Case, trial};
use crate::process::{self, dalvik_run};

/// What `Phone.java` is compiled against. The last two are also for a class path, and for the app to bring.
#[rustfmt::skip]
const FRAMEWORK: &[(&str, &str)] = &[
    ("android/gone/Sensor", "class Sensor { public Sensor(int rate) {} public native int read(); }"),
    ("android/gone/Watcher", "interface Watcher { default boolean isAwake() { return false; } }"),
    ("android/os/Build", "class Build { public static String MODEL, COLOUR; public static class VERSION { public static int SDK_INT; } }"),
    ("android/util/Pair", "class Pair<F, S> { public Pair(F first, S second) {} public native int weight(); }"),
    ("android/util/Log", "class Log { public static native int depth(String tag); public static int d(String tag, String text) { return -7; } }"),
    ("javax/xml/stream/XMLInputFactory", r#"class XMLInputFactory { public static String origin() { return "own"; } }"#),
];

static FILES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("device");
    let _ = std::fs::remove_dir_all(&folder);
    let write = |name: &str, bytes: &[u8]| {
        std::fs::create_dir_all(folder.join(name).with_file_name("")).unwrap();
        std::fs::write(folder.join(name), bytes).unwrap();
    };
    let run = |program: &str, arguments: &str| {
        process::succeed(Command::new(program).current_dir(&folder).args(arguments.split(' '))).unwrap()
    };
    for (name, declaration) in FRAMEWORK {
        let package = name.rsplit_once('/').unwrap().0.replace('/', ".");
        write(
            &format!("framework/{name}.java"),
            format!("package {package}; public {declaration}").as_bytes(),
        );
    }
    write("Phone.java", include_bytes!("sources/Phone.java"));
    run("javac", "--limit-modules java.base -XDstringConcat=inline -sourcepath framework -d all Phone.java");
    std::fs::remove_file(folder.join("all/phone/Absent.class")).unwrap();
    run("jar", "-cMf log.jar -C all android/util/Log.class");
    run("jar", "-cMf classes.jar -C all phone -C all javax -C all android/util/Log.class");
    run("jar", "-cMf plain.jar -C all phone");
    run(executable(), "--write-dex classes.dex classes.jar");
    write("AndroidManifest.xml", b"");
    run("jar", "-cMf app.apk AndroidManifest.xml classes.dex");
    run("jar", "-cMf app.aar AndroidManifest.xml classes.jar");

    let dex = std::fs::read(folder.join("classes.dex")).unwrap();
    ["bundle/base/dex/classes.dex", "dump/1/0x7f00.bin"].iter().for_each(|name| write(name, &dex));
    ["bundle/BundleConfig.pb", "bundle/base/manifest/AndroidManifest.xml", "dump/notes"]
        .iter()
        .for_each(|name| write(name, b""));
    write("dump/0.dex", &dex[..200]);
    run("jar", "-cMf app.aab -C bundle .");
    run("jar", "-cMf dump.zip -C dump .");

    let getprop = "\u{feff}[ro.product.model]: [Café 2]\r\n[ro.build.version.sdk]: [29]\r\n";
    write("getprop.txt", &getprop.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    write("bad.prop", b"ro.product.model=x\nro.build.version.sdk=ten");
    folder
});

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("an APK's main runs as on a device", "app.apk", 0, "getThreadStackTrace\n", ""),
    ("so does one on the class path", "-cp plain.jar:app.apk phone.Phone", 0, "getThreadStackTrace\n", ""),
    ("its DEX file alone does not", "classes.dex", 0, "getStackTrace\n", ""),
    ("an App Bundle runs", "app.aab", 0, "getThreadStackTrace\n", ""),
    ("an Android library runs", "--call phone.Phone.stream app.aar", 0, "own\n", ""),
    ("a folder of dumps runs without its bad file", "dump", 0, "getThreadStackTrace\n", "dump/0.dex: truncated"),
    ("an archive of dumps does too", "dump.zip", 0, "getThreadStackTrace\n", "dump.zip!0.dex: truncated"),
    ("the default device is a phone", "--call phone.Phone.model app.apk", 0, "Pixel 7 34\n", ""),
    ("getprop's output changes it", "--device getprop.txt --call phone.Phone.model app.apk", 0, "Café 2 29\n", ""),
    ("a bad profile is named", "--device bad.prop app.apk", 2, "", "bad.prop: line 2: ro.build.version.sdk takes a whole number"),
    ("storage needs a device", "--app-storage kept classes.dex", 2, "", "--app-storage needs"),
    ("private folders lead nowhere else", "--call phone.Phone.exists app.apk /data/data/../../..", 1, "", "the sandbox denies"),
    ("private files cannot fill the disk", "--call phone.Phone.hoard app.apk", 3, "", "private files have passed 1 GiB"),
    ("a member that our class lacks has a stub suggested", "--call phone.Phone.weight app.apk", 1, "", "--stub android.util.Pair.weight=<value>"),
    ("a caught linkage error is reported", "--call phone.Phone.guarded app.apk", 0, "[-, -, -, -]\n", "asked for android.os.Build.COLOUR, which is missing"),
    ("a missing field, method and class are supplied", "--stub android.os.Build.COLOUR=red --stub android.util.Log.depth=3 --stub android.gone.Sensor.<init>(int) --stub android.gone.Sensor.read=5 --call phone.Phone.guarded app.apk", 0, "[red, 3, 5, -]\n", ""),
    ("a supplied method can be overridden", "--stub android.util.Pair.weight=4 --call phone.Phone.weight app.apk", 0, "5\n", ""),
    ("an interface's method is supplied", "--stub android.gone.Watcher.isAwake=true --call phone.Phone.watch app.apk", 0, "true\n", ""),
    ("reflection finds a supplied method", "--stub Landroid/util/Log;->level(I)I=6 --call phone.Phone.reflected app.apk level", 0, "6\n", ""),
    ("a supplied class can be found by name", "--stub android.gone.Far.<init> --call phone.Phone.has app.apk android.gone.Far", 0, "true\n", ""),
    ("an app's copy of a framework class loses", "--call phone.Phone.log app.apk", 0, "12\n", "tag: text"),
    ("the class path's copy wins", "-cp log.jar --call phone.Phone.log plain.jar", 0, "-7\n", ""),
    ("a loader agrees on which has won", "--android -cp log.jar --call phone.Phone.has plain.jar android.util.Log", 0, "true\n", ""),
    ("an app's copy of what only the JDK has wins", "--call phone.Phone.stream app.apk", 0, "own\n", ""),
    ("verifying sees that copy too", "--verify app.apk", 0, "", ""),
];

fn each_answer_lists_what_it_missed() {
    let exchanges = [
        (
            r#""guarded""#,
            r#""[-, -, -, -]","missing":["android.os.Build.COLOUR","android.util.Log.depth(java.lang.String)","android.gone.Sensor"]"#,
        ),
        (r#""model""#, r#""Pixel 7 34""#),
        (r#""often""#, r#"200,"missing":["android.util.Log.depth(java.lang.String)"]"#),
        (r#""often""#, r#"200,"missing":["android.util.Log.depth(java.lang.String)"]"#),
        (r#""has","args":["android.gone.Far"]"#, r#"false,"missing":["android.gone.Far"]"#),
        (r#""has","args":["javax.naming.Name"]"#, "false"),
        (r#""has","args":["android.support.v4.Helper"]"#, "false"),
        (r#""reflected","args":["level"]"#, r#""-","missing":["android.util.Log.level(int)"]"#),
    ];
    let requests = exchanges.map(|(call, _)| format!("{{\"call\":\"phone.Phone.{}}}\n", &call[1..])).concat();
    let output = dalvik_run(&FILES, &["--jit=eager", "--batch", "app.apk"], &requests);
    assert_eq!(output.stdout, exchanges.map(|(_, answer)| format!("{{\"result\":{answer}}}\n")).concat());
    assert_eq!(output.stderr.matches("android.util.Log.depth").count(), 1, "{}", output.stderr);
}

fn private_files_last_for_the_run_or_in_the_named_folder() {
    let temporary = tempfile::tempdir().unwrap();
    let count = |options: &[&str]| {
        let mut command = Command::new(executable());
        command.current_dir(&*FILES).env("TMPDIR", temporary.path()).args(options);
        let output = command.args(["--call", "phone.Phone.count", "app.apk"]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        String::from_utf8(output.stdout).unwrap().replace(" /data/data/phone/files\n", "")
    };
    assert_eq!(count(&[]), "I");
    let parent = temporary.path().read_dir().unwrap().next().unwrap().unwrap().path().join("apps");
    std::fs::create_dir_all(parent.join("of a killed run/data")).unwrap();
    assert_eq!([count(&[]), count(&["--no-sandbox"])], ["I", "I"]);
    assert_eq!(parent.read_dir().unwrap().count(), 0);

    assert_eq!([count(&["--app-storage=kept"]), count(&["--app-storage=kept"])], ["I", "II"]);
    assert_eq!(std::fs::read(FILES.join("kept/data/data/phone/files/count")).unwrap(), b"II");
}

pub fn trials() -> Vec<Trial> {
    let longer: [(&str, fn()); 2] = [
        ("each answer lists what it missed", each_answer_lists_what_it_missed),
        (
            "private files last for the run, or in the named folder",
            private_files_last_for_the_run_or_in_the_named_folder,
        ),
    ];
    CASES.iter().map(|case| trial(&FILES, case)).chain(process::trials("device", &longer)).collect()
}
