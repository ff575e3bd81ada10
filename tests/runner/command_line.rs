//! The command line: the ways to name a program, the options, and the exit statuses.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use dalvik_tests::executable;
use libtest_mimic::{Failed, Trial};

use crate::process::{self, dalvik_run};

const SOURCE: &str = r#"
package demo;
class Backup { public static void main(String[] args) { System.out.println("backup " + String.join("|", args)); } }
class Restore {
    public static void main(String[] args) {
        boolean asserts = Restore.class.desiredAssertionStatus();
        System.out.println("restore " + System.getProperty("colour") + " " + asserts);
    }
}
class Main { public static void main(String[] args) { System.out.println("main"); } }
class Failing { public static void main(String[] args) { throw new IllegalStateException("no way"); } }
class Leaving { public static void main(String[] args) { System.exit(42); } }
class Idle { static int twice(int x) { return 2 * x; } }
class Caller { static int four() { return Idle.twice(2); } }
class Hot {
    static int step(int x) { int[] cell = {x}; return x == 999 ? -1 : Idle.twice(cell[0]); }
    public static void main(String[] args) { for (int x = 0; x < 1000; x++) step(x); }
}
"#;

const OWN_JSON: &str =
    r#"package org.json; public class JSONObject { public String toString() { return "own"; } }"#;

/// A folder of programs in each of the forms that users bring.
static FILES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("command-line");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.join(name), bytes).unwrap();
    let dex_of = |class: &str| {
        dalvik_dexer::translate(&std::fs::read(folder.join(format!("classes/demo/{class}.class"))).unwrap())
            .unwrap()
    };
    let jar = |arguments: &str| {
        process::succeed(Command::new("jar").current_dir(&folder).args(arguments.split(' '))).unwrap()
    };

    write("Demo.java", SOURCE.as_bytes());
    process::javac(&folder.join("Demo.java"), &folder.join("classes")).unwrap();
    write("JSONObject.java", OWN_JSON.as_bytes());
    process::javac(&folder.join("JSONObject.java"), &folder.join("json")).unwrap();
    let own_json = std::fs::read(folder.join("json/org/json/JSONObject.class")).unwrap();
    write("json.dex", &dalvik_dexer::translate(&own_json).unwrap());
    write("backup.dex", &dex_of("Backup"));
    write("idle.dex", &dex_of("Idle"));
    write("cut.dex", &dex_of("Backup")[..200]);
    write("classes.dex", &dex_of("Backup"));
    write("classes2.dex", &dex_of("Restore"));
    let mut mistyped = std::fs::read(folder.join("classes/demo/Idle.class")).unwrap();
    let (imul, fmul, ireturn) = (0x68, 0x6a, 0xac);
    let product = mistyped.windows(2).rposition(|code| code == [imul, ireturn]).unwrap();
    mistyped[product] = fmul;
    write("mistyped.class", &mistyped);
    write("caller.dex", &dex_of("Caller"));
    jar("-cMf two.apk classes.dex classes2.dex");
    jar("-cf all.jar -C classes .");
    jar("-cfe restore.jar demo.Restore -C classes .");
    folder
});

