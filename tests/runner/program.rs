//! One Java program, and what its `// key: value` comments and its `.out` file say that it must do.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::process::{self, Output};

pub struct Program {
    source: PathBuf,
    text: String,
    classes: OnceLock<Result<PathBuf, String>>,
}

impl Program {
    pub fn read(source: PathBuf) -> Self {
        Self { text: std::fs::read_to_string(&source).unwrap(), source, classes: OnceLock::new() }
    }

    fn directives(&self, key: &str) -> impl Iterator<Item = &str> {
        self.text
            .lines()
            .filter_map(move |line| line.strip_prefix("// ")?.strip_prefix(key)?.strip_prefix(": "))
    }

    fn words(&self, key: &str) -> impl Iterator<Item = &str> {
        self.directives(key).flat_map(str::split_whitespace)
    }

    pub fn skips(&self, mode: &str) -> bool {
        self.words("skip").any(|skipped| skipped == mode)
    }

    fn name(&self) -> &str {
        self.source.file_stem().unwrap().to_str().unwrap()
    }

    /// The folder of its class files, which is kept for as long as the source stays the same.
    fn compile(&self) -> Result<PathBuf, String> {
        let topic = self.source.parent().unwrap().file_name().unwrap();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(topic).join(self.name());
        let stamp = folder.with_extension("compiled");
        if !std::fs::read_to_string(&stamp).is_ok_and(|compiled| compiled == self.text) {
            let _ = std::fs::remove_dir_all(&folder);
            process::javac(&self.source, &folder)?;
            std::fs::write(stamp, &self.text).unwrap();
        }
        Ok(folder)
    }

    pub fn check(&self, mode: &str, flags: &[&str]) -> Result<(), String> {
        let classes = self.classes.get_or_init(|| self.compile()).as_ref()?.to_str().unwrap();
        let launch = ["--stats=json", "-cp", classes, self.name()];
        let arguments: Vec<_> = flags
            .iter()
            .copied()
            .chain(self.words("options"))
            .chain(launch)
            .chain(self.words("args"))
            .collect();
        let input: String = self.directives("stdin").map(|line| format!("{line}\n")).collect();
        let output = process::dalvik_run(tempfile::tempdir().unwrap().path(), &arguments, &input);
        self.judge(mode, &output).map_err(|fault| format!("{fault}\nstandard error:\n{}", output.stderr))
    }

    fn judge(&self, mode: &str, output: &Output) -> Result<(), String> {
        let status = self.words("exit").next().map_or(0, |status| status.parse().unwrap());
        if output.status != Some(status) {
            return Err(format!("the exit status is {:?}, not {status}", output.status));
        }
        let expected = std::fs::read_to_string(self.source.with_extension("out"))
            .map_err(|cause| format!("its .out file: {cause}"))?;
        if output.stdout != expected {
            let line = expected
                .lines()
                .zip(output.stdout.lines())
                .take_while(|(expected, found)| expected == found)
                .count();
            let (expected, found) = (expected.lines().nth(line), output.stdout.lines().nth(line));
            return Err(format!("line {} is {found:?}, not {expected:?}", line + 1));
        }
        if let Some(missing) = self.directives("stderr").find(|text| !output.stderr.contains(text)) {
            return Err(format!("standard error lacks {missing:?}"));
        }
        let stats = output.stderr.lines().last().and_then(|line| serde_json::from_str(line).ok());
        let stats: serde_json::Value =
            stats.ok_or("the last line of standard error is not the statistics")?;
        let key = format!("stats {mode}");
        self.directives(&key)
            .chain(["compile_failures <= 0"])
            .try_for_each(|bound| check_bound(&stats, bound))
    }
}

/// `bound` is `name >= number` or `name <= number`.
fn check_bound(stats: &serde_json::Value, bound: &str) -> Result<(), String> {
    let [name, relation, limit] = bound.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("{bound:?} is no bound")
    };
    let (found, limit) = (stats[name].as_f64().unwrap(), limit.replace('_', "").parse::<f64>().unwrap());
    let holds = match relation {
        ">=" => found >= limit,
        "<=" => found <= limit,
        _ => panic!("{bound:?} is no bound"),
    };
    if holds { Ok(()) } else { Err(format!("{name} is {found}, but must be {relation} {limit}")) }
}
