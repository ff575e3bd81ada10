//! JNI: libraries for this machine, and an APK's for arm64. `runtime/arm64` and `runtime/bionic` test the emulation.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use dalvik_tests::{executable, in_repository};
use libtest_mimic::Trial;

use crate::command_line::{Case, trial};
use crate::process::{self, dalvik_run};

const TABLE: &str = include_str!("sources/jni/Table.out");

static FILES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("native-libraries");
    let mut build = Command::new(in_repository("tests/runner/sources/jni/build"));
    process::succeed(build.arg(&folder).arg(executable())).unwrap();
    folder
});

#[rustfmt::skip]
const ON_HOST: &[Case] = &[
    ("JNI's table works", "-Djava.library.path=host -cp classes Table", 0, TABLE, ""),
    ("JNI's table works when interpreted", "--jit=off -Djava.library.path=host -cp classes Table", 0, TABLE, ""),
    ("JNI's table works while objects move", "--jit=eager --gc-stress -Djava.library.path=host -cp classes Table", 0, TABLE, ""),
    ("right use of JNI passes its checks", "-Xcheck:jni -Djava.library.path=host -cp classes Table", 0, TABLE, ""),
    ("a traced native shows its use of JNI", "--trace Table.reverse -Djava.library.path=host -cp classes Table", 0, TABLE, "  JNI.GetStringLength(\"a"),
    ("a library goes with its loader", "-Djava.library.path=host -cp classes Linked unloading", 1, "1\nunloaded\n1\n", "liblinked.so already loaded in another classloader"),
    ("a library may link against the JDK's", "-Djava.library.path=host -cp classes Linked findVm", 1, "", "java.io.IOException: found\n"),
    ("a library sees the kernel's descriptors", "-Djava.library.path=host -cp classes Linked descriptors", 0, "by C\n", ""),
    ("a thread that ends is detached", "-Djava.library.path=host -cp classes Linked forgetToDetach", 0, "", ""),
    ("a thread in C does not hold up an exit", "-Djava.library.path=host -cp classes Linked exit", 7, "", ""),
    ("a library that is nowhere is named", "-Djava.library.path=host:classes -cp classes Linked loadLibrary none", 1, "", "UnsatisfiedLinkError: no none in java.library.path: host:classes\n"),
    ("a file that is no library is named", "-cp classes Linked load classes/Table.class", 1, "", "Table.class: invalid ELF header"),
    ("a library for another processor is named", "-cp classes Linked load old/lib/armeabi-v7a/libtable.so", 1, "", "libtable.so is for 32-bit ARM"),
    ("the sandbox denies a host's library", "--sandbox --grant host -Djava.library.path=host -cp classes Linked findVm", 1, "", "denies access to native libraries, such as /"),
    ("FatalError ends the process", "-Djava.library.path=host -cp classes Linked 0", 134, "", "FatalError: gave up\n\tat java.lang.String Linked.misuse(int)"),
    ("a made-up reference is always found", "-Djava.library.path=host -cp classes Linked 8", 134, "", "0x1000 is no reference"),
    ("harmless misuse of JNI passes", "-Djava.library.path=host -cp classes Linked 5", 0, "text\n", ""),
    ("a stale reference is found", "-Xcheck:jni -Djava.library.path=host -cp classes Linked 1", 134, "", "is a deleted one"),
    ("a field's type is checked", "-Xcheck:jni -Djava.library.path=host -cp classes Linked 2", 134, "", "GetStaticLongField: it is not the function for Linked.number"),
    ("an argument's class is checked", "-Xcheck:jni -Djava.library.path=host -cp classes Linked 3", 134, "", "a java.lang.Class is no java.lang.String"),
    ("a result's class is checked", "-Xcheck:jni -Djava.library.path=host -cp classes Linked 4", 134, "", "misuse(int) has returned a java.lang.Class"),
    ("a reference's kind is checked", "-Xcheck:jni -Djava.library.path=host -cp classes Linked 5", 134, "", "is no reference of that kind"),
    ("a release is checked", "-Xcheck:jni -Djava.library.path=host -cp classes Linked 6", 134, "", "is not what JNI handed out"),
    ("an overlooked exception gets a warning", "-Xcheck:jni -Djava.library.path=host -cp classes Linked 7", 0, "text\n", "GetStringLength is called with an exception pending"),
];

