//! The sandbox on the command line: where it is the default, its grants and limits, and its second wall.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use dalvik_tests::{executable, in_repository};
use libtest_mimic::Trial;
use tempfile::TempDir;

use crate::command_line::Case;
use crate::process::{self, dalvik_run};

const QEMU: &str = "qemu-x86_64";

static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sandbox");
    let sources = in_repository("tests/runner/sources");
    let _ = std::fs::remove_dir_all(&folder);
    process::javac(&sources.join("Confined.java"), &folder.join("classes")).unwrap();
    std::fs::write(folder.join("AndroidManifest.xml"), "<manifest package='test.app'/>").unwrap();
    let run = |line: &str| {
        process::succeed(Command::new("sh").current_dir(&folder).args(["-c", line]).arg(&sources))
    };
    run("jar -cMf app.jar -C classes . && jar -cMf app.zip AndroidManifest.xml -C classes .").unwrap();
    run("cp app.jar bare.apk && cp app.zip app.apk && jar -cMf bundle.zip app.apk").unwrap();
    run(
        "echo 'Class-Path: private/' > reach && jar -cfm reaching.apk reach AndroidManifest.xml -C classes .",
    )
    .unwrap();
    run("echo secret > diary && jar -cMf private.zip diary && echo 'Class-Path: private.zip' > reach")
        .unwrap();
    run("jar -cfm reaching.jar reach -C classes .").unwrap();
    run("cc -shared -fPIC -Wall -Werror -o probe.so \"$0/probe.c\"").unwrap();
    folder
});

/// A folder of its own for a test, which may change it.
fn scene() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    for (place, text) in [("private", "secret"), ("granted/inner", "open")] {
        std::fs::create_dir_all(at(place)).unwrap();
        std::fs::write(at(place).join("note"), text).unwrap();
        symlink("note", at(place).join("link")).unwrap();
    }
    symlink("inner", at("granted/in")).unwrap();
    symlink("../private", at("granted/out")).unwrap();
    for name in [
        "app.jar",
        "app.zip",
        "app.apk",
        "bare.apk",
        "bundle.zip",
        "reaching.apk",
        "reaching.jar",
        "private.zip",
    ] {
        std::fs::copy(BUILT.join(name), at(name)).unwrap();
    }
    std::fs::create_dir(at("linked")).unwrap();
    for class in BUILT.join("classes").read_dir().unwrap().flatten() {
        symlink(class.path(), at("linked").join(class.file_name())).unwrap();
    }
    let blank = std::fs::read(at("linked/Confined$Blank.class")).unwrap();
    std::fs::write(at("granted/blank.dex"), dalvik_dexer::translate(&blank).unwrap()).unwrap();
    folder
}

