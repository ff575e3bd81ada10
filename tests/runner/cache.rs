//! The cache from which a second run starts.

use std::process::Command;

use dalvik_tests::{executable, in_repository};
use libtest_mimic::Trial;

use crate::process;

/// `edit <script for sed> <class>` replaces one class in the JAR by that of a changed source.
const PRELUDE: &str = r#"
    vm() { "$VM" "$@"; }
    packs() { find cache -name '*.pack' 2>/dev/null | wc -l; }
    size() { cat cache/dalvik-run/runs/*.pack | wc -c; }
    edit() {
        mkdir -p new; sed "$1" "$SOURCE" > new/Cached.java; javac -J-XX:TieredStopAtLevel=1 new/Cached.java
        touch -r app.jar time; jar -0uf app.jar -C new "$2"; touch -r time app.jar
    }
    cp "$JAR" app.jar
"#;

/// A name, a script for `sh`, and what it prints.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("a second run has nothing to add", "vm app.jar; a=$(size); vm app.jar; packs; test $a = $(size)", "first\nfirst\n1\n"),
    ("a changed class is translated again", "vm app.jar; edit s/first/other/ 'Cached$Base.class'; vm app.jar", "first\nother\n"),
    ("a verdict goes with the hierarchy that it rested on", "vm app.jar; edit 's/ extends Base//; s/return derived/return null/' 'Cached$Derived.class'; vm app.jar 2>&1 | grep -o VerifyError", "first\nVerifyError\n"),
    ("a hot method is compiled sooner the second time", "for calls in 100 1000 100; do vm --jit-log=compile app.jar $calls 2>&1 | grep -c 'Cached.step' || true; done", "0\n1\n1\n"),
    ("damage is mended", "vm app.jar; a=$(size); for at in 0 30 1000; do echo junk | dd of=$(echo cache/dalvik-run/runs/*) bs=1 seek=$at conv=notrunc 2>/dev/null; vm app.jar; done; b=$(size); vm app.jar; test $b = $(size)", "first\nfirst\nfirst\nfirst\nfirst\n"),
    ("runs may overlap", "for run in 1 2 3 4 5 6; do vm app.jar & done | sort -u; vm app.jar; packs", "first\nfirst\n1\n"),
    ("another build starts anew", "vm app.jar; cp \"$VM\" copy; ./copy app.jar; packs", "first\nfirst\n2\n"),
    ("an option turns it off", "vm --no-cache app.jar; packs", "first\n0\n"),
    ("the sandbox has none", "vm --sandbox app.jar; packs", "first\n0\n"),
    ("a folder that cannot be made is no fault", "touch cache; vm app.jar 2>&1", "first\n"),
    ("a limit on the size of files is no fault", "(ulimit -f 1; vm app.jar) 2>&1 | cat", "first\n"),
];

pub fn trials() -> Vec<Trial> {
    static JAR: std::sync::LazyLock<std::path::PathBuf> = std::sync::LazyLock::new(|| {
        let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("cached");
        process::javac(&in_repository(SOURCE), &folder.join("classes")).unwrap();
        let packing = ["-0cfe", "app.jar", "Cached", "-C", "classes", "."];
        process::succeed(Command::new("jar").current_dir(&folder).args(packing)).unwrap();
        folder.join("app.jar")
    });
    const SOURCE: &str = "tests/runner/sources/Cached.java";
    let trial = |&(name, script, expected): &(&str, &'static str, &'static str)| {
        Trial::test(format!("cache::{name}"), move || {
            let folder = tempfile::tempdir()?;
            let mut shell = Command::new("sh");
            shell.args(["-ec", &[PRELUDE, script].concat()]).current_dir(&folder);
            shell.env("XDG_CACHE_HOME", folder.path().join("cache")).env("VM", executable());
            let output = shell.env("JAR", &*JAR).env("SOURCE", in_repository(SOURCE)).output()?;
            let [printed, errors] =
                [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
            assert_eq!((output.status.code(), &*printed), (Some(0), expected), "{errors}");
            Ok(())
        })
    };
    CASES.iter().map(trial).collect()
}