#[rustfmt::skip]
const EMULATED: &[Case] = &[
    ("JNI's table works for arm64", "--main Table app.apk", 0, TABLE, ""),
    ("JNI's table works for arm64 when interpreted", "--jit=off -Xcheck:jni --main Table app.apk", 0, TABLE, ""),
    ("JNI's table works for arm64 while objects move", "--jit=eager --gc-stress --no-sandbox --main Table app.apk", 0, TABLE, ""),
    ("a library is found in a split", "--call Guest.isKey app.apks s3cret", 0, "true\n", ""),
    ("a guest opens and forges nothing", "--call Guest.attempts app.apk", 0, "aaddddddddddddffffffffffffff mine false\n", ""),
    ("random use of JNI breaks nothing", "-Xmx64m --call Guest.internalErrors app.apk 20000", 0, "0\n", ""),
    ("a guest's result is checked", "--call Guest.mistyped app.apk", 1, "", "mistyped() has returned a java.lang.Class"),
    ("a guest's fault names its place", "--call Guest.reach app.apk 27 null", 1, "", "(Java_Guest_reach+0x"),
    ("a guest reads a granted file", "--grant granted --call Guest.readFile app.apk granted/note", 0, "granted\n", ""),
    ("a guest reads no other file", "--grant granted --call Guest.readFile app.apk granted/../private", 0, "denied\n", ""),
    ("a guest shares the app's storage", "--call Guest.sharedFile app.apk", 0, "by C\n", ""),
    ("an unpacked library is loaded", "--call Guest.unpacked app.apk /lib/arm64-v8a/libtable.so", 0, "42\n", ""),
    ("an unpacked library of the host's is denied", "--call Guest.unpacked app.apk /assets/libtable.so", 1, "", "denies access to native libraries"),
    ("a loader's library path is searched", "--grant granted --call Guest.inPlugin app.apk", 0, "3\n", ""),
    ("the device's libraries are there", "--call java.lang.System.load app.apk /system/lib64/liblog.so", 0, "", ""),
    ("other ABIs are named", "--main Table old.apk", 1, "java.lang.UnsatisfiedLinkError\n", "old.apk has libtable.so only for armeabi-v7a, x86_64"),
    ("a missing import has a stub suggested", "--call Guest.serial app.apk", 1, "", "add --stub vendor_serial=<value>"),
    ("a missing import can be stubbed", "--stub vendor_serial=AB12 --call Guest.serial app.apk", 0, "AB12\n", ""),
    ("any import can be stubbed", "--stub strcmp=0 --call Guest.isKey app.apk guess", 0, "true\n", ""),
    ("a traced native shows its imports", "--trace Guest.isKey --call Guest.isKey app.apk guess", 0, "false\n", "  strcmp(\"guess\", \"s3cret\")"),
    ("a JNI function is traced by its name", "--trace JNI.*UTFChars --call Guest.isKey app.apk guess", 0, "false\n", "JNI.GetStringUTFChars(\"guess\")"),
];

fn a_batch_outlasts_a_loop_and_a_fault() {
    let requests = [
        r#"{"call":"Guest.isKey","args":["guess"]}"#,
        r#"{"call":"Guest.spin","timeout":0.2}"#,
        r#"{"call":"Guest.reach","args":[23,null]}"#,
        r#"{"call":"Guest.isKey","args":["s3cret"]}"#,
    ];
    let output = dalvik_run(&FILES, &["--batch", "app.apk"], &requests.join("\n"));
    let [_, spun, faulted, last] = output.stdout.lines().collect::<Vec<_>>()[..] else {
        panic!("{}", output.stdout)
    };
    assert!(spun.starts_with(r#"{"error":"timeout""#), "{spun}");
    assert!(faulted.contains("GetStringUTFRegion: cannot write address 0x8"), "{faulted}");
    assert_eq!(last, r#"{"result":true}"#);
}

fn a_crash_in_a_library_names_it() {
    let output = dalvik_run(&FILES, &["-Djava.library.path=host", "-cp", "classes", "Linked", "9"], "");
    assert_eq!(output.status, None);
    assert!(
        output.stderr.contains("/liblinked.so (Java_Linked_misuse)\n\tat Linked.misuse"),
        "{}",
        output.stderr
    );
}

pub fn trials() -> Vec<Trial> {
    let longer: [(&str, fn()); 3] = [
        ("a crash in a library names it", a_crash_in_a_library_names_it),
        ("a batch outlasts a loop and a fault", a_batch_outlasts_a_loop_and_a_fault),
        ("the walk-through is true", || crate::apps::follow_walk_through("docs/guide/native-libraries.md")),
    ];
    let cases = ON_HOST.iter().chain(EMULATED).map(|case| trial(&FILES, case));
    cases.chain(process::trials("native-libraries", &longer)).collect()
}
