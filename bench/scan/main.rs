//! `--scan` of every hidden string in a large app, beside the time that `dexdump -d` takes to print that app.
//!
//! Given the paths of apps, it times `--scan` with no method named on each of those instead.

mod app;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use dalvik_bench::{Outcome, compile, run, scratch, sources};

const ROUNDS: usize = 5;

/// The milliseconds that a whole process takes, with nothing spent on keeping its output.
fn time(command: &mut Command) -> Outcome<f64> {
    let start = Instant::now();
    let status = command.stdout(Stdio::null()).status().map_err(|cause| format!("{command:?}: {cause}"))?;
    if status.success() {
        Ok(start.elapsed().as_secs_f64() * 1e3)
    } else {
        Err(format!("{command:?}: {status}").into())
    }
}

/// Times two commands in turn, and prints their medians.
fn compare(scan: impl Fn() -> Command, app: &Path) -> Outcome<()> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        times[0].push(time(scan().stderr(Stdio::null()))?);
        times[1].push(time(Command::new("dexdump").arg("-d").arg(app))?);
    }
    let [ours, dexdump] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    println!("--scan {ours:.0} ms, dexdump -d {dexdump:.0} ms, ratio {:.2}", ours / dexdump);
    Ok(())
}

fn scan(options: &[&str], app: &Path) -> Command {
    let mut command = Command::new(dalvik_tests::executable());
    command.args(["--sandbox", "--scan"]).args(options).arg(app);
    command
}

fn main() -> Outcome<()> {
    // Cargo adds `--bench`.
    let apps: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    for app in apps.iter().map(Path::new) {
        print!("{}: ", app.display());
        compare(|| scan(&[], app), app)?;
    }
    if apps.is_empty() { generated() } else { Ok(()) }
}

fn generated() -> Outcome<()> {
    let (files, apk) = (scratch("scan"), scratch("scan.apk"));
    fs::create_dir_all(&files)?;
    let decoder = fs::read(compile(&sources("scan"), ".")?.join("Hidden.class"))?;
    let classes = [dalvik_dexer::ClassFile::parse(&decoder)?.lower()?, app::classes()].concat();
    for (number, dex) in (1..).zip(dalvik_dex::write::write_files(&classes)?) {
        fs::write(
            files.join(if number == 1 { "classes.dex".into() } else { format!("classes{number}.dex") }),
            dex,
        )?;
    }
    fs::write(files.join("AndroidManifest.xml"), "<manifest package='large.app'/>")?;
    run(Command::new("jar").arg("-cMf").arg(&apk).arg("-C").arg(&files).arg("."))?;

    let scan = || scan(&["Hidden.decode"], &apk);
    let printed = run(&mut scan())?;
    let result = |line: &str| Some(line.split_once(r#""result":""#)?.1.strip_suffix("\"}")?.to_owned());
    let (mut found, mut expected): (Vec<_>, Vec<_>) =
        (printed.lines().map(result).collect(), app::secrets().map(Some).collect());
    found.sort();
    expected.sort();
    if found != expected {
        return Err("the scan did not decode every string".into());
    }

    println!("{} sites in {} methods", found.len(), app::METHODS);
    compare(scan, &apk)
}