/// A name, the arguments, the exit status, all of standard output, and a part of standard error.
pub type Case = (&'static str, &'static str, i32, &'static str, &'static str);

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("the only main is chosen", "backup.dex a --help -Dx=1", 0, "backup a|--help|-Dx=1\n", ""),
    ("Main is chosen among several", "all.jar", 0, "main\n", ""),
    ("the manifest comes before Main", "restore.jar", 0, "restore null false\n", ""),
    ("the option comes before the manifest", "--main Ldemo/Backup; restore.jar", 0, "backup \n", ""),
    ("several mains are listed", "two.apk", 2, "", "demo.Backup\n  demo.Restore"),
    ("a second DEX file is searched", "--main demo.Restore two.apk", 0, "restore null false\n", ""),
    ("a file with no main is refused", "idle.dex", 2, "", "idle.dex: no class has a public static void main"),
    ("a class is named after a class path", "-cp idle.dex:classes demo/Backup x", 0, "backup x\n", ""),
    ("a class path follows a file", "--class-path=classes --main demo.Main idle.dex", 0, "main\n", ""),
    ("a star stands for a folder's JARs", "-cp * demo.Main", 0, "main\n", ""),
    ("a lone class file runs", "classes/demo/Backup.class", 0, "backup \n", ""),
    ("class files replace the library's org.json", "-cp json --call org.json.JSONObject.toString() idle.dex", 0, "own\n", ""),
    ("DEX does not replace the library's org.json", "--call org.json.JSONObject.toString() json.dex", 0, "{}\n", ""),
    ("a mistyped class gets the nearest", "-cp all.jar demo.Restoer", 2, "", "did you mean demo.Restore?"),
    ("properties and assertions are set", "-Dcolour=a -Dcolour=b=c -ea -Xmx64m -Xss1m restore.jar", 0, "restore b=c true\n", ""),
    ("an uncaught exception gives 1", "-cp classes demo.Failing", 1, "", "IllegalStateException: no way\n\tat demo.Failing.main(Demo.java:11)"),
    ("System.exit gives its status", "-cp classes demo.Leaving", 42, "", ""),
    ("an unknown option is named", "--colour=red backup.dex", 2, "", "unknown option --colour"),
    ("a bad size is named", "-Xmx12q backup.dex", 2, "", "-Xmx12q has no valid size"),
    ("a bad mode lists the good ones", "--jit=maybe backup.dex", 2, "", "on, off, eager"),
    ("a bad seed is named", "--jit-deoptimize=x backup.dex", 2, "", "--jit-deoptimize takes a number, not 'x'"),
    ("a translation takes no class path", "-cp classes --write-dex out.dex backup.dex", 2, "", "no use for a class path"),
    ("a grant needs the sandbox", "--grant classes backup.dex", 2, "", "--grant needs --sandbox"),
    ("a missing file is named", "absent.dex", 2, "", "absent.dex"),
    ("a truncated file is named", "cut.dex", 2, "", "cut.dex: truncated"),
    ("verifying runs nothing", "--verify all.jar", 0, "", ""),
    ("verifying has statistics too", "--stats=json --verify all.jar", 0, "", r#""classes_loaded":0}"#),
    ("a refused file has statistics too", "--stats=json cut.dex", 2, "", r#""classes_loaded":0}"#),
    ("verifying names a bad method", "--verify mistyped.class", 1, "", "Ldemo/Idle;->twice(I)I: at 0x1: register"),
    ("verifying lists what is missing", "--verify=missing caller.dex", 0, "Ldemo/Idle;\n", ""),
    ("verifying uses the class path", "-cp idle.dex --verify=missing caller.dex", 0, "", ""),
    ("a method compiles without running", "--jit-compile=*.twice --jit-dump=asm idle.dex", 0, "", "ret"),
    ("passes are timed", "--jit-compile=*.twice --jit-log=passes idle.dex", 0, "", " ms  simplify"),
    ("the graph is dumped as text", "--jit-compile=*.twice --jit-dump=text idle.dex", 0, "", "shl v"),
    ("the graph is dumped for Graphviz", "--jit-compile=*.twice --jit-dump=dot idle.dex", 0, "", "digraph"),
    ("the graph is dumped for c1visualizer", "--jit-compile=*.twice --jit-dump=cfg idle.dex", 0, "", "begin_cfg"),
    ("inlining is logged", "--jit=eager --jit-log=inlining --jit-show=demo.* -cp classes demo.Hot", 0, "", "inlined demo.Idle.twice at demo.Hot.step@"),
    ("class inlining is logged", "--jit=eager --jit-log=class-inlining --jit-show=demo.* -cp classes demo.Hot", 0, "", "the int[] of demo.Hot.step@0: it does not escape"),
    ("deoptimization is logged", "--jit=eager --jit-log=deopt --jit-show=demo.* -cp classes demo.Hot", 0, "", "): demo.Hot.step at"),
];

pub fn trial(folder: &'static LazyLock<PathBuf>, &(name, arguments, status, stdout, stderr): &Case) -> Trial {
    Trial::test(format!("command-line::{name}"), move || {
        let output = dalvik_run(folder, &arguments.split(' ').collect::<Vec<_>>(), "");
        assert_eq!((output.status, &*output.stdout), (Some(status), stdout), "{}", output.stderr);
        assert!(output.stderr.contains(stderr), "{stderr:?} is not in {:?}", output.stderr);
        Ok(())
    })
}

fn a_lost_result_is_an_error() -> Result<(), Failed> {
    let output = Command::new(executable())
        .current_dir(&*FILES)
        .args(["--call", "demo.Idle.twice", "idle.dex", "2"])
        .stdout(std::fs::File::options().write(true).open("/dev/full")?)
        .output()?;
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr)?.contains("cannot write to standard output"));
    Ok(())
}

pub fn trials() -> Vec<Trial> {
    let lost = Trial::test("command-line::a lost result is an error", a_lost_result_is_an_error);
    CASES.iter().map(|case| trial(&FILES, case)).chain([lost]).collect()
}
