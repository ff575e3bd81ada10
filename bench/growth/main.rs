//! How costs grow: collecting with the heap, compiling with the method, start-up with the program, and work
//! with the threads.

use std::fs;
use std::path::Path;
use std::process::Command;

use dalvik_bench::sides::{Side, in_turns, time};
use dalvik_bench::{Outcome, compile, run, scratch, sources};
use dalvik_dex::AccessFlags;
use dalvik_dex::model::Class;
use dalvik_tests::executable;

/// Statements to repeat, each time with another number for `#`.
const SHAPES: [(&str, &str); 6] = [
    ("arithmetic", "a = a * # + (b >>> 3); b ^= a + c; c += a & #;"),
    ("branches", "if ((a & #) > b) c += a; else a ^= c + #;"),
    ("loops", "for (int i = 0; i < b; i++) a += v[i] ^ #;"),
    ("arrays", "v[a & #] += v[b + #]; a += c;"),
    ("handlers", "try { a += Math.floorMod(#, a & 3); } catch (ArithmeticException e) { a++; }"),
    ("objects", "{ int[] p = {a, #}; if (p[0] > b) p[1] = c; a = p[0] + p[1]; }"),
];
/// The larger nears the size that a class file allows.
const STATEMENTS: [usize; 2] = [140, 1400];
const UNUSED_CLASSES: usize = 50_000;
const THREAD_WORK: [&str; 5] = ["maps", "trees", "streams", "patterns", "exceptions"];

const LIMIT_MIB: f64 = 1024.0;

fn report(subject: &str, [first, second]: [f64; 2]) {
    println!("  {subject:38}{first:>10.1}{second:>10.1}{:>8.2}", first / second);
}

fn statistic(printed: &str, name: &str) -> Outcome<f64> {
    let statistics: serde_json::Value = serde_json::from_str(printed.lines().last().unwrap_or_default())?;
    Ok(statistics[name].as_f64().ok_or_else(|| format!("there is no {name} in {printed}"))?)
}

fn least(rounds: usize, measure: impl FnMut(usize) -> Outcome<f64>) -> Outcome<f64> {
    (0..rounds).map(measure).try_fold(f64::INFINITY, |least, figure| Ok(figure?.min(least)))
}

fn pauses(printed: &str) -> Outcome<Vec<f64>> {
    let lines = printed.lines().filter(|line| line.contains("Pause"));
    let lengths = lines.filter_map(|line| line.strip_suffix("ms")?.rsplit(' ').next());
    Ok(lengths.map(str::parse).collect::<Result<_, _>>()?)
}

/// All pauses and the longest, in milliseconds, and the peak of resident memory in MiB.
fn half_full_heap(classes: &Path, vm: [&str; 2]) -> Outcome<[f64; 3]> {
    let options = [&format!("-Xmx{LIMIT_MIB}m"), "-Xlog:gc", "-cp"];
    let printed = run(Command::new("time")
        .args(["-f", "%M"])
        .args(vm)
        .args(options)
        .arg(classes)
        .args(["LiveHeap", "520"]))?;
    let (pauses, kibibytes) = (pauses(&printed)?, printed.lines().last().unwrap_or_default().parse::<f64>()?);
    Ok([pauses.iter().sum(), pauses.into_iter().fold(0.0, f64::max), kibibytes / 1024.0])
}

/// Microseconds for each statement of each full compilation.
fn compile_time(statement: &str, count: usize) -> Outcome<f64> {
    let body: String = (1..=count).map(|number| statement.replace('#', &number.to_string())).collect();
    let folder = scratch("long-method");
    fs::create_dir_all(&folder)?;
    let source = format!(
        "class Lengthy {{
            static int run(int a, int b, int c, int[] v) {{ {body} return a + b + c; }}
            public static void main(String[] args) {{
                for (int i = 0; i < 300; i++) run(i * 7919, i % 9, i, new int[4000]);
            }}
        }}"
    );
    fs::write(folder.join("Lengthy.java"), source)?;
    let classes = compile(&folder, "")?;
    least(5, |_| {
        let options =
            ["--jit=eager", "--jit-disable=quick,loop-entry", "--jit-only=Lengthy.run", "--stats=json"];
        let printed =
            run(Side::Ours(executable()).command().args(options).arg("-cp").arg(&classes).arg("Lengthy"))?;
        Ok(statistic(&printed, "compile_ms")? * 1e3 / statistic(&printed, "compiled_methods")? / count as f64)
    })
}

