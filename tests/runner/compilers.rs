//! What users bring: the output of kotlinc, D8 and R8, which `tests/install-compilers` installs.
//!
//! Each takes seconds to start, so it runs once for all the programs, and again only when one of them changes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use dalvik_tests::in_repository;
use libtest_mimic::Trial;

use crate::process::{self, dalvik_run, succeed};
use crate::program::{PROGRAMS, Program};

const BUNDLETOOL: &str = "bundletool-1.17.2.jar";
const KOTLIN: &str = "kotlin-2.3.20";

const R8_RULES: &str = "
    -keepclasseswithmembers public class * { public static void main(java.lang.String[]); }
    -keep,allowobfuscation class Shrunk$Ledger { static int share(int, int); }
    -keepattributes SourceFile,LineNumberTable
    -dontwarn org.jetbrains.annotations.**,jdk.**,sun.**";

/// The folder that a step has filled.
type Built = Result<PathBuf, String>;

static KOTLINC: LazyLock<Built> = LazyLock::new(|| {
    let sources = sources_of(Program::is_kotlin);
    cached("kotlinc", &sources, |folder| {
        let home = installed(KOTLIN)?;
        let mut kotlinc = java(folder, &home.join("lib/kotlin-compiler.jar"));
        kotlinc.args(["org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-kotlin-home"]).arg(&home);
        succeed(kotlinc.args(["-d", "programs.jar"]).args(&sources))
    })
});

static JAVAC: LazyLock<Built> = LazyLock::new(|| {
    let mut sources = sources_of(|program| !program.is_kotlin() && program.forms().count() > 1);
    sources.push(in_repository("tests/runner/sources/Shrunk.java"));
    cached("javac", &sources, |folder| {
        let jar = |arguments: &[&str]| succeed(Command::new("jar").current_dir(folder).args(arguments));
        succeed(process::javac_into(&folder.join("programs")).args(&sources))?;
        jar(&["-cMf", "programs.jar", "-C", "programs", "."])
    })
});

/// This R8 cannot read the records among the JDK's internal classes, so its library is `java.*` alone.
static LIBRARY: LazyLock<Built> = LazyLock::new(|| {
    cached("library", &[], |folder| {
        let jar = |arguments: &[&str]| succeed(Command::new("jar").current_dir(folder).args(arguments));
        jar(&["-xf", jdk()?.join("jmods/java.base.jmod").to_str().unwrap(), "classes/java"])?;
        jar(&["-c0Mf", "library.jar", "-C", "classes", "."])
    })
});

/// For an old Android, so that default methods are desugared as well as lambdas.
static D8: LazyLock<Built> = LazyLock::new(|| to_dex("D8", &["--min-api", "21"]));

static R8: LazyLock<Built> = LazyLock::new(|| {
    to_dex(
        "R8",
        &["--release", "--min-api", "26", "--pg-conf", "rules.pro", "--pg-map-output", "mapping.txt"],
    )
});

pub fn kotlin_class_path() -> Result<Vec<PathBuf>, String> {
    Ok(vec![KOTLINC.clone()?.join("programs.jar"), installed(KOTLIN)?.join("lib/kotlin-stdlib.jar")])
}

/// The JAR that has D8 and R8.
pub fn d8() -> Result<PathBuf, String> {
    installed(BUNDLETOOL)
}

pub fn d8_output() -> Result<PathBuf, String> {
    Ok(D8.clone()?.join("dex.zip"))
}

pub fn r8_output() -> Result<PathBuf, String> {
    Ok(R8.clone()?.join("dex.zip"))
}

fn to_dex(tool: &str, options: &[&str]) -> Built {
    let from_java = JAVAC.clone()?;
    let inputs = [kotlin_class_path()?, vec![from_java.join("programs.jar")]].concat();
    cached(tool, &inputs, |folder| {
        fs::write(folder.join("rules.pro"), R8_RULES).unwrap();
        let inputs: Vec<_> = inputs.iter().map(|input| input.to_str().unwrap()).collect();
        run(tool, folder, &[options, &["--output", "dex.zip"], &inputs].concat())
    })
}

