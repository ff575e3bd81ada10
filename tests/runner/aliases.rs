//! `--scan` against a real run of a program that changes its arrays by every other name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use libtest_mimic::{Failed, Trial};

use crate::process::{self, dalvik_run};

const SOURCE: &str = include_str!("sources/Aliases.java");

/// The classes in `Aliases`, and their decoders.
const DECODERS: [(&str, &str); 5] = [
    ("", "show flip both"),
    ("$Decoders", "keyed patched rolling chained configured cached lazy own"),
    ("$Decoders$Plain", "plain"),
    (
        "$Hidden",
        "constructed overridden steady listed mapped stepped invoked fetched trimmed property timed worked given chosen counted",
    ),
    (
        "$Stateful",
        "tiring firstWins indexed miskeyed memoized commanded scratched renewed ensured conditional built",
    ),
];

/// Statements of a program whose decoder has a key, and whether they may let other code change that.
const OPENINGS: [(&str, bool); 9] = [
    ("for (var field : Class.forName(args[0]).getDeclaredFields()) field.set(null, args[1]);", true),
    ("args.getClass().getDeclaredField(args[0]).set(null, args[1]);", true),
    ("Class.forName(args[0]).getMethod(args[1]).invoke(null);", true),
    ("Class.class.getMethod(\"getDeclaredFields\").invoke(Class.forName(args[0]));", true),
    ("System.loadLibrary(args[0]);", true),
    ("new java.net.URLClassLoader(new java.net.URL[0]).loadClass(args[0]);", true),
    ("Class.forName(args[0]).getDeclaredField(\"other\").set(null, args[1]);", false),
    ("Class.forName(\"java.lang.Integer\").getField(args[0]).get(null);", false),
    ("args[0].getClass().getMethod(\"length\").invoke(args[0]);", false),
];

/// A decoder gives the line of its site, and then its text.
fn by_line(note: &str) -> (usize, String) {
    let (line, text) = note.split_once(' ').unwrap();
    (line.parse().unwrap(), text.to_owned())
}

/// Compiles a source into the folder `name`, and packs that as `name.jar`.
fn pack(source: &Path, folder: &Path, name: &str) -> Result<(), Failed> {
    process::javac(source, &folder.join(name))?;
    let jar = format!("{name}.jar");
    Ok(process::succeed(Command::new("jar").current_dir(folder).args(["-cMf", &jar, "-C", name, "."]))
        .map(drop)?)
}

fn output(folder: &Path, arguments: &[&str]) -> String {
    let output = dalvik_run(folder, arguments, "");
    assert_eq!(output.status, Some(0), "{}", output.stderr);
    output.stdout
}

