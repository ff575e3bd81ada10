//! `--scan` against a real run of a program that changes its arrays by every other name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use libtest_mimic::{Failed, Trial};

use crate::process::{self, dalvik_run};

const SOURCE: &str = include_str!("sources/Aliases.java");

#[rustfmt::skip]
const DECODERS: [&str; 12] = [
    ".show", ".flip", ".both", "$Decoders.keyed", "$Decoders.patched", "$Decoders.rolling", "$Decoders.chained",
    "$Decoders.configured", "$Decoders.cached", "$Decoders.lazy", "$Decoders.own", "$Decoders$Plain.plain",
];

/// A decoder gives the line of its site, and then its text.
fn by_line(note: &str) -> (usize, String) {
    let (line, text) = note.split_once(' ').unwrap();
    (line.parse().unwrap(), text.to_owned())
}

fn scan_and_run_agree() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/runner/sources/Aliases.java");
    process::javac(&source, &folder.path().join("classes"))?;
    process::succeed(
        Command::new("jar").current_dir(&folder).args(["-cMf", "app.jar", "-C", "classes", "."]),
    )?;
    let run = |arguments: &[&str]| {
        let output = dalvik_run(folder.path(), arguments, "");
        assert_eq!(output.status, Some(0), "{}", output.stderr);
        output.stdout
    };

    let mut real = BTreeMap::<usize, BTreeSet<String>>::new();
    for (line, text) in run(&["app.jar"]).lines().map(by_line) {
        real.entry(line).or_default().insert(text);
    }
    let answers: String =
        DECODERS.map(|decoder| run(&["--scan", &format!("Aliases{decoder}"), "app.jar"])).concat();
    assert_eq!(answers.lines().count(), real.len(), "each site is run, and has a line to itself");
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
            Some(text) if !real[&line].iter().eq([text]) => {
                faults.push(format!("{text} for {:?}: {code}", real[&line]))
            }
            None if code.ends_with("// known") => faults.push(format!("not decoded: {code}")),
            _ => {}
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

pub fn trials() -> Vec<Trial> {
    vec![Trial::test("aliases::a scan and a run agree", scan_and_run_agree)]
}
