//! What the benchmarks share: running programs, and compiling Java.

pub mod sides;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// Returns what the command printed, on either stream.
pub fn run(command: &mut Command) -> Outcome<String> {
    let output = command.output().map_err(|cause| format!("{command:?}: {cause}"))?;
    let printed = String::from_utf8([output.stdout, output.stderr].concat())?;
    if output.status.success() { Ok(printed) } else { Err(format!("{command:?}: {printed}").into()) }
}

pub fn sources(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)
}

pub fn scratch(name: &str) -> PathBuf {
    let running = std::env::current_exe().expect("a process can find its executable");
    running
        .ancestors()
        .nth(3)
        .expect("Cargo runs it from <target>/<profile>/deps")
        .join("tmp/bench")
        .join(name)
}

/// Compiles every Java file in `folder`, and returns the folder of classes.
pub fn compile(folder: &Path, class_path: &str) -> Outcome<PathBuf> {
    let classes = scratch("classes").join(folder.file_name().ok_or("the folder has no name")?);
    let mut javac = Command::new("javac");
    // As D8 would have it. Otherwise HotSpot pays for starting `java.lang.invoke` at the first `+`.
    javac.args(["-XDstringConcat=inline", "-cp", class_path, "-d"]).arg(&classes);
    for entry in folder.read_dir()? {
        javac.args(Some(entry?.path()).filter(|path| path.extension().is_some_and(|kind| kind == "java")));
    }
    run(&mut javac)?;
    Ok(classes)
}

/// The options with which a C compiler finds `jni.h`.
pub fn jni_headers(jdk: &Path) -> [String; 2] {
    ["include", "include/linux"].map(|folder| format!("-I{}", jdk.join(folder).display()))
}

/// Runs ours and a rival in turns. Each prints lines of a name, a tab and a figure; this gives each side's least.
pub fn best_of_each(commands: &mut [Command; 2], turns: usize) -> Outcome<Vec<(String, [f64; 2])>> {
    let mut rows = Vec::<(String, [f64; 2])>::new();
    for side in [0, 1].repeat(turns) {
        for (index, line) in run(&mut commands[side])?.lines().enumerate() {
            let (name, figure) = line.split_once('\t').ok_or_else(|| format!("no figure: {line}"))?;
            if index == rows.len() {
                rows.push((name.to_owned(), [f64::INFINITY; 2]));
            }
            rows[index].1[side] = rows[index].1[side].min(figure.parse()?);
        }
    }
    Ok(rows)
}

pub fn print_ratios(rival: &str, unit: &str, rows: &[(String, [f64; 2])]) {
    println!("{:26}{:>12}{rival:>12}{:>8}", "", "dalvik-run", "ratio");
    for (name, [ours, theirs]) in rows {
        println!("{name:26}{ours:>9.1} {unit}{theirs:>9.1} {unit}{:>8.2}", ours / theirs);
    }
}