fn start_up_time(hello: &Path, unused_classes: usize) -> Outcome<f64> {
    let class = |number| {
        let name = format!("Lunused/C{number};");
        Class::new(name.as_str().into(), AccessFlags::PUBLIC, Some("Ljava/lang/Object;".into()))
    };
    let unused = scratch("unused.dex");
    fs::write(&unused, dalvik_dex::write::write_file(&Vec::from_iter((0..unused_classes).map(class)))?)?;
    let class_path = format!("{}:{}", unused.display(), hello.display());
    least(20, |_| Ok(time(Side::Ours(executable()).command().args(["-cp", &class_path, "Hello"]))?.0))
}

fn time_of_threads(classes: &Path, work: &str, threads: usize) -> Outcome<[f64; 2]> {
    in_turns(executable(), 3, |side| {
        let printed =
            run(side.command().arg("-cp").arg(classes).args(["Threads", work, &threads.to_string()]))?;
        Ok((printed.trim().parse::<f64>()? / 1e6, String::new()))
    })
}

fn heading(title: &str, first: &str, second: &str) {
    println!("\n{title:40}{first:>10}{second:>10}   ratio");
}

fn methods() -> Outcome<()> {
    heading("Compiling a statement, µs", "long", "short");
    for (shape, statement) in SHAPES {
        report(shape, [compile_time(statement, STATEMENTS[1])?, compile_time(statement, STATEMENTS[0])?]);
    }
    Ok(())
}

fn classes() -> Outcome<()> {
    let hello = compile(&sources("workloads"), "")?;
    heading("Hello world, ms", "with", "without");
    let times = [start_up_time(&hello, UNUSED_CLASSES)?, start_up_time(&hello, 1)?];
    report(&format!("{UNUSED_CLASSES} unused classes"), times);
    Ok(())
}

fn threads() -> Outcome<()> {
    let (classes, cores) = (compile(&sources("growth"), "")?, std::thread::available_parallelism()?.get());
    heading("The same work on each thread, ms", &format!("{cores} threads"), "1");
    for work in THREAD_WORK {
        let (many, one) = (time_of_threads(&classes, work, cores)?, time_of_threads(&classes, work, 1)?);
        report(&format!("{work}, dalvik-run"), [many[0], one[0]]);
        report(&format!("{work}, HotSpot"), [many[1], one[1]]);
    }
    Ok(())
}

fn heap() -> Outcome<()> {
    let classes = compile(&sources("growth"), "")?;
    let ours = half_full_heap(&classes, [executable(), "-XX:ParallelGCThreads=0"])?;
    let others = [
        ("1 thread", [executable(), "-XX:ParallelGCThreads=1"]),
        ("HotSpot", ["java", "-XX:+UseParallelGC"]),
    ];
    for (name, vm) in others {
        let theirs = half_full_heap(&classes, vm)?;
        heading("520 MiB alive in 1 GiB, ms", "dalvik-run", name);
        report("all pauses", [ours[0], theirs[0]]);
        report("the longest", [ours[1], theirs[1]]);
    }
    heading("The same, MiB", "resident", "-Xmx");
    report("at the peak", [ours[2], LIMIT_MIB]);
    Ok(())
}

/// Runs the parts that the arguments name, or all.
fn main() -> Outcome<()> {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let parts =
        [("methods", methods as fn() -> _), ("classes", classes), ("threads", threads), ("heap", heap)];
    let is_wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    parts.into_iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, part)| part())
}
