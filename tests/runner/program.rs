//! The programs under `tests/programs`, and what their `// key: value` comments and `.out` files say they must do.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use dalvik_tests::in_repository;
use libtest_mimic::Trial;

use crate::compilers;
use crate::process::{self, Output};

const MODES: [(&str, &[&str]); 5] = [
    ("default", &[]),
    ("interp", &["--jit=off"]),
    ("eager", &["--jit=eager"]),
    ("gc", &["--jit=eager", "--gc-stress"]),
    // With four compiler threads, where there is the work for them.
    ("warm", &["-XX:ActiveProcessorCount=5"]),
];

/// The topics whose programs are run a second time, from the cache.
const WARM_TOPICS: [&str; 4] = ["invoke", "jit", "reflection", "translation"];

/// The topics whose programs would prove nothing if they were only interpreted.
const COMPILER_TOPICS: [&str; 4] = ["intrinsics", "jit", "kotlin", "simplifier"];

pub static PROGRAMS: LazyLock<Vec<Program>> = LazyLock::new(|| {
    let topics = sorted_entries(&in_repository("tests/programs"));
    let is_source = |file: &PathBuf| file.extension().is_some_and(|it| it == "java" || it == "kt");
    topics.iter().flat_map(|topic| sorted_entries(topic)).filter(is_source).map(Program::read).collect()
});

/// What the VM is given.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    ClassFiles,
    D8,
    R8,
}

impl Form {
    fn label(self) -> &'static str {
        match self {
            Self::ClassFiles => "",
            Self::D8 => "::d8",
            Self::R8 => "::r8",
        }
    }

    fn runs_in(self, mode: &str) -> bool {
        self == Self::ClassFiles || matches!(mode, "interp" | "eager")
    }
}

pub struct Program {
    pub source: PathBuf,
    text: String,
    classes: OnceLock<Result<PathBuf, String>>,
}

impl Program {
    fn read(source: PathBuf) -> Self {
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

    fn skips(&self, mode: &str) -> bool {
        self.words("skip").any(|skipped| skipped == mode)
            || mode == "warm" && !WARM_TOPICS.contains(&self.topic())
    }

    fn name(&self) -> &str {
        self.source.file_stem().unwrap().to_str().unwrap()
    }

    fn topic(&self) -> &str {
        self.source.parent().unwrap().file_name().unwrap().to_str().unwrap()
    }

    pub fn is_kotlin(&self) -> bool {
        self.source.extension().is_some_and(|extension| extension == "kt")
    }

    pub fn forms(&self) -> impl Iterator<Item = Form> {
        let others = self.words("also").map(|tool| match tool {
            "d8" => Form::D8,
            "r8" => Form::R8,
            _ => panic!("{tool:?} is neither d8 nor r8"),
        });
        [Form::ClassFiles].into_iter().chain(others)
    }

    fn class_path(&self, form: Form) -> Result<Vec<PathBuf>, String> {
        Ok(match form {
            Form::ClassFiles if self.is_kotlin() => compilers::kotlin_class_path()?,
            Form::ClassFiles => vec![self.classes.get_or_init(|| self.compile()).clone()?],
            Form::D8 => vec![compilers::d8_output()?],
            Form::R8 => vec![compilers::r8_output()?],
        })
    }

    /// The folder of its class files, which is kept for as long as the source stays the same.
    fn compile(&self) -> Result<PathBuf, String> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(self.topic()).join(self.name());
        let stamp = folder.with_extension("compiled");
        if !std::fs::read_to_string(&stamp).is_ok_and(|compiled| compiled == self.text) {
            let _ = std::fs::remove_dir_all(&folder);
            process::javac(&self.source, &folder)?;
            std::fs::write(stamp, &self.text).unwrap();
        }
        Ok(folder)
    }

    fn check(&self, form: Form, mode: &str, flags: &[&str]) -> Result<(), String> {
        let class_path = std::env::join_paths(self.class_path(form)?).unwrap();
        let launch = ["--stats=json", "-cp", class_path.to_str().unwrap(), self.name()];
        // Only when eager does a program wait for the compiler. R8 leaves no name to know its methods by.
        let must_compile =
            COMPILER_TOPICS.contains(&self.topic()) && flags.contains(&"--jit=eager") && form != Form::R8;
        let arguments: Vec<_> = flags
            .iter()
            .copied()
            .chain(must_compile.then_some("--jit-log=compile"))
            .chain(self.words("options"))
            .chain(launch)
            .chain(self.words("args"))
            .collect();
        let input: String = self.directives("stdin").map(|line| format!("{line}\n")).collect();
        let cache = (mode == "warm").then(|| tempfile::tempdir().unwrap());
        let cache = cache.as_ref().map(tempfile::TempDir::path);
        let run = || process::dalvik_run_with(cache, tempfile::tempdir().unwrap().path(), &arguments, &input);
        cache.inspect(|_| _ = run());
        let output = run();
        self.judge(form, mode, &output)
            .and_then(|()| if must_compile { self.check_compiled(&output.stderr) } else { Ok(()) })
            .map_err(|fault| format!("{fault}\nstandard error:\n{}", output.stderr))
    }

    /// Quick code does not count, since it goes through almost no pass.
    fn check_compiled(&self, log: &str) -> Result<(), String> {
        let class = self.words("compiles").next().unwrap_or(self.name());
        let is_optimized = |line: &str| {
            let rest = line.strip_prefix("[jit] ").and_then(|method| method.strip_prefix(class));
            rest.is_some_and(|it| {
                it.starts_with(['.', '$']) && it.contains(" bytes in ") && !it.contains("(quick")
            })
        };
        if log.lines().any(is_optimized) {
            Ok(())
        } else {
            Err(format!("no method of {class} was optimized"))
        }
    }

    fn judge(&self, form: Form, mode: &str, output: &Output) -> Result<(), String> {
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
        let stats = output.stderr.lines().rfind(|line| !line.starts_with("[jit] "));
        let stats = stats.and_then(|line| serde_json::from_str(line).ok());
        let stats: serde_json::Value =
            stats.ok_or("the last line of standard error is not the statistics")?;
        let key = format!("stats {mode}");
        self.directives(&key)
            .filter(|_| form == Form::ClassFiles)
            .chain(["compile_failures <= 0"])
            .try_for_each(|bound| check_bound(&stats, bound))
    }
}

pub fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for program in PROGRAMS.iter() {
        for form in program.forms() {
            for (mode, flags) in
                MODES.into_iter().filter(|(mode, _)| form.runs_in(mode) && !program.skips(mode))
            {
                let name = format!("{}/{}{}::{mode}", program.topic(), program.name(), form.label());
                trials.push(Trial::test(name, move || Ok(program.check(form, mode, flags)?)));
            }
        }
    }
    trials
}

fn sorted_entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> =
        folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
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
