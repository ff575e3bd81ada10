//! `--scan` on what obfuscators and compilers make, against real runs, and the code that it writes back.

mod generator;
mod obfuscator;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use libtest_mimic::Trial;
use obfuscator::Obfuscated;
use serde_json::Value as Json;

use crate::compilers;
use crate::process::{self, dalvik_run, succeed};

/// The names that decoders depend on, and the classes that R8 would otherwise see through.
const R8_RULES: &str = "
    -keep class Shop { public static void main(java.lang.String[]); }
    -keep class Decoders { public *; }
    -keep class Decoders$Keyed, Decoders$Reflected { *; }
    -keep,allowobfuscation class Decoders$Guard, Decoders$Chunks, Decoders$Referred, Decoders$Counting { *; }
    -allowaccessmodification
    -dontwarn javax.**,jdk.**,sun.**";

static SHOP: LazyLock<(PathBuf, Vec<String>)> = LazyLock::new(|| {
    let shop =
        Obfuscated::new(include_str!("../sources/Shop.java"), include_str!("../sources/Decoders.java"));
    let sources = [("Shop.java", &*shop.app), ("Decoders.java", &shop.decoders), ("rules.pro", R8_RULES)];
    (build("shop", &sources, "R8", &["--pg-conf", "rules.pro"]), shop.strings)
});

/// A folder with the `classes.dex` that D8 or R8 makes of the Java among `sources`.
fn build(name: &str, sources: &[(&str, &str)], tool: &str, options: &[&str]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scanning").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    sources.iter().for_each(|(file, text)| fs::write(folder.join(file), text).unwrap());
    let java = sources.iter().filter(|(file, _)| file.ends_with(".java")).map(|(file, _)| folder.join(file));
    succeed(process::javac_into(&folder.join("classes")).args(java)).unwrap();
    succeed(Command::new("jar").current_dir(&folder).args(["-cMf", "app.jar", "-C", "classes", "."]))
        .unwrap();
    let options = [options, &["--release", "--min-api", "26", "--output", ".", "app.jar"]].concat();
    compilers::run(tool, &folder, &options).unwrap();
    folder
}

