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
        "overridden steady listed mapped stepped invoked fetched trimmed property timed worked given chosen counted",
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
    assert_eq!(answers.lines().count(), real.len() + never_run, "each site has a line to itself");
    let (mut decoded, mut faults) = (BTreeMap::new(), Vec::new());
    for answer in answers.lines() {
        match serde_json::from_str::<serde_json::Value>(answer)? {
            site if site["error"] == "not constant" => {}
            ref site if let Some(note) = site["result"].as_str() => decoded.extend([by_line(note)]),
            _ => faults.push(answer.to_owned()),
        }
    }
    for (line, code) in (1..).zip(SOURCE.lines().map(str::trim)) {
        match decoded.get(&line) {
            Some(text) if real.get(&line).is_some_and(|real| !real.iter().eq([text])) => {
                faults.push(format!("{text} for {:?}: {code}", real[&line]))
            }
            None if code.ends_with("// known") => faults.push(format!("not decoded: {code}")),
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

pub fn trials() -> Vec<Trial> {
    let openings = OPENINGS.map(|(statement, opens)| {
        Trial::test(format!("aliases::a key beside {statement}"), move || {
            code_out_of_view_is_doubted(statement, opens)
        })
    });
    [Trial::test("aliases::a scan and a run agree", scan_and_run_agree)].into_iter().chain(openings).collect()
}