/// Runs `D8` or `R8` in a folder.
pub fn run(tool: &str, folder: &Path, arguments: &[&str]) -> Result<(), String> {
    let mut command = java(folder, &d8()?);
    command
        .arg(format!("com.android.tools.r8.{tool}"))
        .arg("--lib")
        .arg(LIBRARY.clone()?.join("library.jar"));
    succeed(command.args(arguments))
}

fn sources_of(is_wanted: fn(&Program) -> bool) -> Vec<PathBuf> {
    PROGRAMS.iter().filter(|program| is_wanted(program)).map(|program| program.source.clone()).collect()
}

/// Calls `build` on an empty folder, unless that was filled from the same inputs, by the same recipes.
fn cached(name: &str, inputs: &[PathBuf], build: impl FnOnce(&Path) -> Result<(), String>) -> Built {
    let mut hasher = DefaultHasher::new();
    include_str!("compilers.rs").hash(&mut hasher);
    inputs.iter().for_each(|input| fs::read(input).unwrap().hash(&mut hasher));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compilers").join(name);
    let stamp = folder.join(format!("{:016x}", hasher.finish()));
    if !stamp.exists() {
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        build(&folder)?;
        fs::write(stamp, "").unwrap();
    }
    Ok(folder)
}

fn installed(name: &str) -> Result<PathBuf, String> {
    let cache = env::var_os("XDG_CACHE_HOME").filter(|folder| !folder.is_empty());
    let cache = cache.map_or_else(|| env::home_dir().unwrap().join(".cache"), PathBuf::from);
    let path = cache.join("dalvik-run/compilers").join(name);
    if path.exists() {
        Ok(path)
    } else {
        Err(format!("{} is missing; tests/run installs it", path.display()))
    }
}

fn jdk() -> Result<PathBuf, String> {
    let path = env::var_os("PATH").unwrap_or_default();
    let javac = env::split_paths(&path).find_map(|folder| folder.join("javac").canonicalize().ok());
    Ok(javac.ok_or("javac is not on PATH")?.ancestors().nth(2).unwrap().to_owned())
}

fn java(folder: &Path, jar: &Path) -> Command {
    let mut java = Command::new("java");
    java.current_dir(folder).args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp"]).arg(jar);
    java
}

fn on_r8_output(arguments: &[&str]) -> process::Output {
    dalvik_run(R8.as_ref().unwrap(), arguments, "")
}

fn the_mapping_restores_a_stack_trace() {
    let obfuscated = on_r8_output(&["-cp", "dex.zip", "Shrunk"]).stderr;
    assert!(obfuscated.contains("Shrunk.main") && !obfuscated.contains("Shrunk$"), "{obfuscated}");
    assert_eq!(obfuscated.lines().count(), 3, "R8 has not inlined `divide`:\n{obfuscated}");
    let expected = "Exception in thread \"main\" Shrunk$Refusal
\tat Shrunk$Ledger.divide(Shrunk.java:10)
\tat Shrunk$Ledger.share(Shrunk.java:5)
\tat Shrunk.main(Shrunk.java:19)
";
    assert_eq!(on_r8_output(&["--mapping", "mapping.txt", "-cp", "dex.zip", "Shrunk"]).stderr, expected);
}

fn the_mapping_finds_a_method_by_its_original_name() {
    let call = ["--mapping", "mapping.txt", "--call", "Shrunk$Ledger.share", "dex.zip", "9", "3"];
    assert_eq!(on_r8_output(&call).stdout, "4\n");
    assert_ne!(on_r8_output(&call[2..]).status, Some(0));
}

pub fn trials() -> Vec<Trial> {
    process::trials(
        "r8",
        &[
            ("the mapping restores a stack trace", the_mapping_restores_a_stack_trace),
            (
                "the mapping finds a method by its original name",
                the_mapping_finds_a_method_by_its_original_name,
            ),
        ],
    )
}