fn scan_and_run_agree() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("runner/sources");
    pack(&sources.join("Aliases.java"), folder.path(), "app")?;
    process::javac(&sources.join("Driver.java"), &folder.path().join("driver"))?;
    let run = |arguments: &[&str]| output(folder.path(), arguments);

    let mut real = BTreeMap::<usize, BTreeSet<String>>::new();
    for (line, text) in run(&["-cp", "app.jar:driver", "Driver"]).lines().map(by_line) {
        real.entry(line).or_default().insert(text);
    }
    let decoders = DECODERS
        .iter()
        .flat_map(|(class, all)| all.split(' ').map(move |name| format!("Aliases{class}.{name}")));
    let answers: String = decoders.map(|decoder| run(&["--scan", &decoder, "app.jar"])).collect();
    let never_run = SOURCE.matches("if (!yes)").count();
    let sites = answers.lines().map(serde_json::from_str).collect::<Result<Vec<serde_json::Value>, _>>()?;
    let calls: Vec<_> =
        sites.chunk_by(|a, b| (&a["caller"], &a["offset"]) == (&b["caller"], &b["offset"])).collect();
    assert_eq!(calls.len(), real.len() + never_run, "each call has a line of the source to itself");
    let (mut decoded, mut faults) = (BTreeMap::<_, BTreeSet<_>>::new(), Vec::new());
    for call in calls {
        let failed = call.iter().filter(|site| site["result"].is_null());
        faults.extend(failed.clone().filter(|it| it["error"] != "not constant").map(ToString::to_string));
        for note in
            call.iter().filter_map(|site| site["result"].as_str()).filter(|_| failed.clone().count() == 0)
        {
            let (line, text) = by_line(note);
            decoded.entry(line).or_default().insert(text);
        }
    }
    for (line, code) in (1..).zip(SOURCE.lines().map(str::trim)) {
        match decoded.get(&line) {
            Some(texts) if real.get(&line).is_some_and(|real| !real.is_subset(texts)) => {
                faults.push(format!("{texts:?} for {:?}: {code}", real[&line]))
            }
            texts if code.ends_with("// known") && texts.is_none_or(|texts| texts.len() > 1) => {
                faults.push(format!("not decoded: {code}"))
            }
            _ => {}
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

fn code_out_of_view_is_doubted(statement: &str, opens: bool) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let source = format!(
        "public class App {{
            static String key = \"old\";
            static String decode(String text) {{ return text + key; }}
            static String site() {{ return decode(\"x-\"); }}
            static void open(String[] args) throws Exception {{ {statement} }}
        }}"
    );
    std::fs::write(folder.path().join("App.java"), source)?;
    pack(&folder.path().join("App.java"), folder.path(), "app")?;
    let scanned = dalvik_run(folder.path(), &["--scan", "App.decode", "app.jar"], "");
    assert_eq!(scanned.stderr.contains("--closed-world"), opens, "{}", scanned.stderr);
    let answer = scanned.stdout;
    let refusal = ["\"not constant\"", "LApp;->key", "LApp;->open(", "--closed-world"];
    assert_eq!(refusal.map(|part| answer.contains(part)), [opens; 4], "{answer}");
    assert_eq!(answer.contains("x-old"), !opens, "{answer}");
    assert!(output(folder.path(), &["--closed-world", "--scan", "App.decode", "app.jar"]).contains("x-old"));
    Ok(())
}

/// Code in a library of an app, and whether it may change a key that is private to another class.
const LIBRARIES: [(&str, bool); 9] = [
    ("for (var field : args.getClass().getDeclaredFields()) field.set(args, args[1]);", false),
    ("Class.forName(args[0]).getMethod(args[1]).invoke(null);", false),
    ("new java.net.URLClassLoader(new java.net.URL[0]).loadClass(args[0]);", false),
    ("System.loadLibrary(args[0]);", true),
    ("System.load(args[0]);", true),
    ("Class.forName(args[0]).getDeclaredField(args[1]).set(null, null);", true),
    ("((char[]) Class.forName(args[0]).getDeclaredField(args[1]).get(null))[0] = 0;", true),
    ("find(Class.forName(args[0]), args[1]).set(null, null);", true),
    ("find(App.class, \"key\").set(args, null);", true),
];

fn a_library_is_doubted_only_if_it_is_aimed() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let library = |(number, (statement, _)): (usize, &(&str, bool))| {
        format!(
            "class Library{number} {{
                static java.lang.reflect.Field find(Class<?> in, String name) throws Exception {{ return in.getDeclaredField(name); }}
                static void open(String[] args) throws Exception {{ {statement} }}
            }}"
        )
    };
    let app = "public class App {
        private static char[] key = {'o', 'l', 'd'};
        static String decode(String text) { return text.concat(new String(key)); }
        static String site() { return decode(\"x-\"); }
    }";
    let libraries: String = LIBRARIES.iter().enumerate().map(library).collect();
    std::fs::write(folder.path().join("App.java"), format!("{app}{libraries}"))?;
    process::javac(&folder.path().join("App.java"), folder.path())?;
    for (number, (statement, is_aimed)) in LIBRARIES.into_iter().enumerate() {
        let library = format!("Library{number}.class");
        let scanned = dalvik_run(folder.path(), &["-cp", &library, "--scan", "App.decode", "App.class"], "");
        assert_eq!(scanned.stdout.contains("x-old"), !is_aimed, "{statement}\n{}", scanned.stdout);
        assert_eq!(scanned.stderr.contains("taken to leave them alone"), !is_aimed, "{}", scanned.stderr);
    }
    Ok(())
}

fn loaded_code_is_doubted_where_it_can_name_a_key() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let source = "public class App {
        static final char[] SECRET = {'o', 'l', 'd'};
        static String decode(String text) { return text.concat(new String(SECRET)); }
        static String site() { return decode(\"x-\"); }
    }
    class Native { static void open() { System.loadLibrary(\"x\"); } }
    class Plugins { static Object open() { return new java.net.URLClassLoader(new java.net.URL[0]); } }";
    std::fs::write(folder.path().join("App.java"), source)?;
    process::javac(&folder.path().join("App.java"), folder.path())?;
    std::fs::create_dir_all(folder.path().join("lib/arm64-v8a"))?;
    let cases = [
        ("Native", "App\0other\0", false),
        ("Native", "Other\0SECRET\0", false),
        ("Native", "App\0SECRET\0", true),
        ("Plugins", "", true),
    ];
    for (opener, strings, is_doubted) in cases {
        std::fs::write(folder.path().join("lib/arm64-v8a/libx.so"), strings)?;
        let files = ["-cMf", "app.jar", "App.class", &format!("{opener}.class"), "lib"];
        process::succeed(Command::new("jar").current_dir(&folder).args(files))?;
        let answer = output(folder.path(), &["--scan", "App.decode", "app.jar"]);
        assert_eq!(
            [answer.contains(opener), !answer.contains("x-old")],
            [is_doubted; 2],
            "{strings:?}: {answer}"
        );
    }
    Ok(())
}

pub fn trials() -> Vec<Trial> {
    let openings = OPENINGS.map(|(statement, opens)| {
        Trial::test(format!("aliases::a key beside {statement}"), move || {
            code_out_of_view_is_doubted(statement, opens)
        })
    });
    [
        Trial::test("aliases::a scan and a run agree", scan_and_run_agree),
        Trial::test(
            "aliases::loaded code is doubted where it can name a key",
            loaded_code_is_doubted_where_it_can_name_a_key,
        ),
        Trial::test(
            "aliases::a library is doubted only if it is aimed",
            a_library_is_doubted_only_if_it_is_aimed,
        ),
    ]
    .into_iter()
    .chain(openings)
    .collect()
}