const DENIED: &str = "SecurityException\n";
const ALLOWED: &str = "allowed\n";
const ONLY_INSIDE: &str = "[allowed] [SecurityException] [SecurityException]\n";
const STOPS_ONLY_THE_KEEPER: &str = "OutOfMemoryError allowed\n";

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("a call is in it", "--call Confined.peek app.jar", 0, DENIED, ""),
    ("an APK is in it", "app.apk peek", 0, DENIED, ""),
    ("an APK is in it by any name", "app.zip peek", 0, DENIED, ""),
    ("an APK is in it with no manifest", "bare.apk peek", 0, DENIED, ""),
    ("a bundle is in it", "bundle.zip peek", 0, DENIED, ""),
    ("an APK on the class path is in it", "-cp app.jar:app.zip Confined peek", 0, DENIED, ""),
    ("a measured APK is in it", "--bench Confined.read app.apk", 1, "", "SecurityException"),
    ("a rival APK is in it", "--bench Confined.read --against app.apk app.jar", 1, "", "SecurityException"),
    ("an APK's manifest adds nothing to the class path", "--android=off reaching.apk classPath", 0, "reaching.apk\n", ""),
    ("a manifest opens no archive to it", "--call Confined.diary reaching.jar", 1, "", "private.zip, which only a manifest names"),
    ("a grant opens what a manifest names", "--grant . --call Confined.diary reaching.jar", 0, "secret\n", ""),
    ("the class path opens what a manifest names", "-cp private.zip --call Confined.diary reaching.jar", 0, "secret\n", ""),
    ("a JAR is not in it", "app.jar peek", 0, ALLOWED, ""),
    ("a call can leave it", "--no-sandbox --call Confined.peek app.jar", 0, ALLOWED, ""),
    ("an APK can leave it", "--no-sandbox app.apk peek", 0, ALLOWED, ""),
    ("a denial names the file and the ways out", "--call Confined.read app.jar", 1, "", "file private/note (--grant <folder> allows the files in a folder, and --no-sandbox"),
    ("a grant is enough", "--grant private --call Confined.read app.jar", 0, "secret\n", ""),
    ("a grant is of no use outside", "--no-sandbox --grant private app.apk peek", 2, "", "--grant cannot be combined with --no-sandbox"),
    ("a missing folder is named", "--grant absent app.apk peek", 2, "", "cannot grant the folder absent: No such file"),
    ("an app reads its own file", "--android=off app.apk ownFile", 0, "Confined.class true SecurityException\n", ""),
    ("interfaces cannot be listed", "app.apk interfaces", 0, "SocketException\n", ""),
    ("every operation stays in the grant", "--grant granted app.apk everyOperation", 0, ONLY_INSIDE, ""),
    ("a link that leads out is only a name", "--grant granted app.apk linkItself", 0, "true allowed SecurityException false\n", ""),
    ("a race does not lead out", "--grant granted app.apk race", 0, "true\n", ""),
    ("code loads from a grant", "--grant granted app.apk dexFromFile", 0, "Confined$Blank SecurityException\n", ""),
    ("threads are limited", "app.apk threads", 0, "2048 OutOfMemoryError\n", ""),
    ("direct buffers are limited", "-Dsun.nio.MaxDirectMemorySize=10600000 --android=off app.apk buffers", 0, "10 OutOfMemoryError\n", ""),
    ("zlib streams are limited", "-Dsun.nio.MaxDirectMemorySize=2800000 app.apk keptStreams", 0, "10 OutOfMemoryError\n", ""),
    ("forgotten zlib streams do not count", "-Xmx32m app.apk droppedStreams", 0, "1000 allowed\n", ""),
    ("mappings are limited", "--grant granted app.apk mappings", 0, "8192 IOException\n", ""),
    ("private mappings are limited", "-Xmx32m --grant granted app.apk privateMappings", 0, "32 IOException\n", ""),
    ("classes are limited", "-XX:MaxMetaspaceSize=16m app.apk classes", 0, STOPS_ONLY_THE_KEEPER, ""),
    ("classes are limited outside it too", "-XX:MaxMetaspaceSize=16m app.jar classes", 0, STOPS_ONLY_THE_KEEPER, ""),
    ("loaders are limited", "-XX:MaxMetaspaceSize=16m app.apk loaders", 0, STOPS_ONLY_THE_KEEPER, ""),
    ("DEX in memory is limited", "-XX:MaxMetaspaceSize=16m --grant granted app.apk dexFiles", 0, STOPS_ONLY_THE_KEEPER, ""),
    ("classes that stay are limited", "-XX:MaxMetaspaceSize=16m app.apk permanentClasses", 0, "OutOfMemoryError\n", ""),
    ("the wall lets links in a class folder be", "--sandbox -cp linked Confined peek", 0, DENIED, ""),
    ("the wall lets DEX be saved", "--save-dex saved/here app.apk saves", 0, ALLOWED, "dalvik-run: saved saved/here/"),
    ("the wall lets a profile be written", "--profile=flames.txt app.apk peek", 0, DENIED, "samples to flames.txt"),
    ("the wall lets each fork open its files", "--sandbox -cp * --bench Confined.read app.jar", 1, "", "SecurityException"),
];