fn output(folder: &Path, line: &str) -> String {
    let output = dalvik_run(folder, &line.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(output.status, Some(0), "{line}: {}", output.stderr);
    output.stdout
}

fn sites(folder: &Path, line: &str) -> Vec<Json> {
    output(folder, line).lines().map(|site| serde_json::from_str(site).unwrap()).collect()
}

/// Checks that a file is sound and prints what `classes.dex` does, and returns its code.
fn check_rewritten(folder: &Path, file: &str) -> String {
    output(folder, &format!("--verify {file}"));
    succeed(Command::new("dexdump").current_dir(folder).args(["-d", "-o", "/dev/null", file])).unwrap();
    assert!(output(folder, file) == output(folder, "classes.dex"), "{file} prints something else");
    output(folder, &format!("--list=code {file}"))
}

fn one_command_gets_every_string_back() {
    let (folder, strings) = &*SHOP;
    let (before, printed) = (output(folder, "--list=code classes.dex"), output(folder, "classes.dex"));
    let sites = sites(folder, "--scan --write-dex readable.dex classes.dex");
    let found = |site: &Json| site["result"].as_str().or(site["changed"]["2"][0].as_str()).map(str::to_owned);
    let found: BTreeSet<_> = sites.iter().filter_map(found).collect();
    let after = check_rewritten(folder, "readable.dex");
    for text in strings {
        let literal = format!("\"{text}\"");
        assert!(printed.contains(text) && !before.contains(&literal), "{text} is not used, or not hidden");
        assert!(found.contains(text), "{text} is not among {found:#?}");
        assert!(after.contains(&literal) || !text.is_ascii(), "{text} is not in the code");
    }

    let app = output(folder, "--list=code readable.dex Shop");
    let decoders: BTreeSet<_> = sites.iter().filter_map(|site| site["decoder"].as_str()).collect();
    let called: Vec<_> =
        decoders.iter().filter(|&&it| !it.starts_with("Ljava/") && app.contains(it)).collect();
    assert_eq!(called.len(), 1, "only the decoder that counts should still be called: {called:?}");
    assert!(!app.contains("fill-array-data") && !app.contains("Method;->invoke"), "{app}");
}

fn a_pattern_names_several_decoders() {
    let sites = sites(&SHOP.0, "--scan Decoders$Keyed.*,*$Reflected.de* classes.dex");
    let class = |site: &Json| site["decoder"].as_str().unwrap().split(';').next().unwrap().to_owned();
    assert!(
        sites
            .iter()
            .map(class)
            .collect::<BTreeSet<_>>()
            .iter()
            .eq(["LDecoders$Keyed", "LDecoders$Reflected"])
    );
    assert!(sites.iter().all(|site| SHOP.1.iter().any(|text| site["result"] == **text)), "{sites:?}");
}

fn the_input_is_never_overwritten() {
    let (folder, before) = (tempfile::tempdir().unwrap(), fs::read(SHOP.0.join("classes.dex")).unwrap());
    let input = folder.path().join("classes.dex");
    fs::write(&input, &before).unwrap();
    fs::hard_link(&input, folder.path().join("hard.dex")).unwrap();
    std::os::unix::fs::symlink(&input, folder.path().join("soft.dex")).unwrap();
    for output in ["classes.dex", ".", "hard.dex", "soft.dex"] {
        let refused = dalvik_run(folder.path(), &["--scan", "--write-dex", output, "classes.dex"], "");
        assert_eq!((refused.status, &*refused.stdout), (Some(2), ""));
        assert!(refused.stderr.contains("would change the input"), "{}", refused.stderr);
    }
    assert!(fs::read(input).unwrap() == before);
}

fn generated_programs_get_no_wrong_value() {
    let seed = std::env::var("DALVIK_SCAN_SEED").map_or(1, |seed| seed.parse().unwrap());
    let folder = build("generated", &[("Generated.java", &generator::program(seed, 40))], "D8", &[]);
    let printed = output(&folder, "classes.dex");
    let real: BTreeSet<_> = printed.lines().collect();
    let number = |result: &str| result.split(' ').next().unwrap().parse::<i64>().unwrap();
    for file in ["classes.dex", "app.jar"] {
        let sites = sites(&folder, &format!("--scan Generated.decode --write-dex {file}.dex {file}"));
        let decoded: BTreeSet<_> = sites.iter().filter_map(|site| site["result"].as_str()).collect();
        // A site that is not constant in a wrapper is not known by its number, and has a line for each call too.
        let is_open =
            |site: &&Json| site["result"].is_null() && site["caller"].as_str().unwrap().contains("->m");
        let open: Vec<_> = sites.iter().filter(is_open).collect();
        assert!(open.iter().all(|site| site["error"] != "not constant" || site["message"].is_string()));
        let open: BTreeSet<_> = open
            .iter()
            .filter_map(|it| it["constant_args"]["0"].as_i64().or(it["args"][0].as_i64()))
            .collect();
        let known: BTreeSet<_> =
            decoded.iter().map(|result| number(result)).filter(|it| !open.contains(it)).collect();
        let missed: Vec<_> =
            real.iter().filter(|it| known.contains(&number(it)) && !decoded.contains(*it)).collect();
        assert!(missed.is_empty(), "in {file}, sites that are said to be known also give {missed:?}");
        assert!(
            2 * known.len() > open.len(),
            "in {file}, {} sites are known, and {} not",
            known.len(),
            open.len()
        );
        check_rewritten(&folder, &format!("{file}.dex"));
    }
}

pub fn trials() -> Vec<Trial> {
    process::trials(
        "scanning",
        &[
            ("one command gets every string back", one_command_gets_every_string_back),
            ("a pattern names several decoders", a_pattern_names_several_decoders),
            ("the input is never overwritten", the_input_is_never_overwritten),
            ("generated programs get no wrong value", generated_programs_get_no_wrong_value),
        ],
    )
}
