//! What is measured, on what, and how one sample is taken.

use std::process::Command;

use dalvik_bench::sides::{Sample, Side, time};
use dalvik_bench::{Outcome, run, scratch, sources};

pub struct Measure {
    pub name: &'static str,
    pub title: &'static str,
    pub unit: &'static str,
    pub subjects: &'static [&'static str],
    /// Processes a side.
    pub rounds: usize,
    pub sample: Sampler,
}

/// Takes the side, the class path and the subject.
type Sampler = fn(Side, &str, &str) -> Outcome<Sample>;

const WORKLOADS: &[&str] = &[
    "Cache",
    "Checkers",
    "Concordance",
    "Flock",
    "Forms",
    "Heat",
    "Interest",
    "Packer",
    "Routes",
    "Script",
    "Spelling",
    "Tally",
];
const PROGRAMS: &[&str] = &["ANTLR", "Clojure", "Lucene", "Saxon"];

pub const LUCENE: &str = "/usr/share/maven-repo/org/apache/lucene/lucene-core/8.x/lucene-core-8.x.jar";

pub const MEASURES: [Measure; 7] = [
    Measure::of_time("peak", "Peak time, against C2", WORKLOADS, peak),
    Measure::of_time("cold", "Whole process, with warm-up", WORKLOADS, cold),
    Measure::of_time("programs", "Real programs, first run", PROGRAMS, first_run),
    Measure::of_time("warm", "Real programs, second run", PROGRAMS, second_run),
    Measure::of_time("interp", "Interpreter, against -Xint", WORKLOADS, interpreted),
    Measure { rounds: 21, ..Measure::of_time("startup", "Hello world, time", &["Hello"], start_up) },
    Measure { unit: "MiB", ..Measure::of_time("memory", "Hello world, memory", &["Hello"], peak_memory) },
];

impl Measure {
    const fn of_time(
        name: &'static str,
        title: &'static str,
        subjects: &'static [&'static str],
        sample: Sampler,
    ) -> Self {
        Self { name, title, unit: "ms", subjects, rounds: 3, sample }
    }
}

/// The mean milliseconds of the later half of the iterations that `Run` printed, and their checksum.
fn settled(printed: &str) -> Outcome<Sample> {
    let iterations: Vec<(&str, &str)> = printed.lines().filter_map(|line| line.split_once(' ')).collect();
    let (_, checksum) = *iterations.first().ok_or("no iteration ran")?;
    if iterations.iter().any(|&(_, other)| other != checksum) {
        return Err(format!("the checksum changed:\n{printed}").into());
    }
    let later = &iterations[iterations.len() / 2..];
    let total: f64 = later.iter().map(|(nanoseconds, _)| nanoseconds.parse::<f64>()).sum::<Result<_, _>>()?;
    Ok((total / 1e6 / later.len() as f64, checksum.to_owned()))
}

fn peak(side: Side, classes: &str, workload: &str) -> Outcome<Sample> {
    settled(&run(side.command().args(["-Xmx1g", "-cp", classes, "Run", workload, "40", "100"]))?)
}

fn cold(side: Side, classes: &str, workload: &str) -> Outcome<Sample> {
    let (whole, printed) =
        time(side.command().args(["-Xmx1g", "-cp", classes, "Run", workload, "10", "100"]))?;
    Ok((whole, settled(&printed)?.1))
}

fn interpreted(side: Side, classes: &str, workload: &str) -> Outcome<Sample> {
    settled(&run(side.command().args(["-Xint", "-Xmx1g", "-cp", classes, "Run", workload, "4", "5"]))?)
}

fn start_up(side: Side, classes: &str, main: &str) -> Outcome<Sample> {
    time(side.command().args(["-cp", classes, main]))
}

fn peak_memory(side: Side, classes: &str, main: &str) -> Outcome<Sample> {
    let printed =
        run(Command::new("time").args(["-f", "%M"]).args(side.words()).args(["-cp", classes, main]))?;
    let (greeting, kibibytes) = printed.trim_end().rsplit_once('\n').ok_or("time printed nothing")?;
    Ok((kibibytes.parse::<f64>()? / 1024.0, greeting.to_owned()))
}

/// Our time includes translating the class files, and writing the cache.
fn first_run(side: Side, classes: &str, name: &str) -> Outcome<Sample> {
    program(&mut side.command(), classes, name)
}

/// HotSpot has the AOT cache of a training run.
fn second_run(side: Side, classes: &str, name: &str) -> Outcome<Sample> {
    let option =
        |name| (side == Side::HotSpot).then(|| format!("-XX:{name}={}", scratch("cache.aot").display()));
    program(side.command().args(option("AOTCacheOutput")), classes, name)?;
    program(side.command_with_cache().args(option("AOTCache")), classes, name)
}

/// Debian's JARs, as they are.
fn program(vm: &mut Command, classes: &str, name: &str) -> Outcome<Sample> {
    let jars = |names: &str| {
        Vec::from_iter(names.split(' ').map(|it| format!("/usr/share/java/{it}.jar"))).join(":")
    };
    let generated = scratch("parser");
    let (class_path, arguments) = match name {
        "ANTLR" => (
            jars("antlr4 antlr4-runtime antlr3-runtime stringtemplate4 treelayout"),
            vec!["org.antlr.v4.Tool", "-o", generated.to_str().ok_or("the path is not text")?, "Query.g4"],
        ),
        "Clojure" => (jars("clojure"), vec!["clojure.main", "primes.clj"]),
        "Lucene" => (format!("{}:{LUCENE}", packed(classes)?), vec!["Search"]),
        "Saxon" => (jars("Saxon-HE"), vec!["net.sf.saxon.Transform", "-it", "-xsl:orders.xsl"]),
        _ => return Err("there is no such program".into()),
    };
    let (whole, mut result) =
        time(vm.current_dir(sources("programs")).args(["-cp", &class_path]).args(arguments))?;
    if generated.exists() {
        result += &std::fs::read_to_string(generated.join("QueryParser.java"))?;
        std::fs::remove_dir_all(generated)?;
    }
    Ok((whole, result))
}

/// The folders of a class path as one JAR, since an AOT cache takes no folder.
fn packed(classes: &str) -> Outcome<String> {
    let jar = scratch("classes/programs.jar");
    if !jar.exists() {
        let folders = classes.split(':').flat_map(|folder| ["-C", folder, "."]);
        run(Command::new("jar").arg("-cf").arg(&jar).args(folders))?;
    }
    Ok(jar.display().to_string())
}