fn a_batch_and_a_scan_are_in_it() {
    let scene = scene();
    let batch = dalvik_run(scene.path(), &["--batch", "app.jar"], r#"{"call":"Confined.read"}"#);
    let scan = dalvik_run(scene.path(), &["--scan", "Confined.read", "app.jar"], "");
    for answer in [batch.stdout, scan.stdout] {
        assert!(answer.contains("SecurityException") && answer.contains("--no-sandbox"), "{answer}");
    }
}

/// What `Confined` prints under a `ulimit`.
fn limited(limit: &str, arguments: &str) -> String {
    let script = format!("ulimit {limit} && exec \"$0\" {arguments} 2>&1");
    let output =
        Command::new("sh").current_dir(&*BUILT).args(["-c", &script, executable()]).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// With few addresses the space is small, and it is the only limit.
fn a_full_metadata_space_is_an_error() {
    assert_eq!(limited("-v 1000000", "-Xmx64m app.jar largeClasses"), STOPS_ONLY_THE_KEEPER);
}

fn descriptors_are_left_to_the_host() {
    let pipes_within = |limit: u32| -> u32 {
        let printed = limited(&format!("-n {limit}"), "app.apk pipes");
        printed.strip_suffix(" IOException\n").expect(&printed).parse().unwrap()
    };
    assert!((80..96).contains(&pipes_within(256)));
    if rustix::process::getrlimit(rustix::process::Resource::Nofile).maximum.is_none_or(|most| most >= 8192) {
        assert!((2040..2048).contains(&pipes_within(8192)));
    }
}

/// It has neither Landlock nor seccomp, and before version 9.2 no `openat2`.
fn a_grant_holds_under_qemu() {
    for (method, expected) in [("everyOperation", ONLY_INSIDE), ("race", "true\n")] {
        let (scene, arguments) = (scene(), [executable(), "-Xmx64m", "--grant=granted", "app.apk", method]);
        let output = Command::new(QEMU).current_dir(&scene).args(arguments).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{output:?}");
    }
}

fn the_wall_lets_perf_have_its_map() {
    let mut command = Command::new(executable());
    command.current_dir(&*BUILT).args(["--jit=eager", "--perf-map", "app.apk", "hot"]).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    let map = format!("/tmp/perf-{}.map", child.id());
    assert!(child.wait().unwrap().success());
    let listed = std::fs::read_to_string(&map).unwrap();
    std::fs::remove_file(map).unwrap();
    assert!(listed.contains("Confined.hot"), "{listed}");
}

/// What `probe.c` can do on each thread of a VM.
fn probed(options: &str) -> Vec<String> {
    let (scene, mut command) = (scene(), Command::new(executable()));
    command.current_dir(&scene).env("LD_PRELOAD", BUILT.join("probe.so")).args(options.split(' '));
    command.args(["--jit=eager", "--timeout=180", "--call=Confined.waits", "app.jar"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "2890");
    let probe = |thread: std::fs::DirEntry| {
        let thread: i32 = thread.file_name().to_str().unwrap().parse().unwrap();
        // SAFETY: it takes only numbers.
        assert_eq!(unsafe { libc::syscall(libc::SYS_tgkill, child.id(), thread, libc::SIGUSR1) }, 0);
        lines.next().unwrap()
    };
    let found =
        std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().flatten().map(probe).collect();
    assert!(child.wait().unwrap().success());
    found
}

fn the_wall_holds_on_every_thread() {
    let everything = "grant read link list create input socket signal fork ";
    for (options, allowed) in [("--no-sandbox", everything), ("--grant=granted", "grant "), ("--sandbox", "")]
    {
        let found = probed(options);
        assert!(found.len() >= 3 && found.iter().all(|line| line == allowed), "{options}: {found:?}");
    }
}

fn has_landlock() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).handle_access(AccessFs::Refer).is_ok()
}

pub fn trials() -> Vec<Trial> {
    let trial = |name: &str, test: Box<dyn FnOnce() + Send>| {
        Trial::test(format!("sandbox::{name}"), move || {
            test();
            Ok(())
        })
    };
    let cases = CASES.iter().map(|&(name, arguments, status, stdout, stderr)| {
        let test = move || {
            let output = dalvik_run(scene().path(), &arguments.split(' ').collect::<Vec<_>>(), "");
            assert_eq!((output.status, &*output.stdout), (Some(status), stdout), "{}", output.stderr);
            assert!(output.stderr.contains(stderr), "{stderr:?} is not in {:?}", output.stderr);
        };
        trial(name, Box::new(test))
    });
    let longer = [
        trial("a batch and a scan are in it", Box::new(a_batch_and_a_scan_are_in_it)),
        trial("descriptors are left to the host", Box::new(descriptors_are_left_to_the_host)),
        trial("a grant holds under qemu", Box::new(a_grant_holds_under_qemu))
            .with_ignored_flag(Command::new(QEMU).arg("--version").output().is_err()),
        trial("a full metadata space is an error", Box::new(a_full_metadata_space_is_an_error)),
        trial("the wall lets perf have its map", Box::new(the_wall_lets_perf_have_its_map)),
        trial("the wall holds on every thread", Box::new(the_wall_holds_on_every_thread))
            .with_ignored_flag(!has_landlock()),
    ];
    cases.chain(longer).collect()
}
